"""Section 18: NATO's demolitions, and Soviet engineers at rivers."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ....rules import HEX, Form, Impossible, Objections, OneOf, Order, Refused, Working, hexside
from .. import components as c
from ..components import Figure, Force, Side
from ..exclusives import Choice
from ..front import Front
from ..ground import NO_BRIDGE, RIVER, Ground
from .counters import TRIED

BLOWN_BRIDGE = {
    Side.NATO: Figure("18.14", "a destroyed bridge", 8, "blown-bridge"),
    Side.PACT: Figure("18.14", "a destroyed bridge", 4, "blown-bridge"),
}
FERRY = Figure("18.2", "the river, with engineers", 2)
_FAILS_ON = 6


def ferries(t: Front, force: Force) -> list[str] | None:
    """The hexes where engineers help this force over a river. None is everywhere."""
    if force.side is Side.NATO:
        return []
    if any(id in t.engineers for id in force.ids):
        return None
    return [t.place(id) for id in t.still_on_map(t.engineers) if t.units[id].side is Side.PACT]


@lru_cache(maxsize=8)
def demolishable(ground: Ground) -> dict[str, tuple[str, str]]:
    """The bridges in West Germany, by hexside."""
    in_reach = ground.in_play - ground.east_bloc
    return {hexside(*ends): ends for ends in ground.bridges if in_reach.issuperset(ends)}


def standing(t: Front) -> list[tuple[str, str]]:
    """Those that NATO may still try this turn."""
    blown, tried = t.board.traits[c.BLOWN.name], t.board.traits[TRIED.name]
    bridges = demolishable(t.ground).items()
    return [ends for side, ends in bridges if side not in blown and side not in tried]


def choices(t: Front) -> Iterator[Choice]:
    if t.phasing is not Side.NATO:
        return

    def near_banks(_: Order) -> Sequence[str]:
        return list(dict.fromkeys(first for first, _ in standing(t)))

    def against_bridge(so_far: Order, second: str) -> Objections:
        first = so_far.one("hex")
        side = hexside(first, second)
        if t.way(first, second) & (RIVER | NO_BRIDGE) != RIVER:
            yield Impossible("18.1", f"no bridge stands between {first} and {second}")
        if side not in demolishable(t.ground):
            yield Refused("18.1", "that bridge is not in West Germany, or is out of play")
        if t.get(TRIED, side):
            yield Refused("18.11", "that bridge has been tried this turn")

    parts = (
        OneOf("hex", HEX, near_banks, lambda *_: iter(())),
        OneOf(
            "other", HEX, lambda it: t.atlas.neighbours[it.one("hex")], against_bridge, lead="to"
        ),
    )
    late = [] if t.is_initial else [Refused("18.1", "bridges are blown only in the initial phase")]
    yield Choice(Form("demolish", "18.1", *parts, unless=late, settled_by="demolition"), _demolish)


async def _demolish(t: Front, order: Order) -> None:
    first, second, w = order.one("hex"), order.one("other"), Working()
    side = hexside(first, second)
    w.rests_on("remote-demolition")
    w.uses("hexsides")
    die = w.count("18.1", "die", await t.roll(Side.NATO, "the bridge", f"{first}-{second}"))
    outcome = w.count("18.1", "the bridge is", "intact" if die == _FAILS_ON else "destroyed")
    text = f"The bridge from {t.named(first)} to {t.named(second)} is {outcome}."
    t.rule("demolition", side, outcome, text, w, order)
    t.set(TRIED if die == _FAILS_ON else c.BLOWN, True, side)
