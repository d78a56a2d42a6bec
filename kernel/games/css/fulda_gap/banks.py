"""6.3.2: the hexes that a river splits in two. A unit in one stands on one of its banks."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from ....rules import (
    PIECE,
    WORD,
    Form,
    Impossible,
    Objections,
    Order,
    Refused,
    SomeOf,
    Trait,
    Working,
    listed,
)
from .. import actions, opportunity, sight
from ..asking import choose, offer, unless
from ..components import Stage, tally
from ..field import Field, per_roster
from ..going import ENTERING, GOING, LEAVING, Force, Going, March, force_of, stops
from ..movement import cannot_move
from ..seams import OBJECTIONS, ORDERS, Chapter, Deed, Interruption, Moment, Offer
from .bridges import has_inner_bridge, is_water, open_bridges, shut_by
from .features import BANK, SPLIT, Bank, hexes_having, shore_of

RULE = "6.3.2"
CAME_FROM: Trait[str] = tally("came_from", str, "")
EITHER_BANK: Trait[bool] = tally("either_bank", bool, False)
"""It has followed the river from a bridge in this move, so its bank is not yet settled."""

BANKS = Chapter(
    traits=(BANK, CAME_FROM, EITHER_BANK),
    verbs={
        "bank": (
            RULE,
            "when a piece is placed in a split hex, or stops in one at or past a bridge",
        ),
        "cross": (RULE, "by active units in column in a split hex with an open bridge"),
    },
)


def _split_hexes(t: Field) -> frozenset[str]:
    return hexes_having(t.atlas, SPLIT)


def over_water(t: Field, firer: str, target: str) -> bool:
    """13.2: whether the line between two pieces crosses a stream or a river.

    Along a spine it has two ways into a hex, and crosses water only if both do.
    """
    ends = {t.place(id): id for id in (firer, target)}
    gates = sight.crossed(t, t.place(firer), t.place(target)).gates
    if any(all(is_water(t, *it) for it in gate) for gate in gates):
        return True
    sides = [gate[0] for gate in gates if len(gate) == 1]
    for hex in _split_hexes(t).intersection(chain(ends, *sides)):
        banks = {shore_of(t, *it) for it in sides if hex in it}
        if hex in ends and t.is_unit(ends[hex]):
            banks.add(t.get(BANK, ends[hex]))
        if banks >= set(Bank):
            return True
    return False


def _unbridged(t: Field, units: Sequence[str], *, in_column: bool) -> frozenset[str]:
    split = _split_hexes(t)
    if not in_column:
        return split
    laid = {there for _, there in open_bridges(t, units)}
    return frozenset(it for it in split if it not in laid and not has_inner_bridge(t, it))


def parts(t: Field, before: str, hex: str, after: str) -> bool:
    """Whether a river in a hex, with no bridge, lies between two of its neighbours."""
    shores = {shore_of(t, hex, before), shore_of(t, hex, after)}
    return shores == set(Bank) and hex in _unbridged(t, (), in_column=True)


def bank_beyond(t: Field, here: str, bank: Bank, there: str) -> Bank | None:
    """For a piece that is no unit: its bank after a step, or None if the river is in the way."""
    shore = shore_of(t, here, there) or bank
    return None if shore is not bank and here in _unbridged(t, (), in_column=True) else shore


def _stranded(t: Field, id: str, path: Sequence[str], barriers: frozenset[str]) -> Objections:
    here, bank = t.place(id), None if t.get(EITHER_BANK, id) else t.get(BANK, id)
    for there in path:
        if here in _split_hexes(t) and here not in barriers:
            bank = None
        shore = shore_of(t, here, there) or bank
        if here in barriers and bank and shore is not bank:
            w = Working()
            w.count(RULE, f"bank of {id} in {here}", bank.value)
            w.rests_on("fg-split-river-hex")
            reason = f"{id} is on the {bank} bank in {here}, and needs a bridge to reach {there}"
            yield Refused(RULE, reason, w)
        here, bank = there, shore


@BANKS.at(GOING)
def _keep_to_a_bank(t: Field, force: Force, going: Going) -> None:
    if not _split_hexes(t):
        return
    barriers = _unbridged(t, force.units, in_column=not any(map(t.deployed, force.units)))
    if not force.units:  # A traced line has no bank, so it goes round.
        for hex in barriers - t.held[force.side].keys():
            going.closed[hex] = Refused(RULE, f"a river splits {hex}")
        return

    def check(path: Sequence[str]) -> Objections:
        shut = _split_hexes(t).intersection(to for _, to in shut_by(t, force, path))
        return (it for id in force.units for it in _stranded(t, id, path, barriers | shut))

    going.deadly |= barriers
    going.checks.append(check)


@BANKS.at(OBJECTIONS)
def _no_way_across(t: Field, deed: Deed) -> Objections:
    """For an assault, and for a move whose bridge has been shut since it set out (11.5)."""
    if deed.verb in ("assault", "cross") and deed.hex and t.place(deed.unit) in _split_hexes(t):
        barriers = _unbridged(t, [deed.unit], in_column=True)
        yield from _stranded(t, deed.unit, [deed.hex], barriers)


@BANKS.at(LEAVING)
def _approach(t: Field, force: Force, here: str, there: str) -> Interruption | None:
    async def approach() -> None:
        for id in force.units:
            t.set(CAME_FROM, here, id)

    return approach if there in _split_hexes(t) else None


def put_on_bank(t: Field, id: str, bank: Bank) -> None:
    if (hex := t.place(id)) in _split_hexes(t):
        t.note("bank", id, bank.value, RULE, f"{id} is on the {bank} bank in {hex}.")
        t.set(BANK, bank, id)


async def choose_bank(t: Field, id: str) -> None:
    """A piece that is placed in a split hex takes either."""
    if (hex := t.place(id)) in _split_hexes(t):
        prompt, banks = f"Choose the bank of {id} in {hex}", [it.value for it in Bank]
        bank = await choose(t, t.side(id), "bank", RULE, prompt, banks, subject=id, vocabulary=WORD)
        put_on_bank(t, id, Bank(bank))


@BANKS.at(ENTERING)
def _land(t: Field, force: Force, hex: str) -> Interruption | None:
    async def land() -> None:
        in_column = not any(map(t.deployed, force.units))
        for id in (it for it in force.units if t.place(it) == hex):
            last = t.get(CAME_FROM, id) or force.start
            if force.start not in t.atlas:
                await choose_bank(t, id)
            elif bank := shore_of(t, last, hex):
                put_on_bank(t, id, bank)
                t.set(EITHER_BANK, False, id)
            elif last in _split_hexes(t) - _unbridged(t, force.units, in_column=in_column):
                t.set(EITHER_BANK, True, id)

    return land if hex in _split_hexes(t) else None


@BANKS.at(Moment.ORDER_ENDS)
async def _cross_and_stop(t: Field) -> None:
    """A move that ends in a split hex may have taken the bridge there, or one on its way."""
    movers, unsettled = t.having(CAME_FROM), t.having(EITHER_BANK)
    if not movers and not unsettled:
        return
    t.clear(CAME_FROM, EITHER_BANK)
    bridged = _split_hexes(t) - _unbridged(t, movers, in_column=True)
    for hex in sorted(_split_hexes(t).intersection(t.hexes_of([*movers, *unsettled]))):
        if ids := [id for id in unsettled if t.place(id) == hex]:
            prompt = f"Did the move take the bridge on its way, and reach {hex} by the far bank?"
        else:
            ids = [id for id in movers if t.place(id) == hex]
            prompt = f"Cross the bridge in {hex} before stopping?"
            if hex not in bridged or stops(t, hex) or any(map(t.deployed, ids)):
                continue
        far = [it.value for it in Bank if any(t.get(BANK, id) is not it for id in ids)]
        side = t.side(ids[0])
        if bank := await offer(t, side, "bank", RULE, prompt, far, subject=hex, vocabulary=WORD):
            for id in ids:
                put_on_bank(t, id, Bank(bank))


@BANKS.at(ORDERS)
def _crossing(t: Field, _side: str) -> Sequence[Offer]:
    return [_offer(t)] if _split_hexes(t) else ()


@per_roster
def _offer(t: Field) -> Offer:
    def on_a_bank(_: Order) -> list[str]:
        split = _split_hexes(t)
        return [id for id in actions.ready(t) if t.place(id) in split]

    def cannot(order: Order, id: str) -> Objections:
        hex, others = t.place(id), order.some("unit")
        yield from cannot_move(t, id, others)
        if hex not in _split_hexes(t):
            yield Impossible(RULE, f"no river splits {hex}")
        if others and t.get(BANK, id) is not t.get(BANK, others[0]):
            yield Impossible(RULE, f"{id} is not on the same bank as {others[0]}")
        yield from unless(t.deployed(id), RULE, f"{id} must form column to use a bridge")
        shut = hex in _unbridged(t, [id], in_column=True)
        yield from unless(shut, RULE, f"{hex} has no bridge that is open to {id}")
        spent = not March(t, force_of(t, [id])).budget(id)
        yield from unless(spent, "10.2.3", f"its markers leave {id} no movement points")

    form = Form("cross", RULE, SomeOf("unit", PIECE, on_a_bank, cannot))
    return Offer(Stage.ACTIONS, form, partial(_cross, t))


async def _cross(t: Field, order: Order) -> None:
    """The banks are two hexes, so this is a move from one to the other, and draws fire (6.0)."""
    ids, first, w = order.some("unit"), order.one("unit"), Working()
    hex, side = t.place(first), t.side(first)
    far = next(it for it in Bank if it is not t.get(BANK, first))

    def present() -> list[str]:
        return [id for id in ids if t.place(id) == hex]

    def targets() -> opportunity.Targets:
        watching = opportunity.watchers(t, side, hex, hex, present()) if present() else ()
        return dict.fromkeys(watching, (hex,))

    actions.spend(t, ids)
    w.count(RULE, "far bank", far.value)
    w.rests_on("fg-split-river-hex")
    text = f"{listed(ids)} set{'s' * (len(ids) == 1)} out over the bridge in {t.named(hex)}."
    t.rule("move", first, hex, text, w, order)
    why = f"{listed(ids)}, crossing the bridge in {hex}"
    await opportunity.react(t, t.enemy[side], targets, why, drawn_by=ids)
    if not stops(t, hex) and hex not in _unbridged(t, ids, in_column=True):
        for id in present():
            put_on_bank(t, id, far)
