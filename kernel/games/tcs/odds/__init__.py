"""The odds that the engine cannot play out: close combat, and a Morale Check by itself.

They are worked out on copies of the units, with the same functions that resolve a fire in play.
"""

from .duel import Model, chance_of_taking
from .quoting import quote

__all__ = ["Model", "chance_of_taking", "quote"]
