"""What a procedure asks of the dice and the cups, and the chances of what comes of it."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import ClassVar

from attrs import frozen

from ...events.vocabulary import Step


@frozen
class Roll:
    side: str
    purpose: str
    subject: str
    dice: int = 1
    faces: int = 6
    alike: Sequence[Hashable] = ()
    """An entry for each way that the dice can fall, in order. `odds` follows one of equal ways."""
    lowest: int = 1
    replaces: int | None = None
    juncture: Hashable = None
    """All that the outcome still depends on. `odds` joins the ways that come to an equal one."""

    forced: ClassVar[None] = None

    @property
    def values(self) -> range:
        return range(self.lowest, self.lowest + self.faces)

    @property
    def prompt(self) -> str:
        dice = "a die" if self.dice == 1 else f"{self.dice} dice"
        return f"Roll {dice} for {self.purpose} {self.subject}".strip()

    @property
    def usage(self) -> str:
        return "roll" + " N" * self.dice


@frozen
class Draw:
    side: str
    cup: str
    contents: tuple[str, ...]
    """Sorted. A draw is an index into this, so no order is ever fixed ahead."""

    @property
    def forced(self) -> str | None:
        return f"draw {self.contents[0]}" if len(self.contents) == 1 else None

    @property
    def prompt(self) -> str:
        return f"Draw from {self.cup}"

    @property
    def usage(self) -> str:
        return "draw ID"


@frozen
class Consult:
    """By mail, a pause until a side's own machine has looked at its secrets."""

    side: str
    step: str

    forced: ClassVar[None] = None
    usage: ClassVar[str] = ""

    @property
    def prompt(self) -> str:
        return f"Consult secrets for {self.step}"


@frozen
class Odds:
    outcomes: Mapping[str, Fraction]
    """Those with no chance are left out."""
    steps: tuple[Step, ...]
    """Where a step depends on a die, its value lists the possibilities."""
    assumptions: tuple[str, ...]
    readings: tuple[str, ...]
    stand_ins: tuple[str, ...]
