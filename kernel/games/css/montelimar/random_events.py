"""20.0: the random events table. Rows 2 and 3 are in `airpower` and `evacuation`."""

from functools import partial

from attrs import evolve

from ....rules import Refused, Trait, Working, listed
from .. import components as c
from ..chits import Terms, for_sale
from ..components import Box
from ..divisions import adjust, in_play
from ..events import hero_appears
from ..field import Field
from ..seams import CHIT_TERMS, Chapter
from .displays import choose_division
from .sides import ALLIED, GERMAN
from .task_force import SUDRE

SHORT_OF_SUPPLY = Trait("supply_shortage", bool, False, "game", lasts=c.WHOLE_TURN)


def _americans(t: Field) -> list[str]:
    return [it for it in in_play(t, ALLIED.side) if it != SUDRE]


async def _choose(t: Field, side: str, among: list[str], to: str) -> str:
    """Silence means the largest. With no division there is no event."""
    if not among:
        return ""
    best = max(among, key=lambda it: len(t.members(it)))
    return await choose_division(t, side, "name", "20.0", f"Name a division to {to}", among, best)


def _move(t: Field, division: str, track: Trait[int], change: int, why: str, w: Working) -> None:
    if division:
        adjust(t, division, track, w.count("20.0", "change", change), why, w)


async def _american_initiative(t: Field) -> None:
    division = await _choose(t, ALLIED.side, _americans(t), "gain 3 dispatch points")
    _move(t, division, c.DISPATCH_POINTS, 3, "by an officer's initiative", Working())


async def _german_initiative(t: Field) -> None:
    w = Working()
    w.rests_on("mo-event-chooser")
    division = await _choose(t, GERMAN.side, in_play(t, GERMAN.side), "gain 4 direct commands")
    _move(t, division, c.DIRECT_COMMANDS, 4, "by an officer's initiative", w)


async def _supply_shortage(t: Field) -> None:
    chits, w = [it for it in for_sale(t, GERMAN.side) if t.place(it) == Box.CUP], Working()
    w.count("20.0", "chits taken from the cup", len(chits))
    w.rests_on("mo-supply-event")
    text = f"The Germans are short of supply. Taken from the cup: {listed(chits)}."
    t.rule("supply shortage", GERMAN.side, str(len(chits)), text, w)
    t.set(SHORT_OF_SUPPLY, True)
    for chit in chits:
        t.move(chit, Box.PLAYED)


async def _out_of_contact(t: Field) -> None:
    division = await _choose(t, GERMAN.side, _americans(t), "lose 1 troop quality")
    _move(t, division, c.TROOP_QUALITY, -1, "as it is out of radio contact", Working())


async def _desperation(t: Field) -> None:
    division = await _choose(t, ALLIED.side, in_play(t, GERMAN.side), "lose 1 troop quality")
    _move(t, division, c.TROOP_QUALITY, -1, "in its desperation", Working())


async def _intelligence(t: Field) -> None:
    among = [*in_play(t, GERMAN.side), *in_play(t, ALLIED.side)]
    to = "gain 3 dispatch points if German, or lose 3 if Allied"
    division = await _choose(t, GERMAN.side, among, to)
    change = 3 if t.owner(division) == GERMAN.side else -3
    _move(t, division, c.DISPATCH_POINTS, change, "by German intelligence", Working())


EVENTS = Chapter(
    traits=(SHORT_OF_SUPPLY,),
    verbs={"name": ("20.0", "when an event falls on one of several divisions")},
    events={
        0: _american_initiative,
        1: _german_initiative,
        4: partial(hero_appears, side=ALLIED.side),
        5: partial(hero_appears, side=GERMAN.side),
        6: _supply_shortage,
        7: _out_of_contact,
        8: _desperation,
        9: _intelligence,
    },
)


@EVENTS.at(CHIT_TERMS)
def _none_to_be_had(t: Field, chit: str, terms: Terms) -> Terms:
    if t.side(chit) == GERMAN.side and t.get(SHORT_OF_SUPPLY):
        return evolve(terms, bar=Refused("20.0", "the Germans are short of supply this turn"))
    return terms
