"""Section 5: the orders to move, to leave the map and to flip."""

from collections.abc import Iterator, Sequence

from ...rules import (
    HEX,
    PIECE,
    Claim,
    Form,
    Impossible,
    Objections,
    Order,
    Path,
    Refused,
    SomeOf,
    Working,
    listed,
)
from . import components as c
from . import march_order, zones
from .activation import Activation, activate, finish, not_ours, spend
from .components import EXHAUSTED, Box, Figure, Force, Side, points
from .costs import SURCHARGE
from .exclusives import Choice
from .friction import record
from .front import Front
from .ground import BLOWN
from .routes import Routes, Trip
from .stacking import mixing

COUNTED = Claim(r"([0-9]{1,2})([.,]5|\u00bd)? ?OP", "7.5 OP")


class Moves:
    def __init__(self, acting: Activation, unless: Sequence[Refused]) -> None:
        self.t = acting.t
        self.acting = acting
        self.unless = unless
        self._routes: dict[tuple[str, ...], Routes] = {}

    def choices(self) -> Iterator[Choice]:
        units = SomeOf("unit", PIECE, self._units, self._against_unit, brings=self._rest)
        path = Path(
            "path",
            HEX,
            lambda order: self.routes(order.some("unit")).destinations,
            lead="to",
            way_to=lambda order, hex: self.routes(order.some("unit")).to(hex),
            cost=lambda order, hex: self.routes(order.some("unit")).cost(hex),
            fill=self._fill,
            check=self._against_path,
        )
        form = Form("move", "5.0", units, path, unless=self.unless, claims=[COUNTED])
        yield Choice(form, self._move)
        leaving = SomeOf("unit", PIECE, self._at_exits, self._against_unit, brings=self._rest)
        form = Form("exit", "5.41", leaving, unless=self._no_exit(), check=self._against_exit)
        yield Choice(form, self._exit)
        late = [] if self.t.is_initial else [Refused("9.42", "the initial phase is over")]
        flipping = SomeOf("unit", PIECE, self._unflipped, self._against_flip, brings=self._mates)
        form = Form("flip", "9.42", flipping, unless=late or self.unless, check=self._half_flipped)
        yield Choice(form, _flip)

    def routes(self, ids: tuple[str, ...]) -> Routes:
        if ids not in self._routes:
            self._routes[ids] = Routes(self.t, self.acting.force(ids))
        return self._routes[ids]

    def _units(self, so_far: Order) -> Sequence[str]:
        ids = so_far.some("unit")
        return self.t.stack(self.t.place(ids[0])) if ids else self.acting.ready

    def _rest(self, so_far: Order) -> Sequence[str]:
        return self.acting.left_behind(so_far.some("unit"))

    def _against_unit(self, so_far: Order, id: str) -> Objections:
        t, ids = self.t, so_far.some("unit")
        yield from not_ours(t, id, "5.0")
        if ids and t.place(id) != t.place(ids[0]):
            yield Impossible("5.11", f"{id} and {ids[0]} are not in one hex, and move separately")
        yield from self.acting.against_spending(id, ids)
        yield from self.acting.against_joining(id, ids)
        if ids and t.units[id].nation is not t.units[ids[0]].nation:
            yield from mixing(t, (*ids, id), t.place(id))

    def _against_split(self, ids: Sequence[str]) -> Objections:
        if left := self.acting.left_behind(ids):
            yield Refused("7.2", f"a stack spends as one, so {listed(left)} must go too")

    def _fill(self, order: Order, waypoints: Sequence[str]) -> Sequence[str]:
        ids = order.some("unit")
        is_a_stack = len(set(ids)) == len(ids) and len(hexes := self.t.hexes_of(ids)) == 1
        if not is_a_stack or hexes[0] not in self.t.atlas or self.t.side(ids[0]) != self.t.phasing:
            return waypoints
        return self.routes(ids).through(waypoints)

    def _against_path(self, order: Order) -> Objections:
        ids = order.some("unit")
        yield from self._against_split(ids)
        yield from self.routes(ids).trip(order.some("path")).objections()

    async def _move(self, t: Front, order: Order) -> None:
        await travel(self.routes(order.some("unit")).trip(order.some("path")), order, "move")

    def _no_exit(self) -> Sequence[Refused]:
        if self.t.exclusive.exits and self.acting.side is Side.PACT:
            return self.unless
        return [Refused("5.41", f"this scenario lets no {self.acting.side.label} unit off the map")]

    def _at_exits(self, so_far: Order) -> Sequence[str]:
        t, exits = self.t, self.t.exclusive.exits
        if so_far.some("unit") or not exits:
            return self._units(so_far)
        return [id for hex in exits(t).hexes for id in t.friends(self.acting.side, hex)]

    def _against_exit(self, order: Order) -> Objections:
        t, ids = self.t, order.some("unit")
        trip = self.routes(ids).trip(())
        hex = trip.force.start
        if not any(hex in gates for gates in t.ground.gates.values()):
            yield Refused("5.42", f"no road or Autobahn leaves the map from {hex}")
        elif t.exclusive.exits and hex not in (exits := t.exclusive.exits(t)).hexes:
            yield Refused(exits.rule, f"units leave {exits.words}, so not from {hex}")
        for id in ids:
            yield from t.exclusive.against_exit(t, id)
        yield from self._against_split(ids)
        yield from zones.against_leaving(t, trip.force)
        yield from trip.overspending(*_exit_prices(t, trip.force))

    async def _exit(self, t: Front, order: Order) -> None:
        """5.42, 5.43, 5.45."""
        trip = self.routes(order.some("unit")).trip(())
        ids, hex, w = trip.force.ids, trip.force.start, Working()
        if not await _set_out(trip, order):
            return
        total = trip.total(w, *_exit_prices(t, trip.force))
        t.ground.crossed([hex], w)
        w.count("9.11", "FP for spending Operation Points", 1)
        if closes := any(t.units[id].has_zone for id in ids):
            w.count("5.45", f"{hex} is closed to the enemy", True)
        else:
            w.rests_on("exit-blocks-source")
        text = f"Leaving the map from {t.named(hex)}: {listed(ids)}."
        t.rule("exit", hex, " ".join(ids), text, w, order)
        spend(t, ids, total)
        for id in ids:
            record(t, id, min(t.level(id) + 1, EXHAUSTED), flip=True)
            t.move(id, Box.EXITED)
        if closes:
            t.set(c.EXITED_BY, trip.force.side, hex)
        finish(t)
        for id in ids:
            t.exclusive.exited(t, id, hex)

    def _unflipped(self, _: Order) -> Sequence[str]:
        flipped = self.t.board.traits[c.FLIPPED.name]
        return [id for id in self.t.on_map(self.acting.side) if id not in flipped]

    def _against_flip(self, _: Order, id: str) -> Objections:
        yield from not_ours(self.t, id, "9.42")
        if self.t.units[id].is_fixed:
            yield Impossible("9.42", f"{id} has no FP side")
        if self.acting.wear(id, ()).is_flipped:
            yield Impossible("9.42", f"{id} is on its FP side, or has earned it by its operations")

    def _mates(self, so_far: Order) -> Sequence[str]:
        """9.33: the units that share an FP level with those named."""
        t, ids = self.t, so_far.some("unit")
        hexes = t.hexes_of(id for id in ids if t.units[id].is_pooled)
        mates = (id for hex in hexes for id in t.stack(hex) if t.units[id].is_pooled)
        return [id for id in mates if id not in ids and not self.acting.wear(id, ()).is_flipped]

    def _half_flipped(self, order: Order) -> Objections:
        if mates := self._mates(order):
            yield Refused("9.33", f"a stack gains FP's as one, so flip {listed(mates)} too")


