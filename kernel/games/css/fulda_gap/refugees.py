"""Chapter 21: refugees, and the harm that comes to them and to downed pilots."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import count

from ....rules import HEX, NEUTRAL, Atlas, Working, hexside
from .. import components as c
from ..asking import offer
from ..attacks import ALWAYS_MISSES, DIRECT, FIRED, INDIRECT, OPPORTUNITY, Attack
from ..components import Box, Kind
from ..dice import at_most
from ..events import create
from ..field import Field
from ..going import ENTERING, GOING, Force, Going
from ..score import award
from ..seams import QUALMS, Chapter, ChitKind, Interruption
from .air import pilots
from .banks import parts
from .bridges import BLOWN, open_bridges
from .contamination import CHEMICAL, FALLOUT, Chemical
from .features import EAST_GERMANY, hexes_having
from .figures import figure
from .others import PILOT, REFUGEE, in_hex, on_map
from .sides import NATO, SOVIET

KIND = "refugees"
_BLAME = {SOVIET.side: 1, NATO.side: 10}
"""24.2: what killing refugees gives the other side."""


def endangers(t: Field, hex: str) -> bool:
    """Whether fire at a hex would put refugees at risk."""
    return any(t.atlas.distance(t.place(id), hex) <= 1 for id in on_map(t, REFUGEE))


def civilians_near(t: Field, hex: str, reach: int) -> list[str]:
    every = (*on_map(t, REFUGEE), *on_map(t, PILOT))
    return [id for id in every if t.atlas.distance(t.place(id), hex) <= reach]


async def _exodus(t: Field, _chit: str) -> None:
    """21.0."""
    if refugees := on_map(t, REFUGEE):
        onward = _roads_west(t)
        for id in refugees:
            _flee(t, id, onward)
    await pilots.evade(t)
    await _take_to_the_road(t)


REFUGEES = Chapter(
    chits={"refugee": ChitKind(_exodus, standing=True)},
    verbs={"flee": ("21.2", "by the Soviet player, on the refugee chit")},
)


def _roads_west(t: Field) -> dict[str, str]:
    """The next hex on the shortest road to a NATO reinforcement hex, which leads to itself."""
    onward = {it: it for it in t.having(c.ENTRY) if t.get(c.ENTRY, it) == NATO.side}
    blown = set(t.having(BLOWN)) - {hexside(*ends) for ends in open_bridges(t, ())}
    queue = deque(onward)
    while queue:
        here = queue.popleft()
        for there in t.atlas.neighbours[here]:
            road = any(c.WAYS.get(it) == c.ROAD for it in t.atlas.between(here, there))
            cut = road and (hexside(here, there) in blown or parts(t, there, here, onward[here]))
            if road and not cut and there not in onward:
                onward[there] = here
                queue.append(there)
    return onward


def _flee(t: Field, id: str, onward: Mapping[str, str]) -> None:
    w, path = Working(), [t.place(id)]
    points = w.count(
        "21.1", "movement allowance", t.get(c.MOVE, id) or figure(t, "refugee-move", w)
    )
    w.rests_on("fg-refugee-roads")
    while len(path) <= 2 * points and (hex := onward.get(path[-1], path[-1])) != path[-1]:
        if hex in t.held[SOVIET.side] or t.get(c.ON_FIRE, hex):
            break
        path.append(hex)
    if t.get(c.ENTRY, path[-1]) == NATO.side:
        t.rule(KIND, id, "safe", f"{id} reaches {t.named(path[-1])}, and leaves the map.", w)
        t.move(id, Box.REMOVED, path[1:])
    elif len(path) > 1:
        t.rule(KIND, id, "moved", f"{id} flees along the road to {t.named(path[-1])}.", w)
        t.move(id, path[-1], path[1:-1])


@lru_cache(maxsize=8)
def _western_towns(atlas: Atlas) -> Sequence[str]:
    east = hexes_having(atlas, EAST_GERMANY)
    return [
        it for it in atlas.ids if atlas.hexes[it].terrain in ("town", "city") and it not in east
    ]


def _threatened(t: Field) -> list[str]:
    """21.2: the West German towns and cities that would empty."""
    lasting = (it for it in t.having(CHEMICAL) if t.get(CHEMICAL, it) is Chemical.PERSISTENT)
    poisoned = (*t.having(FALLOUT), *lasting)
    threats = dict.fromkeys(t.held[SOVIET.side], 3) | dict.fromkeys(poisoned, 6)
    return [
        town
        for town in _western_towns(t.atlas)
        if not t.get(c.FIRE_CLEARED, town)
        and any(t.atlas.distance(town, hex) <= reach for hex, reach in threats.items())
    ]


async def _take_to_the_road(t: Field) -> None:
    w = Working()
    if len(on_map(t, REFUGEE)) >= w.count("21.1", "refugee counters", figure(t, "refugees", w)):
        return
    towns, prompt = _threatened(t), "Choose a town or city from which refugees set out"
    best = max(towns, key=lambda it: len(t.held[NATO.side].get(it, ())), default="")
    if hex := await offer(t, SOVIET.side, "flee", "21.2", prompt, towns, best=best, vocabulary=HEX):
        names = (f"refugees-{n}" for n in count(1))
        id = next(it for it in names if not t.find_piece(it) or _is_spare(t, it))
        w.count("21.2", "hex", hex)
        t.rule(KIND, id, "placed", f"Refugees take to the road in {t.named(hex)}.", w)
        if id in t.counters:
            t.move(id, hex)
        else:
            create(t, id, NEUTRAL, hex, {c.TYPE.name: REFUGEE, c.KIND.name: Kind.OTHER.value})


def _is_spare(t: Field, id: str) -> bool:
    return id in t.counters and t.get(c.TYPE, id) == REFUGEE and not t.on_map(id)


def kill(t: Field, side: str, id: str, how: str, w: Working) -> None:
    """`how` follows the words "is eliminated"."""
    w.count("21.3", "eliminated", id)
    t.rule("civilian loss", id, "eliminated", f"{id} is eliminated {how}.", w)
    t.move(id, Box.ELIMINATED)
    if t.get(c.TYPE, id) == REFUGEE:
        award(t, t.enemy[side], _BLAME[side], "24.2", "the refugees that the enemy killed")


async def imperil(t: Field, side: str, ids: Iterable[str], value: int, how: str) -> None:
    """21.3: each is attacked at this value, and any result is fatal."""
    most = min(max(value, 0), ALWAYS_MISSES - 1)
    for id in ids:
        w = Working()
        w.count("21.3", "fire value", value)
        w.rests_on("fg-refugee-own-hex")
        if w.count("21.3", "die", await at_most(t, side, most, "the fate of", id)) <= most:
            kill(t, side, id, how, w)
        else:
            t.rule("civilian loss", id, "unharmed", f"{id} is not harmed {how}.", w)


@REFUGEES.at(FIRED)
async def _stray_rounds(t: Field, attack: Attack) -> None:
    if attack.kind in (DIRECT, OPPORTUNITY, INDIRECT):
        near = civilians_near(t, attack.hex, 1)
        await imperil(t, attack.side, near, attack.value, f"by the fire of {attack.by}")


@REFUGEES.at(ENTERING)
def _overrun(t: Field, force: Force, hex: str) -> Interruption | None:
    if force.side != SOVIET.side:
        return None
    refugees = in_hex(t, REFUGEE, hex)

    async def overrun() -> None:
        for id in refugees:
            if t.place(id) == hex:
                kill(t, force.side, id, f"as {force.units[0]} enters {hex}", Working())

    return overrun if refugees else None


@REFUGEES.at(GOING)
def _choked_roads(t: Field, force: Force, going: Going) -> None:
    hexes = going.unpaved if force.side == NATO.side else going.deadly
    hexes.update(map(t.place, on_map(t, REFUGEE)))


@REFUGEES.at(QUALMS)
def _hold_fire(t: Field, side: str, order: str) -> bool:
    """NATO risks no refugees, at 10 points each."""
    verb, _, rest = order.partition(" ")
    if side != NATO.side:
        return False
    if verb in ("fire", "shell", "react", "rake"):
        return endangers(t, rest.partition(" at ")[2].split()[0])
    return verb in ("assault", "storm") and " guns " in rest and endangers(t, rest.split()[0])
