"""What decides: procedures, dice, packs, bots, the numba core and the games."""

from .engine.game import Game
from .rules.rulings import Malformed, Refused

__all__ = ["Game", "Malformed", "Refused"]
