"""The places where a title's own rules join the series' procedures.

Each subsystem of a title is a `Chapter`, and says where it applies:

    MINES = Chapter(traits=(MINE,), verbs={"mine": ("11.2.1", "by a deployed engineer")})

    @MINES.at(ENTERING)
    def _set_off(t, force, hex): ...

The functions at a seam run in the order of the title's chapters.
"""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from attrs import Factory, frozen

from ...rules import ChartShape, Form, Objections, Order, Trait, Working
from .components import Stage

if TYPE_CHECKING:
    from .assault_values import Party
    from .attacks import Attack
    from .chits import Terms
    from .field import Field
    from .going import Force, Going
    from .shots import Shot

F = TypeVar("F")
Done = Awaitable[None]
Interruption = Callable[[], Done]
"""What happens part of the way through a move. The force is in the hex by the time it runs."""


class Moment(Enum):
    SET_UP = auto()
    """A position has been loaded. Nothing can be asked or rolled."""
    TURN_BEGINS = auto()
    """After 4.1 steps A to C."""
    CUP_FILLED = auto()
    """The reinforcements are placed, and the first chit is about to be drawn."""
    ACTIVATION_BEGINS = auto()
    ORDER_ENDS = auto()
    ACTIVATION_ENDS = auto()
    """The chit is back among those played, and stacking has not yet been checked."""
    COMBAT_ENDS = auto()
    """After a shot, an assault or a troop quality check."""
    WIND = auto()
    EVENT = auto()
    """A random event is about to happen."""
    TURN_ENDS = auto()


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
    play: Callable[["Field", str], Done]
    """Resolves a chit. If it opens an activation, the chit stays in play until that ends."""
    standing: bool = False
    """A neutral chit of this name goes into the cup every turn."""
    price: int | None = None
    """In dispatch points, if it can be bought. At 1 it is bought as a formation chit is."""


@frozen(eq=False)
class Seam(Generic[F]):
    name: str


# The sequence of play
MOMENTS = Seam[Callable[["Field", Moment], Done]]("moments")
CHIT_TERMS = Seam[Callable[["Field", str, "Terms"], "Terms"]]("the terms on which a chit is had")
NEXT_CHIT = Seam[Callable[["Field"], Awaitable[str | None]]]("a chit chosen instead of drawn")
ORDERS = Seam[Callable[["Field", str], Iterable[Offer]]]("more orders for a side")
OBJECTIONS = Seam[Callable[["Field", Deed], Objections]]("more reasons to refuse")

# Movement
GOING = Seam[Callable[["Field", "Force", "Going"], None]]("changes to the ground and the pace")
LEAVING = Seam[Callable[["Field", "Force", str, str], Interruption | None]]("leaving a hex")
ENTERING = Seam[Callable[["Field", "Force", str], Interruption | None]]("entering a hex")

# Modifiers. Each counts its own steps, and returns what it adds.
FIRE_VALUE = Seam[Callable[["Field", "Shot", Working], int]]("direct and indirect fire")
QUALITY = Seam[Callable[["Field", str, Working], int]]("a unit's troop quality")
COVER = Seam[Callable[["Field", str, Working], int]]("the defense value of a hex")
ASSAULT_VALUE = Seam[Callable[["Field", "Party", Working], int]]("a side's assault roll")

# Combat
COMMITTING = Seam[Callable[["Field", tuple[str, ...], str], Done]]("before these units' roll")
STRUCK = Seam[Callable[["Field", "Attack"], Done]]("an attack's die and results, not yet applied")
FIRED = Seam[Callable[["Field", "Attack"], Done]]("after an attack")
LOST = Seam[Callable[["Field", str, str], Done]]("a unit was eliminated in this hex")

# The end, and the bot
TIE = Seam[Callable[["Field"], str | None]]("who wins on equal points")
PLANS = Seam[Callable[["Field", str], Iterable[str]]]("orders for the greedy bot to try first")
QUALMS = Seam[Callable[["Field", str, str], bool]]("whether it should pass over this side's order")


@frozen(kw_only=True, eq=False)
class Chapter:
    """One subsystem of a title, with all that it adds to the game."""

    traits: tuple[Trait[Any], ...] = ()
    boxes: tuple[str, ...] = ()
    charts: Mapping[str, ChartShape] = Factory(dict)
    scenario_rules: Mapping[str, int] = Factory(dict)
    verbs: Mapping[str, tuple[str, str]] = Factory(dict)
    chits: Mapping[str, ChitKind] = Factory(dict)
    events: Mapping[int, Callable[["Field"], Done]] = Factory(dict)
    """Rows of the random events table."""
    joins: list[tuple[Seam[Any], Any]] = Factory(list)

    def at(self, seam: Seam[F]) -> Callable[[F], F]:
        def join(function: F) -> F:
            self.joins.append((seam, function))
            return function

        return join
