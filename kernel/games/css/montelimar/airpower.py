"""Chapter 16: the air duel, air strikes and interdiction."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ....rules import (
    HEX,
    PIECE,
    ChartShape,
    Flag,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Refused,
    Working,
    listed,
)
from .. import actions, claims
from .. import components as c
from ..artillery import place_barrage
from ..asking import Choice, allowed, always, choose, unless
from ..attacks import ALWAYS_MISSES, Attack, resolve
from ..components import Box, Color, Kind, Stage
from ..dice import at_most
from ..divisions import in_play
from ..field import Field, name_of, per_roster
from ..going import BY_ROAD, Force, guarded
from ..losses import worth
from ..quality import commit
from ..seams import ORDERS, PLANS, Chapter, Interruption, Moment, Offer
from ..shots import likely_target, pick_target, row_color
from ..sight import sees
from ..sight_landscape import DAYLIGHT
from .displays import choose_division, cite_counter, punch_out
from .sides import ALLIED, GERMAN

AIRCRAFT, STRIKE, INTERDICTION = "aircraft", "air strike", "interdiction"
MARKERS = {ALLIED.side: 6, GERMAN.side: 4}
SHOOTS_DOWN_ON = {ALLIED.side: 6, GERMAN.side: 4}


@per_roster
def _air_force(t: Field, side: str) -> Sequence[str]:
    others = (id for id, it in t.counters.items() if (it.side, it.kind) == (side, Kind.OTHER))
    return sorted(id for id in others if t.get(c.TYPE, id) == AIRCRAFT)


def _aircraft(t: Field, side: str, box: Box) -> list[str]:
    return [id for id in _air_force(t, side) if t.board.places[id] == box]


def _firepower(t: Field, id: str) -> int:
    return t.get(c.FIRE, id) or 0


def _color(t: Field, id: str) -> Color:
    """Blue and black have only one half of the table, and a strike may need either."""
    color = t.get(c.COLOR, id)
    return color if color in (Color.RED, Color.YELLOW) else Color.WHITE


def _grounded(t: Field) -> Objections:
    yield from unless(t.night, "17.0", "there are no air strikes at night")
    yield from unless(t.raining, "4.1", "there are no air strikes in the rain")


def can_fly(t: Field) -> bool:
    return allowed(_grounded(t))


async def air_duel(t: Field) -> None:
    """16.0, 16.1. The markers that are still on a display stay out of it."""
    flying = {side: _scramble(t, side) for side in MARKERS}
    for side, ours in flying.items():
        theirs = flying[t.enemy[side]]
        for id in ours:
            if theirs:
                await _duel(t, id, theirs)
    for side, ours in flying.items():
        for id in ours if (among := in_play(t, side)) else ():
            best = max(among, key=lambda it: t.get(c.DIRECT_COMMANDS, it))
            prompt = f"Allot {id} to a division"
            division = await choose_division(t, side, "allot", "16.1", prompt, among, best)
            t.note("air support", id, "allotted", "16.1", f"{id} supports {name_of(division)}.")
            t.set(c.DIVISION, name_of(division), id)
            t.move(id, Box.AVAILABLE)


def _scramble(t: Field, side: str) -> list[str]:
    w = Working()
    due = w.count("16.0", "markers", max(0, MARKERS[side] - len(_aircraft(t, side, Box.AVAILABLE))))
    t.rule("air support", side, str(due), f"{t.seats[side].label} air markers arriving: {due}.", w)
    while len(_aircraft(t, side, Box.REMOVED)) < due:
        punch_out(t, side, f"{side}-air", ["fire"], {"type": AIRCRAFT, "color": "white"}, w)
    return _aircraft(t, side, Box.REMOVED)[:due]


async def _duel(t: Field, id: str, enemies: list[str]) -> None:
    side, w = t.side(id), Working()
    unlike = {_firepower(t, it): it for it in reversed(enemies)}
    among = [unlike[value] for value in sorted(unlike, reverse=True)]
    target = await choose(t, side, "engage", "16.1", f"Choose the target of {id}", among)
    most = w.count("16.1", "shoots down on at most", SHOOTS_DOWN_ON[side])
    w.rests_on("mo-air-duel")
    if w.count("16.1", "die", await at_most(t, side, most, "the air combat of", id)) <= most:
        t.rule("air combat", target, "shot down", f"{id} shoots down {target}.", w)
        enemies.remove(target)
    else:
        t.rule("air combat", target, "missed", f"{id} misses {target}.", w)


AIRPOWER = Chapter(
    charts={
        "counters": ChartShape(
            "counter",
            ("allied-air", "german-air", "ambush", "evacuation"),
            dict.fromkeys(("fire", "defense", "move"), r"-?[0-9]{1,2}\??"),
            "a number, with ? after a stand-in",
            ("fire", "defense", "move"),
        )
    },
    verbs={
        "strike": ("16.2.2", "first of all, on the chit of a division that has air support"),
        "interdict": ("16.2.1", "when a division with air support sees a column on a road"),
        "off-road": ("6.2.1", "by a column that could be interdicted, and has points to spare"),
        "on-road": ("6.2.1", "to decline to leave the road"),
        "allot": ("16.1", "after the air duel"),
        "engage": ("16.1", "in the air duel, when the targets differ"),
    },
)


@AIRPOWER.at(Moment.TURN_BEGINS)
async def _nightfall(t: Field) -> None:
    if t.night and (ids := [id for it in MARKERS for id in _aircraft(t, it, Box.AVAILABLE)]):
        t.note("air support", "", "removed", "17.0", f"Night sends home {listed(ids)}.")
        for id in ids:
            t.move(id, Box.REMOVED)


def _cannot_fly(t: Field, side: str, rule: str, id: str) -> Objections:
    if id not in _aircraft(t, side, Box.AVAILABLE):
        yield Impossible("16.2", f"{id} is not an air support marker on a display of yours")
    yield from _grounded(t)
    if not t.get(c.DIRECT_COMMANDS, division := t.counters[id].division):
        yield Refused(rule, f"{name_of(division)} has no direct command to pay for {id}")


def _sheltered(t: Field, side: str, hex: str) -> Objections:
    return unless(hex in guarded(t, side), "18.0", f"{hex} is too near an enemy reinforcement hex")


def _aim(t: Field, rule: str, quarry: Callable[[Order], Sequence[str]]) -> tuple[OneOf, OneOf]:
    """[target UNIT] [explosive]."""

    def hard(order: Order) -> list[str]:
        return [it for it in quarry(order) if t.face(it).hard]

    def wrong(order: Order, id: str) -> Objections:
        if id not in hard(order):
            yield Impossible(rule, f"{id} is not a hard target among {listed(quarry(order))}")

    def not_white(order: Order, _: str) -> Objections:
        if _color(t, id := order.one("aircraft")) is not Color.WHITE:
            yield Impossible("8.1", f"the fire of {id} is not white, so there is no choice")

    target = OneOf("target", PIECE, hard, wrong, lead="target", optional=True)
    return target, Flag("explosive", not_white)


@AIRPOWER.at(ORDERS)
def _strikes(t: Field, side: str) -> Iterator[Offer]:
    if not (ours := _aircraft(t, side, Box.AVAILABLE)):
        return
    chit, enemy = t.get(c.ACTIVE), t.held[t.enemy[side]]

    def wrong_marker(_: Order, id: str) -> Objections:
        yield from _cannot_fly(t, side, "16.2.2", id)
        division = t.counters[id].division
        if t.chit_kind != actions.DIVISION or t.counters[chit].division != division:
            yield Refused("16.2.2", f"{id} strikes only on the {name_of(division)} chit")
        if t.get(c.PREEMPTED, chit):
            yield Refused("29.0", f"played at once, {chit} is a formation chit, with no air strike")

    def wrong_hex(_: Order, hex: str) -> Objections:
        if hex not in enemy:
            yield Impossible("16.2.2", f"there is no enemy unit in {hex}")
        yield from _sheltered(t, side, hex)

    parts = (
        OneOf("aircraft", PIECE, always(ours), wrong_marker),
        OneOf("hex", HEX, lambda _: sorted(enemy), wrong_hex, lead="at"),
        *_aim(t, "16.2.2", lambda it: t.units(it.one("hex"))),
    )
    form = Form("strike", "16.2.2", *parts, claims=claims.ON_FIRE, settled_by=STRIKE)
    yield Offer(Stage.OPENING, form, lambda it: _attack(t, STRIKE, "16.2.2", it.one("hex"), it))


async def _attack(
    t: Field, kind: str, rule: str, hex: str, order: Order, movers: Sequence[str] = ()
) -> None:
    """The marker's firepower, with no modifier at all. Interdiction singles out only `movers`."""
    id, target, w = order.one("aircraft"), "".join(order.some("target")), Working()
    side, division = t.side(id), t.counters[id].division
    text = f"{name_of(division)} spends a direct command to call {id} onto {t.named(hex)}."
    t.note("air support", id, "called", rule, text)
    t.set(c.DIRECT_COMMANDS, max(0, t.get(c.DIRECT_COMMANDS, division) - 1), division)
    t.move(id, Box.REMOVED)
    await commit(t, t.units(hex), "air")
    units = t.units(hex)
    at_hex = not target and not all(t.face(it).hard for it in units)
    if not target and units:
        firer_picks = not at_hex or not any(map(t.deployed, units))
        among = [it for it in units if it in movers and not at_hex] or units
        target = await pick_target(t, side, hex, among, firer_picks=firer_picks)
    cite_counter(t, id, f"{side}-air", "fire", w)
    value = w.count(rule, f"firepower of {id}", _firepower(t, id))
    color = row_color(_color(t, id), explosive=at_hex or order.flag("explosive"))
    w.rests_on("mo-air-barrage")
    if kind == INTERDICTION:
        w.rests_on("mo-interdiction")
    attack = Attack(kind, side, id, hex, target, at_hex, color, value, w, order=order)
    await resolve(t, attack)
    if attack.die != ALWAYS_MISSES:
        place_barrage(t, hex, value)


