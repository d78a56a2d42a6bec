"""11.5: laying and blowing bridges."""

from collections.abc import Iterator, Sequence
from functools import partial

from ....rules import (
    HEX,
    PIECE,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Refused,
    Trait,
    UnusableInput,
    Working,
    hexside,
)
from .. import actions, rally
from .. import components as c
from ..asking import allowed, always, unless
from ..components import Stage
from ..field import Field, per_roster
from ..going import GOING, Force, Going, March, could_enter, stops
from ..markers import disorder
from ..quality import check
from ..seams import OBJECTIONS, ORDERS, PLANS, Chapter, Deed, Moment, Offer
from . import engineers
from .features import BANK, SPLIT, shore_of

RULE, KIND = "11.5", "bridge"
BRIDGING: Trait[bool] = c.printed("bridging", bool, False)
BRIDGE_TO = Trait("bridge_to", str, "")
"""The next hex, to which this unit keeps a bridge open, or its own if a river splits that."""
LAID_IN: Trait[int] = c.tally("bridge_laid_in", int, 0)
"""Which of the engineer's actions that was, if in this activation."""
BLOWN = Trait("bridge_blown", bool, False, "hexside")
BLOWN_IN_HEX = Trait("inner_bridge_blown", bool, False, "hex")
_AS_A_BRIDGE = ("act", "rally", "unbridge")

BRIDGES = Chapter(
    traits=(BRIDGING, BRIDGE_TO, LAID_IN, BLOWN, BLOWN_IN_HEX),
    verbs={
        "bridge": (RULE, "by a deployed engineer or a bridging unit next to water"),
        "unbridge": (RULE, "by a bridging unit that is a bridge"),
        "demolish": (RULE, "by a deployed engineer next to a bridge"),
    },
)


def is_split(t: Field, hex: str) -> bool:
    return SPLIT in t.atlas.hexes[hex].features


def has_inner_bridge(t: Field, hex: str) -> bool:
    standing = c.BRIDGE in t.atlas.hexes[hex].features and not t.get(BLOWN_IN_HEX, hex)
    return standing and is_split(t, hex)


def is_water(t: Field, here: str, there: str) -> bool:
    return not {c.STREAM, c.RIVER}.isdisjoint(t.atlas.between(here, there))


def _has_bridge(t: Field, here: str, there: str) -> bool:
    built = not {c.BRIDGE, *c.WAYS}.isdisjoint(t.atlas.between(here, there))
    return built and is_water(t, here, there) and not t.get(BLOWN, hexside(here, there))


