"""6.3.2: the hexes that a river splits in two. A unit in one stands on one of its banks."""

from collections.abc import Sequence
from enum import StrEnum

from ....rules import Objections, Refused, Trait, Working
from ..components import tally
from ..field import Field
from ..going import Force, Going
from ..seams import ENTERING, GOING, LEAVING, OBJECTIONS, Chapter, Deed, Interruption
from .bridges import has_inner_bridge, is_split, open_bridges

RULE = "6.3.2"


class Bank(StrEnum):
    LEFT = "left"
    RIGHT = "right"


SHORES = {"left-bank": Bank.LEFT, "right-bank": Bank.RIGHT}
"""Hexside features. The sides through which the river runs have neither, and touch both banks."""
BANK = Trait("bank", Bank, Bank.LEFT)
CAME_FROM: Trait[str] = tally("came_from", str, "")

BANKS = Chapter(traits=(BANK, CAME_FROM))


def _split_hexes(t: Field) -> frozenset[str]:
    if "split hexes" not in t.roster_memo:
        t.roster_memo["split hexes"] = frozenset(it for it in t.atlas.ids if is_split(t, it))
    found: frozenset[str] = t.roster_memo["split hexes"]
    return found


def _shore(t: Field, here: str, there: str) -> Bank | None:
    return next((SHORES[it] for it in t.atlas.between(here, there) if it in SHORES), None)


def _unbridged(t: Field, units: Sequence[str], *, in_column: bool) -> frozenset[str]:
    split = _split_hexes(t)
    if not in_column:
        return split
    laid = {there for _, there in open_bridges(t, units)}
    return frozenset(it for it in split if it not in laid and not has_inner_bridge(t, it))


def _stranded(t: Field, id: str, path: Sequence[str], barriers: frozenset[str]) -> Objections:
    here, bank = t.place(id), t.get(BANK, id)
    for there in path:
        shore = _shore(t, here, there) or bank
        if here in barriers and shore is not bank:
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
        return (it for id in force.units for it in _stranded(t, id, path, barriers))

    going.deadly |= barriers
    going.checks.append(check)


@BANKS.at(OBJECTIONS)
def _no_assault_across(t: Field, deed: Deed) -> Objections:
    if deed.verb == "assault" and deed.hex and t.place(deed.unit) in _split_hexes(t):
        barriers = _unbridged(t, [deed.unit], in_column=True)
        yield from _stranded(t, deed.unit, [deed.hex], barriers)


@BANKS.at(LEAVING)
def _approach(t: Field, force: Force, here: str, there: str) -> Interruption | None:
    async def approach() -> None:
        for id in force.units:
            t.set(CAME_FROM, here, id)

    return approach if there in _split_hexes(t) else None


@BANKS.at(ENTERING)
def _land(t: Field, force: Force, hex: str) -> Interruption | None:
    """The side by which a force came in gives its bank. An advance comes from its start."""

    async def land() -> None:
        for id in force.units:
            bank = _shore(t, t.get(CAME_FROM, id) or force.start, hex)
            if bank and t.place(id) == hex:
                t.note("bank", id, bank.value, RULE, f"{id} is on the {bank} bank in {hex}.")
                t.set(BANK, bank, id)

    return land if hex in _split_hexes(t) else None
