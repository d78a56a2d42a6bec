"""Section 17: the Soviet airborne units."""

from collections.abc import Callable, Iterator, Sequence

from ....rules import (
    HEX,
    PIECE,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Question,
    Refused,
    Working,
    listed,
)
from .. import components as c
from ..components import Figure, Force, Side
from ..exclusives import Choice
from ..friction import gain, record
from ..front import Front
from ..ground import RIVER
from .counters import DROPPED, Reserve, is_airborne
from .territorials import reveal_around

_REGIMENT_WITHIN = 3
_HIGHEST_DIE = 7
_MODIFIERS = {"broken": 1, "rough": 3, "town": 1, "woods": 2}
_ALLOWANCE = Figure("17.4", "allowance on landing", 12)
_LANDING = Figure("17.4", "FP for landing", 1, "landing-fp")


def choices(t: Front, rule: str) -> Iterator[Choice]:
    """`rule` is the scenario's, on which units drop together."""
    if t.phasing is Side.PACT and t.stack(Reserve.AIRBORNE):
        drop = _Drop(t, rule)
        yield Choice(drop.form(list(_against_dropping(t))), drop.carry_out)


def _against_dropping(t: Front) -> Objections:
    if t.having(DROPPED):
        yield Impossible("17.12", "this turn's airdrop is over")
    if not t.is_initial:
        yield Refused("17.1", "airborne units drop only in the initial phase")
    if t.get(c.SUPERIORITY) is Side.NATO:
        yield Refused("17.11", "NATO has air superiority")
    if t.get(c.FOG):
        yield Refused("17.11", "there is ground fog")
    if t.get(c.ACTED):
        yield Refused("17.12", "airborne units drop before any Soviet unit moves")


def regiment(t: Front, id: str) -> str:
    """17.21: the middle number of its designation. The artillery has none."""
    return "" if t.units[id].is_support else id.split("/")[-2] if "/" in id else "its regiment"


class _Drop:
    def __init__(self, t: Front, rule: str) -> None:
        self.t = t
        self.rule = rule
        self.placed: list[str] = []

    def form(self, unless: Sequence[Refused] = ()) -> Form:
        unit = OneOf("unit", PIECE, lambda _: self.t.stack(Reserve.AIRBORNE), self._against_unit)
        hex = OneOf("hex", HEX, self._hexes, self._against_hex, lead="at")
        return Form("drop", "17.0", unit, hex, unless=unless)

    async def carry_out(self, t: Front, order: Order) -> None:
        while order.verb == "drop":
            id, hex = order.one("unit"), order.one("hex")
            t.note("drop hex", id, hex, "17.0", f"{id} will drop on {t.named(hex)}.")
            t.move(id, hex)
            t.set(DROPPED, True, id)
            self.placed.append(id)
            order = await t.ask(self._question())
        t.set(c.ACTED, True)
        hexes = t.hexes_of(self.placed)
        for id in self.placed:
            await _land(t, id)
        await reveal_around(t, hexes)

    def _question(self) -> Question:
        t, drop = self.t, self.form()
        waiting = t.stack(Reserve.AIRBORNE)
        begun = {regiment(t, id) for id in self.placed} - {""}
        owed = [id for id in waiting if not begun or regiment(t, id) in begun]
        owed = [id for id in owed if next(drop.offers(Order("drop").plus("unit", id), 1), None)]
        reason = f"{listed(owed)} must drop too" if begun else "the artillery needs a regiment"
        forms = drop, Form("land", "17.3", unless=[Refused(self.rule, reason)] if owed else [])
        prompt, forced = "Drop another unit, or land", None if waiting else "land"
        return Question(
            Side.PACT, "drop", "", prompt, "17.0", forms, None if owed else "land", forced
        )

    def _comrades(self, id: str) -> list[str]:
        own = regiment(self.t, id)
        return [it for it in self.placed if own and regiment(self.t, it) == own]

    def _hexes(self, so_far: Order) -> Sequence[str]:
        t, comrades = self.t, self._comrades(so_far.one("unit"))
        return (
            t.atlas.within(t.place(comrades[0]), _REGIMENT_WITHIN) if comrades else t.ground.hexes
        )

    def _against_unit(self, _: Order, id: str) -> Objections:
        t, waiting = self.t, self.t.stack(Reserve.AIRBORNE)
        if id not in waiting:
            yield Impossible("17.0", f"{id} is not an airborne unit that waits to drop")
        if t.turn < (first := t.get(c.ARRIVES, id)):
            schedule = t.exclusive.entries(t, Side.PACT).rule
            yield Refused(schedule, f"{id} may not drop before turn {first}")
        if not any(regiment(t, it) for it in (*waiting, *self.placed)):
            yield Refused(self.rule, f"{id} may drop only with a regiment, and none is left")

    def _against_hex(self, so_far: Order, hex: str) -> Objections:
        t = self.t
        yield from t.ground.out_of_play(hex)
        if t.holds(Side.NATO, hex):
            yield Impossible("17.2", f"the enemy holds {hex}")
        if hex in t.ground.cities:
            yield Impossible("17.2", f"{hex} is a city")
        if t.holds(Side.PACT, hex):
            yield Refused("17.2", f"{hex} holds a Soviet unit")
        if holders := t.controllers(Side.PACT, hex):
            yield Refused("17.2", f"{hex} is in the zone of {listed(holders)}")
        for other in self._comrades(so_far.one("unit")):
            if t.atlas.distance(hex, t.place(other)) > _REGIMENT_WITHIN:
                yield Refused("17.21", f"{hex} is more than three hexes from {other}")


