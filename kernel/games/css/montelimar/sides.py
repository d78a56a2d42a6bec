"""The Allies and the Germans."""

from functools import partial

from ....rules import Trait, owned
from ..title import Seat

_seat = partial(
    Seat,
    rested_at=3,
    weary_at=5,
    no_formation_chits_at=3,
    no_chits_at=2,
    assault_guns=3,
    immediate_guns=3,
)
ALLIED = _seat(
    side="allied",
    label="Allied",
    drink=Trait("bourbon", int, 0, "game", limits=(0, 1)),
    sustains_below=6,
    fires_for_effect=True,
    retries_flares=True,
)
GERMAN = _seat(
    side="german",
    label="German",
    drink=Trait("cognac", int, 0, "game", limits=(0, 1)),
    sustains_below=8,
    tank_smoke=True,
    scores_kills=False,
)

BUTLER, SUDRE, PARENT = (owned(ALLIED.side, it) for it in ("Butler", "Sudre", "36ID"))
"""The divisions that rules name. Butler's units go to the last."""
