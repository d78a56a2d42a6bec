"""24.0: a Kampfgruppe chit activates all that is within two hexes of where it is put."""

from ....rules import HEX, Objections, Refused, Trait, Working
from .. import components as c
from ..activation import activate
from ..asking import choose
from ..components import Kind
from ..field import Field
from ..losses import worth
from ..seams import OBJECTIONS, Chapter, ChitKind, Deed, Moment
from ..stacking import crowding

KAMPFGRUPPE, RADIUS = "kampfgruppe", 2
GROUPED = Trait("grouped", str, "", "hex", "bookkeeping")
"""The units of different formations that a Kampfgruppe left in the hex, free of penalty."""


async def _form(t: Field, chit: str) -> None:
    side, atlas = t.side(chit), t.atlas
    held = t.held[side]

    def strength(hex: str) -> int:
        return sum(worth(t, id) for it in atlas.within(hex, RADIUS) for id in held.get(it, ()))

    best, prompt = max(sorted(held), key=strength, default=""), "Place the Kampfgruppe"
    hex = await choose(t, side, "gather", "24.0", prompt, atlas.ids, best=best, vocabulary=HEX)
    t.note("kampfgruppe", chit, hex, "24.0", f"{chit} forms within two hexes of {t.named(hex)}.")
    for id in (id for it in atlas.within(hex, RADIUS) if it in held for id in t.stack(it)):
        if t.side(id) == side and t.counters[id].kind is not Kind.OTHER:
            t.set(c.WOKEN, True, id)
    await activate(t, chit)


KAMPFGRUPPEN = Chapter(
    traits=(GROUPED,),
    chits={KAMPFGRUPPE: ChitKind(_form, price=1)},
    verbs={"gather": ("24.0", "when a Kampfgruppe chit comes into play")},
)


@KAMPFGRUPPEN.at(OBJECTIONS)
def _one_action(t: Field, deed: Deed) -> Objections:
    if deed.verb == "act" and t.chit_kind == KAMPFGRUPPE:
        if not t.get(c.WOKEN, deed.unit):
            yield Refused("24.0", f"{deed.unit} is not part of the Kampfgruppe")
        elif t.get(c.ACTIONS, deed.unit):
            yield Refused("24.0", f"{deed.unit} has had its one action in the Kampfgruppe")


@KAMPFGRUPPEN.at(Moment.ACTIVATION_ENDS)
async def _mix_freely(t: Field) -> None:
    """A hex that is already marked as mixed pays nothing for it."""
    for hex in t.having(GROUPED):
        if t.get(GROUPED, hex) != _roll_call(t, hex):
            t.set(GROUPED, "", hex)
            t.set(c.MIXED, False, hex)
    is_ours = t.chit_kind == KAMPFGRUPPE
    for hex, ids in sorted(t.held[t.get(c.SIDE)].items()) if is_ours else ():
        if all(t.get(c.WOKEN, id) for id in ids) and crowding(t, hex)[1] > t.get(c.MIXED, hex):
            w = Working()
            w.count("24.0", "one formation", True)
            w.rests_on("mo-kampfgruppe-mixing")
            t.rule("kampfgruppe", hex, "mixed", f"The Kampfgruppe mixes freely in {hex}.", w)
            t.set(c.MIXED, True, hex)
            t.set(GROUPED, _roll_call(t, hex), hex)


def _roll_call(t: Field, hex: str) -> str:
    return " ".join(sorted(id for id in t.stack(hex) if t.counters[id].kind is Kind.UNIT))
