"""What the attacks that are not ordinary fire may be aimed at."""

from collections.abc import Sequence

from ..field import Field
from ..shots import exposed, pick_target
from .others import HELICOPTER, in_hex, on_map


def hard_targets(t: Field, hex: str) -> list[str]:
    """Those that can be singled out (8.2). A helicopter at its base is one (29.9)."""
    return [*(it for it in exposed(t, hex) if t.face(it).hard), *in_hex(t, HELICOPTER, hex)]


def hexes_with(t: Field, side: str) -> list[str]:
    """Where a side has a unit or a helicopter."""
    bases = (t.place(id) for id in on_map(t, HELICOPTER) if t.side(id) == side)
    return sorted({*t.held[side], *bases})


def armor_of(t: Field, side: str, hexes: Sequence[str]) -> list[str]:
    """A side's hard targets in these hexes."""
    return [id for hex in hexes for id in hard_targets(t, hex) if t.side(id) == side]


async def target_in(t: Field, attacker: str, hex: str, among: Sequence[str]) -> str:
    """8.3.1: the target unit of an attack on a hex. Its owner picks, unless all are in column."""
    return await pick_target(t, attacker, hex, among, firer_picks=not any(map(t.deployed, among)))
