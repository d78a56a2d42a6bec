"""Rules 12.1 to 12.6, 12.14 and 12.19: who may move or fly, and by which way."""

from collections.abc import Sequence
from itertools import pairwise

from ...rules import HEX, PIECE, Claim, Form, Impossible, Objections, Order, Path, Refused, SomeOf
from . import components as c
from .components import Arm, Pace
from .force import FORGOTTEN, Force, has_moved, open_forces
from .march import March
from .routes import Routes
from .stacking import bad_company, barred, crowding
from .theater import Theater
from .units import not_ours, not_ready

POINTS = Claim(r"([0-9]{1,3}) ?MPs?", "7 MP")
ENDED = Claim(r"(?:stopped )?at (\S+)", "at E2430")
FORGOT_RIVER = Claim("forgot river", "forgot river")


def least_river(order: Order) -> int:
    """What a river costs this move if the die is kind."""
    return 1 if order.claimed(FORGOT_RIVER) is None else FORGOTTEN


class Moves:
    """Regular or heliborne movement, as an order's form."""

    def __init__(self, t: Theater, *, flying: bool) -> None:
        self.t = t
        self.flying = flying
        self._open = {id: force for force in open_forces(t) for id in force}
        self._routes: dict[tuple[str, ...], Routes] = {}

    def form(self) -> Form:
        units = SomeOf("unit", PIECE, self._units, self._against_unit)
        path = Path(
            "path",
            HEX,
            lambda so_far: self.routes(so_far).destinations if self._may_go_on(so_far) else (),
            lead="to",
            way_to=lambda so_far, hex: self.routes(so_far).to(hex),
            fill=self._fill,
            check=self._against_path,
            cost=self._cost,
        )
        verb, rule = ("fly", "12.19") if self.flying else ("move", "12.1")
        claims = POINTS, ENDED, FORGOT_RIVER
        return Form(verb, rule, units, path, claims=claims, settled_by="move")

    def routes(self, order: Order) -> Routes:
        ids = order.some("unit")
        if ids not in self._routes:
            self._routes[ids] = Routes(Force(self.t, ids, flying=self.flying))
        return self._routes[ids]

    def _cost(self, so_far: Order, hex: str) -> int:
        routes = self.routes(so_far)
        return max(March.along(routes.force, routes.to(hex)).paid.values())

    def _units(self, so_far: Order) -> Sequence[str]:
        t = self.t
        if not so_far.some("unit"):
            return t.on_map(t.phasing, Arm.HELIBORNE if self.flying else None)
        ids = t.stack(t.place(so_far.one("unit")))
        return [id for id in ids if t.units[id].arm is Arm.HELIBORNE] if self.flying else ids

    def _against_unit(self, so_far: Order, id: str) -> Objections:
        t, others = self.t, so_far.some("unit")
        yield from not_ours(t, id, "12.1")
        if others and t.place(id) != t.place(others[0]):
            yield Impossible("12.4", f"{id} is not in the same hex as {others[0]}")
        yield from not_ready(t, id, "move")
        if self.flying and t.units[id].arm is not Arm.HELIBORNE:
            yield Refused("12.19", f"{id} is not heliborne")
        if has_moved(t, id):
            if id not in self._open:
                yield Refused("12.2", f"{id} has finished its move for this phase")
            elif (t.get(c.PACE, id) is Pace.FLIGHT) != self.flying:
                yield Refused("12.19", f"{id} may not combine heliborne and regular movement")
        apart = others and self._open.get(id) != self._open.get(others[0])
        if apart and not any(map(self._has_finished, (others[0], id))):  # Or 12.2 has said it.
            yield Refused("12.4", f"{id} and {others[0]} have not come here as one stack")
        if others:
            yield from bad_company(t, (*others, id), "move")

    def _has_finished(self, id: str) -> bool:
        return has_moved(self.t, id) and id not in self._open

    def _may_go_on(self, order: Order) -> bool:
        """A flight goes on only by leaving a unit behind, or it could take many hexes (12.19)."""
        flown = self.flying and self._open.get(order.one("unit"))
        return not flown or len(order.some("unit")) < len(flown)

    def _fill(self, order: Order, waypoints: Sequence[str]) -> Sequence[str]:
        t, ids = self.t, order.some("unit")
        if any(next(not_ours(t, id, ""), None) or t.place(id) != t.place(ids[0]) for id in ids):
            return waypoints  # The units are refused before the path is looked at.
        start = t.place(ids[0])
        stops = waypoints[1:] if len(waypoints) > 1 and waypoints[0] == start else waypoints
        return self.routes(order).through(stops)

    def _against_path(self, order: Order) -> Objections:
        t, force, path = self.t, self.routes(order).force, order.some("path")
        if t.has_units(force.side.enemy, path[-1]):
            yield Impossible("12.3", f"{path[-1]} holds enemy units")
        for here, there in pairwise((force.start, *path)):
            if there == here:
                yield Impossible("12.1", f"the force is in {there} already")
            if not self.flying and t.ground.is_water(here, there):
                yield Impossible("12.14", f"the sea bars the way from {here} to {there}")
            if there not in t.atlas.neighbours[here]:
                yield Impossible("12.1", f"no way is open from {here} to {there}")
            # 8.2: stacking holds on the way too. Empty hexes are all alike, so the first will do.
            if not self.flying and (t.stack(there) or here == force.start):
                if t.has_units(force.side.enemy, there):
                    yield Impossible("12.3", f"{there} holds enemy units")
                yield from crowding(t, force.ids, there)
        if self.flying:
            yield from self._against_flight(order, force, path)
        refusal = March.along(force, path, least_river(order)).overrun()
        # A static unit has no points, and 11.11 has objected to its moving at all.
        if refusal and all(mover.unit.arm is not Arm.TERRITORIAL for mover in force.movers):
            yield refusal

    def _against_flight(self, order: Order, force: Force, path: Sequence[str]) -> Objections:
        yield from barred(self.t, force.ids, path[-1])
        if not self._may_go_on(order):
            yield Refused("12.19", "the flight ended when the force landed")
        for hex in (force.start, *path):
            if self.t.under_air(force.side.enemy, hex):
                yield Refused("6.4", f"{hex} is in range of enemy airpower, so none may fly")
