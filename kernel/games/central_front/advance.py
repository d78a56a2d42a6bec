"""Case 8.9: advance after combat."""

from collections.abc import Sequence

from attrs import evolve, field, frozen

from ...rules import (
    HEX,
    PIECE,
    Form,
    Impossible,
    Objections,
    Order,
    Path,
    Question,
    Refused,
    SomeOf,
    Working,
    listed,
)
from . import march_order
from .battle import Battle
from .components import Arm, Stride
from .costs import against_crossing
from .friction import merge
from .front import Front
from .ground import NO_BRIDGE, Hexes
from .stacking import crowding, mixing


@frozen
class Advance:
    t: Front
    battle: Battle
    waiting: Sequence[str]
    vacated: Hexes
    """The path of retreat, which begins with the defenders' hex."""
    length: int
    """The hexes allowed in all."""
    come: Hexes = ()
    """Those entered already, by units that were stopped by something that came to light."""
    _paths: dict[tuple[str, ...], dict[str, Hexes]] = field(init=False, factory=dict)

    @property
    def left(self) -> int:
        return self.length - len(self.come)

    def form(self) -> Form:
        units = SomeOf("unit", PIECE, lambda _: self.waiting, self._against_unit)
        path = Path(
            "path",
            HEX,
            lambda order: list(self.paths(order.some("unit"))),
            lead="to",
            way_to=lambda order, hex: self.paths(order.some("unit"))[hex],
            fill=self._fill,
            check=self._against_path,
        )
        return Form("advance", "8.9", units, path)

    def paths(self, ids: tuple[str, ...]) -> dict[str, Hexes]:
        """A way to each hex where these units could stop."""
        if ids not in self._paths:
            found: dict[str, Hexes] = {}
            seen, paths = set[tuple[str, bool]](), list[Hexes]([()])
            for _ in range(self.left):
                longer = [(*it, hex) for it in paths for hex in self._next_hexes(it)]
                paths = []
                for path in longer:
                    key = path[-1], self._is_on_path(path)
                    if key not in seen and not next(self._against_step(ids, path), None):
                        seen.add(key)
                        paths.append(path)
                        if not next(self._against_end(ids, path), None):
                            found.setdefault(path[-1], path)
            self._paths[ids] = found
        return self._paths[ids]

    def _next_hexes(self, path: Hexes) -> Sequence[str]:
        whole = self.come + path
        return self.t.ground.neighbours[whole[-1]] if whole else self.vacated[:1]

    def _is_on_path(self, path: Hexes) -> bool:
        return (whole := self.come + path) == self.vacated[: len(whole)]

    def _against_unit(self, so_far: Order, id: str) -> Objections:
        t, ids = self.t, so_far.some("unit")
        if id not in self.waiting:
            rule = "8.96" if t.units[id].is_support else "8.9"
            yield Impossible(rule, f"{id} may not advance now: only {listed(self.waiting)} may")
        if ids and t.place(id) != t.place(ids[0]):
            yield Impossible(
                "8.98", f"{id} and {ids[0]} are not in one hex, and advance separately"
            )

    def _fill(self, order: Order, waypoints: Sequence[str]) -> Sequence[str]:
        ids = order.some("unit")
        if not {*ids} <= {*self.waiting}:
            return waypoints
        if len(waypoints) > 1:
            return self.t.ground.beeline(self.t.place(ids[0]), waypoints)
        if found := self.paths(ids).get(end := waypoints[0]):
            return found
        start = self.t.place(ids[0])
        is_direct = self.come or end in self.t.atlas.neighbours[start]
        return self.t.ground.beeline(start, waypoints if is_direct else (self.vacated[0], end))

    def _against_path(self, order: Order) -> Objections:
        ids, path = order.some("unit"), order.some("path")
        if len(path) > self.left:
            rule = "8.91" if self.t.still_on_map(self.battle.defenders) else "8.92"
            yield Refused(rule, f"that is {len(path)} hexes, and the advance may be {self.left}")
        for length in range(1, len(path) + 1):
            yield from self._against_step(ids, path[:length])
        yield from self._against_end(ids, path)

    def _against_step(self, ids: tuple[str, ...], path: Hexes) -> Objections:
        """To the last step of a path."""
        t, side = self.t, self.battle.side
        here, there = (t.place(ids[0]), *path)[-2:]
        if there not in t.ground.neighbours[here]:
            yield Impossible("8.94", f"{there} is not next to {here}, or is out of play")
        if t.holds(side.enemy, there):
            yield Impossible("5.21", f"the enemy holds {there}")
        yield from against_crossing(t, ids, here, there)
        yield from march_order.against_route(t, ids, path)
        if is_first := len(self.come + path) == 1:
            if there != self.vacated[0]:
                yield Refused("8.94", f"an advance begins with {self.vacated[0]}")
        elif t.way(here, there) & NO_BRIDGE:
            yield Refused("8.99", f"no bridge crosses the river from {here} to {there}")
        if not self._is_on_path(path[:-1]) and t.controllers(side, here, self.battle.lapsed):
            yield Refused("8.94", f"{here} is off the path of retreat and in an enemy zone")
        stride = Stride.OCCUPY if is_first else Stride.ADVANCE
        yield from t.exclusive.against_step(t, ids, here, there, stride)

    def _against_end(self, ids: tuple[str, ...], path: Hexes) -> Objections:
        t = self.t
        if path[-1] == t.place(ids[0]):
            yield Refused("8.94", f"that ends in {path[-1]}, where it began")
        for refusal in (*crowding(t, ids, path[-1]), *mixing(t, ids, path[-1])):
            yield Refused("8.98", refusal.reason)
        yield from march_order.against_path(t, ids, path)


