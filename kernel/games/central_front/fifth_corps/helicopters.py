"""Cases 20.32 and 21.22: Soviet attack helicopters that stay off the map."""

from collections.abc import Iterator

from ....rules import PIECE, Form, Impossible, Objections, Order, Refused, SomeOf, Working, listed
from ..components import Arm, Box, Side
from ..entry import due
from ..exclusives import Choice
from ..front import Front

_RANGE = 20


def choices(t: Front, rule: str) -> Iterator[Choice]:
    waiting = [id for id in due(t) if t.units[id].arm is Arm.HELICOPTER]
    if not waiting or t.phasing is not Side.PACT:
        return

    def unless(_: Order, id: str) -> Objections:
        if id not in waiting:
            yield Impossible(rule, f"{id} is not an attack helicopter that is due to enter")

    async def station(t: Front, order: Order) -> None:
        ids, w = order.some("unit"), Working()
        w.rests_on("offmap-heli")
        w.count(rule, "range from the east edge", _RANGE)
        t.rule("station", ids[0], " ".join(ids), f"Staying off the map: {listed(ids)}.", w, order)
        for id in ids:
            t.move(id, Box.OFF_MAP)

    yield Choice(Form("station", rule, SomeOf("unit", PIECE, lambda _: waiting, unless)), station)


def against_fire(t: Front, id: str, target: str, rule: str) -> Objections:
    if t.place(id) == Box.OFF_MAP:
        distance = min(t.atlas.distance(hex, target) for hex in t.ground.edges["east"])
        if distance > _RANGE:
            yield Refused(
                rule, f"{target} is {distance} hexes from the east edge, too far for {id}"
            )
