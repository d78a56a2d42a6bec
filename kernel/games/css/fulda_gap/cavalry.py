"""Chapter 26: the 11th Cavalry's leaders, and its free and repeatable chit."""

from attrs import evolve

from ....rules import Working
from .. import components as c
from .. import divisions
from ..asking import offer
from ..chits import CHIT_TERMS, Terms, terms_for
from ..components import Box
from ..field import Field
from ..seams import Chapter, Moment
from .attachments import ATTACHED

RULE = "26.2"
CHIT = "11ACR"
"""Also the name of its division."""

CAVALRY = Chapter(verbs={"rebuy": (RULE, "straight after the 11th Cavalry's activation")})


@CAVALRY.at(CHIT_TERMS)
def _terms(t: Field, chit: str, terms: Terms) -> Terms:
    if chit != CHIT:
        return terms
    barred_by = terms.bar.rule if terms.bar else ""
    if terms.at_once:
        saved = t.place(chit) == Box.PLAYED and barred_by == "4.2"
        return evolve(terms, bar=None) if saved else terms
    always = barred_by == "19.2" and t.place(chit) == Box.CHITS
    return evolve(terms, price=0, tires=False, bar=None if always else terms.bar)


@CAVALRY.at(Moment.SET_UP)
async def _lead_from_the_saddle(t: Field) -> None:
    """26.1."""
    for it in t.members(t.counters[CHIT].division) if CHIT in t.counters else ():
        if t.is_leader(it.id) and it.formation not in ATTACHED:
            t.set(c.HQ, True, it.id)


@CAVALRY.at(Moment.ACTIVATION_ENDS)
async def _rebuy(t: Field) -> None:
    if t.get(c.ACTIVE) != CHIT:
        return
    side, division = t.side(CHIT), t.counters[CHIT].division
    if not t.get(c.DISPATCH_POINTS, division) or terms_for(t, CHIT, at_once=True).bar:
        return
    fresh = t.get(c.FATIGUE, division) < t.seats[side].rested_at
    prompt = f"Pay 1 dispatch point to put the {CHIT} chit back in the cup?"
    if await offer(t, side, "rebuy", RULE, prompt, [CHIT], best=CHIT * fresh):
        t.note("cavalry chit", CHIT, "rebought", RULE, f"The {CHIT} chit goes back in the cup.")
        t.move(CHIT, Box.CUP)
        w = Working()
        divisions.adjust(t, division, c.DISPATCH_POINTS, w.count(RULE, "price", -1), "for it", w)
        divisions.tire(t, division)
