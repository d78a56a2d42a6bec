"""What is wrong with a pack, and where. Reading goes on, so that all of it is told at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from attrs import Factory, define

from ...events.errors import UnusableInput

MAX_PROBLEMS = 1000
_SHOWN = 20
"""How many problems an error lists. `pack check` lists the rest."""


class Place(NamedTuple):
    file: str
    sheet: str = ""
    row: int = 0
    column: str = ""
    table: str = ""
    """Of a TOML file."""

    def at(self, column: str) -> "Place":
        return self._replace(column=column)

    def __str__(self) -> str:
        parts = (
            self.file,
            self.sheet and f"sheet {self.sheet}",
            self.table and f"[{self.table}]",
            self.row and f"{'row' if self.sheet else 'line'} {self.row}",
            self.column and f"column {self.column}",
        )
        return ", ".join(it for it in parts if it)


class Problem(NamedTuple):
    where: Place
    message: str

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"


class BadValue(Exception):
    """The caller adds the place."""


class Faulty(UnusableInput):
    """Its arguments are problems."""

    def __str__(self) -> str:
        lines = [str(it) for it in self.args[:_SHOWN]]
        if more := len(self.args[_SHOWN:]):
            lines.append(f"and {more} more, which `hexledger pack check` lists")
        return "\n".join(lines)


class TooFaulty(Faulty):
    """So many problems that reading was given up."""


def fault(where: Place, message: str) -> Faulty:
    return Faulty(Problem(where, message))


@define
class Problems:
    found: list[Problem] = Factory(list)
    repairs: list[Problem] = Factory(list)
    """What a spreadsheet had changed, and was read as it must have been typed."""

    def add(self, where: Place, message: str) -> None:
        self.found.append(Problem(where, message))
        if len(self.found) >= MAX_PROBLEMS:
            raise TooFaulty(*self.found)

    def repaired(self, where: Place, seen: str, meant: str) -> str:
        if seen.casefold() != meant.casefold():
            self.repairs.append(Problem(where, f"{seen!r} was read as {meant}"))
        return meant

    @contextmanager
    def at(self, where: Place) -> Iterator[None]:
        """Note what goes wrong inside, and go on."""
        try:
            yield
        except BadValue as error:
            self.add(where, str(error))
        except TooFaulty:
            raise
        except Faulty as error:
            for problem in error.args:
                self.add(*problem)
        except UnusableInput as error:
            self.add(where, str(error))

    def stop_if_any(self) -> None:
        """File by file, from the top of each."""
        if self.found:
            files = list(dict.fromkeys(it.where[:2] for it in self.found))
            ordered = sorted(self.found, key=lambda it: (files.index(it.where[:2]), it.where.row))
            raise Faulty(*dict.fromkeys(ordered))
