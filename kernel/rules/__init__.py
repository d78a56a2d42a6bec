"""The toolkit that a game's rules are written with. docs/architecture.md shows it in use."""

from ...events.errors import UnusableInput
from ...events.setup import GAME, Hex, Scalar, Setup
from ...events.vocabulary import Ruling, Step
from ...projections.board import Board
from ..hexes.atlas import Atlas
from .charts import Chart, ChartShape
from .orders import Claim, Order
from .questions import Form, Question
from .rulebook import Rulebook
from .rulings import Impossible, Objections, Refused, Working, advice, listed
from .shapes import HEX, PIECE, WORD, Flag, Number, OneOf, Path, SomeOf
from .table import Table
from .traits import Trait

__all__ = [
    "GAME",
    "HEX",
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
    "OneOf",
    "Order",
    "Path",
    "Question",
    "Refused",
    "Rulebook",
    "Ruling",
    "Scalar",
    "Setup",
    "SomeOf",
    "Step",
    "Table",
    "Trait",
    "UnusableInput",
    "Working",
    "advice",
    "listed",
]
