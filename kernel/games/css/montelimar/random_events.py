"""20.0: the random events table."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from ....rules import Refused, Trait, Working, listed
from .. import components as c
from ..chits import CHIT_TERMS, Terms, for_sale
from ..components import Box, Kind
from ..divisions import adjust, all_in_play, in_play
from ..events import hero_appears
from ..field import Field
from ..seams import Chapter, Done
from .airpower import air_duel, can_fly
from .displays import choose_division
from .evacuation import TRAFFIC_JAM, clear_jam, panic
from .sides import ALLIED, GERMAN, SUDRE

SHORT_OF_SUPPLY = Trait("supply_shortage", bool, False, "game", lasts=c.WHOLE_TURN)


def _americans(t: Field) -> list[str]:
    return [it for it in in_play(t, ALLIED.side) if it != SUDRE]


def _germans(t: Field) -> list[str]:
    return in_play(t, GERMAN.side)


def _allies(t: Field) -> list[str]:
    """Their hexes. A hero may join the FFI, who bring no division into play."""
    return [hex for hex in t.held[ALLIED.side] if t.companies(hex)]


def _anywhere(t: Field, side: str) -> list[str]:
    """Only rows 7 and 8 need a division that is on the map."""
    waiting = (id for box in (Box.ARRIVING, Box.ROUTED) for id in t.pieces(box, Kind.UNIT))
    coming = {t.counters[id].division for id in waiting if t.side(id) == side}
    return sorted({*in_play(t, side), *coming})


def _any_american(t: Field) -> list[str]:
    return [it for it in _anywhere(t, ALLIED.side) if it != SUDRE]


def _any_german(t: Field) -> list[str]:
    return _anywhere(t, GERMAN.side)


def _everyone(t: Field) -> list[str]:
    return [*_any_german(t), *_anywhere(t, ALLIED.side)]


async def _choose(t: Field, side: str, among: list[str], to: str) -> str:
    """Silence means the largest of those on the map."""
    best = max(among, key=lambda it: (it in all_in_play(t), len(t.members(it))))
    return await choose_division(t, side, "name", "20.0", f"Name a division to {to}", among, best)


def _move(t: Field, division: str, track: Trait[int], change: int, why: str, w: Working) -> None:
    adjust(t, division, track, w.count("20.0", "change", change), why, w)


async def _american_initiative(t: Field) -> None:
    division = await _choose(t, ALLIED.side, _any_american(t), "gain 3 dispatch points")
    _move(t, division, c.DISPATCH_POINTS, 3, "by an officer's initiative", Working())


async def _german_initiative(t: Field) -> None:
    w = Working()
    w.rests_on("mo-event-chooser")
    division = await _choose(
        t, t.options["mo-event-chooser"], _any_german(t), "gain 4 direct commands"
    )
    _move(t, division, c.DIRECT_COMMANDS, 4, "by an officer's initiative", w)


async def _supply_shortage(t: Field) -> None:
    chits, w = [it for it in for_sale(t, GERMAN.side) if t.place(it) == Box.CUP], Working()
    w.count("20.0", "chits taken from the cup", len(chits))
    w.rests_on("mo-supply-event")
    text = f"The Germans are short of supply. Taken from the cup: {listed(chits or ['none'])}."
    t.rule("supply shortage", GERMAN.side, str(len(chits)), text, w)
    t.set(SHORT_OF_SUPPLY, True)
    for chit in chits:
        t.move(chit, Box.PLAYED)


async def _out_of_contact(t: Field) -> None:
    division = await _choose(t, GERMAN.side, _americans(t), "lose 1 troop quality")
    _move(t, division, c.TROOP_QUALITY, -1, "as it is out of radio contact", Working())


async def _desperation(t: Field) -> None:
    division = await _choose(t, ALLIED.side, _germans(t), "lose 1 troop quality")
    _move(t, division, c.TROOP_QUALITY, -1, "in its desperation", Working())


async def _intelligence(t: Field) -> None:
    to = "gain 3 dispatch points if German, or lose 3 if Allied"
    division = await _choose(t, GERMAN.side, _everyone(t), to)
    change = 3 if t.owner(division) == GERMAN.side else -3
    _move(t, division, c.DISPATCH_POINTS, change, "by German intelligence", Working())


_TABLE: dict[int, tuple[str, Callable[[Field], object], Callable[[Field], Done]]] = {
    0: ("American initiative", _any_american, _american_initiative),
    1: ("German initiative", _any_german, _german_initiative),
    2: ("Air strike", can_fly, air_duel),
    3: ("Evacuation panic", lambda _: True, panic),
    4: ("Allied hero", _allies, partial(hero_appears, side=ALLIED.side)),
    5: ("German hero", _germans, partial(hero_appears, side=GERMAN.side)),
    6: ("German supply shortage", lambda _: True, _supply_shortage),
    7: ("Out of radio contact", _americans, _out_of_contact),
    8: ("German desperation", _germans, _desperation),
    9: ("German intelligence", _everyone, _intelligence),
}
"""Each row's name, what it needs in order to apply, and what it does."""


async def _happen(die: int, t: Field) -> None:
    name, applies, happen = _TABLE[die]
    if not applies(t):
        w = Working()
        w.count("20.0", "applies", False)
        if t.get(TRAFFIC_JAM):
            w.rests_on("mo-no-event")
        t.rule("no event", "", name, f"{name} does not apply, so there is no event.", w)
        return
    t.note("event name", "", name, "20.0", f"{name}!")
    if happen is not panic:
        clear_jam(t)
    await happen(t)


EVENTS = Chapter(
    traits=(SHORT_OF_SUPPLY,),
    verbs={"name": ("20.0", "when an event falls on one of several divisions")},
    events={die: partial(_happen, die) for die in _TABLE},
)


@EVENTS.at(CHIT_TERMS)
def _none_to_be_had(t: Field, chit: str, terms: Terms) -> Terms:
    if t.side(chit) == GERMAN.side and t.get(SHORT_OF_SUPPLY):
        return evolve(terms, bar=Refused("20.0", "the Germans are short of supply this turn"))
    return terms
