"""9.2 and 9.3: placing assault markers, and who must take part when one comes due."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...rules import HEX, PIECE, Form, Impossible, Objections, OneOf, Order, Refused, SomeOf
from . import actions, artillery, claims
from . import components as c
from .asking import allowed, unless
from .assaults import Assault, conduct, held_back, rooted
from .components import Stage
from .field import Field, name_of, per_position, per_zones
from .firing import protected
from .going import could_afford
from .markers import assault_markers, place_assault, remove_assault
from .seams import Offer

_MARKED = "marked"


@per_position
def attackers(t: Field, hex: str) -> Sequence[str]:
    """The active units next to a hex that can assault it."""
    held = t.held[t.get(c.SIDE)]
    near = (id for it in t.atlas.neighbours[hex] for id in held.get(it, ()))
    return [id for id in near if _fresh(t, id) and not held_back(t, id) and _fit(t, id, hex)]


def _fresh(t: Field, id: str) -> bool:
    return not t.get(c.ACTIONS, id) and actions.is_active(t, id)


def _fit(t: Field, id: str, hex: str) -> bool:
    barred = (*actions.vetoes(t, "act", id), *actions.vetoes(t, "assault", id, hex))
    return not barred and could_afford(t, id, hex)


@per_position
def due(t: Field) -> tuple[str, ...]:
    """The markers that must be resolved or called off before the activation goes on."""
    if t.chit_kind == actions.COMMAND or t.get(c.STAGE) in (Stage.MARKERS, Stage.ACTIONS):
        return ()
    ours = assault_markers(t, t.get(c.SIDE))
    return tuple(hex for hex in ours if not t.did(hex, _MARKED) and attackers(t, hex))


def _has_another(t: Field, id: str, hex: str) -> bool:
    """Whether a unit could assault a marker that is due, besides the one on this hex."""
    return any(id in attackers(t, it) for it in due(t) if it != hex)


@per_zones
def contested(t: Field, side: str) -> Sequence[str]:
    """The enemy's hexes next to this side's."""
    return sorted(hex for hex in t.held[t.enemy[side]] if t.beside(side, hex))


def _sites(t: Field, _: Order) -> Sequence[str]:
    """9.2: a marker may go on an empty or friendly hex too. The enemy's come first."""
    front = contested(t, t.get(c.SIDE))
    near = {it for hex in t.hexes_of(actions.ready(t)) for it in t.atlas.neighbours[hex]}
    return [*front, *sorted(near.difference(front))]


def offers(t: Field, *, command: bool) -> Iterator[Offer]:
    bar = list(unless(command, "9.0", "there are no assaults on a direct command chit"))

    def not_due(_: Order, hex: str) -> Objections:
        if not attackers(t, hex):
            yield Impossible("9.3", f"no active unit next to {hex} can assault it")
        if hex not in assault_markers(t, t.get(c.SIDE)):
            yield Refused("9.2", f"there is no assault marker of yours on {hex}")
        elif t.did(hex, _MARKED):
            yield Refused("9.3", f"the assault on {hex} must wait for a later activation")

    def not_ours(_: Order, hex: str) -> Objections:
        if hex not in due(t):
            yield Impossible("9.1", f"no assault on {hex} is due")
        for id in attackers(t, hex):
            if t.get(c.KEPT_BACK, id) and not _has_another(t, id, hex):
                yield Refused("9.3", f"{id} was kept out of one assault, and must make this")

    hex = OneOf("hex", HEX, lambda _: due(t), not_due)
    form = _form(t, "assault", "9.3", hex, bar, immediate=False)
    yield Offer(Stage.ASSAULTS, form, partial(_assault, t, immediate=False))
    cancel = Form("cancel", "9.1", OneOf("hex", HEX, lambda _: due(t), not_ours), unless=bar)
    yield Offer(Stage.ASSAULTS, cancel, partial(_cancel, t))
    cost = t.title.assaults.marker_cost
    hex = OneOf("hex", HEX, partial(_sites, t), lambda _, it: _cannot_mark(t, it, cost))
    yield Offer(Stage.MARKERS, Form("prepare", "9.2", hex, unless=bar), partial(_prepare, t))
    if (price := t.title.assaults.immediate_cost) is not None:
        yield storm(t, price, bar)


def storm(t: Field, cost: int, bar: Sequence[Refused] = ()) -> Offer:
    """The order to place a marker and resolve it at once."""

    def wrong(_: Order, hex: str) -> Objections:
        if not attackers(t, hex):
            yield Impossible("9.3", f"no active unit next to {hex} can assault it")
        yield from _cannot_mark(t, hex, cost)

    async def carry_out(order: Order) -> None:
        _mark(t, order.one("hex"), cost, "an immediate assault")
        await _assault(t, order, immediate=True)

    hex = OneOf("hex", HEX, partial(_sites, t), wrong)
    return Offer(Stage.MARKERS, _form(t, "storm", "9.2", hex, bar, immediate=True), carry_out)


