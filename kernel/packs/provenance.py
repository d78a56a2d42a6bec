"""Whose each hex, counter and cell is. A copy carries its original, so an edit can be told."""

import json
from collections.abc import Mapping
from pathlib import Path

import attrs
import cattrs
from attrs import frozen
from cattrs.preconf.json import make_converter

from ...events.errors import UnusableInput
from ...events.setup import Scalar, hexside
from .draft import Draft
from .text import read_text

OWNER = "owner"
Values = Mapping[str, Mapping[str, Scalar]]
"""One part of a pack: by row, then by column."""

_converter = make_converter()


@frozen
class Original:
    """A scenario as it was when it was copied, as the built-in one may change with a release."""

    provenance: dict[str, str]
    parts: dict[str, dict[str, dict[str, Scalar]]]

    @property
    def text(self) -> str:
        return json.dumps(attrs.asdict(self), separators=(",", ":")) + "\n"


def original_of(draft: Draft) -> Original:
    parts = {it: values_of(draft, it) for it in parts_of(draft)}
    plain = {part: {row: dict(it) for row, it in rows.items()} for part, rows in parts.items()}
    return Original(dict(draft.provenance), plain)


def read_original(path: Path) -> Original:
    cure = "it tells your changes from what was copied, so put it back from a new `pack new`"
    try:
        return _converter.structure(json.loads(read_text(path)), Original)
    except UnusableInput as error:
        raise UnusableInput(f"{error}; {cure}") from error
    except (ValueError, TypeError, RecursionError, cattrs.BaseValidationError) as error:
        raise UnusableInput(f"{path} is damaged; {cure}") from error


def parts_of(draft: Draft) -> list[str]:
    return ["map", "hexsides", "pieces", "formations", *(f"charts/{it}" for it in draft.charts)]


def values_of(draft: Draft, part: str) -> Values:
    match part:
        case "map":
            return {
                it.id: {
                    "ground": " ".join((it.terrain, str(it.elevation), it.country, *it.features))
                }
                for it in draft.hexes.values()
            }
        case "hexsides":
            sides = draft.hexsides.items()
            return {hexside(*ends): dict.fromkeys(it, True) for ends, it in sides if it}
        case "pieces":
            return {it.piece: it.traits for it in draft.pieces.values()}
        case "formations":
            formations: dict[str, dict[str, Scalar]] = {}
            for trait in draft.traits_on("formation"):
                for subject, value in draft.start.get(trait.name, {}).items():
                    formations.setdefault(subject, {})[trait.name] = value
            return formations
    return draft.charts.get(part.removeprefix("charts/"), {})


def sources_in(draft: Draft, part: str) -> list[str]:
    """The provenance of each row of a part, or of each cell of a chart."""
    return [
        source_of(draft.provenance, part, *it)
        for it in _entries(draft, part, values_of(draft, part))
    ]


def source_of(provenance: Mapping[str, str], part: str, *within: str) -> str:
    keys = ("/".join((part, *within[:length])) for length in range(len(within), -1, -1))
    return next((provenance[key] for key in keys if key in provenance), OWNER)


def attribute(draft: Draft, source: str, part: str, *within: str) -> None:
    """Say whose one row or cell is or, with neither, a whole part."""
    if not within:
        kept = draft.provenance.items()
        draft.provenance = {key: it for key, it in kept if not key.startswith(f"{part}/")}
        draft.provenance[part] = source
    elif source != source_of(draft.provenance, part, *within):
        draft.provenance["/".join((part, *within))] = source


def compare(draft: Draft, original: Original, part: str, stated: Mapping[str, str]) -> None:
    """What differs from the original is the owner's. `stated` is the `provenance` column."""
    was = _entries(draft, part, original.parts.get(part, {}))
    sources = {
        key: stated.get(key[0])
        or (source_of(original.provenance, part, *key) if was.get(key) == value else OWNER)
        for key, value in _entries(draft, part, values_of(draft, part)).items()
    }
    if not sources and part not in original.provenance:
        return
    all_new = set(sources.values()) == {OWNER}
    attribute(draft, OWNER if all_new else source_of(original.provenance, part), part)
    for key, source in sources.items():
        attribute(draft, source, part, *key)


def _entries(draft: Draft, part: str, values: Values) -> dict[tuple[str, ...], object]:
    """What has a provenance of its own. To move a counter or to flip it does not make it new."""
    if part.startswith("charts/"):
        return {(row, column): it for row, cells in values.items() for column, it in cells.items()}
    changing = {
        it.name for it in draft.rulebook.traits if it.role != "printed" and part == "pieces"
    }
    return {
        (row,): {column: it for column, it in cells.items() if column not in changing}
        for row, cells in values.items()
    }
