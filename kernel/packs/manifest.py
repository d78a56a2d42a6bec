"""The TOML file of a pack, a scenario or a position. docs/positions.md describes it."""

import re
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args

import cattrs
from attrs import Factory, fields, frozen

from ..hexes.grid import Grid
from ..rules.rulings import advice
from .limits import MAX_NESTING, MAX_OFFSET, MAX_SHEETS, MAX_TOML_BYTES
from .problems import BadValue, Place, Problems, fault
from .text import DASHES, FENCE, INVISIBLE, MAIL_QUOTE, as_id, read_text, slug
from .values import one_of

T = TypeVar("T")
Provenance = Literal["rulebook", "transcribed", "stand-in", "owner"]
PROVENANCES: tuple[str, ...] = get_args(Provenance)

_BAD_CHOICE = re.compile(r"unknown error \((.*?) not in literal typing.Literal\[(.*?)\]\)")
_LITERALS = r"""(?s:"{3}.*?(?:"{3}|\Z))|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'?|#.*"""
"""TOML's strings and comments."""
_CURLY = r"[\u201c-\u201e\u00ab][^\n\u201c\u201d\u00bb\"]*+.?|[\u2018\u201a][^\n\u2018\u2019']*+.?"
_converter = cattrs.Converter(forbid_extra_keys=True)


@frozen
class Manifest:
    game: str = ""
    title: str = ""
    extends: str = ""
    original: str = ""
    """For a copy made by `pack new`, the file that tells what has been changed since."""
    map: str = ""
    hexsides: str = ""
    pieces: str = ""
    markers: str = ""
    formations: str = ""
    charts: dict[str, Any] = Factory(dict)
    """For each chart, a file or a table of cells."""
    grid: Grid | None = None
    start: dict[str, Any] = Factory(dict)
    rules: dict[str, Any] = Factory(dict)
    options: dict[str, str] = Factory(dict)
    provenance: dict[str, Provenance] = Factory(dict)
    credit: str = ""
    vassal: dict[str, dict[str, Any]] = Factory(dict)
    """For each trait, the value that a VASSAL name or state stands for."""


def read_toml(path: Path, shape: type[T]) -> T:
    problems = Problems()
    read = _structured(_parsed(path), shape, Place(str(path)), problems)
    problems.stop_if_any()
    return read


def read_manifest(path: Path, problems: Problems) -> Manifest:
    """As much of it as is right. Names are put in lower case."""
    where, plain = Place(str(path)), {}
    for key, value in _parsed(path).items():
        if slug(key) in plain:
            problems.add(where, f"{slug(key)} is given twice")
        plain[slug(key)] = _tidied(slug(key), value)
    if isinstance(given := plain.get("provenance"), dict):
        plain["provenance"] = {}
        for part, source in given.items():
            with problems.at(where._replace(table="provenance")):
                plain["provenance"][part] = one_of(part, str(source), PROVENANCES)
    manifest = _structured(plain, Manifest, where, problems)
    if grid := manifest.grid:
        _check_grid(grid, where._replace(table="grid"))
    return manifest


def grid_from(plain: Any) -> Grid:
    return _converter.structure(plain, Grid)


def _parsed(path: Path) -> dict[str, Any]:
    """Valid TOML is taken as it is. Numbers keep their spelling, as 38.30 may be a hex."""
    text, where = read_text(path, MAX_TOML_BYTES), Place(str(path))
    try:
        return _loads(text, where)
    except ValueError:
        text = _mended(text)
    try:
        return _loads(text, where)
    except ValueError as error:
        found = re.fullmatch(r"(.*) \(at line ([0-9]+), .*", str(error))
        cause, row = (found[1], int(found[2])) if found else (str(error), 0)
        cure = '; put text in "quotes"' * (cause == "Invalid value")
        if re.search(r"(?mi)^scenario *:", text):
            raise fault(where, "it is a transcript; make a log of it with `import`") from error
        raise fault(where._replace(row=row), f"not valid TOML: {cause}{cure}") from error


