"""Chapter 19: choosing a division, moving pieces to another, and adding the game's own markers."""

from collections.abc import Iterable, Sequence

from ....rules import Scalar, Working
from .. import components as c
from ..asking import choose
from ..events import create
from ..field import Field, name_of
from ..stacking import crowding


def chit_of(t: Field, division: str) -> str:
    return t.find_piece(name_of(division)) or ""


async def choose_division(
    t: Field, side: str, verb: str, rule: str, prompt: str, among: Sequence[str], best: str
) -> str:
    """A division is named by its chit."""
    chits = {chit_of(t, it): it for it in among}
    return chits[await choose(t, side, verb, rule, prompt, [*chits], best=chit_of(t, best))]


def transfer(t: Field, ids: Sequence[str], division: str, formation: str | None = None) -> None:
    """Nobody has moved, so a hex that this leaves mixed pays nothing for it (6.1)."""
    for id in ids:
        t.set(c.DIVISION, name_of(division), id)
        if formation is not None:
            t.set(c.FORMATION, formation, id)
    for hex in t.hexes_of(filter(t.on_map, ids)):
        t.set(c.MIXED, crowding(t, hex)[1], hex)


def punch_out(
    t: Field,
    side: str,
    row: str,
    columns: Iterable[str],
    traits: dict[str, Scalar],
    w: Working,
    box: c.Box = c.Box.REMOVED,
) -> str:
    """Add a marker that the scenario does not list, with its values from the counters chart."""
    number = 1
    while t.find_piece(id := f"{row}-{number}"):
        number += 1
    values = {it: value for it in columns if (value := t.figure("counters", row, it, w))}
    create(t, id, side, box, {**traits, **values})
    return id


def cite_counter(t: Field, id: str, row: str, column: str, w: Working) -> None:
    """Name where a marker's value came from: the scenario, or a row of the counters chart."""
    w.uses("pieces", id)
    if id.startswith(f"{row}-"):
        t.cell("counters", row, column, w)