def _unseen(t: Field, id: str, hex: str) -> Objections:
    division = t.counters[id].division
    spotters = (
        sees(t, here, hex, it)
        for here in t.within(t.side(id), hex, DAYLIGHT)
        for it in t.companies(here)
        if t.counters[it].division == division
    )
    yield from unless(not any(spotters), "16.2.1", f"no unit of {name_of(division)} sees {hex}")


@AIRPOWER.at(BY_ROAD)
def _on_the_road(t: Field, force: Force, here: str) -> Interruption | None:
    side = t.enemy[force.side]
    if not (ours := _aircraft(t, side, Box.AVAILABLE)):
        return None

    def wrong(id: str) -> Objections:
        yield from _cannot_fly(t, side, "16.2.1", id)
        yield from _sheltered(t, side, here)
        yield from _unseen(t, id, here)

    if all(map(t.deployed, force.units)) or not any(allowed(wrong(id)) for id in ours):
        return None
    return partial(_interdict, t, force, here, wrong)


async def _interdict(t: Field, force: Force, hex: str, wrong: Callable[[str], Objections]) -> None:
    side = t.enemy[force.side]
    while (movers := [id for id in force.units if t.place(id) == hex]) and (
        able := [id for id in _aircraft(t, side, Box.AVAILABLE) if allowed(wrong(id))]
    ):
        marker = OneOf("aircraft", PIECE, always(able), lambda _, id: wrong(id))
        parts = marker, *_aim(t, "16.2.1", lambda _: movers)
        form = Form("interdict", "16.2.1", *parts, claims=claims.ON_FIRE, settled_by=INTERDICTION)
        prompt = f"Call an air strike on {listed(movers)}, on the road in {hex}?"
        forms = [form, Form("pass", "16.2.1")]
        question = Choice(side, INTERDICTION, hex, prompt, "16.2.1", forms, "pass")
        if len(able) > 1 and not t.get(c.BARRAGE, hex):  # The bot keeps one for a strike.
            question.advice = partial("interdict {}".format, able[0])
        if (order := await t.ask(question)).verb == "pass":
            return
        await _attack(t, INTERDICTION, "16.2.1", hex, order, movers)


@AIRPOWER.at(PLANS)
def _plan(t: Field, side: str) -> Iterator[str]:
    """Strike the best stacks."""
    if t.get(c.STAGE) is Stage.OPENING and (spare := _aircraft(t, side, Box.AVAILABLE)):
        enemy = t.held[t.enemy[side]]
        fresh = [it for it in sorted(enemy) if not t.get(c.BARRAGE, it)]
        fresh.sort(key=lambda hex: -sum(worth(t, id) for id in enemy[hex]))
        for hex in [it for it in fresh if it not in guarded(t, side)][:1]:
            best = likely_target(t, enemy[hex], firer_picks=False)
            aim = f" target {best}" * t.face(best).hard
            yield from (f"strike {id} at {hex}{aim}" for id in spare)
