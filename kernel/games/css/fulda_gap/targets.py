"""What the attacks that are not ordinary fire may be aimed at."""

from collections.abc import Mapping, Sequence

from ..field import Field, per_zones
from ..shots import exposed, pick_target
from .others import HELICOPTER, in_hex, on_map


def hard_targets(t: Field, hex: str) -> list[str]:
    """Those that can be singled out (8.2). A helicopter at its base is one (29.9)."""
    return [*(it for it in exposed(t, hex) if t.face(it).hard), *in_hex(t, HELICOPTER, hex)]


def hexes_with(t: Field, side: str) -> list[str]:
    """Where a side has a unit or a helicopter."""
    bases = (t.place(id) for id in on_map(t, HELICOPTER) if t.side(id) == side)
    return sorted({*t.held[side], *bases})


@per_zones
def armor_of(t: Field, side: str) -> Mapping[str, Sequence[str]]:
    """A side's hard targets, by hex and in order."""
    found: dict[str, list[str]] = {}
    for hex, units in t.held[side].items():
        if hard := [id for id in units if t.faces[id].hard and id in exposed(t, hex)]:
            found[hex] = hard
    for id in on_map(t, HELICOPTER):
        if t.side(id) == side:
            found.setdefault(t.place(id), []).append(id)
    return dict(sorted(found.items()))


async def target_in(t: Field, attacker: str, hex: str, among: Sequence[str]) -> str:
    """8.3.1: the target unit of an attack on a hex. Its owner picks, unless all are in column."""
    return await pick_target(t, attacker, hex, among, firer_picks=not any(map(t.deployed, among)))