def _form(
    t: Field, verb: str, rule: str, hex: OneOf, bar: Sequence[Refused], *, immediate: bool
) -> Form:
    def must_go(order: Order, id: str) -> Objections:
        at = order.one("hex")
        going = [it for it in attackers(t, at) if it not in order.some("unit")]
        if id not in going or len(going) == 1:
            yield Impossible("9.3", f"{id} is not one of several units that can assault {at}")
        if immediate or not _has_another(t, id, at):
            yield Refused("9.3", f"{id} is next to no other marker, so it must assault {at}")

    guns = partial(artillery.ready_guns, t)
    return Form(
        verb,
        rule,
        hex,
        SomeOf(
            "unit",
            PIECE,
            lambda it: attackers(t, it.one("hex")),
            must_go,
            lead="without",
            optional=True,
        ),
        SomeOf("gun", PIECE, guns, partial(_wrong_gun, t, immediate), lead="guns", optional=True),
        *_for_effect(t),
        unless=bar,
        claims=claims.ON_ASSAULT,
        settled_by="assault",
    )


def _for_effect(t: Field) -> Iterator[SomeOf]:
    """8.3.6: the part that names guns which concentrate, each with the others of its hex."""

    def wrong(order: Order, id: str) -> Objections:
        if id not in order.some("gun"):
            yield Impossible("8.3.6", f"{id} is not one of the guns that support this assault")
        yield from artillery.cannot_register(t, id)

    if any(seat.fires_for_effect for seat in t.title.seats):
        yield SomeOf(
            "battery", PIECE, lambda it: it.some("gun"), wrong, lead="concentrating", optional=True
        )


def _wrong_gun(t: Field, immediate: bool, order: Order, id: str) -> Objections:
    hex, named, seat = order.one("hex"), order.some("gun"), t.seats[t.get(c.SIDE)]
    battery = [it for it in named if t.place(it) == t.place(id)]
    yield from artillery.wrong_gun(t, id, battery)
    if id in attackers(t, hex):
        yield Impossible("9.3", f"{id} is next to {hex}, and must assault it")
    if len(named) >= (most := seat.immediate_guns if immediate else seat.assault_guns):
        yield Refused("9.1", f"at most {most} of the {seat.label} guns may support this assault")
    if not battery:
        yield from artillery.wrong_target(t, [id], hex)
    else:
        yield from actions.vetoes(t, "add", id, hex)


def _cannot_mark(t: Field, hex: str, cost: int) -> Objections:
    held, division = t.held[t.get(c.SIDE)], t.counters[t.get(c.ACTIVE)].division
    near = [id for it in t.atlas.neighbours[hex] for id in held.get(it, ()) if _fresh(t, id)]
    if hex in assault_markers(t, t.get(c.SIDE)):
        yield Impossible("9.2", f"{hex} has an assault marker of yours already")
    if not any(_fit(t, id, hex) and not rooted(t, id) for id in near):
        yield Refused("9.2", f"no active unit next to {hex} could move into it")
    yield from protected(t, hex)
    if cost > t.get(c.DISPATCH_POINTS, division):
        yield Refused("9.2", f"{name_of(division)} has no dispatch point to pay for it")


def _mark(t: Field, hex: str, cost: int, what: str) -> None:
    side, division = t.get(c.SIDE), t.counters[t.get(c.ACTIVE)].division
    paid = f", for {cost} dispatch point" * bool(cost)
    text = f"{name_of(division)} prepares {what} on {t.named(hex)}{paid}."
    t.note("assault marker", hex, "placed", "9.2", text)
    t.set(c.DISPATCH_POINTS, max(0, t.get(c.DISPATCH_POINTS, division) - cost), division)
    place_assault(t, side, hex)
    t.mark_done(hex, _MARKED)


async def _prepare(t: Field, order: Order) -> None:
    _mark(t, order.one("hex"), t.title.assaults.marker_cost, "an assault")


async def _cancel(t: Field, order: Order) -> None:
    hex = order.one("hex")
    t.note("assault marker", hex, "called off", "9.1", f"The assault on {hex} is called off.")
    remove_assault(t, t.get(c.SIDE), hex)


async def _assault(t: Field, order: Order, *, immediate: bool) -> None:
    hex = order.one("hex")
    units = tuple(id for id in attackers(t, hex) if id not in order.some("unit"))
    for id in order.some("unit"):
        t.set(c.KEPT_BACK, True, id)
    await conduct(t, Assault(t.get(c.SIDE), hex, units, order.some("gun"), immediate, order))


def guns_for(t: Field, hex: str, *, immediate: bool) -> tuple[str, ...]:
    """As many guns as may support an assault on this hex."""
    order = Order("assault", {"hex": (hex,)})
    for id in artillery.ready_guns(t, order):
        if allowed(_wrong_gun(t, immediate, order, id)):
            order = order.plus("gun", id)
    return order.some("gun")