def _loads(text: str, where: Place) -> dict[str, Any]:
    depth = dots = 0
    for mark in re.findall(r"[][{}.,=\n]", re.sub(_LITERALS, "", text)):
        depth = max(0, depth + (mark in "[{") - (mark in "]}"))
        dots = dots + 1 if mark == "." else 0
        if depth + dots > MAX_NESTING:
            raise fault(where, f"it is nested over the limit of {MAX_NESTING} deep")
    return tomllib.loads(text, parse_float=str)


def _mended(text: str) -> str:
    """Without what mail programs, word processors and Windows paths do to TOML."""

    def mend(found: re.Match[str]) -> str:
        it = found[0]
        if it.startswith(("#", "'", '"""')):
            return it
        if found["curly"]:
            it = f'"{it[1:-1]}"'
        if it.startswith('"'):
            return re.sub(r'(\\["\\]|\\u[0-9a-fA-F]{4})|\\', lambda it: it[1] or "/", it)
        return " " if it.isspace() else it.lower().translate(DASHES)

    text = MAIL_QUOTE.sub("", text.translate(INVISIBLE))
    text = re.sub(f"(?m)^ *{FENCE}.*|^On .* wrote: *$", "", text)
    loose = r"\b(?i:true|false)\b|[^\S\n]|[\u2010-\u2014\u2212]"
    return re.sub(f"{_LITERALS}|(?P<curly>{_CURLY})|{loose}", mend, text)


def _tidied(key: str, value: Any) -> Any:
    match key, value:
        case "game", str():
            return as_id(value)
        case "top" | "rows_run" | "shifted", str():
            return slug(value)
        case "extends", str():
            return value.strip()
        case "grid", dict():
            named = ((slug(name).replace("-", "_"), it) for name, it in value.items())
            return {name: _tidied(name, it) for name, it in named}
        case "sheets", list():
            return [_tidied("grid", it) for it in value]
        case "options", dict():
            words = {name: ("no", "yes")[it] for name, it in value.items() if isinstance(it, bool)}
            return {slug(name): slug(str(it)) for name, it in (value | words).items()}
        case "charts" | "provenance", dict():
            return {slug(name): it for name, it in value.items()}
    return value


def _structured(plain: dict[str, Any], shape: type[T], where: Place, problems: Problems) -> T:
    types = {field.name: field.type for field in fields(shape)}  # type: ignore[arg-type]
    values = {}
    for key, value in plain.items():
        if key not in types:
            problems.add(where, f"there is no key {key!r}{advice(key, list(types))}")
        # A misspelt key is read as it was meant, so that what it names is checked too.
        for name in [key] if key in types else get_close_matches(key, types.keys() - plain, 1, 0.8):
            with problems.at(where):
                values[name] = _value(name, value, types[name])
    return shape(**values)


def _value(key: str, value: Any, kind: Any) -> Any:
    if kind is str and isinstance(value, dict | list):
        raise BadValue(f'write {key} = "..." with one piece of text')
    try:
        return _converter.structure(value, kind)
    except cattrs.BaseValidationError as error:
        causes = "; ".join(cattrs.transform_error(error, key)).replace(" @ ", " at ")
        raise BadValue(_BAD_CHOICE.sub(r"\1 is none of \2", causes)) from error
    except (AttributeError, TypeError, ValueError) as error:
        raise BadValue(f"{key} should be a table, headed [{key}]") from error


def _check_grid(grid: Grid, where: Place) -> None:
    if not 0 < len(grid.sheets) <= MAX_SHEETS:
        raise fault(where, f"a grid has from 1 to {MAX_SHEETS} sheets")
    for sheet in grid.sheets:
        if max(map(abs, sheet.offset)) > MAX_OFFSET:
            raise fault(where, f"a sheet's offset is over the limit of {MAX_OFFSET:,}")
