"""Chapter 12: the movement phase. Each order moves one force, which may then move on (12.5)."""

from collections.abc import Sequence
from itertools import pairwise

from ...rules import (
    HEX,
    PIECE,
    Claim,
    Form,
    Impossible,
    Objections,
    Order,
    Path,
    Question,
    Refused,
    SomeOf,
    Working,
    listed,
)
from . import components as c
from .components import Arm, Box, Pace, Side
from .control import enter
from .electronic import spread_jamming
from .force import Force, March, Mover, hexside_key
from .reinforcements import airborne_form, drop_airborne
from .routes import Routes
from .stacking import bad_company, barred, crowding
from .supply import airlift, airlift_form
from .theater import Theater
from .units import not_ours, not_ready

COST = Claim(r"([0-9]{1,3}) ?MPs?", "7 MP")
ENDED = Claim(r"(?:stopped )?at (\S+)", "at E2430")
FORGOT_RIVER = Claim("forgot river", "forgot river")

MARKS = (c.SPENT, c.PACE, c.STARTED_MIXED, c.MOVED_MIXED, c.RIVER_ROLLS, c.MOVING)
"""What lasts only for the phase. 12.2: no points are saved."""


def mark_mixed_stacks(t: Theater) -> None:
    """12.22."""
    for hex in t.occupied(t.phasing):
        if t.is_mixed_nato(t.stack(hex)):
            for id in t.stack(hex):
                t.set(c.STARTED_MIXED, True, id)


async def movement_phase(t: Theater) -> bool:
    side = t.phasing
    ways = {"move": Way(t, flying=False), "fly": Way(t, flying=True)}
    forms = [way.form(verb) for verb, way in ways.items()]
    if side is Side.SOVIET and t.stack(Box.AIRBORNE):
        forms.append(airborne_form(t))
    forms += airlift_form(t, side), Form("end", "12.2")
    order = await t.ask(Question(side, "movement", "", "Move, or end the phase", "12.1", forms))
    match order.verb:
        case "end":
            _come_to_rest(t, open_forces(t))
            return True
        case "airlift":
            airlift(t, side, order)
        case "drop":
            await drop_airborne(t, order)
        case verb:
            await _move(t, ways[verb].routes(order).force, order)
    return False


def open_forces(t: Theater) -> list[list[str]]:
    return [force.split() for force in t.get(c.MOVING).split("|") if force]


def has_moved(t: Theater, id: str) -> bool:
    return bool(t.get(c.PACE, id) or t.get(c.SPENT, id))


