"""NATO and the Soviets."""

from enum import StrEnum

from ....rules import Trait
from ..title import Seat


class Side(StrEnum):
    """For the traits that name a side."""

    NATO = "nato"
    SOVIET = "soviet"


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
