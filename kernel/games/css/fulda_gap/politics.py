"""Chapter 28: the politics chit, with resupply and the secret vote on a ceasefire."""

from functools import partial

from ....rules import WORD, Form, OneOf, Trait, Working, owned
from .. import components as c
from ..asking import Choice, always
from ..components import Box, Time
from ..dice import d10
from ..field import Field
from ..score import award, points_of
from ..seams import Chapter, ChitKind, Moment
from . import chemical, nuclear
from .countermeasures import CANISTER_OUT
from .missiles import ATGM_OUT
from .sides import NATO, SOVIET
from .supply import DEPLETED, LOW_AMMO, LOW_FUEL
from .victory import victory_check

RULE = "28.0"
VOTE = Trait("ceasefire_vote", bool, False, "formation", "secret")
CEASEFIRE = Trait("ceasefire", bool, False, "game")
"""Agreed, and due to begin at the next 0700."""

_TABLE = (
    *["NATO resupply"] * 2,
    *["Warsaw Pact resupply"] * 2,
    "NATO nuclear release",
    "Soviet chemical release",
    "Soviet nuclear release",
    *["victory check"] * 2,
    "ceasefire",
)


async def _politics(t: Field, _chit: str) -> None:
    w = Working()
    die = w.count(RULE, "die", await d10(t, NATO.side, "politics"))
    t.rule("politics", "", _TABLE[die], f"Politics, on a roll of {die}: {_TABLE[die]}.", w)
    match die:
        case 0 | 1 | 2 | 3:
            _resupply(t, NATO.side if die < 2 else SOVIET.side)
        case 4 | 6:
            await nuclear.release(t, NATO.side if die == 4 else SOVIET.side)
        case 5:
            t.set(chemical.RELEASED, True)
        case 7 | 8:
            victory_check(t)
        case _:
            await _negotiate(t)


POLITICS = Chapter(
    traits=(VOTE, CEASEFIRE),
    chits={"politics": ChitKind(_politics, standing=True)},
    verbs={"vote": (RULE, "when the politics chit offers a ceasefire")},
)


def _resupply(t: Field, side: str) -> None:
    """Ammunition and fuel reach only the units on the map."""
    short = [(it, id) for it in (LOW_AMMO, LOW_FUEL) for id in t.having(it) if t.on_map(id)]
    short += [(it, id) for it in (ATGM_OUT, CANISTER_OUT) for id in t.having(it)]
    short, w = [(it, id) for it, id in short if t.side(id) == side], Working()
    weapons = [id for id in t.stack(DEPLETED) if t.side(id) == side]
    w.count(RULE, "markers removed", len(short))
    w.count(RULE, "weapons returned", len(weapons))
    w.rests_on("fg-missile-gaps")
    t.rule("resupply", side, "resupplied", f"The {t.seats[side].label} side is resupplied.", w)
    for marker, id in short:
        t.set(marker, False, id)
    for id in weapons:
        t.move(id, Box.AVAILABLE)


async def _negotiate(t: Field) -> None:
    """Both vote before either vote is shown."""
    for side in t.seats:
        await t.privately(side, "vote", partial(_vote, t, side))
    w, willing = Working(), []
    for side, seat in t.seats.items():
        vote = await t.privately(side, "show vote", partial(_show, t, side))
        if w.count(RULE, f"{seat.label} vote", vote) == "yes":
            willing.append(side)
    if len(willing) == len(t.seats):
        t.rule(
            "ceasefire", "", "agreed", "Both sides want a ceasefire: the next day is skipped.", w
        )
        t.set(CEASEFIRE, True)
    elif willing:
        text = f"Only the {t.seats[willing[0]].label} side wants a ceasefire."
        t.rule("ceasefire", "", willing[0], text, w)
        award(t, willing[0], 8, RULE, "seeking peace")
    else:
        t.rule("ceasefire", "", "refused", "Neither side wants a ceasefire.", w)
        for side in t.seats:
            if points_of(t, side):
                award(t, side, -3, RULE, "refusing peace")


async def _vote(t: Field, side: str) -> str:
    form = Form("vote", RULE, OneOf("answer", WORD, always(("yes", "no"))))
    prompt = "Vote in secret: do you want a ceasefire?"
    order = await t.ask(Choice(side, "vote", "", prompt, RULE, [form], advice=lambda: "vote yes"))
    t.set(VOTE, order.one("answer") == "yes", owned(side, "government"))
    return ""


async def _show(t: Field, side: str) -> str:
    return "yes" if t.get(VOTE, owned(side, "government")) else "no"


@POLITICS.at(Moment.TURN_ENDS)
async def _skip_a_day(t: Field) -> None:
    if t.get(CEASEFIRE) and t.get(c.TIME) is Time.NIGHT_2:
        w, turn = Working(), t.get(c.TURN)
        skipped = w.count(RULE, "turns skipped", len(Time))
        w.rests_on("fg-ceasefire-day")
        t.rule("ceasefire", "", "held", f"The ceasefire holds for day {t.get(c.DAY) + 1}.", w)
        t.set(CEASEFIRE, False)
        t.set(c.DAY, t.get(c.DAY) + 1)
        t.set(c.TURN, max(turn, min(turn + skipped, t.setup.rules["turns"])))