class Way:
    """Regular or heliborne movement, as an order's form."""

    def __init__(self, t: Theater, *, flying: bool) -> None:
        self.t = t
        self.flying = flying
        self._routes: dict[tuple[str, ...], Routes] = {}

    def form(self, verb: str) -> Form:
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
        rule = "12.19" if self.flying else "12.1"
        return Form(verb, rule, units, path, claims=(COST, ENDED, FORGOT_RIVER), settled_by="move")

    def routes(self, order: Order) -> Routes:
        ids = order.some("unit")
        if ids not in self._routes:
            self._routes[ids] = Routes(Force(self.t, ids, flying=self.flying))
        return self._routes[ids]

    def _cost(self, so_far: Order, hex: str) -> int:
        routes = self.routes(so_far)
        march = March.along(routes.force, routes.to(hex))
        return max(map(march.cost, routes.force.movers))

    def _units(self, so_far: Order) -> Sequence[str]:
        t = self.t
        ids = t.stack(t.place(so_far.one("unit"))) if so_far.some("unit") else t.on_map(t.phasing)
        return [id for id in ids if t.units[id].arm is Arm.HELIBORNE] if self.flying else ids

    def _against_unit(self, so_far: Order, id: str) -> Objections:
        t, others = self.t, so_far.some("unit")
        yield from not_ours(t, id, "12.1")
        if others and t.place(id) != t.place(others[0]):
            yield Impossible("12.4", f"{id} is not in the same hex as {others[0]}")
        yield from not_ready(t, id, "move")
        if self.flying and t.units[id].arm is not Arm.HELIBORNE:
            yield Refused("12.19", f"{id} is not heliborne")
        if self._has_finished(id):
            yield Refused("12.2", f"{id} has finished its move for this phase")
        elif has_moved(t, id) and (t.get(c.PACE, id) is Pace.FLIGHT) != self.flying:
            yield Refused("12.19", f"{id} may not combine heliborne and regular movement")
        apart = others and self._force_of(id) != self._force_of(others[0])
        if apart and not any(map(self._has_finished, (others[0], id))):  # Or 12.2 has said it.
            yield Refused("12.4", f"{id} and {others[0]} have not come here as one stack")
        if others:
            yield from bad_company(t, (*others, id), "move")

    def _force_of(self, id: str) -> list[str] | None:
        return next((force for force in open_forces(self.t) if id in force), None)

    def _has_finished(self, id: str) -> bool:
        return has_moved(self.t, id) and self._force_of(id) is None

    def _may_go_on(self, order: Order) -> bool:
        """A flight goes on only by leaving a unit behind, or it could take many hexes (12.19)."""
        flown = self.flying and self._force_of(order.one("unit"))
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
        march = March(force, forgets_rivers=_forgot_rivers(order))
        for there in path:
            if there == march.here:
                yield Impossible("12.1", f"the force is in {there} already")
            if not self.flying and t.ground.is_water(march.here, there):
                yield Impossible("12.14", f"the sea bars the way from {march.here} to {there}")
            if there not in t.atlas.neighbours[march.here]:
                yield Impossible("12.1", f"no way is open from {march.here} to {there}")
            if not self.flying and t.has_units(force.side.enemy, there):
                yield Impossible("12.3", f"{there} holds enemy units")
            if not self.flying:
                yield from crowding(t, force.ids, there)  # 8.2: on the way too.
            march.step(there)
        if self.flying:
            yield from barred(t, force.ids, path[-1])
            if not self._may_go_on(order):
                yield Refused("12.19", "the flight ended when the force landed")
            for hex in (force.start, *path):
                if t.under_air(force.side.enemy, hex):
                    yield Refused("6.4", f"{hex} is in range of enemy airpower, so none may fly")
        # A static unit has no points, and 11.11 has objected to its moving at all.
        static = any(mover.unit.arm is Arm.TERRITORIAL for mover in force.movers)
        if not static and (refusal := march.overrun()):
            yield refusal


async def _move(t: Theater, force: Force, order: Order) -> None:
    march, halt = await _march(t, force, order)
    w, ids = march.working(), force.ids
    w.add(halt)
    costs = {mover.unit.id: march.cost(mover) for mover in force.movers}
    most = max(costs.values())
    if (claimed := order.claimed(COST)) and int(claimed[0]) not in costs.values():
        least = March.along(force, march.path)
        unrolled = [least.cost(mover) for mover in force.movers if march.forgets_rivers]
        # No mistake is reported twice: as too long a move or a missed river, and as a sum.
        if not march.overrun() and int(claimed[0]) not in unrolled:
            wrong = Refused("12.18", f"the move costs {most} MP, not {claimed[0]}", march.working())
            t.object(order, [wrong])
        most = w.count("12.18", "as the players counted", int(claimed[0]))
        costs = dict.fromkeys(ids, most)
    s = "s" * (len(ids) == 1)
    goal = order.some("path")[-1]
    short = f", short of {goal}" * (len(march.path) < len(order.some("path")))
    if not march.path:
        text = f"{listed(ids)} stay{s} in {force.start}{short}."
    else:
        verb = ("flies" if s else "fly") if force.flying else f"move{s}"
        way = f"from {force.start} to {t.named(march.here)}"
        text = f"{listed(ids)} {verb} {way} for {most} MP{short}."
    t.rule("move", " ".join(ids), march.here, text, w, order)
    _take_turn(t, force, moved=bool(march.path))
    for mover in force.movers:
        id = mover.unit.id
        rolls = " ".join(f"{side}={cost}" for side, cost in sorted(force.river_rolls.items()))
        t.set(c.RIVER_ROLLS, rolls, id)
        if march.path:
            t.set(c.SPENT, mover.spent + costs[id], id)
            t.set(c.PACE, _pace(march, mover), id)
            t.set(c.MOVED_MIXED, t.get(c.MOVED_MIXED, id) or t.is_mixed_nato(ids), id)
    if march.path:
        await enter(t, ids, march.path, flown=force.flying)


