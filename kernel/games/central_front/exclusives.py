"""Every place where the Standard Rules say "see the Exclusive Rules".

A scenario fills in an `Exclusives`. What it leaves out adds nothing to the Standard Rules.
"""

from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from attrs import Factory, frozen
from numpy.typing import NDArray

from ...rules import Form, OneOf, Order, Refused, Working
from .components import ALLOWANCE, Figure, Force, Phase, Side, Stride, Unit
from .ground import Region

if TYPE_CHECKING:
    from .battle import Battle
    from .front import Front

Segment = Callable[["Front"], Awaitable[bool]]
"""Plays one action of the set-up or the Preparation Phase, and says if its segment is over."""


class Choice(NamedTuple):
    """An order that the Phasing Player may give."""

    form: Form
    carry_out: Callable[["Front", Order], Awaitable[None]]


class Halt(NamedTuple):
    """How many hexes of a path are entered, and what then comes to light."""

    after: int
    reveal: Callable[[], None] = lambda: None


@frozen(kw_only=True)
class Terms:
    """What a force moves under, as figures, so that a search can use them."""

    allowance: Figure = ALLOWANCE
    barred: NDArray[np.bool_] | None = None
    """By hex and direction, the steps that `against_step` refuses."""
    tolls: Mapping[str, Figure] = Factory(dict)
    blown: Figure | None = None
    """To cross where a bridge has been destroyed. Without it, that is plain river."""
    ferry: Figure | None = None
    """To cross with no bridge, into or out of one of the `ferries`, or anywhere if that is None."""
    ferries: Collection[str] | None = ()


def _nothing(*_: object) -> tuple[()]:
    return ()


async def _uninterrupted(_: "Front", __: Side, path: Sequence[str]) -> Halt:
    return Halt(len(path))


async def _unjammed(_: "Front", __: "Battle", ___: Working) -> bool:
    return False


@frozen(kw_only=True)
class Exclusives:
    # 3.0 and 4.0
    turns: int
    west_edge: int = 0
    describe: Callable[["Front", Unit], Unit]
    """Adds what the title says of a counter."""
    segments: Callable[["Front"], Mapping[Phase, Segment]]
    """Those that are played this turn."""
    choices: Callable[["Front"], Iterable[Choice]] = _nothing
    closing: Callable[["Front"], object] = _nothing
    """Run as each Player Phase ends."""
    judge: Callable[["Front"], None]
    """Ends the game."""
    objectives: Mapping[str, int] = Factory(dict)

    # 5.26, 5.41
    restraints: Callable[["Front", str], Iterable[Refused]] = _nothing
    """Why a unit may not spend Operation Points."""
    terms: Callable[["Front", Force], Terms]
    against_step: Callable[["Front", Sequence[str], str, str, Stride], Iterable[Refused]] = _nothing
    interruption: Callable[["Front", Side, Sequence[str]], Awaitable[Halt]] = _uninterrupted
    exits: Callable[["Front"], Region] | None = None
    against_exit: Callable[["Front", str], Iterable[Refused]] = _nothing
    exited: Callable[["Front", str, str], object] = _nothing
    """Scores a unit that has left from a hex."""
    destroyed: Callable[["Front", str], object] = _nothing

    # 8.0 and 10.0
    attack_parts: Callable[["Front"], Iterable[OneOf]] = _nothing
    against_attack: Callable[["Front", "Battle"], Iterable[Refused]] = _nothing
    jams: Callable[["Front", "Battle", Working], Awaitable[bool]] = _unjammed
    """Whether the defender loses step 3 of the combat."""
    weakened: Callable[["Front", str], Figure | None] = lambda *_: None
    """The strength of a defender that may neither use its own nor fire."""
    shifts: Callable[["Front", "Battle"], Iterable[Figure]] = _nothing
    forfeits_advance: Callable[["Front", "Battle"], bool] = lambda *_: False
    unsupported: Callable[["Front", "Battle"], Iterable[Refused]] = _nothing
    """Why the defenders can have no help from outside their hex."""
    against_fire: Callable[["Front", str, str], Iterable[Refused]] = _nothing
    """Why a unit cannot support a combat in a hex. For one that is off the map, this is all."""
    chemicals: Callable[["Front", Side], Figure]
    """The side's column shifts, or 0 if it may not use them."""
    air_points: Callable[[Side], Figure] | None = None

    # 11.0 and 12.0
    sources: Callable[["Front", Side], Region]
    no_supply: Callable[["Front", Side], Iterable[str]] = _nothing
    """Hexes that a side's supply lines may not enter."""
    recovery: Callable[["Front", str, Callable[[], bool]], Figure | None]
    """The FP's that a unit sheds, where that is not just as 9.2 has it, given a test of supply."""
    entries: Callable[["Front", Side], Region]
    against_columns: Callable[["Front", Mapping[str, Sequence[str]]], Iterable[Refused]] = _nothing
    """Judges the entry hexes of all of this turn's divisions."""
