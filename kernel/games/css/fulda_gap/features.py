"""The features that this title's map gives to hexes."""

from functools import lru_cache

from ....rules import Atlas

SPLIT, EAST_GERMANY = "split-river", "east-germany"


@lru_cache(maxsize=32)
def hexes_having(atlas: Atlas, feature: str) -> frozenset[str]:
    return frozenset(id for id, it in atlas.hexes.items() if feature in it.features)
