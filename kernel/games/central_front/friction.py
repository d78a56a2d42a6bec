"""Section 9 and Case 7.3: gaining Friction Points, and sharing them in a stack."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ...rules import Working, listed
from . import components as c
from .components import EXHAUSTED, Box
from .front import Front


class Wear(NamedTuple):
    level: int
    is_flipped: bool


def wear(t: Front, id: str) -> Wear:
    return Wear(t.level(id), t.is_flipped(id))


def record(t: Front, id: str, level: int, *, flip: bool = False) -> None:
    """9.3, 9.34: by marker, unless asked to flip or the markers go no higher."""
    t.set(c.FRICTION, level, id)
    if flip or level >= EXHAUSTED:
        t.set(c.FLIPPED, True, id)


def gain(
    t: Front, ids: Iterable[str], points: int, rule: str, why: str, w: Working | None = None
) -> None:
    """Each unit gains so many FP's by marker, and may die of them (8.56)."""
    if not points:
        return
    in_play = [id for id in ids if t.place(id) in t.atlas or t.place(id) == Box.OFF_MAP]
    for id in in_play:
        own = Working()
        if w:
            own.add(w)
        level = own.count("9.32", "FP level", t.level(id)) + own.count(rule, f"FP's {why}", points)
        if level > t.units[id].most_friction:
            destroy(t, id, f"{id} gains {points} FP {why}, and is destroyed.", own, level)
        else:
            text = f"{id} gains {points} FP {why}, and has {level}."
            t.rule("friction", id, str(level), text, own)
            record(t, id, level)


def destroy(t: Front, id: str, text: str, w: Working, level: int = 0) -> None:
    """`level` is the FP level that did it, if one did."""
    if level:
        w.count("8.56", f"new FP level, of at most {t.units[id].most_friction}", level)
    t.rule("loss", id, "destroyed", text, w)
    t.move(id, Box.ELIMINATED)
    t.exclusive.destroyed(t, id)


def averaged(t: Front, arriving: int, present: int, w: Working) -> int:
    """7.4."""
    level = t.charts["average"].number(present, str(arriving), w)
    return w.count("7.31", f"average of {arriving} and {present}, rounded up", level)


def pooled(t: Front, hex: str, besides: Collection[str] = ()) -> list[str]:
    """The units in a hex that share one FP level."""
    return [id for id in t.stack(hex) if t.units[id].is_pooled and id not in besides]


def on_completion(
    t: Front, ids: Sequence[str], going_on: Collection[str], w: Working
) -> dict[str, Wear]:
    """What would become of these units, and of those they rest with, if they now finished.

    They gain their FP (9.11), and then each hex is averaged (7.3), except for units `going_on`.
    """
    after = {id: Wear(t.level(id) + 1, True) for id in ids}
    for hex in t.hexes_of(ids):
        if hex not in t.stacked:
            continue
        movers = [id for id in pooled(t, hex) if id in ids and after[id].level <= EXHAUSTED]
        hosts = pooled(t, hex, (*ids, *going_on))
        if movers and hosts and t.side(hosts[0]) == t.side(movers[0]):
            w.rests_on("average-order")
            present = max(map(t.level, hosts))
            if not all(t.is_flipped(id) for id in hosts):
                w.count("7.33", f"{listed(hosts)} flipped, at the same level", present)
                if not present:
                    w.rests_on("average-fresh")
            level = averaged(t, max(after[id].level for id in movers), present, w)
            after |= dict.fromkeys((*movers, *hosts), Wear(level, True))
    return after


def complete(t: Front, ids: Sequence[str], going_on: Collection[str] = ()) -> None:
    """5.1, 7.21: these units have spent all that they are going to."""
    if t.options["last-fp-kills"] == "yes":
        for id in (it for it in ids if t.level(it) >= EXHAUSTED):
            w = Working()
            w.rests_on("last-fp-kills")
            level = t.level(id) + w.count("9.11", "FP for spending Operation Points", 1)
            destroy(t, id, f"{id} owes a sixth FP for its operations, and is destroyed.", w, level)
    if not (ids := t.still_on_map(ids)):
        return
    w = Working()
    w.count("9.11", "FP for spending Operation Points", 1)
    after = on_completion(t, ids, going_on, w)
    if any(it.level > EXHAUSTED for it in after.values()):
        w.rests_on("last-fp-kills")
    levels = {id: min(it.level, EXHAUSTED) for id, it in after.items()}
    for id, level in levels.items():
        w.count("9.32", f"{id} FP level", level)
    if len(levels) == 1:
        text = f"{ids[0]} has finished, and has {levels[ids[0]]} FP."
    else:
        now = listed([f"{id} has {level} FP" for id, level in levels.items()])
        text = f"{listed(ids)} {'has' if len(ids) == 1 else 'have'} finished: {now}."
    t.rule("activation", ids[0], " ".join(map(str, levels.values())), text, w)
    for id, level in levels.items():
        record(t, id, level, flip=True)


def merge(t: Front, arrivals: Sequence[str], *, turning_over: bool) -> None:
    """7.4, after a retreat or an advance. With `turning_over`, the stack shows one side."""
    hex = t.place(arrivals[0])
    movers, hosts = [id for id in pooled(t, hex) if id in arrivals], pooled(t, hex, arrivals)
    if not (movers and hosts) or len({wear(t, id) for id in (*movers, *hosts)}) == 1:
        return
    w = Working()
    w.rests_on("average-order")
    level = averaged(t, max(map(t.level, movers)), max(map(t.level, hosts)), w)
    sides = {t.is_flipped(id) for id in (*movers, *hosts)}
    flip = turning_over and len(sides) > 1 and w.count("7.33", "all show their FP side", True)
    text = f"{listed((*movers, *hosts))} share {level} FP in {t.named(hex)}."
    t.rule("average", hex, str(level), text, w)
    for id in (*movers, *hosts):
        record(t, id, level, flip=flip)
