"""All that the kernel needs to know about one game."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from random import Random
from typing import Any, Generic, TypeVar

from attrs import frozen

from ...events.vocabulary import Ruling
from .chance import Odds
from .charts import ChartShape
from .questions import Question
from .sight import Sight
from .table import Table
from .traits import Trait

TableT = TypeVar("TableT", bound=Table)


@frozen(kw_only=True, eq=False)
class Rulebook(Generic[TableT]):
    revision: int
    """Raised whenever a recorded game could be ruled differently."""
    sides: tuple[str, ...]
    options: Mapping[str, tuple[str, ...]]
    """Each option's values, the default first."""

    # What a pack may hold
    traits: tuple[Trait[Any], ...]
    boxes: tuple[str, ...]
    """The places that are not hexes."""
    terrains: tuple[str, ...]
    features: tuple[str, ...]
    hexside_features: tuple[str, ...]
    charts: Mapping[str, ChartShape]
    scenario_rules: Mapping[str, int]
    """Each figure that a scenario may set, with its default."""

    # Play
    table: type[TableT]
    prepare: Callable[[TableT], None]
    """Checks an opening position, and sets whatever follows from it."""
    action: Callable[[TableT], Coroutine[Any, Any, None]]
    """Plays the next action. Where the sequence of play stands is on the board."""
    greedy: Callable[[TableT, Question, Random], str]
    verbs: Mapping[str, tuple[str, str]]
    """For each verb, its rule and when it is used: the refusal when it is used out of turn."""
    suppose: Callable[[TableT, str], str | None]
    """Skips to where this order could be given, for `odds`, and says what that assumes."""
    claim: Callable[[Ruling], str]
    """What a transcript claims of the order that a ruling settled, if anything."""
    quote: Callable[[TableT, str], Odds | None] | None = None
    """The odds of what cannot be played out throw by throw. None leaves it to the engine."""
    sight: Callable[[TableT, str, str], Sight] | None = None
    """The line from one hex or piece to another, in a game that has sight lines."""
    visible: Callable[[TableT, str], Sequence[str]] | None = None
    """Every other hex that is seen from a hex or by a piece."""
    vantage: Callable[[TableT], Mapping[str, int]] | None = None
    """How many hexes within eight are seen from each hex, on a clear day."""
