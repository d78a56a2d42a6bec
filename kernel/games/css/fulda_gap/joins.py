"""Where the air game joins this title's other chapters."""

from collections.abc import Awaitable, Callable, Sequence

from ..field import Field, Seam
from ..seams import Done

BOMBERS = Seam[Callable[[Field, str], Sequence[str]]]("a side's nuclear-capable aircraft")
SORTIE = Seam[Callable[[Field, str], Awaitable[bool]]]("whether a bomber reaches the battlefield")
FLIGHT = Seam[Callable[[Field], Done]]("downed pilots move on the refugee chit")
