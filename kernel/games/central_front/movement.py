"""Section 5: the order to move."""

from collections.abc import Callable, Sequence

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
from .components import points
from .exclusives import Choice
from .front import Front
from .ground import BLOWN
from .routes import Routes
from .stacking import mixing
from .trip import Trip

COUNTED = Claim(r"([0-9]{1,2})([.,]5|\u00bd)? ?OP", "7.5 OP")


class Moves:
    def __init__(self, acting: Activation, unless: Sequence[Refused]) -> None:
        self.t = acting.t
        self.acting = acting
        self.unless = unless
        self._routes: dict[tuple[str, ...], Routes] = {}

    def choice(self) -> Choice:
        path = path_part("to", self.routes, self._fill, self._against_path)
        units = self.units(self._units)
        form = Form("move", "5.0", units, path, unless=self.unless, claims=[COUNTED])
        return Choice(form, self._move)

    def units(self, among: Callable[[Order], Sequence[str]]) -> SomeOf:
        """The part of an order that names a force."""
        return SomeOf("unit", PIECE, among, self._against_unit, brings=self._rest)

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

    def against_split(self, ids: Sequence[str]) -> Objections:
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
        yield from self.against_split(ids)
        yield from self.routes(ids).trip(order.some("path")).objections()

    async def _move(self, t: Front, order: Order) -> None:
        await travel(self.routes(order.some("unit")).trip(order.some("path")), order, "move")


def path_part(
    lead: str,
    routes: Callable[[tuple[str, ...]], Routes],
    fill: Callable[[Order, Sequence[str]], Sequence[str]],
    check: Callable[[Order], Objections],
) -> Path:
    """The part of an order that says where its units go."""
    return Path(
        "path",
        HEX,
        lambda order: routes(order.some("unit")).destinations,
        lead=lead,
        way_to=lambda order, hex: routes(order.some("unit")).to(hex),
        cost=lambda order, hex: routes(order.some("unit")).cost(hex),
        fill=fill,
        check=check,
    )


async def travel(trip: Trip, order: Order, kind: str) -> None:
    """Carry out a move, or a reinforcement's entry."""
    t, force, w = trip.t, trip.force, Working()
    _check_count(trip, order)
    if not await set_out(trip, order):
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
    verb = ("move" if force.is_on_map else "enter") + "s" * (len(force.ids) == 1)
    where = f"to {t.named(path[-1])}" if force.is_on_map else _entering(t, path)
    text = f"{listed(force.ids)} {verb} {where}, having spent {points(total)} OP."
    t.rule(kind, force.ids[0], path[-1], text, w, order)
    march_order.follow(t, force.ids, path)
    if not force.is_on_map:
        t.set(c.ENTERED, t.get(c.ENTERED, path[0]) + 1, path[0])
    for id in force.ids:
        t.move(id, path[-1], path[:-1])
    spend(t, force.ids, total)
    t.set(c.UNMOVED, False)
    halt.reveal()


def _entering(t: Front, path: Sequence[str]) -> str:
    return f"at {t.named(path[0])}" + f" and goes to {t.named(path[-1])}" * (len(path) > 1)


async def set_out(trip: Trip, order: Order) -> bool:
    """Make this the active force, and say whether it gets out of its hex."""
    t, force = trip.t, trip.force
    activate(t, [force.ids])
    if not trip.is_disengaging or await zones.disengage(t, force, order):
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
