"""What a procedure asks of the dice and the cups."""

from collections.abc import Hashable, Sequence
from typing import ClassVar

from attrs import frozen


@frozen
class Roll:
    side: str
    purpose: str
    subject: str
    dice: int = 1
    faces: int = 6
    alike: Sequence[Hashable] = ()
    """Per face, for one die. `odds` follows only one of the faces whose entries are equal."""

    forced: ClassVar[None] = None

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
