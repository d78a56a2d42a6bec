"""27.4: gas and fallout on the map, the protection that they force on units, and the wind."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import partial

from ....rules import PIECE, Form, Impossible, Objections, Order, SomeOf, Trait, Working, listed
from .. import actions
from .. import components as c
from ..asking import unless
from ..components import Box, Phase, Stage
from ..dice import d10
from ..field import Field, per_roster
from ..going import ENTERING, GOING, Force, Going
from ..seams import ORDERS, PLANS, QUALITY, Chapter, Interruption, Moment, Offer
from ..shots import FIRE_VALUE, Shot
from .figures import figure
from .sides import SOVIET


class Chemical(StrEnum):
    NON_PERSISTENT = "non-persistent"
    PERSISTENT = "persistent"


RULE, KIND = "27.4", "nbc protection"
CHEMICAL = Trait[Chemical | None]("chemical", Chemical, None, "hex")
FALLOUT = Trait("fallout", bool, False, "hex")
PROTECTED = Trait("nbc_protect", bool, False)

CONTAMINATION = Chapter(
    traits=(CHEMICAL, FALLOUT, PROTECTED),
    verbs={"unmask": (RULE, "by an active unit under an NBC Protect marker, before it acts")},
)


def is_tainted(t: Field, hex: str) -> bool:
    """In or next to gas or fallout. A box is neither."""
    sources = (*t.board.traits[CHEMICAL.name], *t.board.traits[FALLOUT.name])
    if not sources or hex not in t.atlas:
        return False
    return any(t.atlas.distance(hex, it) <= 1 for it in sources)


def protect(t: Field, ids: Iterable[str]) -> None:
    if bare := [id for id in ids if t.on_map(id) and not t.get(PROTECTED, id)]:
        t.note(KIND, bare[0], "on", RULE, f"An NBC Protect marker goes on {listed(bare)}.")
        for id in bare:
            t.set(PROTECTED, True, id)


@CONTAMINATION.at(ENTERING)
def _mask_up(t: Field, force: Force, hex: str) -> Interruption | None:
    async def mask_up() -> None:
        protect(t, force.units)

    exposed = is_tainted(t, hex) and not all(t.get(PROTECTED, id) for id in force.units)
    return mask_up if exposed else None


@CONTAMINATION.at(Moment.CUP_FILLED)
async def _mask_arrivals(t: Field) -> None:
    """Reinforcements are placed, and so pass no ENTERING."""
    for side in t.seats:
        protect(t, (id for id in t.units_of(side) if is_tainted(t, t.place(id))))


def _routed(t: Field) -> list[str]:
    """8.4.3: they are activated in their box."""
    return [id for id in t.stack(Box.ROUTED) if t.side(id) == t.get(c.SIDE)]


def _masked(t: Field) -> list[str]:
    marked, units = t.board.traits[PROTECTED.name], (*actions.ready(t), *_routed(t))
    fresh = (id for id in units if id in marked and not t.get(c.ACTIONS, id))
    return [id for id in fresh if not is_tainted(t, t.place(id))]


@CONTAMINATION.at(ORDERS)
def _unmasking(t: Field, _side: str) -> Sequence[Offer]:
    return [_offer(t)] if t.board.traits[PROTECTED.name] else ()


@per_roster
def _offer(t: Field) -> Offer:
    def cannot(order: Order, id: str) -> Objections:
        if id not in _routed(t):
            yield from actions.misplaced(t, id)
        if not t.get(PROTECTED, id):
            yield Impossible(RULE, f"{id} has no NBC Protect marker")
        yield from unless(
            bool(t.get(c.ACTIONS, id)), RULE, f"{id} must wait until it next activates"
        )
        yield from actions.idle(t, id, order.some("unit"))
        yield from unless(is_tainted(t, t.place(id)), RULE, f"{id} is in or next to gas or fallout")

    form = Form("unmask", RULE, SomeOf("unit", PIECE, lambda _: _masked(t), cannot))
    return Offer(Stage.ANY, form, partial(_unmask, t))


async def _unmask(t: Field, order: Order) -> None:
    actions.pay(t, order.some("unit"))
    unprotect(t, order.some("unit"), order)


def unprotect(t: Field, ids: Sequence[str], order: Order | None = None) -> None:
    w = Working()
    w.count(RULE, "clear of gas and fallout", True)
    w.rests_on("fg-nbc-removal")
    t.rule(KIND, ids[0], "off", f"The NBC Protect marker comes off {listed(ids)}.", w, order)
    for id in ids:
        t.set(PROTECTED, False, id)


@CONTAMINATION.at(PLANS)
def _plan_unmasking(t: Field, _side: str) -> Iterator[str]:
    if t.board.traits[PROTECTED.name] and t.get(c.PHASE) is Phase.ACTIVATION:
        yield from (f"unmask {id}" for id in _masked(t) if not actions.price(t, id))


def _burden(t: Field, id: str, row: str, w: Working) -> int:
    return w.count(RULE, f"NBC Protect on {id}", figure(t, row, w)) if t.get(PROTECTED, id) else 0


@CONTAMINATION.at(FIRE_VALUE)
def _clumsy(t: Field, shot: Shot, w: Working) -> int:
    return 0 if shot.indirect else _burden(t, shot.firer, "nbc-fire", w)  # 8.6.3 is a closed list.


@CONTAMINATION.at(QUALITY)
def _stifled(t: Field, id: str, w: Working) -> int:
    return _burden(t, id, "nbc-quality", w)


@CONTAMINATION.at(GOING)
def _slowed(t: Field, force: Force, going: Going) -> None:
    for id in force.units:
        if change := _burden(t, id, "nbc-move", going.working):
            going.allowance[id] = max(0, going.allowance[id] + change)


@CONTAMINATION.at(Moment.WIND)
async def _blow_away(t: Field) -> None:
    for hex in t.having(FALLOUT):
        w = Working()
        w.count("10.0", "wind", True)
        w.rests_on("fg-fallout-wind")
        t.rule("contamination", hex, "cleared", f"The wind clears the fallout in {hex}.", w)
        t.set(FALLOUT, False, hex)
    for hex in t.having(CHEMICAL):
        w = Working()
        lasts = w.count("27.3", "persistent", t.get(CHEMICAL, hex) is Chemical.PERSISTENT)
        if lasts and w.count("27.3", "die", await d10(t, SOVIET.side, "the gas in", hex)) > 1:
            t.rule("contamination", hex, "lingers", f"The gas in {hex} lingers.", w)
        else:
            t.rule("contamination", hex, "cleared", f"The wind clears the gas in {hex}.", w)
            t.set(CHEMICAL, None, hex)
