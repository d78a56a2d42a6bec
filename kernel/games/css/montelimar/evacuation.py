"""Chapter 22 and 27.3: the traffic jam, the evacuation markers, and leaving the map."""

from collections.abc import Iterator, Sequence
from functools import partial

from ....rules import Form, Objections, Refused, Scalar, Trait, Working, listed
from .. import actions, movement
from .. import components as c
from ..asking import Choice, allowed, offer
from ..components import Box, Kind, Mode
from ..dice import d10
from ..field import Field, name_of, per_roster
from ..going import ENTERING, GOING, Force, Going, force_of, surroundings
from ..losses import retire_leaders_of, take_off, tidy
from ..routes import routes_for
from ..score import award
from ..seams import COVER, OBJECTIONS, PLANS, Chapter, Deed, Interruption, Moment
from ..travel import arrive
from ..zones import under_fire
from .displays import punch_out
from .sides import ALLIED, GERMAN

EVACUEES: Trait[bool] = c.printed("evacuation", bool, False)
EXIT = Trait("exit", bool, False, "hex")
SOURCE = Trait("evacuation_entry", int, 0, "hex", limits=(0, 3))
"""1 for a roll of 0 to 6, 2 for 7 or 8, and 3 for 9."""
TRAFFIC_JAM = Trait("traffic_jam", bool, False, "game")
MOVING_OUT = Trait("moving_out", bool, False, "game", "bookkeeping")
"""While the German is asked to move the markers, and may activate nothing else."""

MOST_MARKERS, EXCLUSION, JAMMED_DEFENSE = 3, 3, 1
_BOOK_EXIT, _BOOK_SOURCES = "29.01", ("11.60", "03.60", "01.12")
_WAYS = (c.ROAD, c.RAILROAD)


@per_roster
def city(t: Field) -> frozenset[str]:
    """Montélimar: the map's largest group of city hexes."""
    groups = t.atlas.connected(id for id, it in t.atlas.hexes.items() if it.terrain == "city")
    return max(map(frozenset, groups), key=len, default=frozenset())


def near_exit(t: Field) -> frozenset[str]:
    """22.3: where no Allied unit may be."""
    return surroundings(t, tuple(t.having(EXIT)), EXCLUSION)


async def panic(t: Field) -> None:
    """20.0, row 3."""
    if city(t) and not t.get(TRAFFIC_JAM):
        t.note("traffic jam", "", "placed", "22.1", "Traffic jams the streets of Montélimar.")
        t.set(TRAFFIC_JAM, True)
    if t.having(SOURCE) and t.divisions(GERMAN.side):
        await _send_column(t)
    road = {hex for a, b, way, _ in t.atlas.hexsides if way == "evacuation-road" for hex in (a, b)}
    cut = (it in t.held[ALLIED.side] or under_fire(t, GERMAN.side, it) for it in road)
    if road and not any(cut):
        _score(t, GERMAN.side, "points-for-open-road", "20.0", "the open evacuation road")


def clear_jam(t: Field) -> None:
    if t.get(TRAFFIC_JAM):
        t.note("traffic jam", "", "removed", "22.1", "The traffic jam in Montélimar clears.")
        t.set(TRAFFIC_JAM, False)


def _score(t: Field, side: str, figure: str, rule: str, why: str) -> None:
    if points := t.setup.rules[figure]:
        award(t, side, points, rule, why)


async def _send_column(t: Field) -> None:
    w = Working()
    die = w.count("20.0", "die", await d10(t, GERMAN.side, "the evacuation"))
    number = 1 if die <= 6 else 2 if die <= 8 else 3
    hex = next((it for it in t.having(SOURCE) if t.get(SOURCE, it) == number), "")
    if not hex or hex in t.held[ALLIED.side]:
        t.rule("evacuation", "", "none", "The evacuation column finds no way onto the map.", w)
        return
    markers = t.having(EVACUEES)
    if spare := [it for it in markers if not t.on_map(it)]:
        id = spare[0]
        w.rests_on("mo-evacuation-reuse")
    elif len(markers) < MOST_MARKERS:
        division = name_of(t.divisions(GERMAN.side)[0])
        traits: dict[str, Scalar] = {"type": "truck", "mobility": "wheeled", "division": division}
        id = punch_out(t, GERMAN.side, "evacuation", ("defense", "move"), traits, w)
        _make_marker(t, id)
    elif not (id := await _strand(t, markers)):
        t.rule("evacuation", "", "none", "No evacuation marker is free to enter.", w)
        return
    w.rests_on("mo-evacuation-markers")
    t.rule("evacuation", id, "enters", f"{id} enters at {t.named(hex)}.", w)
    await arrive(t, [id], hex)


