"""Case 8.8: trading Friction Points for ground."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from ...rules import (
    HEX,
    Form,
    Impossible,
    Objections,
    Order,
    Path,
    Question,
    Refused,
    Working,
    listed,
)
from .battle import Battle
from .components import Arm, Force, Stride
from .costs import prices
from .friction import destroy, merge
from .front import Front
from .ground import NO_BRIDGE, PAVED, Hexes
from .stacking import crowding, mixing


class Retreat:
    """The ways back for the defenders of one combat."""

    def __init__(self, t: Front, battle: Battle, result: int) -> None:
        self.t = t
        self.origin = battle.target
        self.side = battle.side.enemy
        self.ids = tuple(id for id in battle.defenders if not t.units[id].is_fixed)
        self.result = result
        self._choices: dict[tuple[str, bool], list[str]] = {}

    @cached_property
    def paths(self) -> list[Hexes]:
        """Every legal retreat, the shortest first."""
        found: list[Hexes] = []
        ways: list[Hexes] = [()]
        for length in range(1, self.result if self.ids else 0):
            if not next(self._against_length(length), None):
                whole = self._lengthened(ways, is_last=True)
                found += [it for it in whole if not self._is_foreign(it[-1])] or whole  # 8.85
            ways = self._lengthened(ways, is_last=False)
        return found

    def form(self) -> Form:
        path = Path(
            "path",
            HEX,
            lambda _: list(dict.fromkeys(it[-1] for it in self.paths)),
            lead="to",
            way_to=lambda _, hex: next(it for it in self.paths if it[-1] == hex),
            fill=self._fill,
            check=lambda order: self._against_path(order.some("path")),
        )
        return Form("retreat", "8.8", path)

    def _fill(self, _: Order, waypoints: Sequence[str]) -> Sequence[str]:
        fits = (it for it in self.paths if it[-1] == waypoints[-1] and {*waypoints} <= {*it})
        return next(fits, None) or self.t.ground.beeline(self.origin, waypoints)

    def _against_length(self, length: int) -> Objections:
        t, taken = self.t, self.result - length
        if taken < 0:
            yield Impossible("8.8", f"a result of {self.result} cannot be {length} hexes")
        for id in self.ids:
            if t.units[id].arm is Arm.HELICOPTER:
                yield Refused("10.52", f"{id} is a helicopter, so its stack may not retreat")
        if taken < 1:
            yield Refused("8.8", "at least one point of the result must be taken as an FP")
        for id in self.ids:
            if t.units[id].is_soft and taken < 2:
                yield Refused("8.87", f"{id} is a soft target, and must first gain two FP's")
            if t.level(id) + taken > t.units[id].most_friction:
                yield Refused("8.82", f"{id} would die of the other {taken} FP, and cannot retreat")

    def _against_path(self, path: Sequence[str]) -> Objections:
        t, steps = self.t, list(zip((self.origin, *path), path, strict=False))
        if not self.ids:
            yield Impossible("8.8", f"nothing in {self.origin} can retreat")
        for here, there in steps:
            if there not in t.ground.neighbours[here]:
                yield Impossible("8.83", f"{there} is not next to {here}, or is out of play")
            if t.holds(self.side.enemy, there):
                yield Impossible("8.83", f"the enemy holds {there}")
        yield from self._against_length(len(path))
        for here, there in steps:
            if bans := list(self._bans(here, there)):
                yield from bans
            else:
                yield from self._preferences(here, there, is_last=there == path[-1])
        ends = [it[-1] for it in self.paths if len(it) == len(path)]
        if self._is_foreign(path[-1]) and ends and not self._is_foreign(ends[0]):
            yield Refused("8.85", f"another nation holds {path[-1]}, and {ends[0]} is open")

    def _bans(self, here: str, there: str) -> Objections:
        t = self.t
        if t.holds(self.side.enemy, there):
            yield Impossible("8.83", f"the enemy holds {there}")
        if t.atlas.distance(self.origin, there) <= t.atlas.distance(self.origin, here):
            yield Refused("8.89", f"{there} is no further from {self.origin} than {here} is")
        if not t.holds(self.side, there) and (holders := t.controllers(self.side, there)):  # 6.14
            yield Refused("8.83", f"{there} is in the zone of {listed(holders)}")
        if t.way(here, there) & NO_BRIDGE:
            yield Refused("8.83", f"no intact bridge crosses the river from {here} to {there}")
        yield from (Refused("8.83", it.reason) for it in crowding(t, self.ids, there))
        yield from t.exclusive.against_step(t, self.ids, here, there, Stride.RETREAT)

    def _is_foreign(self, hex: str) -> bool:
        return self.t.holds(self.side, hex) and any(mixing(self.t, self.ids[:1], hex))

    def _sieves(self, here: str, is_last: bool) -> Iterator[tuple[str, str, list[str]]]:
        """8.83 and 8.85: each preference in turn, with the hexes that are left after it."""
        t, force = self.t, Force(self.side, self.ids, self.origin)
        terms = t.exclusive.terms(t, force)

        def off_road_cost(there: str) -> int:
            """Between roads the defender chooses, whatever they cost."""
            is_paved = t.way(here, there) & PAVED
            return 0 if is_paved else sum(it.value for it in prices(t, force, terms, here, there))

        left = [it for it in t.ground.neighbours[here] if not next(self._bans(here, it), None)]
        ranking: tuple[tuple[str, str, Callable[[str], int]], ...] = (
            ("8.83", "is vacant", lambda it: t.holds(self.side, it)),
            ("8.85", "has no other nation", lambda it: is_last and self._is_foreign(it)),
            ("8.83", "is reached by road", lambda it: not t.way(here, it) & PAVED),
            ("8.83", "costs less", off_road_cost),
        )
        for rule, why, rank in ranking:
            ranks = {hex: rank(hex) for hex in left}
            left = [hex for hex in left if ranks[hex] == min(ranks.values())]
            yield rule, why, left

    def _lengthened(self, ways: Sequence[Hexes], *, is_last: bool) -> list[Hexes]:
        longer: list[Hexes] = []
        for way in ways:
            if (key := (way[-1] if way else self.origin, is_last)) not in self._choices:
                *_, (_, _, self._choices[key]) = self._sieves(*key)
            longer += [(*way, hex) for hex in self._choices[key]]
        return longer

    def _preferences(self, here: str, there: str, *, is_last: bool) -> Objections:
        for rule, why, left in self._sieves(here, is_last):
            if there not in left:
                w = Working()
                w.rests_on("retreat-priorities")
                w.count(rule, f"open from {here}", " ".join(left))
                yield Refused(rule, f"from {here} go to {listed(left, 'or')}, which {why}", w)
                return


async def offer_retreat(t: Front, battle: Battle, result: int) -> Hexes:
    """The hexes that the defender chooses to give up."""
    if not result:
        return ()
    retreat = Retreat(t, battle, result)
    forms = retreat.form(), Form("stand", "8.82")
    prompt = (
        f"The result for {listed(battle.defenders)} is {result}. Retreat, or take it all as FP's?"
    )
    forced = None if retreat.paths else "stand"
    asked = Question(retreat.side, "retreat", battle.target, prompt, "8.8", forms, "stand", forced)
    return (await t.ask(asked)).some("path")


async def withdraw(t: Front, battle: Battle, path: Hexes) -> Hexes:
    """Carry out a retreat, once its FP's are taken. Returns the hexes that were entered."""
    survivors, w = t.still_on_map(battle.defenders), Working()
    ids = [id for id in survivors if not t.units[id].is_fixed]
    if not (path and ids):
        return ()
    halt = await t.exclusive.interruption(t, battle.side.enemy, path)
    path = path[: halt.after]
    w.rests_on("retreat-priorities")
    if len(ids) > 1:
        w.rests_on("mixed-stack-retreat")
    for id in ids:
        w.uses("pieces", id)  # 8.87
    t.ground.crossed(path, w)
    w.count("8.8", "hexes retreated", len(path))
    w.count("8.83", "path", " ".join(path))
    text = f"{listed(ids)} {'retreats' if len(ids) == 1 else 'retreat'} to {t.named(path[-1])}."
    t.rule("retreat", battle.target, path[-1], text, w)
    for id in ids:
        t.move(id, path[-1], path[:-1])
    for id in (it for it in survivors if it not in ids):
        w = Working()
        for restraint in t.exclusive.restraints(t, id):
            w.count(restraint.rule, "may retreat", False)
        destroy(t, id, f"{id} cannot follow the retreat, and is eliminated.", w)
    merge(t, ids, turning_over=True)
    halt.reveal()
    return path
