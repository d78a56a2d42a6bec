"""The parts that an order is made of.

A shape names its candidates (`among`) and the objections to each (`unless`). What is offered and
what is accepted both come from those two, so they cannot drift apart. Each is given the order as
picked so far, which lets a later part depend on an earlier one without listing combinations.
"""

from collections.abc import Callable, Sequence
from enum import Enum

from attrs import define, field

from .orders import Order
from .rulings import Objections


class Vocabulary(Enum):
    PIECE = "piece"
    HEX = "hex"
    WORD = "word"
    NUMBER = "number"


PIECE, HEX, WORD = Vocabulary.PIECE, Vocabulary.HEX, Vocabulary.WORD

Among = Callable[[Order], Sequence[str]]
Unless = Callable[[Order, str], Objections]


@define(eq=False)
class OneOf:
    name: str
    vocabulary: Vocabulary
    among: Among
    """The candidates, in a fixed order. It should be cheap, and may hold too many."""
    unless: Unless | None = None
    """Decides any pick, candidate or not. Without it, the candidates alone are legal."""
    lead: str = field(default="", kw_only=True)
    """A word that introduces this part. It may be left out."""

    @property
    def usage(self) -> str:
        return f"{self.lead} {self.name.upper()}".strip()


@define(eq=False)
class SomeOf(OneOf):
    """One or more, picked in turn. The order given to `among` and `unless` holds those so far."""

    @property
    def usage(self) -> str:
        return f"{self.lead} {self.name.upper()}...".strip()


@define(eq=False)
class Path(OneOf):
    """Hexes entered one after another. `among` is where it can end."""

    way_to: Callable[[Order, str], Sequence[str]] = field(kw_only=True)
    """A legal route to one of those."""
    fill: Callable[[Order, Sequence[str]], Sequence[str]] = field(kw_only=True)
    """Spells out a route through waypoints, so that the record holds every hex."""
    check: Callable[[Order], Objections] = field(kw_only=True)
    """Judges the whole route."""

    @property
    def usage(self) -> str:
        return f"{self.lead} HEX...".strip()


class Number(OneOf):
    def __init__(self, name: str, among: Callable[[Order], range], unless: Unless | None = None):
        super().__init__(name, Vocabulary.NUMBER, lambda o: [str(n) for n in among(o)], unless)


class Flag(OneOf):
    """An optional word."""

    def __init__(self, name: str, unless: Unless) -> None:
        super().__init__(name, WORD, lambda _: (name,), unless)

    @property
    def usage(self) -> str:
        return f"[{self.name}]"
