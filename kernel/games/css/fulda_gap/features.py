"""The features that this title's map gives to hexes and their sides."""

from enum import StrEnum
from functools import lru_cache

from ....rules import Atlas, Trait
from ..field import Field

SPLIT, EAST_GERMANY = "split-river", "east-germany"


class Bank(StrEnum):
    LEFT = "left"
    RIGHT = "right"


SHORES = {"left-bank": Bank.LEFT, "right-bank": Bank.RIGHT}
"""Hexside features. The sides through which the river runs have neither, and touch both banks."""
BANK = Trait("bank", Bank, Bank.LEFT)


@lru_cache(maxsize=32)
def hexes_having(atlas: Atlas, feature: str) -> frozenset[str]:
    return frozenset(id for id, it in atlas.hexes.items() if feature in it.features)


def shore_of(t: Field, here: str, there: str) -> Bank | None:
    return next((SHORES[it] for it in t.atlas.between(here, there) if it in SHORES), None)