def open_bridges(t: Field, movers: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Both ends of each laid bridge that these units may use."""
    for id in t.having(BRIDGE_TO):
        if t.on_map(id) and id not in movers and not (t.get(c.DG, id) or stops(t, t.place(id))):
            yield t.place(id), t.get(BRIDGE_TO, id)


@BRIDGES.at(GOING)
def _crossings(t: Field, force: Force, going: Going) -> None:
    going.broken.update(t.board.traits[BLOWN.name])
    if t.board.traits[BRIDGE_TO.name]:
        for post, to in (it for it in open_bridges(t, force.units) if it[0] != it[1]):
            going.bridged.add(hexside(post, to))
            going.posts.setdefault(post, set()).add(hexside(post, to))
        if force.units:
            _keep_in_order(t, force, going)


def shut_by(t: Field, force: Force, path: Sequence[str]) -> list[tuple[str, str]]:
    """The laid bridges that a move would come to just as it disorganizes their hexes (6.2)."""
    found, shaken = [], bool(t.get(c.DG, force.units[0]))
    for n, hex in enumerate(path):
        if shaken := shaken or bool(disorder(t, hex)):
            ends = open_bridges(t, force.units)
            found += [(post, to) for post, to in ends if post == hex and to in path[n:]]
    return found


def _keep_in_order(t: Field, force: Force, going: Going) -> None:
    """Whoever brings disorganization into a bridge's hex must do without the bridge."""
    ours = t.held[force.side]
    if not (posts := [post for post, _ in open_bridges(t, force.units) if post in ours]):
        return

    def check(path: Sequence[str]) -> Objections:
        for post, to in shut_by(t, force, path):
            if post == to:  # It spans no hexside, so `banks` is the judge.
                continue
            march = March(t, force)
            march.going.checks.clear()
            reason = f"this move would disorganize {post}, which shuts its bridge to {to}"
            yield from unless(not allowed(march.objections(path)), RULE, reason)

    shaken = t.get(c.DG, force.units[0])
    going.deadly.update(posts if shaken else (it for it in ours if disorder(t, it)))
    going.checks.append(check)


@BRIDGES.at(OBJECTIONS)
def _shut_under_fire(t: Field, deed: Deed) -> Objections:
    """For a unit that has been disorganized part of the way through its move."""
    id, to = deed.unit, deed.hex
    if deed.verb == "cross" and t.place(id) in t.hexes_of(_laid_to(t, to)):
        reason = f"its disorganization shuts the bridge to {to}"
        yield from unless(not could_enter(t, id, to), RULE, reason)


def _reach(t: Field, id: str) -> Sequence[str]:
    """Where a unit's bridge may lead. 6.3.2 makes the far bank of its own hex a next hex too."""
    here = t.place(id)
    return (*t.atlas.neighbours[here], *[here] * is_split(t, here)) if t.on_map(id) else ()


def _other_bank(t: Field, id: str, hex: str) -> Objections:
    """6.3.2: the halves of a split hex are two hexes, each with its own neighbours."""
    here, bank = t.place(id), t.get(BANK, id)
    if is_split(t, here) and shore_of(t, here, hex) not in (None, bank):
        yield Refused("6.3.2", f"{id} is on the {bank} bank in {here}, and {hex} is on the other")


def _gaps(t: Field, id: str) -> list[str]:
    """The hexes in reach that are over unbridged water, or that it splits."""
    here = t.place(id)
    return [
        it
        for it in _reach(t, id)
        if (is_water(t, here, it) and not _has_bridge(t, here, it))
        or (is_split(t, it) and not has_inner_bridge(t, it))
    ]


def _spans(t: Field, id: str) -> list[str]:
    """The hexes that name the bridges within an engineer's reach."""
    here = t.place(id)
    near = (here, *t.atlas.neighbours[here])
    built = (it for it in near if _has_bridge(t, here, it) or has_inner_bridge(t, it))
    laid = (it for it in near if is_split(t, it) and _laid_to(t, it))
    return sorted({*built, *laid, *t.hexes_of(_laid_to(t, here))})


def _laid_to(t: Field, hex: str) -> list[str]:
    """The units that keep a bridge open to this hex."""
    return [id for id in t.having(BRIDGE_TO) if t.get(BRIDGE_TO, id) == hex and t.on_map(id)]


def _builders(t: Field) -> list[str]:
    return [*engineers.at_work(t), *(id for id in t.having(BRIDGING) if id in actions.ready(t))]


@BRIDGES.at(ORDERS)
@per_roster
def _orders(t: Field, _side: str) -> Sequence[Offer]:
    def cannot_bridge(_: Order, id: str) -> Objections:
        if not t.get(BRIDGING, id):
            yield from engineers.cannot(t, "bridge", RULE, id)
            return
        yield from actions.unable(t, "bridge", id)
        reason = f"{t.place(id)} has had its engineering action in this activation"
        yield from unless(t.did(t.place(id), rally.ENGINEERING), "11.0", reason)

    def no_gap(order: Order, hex: str) -> Objections:
        if hex not in _gaps(t, id := order.one("unit")):
            yield Impossible(RULE, f"there is no unbridged water between {id} and {hex}")
        yield from _other_bank(t, id, hex)

    def no_span(order: Order, hex: str) -> Objections:
        if hex not in _spans(t, id := order.one("unit")):
            yield Impossible(RULE, f"there is no bridge between {id} and {hex}")
        here = t.place(id)
        # A bridge laid from the far bank over his own hex's river reaches his bank too.
        if hex not in t.hexes_of(_laid_to(t, here)) or has_inner_bridge(t, here):
            yield from _other_bank(t, id, hex)

    unit = OneOf("unit", PIECE, lambda _: _builders(t), cannot_bridge)
    gap = OneOf("hex", HEX, lambda it: _gaps(t, it.one("unit")), no_gap, lead="to")
    span = OneOf("hex", HEX, lambda it: _spans(t, it.one("unit")), no_span, lead="at")
    lay = Form("bridge", RULE, unit, gap, settled_by=KIND)
    blow = Form("demolish", RULE, engineers.engineer_part(t, RULE), span, settled_by="demolition")
    return (
        Offer(Stage.ACTIONS, lay, partial(_lay, t)),
        Offer(Stage.ACTIONS, blow, partial(_demolish, t)),
    )


@BRIDGES.at(ORDERS)
def _unbridging(t: Field, side: str) -> Sequence[Offer]:
    if not t.board.traits[BRIDGE_TO.name]:
        return ()
    laid = [id for id in t.having(BRIDGE_TO) if t.get(BRIDGING, id) and t.side(id) == side]

    def cannot(_: Order, id: str) -> Objections:
        if id not in laid:
            yield Impossible(RULE, f"{id} is not a bridging unit of yours that is a bridge")
        yield from actions.unable(t, "unbridge", id)

    form = Form("unbridge", RULE, OneOf("unit", PIECE, always(laid), cannot))
    return [Offer(Stage.ACTIONS, form, partial(_unbridge, t))]


async def _lay(t: Field, order: Order) -> None:
    id, hex, w = order.one("unit"), order.one("hex"), Working()
    w.rests_on("fg-assault-bridge")
    rally.engineer(t, id)
    if w.count(RULE, "bridging unit", t.get(BRIDGING, id)):
        w.rests_on("fg-bridging-units")
    else:
        _take_up(t, id)
        if not await check(t, id, "the bridge of", RULE, w):
            t.rule(KIND, hex, "failed", f"{id} fails to lay its bridge.", w, order)
            return
    where = f"in {hex}" if hex == t.place(id) else f"from {t.place(id)} to {hex}"
    t.rule(KIND, hex, "laid", f"{id} lays a bridge {where}.", w, order)
    t.set(BRIDGE_TO, hex, id)
    t.set(LAID_IN, t.get(c.ACTIONS, id), id)


async def _unbridge(t: Field, order: Order) -> None:
    actions.spend(t, order.some("unit"))
    _take_up(t, order.one("unit"))


def _take_up(t: Field, id: str) -> None:
    if hex := t.get(BRIDGE_TO, id):
        t.note(KIND, hex, "removed", RULE, f"The bridge of {id} to {hex} is gone.")
        t.set(BRIDGE_TO, "", id)


async def _demolish(t: Field, order: Order) -> None:
    id, hex, w = order.one("unit"), order.one("hex"), Working()
    here = t.place(id)
    builder = next((it for it in _laid_to(t, here) if t.place(it) == hex), "")
    on_side = hex != here and (bool(builder) or _has_bridge(t, here, hex))
    if not on_side and not has_inner_bridge(t, hex):
        builder = next(iter(_laid_to(t, hex)), "")
    bridge = f"the bridge between {here} and {hex}" if on_side else f"the bridge in {hex}"
    rally.engineer(t, id)
    if builder:
        w.rests_on("fg-assault-bridge")
    if not await check(t, id, "the demolition by", RULE, w):
        t.rule("demolition", hex, "failed", f"{id} fails to blow {bridge}.", w, order)
        return
    t.rule("demolition", hex, "blown", f"{id} blows {bridge}.", w, order)
    if builder:
        _take_up(t, builder)
    else:
        t.set(BLOWN if on_side else BLOWN_IN_HEX, True, hexside(here, hex) if on_side else hex)


@BRIDGES.at(OBJECTIONS)
def _being_a_bridge(t: Field, deed: Deed) -> Objections:
    id = deed.unit
    if deed.verb not in _AS_A_BRIDGE and t.get(BRIDGE_TO, id) and t.get(BRIDGING, id):
        yield Refused(RULE, f"{id} is a bridge, and must first become a unit again")


@BRIDGES.at(Moment.SET_UP)
async def _check_bridges(t: Field) -> None:
    for id in t.having(BRIDGE_TO):
        hex = t.atlas.find(t.get(BRIDGE_TO, id)) or ""
        if hex not in _reach(t, id):
            raise UnusableInput(f"{id} has a bridge_to that is not a hex next to it")
        t.set(BRIDGE_TO, hex, id)


@BRIDGES.at(Moment.ORDER_ENDS, Moment.COMBAT_ENDS, Moment.ACTIVATION_ENDS)
async def _upkeep(t: Field) -> None:
    for id in t.having(BRIDGE_TO):
        if not t.on_map(id) or _has_stirred(t, id):
            _take_up(t, id)


def _has_stirred(t: Field, id: str) -> bool:
    """Whether the unit has left its bridge to do something else."""
    if t.get(BRIDGE_TO, id) not in _reach(t, id):
        return True
    laid_in = t.get(LAID_IN, id)
    roused = not laid_in and (t.get(c.MODE_CHANGED, id) or t.get(c.WOKEN, id))
    acted = roused or t.get(c.ACTIONS, id) != laid_in
    return acted and not t.get(BRIDGING, id)


@BRIDGES.at(PLANS)
def _plans(t: Field, side: str) -> Iterator[str]:
    """It blows a bridge towards a nearing enemy, and bridges a river towards an objective."""
    if t.get(c.STAGE) is not Stage.ACTIONS:
        return

    def leads(here: str, there: str, goals: Sequence[str]) -> bool:
        near, far = (
            min((t.atlas.distance(it, g) for g in goals), default=0) for it in (here, there)
        )
        return far < near

    for id in _builders(t):
        here = t.place(id)
        wanted = [it for it in t.having(c.OBJECTIVE) if t.get(c.CONTROL, it) != side]
        if t.get(c.OBJECTIVE, here) and t.within(t.enemy[side], here, 8):
            enemy = sorted(t.held[t.enemy[side]])
            yield from (f"demolish {id} at {it}" for it in _spans(t, id) if leads(here, it, enemy))
        elif t.get(BRIDGING, id) and not t.get(BRIDGE_TO, id):
            yield from (f"bridge {id} to {it}" for it in _gaps(t, id) if leads(here, it, wanted))