async def offer_advance(
    t: Front, battle: Battle, beside: Sequence[str], vacated: Hexes, length: int
) -> None:
    """`beside` are the attackers, and whoever was stacked with them (8.96, 8.97)."""
    units = map(t.units.__getitem__, t.still_on_map(beside))
    waiting = [it.id for it in units if it.arm is not Arm.HELICOPTER and not it.is_fixed]
    await _offer(Advance(t, battle, waiting, vacated, length))


async def _offer(advance: Advance) -> None:
    while advance.waiting:
        order = await advance.t.ask(_question(advance))
        if order.verb == "decline":
            return
        await _carry_out(advance, order)
        waiting = [id for id in advance.waiting if id not in order.some("unit")]
        advance = evolve(advance, waiting=waiting)


def _question(advance: Advance) -> Question:
    t, battle, waiting = advance.t, advance.battle, advance.waiting
    hexes = "1 hex" if advance.left == 1 else f"up to {advance.left} hexes"
    where = " more" if advance.come else f", first into {t.named(advance.vacated[0])}"
    prompt = f"{listed(waiting)} may advance {hexes}{where}"
    forms = advance.form(), Form("decline", "8.98")
    forced = None if any(advance.paths((id,)) for id in waiting) else "decline"
    return Question(battle.side, "advance", battle.target, prompt, "8.9", forms, "decline", forced)


async def _carry_out(advance: Advance, order: Order) -> None:
    t, ids, w = advance.t, order.some("unit"), Working()
    halt = await t.exclusive.interruption(t, advance.battle.side, order.some("path"))
    path = order.some("path")[: halt.after]
    if t.still_on_map(advance.battle.defenders):
        w.count("8.91", "hexes allowed, as retreated", advance.length)
    else:
        w.rests_on("exact-kill")
        w.count("8.92", "hexes allowed, as the result left over", advance.length)
    t.ground.crossed(path, w)
    w.count("8.94", "path", " ".join(path))
    text = f"{listed(ids)} {'advances' if len(ids) == 1 else 'advance'} to {t.named(path[-1])}."
    t.rule("advance", ids[0], path[-1], text, w, order)
    march_order.follow(t, ids, path)
    for id in ids:
        t.move(id, path[-1], path[:-1])
    halt.reveal()
    if path != order.some("path"):  # 8.93: the zone that it has met may not bind it.
        await _offer(evolve(advance, waiting=ids, come=advance.come + path))
    if staying := [id for id in ids if t.place(id) == path[-1]]:
        merge(t, staying, turning_over=False)
