"""Chapter 12: the movement phase. Each order moves one force, which may then move on (12.5)."""

from collections.abc import Sequence
from itertools import pairwise

from ...rules import Form, Impossible, Objections, Order, Question, Refused, Working, listed
from . import components as c
from .components import Box, Pace, Side
from .control import enter
from .electronic import spread_jamming
from .force import FORGOTTEN, Force, Mover, hexside_key, open_forces
from .march import March
from .moves import ENDED, POINTS, Moves, least_river
from .reinforcements import airborne_form, drop_airborne
from .supply import airlift, airlift_form
from .theater import Theater


def mark_mixed_stacks(t: Theater) -> None:
    """12.22."""
    for hex in t.occupied(t.phasing):
        if t.is_mixed_nato(t.stack(hex)):
            for id in t.stack(hex):
                t.set(c.STARTED_MIXED, True, id)


async def movement_phase(t: Theater) -> bool:
    side = t.phasing
    moves, flights = Moves(t, flying=False), Moves(t, flying=True)
    forms = [moves.form(), flights.form()]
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
            await _move(t, (flights if verb == "fly" else moves).routes(order).force, order)
    return False


async def _move(t: Theater, force: Force, order: Order) -> None:
    march, halt = await _march(t, force, order)
    w, ids, path = march.working(), force.ids, march.path
    w.add(halt)
    paid = _as_counted(t, march, order, w)
    t.rule("move", " ".join(ids), march.here, _told(march, order, max(paid.values())), w, order)
    _take_turn(t, force, moved=bool(path))
    rolls = " ".join([f"{side}={cost}" for side, cost in sorted(march.river_rolls.items())])
    mixed = t.is_mixed_nato(ids)
    for mover in force.movers:
        id = mover.unit.id
        if rolls:
            t.set(c.RIVER_ROLLS, rolls, id)
        if path:
            t.set(c.SPENT, mover.spent + paid[mover.account], id)
            t.set(c.PACE, _pace(march, mover), id)
            if mixed:
                t.set(c.MOVED_MIXED, True, id)
    if path:
        await enter(t, ids, path, flown=force.flying)


def _as_counted(t: Theater, march: March, order: Order, w: Working) -> dict[str, int]:
    """The points paid on each account: the right ones, unless the players claim another sum."""
    claimed = order.claimed(POINTS)
    if not claimed or (counted := int(claimed[0])) in march.paid.values():
        return march.paid
    forgot = least_river(order) == FORGOTTEN
    unrolled = March.along(march.force, march.path).paid.values() if forgot else ()
    # No mistake is reported twice: as too long a move or a missed river, and as a sum.
    if not march.overrun() and counted not in unrolled:
        reason = f"the move costs {max(march.paid.values())} MP, not {claimed[0]}"
        t.object(order, [Refused("12.18", reason, march.working())])
    return dict.fromkeys(march.paid, w.count("12.18", "as the players counted", counted))


def _told(march: March, order: Order, points: int) -> str:
    force, ordered = march.force, order.some("path")
    who, s = listed(force.ids), "s" * (len(force.ids) == 1)
    short = f", short of {ordered[-1]}" * (len(march.legs) < len(ordered))
    if not march.legs:
        return f"{who} stay{s} in {force.start}{short}."
    verb = ("flies" if s else "fly") if force.flying else f"move{s}"
    return f"{who} {verb} from {force.start} to {force.t.named(march.here)} for {points} MP{short}."


async def _march(t: Theater, force: Force, order: Order) -> tuple[March, Working]:
    """Walk the path, rolling for rivers, as far as the force can pay or the players took it."""
    path, least, march, w = order.some("path"), least_river(order), March(force), Working()
    end, forgot = _claimed_end(t, force, order), least == FORGOTTEN
    too_long = order.stands and bool(March.along(force, path, least).overrun())
    delayed = False
    for entered, there in enumerate(path):
        here, river = march.here, least
        insisted = too_long or entered < (end or 0)
        if force.must_roll(here, there) and not forgot and (insisted or march.can_pay(there, 1)):
            river = await _roll_for_river(t, force, there, w)
            delayed |= river > 1
        if entered == end or (delayed and not insisted and not march.can_pay(there, river)):
            if delayed:
                w.rests_on("river-roll-short")
            w.count("12.3" if delayed else "12.2", f"enters {there}", False)
            if river > 1:
                march.river_rolls = march.river_rolls | {hexside_key(here, there): river}
            break
        march.step(there, river)
    if delayed and not too_long and (refusal := march.overrun()):
        t.object(order, [refusal])
    if forgot and not force.flying:
        t.object(order, _unpaid_rivers(force, march.path))
    return march, w


def _unpaid_rivers(force: Force, path: Sequence[str]) -> Objections:
    for here, there in pairwise((force.start, *path)):
        if (here, there) in force.t.ground.rivers:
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
    return Pace.COLUMN if mover.may_column and not march.column_bar else Pace.SUPPLIED
