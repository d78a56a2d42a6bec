"""Chapter 20: the event chit, and the heroes that it brings. Each title fills in the table."""

from collections.abc import Mapping

from ....events.vocabulary import PiecePlaced
from ...rules import HEX, Scalar, Working
from . import components as c
from .asking import choose
from .components import Kind
from .dice import d10
from .field import Field, name_of
from .losses import set_status, worth
from .seams import CHAPTERS


async def random_event(t: Field, _chit: str) -> None:
    side, rule, w = t.title.seats[0].side, t.cite.events, Working()
    if (most := t.title.command.event_on) < 9:
        die = w.count(rule, "die for an event", await d10(t, side, "whether an event happens"))
        if die > most:
            t.rule("event", "", "none", f"On a roll of {die} there is no event.", w)
            return
    die = w.count(rule, "die", await d10(t, side, "the random event"))
    t.rule("event", "", str(die), f"The random event is number {die}.", w)
    for chapter in t.joined(CHAPTERS):
        if die in chapter.events:
            await chapter.events[die](t)


def create(t: Field, id: str, side: str, place: str, traits: Mapping[str, Scalar]) -> None:
    """Add a piece to the game. Traits at their defaults must be left out."""
    t.emit(PiecePlaced(id, side, str(place), id, traits, max(t.cause, 0)))


async def _unit_for_hero(t: Field, side: str, hex: str) -> str:
    """Montélimar 14.2: he stays with one unit. Transport is none, but its passenger is."""
    if not t.title.leaders.heroes_outlive_units:
        return t.companies(hex)[0]
    present = (it for id in t.companies(hex) for it in (id, *t.passengers(id)))
    units = [id for id in present if t.counters[id].kind is Kind.UNIT] or t.companies(hex)
    prompt = f"Choose the unit in {hex} that the hero joins"
    return await choose(t, side, "join", t.cite.heroes, prompt, units, subject=hex)


async def hero_appears(t: Field, side: str) -> None:
    rule, w = t.cite.heroes, Working()
    if not (hexes := sorted(filter(t.companies, t.held[side]))):
        return
    best = max(hexes, key=lambda it: sum(worth(t, id) + t.get(c.DG, id) for id in t.units(it)))
    prompt = "A hero appears. Choose his hex"
    hex = await choose(t, side, "place", rule, prompt, hexes, best=best, vocabulary=HEX)
    unit = t.counters[await _unit_for_hero(t, side, hex)]
    number = 1
    while t.find_piece(id := f"{side}-hero-{number}"):
        number += 1
    columns = {c.FIRE.name: "fire", c.DEFENSE.name: "defense", c.QUALITY_BONUS.name: "quality"}
    values = {
        trait: value
        for trait, column in columns.items()
        if (value := w.count(rule, column, t.figure("markers", f"{side}-hero", column, w)))
    }
    t.rule("hero", id, "appears", f"A hero appears in {t.named(hex)}.", w)
    traits = {c.TYPE.name: "hero", c.DIVISION.name: name_of(unit.division)}
    if t.title.leaders.heroes_outlive_units:
        traits[c.WITH_UNIT.name] = unit.id
        if not unit.is_divisional:
            traits[c.FORMATION.name] = unit.formation  # 14.0: left alone, he stays with it.
    create(t, id, side, hex, {**traits, **values})
    if not t.title.leaders.optional_heroes:
        set_status(t, t.units(hex), 0, pinned=False, suppressed=False)
