"""A scenario being put together, one file laid over another."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from attrs import Factory, define, evolve

from ...events.errors import UnusableInput
from ...events.setup import GAME, NEUTRAL, Hex, Hexside, Scalar, hexside, owned
from ...events.vocabulary import PiecePlaced
from ..hexes.grid import Cell, Grid, distance
from ..rules.rulebook import Rulebook
from ..rules.rulings import advice, hint
from ..rules.traits import Trait
from .manifest import Manifest
from .text import REMARKS, read_rows, slug
from .values import BadValue, chart_heading, one_of, trait_named, trait_value, whole_number

Cells = dict[str, str]
_FILES = ("map", "hexsides", "pieces", "markers", "formations")
_SHOWN = 20
"""How many problems one message lists."""


@define
class Draft:
    rulebook: Rulebook[Any]
    grid: Grid = Factory(lambda: Grid(()))
    title: str = ""
    credit: str = ""
    hexes: dict[Cell, Hex] = Factory(dict)
    hexsides: dict[tuple[str, str], dict[str, Hexside]] = Factory(dict)
    pieces: dict[str, PiecePlaced] = Factory(dict)
    start: defaultdict[str, dict[str, Scalar]] = Factory(lambda: defaultdict(dict))
    charts: dict[str, dict[str, Cells]] = Factory(dict)
    rules: dict[str, int] = Factory(dict)
    options: dict[str, str] = Factory(dict)
    provenance: dict[str, str] = Factory(dict)
    vassal_names: dict[str, str] = Factory(dict)
    """The `vassal` column, by the key of `pieces`."""
    vassal_signs: list[tuple[str, Trait[Any], Scalar]] = Factory(list)
    _problems: list[str] = Factory(list)

    def lay(self, manifest: Manifest, path: Path) -> None:
        """Take in one file. Its rows and cells replace those with the same key."""
        self.grid = manifest.grid or self.grid
        self.title = manifest.title or self.title
        self.credit = manifest.credit or self.credit
        self.options |= manifest.options
        for part in manifest.provenance:
            with self._at(f"{path}, [provenance]"):
                if part not in (parts := [*_FILES, *self.rulebook.charts]):
                    raise BadValue(f"there is no part {part!r}{advice(part, parts)}")
        for name, source in manifest.charts.items():
            with self._at(str(path)):
                self._lay_chart(
                    one_of("a chart", name, list(self.rulebook.charts)), source, manifest, path
                )
        self._lay_file(manifest, path, "map", ("hex",), self._hex, whole=not self.hexes)
        self._stop_if_wrong()  # A missing hex would be blamed on every row that names it.
        ends = ("from", "to", "feature")
        self._lay_file(manifest, path, "hexsides", ends, self._hexside, whole=not self.hexsides)
        self._lay_file(manifest, path, "pieces", ("id",), self._piece, whole=not self.pieces)
        self._lay_file(manifest, path, "markers", ("hex", "marker"), self._marker)
        self._lay_file(manifest, path, "formations", ("id", "side"), self._formation, whole=True)
        for key, value in manifest.start.items():
            with self._at(f"{path}, [start]"):
                trait = trait_named(key, self._traits("game"), "key")
                self._set(trait, GAME, trait_value(trait, str(value)))
        for key, signs in manifest.vassal.items():
            with self._at(f"{path}, [vassal]"):
                trait = trait_named(key, self._traits("piece") + self._traits("hex"), "trait")
                for sign, value in signs.items():
                    self.vassal_signs.append((sign, trait, trait_value(trait, str(value))))
        for key, value in manifest.rules.items():
            with self._at(f"{path}, [rules]"):
                name = one_of("a key", key, list(self.rulebook.scenario_rules))
                self.rules[name] = whole_number(name, str(value), (0, 9999))
        self._stop_if_wrong()

    def _lay_chart(self, name: str, source: Any, manifest: Manifest, path: Path) -> None:
        shape, where = self.rulebook.charts[name], f"{path}, chart {name}"
        if isinstance(source, str):
            where = str(path.parent / source)
            rows = read_rows(path.parent / source, (shape.key,))
            source = {}
            for line, cells in rows:
                if not (key := chart_heading(cells.pop(shape.key, ""))):
                    self._problems.append(f"{line}: {shape.key} is empty")
                elif source.setdefault(key, cells) is not cells:
                    self._problems.append(f"{line}: row {key} is listed twice")
        if not (isinstance(source, dict) and all(isinstance(it, dict) for it in source.values())):
            raise BadValue(f"chart {name} should be a file name, or a table of rows")
        origin = manifest.provenance.get(name, "owner")
        whole = name not in self.charts
        self.provenance.setdefault(f"charts/{name}", origin)
        chart = self.charts.setdefault(name, {})
        for row, cells in ((chart_heading(key), it) for key, it in source.items()):
            for heading, cell in cells.items():
                column = chart_heading(heading)
                text = shape.tidy(column, str(cell))
                if column not in REMARKS and chart.get(row, {}).get(column) != text:
                    chart.setdefault(row, {})[column] = text
                    if not whole:
                        self.provenance[f"charts/{name}/{row}/{column}"] = origin
        self._problems += (f"{where}: {problem}" for problem in shape.problems(chart))

    def _lay_file(
        self,
        manifest: Manifest,
        path: Path,
        part: str,
        keys: tuple[str, ...],
        take: Callable[[Cells], str | None],
        *,
        whole: bool = False,
    ) -> None:
        """`take` reads a row. It returns the row's key, unless several rows may share one."""
        if not (name := getattr(manifest, part)):
            return
        origin, seen = manifest.provenance.get(part, "owner"), set()
        if whole:
            self.provenance[part] = origin
        for where, cells in read_rows(path.parent / name, keys):
            with self._at(where):
                if missing := [key for key in keys if key not in cells]:
                    raise BadValue(f"{missing[0]} is empty")
                key = take(cells)
                if key and key.casefold() in seen:
                    raise BadValue(f"{key} is listed twice")
                if key:
                    seen.add(key.casefold())
                    if not whole and origin != self.provenance.get(part):
                        self.provenance[f"{part}/{key}"] = origin

    def _hex(self, row: Cells) -> str:
        _only(row, "hex", *Hex._fields[1:])
        if not (cell := self.grid.locate(row["hex"])):
            raise BadValue(f"{row['hex']!r} is not a hex number of this game")
        hex = self.hexes.get(cell) or Hex(row["hex"].upper(), "")
        terrain = one_of("terrain", row.get("terrain", hex.terrain), self.rulebook.terrains)
        named = row["features"].split() if "features" in row else hex.features
        features = {one_of("a feature", it, (*self.rulebook.features, "none")) for it in named}
        self.hexes[cell] = Hex(
            hex.id,
            terrain,
            whole_number("elevation", row.get("elevation", str(hex.elevation)), (-999, 9999)),
            tuple(sorted(features - {"none"})),
            slug(row.get("country", hex.country)),
            row.get("name", hex.name),
        )
        return hex.id

    def _hexside(self, row: Cells) -> None:
        _only(row, "from", "to", "feature", "name")
        first, second = self._adjacent(row["from"], row["to"])
        feature = one_of("feature", row["feature"], (*self.rulebook.hexside_features, "none"))
        features = self.hexsides.setdefault((first, second), {})
        if feature == "none":
            features.clear()
        else:
            features[feature] = Hexside(first, second, feature, row.get("name", ""))

    def _piece(self, row: Cells) -> str:
        id = row.pop("id")
        if (
            re.search(r"[\s,;=#|]", id)
            or not id.isprintable()
            or self.grid.locate(id) in self.hexes
        ):
            raise BadValue(f"{id!r} cannot be an id: it is a hex, or has a space or one of ,;=#|")
        if "vassal" in row:
            self.vassal_names[id.casefold()] = row.pop("vassal")
        old = self.pieces.get(id.casefold())
        piece = old or PiecePlaced(id, "", "", id, {}, 0)
        side = one_of("side", row.pop("side", piece.side), (*self.rulebook.sides, NEUTRAL))
        place = row.pop("hex", piece.place)
        boxed = slug(place) in self.rulebook.boxes
        place = slug(place) if boxed else self.hexes[self._on_map(place)].id
        name, traits, declared = (
            row.pop("name", piece.name),
            dict(piece.traits),
            self._traits("piece"),
        )
        for heading, text in row.items():
            trait = trait_named(heading, declared, "column")
            traits[trait.name] = trait_value(trait, text)
        if not old and (
            lacking := [t.name for t in declared if t.required and t.name not in traits]
        ):
            raise BadValue(f"{id} has no {lacking[0]}")
        stored = {key: value for key, value in traits.items() if value is not None}
        self.pieces[id.casefold()] = evolve(piece, side=side, place=place, name=name, traits=stored)
        return piece.piece

    def _marker(self, row: Cells) -> None:
        _only(row, "hex", "marker", "side", "value", "to")
        hex = self.hexes[self._on_map(row["hex"])].id
        markers = self._traits("hex") + self._traits("piece")
        if "to" in row:
            markers, hex = self._traits("hexside"), hexside(*self._adjacent(hex, row["to"]))
        markers = [it for it in markers if it.role == "status"]
        trait = trait_named(row["marker"], markers, "marker")
        text = row.get("value") or ("1" if trait.type in (bool, int) else row.get("side"))
        if text is None:
            raise BadValue(f"a {trait.name} marker needs a side or a value")
        value = trait_value(trait, text)
        if trait.on != "piece":
            self._set(trait, hex, value)
            return
        under = [key for key, piece in self.pieces.items() if piece.place == hex]
        if not under:
            raise BadValue(f"there is no piece in {hex} for the {trait.name} marker to mark")
        for key in under if value is not None else ():
            piece = self.pieces[key]
            self.pieces[key] = evolve(piece, traits={**piece.traits, trait.name: value})

    def _formation(self, row: Cells) -> None:
        subject = owned(one_of("side", row.pop("side"), self.rulebook.sides), row.pop("id"))
        for heading, text in row.items():
            trait = trait_named(heading, self._traits("formation"), "column")
            self._set(trait, subject, trait_value(trait, text))

    def _adjacent(self, *names: str) -> tuple[str, str]:
        ends = [self._on_map(name) for name in names]
        first, second = sorted(self.hexes[end].id for end in ends)
        if distance(*ends) != 1:
            raise BadValue(f"{first} and {second} are not adjacent")
        return first, second

    def _set(self, trait: Trait[Any], subject: str, value: Scalar) -> None:
        if value is None:
            self.start[trait.name].pop(subject, None)
        else:
            self.start[trait.name][subject] = value

    def _traits(self, on: str) -> list[Trait[Any]]:
        return [trait for trait in self.rulebook.traits if trait.on == on]

    def _on_map(self, text: str) -> Cell:
        cell = self.grid.locate(text)
        if cell is None or cell not in self.hexes:
            raise BadValue(f"there is no hex {text!r} on the map{hint(text, self.rulebook.boxes)}")
        return cell

    @contextmanager
    def _at(self, where: str) -> Iterator[None]:
        try:
            yield
        except BadValue as error:
            self._problems.append(f"{where}: {error}")

    def _stop_if_wrong(self) -> None:
        if more := self._problems[_SHOWN:]:
            self._problems[_SHOWN:] = [f"and {len(more)} more"]
        if self._problems:
            raise UnusableInput("\n".join(self._problems))


def _only(row: Cells, *columns: str) -> None:
    for heading in row:
        if heading not in columns:
            raise BadValue(f"there is no column {heading!r}{advice(heading, columns)}")
