"""The rows of a map, its hexsides, and the pieces, markers and formations on it."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeVar

from attrs import Factory, define, evolve

from ...events.setup import NEUTRAL, Hex, Hexside, Scalar, hexside, owned
from ...events.vocabulary import PiecePlaced
from ..hexes.grid import Cell, distance
from ..rules.rulings import advice, hint, listed
from ..rules.traits import Trait
from .draft import Draft
from .limits import MAX_HEXES, MAX_PIECES, MAX_ROWS
from .mangling import CURE, cause_of, date_readings, may_have_been, restore_hex
from .manifest import PROVENANCES
from .problems import BadValue, fault
from .provenance import Values
from .sheets import Row, Sheet
from .text import slug
from .values import by_heading, one_of, trait_named, trait_value, whole_number

T = TypeVar("T")
ELEVATIONS = (-999, 9999)
NONE = "none"
"""The feature that clears those that were inherited."""


class Part(NamedTuple):
    keys: tuple[str, ...]
    """The columns that every row fills."""
    others: tuple[str, ...]
    traits_on: str = ""
    """Whose traits may be columns too."""
    most: int = MAX_ROWS


PARTS = {
    "map": Part(("hex",), (*Hex._fields[1:], "provenance"), most=MAX_HEXES),
    "hexsides": Part(("from", "to", "feature"), ("name",)),
    "pieces": Part(("id",), ("side", "hex", "name", "vassal", "provenance"), "piece", MAX_PIECES),
    "markers": Part(("hex", "marker"), ("side", "value", "to")),
    "formations": Part(("id", "side"), (), "formation"),
}


@define(slots=False)
class RowReader:
    """Reads one file into a draft. A bad cell is noted, and the rest of its row is still read."""

    draft: Draft
    part: str
    before: Values
    """The rows that these replace, or were copied from."""
    printed: list[str] = Factory(list)
    """The rows that gave something that is printed on the map or a counter."""
    stated: dict[str, str] = Factory(dict)
    """The `provenance` column."""
    _seen: dict[str, int] = Factory(dict)
    _absent: set[str] = Factory(set)
    """The columns that are misspelt or missing, which is said once and not for each row."""
    _used: set[str] = Factory(set)

    def read(self, sheet: Sheet) -> None:
        part, problems = PARTS[self.part], self.draft.problems
        if len(sheet.rows) > part.most:
            raise fault(sheet.header._replace(row=0), f"it is over the limit of {part.most:,} rows")
        self._check_headings(sheet)
        take = {
            "map": self._hex,
            "hexsides": self._hexside,
            "pieces": self._piece,
            "markers": self._marker,
            "formations": self._formation,
        }[self.part]
        for row in sheet.rows:
            missing = [key for key in part.keys if key not in row.cells]
            for key in missing:
                problems.add(row.where.at(key), f"{key} is empty")
            if not missing:
                take(row)

    @cached_property
    def _traits(self) -> dict[str, Trait[Any]]:
        part = PARTS[self.part]
        traits = by_heading(self.draft.traits_on(part.traits_on))
        return {name: it for name, it in traits.items() if name not in (*part.keys, *part.others)}

    @cached_property
    def _old_hexes(self) -> dict[Cell, str]:
        return {cell: id for id in self.before if (cell := self.draft.grid.locate(id))}

    @cached_property
    def _old_ids(self) -> dict[str, str]:
        return {id.casefold(): id for id in self.before}

    def _check_headings(self, sheet: Sheet) -> None:
        part = PARTS[self.part]
        known = [*part.keys, *part.others, *sorted({it.name for it in self._traits.values()})]
        self._used = {it for row in sheet.rows for it in row.cells}
        for heading in sorted(self._used):
            if heading not in known and heading not in self._traits:
                cure = hint(heading, known) or f"; head it `note`, or use {listed(known, 'or')}"
                where = sheet.header.at(heading)
                self.draft.problems.add(where, f"there is no column {heading!r}{cure}")
                self._absent.update(get_close_matches(heading, known, 1))

    def _hex(self, row: Row) -> None:
        draft, rulebook = self.draft, self.draft.rulebook
        id = self._cell(row, "hex", partial(self._new_hex, row), "")
        cell = draft.grid.locate(id)
        hex = (draft.hexes.get(cell) if cell else None) or Hex(id, "")
        if not hex.terrain:
            self._require(row, "terrain", "terrain is empty")
        hex = Hex(
            hex.id,
            self._choice(row, "terrain", rulebook.terrains, hex.terrain),
            self._cell(
                row,
                "elevation",
                partial(whole_number, "elevation", limits=ELEVATIONS),
                hex.elevation,
            ),
            self._cell(row, "features", self._features, hex.features),
            slug(row.cells.get("country", hex.country)),
            row.cells.get("name", hex.name),
        )
        if cell and self._is_first(row, "hex", hex.id):
            draft.hexes[cell] = hex
            self._note(row, hex.id, printed=bool(row.cells.keys() - {"hex", "name", "provenance"}))

    def _new_hex(self, row: Row, text: str) -> str:
        grid = self.draft.grid
        id = restore_hex(text, grid, self._old_hexes)
        if not id or not (cell := grid.locate(id)):
            sheet = grid.sheets[0]
            like = f"{sheet.prefix}{sheet.lines[0] or 12:02}{grid.separator}07"
            cure = cause_of(text) or f", which is like {like}"
            raise BadValue(f"{text!r} is not a hex number of this game{cure}")
        meant = self._old_hexes.get(cell, id.upper())
        return (
            self.draft.problems.repaired(row.where.at("hex"), text, meant) if id != text else meant
        )

    def _features(self, text: str) -> tuple[str, ...]:
        known = (*self.draft.rulebook.features, NONE)
        named = [text] if slug(text) in known else re.findall(r"[^\s,;]+", text)
        return tuple(sorted({one_of("a feature", it, known) for it in named} - {NONE}))

    def _hexside(self, row: Row) -> None:
        ends = self._ends(row, "from")
        feature = self._choice(row, "feature", (*self.draft.rulebook.hexside_features, NONE), "")
        if ends and feature:
            features = self.draft.hexsides.setdefault(ends, {})
            if feature == NONE:
                features.clear()
            else:
                features[feature] = Hexside(*ends, feature, row.cells.get("name", ""))
            self.printed.append(hexside(*ends))

    def _piece(self, row: Row) -> None:
        draft, cells = self.draft, row.cells
        id = self._cell(row, "id", partial(self._id, row), cells["id"])
        old = draft.pieces.get(id.casefold())
        piece = old or PiecePlaced(id, "", "", id, {}, 0)
        side = self._choice(row, "side", (*draft.rulebook.sides, NEUTRAL), piece.side)
        boxed = slug(cells.get("hex", "")) in draft.rulebook.boxes
        place = slug(cells["hex"]) if boxed else self._on_map(row, "hex") or piece.place
        given = self._values(row, piece.piece)
        if not old:
            self._require_all(row, id, {it.name for it in given})
        traits = {**piece.traits, **{trait.name: value for trait, value in given.items()}}
        stored = {key: value for key, value in traits.items() if value is not None}
        if self._is_first(row, "id", piece.piece):
            name = cells.get("name", piece.name)
            draft.pieces[id.casefold()] = evolve(
                piece, side=side, place=place, name=name, traits=stored
            )
            if "vassal" in cells:
                draft.vassal_names[id.casefold()] = cells["vassal"]
            self._note(
                row, piece.piece, printed=not old or any(it.role == "printed" for it in given)
            )

    def _id(self, row: Row, text: str) -> str:
        if text.casefold() in self._old_ids:
            return self._old_ids[text.casefold()]
        if self.before and (date_readings(text) or not re.search("[A-Za-z]", text)):
            meant = [it for it in self.before if may_have_been(text, it)]
            if len(meant) > 1:
                raise BadValue(f"a spreadsheet made {text!r} of {listed(meant, 'or')}; {CURE}")
            if meant:
                return self.draft.problems.repaired(row.where.at("id"), text, meant[0])
        on_map = self.draft.grid.locate(text) in self.draft.hexes
        if re.search(r"[\s,;=#|]", text) or not text.isprintable() or on_map:
            cause = cause_of(text) or ": it is a hex, or has a space or one of ,;=#|"
            raise BadValue(f"{text!r} cannot be an id{cause}")
        return text

    def _require_all(self, row: Row, id: str, given: set[str]) -> None:
        required = dict.fromkeys(it.name for it in self._traits.values() if it.required)
        lacking = [it for it in ("side", "hex", *required) if it not in (*given, *row.cells)]
        if "side" in lacking and (near := hint(id, self.before)):
            self.draft.problems.add(row.where.at("id"), f"there is no piece {id!r} to change{near}")
            return
        for column in lacking:
            self._require(row, column, f"{id} has no {column}")

    def _values(self, row: Row, subject: str) -> dict[Trait[Any], Scalar]:
        values: dict[Trait[Any], Scalar] = {}
        for heading, text in row.cells.items():
            if trait := self._traits.get(heading):
                was = self.before.get(subject, {}).get(trait.name)
                if isinstance(was, str) and was != text and may_have_been(text, was):
                    values[trait] = self.draft.problems.repaired(row.where.at(heading), text, was)
                else:
                    values[trait] = self._cell(row, heading, partial(trait_value, trait), None)
        return values

    def _marker(self, row: Row) -> None:
        draft, cells = self.draft, row.cells
        if "to" in cells:
            subject, markers = "|".join(self._ends(row, "hex") or ()), draft.traits_on("hexside")
        else:
            subject, markers = self._on_map(row, "hex"), draft.traits_on("hex", "piece")
        markers = [it for it in markers if it.role == "status"]
        trait = self._cell(row, "marker", lambda it: trait_named(it, markers, "marker"), None)
        if trait is None:
            return
        counts = trait.type in (bool, int)
        with draft.problems.at(row.where.at("value" if counts or "value" in cells else "side")):
            text = cells.get("value") or ("1" if counts else cells.get("side"))
            if text is None:
                raise BadValue(f"a {trait.name} marker needs a side or a value")
            value = trait_value(trait, text)
            if subject and trait.on == "piece":
                self._mark_pieces(row, subject, trait, value)
            elif subject:
                draft.set(trait, subject, value)

    def _mark_pieces(self, row: Row, hex: str, trait: Trait[Any], value: Scalar) -> None:
        pieces = self.draft.pieces
        under = [key for key, piece in pieces.items() if piece.place == hex]
        if not under:
            message = f"there is no piece in {hex} for the {trait.name} marker to mark"
            self.draft.problems.add(row.where.at("hex"), message)
        for key in under if value is not None else ():
            pieces[key] = evolve(pieces[key], traits={**pieces[key].traits, trait.name: value})

    def _formation(self, row: Row) -> None:
        side, id = self._choice(row, "side", self.draft.rulebook.sides, ""), row.cells["id"]
        subject = self._old_ids.get(owned(side, id).casefold(), owned(side, id))
        if subject not in self.before:
            known = (it.partition(":")[2] for it in self.before if it.startswith(owned(side, "")))
            if len(meant := [it for it in known if may_have_been(id, it)]) == 1:
                subject = owned(
                    side, self.draft.problems.repaired(row.where.at("id"), id, meant[0])
                )
        for trait, value in self._values(row, subject).items():
            self.draft.set(trait, subject, value)
        self.printed.append(subject)

    def _ends(self, row: Row, column: str) -> tuple[str, str] | None:
        first, second = sorted((self._on_map(row, column), self._on_map(row, "to")))
        here, there = map(self.draft.grid.locate, (first, second))
        if not (here and there):
            return None
        if distance(here, there) != 1:
            self.draft.problems.add(row.where.at("to"), f"{first} and {second} are not adjacent")
            return None
        return first, second

    def _on_map(self, row: Row, column: str) -> str:
        """Empty if there is no such hex. A map that could not be read is not blamed on each row."""
        return (
            self._cell(row, column, partial(self._find, row, column), "")
            if self.draft.hexes
            else ""
        )

    def _find(self, row: Row, column: str, text: str) -> str:
        draft = self.draft
        id = restore_hex(text, draft.grid, draft.hexes)
        cell = draft.grid.locate(id) if id else None
        if cell and (hex := draft.hexes.get(cell)):
            return (
                hex.id
                if id == text
                else draft.problems.repaired(row.where.at(column), text, hex.id)
            )
        if id and id != text:
            raise BadValue(f"there is no hex {id} on the map, if a spreadsheet made {text!r} of it")
        boxes = draft.rulebook.boxes if self.part == "pieces" else ()
        cure = "" if id else cause_of(text) or self._near_hex(text) or hint(text, boxes)
        if boxes and not id and not cure:
            cure = advice(text, ("a hex", *boxes))
        raise BadValue(f"there is no hex {text!r} on the map{cure}")

    def _near_hex(self, text: str) -> str:
        """For a number that lacks its sheet's letter or its separator, or has O for 0."""
        grid, digits = self.draft.grid, re.sub("[^0-9]", "", text.upper().replace("O", "0"))
        ids = (f"{it.prefix}{digits[:-2]}{grid.separator}{digits[-2:]}" for it in grid.sheets)
        near = [it for it in ids if grid.locate(it, printed=True) in self.draft.hexes]
        return f"; did you mean {listed(near, 'or')}?" if near else ""

    def _cell(self, row: Row, column: str, read: Callable[[str], T], otherwise: T) -> T:
        try:
            return read(row.cells[column]) if column in row.cells else otherwise
        except BadValue as error:
            self.draft.problems.add(row.where.at(column), str(error))
            return otherwise

    def _choice(self, row: Row, column: str, choices: Sequence[str], otherwise: str) -> str:
        return self._cell(row, column, lambda it: one_of(column, it, choices), otherwise)

    def _require(self, row: Row, column: str, message: str) -> None:
        if column not in row.cells and column not in self._absent:
            if column not in self._used:
                self._absent.add(column)
                message += ", as in every row"
            self.draft.problems.add(row.where.at(column), message)

    def _is_first(self, row: Row, column: str, id: str) -> bool:
        first = self._seen.setdefault(id.casefold(), row.where.row)
        if first != row.where.row:
            message = f"{id} is listed twice, first in row {first}"
            if row.cells[column].upper() != id.upper():
                message += f"; {row.cells[column]!r} is what a spreadsheet makes of {id}"
            self.draft.problems.add(row.where.at(column), message)
        return first == row.where.row

    def _note(self, row: Row, id: str, *, printed: bool) -> None:
        self.draft.rows[id] = row.where
        if printed:
            self.printed.append(id)
        if source := self._choice(row, "provenance", PROVENANCES, ""):
            self.stated[id] = source
