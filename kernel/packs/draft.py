"""A scenario being put together, one file laid over another."""

from collections import defaultdict
from typing import Any

from attrs import Factory, define

from ...events.setup import Hex, Hexside, Scalar
from ...events.vocabulary import PiecePlaced
from ..hexes.grid import Cell, Grid
from ..rules.rulebook import Rulebook
from ..rules.traits import Trait
from .problems import Place, Problems

Cells = dict[str, str]


@define
class Draft:
    rulebook: Rulebook[Any]
    grid: Grid = Factory(lambda: Grid(()))
    title: str = ""
    credit: str = ""
    hexes: dict[Cell, Hex] = Factory(dict)
    hexsides: dict[tuple[str, str], dict[str, Hexside]] = Factory(dict)
    pieces: dict[str, PiecePlaced] = Factory(dict)
    """By id, in lower case."""
    start: defaultdict[str, dict[str, Scalar]] = Factory(lambda: defaultdict(dict))
    charts: dict[str, dict[str, Cells]] = Factory(dict)
    rules: dict[str, int] = Factory(dict)
    options: dict[str, str] = Factory(dict)
    provenance: dict[str, str] = Factory(dict)
    vassal_names: dict[str, str] = Factory(dict)
    """The `vassal` column, by the key of `pieces`."""
    vassal_signs: list[tuple[str, Trait[Any], Scalar]] = Factory(list)
    problems: Problems = Factory(Problems)
    rows: dict[str, Place] = Factory(dict)
    """Where each piece and hex was last given, by its id."""

    def fork(self, problems: Problems) -> "Draft":
        """A draft to lay more on, which leaves this one as it is."""
        return Draft(
            self.rulebook,
            self.grid,
            self.title,
            self.credit,
            dict(self.hexes),
            {ends: dict(it) for ends, it in self.hexsides.items()},
            dict(self.pieces),
            defaultdict(dict, {name: dict(it) for name, it in self.start.items()}),
            {name: {row: dict(it) for row, it in c.items()} for name, c in self.charts.items()},
            dict(self.rules),
            dict(self.options),
            dict(self.provenance),
            dict(self.vassal_names),
            list(self.vassal_signs),
            problems,
            dict(self.rows),
        )

    def traits_on(self, *subjects: str) -> list[Trait[Any]]:
        return [trait for on in subjects for trait in self.rulebook.traits if trait.on == on]

    def set(self, trait: Trait[Any], subject: str, value: Scalar) -> None:
        if value is None:
            self.start[trait.name].pop(subject, None)
        else:
            self.start[trait.name][subject] = value
