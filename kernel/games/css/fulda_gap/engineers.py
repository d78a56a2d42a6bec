"""What the engineering actions of chapter 11 have in common."""

from ....rules import PIECE, Objections, OneOf, Order
from .. import actions, rally
from ..asking import unless
from ..field import Field


def at_work(t: Field) -> list[str]:
    """The deployed engineers that may still have an action."""
    if "engineers" not in t.memo:
        ready = actions.ready(t)
        t.memo["engineers"] = [id for id in ready if t.counters[id].is_engineer and t.deployed(id)]
    found: list[str] = t.memo["engineers"]
    return found


def cannot(t: Field, verb: str, rule: str, id: str) -> Objections:
    yield from rally.cannot_engineer(t, verb, id)
    yield from unless(not t.counters[id].is_engineer, rule, f"{id} is not an engineer")


def engineer_part(t: Field, rule: str) -> OneOf:
    def wrong(order: Order, id: str) -> Objections:
        return cannot(t, order.verb, rule, id)

    return OneOf("unit", PIECE, lambda _: at_work(t), wrong)


def enemy_within(t: Field, side: str, hex: str, reach: int) -> bool:
    return any(t.atlas.distance(hex, it) <= reach for it in t.held[t.enemy[side]])
