"""The toolkit that a game's rules are written with. docs/adding-a-game.md shows it in use."""

from ...events.errors import UnusableInput
from ...events.setup import GAME, NEUTRAL, Hex, Scalar, Setup, hexside, owned
from ...events.vocabulary import Ruling, Step
from ...projections.board import Board
from ..hexes.atlas import Atlas
from .chance import Odds
from .charts import Chart, ChartShape
from .orders import Claim, Order
from .questions import Form, Question
from .rulebook import Rulebook
from .rulings import Impossible, Objections, Refused, Working, advice, listed
from .shapes import HEX, PIECE, WORD, Flag, Number, OneOf, Path, SomeOf, Text
from .sides import Sides
from .sight import Sight, Station
from .table import Table
from .traits import Records, Trait, traits_in

__all__ = [
    "GAME",
    "HEX",
    "NEUTRAL",
    "PIECE",
    "WORD",
    "Atlas",
    "Board",
    "Chart",
    "ChartShape",
    "Claim",
    "Flag",
    "Form",
    "Hex",
    "Impossible",
    "Number",
    "Objections",
    "Odds",
    "OneOf",
    "Order",
    "Path",
    "Question",
    "Records",
    "Refused",
    "Rulebook",
    "Ruling",
    "Scalar",
    "Setup",
    "Sides",
    "Sight",
    "SomeOf",
    "Station",
    "Step",
    "Table",
    "Text",
    "Trait",
    "UnusableInput",
    "Working",
    "advice",
    "hexside",
    "listed",
    "owned",
    "traits_in",
]
