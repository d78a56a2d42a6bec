"""NATO and the Soviets."""

from ....rules import Trait, UnusableInput, advice
from ..field import Field
from ..seams import MOMENTS, Chapter, Moment
from ..title import Seat

NATO = Seat(
    side="nato",
    label="NATO",
    drink=Trait("bourbon", int, 0, "game", limits=(0, 2)),
    rested_at=3,
    weary_at=5,
    no_formation_chits_at=3,
    no_chits_at=2,
    assault_guns=3,
    immediate_guns=1,
)
SOVIET = Seat(
    side="soviet",
    label="Soviet",
    drink=Trait("vodka", int, 0, "game", limits=(0, 2)),
    rested_at=2,
    weary_at=4,
    no_formation_chits_at=2,
    no_chits_at=1,
    assault_guns=5,
    immediate_guns=2,
)


def check_sides(chapter: Chapter, *traits: Trait[str]) -> None:
    """Have a chapter make sure, as a position loads, that these traits name a side."""

    @chapter.at(MOMENTS)
    async def check(t: Field, moment: Moment) -> None:
        for trait in traits if moment is Moment.SET_UP else ():
            for subject in t.having(trait):
                if (side := t.get(trait, subject)).casefold() not in t.seats:
                    raise UnusableInput(f"{trait.name} is {side!r}{advice(side, list(t.seats))}")
                t.set(trait, side.casefold(), subject)
