"""One TOML file and the files that it names, laid over a draft."""

from pathlib import Path
from typing import Any

from ...events.setup import GAME
from ..rules.rulings import advice
from .charts import ChartReader, sheet_from
from .draft import Draft
from .manifest import Manifest
from .problems import Place
from .provenance import OWNER, Original, attribute, compare, read_original, values_of
from .rows import PARTS, RowReader
from .sheets import read_sheet
from .text import beside
from .values import one_of, trait_named, trait_value, whole_number


def lay(draft: Draft, manifest: Manifest, path: Path) -> None:
    """Rows and cells replace those with the same key. In a copy, each file replaces its part."""
    where, problems = Place(str(path)), draft.problems
    draft.grid = manifest.grid or draft.grid
    draft.title = manifest.title or draft.title
    draft.credit = manifest.credit or draft.credit
    original = None
    if manifest.original:
        original = Original({}, {})
        with problems.at(where):
            original = read_original(beside(path, manifest.original))
    for part in PARTS:
        if getattr(manifest, part):
            with problems.at(where):
                _lay_rows(draft, manifest, path, part, original)
    for name, source in manifest.charts.items():  # After the map, as some are lists of hexes.
        with problems.at(where._replace(table="charts")):
            chart = one_of("a chart", name, list(draft.rulebook.charts))
            _lay_chart(draft, manifest, path, chart, source, original)
    _lay_tables(draft, manifest, where)


def _lay_rows(
    draft: Draft, manifest: Manifest, path: Path, part: str, original: Original | None
) -> None:
    file, declared = beside(path, getattr(manifest, part)), manifest.provenance.get(part)
    if part == "markers":
        RowReader(draft, part, {}).read(read_sheet(file, PARTS[part].keys, part, draft.problems))
        return
    if original:
        _clear(draft, part)
    inherited = values_of(draft, part)
    reader = RowReader(draft, part, original.parts.get(part, {}) if original else inherited)
    reader.read(read_sheet(file, PARTS[part].keys, part, draft.problems))
    if original and not declared:
        compare(draft, original, part, reader.stated)
        return
    if not inherited:
        attribute(draft, declared or OWNER, part)
    for key, source in (dict.fromkeys(reader.printed, declared or OWNER) | reader.stated).items():
        attribute(draft, source, part, key)


def _clear(draft: Draft, part: str) -> None:
    if part == "formations":
        for trait in draft.traits_on("formation"):
            draft.start.pop(trait.name, None)
    else:
        getattr(draft, "hexes" if part == "map" else part).clear()


def _lay_chart(
    draft: Draft, manifest: Manifest, path: Path, name: str, source: Any, original: Original | None
) -> None:
    shape, part = draft.rulebook.charts[name], f"charts/{name}"
    shares_name = name in PARTS and getattr(manifest, name)  # As a chart of hexsides may.
    declared = manifest.provenance.get(part if part in manifest.provenance or shares_name else name)
    if isinstance(source, str):
        sheet = read_sheet(beside(path, source), (shape.key,), name, draft.problems)
    else:
        sheet = sheet_from(source, shape.key, Place(str(path), table=f"charts.{name}"))
        original = None
    before = original.parts.get(part, {}) if original else values_of(draft, part)
    ChartReader(draft, name, shape, sheet, before).lay(declared, whole=bool(original))
    if original and not declared:
        compare(draft, original, part, {})


def _lay_tables(draft: Draft, manifest: Manifest, where: Place) -> None:
    rulebook, problems = draft.rulebook, draft.problems
    for part in manifest.provenance:
        if part.removeprefix("charts/") not in (parts := [*PARTS, *rulebook.charts]):
            message = f"there is no part {part!r}{advice(part, parts)}"
            problems.add(where._replace(table="provenance"), message)
    for key, value in manifest.start.items():
        with problems.at(where._replace(table="start")):
            trait = trait_named(key, draft.traits_on("game"), "key")
            draft.set(trait, GAME, trait_value(trait, str(value)))
    for key, signs in manifest.vassal.items():
        with problems.at(where._replace(table="vassal")):
            trait = trait_named(key, draft.traits_on("piece", "hex"), "trait")
            for sign, value in signs.items():
                draft.vassal_signs.append((sign, trait, trait_value(trait, str(value))))
    for key, value in manifest.rules.items():
        with problems.at(where._replace(table="rules")):
            name = one_of("a key", key, list(rulebook.scenario_rules))
            draft.rules[name] = whole_number(name, str(value), (0, 9999))
    for key, value in manifest.options.items():
        with problems.at(where._replace(table="options")):
            name = one_of("an option", key, list(rulebook.options))
            draft.options[name] = one_of(name, value, rulebook.options[name])
