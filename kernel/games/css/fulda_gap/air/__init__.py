"""Chapter 29: the air game, helicopters and downed pilots."""

from .bases import BASES
from .helicopters import HELICOPTERS
from .parked import PARKED
from .phase import AIRPOWER
from .pilots import PILOTS

CHAPTERS = (AIRPOWER, BASES, HELICOPTERS, PARKED, PILOTS)
