"""The parts that an order is made of.

A shape names its candidates (`among`) and the objections to each (`unless`). What is offered and
what is accepted both come from those two, so they cannot drift apart. Each is given the order as
picked so far, which lets a later part depend on an earlier one without listing combinations.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from fractions import Fraction

from attrs import define, field

from .orders import Order
from .rulings import Objections


class Vocabulary(Enum):
    PIECE = "piece"
    HEX = "hex"
    WORD = "word"
    NUMBER = "number"
    TEXT = "text"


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
    """A word that introduces this part. It may be left out, unless the part is optional."""
    optional: bool = field(default=False, kw_only=True)

    @property
    def usage(self) -> str:
        words = f"{self.lead} {self.placeholder}".strip()
        return f"[{words}]" if self.optional else words

    @property
    def placeholder(self) -> str:
        return self.name.upper()


@define(eq=False)
class SomeOf(OneOf):
    """One or more, picked in turn. The order given to `among` and `unless` holds those so far."""

    brings: Among | None = field(default=None, kw_only=True)
    """The further picks that those so far call for, such as the rest of a stack."""

    @property
    def placeholder(self) -> str:
        return f"{self.name.upper()}..."


@define(eq=False)
class Path(OneOf):
    """Hexes entered one after another. `among` is where it can end."""

    way_to: Callable[[Order, str], Sequence[str]] = field(kw_only=True)
    """A legal route to one of those."""
    fill: Callable[[Order, Sequence[str]], Sequence[str]] = field(kw_only=True)
    """Spells out a route through waypoints, so that the record holds every hex."""
    check: Callable[[Order], Objections] = field(kw_only=True)
    """Judges the whole route."""
    cost: Callable[[Order, str], int | Fraction] | None = field(default=None, kw_only=True)
    """The movement points that `way_to` spends, if the dice are kind. Only for showing."""

    @property
    def placeholder(self) -> str:
        return "HEX..."


class Number(OneOf):
    def __init__(
        self,
        name: str,
        among: Callable[[Order], Iterable[int]],
        unless: Unless | None = None,
        *,
        lead: str = "",
        optional: bool = False,
    ) -> None:
        def words(order: Order) -> list[str]:
            return [str(number) for number in among(order)]

        super().__init__(name, Vocabulary.NUMBER, words, unless, lead=lead, optional=optional)


class Text(OneOf):
    """Anything in double quotes, for what only a person can judge. A bot gives the `example`."""

    def __init__(self, name: str, example: str, *, lead: str = "", optional: bool = False) -> None:
        among, unless = lambda _: (f'"{example}"',), lambda *_: iter(())
        super().__init__(name, Vocabulary.TEXT, among, unless, lead=lead, optional=optional)

    @property
    def placeholder(self) -> str:
        return f'"{self.name.upper()}"'


class Flag(OneOf):
    """An optional word."""

    def __init__(self, name: str, unless: Unless | None = None) -> None:
        super().__init__(name, WORD, lambda _: (name,), unless, optional=True)

    @property
    def placeholder(self) -> str:
        return self.name