async def _land(t: Front, id: str) -> None:
    hex, w = t.place(id), Working()
    w.uses("map", hex)
    w.uses("hexsides")
    die = w.count("17.31", "die", await t.roll(Side.PACT, "the drop of", id))
    for what in (t.ground.terrain(hex), *t.atlas.hexes[hex].features):
        if what in _MODIFIERS:
            die += w.count("17.5", f"for {what}", _MODIFIERS[what])
    if any(t.way(hex, other) & RIVER for other in t.atlas.neighbours[hex]):
        die += w.count("17.5", "for a river", 1)
    if t.get(c.SUPERIORITY) is not Side.PACT:
        die += w.count("17.33", "without air superiority", 1)
    die = w.count("17.3", "modified die", min(die, _HIGHEST_DIE))
    points = w.count("17.5", "FP's", t.charts["airdrop"].number(die, "friction", w))
    t.rule("airdrop", id, str(points), f"{id} lands in {t.named(hex)}, for {points} FP.", w)
    gain(t, [id], points, "17.32", "from the drop")


def allowance(t: Front, force: Force) -> Figure | None:
    return _ALLOWANCE if any(t.get(DROPPED, id) for id in force.ids) else None


def restraints(t: Front, id: str) -> Objections:
    if t.get(DROPPED, id) and not all(t.get(DROPPED, it) for it in t.having(c.SPENT)):
        yield Refused("17.12", f"{id} has just dropped, and had to act before the other units")


def tire(t: Front) -> None:
    """17.4: as the phase ends, for those that did nothing."""
    for id in t.still_on_map(t.having(DROPPED)):
        if not t.is_flipped(id):
            w = Working()
            level = w.count("9.32", "FP level", t.level(id)) + _LANDING.count(w)
            t.rule("friction", id, str(level), f"{id} gains 1 FP for landing, and has {level}.", w)
            record(t, id, level, flip=True)


def against_exit(t: Front, id: str) -> Objections:
    if is_airborne(t, id):
        yield Refused("17.44", f"{id} is airborne, and may not leave the map")


def recovery(t: Front, id: str, is_supplied: Callable[[], bool]) -> Figure:
    """17.41."""
    if not t.units[id].is_support:
        return Figure("17.41", "FP's removed, always in supply", 1)
    return Figure("17.41", "FP's removed", 2 if is_supplied() else 1)
