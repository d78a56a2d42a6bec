"""A built-in scenario written out as a folder that its owner can edit."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs
import tomli_w

from ...events.errors import UnusableInput
from ...events.ledger import replacing
from ...kernel.packs.catalog import built_in, scenario_advice, title_of
from ...kernel.packs.draft import Cells, Draft
from ...kernel.packs.provenance import original_of
from ...kernel.packs.rows import PARTS
from ...kernel.packs.scenario import PACK, Layers, draft_of
from ...kernel.packs.sheets import read_rows
from ...kernel.packs.text import as_id, beside
from ...kernel.packs.values import by_heading
from .guide import guide

GUIDE, ORIGINAL, WORKBOOK = "README.md", "original.json", "pack.xlsx"
Rows = list[list[str]]

_REPEATING = ("hexsides", "markers")
"""The parts in which several rows may name one place."""
_SPARE = {"map": ("terrain", "features", "name"), "markers": ("side", "value")}
"""The columns that are written even if they are empty."""
_ABOVE = f"# A copy of {{}}. {GUIDE} lists what may go in each file.\n"
_BELOW = """
# What you change is yours, and the rest stays whose it was. Once you have checked a whole
# file against your copy of the game, say so here with a line such as: map = "owner"
[provenance]
"""


def write_copy(
    name: str, folder: Path, *, workbook: bool = False, force: bool = False
) -> list[str]:
    """Returns the names of the files. Nothing is written if one is in the way."""
    if not (path := built_in(as_id(name))):
        raise UnusableInput(f"there is no built-in scenario {name!r}{scenario_advice(name)}")
    draft, layers = draft_of(path)
    title = title_of(layers[0][0].game)
    parts = {part: rows for part in PARTS if (rows := _part(draft, part, layers))}
    charts = {chart: _chart(draft, chart) for chart in draft.charts}
    files = {it: WORKBOOK if workbook else f"{it}.csv" for it in parts}
    chart_files = {it: WORKBOOK if workbook else f"{_sheet(it)}.csv" for it in charts}
    scenario = f"{title.about.game}/{path.stem}"
    manifest = tomli_w.dumps(_manifest(draft, layers, files, chart_files))
    contents = {
        PACK: (_ABOVE.format(scenario) + manifest + _BELOW).encode(),
        GUIDE: guide(title, scenario, draft, files, chart_files).encode(),
        ORIGINAL: original_of(draft).text.encode(),
    }
    sheets = parts | {_sheet(chart): rows for chart, rows in charts.items()}
    if workbook:
        from ...kernel.packs.workbook import workbook_of  # openpyxl is slow to import.

        contents[WORKBOOK] = workbook_of(sheets)
    else:
        contents |= {f"{sheet}.csv": _csv(rows) for sheet, rows in sheets.items()}
    _write(folder, contents, force=force)
    return list(contents)


def _sheet(chart: str) -> str:
    return f"{chart}-chart" if chart in PARTS else chart


def _write(folder: Path, contents: Mapping[str, bytes], *, force: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise UnusableInput(f"{folder} is a file; name a folder")
    if not force and (there := [it for it in contents if (folder / it).exists()]):
        raise UnusableInput(f"{folder / there[0]} exists; name another folder, or add --force")
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in contents.items():
        with replacing(folder / name) as draft:
            draft.write_bytes(data)


def _manifest(
    draft: Draft, layers: Layers, files: Mapping[str, str], charts: Mapping[str, str]
) -> dict[str, Any]:
    pack = layers[0][0]
    plain: dict[str, Any] = {
        "game": pack.game,
        "title": f"{draft.title} (copy)",
        "original": ORIGINAL,
        **files,
        "credit": draft.credit,
        "charts": charts,
        "grid": draft.grid != pack.grid and attrs.asdict(draft.grid),
    }
    for table in ("start", "rules", "options", "vassal"):
        plain[table] = {key: it for layer, _ in layers for key, it in getattr(layer, table).items()}
    return {key: it for key, it in plain.items() if it}


def _part(draft: Draft, part: str, layers: Layers) -> Rows:
    """The rows as they were typed, those of a later file laid over those of an earlier."""
    keys, others, on, _ = PARTS[part]
    traits = {
        name: it for name, it in by_heading(draft.traits_on(on)).items() if name not in others
    }
    merged: dict[object, Cells] = {}
    for manifest, path in layers:
        name = getattr(manifest, part)
        for where, cells in read_rows(beside(path, name), keys) if name else ():
            key = where if part in _REPEATING else tuple(cells[it].casefold() for it in keys)
            named = {traits[it].name if it in traits else it: cells[it] for it in cells}
            named.pop("provenance", None)  # The original keeps it, and the column is the owner's.
            merged.setdefault(key, {}).update(named)
    if on and not traits:
        return []
    used = [*_SPARE.get(part, ()), *(it for row in merged.values() for it in row)]
    printed = (it.name for it in traits.values() if it.role == "printed")
    last = ["provenance"] * ("provenance" in others)
    headings = dict.fromkeys((*keys, *(it for it in others if it in used), *used, *printed, *last))
    return _table(list(headings), merged.values())


def _chart(draft: Draft, name: str) -> Rows:
    shape, chart = draft.rulebook.charts[name], draft.charts[name]
    rows = ({shape.key: it, **chart.get(it, {})} for it in shape.rows or chart)
    return _table([shape.key, *shape.columns], rows)


def _table(headings: Sequence[str], rows: Iterable[Cells]) -> Rows:
    return [list(headings), *([row.get(it, "") for it in headings] for row in rows)]


def _csv(rows: Rows) -> bytes:
    """Excel needs the byte-order mark to show an umlaut."""
    csv.writer(out := io.StringIO()).writerows(rows)
    text = out.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")
