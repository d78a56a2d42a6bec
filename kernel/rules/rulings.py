"""Working that is shown, and orders that are refused."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import TypeVar

from attrs import Factory, define

from ...events.errors import HexledgerError
from ...events.setup import Scalar
from ...events.vocabulary import Step

S = TypeVar("S", bound=Scalar)


@define
class Working:
    """The steps of a ruling, noted by the code that computes them."""

    steps: list[Step] = Factory(list)
    readings: list[str] = Factory(list)
    parts: list[tuple[str, ...]] = Factory(list)

    def count(self, rule: str, what: str, value: S) -> S:
        """Note a step and hand its value back, so that what is shown is what is used."""
        self.steps.append(tuple.__new__(Step, (rule, what, value)))  # Twice as fast as Step().
        return value

    def rests_on(self, reading: str) -> None:
        if reading not in self.readings:
            self.readings.append(reading)

    def uses(self, *part: str) -> None:
        """Name a part of the pack, so that the ruling can say if it is a stand-in."""
        self.parts.append(part)

    def add(self, other: "Working") -> None:
        self.steps += other.steps
        self.parts += other.parts
        for reading in other.readings:
            self.rests_on(reading)


class Refused(HexledgerError):
    """An order that the rules do not allow. Nothing was written."""

    def __init__(self, rule: str, reason: str, working: Working | None = None) -> None:
        # Most are made to rule out a candidate and never raised, so this does as little as it can.
        self.rule = rule
        self.reason = reason
        self._working = working

    @property
    def working(self) -> Working:
        self._working = self._working or Working()
        return self._working

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self.working.steps)

    def __reduce__(self) -> tuple[type, tuple[str, str, Working | None]]:
        return type(self), (self.rule, self.reason, self._working)

    def __str__(self) -> str:
        return f"{self.reason} (rule {self.rule})" if self.rule else self.reason


class Impossible(Refused):
    """An order that could not be carried out even if both players agreed to let it stand."""


class Malformed(Impossible):
    """Text that is not an order."""


Objections = Iterator[Refused]
"""Every reason to refuse something, lazily. Any that is `Impossible` should come first."""


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """`a, b and c`."""
    *most, last = items or ("nothing",)
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def hint(wrong: str, known: Iterable[str]) -> str:
    """A suggestion to end a message with, or nothing if no name is close."""
    by_fold = {name.casefold(): name for name in known}
    close = get_close_matches(wrong.casefold(), by_fold, n=1)
    return f"; did you mean {by_fold[close[0]]}?" if close else ""


def advice(wrong: str, known: Sequence[str]) -> str:
    """A hint, or failing that the whole list."""
    return hint(wrong, known) or f"; use {listed(known, 'or')}"
