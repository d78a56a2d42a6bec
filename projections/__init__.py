"""What is derived from events: the board, seeking, side views and the narrative."""

from .board import Board, Piece
from .folding import fold
from .timeline import Timeline
from .views import seen_by

__all__ = ["Board", "Piece", "Timeline", "fold", "seen_by"]