async def _strand(t: Field, markers: Sequence[str]) -> str:
    best = min(markers, key=lambda it: _to_exit(t, t.place(it)))
    prompt = "All the evacuation markers are in play. Remove one, to let it enter anew?"
    if not (id := await offer(t, ALLIED.side, "strand", "22.2", prompt, markers, best=best)):
        return ""
    hex = t.place(id)
    t.note("evacuation", id, "stranded", "22.2", f"{id} is stranded in {t.named(hex)}.")
    take_off(t, id, Box.REMOVED)
    _score(t, ALLIED.side, "points-per-stranded", "27.3", f"stranding {id}")
    await tidy(t, hex)
    return id


def _make_marker(t: Field, id: str) -> None:
    """Like transport it is always in column, and its loss scores nothing (27.4)."""
    t.set(c.KIND, Kind.TRANSPORT, id)
    t.set(c.MODE, Mode.COLUMN, id)
    t.set(c.COMMAND_COST, 0, id)
    for trait in (EVACUEES, c.COMMAND_ONLY, c.IS_MARKER):
        t.set(trait, True, id)


EVACUATION = Chapter(
    traits=(EVACUEES, EXIT, SOURCE, TRAFFIC_JAM, MOVING_OUT),
    scenario_rules={
        "points-per-exit": 1,
        "points-per-evacuation": 2,
        "points-per-stranded": 2,
        "points-for-open-road": 2,
    },
    verbs={"strand": ("22.2", "when a fourth evacuation marker is called for")},
)


@EVACUATION.at(Moment.SET_UP)
async def _set_up(t: Field) -> None:
    """A map that has the book's hexes and marks no others uses those."""
    for id in t.having(EVACUEES):
        _make_marker(t, id)
    if _BOOK_EXIT in t.atlas and not t.having(EXIT):
        t.set(EXIT, True, _BOOK_EXIT)
    if _BOOK_SOURCES[0] in t.atlas and not t.having(SOURCE):
        for number, hex in enumerate(_BOOK_SOURCES, 1):
            if hex in t.atlas:
                t.set(SOURCE, number, hex)


@EVACUATION.at(Moment.ACTIVATION_BEGINS)
async def _move_out(t: Field) -> None:
    """4.2: before the dice for direct commands."""
    if t.get(c.SIDE) != GERMAN.side or t.chit_kind != actions.COMMAND:
        return
    while able := _able(t):
        move = movement.move_offer(t, GERMAN.side, partial(list, able))
        if not move.form.example():
            break
        prompt = f"Move {listed(able, 'or')} before direct commands are rolled for?"
        forms = [move.form, Form("pass", "22.2")]
        question = Choice(GERMAN.side, "evacuation", " ".join(able), prompt, "22.2", forms, "pass")
        question.advice = lambda: next(_head_out(t), "pass")
        t.set(MOVING_OUT, True)
        order = await t.ask(question)
        t.set(MOVING_OUT, False)
        if order.verb == "pass":
            break
        await move.carry_out(order)
        await t.reach(Moment.ORDER_ENDS)
    for id in filter(t.on_map, t.having(EVACUEES)):
        t.set(c.ACTIONS, actions.SPENT, id)


def _able(t: Field) -> list[str]:
    return [id for id in t.having(EVACUEES) if allowed(movement.cannot_move(t, id, ()))]


