"""14.1: who the named heroes are, and whom each of them helps.

A hero's regiment and division are those printed on his counter.
"""

from enum import StrEnum

from ....rules import (
    Trait,
)
from .. import actions
from .. import components as c
from ..components import Box
from ..field import Field, per_roster
from ..seams import Chapter, Moment


class Name(StrEnum):
    GREGG = "gregg"
    ADAMS = "adams"
    MURPHY = "murphy"
    WIETERSHEIM = "wietersheim"
    ROLIN = "rolin"


HERO: Trait[Name | None] = c.printed("hero", Name, None)
RULE = "14.1"

HEROES = Chapter(traits=(HERO,))


@HEROES.at(Moment.SET_UP)
async def _set_up(t: Field) -> None:
    for id in t.having(HERO):
        t.set(c.KIND, c.Kind.HERO, id)
        t.set(c.NAMED, True, id)


@per_roster
def hero_named(t: Field, name: Name) -> str:
    """His counter, if the scenario has one."""
    return next((id for id in t.having(HERO) if t.get(HERO, id) is name), "")


def in_his_box(t: Field, name: Name) -> str:
    id = hero_named(t, name)
    return id if id and t.place(id) == Box.AVAILABLE else ""


def is_his(t: Field, hero: str, id: str) -> bool:
    """2.0: a unit with no stripe is of every formation of its division."""
    own, unit = t.counters[hero], t.counters[id]
    shared = own.formation == unit.formation or c.NO_STRIPE in (own.formation, unit.formation)
    return own.division == unit.division and shared and not t.get(c.IS_MARKER, id)


def men_of(t: Field, hero: str) -> list[str]:
    """On the map, with passengers."""
    ids = (it.id for it in t.members(t.counters[hero].division))
    return [id for id in ids if t.is_unit(id) and t.on_map(id) and is_his(t, hero, id)]


def roused(t: Field, name: Name) -> str:
    """The hero, if he is in his box and a unit of his is active."""
    hero = in_his_box(t, name)
    if not hero or t.side(hero) != t.get(c.SIDE):
        return ""
    # Another formation's chit activates the units with no stripe too, but not his regiment.
    called = actions.is_active(t, hero) or t.chit_kind != actions.FORMATION
    return hero if called and any(actions.is_active(t, id) for id in men_of(t, hero)) else ""
