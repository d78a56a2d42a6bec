"""Chapter 23: the formations that are attached to a division, and the guns of V Corps."""

from collections.abc import Sequence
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
    Working,
)
from .. import actions, artillery, chits, divisions, sight
from .. import components as c
from ..asking import Choice, allowed, always, unless
from ..attacks import INDIRECT, Attack, resolve
from ..components import Box, Color, Stage
from ..field import Field, name_of, per_roster
from ..firing import protected
from ..quality import commit
from ..seams import OBJECTIONS, ORDERS, Chapter, ChitKind, Deed, Moment, Offer
from ..shots import Shot, take_aim
from ..sight_landscape import DAYLIGHT
from .refugees import endangers

V_CORPS, CORPS_CHIT = "V-Corps", "corps"
ATTACHED = {V_CORPS: "23.1", "HSchB.53": "23.2", "119ITR": "23.3"}
"""Each formation, which is also the id of its chit, and its rule."""
BOMBARDMENTS, STRENGTH = 5, 6
ASSIGNED = Trait("assigned", bool, False)
"""On a chit: its formation's division is settled."""


@per_roster
def corps_units(t: Field) -> Sequence[str]:
    return sorted(id for id, it in t.counters.items() if it.formation == V_CORPS and t.is_unit(id))


def _cannot_bombard(t: Field, side: str, hex: str) -> Objections:
    yield from protected(t, hex)
    lighter = artillery.is_heavier(t, artillery.barrage_for(STRENGTH), hex)
    yield from unless(
        not lighter, "8.6.2", f"{hex} has a barrage as heavy as this fire would leave"
    )
    near = t.within(side, hex, DAYLIGHT)
    if not any(sight.sees(t, it, hex, id) for it in near for id in t.held[side][it]):
        yield Refused("23.1", f"no NATO unit sees {hex}")


async def _corps_fire(t: Field, chit: str) -> None:
    side = t.side(chit)

    def targets(_: Order | None = None) -> list[str]:
        return artillery.enemy_first(t, side, artillery.watched(t, side, False))

    def advice() -> str:
        soft = (it for it in targets() if artillery.has_targets(t, side, it))
        legal = (it for it in soft if allowed(_cannot_bombard(t, side, it)))
        return next((f"bombard {it}" for it in legal if not endangers(t, it)), "pass")

    for left in range(BOMBARDMENTS, 0, -1):
        hex = OneOf("hex", HEX, targets, lambda _, it: _cannot_bombard(t, side, it))
        forms = [Form("bombard", "23.1", hex, settled_by=INDIRECT), Form("pass", "23.1")]
        prompt = f"Choose a hex for the guns of V Corps. Attacks left: {left}"
        question = Choice(side, "bombard", str(left), prompt, "23.1", forms, "pass", advice=advice)
        if (order := await t.ask(question)).verb == "pass":
            return
        await _bombard(t, chit, order)


async def _bombard(t: Field, chit: str, order: Order) -> None:
    side, hex, w = t.side(chit), order.one("hex"), Working()
    t.note("corps artillery", hex, STRENGTH, "23.1", f"V Corps bombards {t.named(hex)}.")
    shot = Shot(chit, hex, indirect=True)
    if artillery.has_targets(t, side, hex):
        await commit(t, t.units(hex), "defense")
        shot = await take_aim(t, shot, side)
    w.rests_on("fg-v-corps-chit")
    value = w.count("23.1", "corps artillery", STRENGTH) + artillery.shell_modifiers(t, shot, w)
    attack = Attack(INDIRECT, side, chit, hex, shot.target, True, Color.BLACK, value, w, "", order)
    attack.lands = partial(artillery.place_barrage, t, hex, STRENGTH)
    await resolve(t, attack)


ATTACHMENTS = Chapter(
    traits=(ASSIGNED,),
    chits={CORPS_CHIT: ChitKind(_corps_fire, price=1)},
    verbs={
        "assign": ("23.2", "while buying chits, before an attached formation's first turn"),
        "bombard": ("23.1", "when the V Corps chit is in play"),
    },
)


def _pieces_of(t: Field, chit: str) -> list[str]:
    return [it.id for it in t.members(t.counters[chit].division) if it.formation == chit]


def _chits(t: Field) -> list[str]:
    return [it for it in ATTACHED if it in t.counters and t.get(c.CHIT, it)]


def _hosts(t: Field, chit: str) -> list[str]:
    """The chits of the side's other divisions."""
    own = t.counters[chit]
    whole = (it for it in chits.for_sale(t, own.side) if t.get(c.CHIT, it) == actions.DIVISION)
    return [it for it in whole if t.counters[it].division != own.division]


@ATTACHMENTS.at(ORDERS)
@per_roster
def _assigning(t: Field, side: str) -> Sequence[Offer]:
    ours = [it for it in _chits(t) if t.side(it) == side]

    def settled(_: Order, chit: str) -> Objections:
        if chit not in ours:
            yield Impossible("23.2", f"{chit} is not an attached formation of yours")
        elif t.get(ASSIGNED, chit) or t.place(chit) != Box.CHITS:
            host = name_of(t.counters[chit].division)
            yield Refused(ATTACHED[chit], f"{chit} is attached to {host} for good")

    def no_host(order: Order, host: str) -> Objections:
        if host not in _hosts(t, chit := order.one("formation")):
            yield Impossible(ATTACHED[chit], f"{host} is not another division of yours")

    formation = OneOf("formation", PIECE, always(ours), settled)
    host = OneOf("division", PIECE, lambda it: _hosts(t, it.one("formation")), no_host, lead="to")
    form = Form("assign", "23.2", formation, host)
    return [Offer(Stage.PURCHASE, form, partial(_assign, t))] if ours else []


async def _assign(t: Field, order: Order) -> None:
    chit, w = order.one("formation"), Working()
    host = w.count(ATTACHED[chit], "attached to", t.get(c.DIVISION, order.one("division")))
    w.rests_on("fg-attachment-time")
    t.rule("attachment", chit, host, f"{chit} is attached to {host}.", w, order)
    for id in (*_pieces_of(t, chit), chit):
        t.set(c.DIVISION, host, id)
    t.set(ASSIGNED, True, chit)


@ATTACHMENTS.at(Moment.SET_UP)
async def _mark_the_corps_chit(t: Field) -> None:
    if V_CORPS in _chits(t):
        t.set(c.CHIT, CORPS_CHIT, V_CORPS)


@ATTACHMENTS.at(Moment.CUP_FILLED)
async def _settle(t: Field) -> None:
    for chit in _chits(t):
        entered = any(divisions.has_entered(t, id) for id in _pieces_of(t, chit))
        if entered and not t.get(ASSIGNED, chit):
            host = name_of(t.counters[chit].division)
            t.note("attachment", chit, host, ATTACHED[chit], f"{chit} is attached to {host}.")
            t.set(ASSIGNED, True, chit)


@ATTACHMENTS.at(OBJECTIONS)
def _division_chit_only(t: Field, deed: Deed) -> Objections:
    corps = deed.verb == "act" and t.counters[deed.unit].formation == V_CORPS
    if corps and t.chit_kind != actions.DIVISION:
        yield Refused("23.1", f"{deed.unit} is of V Corps, and acts only on its division's chit")
