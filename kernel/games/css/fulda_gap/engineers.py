"""What the engineering actions of chapter 11 have in common."""

from collections.abc import Sequence

from ....rules import PIECE, Objections, OneOf, Order
from .. import actions, rally
from ..asking import unless
from ..field import Field, per_position, per_roster


@per_roster
def _engineers(t: Field) -> Sequence[str]:
    return sorted(id for id, it in t.counters.items() if it.is_engineer)


@per_position
def at_work(t: Field) -> Sequence[str]:
    """The deployed engineers that may still have an action."""
    ready = actions.ready(t)
    return [id for id in _engineers(t) if id in ready and t.deployed(id)]


def cannot(t: Field, verb: str, rule: str, id: str) -> Objections:
    yield from rally.cannot_engineer(t, verb, id)
    yield from unless(not t.counters[id].is_engineer, rule, f"{id} is not an engineer")


def engineer_part(t: Field, rule: str) -> OneOf:
    def wrong(order: Order, id: str) -> Objections:
        return cannot(t, order.verb, rule, id)

    return OneOf("unit", PIECE, lambda _: at_work(t), wrong)
