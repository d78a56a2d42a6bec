"""Where chance comes from."""

import secrets
from collections.abc import Iterable
from hashlib import sha256

from ...events.errors import Damage, UnusableInput
from ...events.vocabulary import ChitDrawn, DiceRolled, Event

SEEDED, SYSTEM, TABLE = SOURCES = ("seeded", "system", "table")
MAX_SEED = (1 << 63) - 1


def check_source(source: str, seed: int | None) -> None:
    if source not in SOURCES:
        raise UnusableInput(f"dice cannot be {source!r}; use {', '.join(SOURCES)}")
    if seed is not None and source != SEEDED:
        raise UnusableInput(f"a seed goes with seeded dice, not {source} dice")
    if seed is not None and not 0 <= seed <= MAX_SEED:
        raise UnusableInput(f"a seed is a whole number from 0 to {MAX_SEED}")


def throw(seed: int | None, number: int, sizes: Iterable[int]) -> list[int]:
    """For each size, a value from 0 below it: the game's throw `number`, or the system's."""
    if seed is None:
        return [secrets.randbelow(size) for size in sizes]
    # The bias of 256 bits taken modulo a die is below one part in 10^70.
    return [
        int.from_bytes(sha256(f"hexledger {seed} {number} {die}".encode()).digest()) % size
        for die, size in enumerate(sizes)
    ]


def check_throw(event: Event, seq: int, seed: int | None, number: int) -> None:
    """Raise Damage unless a recorded roll or draw is possible, and is the one the seed gives."""
    if isinstance(event, DiceRolled):
        if event.faces == 0 and event.source not in SOURCES:
            return  # An imported roll need not say what dice it was made with.
        found = [value - event.lowest for value in event.values]
        sizes = [event.faces] * len(found)
    else:
        assert isinstance(event, ChitDrawn)
        found, sizes = [event.index], [event.size]
    if not all(0 <= value < size for value, size in zip(found, sizes, strict=True)):
        raise Damage(f"event {seq} holds a roll or draw that cannot happen")
    if seed is not None and found != throw(seed, number, sizes):
        raise Damage(f"event {seq} is not the roll or draw that the game's seed gives")
