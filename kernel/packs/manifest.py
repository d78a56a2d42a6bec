"""The TOML file of a pack, a scenario or a position. docs/positions.md describes it."""

import re
import tomllib
from pathlib import Path
from typing import Any, Literal, TypeVar

import cattrs
from attrs import Factory, fields, frozen

from ...events.errors import UnusableInput
from ..hexes.grid import Grid
from ..rules.rulings import advice
from .text import read_text

T = TypeVar("T")
Provenance = Literal["rulebook", "transcribed", "stand-in", "owner"]

_BAD_CHOICE = re.compile(r"unknown error \((.*?) not in literal typing.Literal\[(.*?)\]\)")
_converter = cattrs.Converter(forbid_extra_keys=True)


@frozen
class Manifest:
    game: str = ""
    title: str = ""
    extends: str = ""
    map: str = ""
    hexsides: str = ""
    pieces: str = ""
    markers: str = ""
    formations: str = ""
    charts: dict[str, Any] = Factory(dict)
    """For each chart, a CSV file or a table of cells."""
    grid: Grid | None = None
    start: dict[str, Any] = Factory(dict)
    rules: dict[str, Any] = Factory(dict)
    options: dict[str, str] = Factory(dict)
    provenance: dict[str, Provenance] = Factory(dict)
    credit: str = ""
    vassal: dict[str, dict[str, Any]] = Factory(dict)
    """For each trait, the value that a VASSAL name or state stands for."""


def read_toml(path: Path, shape: type[T]) -> T:
    try:
        plain = tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UnusableInput(f"{path} is not valid TOML: {error}") from error
    known = [field.name for field in fields(shape)]  # type: ignore[arg-type]
    for key in plain:
        if key not in known:
            raise UnusableInput(f"{path}: there is no key {key!r}{advice(key, known)}")
    try:
        return _converter.structure(plain, shape)
    except cattrs.BaseValidationError as error:
        problems = "; ".join(cattrs.transform_error(error)).replace("@ $.", "at ")
        problems = _BAD_CHOICE.sub(r"\1 is none of \2", problems)
        raise UnusableInput(f"{path}: {problems}") from error


def grid_from(plain: Any) -> Grid:
    return _converter.structure(plain, Grid)