@EVACUATION.at(GOING)
def _going(t: Field, force: Force, going: Going) -> None:
    if t.get(TRAFFIC_JAM):
        going.roadless |= city(t)
        going.doubled |= city(t)
    if force.side == GERMAN.side:
        going.deadly.update(t.having(EXIT))
    elif near := near_exit(t):
        going.closed |= dict.fromkeys(near, _too_near())
    if any(t.get(EVACUEES, id) for id in force.units):
        going.keeps_to, going.kept_by = _WAYS, "22.2"


def _too_near() -> Refused:
    return Refused("22.3", f"no Allied unit may be within {EXCLUSION} hexes of the exit")


@EVACUATION.at(COVER)
def _jammed(t: Field, hex: str, w: Working) -> int:
    if not (t.get(TRAFFIC_JAM) and hex in city(t)):
        return 0
    return w.count("22.1", "traffic jam", JAMMED_DEFENSE - t.figure("terrain", "city", "defense"))


@EVACUATION.at(OBJECTIONS)
def _objections(t: Field, deed: Deed) -> Objections:
    id = deed.unit
    if deed.verb == "cross":  # A step of a move that is under way.
        return
    if not t.get(EVACUEES, id):
        if deed.verb == "act" and t.get(MOVING_OUT):
            yield Refused("4.2", f"{id} is activated only after direct commands are rolled for")
        elif deed.verb == "return" and t.side(id) == ALLIED.side and deed.hex in near_exit(t):
            yield _too_near()
    elif deed.verb not in ("act", "move") or not t.on_map(id):
        yield Refused("22.2", f"{id} is an evacuation marker, and can only move")
    elif t.chit_kind != actions.COMMAND:
        yield Refused("22.2", f"{id} moves only on the German direct command chit")
    elif t.get(c.ACTIONS, id) or not all(t.get(EVACUEES, it) for it in t.having(c.WOKEN)):
        yield Refused("22.2", f"{id} moves once, and before direct commands are rolled for")


@EVACUATION.at(ENTERING)
def _at_the_exit(t: Field, force: Force, hex: str) -> Interruption | None:
    return partial(_withdraw, t, hex) if force.side == GERMAN.side and t.get(EXIT, hex) else None


@EVACUATION.at(Moment.ORDER_ENDS)
async def _put_at_the_exit(t: Field) -> None:
    """A routed unit may return there without moving."""
    for hex in t.having(EXIT):
        if hex in t.held[GERMAN.side]:
            await _withdraw(t, hex)


async def _withdraw(t: Field, hex: str) -> None:
    ids = t.stack(hex)
    text = f"{listed(ids)} leave{'s' * (len(ids) == 1)} the map at {t.named(hex)}."
    t.note("withdrawal", hex, len(ids), "22.3", text)
    for id in sorted(ids, key=t.is_unit):  # A leader who leaves with his last unit is not lost.
        take_off(t, id, Box.REMOVED)
        retire_leaders_of(t, id)
    for id in ids:
        if t.get(EVACUEES, id):
            _score(t, GERMAN.side, "points-per-evacuation", "22.2", f"evacuating {id}")
        elif t.counters[id].kind is Kind.UNIT:
            _score(t, GERMAN.side, "points-per-exit", "27.3", f"withdrawing {id}")
    await tidy(t, hex)


def _to_exit(t: Field, hex: str) -> int:
    return min((t.atlas.distance(hex, it) for it in t.having(EXIT)), default=0)


def _head_out(t: Field) -> Iterator[str]:
    for id in _able(t):
        ways = routes_for(t, force_of(t, [id])).destinations
        if (best := min((t.place(id), *ways), key=partial(_to_exit, t))) != t.place(id):
            yield f"move {id} to {best}"


@EVACUATION.at(PLANS)
def _plan(t: Field, side: str) -> Iterator[str]:
    """Near the end, any column that can reach the exit heads for it."""
    exits, is_late = t.having(EXIT), t.setup.rules["turns"] - t.get(c.TURN) < 2
    if side == GERMAN.side and exits and is_late and t.get(c.STAGE) is c.Stage.ACTIONS:
        for id in actions.ready(t):
            hex = t.place(id)
            if _to_exit(t, hex) <= t.face(id).move and not t.get(c.OBJECTIVE, hex):
                yield f"move {id} to {exits[0]}"
