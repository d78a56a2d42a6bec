"""What stops a unit from acting at all, in movement and combat alike."""

from ...rules import Impossible, Objections, Refused
from . import components as c
from .components import Arm, Box
from .theater import Theater


def not_ours(t: Theater, id: str, rule: str) -> Objections:
    """Why the phasing player cannot give this unit an order."""
    unit, place = t.units[id], t.place(id)
    if unit.side is not t.phasing:
        yield Impossible(rule, f"{id} is a {unit.side.label} unit, in a {t.phasing.label} phase")
    if place == Box.ELIMINATED:
        yield Impossible("2.11", f"{id} has been eliminated")
    if place not in t.atlas:
        yield Impossible("2.12", f"{id} is not on the map yet: it is in {place}")


def not_ready(t: Theater, id: str, verb: str) -> Objections:
    if t.units[id].arm is Arm.TERRITORIAL:
        yield Refused("11.11", f"{id} is territorial, and may never {verb}")
    if t.get(c.LANDED, id):
        yield Refused("11.4", f"{id} landed this turn, and may not {verb}")