async def travel(trip: Trip, order: Order, kind: str) -> None:
    """Carry out a move, or a reinforcement's entry."""
    t, force, w = trip.t, trip.force, Working()
    _check_count(trip, order)
    if not await _set_out(trip, order):
        return
    halt = await t.exclusive.interruption(t, force.side, trip.path)
    path = trip.path[: halt.after]
    if t.holds(force.side.enemy, path[-1]):  # It cannot halt among those that it has overrun.
        t.set(c.OPENING, force.opening)
        halt.reveal()
        return
    if trip.is_through_opening:
        w.rests_on("overrun-pass")
    t.ground.crossed(path, w)
    if any(t.way(*step) & BLOWN for step in trip.steps[: halt.after]):
        w.rests_on("blown-bridge")
    total = (trip if path == trip.path else Trip(t, force, trip.terms, path)).total(w)
    if zones.is_controlled(t, force, path[-1]):
        w.count("6.11", f"{path[-1]} is in an enemy zone", True)
    verb = ("move" if force.start in t.atlas else "enter") + "s" * (len(force.ids) == 1)
    where = f"to {t.named(path[-1])}" if force.start in t.atlas else _entering(t, path)
    text = f"{listed(force.ids)} {verb} {where}, having spent {points(total)} OP."
    t.rule(kind, force.ids[0], path[-1], text, w, order)
    march_order.follow(t, force.ids, path)
    if force.start not in t.atlas:
        t.set(c.ENTERED, t.get(c.ENTERED, path[0]) + 1, path[0])
    for id in force.ids:
        t.move(id, path[-1], path[:-1])
    spend(t, force.ids, total)
    t.set(c.UNMOVED, False)
    halt.reveal()


def _entering(t: Front, path: Sequence[str]) -> str:
    return f"at {t.named(path[0])}" + f" and goes to {t.named(path[-1])}" * (len(path) > 1)


async def _set_out(trip: Trip, order: Order) -> bool:
    """Make this the active force, and say whether it gets out of its hex."""
    t, force = trip.t, trip.force
    is_disengaging = trip.is_disengaging
    activate(t, [force.ids])
    if not is_disengaging or await zones.disengage(t, force, order):
        return True
    spend(t, force.ids, force.spent + sum(it.value for it in zones.leaving_prices(t, force)))
    finish(t)
    return False


def _check_count(trip: Trip, order: Order) -> None:
    if claimed := order.claimed(COUNTED):
        counted, cost = 2 * int(claimed[0]) + bool(claimed[1]), trip.cost
        if counted != cost:
            trip.total(w := Working())
            reason = f"the move costs {points(cost)} Operation Points, not {points(counted)}"
            trip.t.object(order, [Refused("5.5", reason, w)])


def _exit_prices(t: Front, force: Force) -> Iterator[Figure]:
    way = "autobahn" if t.ground.has_autobahn(force.start) else "road"
    yield Figure("5.42", f"off the map by {way}", t.tariff[force.side][way])
    if force.is_flipped:
        yield Figure("5.12", "off the map on the FP side", 1 if way == "autobahn" else SURCHARGE)


async def _flip(t: Front, order: Order) -> None:
    finish(t)
    ids, w = t.still_on_map(order.some("unit")), Working()
    w.rests_on("initial-pass")
    w.count("9.42", "FP for being flipped", 1)
    text = f"Flipped without moving, for 1 FP: {listed(ids)}."
    t.rule("flip", order.one("unit"), " ".join(ids), text, w, order)
    t.set(c.ACTED, True)
    for id in ids:
        record(t, id, t.level(id) + 1, flip=True)