async def _march(t: Theater, force: Force, order: Order) -> tuple[March, Working]:
    """Walk the path, rolling for rivers, as far as the force can pay or the players took it."""
    path, forgot, w = order.some("path"), _forgot_rivers(order), Working()
    march = March(force, forgets_rivers=forgot)
    end = _claimed_end(t, force, order)
    too_long = order.stands and bool(March.along(force, path, forgets_rivers=forgot).overrun())
    delayed = False
    for entered, there in enumerate(path):
        here, river = march.here, 1
        insisted = too_long or entered < (end or 0)
        if force.must_roll(here, there) and not forgot and (insisted or march.can_pay(there)):
            river = await _roll_for_river(t, force, there, w)
            delayed |= river > 1
        if entered == end or (delayed and not insisted and not march.can_pay(there, river)):
            if delayed:
                w.rests_on("river-roll-short")
            w.count("12.3" if delayed else "12.2", f"enters {there}", False)
            if river > 1:
                force.river_rolls[hexside_key(here, there)] = river
            break
        march.step(there, river)
    if delayed and not too_long and (refusal := march.overrun()):
        t.object(order, [refusal])
    if forgot and not force.flying:
        t.object(order, _unpaid_rivers(force, march.path))
    return march, w


def _forgot_rivers(order: Order) -> bool:
    return order.claimed(FORGOT_RIVER) is not None


def _unpaid_rivers(force: Force, path: Sequence[str]) -> Objections:
    for here, there in pairwise((force.start, *path)):
        if "river" in force.t.atlas.between(here, there):
            due = "takes a die roll" if force.must_roll(here, there) else "costs extra"
            yield Refused("12.13", f"crossing the river from {here} to {there} {due}")


async def _roll_for_river(t: Theater, force: Force, there: str, w: Working) -> int:
    # 12.13: one roll for the whole stack.
    die = await t.roll(force.side, "the river crossing into", there, alike=(1, 1, 2, 2, 3, 3))
    return w.count("12.13", f"half the die for the river into {there}, rounding up", (die + 1) // 2)


def _claimed_end(t: Theater, force: Force, order: Order) -> int | None:
    """How many hexes of the path the players say that the force entered."""
    if not (claimed := order.claimed(ENDED)):
        return None
    stops, hex = (force.start, *order.some("path")), t.atlas.find(claimed[0])
    if hex not in stops:
        raise Impossible("12.1", f"{claimed[0]} is not on the path of this move")
    return max(index for index, stop in enumerate(stops) if stop == hex)


def _take_turn(t: Theater, force: Force, *, moved: bool) -> None:
    """12.2, 12.5: moving a force finishes every other, except the stacks that it split from."""
    forces, ids = open_forces(t), force.ids
    parent = next((at for at, members in enumerate(forces) if ids[0] in members), None)
    if parent is None:
        _come_to_rest(t, forces)
        forces = []
    else:
        _come_to_rest(t, forces[parent + 1 :])
        left = [[id for id in members if id not in ids] for members in forces[: parent + 1]]
        if force.flying and left[-1]:
            _come_to_rest(t, [left.pop()])
        forces = [members for members in left if members]
    if moved or parent is not None:
        forces.append(sorted(ids))
    t.set(c.MOVING, "|".join(" ".join(members) for members in forces))


def _come_to_rest(t: Theater, forces: Sequence[Sequence[str]]) -> None:
    for members in forces:
        spread_jamming(t, t.place(members[0]))


def _pace(march: March, mover: Mover) -> Pace:
    if march.force.flying:
        return Pace.FLIGHT
    if not mover.supplied:
        return Pace.UNSUPPLIED
    return Pace.COLUMN if march.column and mover.may_column else Pace.SUPPLIED
