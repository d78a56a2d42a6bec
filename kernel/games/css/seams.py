"""The places where a title's own rules join the series' procedures.

Each subsystem of a title is a `Chapter`, and says where it applies:

    MINES = Chapter(traits=(MINE,), verbs={"mine": ("11.2.1", "by a deployed engineer")})

    @MINES.at(ENTERING)
    def _set_off(t, force, hex): ...

The functions at a seam run in the order of the title's chapters. A seam that hands over one
procedure's own record is declared beside that record:

    chits           CHIT_TERMS
    going           GOING, LEAVING, BY_ROAD, ENTERING
    shots           FIRE_VALUE
    attacks         STRUCK, FIRED
    assault_values  ASSAULT_VALUE
"""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from enum import Enum
from typing import Any, TypeVar

from attrs import Factory, frozen

from ...rules import ChartShape, Form, Objections, Order, Trait, Working
from .components import Stage
from .field import Field, Seam

F = TypeVar("F")
Done = Awaitable[None]
Interruption = Callable[[], Done]
"""What happens part of the way through a move. The force is in the hex by the time it runs."""


class Moment(Seam[Callable[[Field], Done]], Enum):
    """The points that the sequence of play comes to, by `Field.reach`."""

    SET_UP = "a position has been loaded, and nothing can be asked or rolled"
    TURN_BEGINS = "after 4.1 steps A to C"
    CUP_FILLED = "the reinforcements are placed, and the first chit is about to be drawn"
    ACTIVATION_BEGINS = "a side's chit has come into play"
    ORDER_ENDS = "an order of an activation has been carried out"
    ACTIVATION_ENDS = "the chit is among those played, and stacking has not yet been checked"
    COMBAT_ENDS = "after a shot, an assault or a troop quality check"
    WIND = "the wind has cleared the barrages and fanned the fires"
    TURN_ENDS = "before the test for victory"


@frozen
class Offer:
    """An order that may be given, and how it is carried out."""

    stage: Stage
    form: Form
    carry_out: Callable[[Order], Done]


@frozen
class Deed:
    """What a unit is asked to do: `act` at all, or a verb such as `fire`, and where."""

    verb: str
    unit: str
    hex: str = ""


@frozen
class ChitKind:
    play: Callable[[Field, str], Done]
    """Resolves a chit. If it opens an activation, the chit stays in play until that ends."""
    standing: bool = False
    """A neutral chit of this name goes into the cup every turn."""
    price: int | None = None
    """In dispatch points, if it can be bought. At 1 it is bought as a formation chit is."""


# The sequence of play
NEXT_CHIT = Seam[Callable[[Field], Awaitable[str | None]]]("a chit chosen instead of drawn")
ORDERS = Seam[Callable[[Field, str], Iterable[Offer]]]("more orders for a side")
OBJECTIONS = Seam[Callable[[Field, Deed], Objections]]("more reasons to refuse")

# Modifiers. Each counts its own steps, and returns what it adds.
QUALITY = Seam[Callable[[Field, str, Working], int]]("a unit's troop quality")
COVER = Seam[Callable[[Field, str, Working], int]]("the defense value of a hex")

# Combat
COMMITTING = Seam[Callable[[Field, tuple[str, ...], str], Done]]("before these units' roll")
LIT = Seam[Callable[[Field, str], Done]]("this gun has fired an illumination round")
LOST = Seam[Callable[[Field, str, str], Done]]("a unit was eliminated in this hex")

# The end, and the bot
TIE = Seam[Callable[[Field], str | None]]("who wins on equal points")
PLANS = Seam[Callable[[Field, str], Iterable[str]]]("orders for the greedy bot to try first")
QUALMS = Seam[Callable[[Field, str, str], bool]]("whether it should pass over this side's order")

# Every chapter is at this one.
CHAPTERS = Seam["Chapter"]("the title's chapters themselves")


@frozen(kw_only=True, eq=False)
class Chapter:
    """One subsystem of a title, with all that it adds to the game."""

    traits: tuple[Trait[Any], ...] = ()
    side_traits: tuple[Trait[str], ...] = ()
    """Those of its traits that name a side, which is checked as a position loads."""
    boxes: tuple[str, ...] = ()
    charts: Mapping[str, ChartShape] = Factory(dict)
    scenario_rules: Mapping[str, int] = Factory(dict)
    verbs: Mapping[str, tuple[str, str]] = Factory(dict)
    chits: Mapping[str, ChitKind] = Factory(dict)
    events: Mapping[int, Callable[[Field], Done]] = Factory(dict)
    """Rows of the random events table."""
    joins: list[tuple[Seam[Any], Any]] = Factory(list)

    def at(self, *seams: Seam[F]) -> Callable[[F], F]:
        def join(function: F) -> F:
            self.joins.extend((seam, function) for seam in seams)
            return function

        return join
