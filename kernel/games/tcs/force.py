"""Chapter 20: a stack that is about to move, what it may spend, and what forbids a move."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property

from ...rules import Flag, Impossible, Objections, Order, Refused, Working, listed
from . import components as c
from .components import Target, Traction
from .field import Field
from .ground import Entry, Gait
from .spotting import uses_terrain
from .tethers import Tethers
from .units import Category, Troop, ids_of, rounded

IMPULSES = 3
NO_IMPULSES = "no-impulses"
_FINISHED = {
    "20.0a": "has retreated in this phase",
    "13.1i": "has fired an SFA",
    "16.1g": "has made AT Rolls",
    "21.3": "has tried to breach a minefield",
    "22.0i": "has been in an assault",
}


def gait_of(troop: Troop) -> Gait:
    traction = Traction.FOOT if troop.traction is Traction.TOW_ONLY else troop.traction
    return Gait(traction.value, climbs=not troop.drives and troop.target is Target.AREA)


def relocate(t: Field, ids: Sequence[str], hex: str, via: Sequence[str] = ()) -> None:
    for id in ids:
        t.move(id, hex, via)


def points(value: Fraction | int) -> int | str:
    """As a player would write it: 3, 2.5 or 14/3."""
    if value.denominator == 1:
        return int(value)
    return str(float(value) if value.denominator == 2 else value)


def finished(t: Field, id: str) -> Objections:
    if rule := t.get(c.DONE, id):
        yield Refused(rule, f"{id} {_FINISHED.get(rule, 'has finished')}, and can do no more")


def uses_impulses(t: Field, troop: Troop) -> bool:
    """20.2e: a vehicle gives them up by moving with other units."""
    is_vehicle = troop.unit.category is Category.VEHICLE
    return is_vehicle and (t.get(c.IMPULSES, troop.id) > 0 or not t.get(c.SPENT, troop.id))


def has_only_loaded(t: Field, id: str) -> bool:
    """5.2a: whether a vehicle has done no more than load or unload, and is in no stack yet."""
    return not (t.get(c.BEGAN, id) or t.get(c.PFAS, id) or t.get(c.CHANGED_MODE, id))


def cannot_spend(t: Field, troop: Troop) -> Objections:
    """Why a unit may spend no more movement points."""
    id = troop.id
    yield from finished(t, id)
    if uses_impulses(t, troop):
        return
    if t.get(c.PFAS, id):
        yield Refused("14.1c", f"{id} has fired a PFA")
    is_free = id in t.get(c.MOVING).split() or t.get(c.DISMOUNTED, id) or troop.hosts
    if t.get(c.BEGAN, id) and not is_free:
        yield Refused("20.0b", f"{id} ended its move when another stack set off")


def cannot_move(t: Field, troop: Troop) -> Objections:
    id = troop.id
    if troop.hosts:
        yield Impossible("24.1", f"{id} is mounted on {listed(troop.hosts)}")
    if not troop.moving:
        yield Refused("20.0a", f"{id} is in Fire Mode")
    if troop.traction is Traction.TOW_ONLY:
        yield Refused("20.0f", f"{id} moves only when it is towed")
    if not troop.is_mobile:
        yield Refused("17.3a", f"{id} is {troop.state.name.capitalize()}")
    yield from cannot_spend(t, troop)


class Force:
    def __init__(
        self,
        t: Field,
        ids: Sequence[str],
        *,
        by_road: bool = True,
        loading: bool = False,
        impulses: bool = True,
    ) -> None:
        """Units that are `loading` or unloading stay part of the stack that they move with."""
        self.t, self.ids, self.by_road = t, tuple(ids), by_road
        self.troops = [t.troop(id) for id in ids]
        self.side = self.troops[0].unit.side
        self.start = self.troops[0].hex if self.troops[0].hex in t.atlas else ""
        self.riders = t.passengers(ids)
        self.gaits = sorted({gait_of(it) for it in self.troops})
        self.by_impulse = impulses and all(uses_impulses(t, it) for it in self.troops)
        under_way = self._under_way()
        self.goes_on = {*ids} <= {*under_way} if loading else sorted(ids) == under_way
        self.used = max(t.get(c.IMPULSES, id) for id in ids)  # 20.2f
        self.run_from, running = (t.get(c.RUN_FROM), ids) if self.goes_on else self._loaded()
        self.run = max((t.get(c.SPENT, id) for id in running), default=Fraction(0))
        """What an impulse stack has spent since it set off."""

    @property
    def everyone(self) -> tuple[str, ...]:
        return (*self.ids, *ids_of(self.riders))

    def _loaded(self) -> tuple[int, Sequence[str]]:
        """24.1b: the impulses that a new stack starts from, and who has loaded in the next."""
        t = self.t
        since = {id: n for id in self.ids if (n := t.get(c.LOADING_FROM, id)) is not None}
        start = max(since.values(), default=self.used)
        running = [id for id in since if since[id] == start]
        if any(t.get(c.IMPULSES, id) > start for id in self.ids if id not in running):
            return self.used, ()
        return start, running

    def _under_way(self) -> list[str]:
        """What is left of the moving stack."""
        troops = self.t.troops(self.t.get(c.MOVING).split())
        return [it.id for it in troops if it.hex == self.start and not it.hosts and it.is_mobile]

    # Points

    def allowance(self, impulses: int) -> int:
        """20.2b, 20.2c: what so many impulses in a row are worth."""
        whole = min(it.allowance for it in self.troops)
        one, two = whole // 3, rounded(Fraction(2 * whole, 3))
        if self.run_from + impulses < IMPULSES:
            return (0, one, two)[impulses]
        doubled = any(self.t.get(c.DOUBLED, id) for id in self.ids)
        return whole - (0, one, two if doubled else 2 * one, whole)[self.run_from]

    def impulses_for(self, run: Fraction) -> int:
        spare = IMPULSES - self.run_from
        return next((n for n in range(1, spare) if run <= self.allowance(n)), spare)

    def left(self, troop: Troop) -> Fraction:
        t = self.t
        if self.by_impulse:
            own = self.allowance(IMPULSES - self.run_from) - self.run
        else:
            own = troop.allowance - t.get(c.SPENT, troop.id)
        for it in self.riders:  # 24.1
            if troop.id in it.hosts:
                own = min(own, (1 - t.get(c.SPENT, it.id) / it.allowance) * troop.allowance)
        return own

    @cached_property
    def is_fresh(self) -> bool:
        """20.0c: whether it still has the whole allowance to give for one hex."""
        return not self.used and not any(self.t.get(c.SPENT, id) for id in self.everyone)

    def entry(self, gait: Gait, origin: str, hex: str) -> Entry:
        """20.1, with smoke (19.1c) and mines (21.2)."""
        entry, now = self.t.ground.entry(origin, hex, gait, self.by_road), self.t.conditions
        extra = 2 * (hex in now.smoke) + 4 * (hex in now.mines)
        return entry._replace(halves=entry.halves + extra) if extra else entry

    def takes_road(self, origin: str, hex: str) -> bool:
        """20.1e."""
        return any(self.t.ground.entry(origin, hex, it, self.by_road).road for it in self.gaits)

    def cost(self, gait: Gait, path: Sequence[str]) -> Fraction:
        steps = zip((self.start, *path), path, strict=False)
        return Fraction(sum(self.entry(gait, *step).halves for step in steps), 2)

    def costs(self, path: Sequence[str]) -> dict[str, Fraction]:
        """By unit. An impulse stack keeps one account, at its dearest rate."""
        by_gait = {gait: self.cost(gait, path) for gait in self.gaits}
        dearest = max(by_gait.values())
        return {it.id: dearest if self.by_impulse else by_gait[gait_of(it)] for it in self.troops}

    def impulse_at(self, path: Sequence[str]) -> int:
        return self.impulses_for(self.run + max(self.costs(path).values()))

    def pay(self, costs: dict[str, Fraction]) -> None:
        """Charge the units that are left, and their passengers in proportion (24.1)."""
        t, alive = self.t, self.t.troops(self.ids)
        for it in self.riders:
            if t.troop(it.id).hosts:
                parts = (costs[h.id] / h.allowance for h in self.troops if h.id in it.hosts)
                t.add(c.SPENT, max(parts) * it.allowance, it.id)
        if not self.by_impulse:
            for it in alive:
                t.add(c.SPENT, costs[it.id], it.id)
            return
        run = self.run + max(costs.values())
        used = min(IMPULSES, self.run_from + self.impulses_for(run))
        t.set(c.RUN_FROM, self.run_from)
        t.mark(c.SPENT, run, ids_of(alive))
        t.mark(c.IMPULSES, used, ids_of(alive))
        if self.run_from == 0:
            t.mark(c.DOUBLED, used == 2, ids_of(alive))

    def set_off(self) -> None:
        """5.2a, 20.0b: this is now the moving stack."""
        t = self.t
        if not self.goes_on:
            t.set(c.MOVING, " ".join(sorted(self.ids)))
            t.set(c.WATCHED_BY, "")
        t.mark(c.LOADING_FROM, None, self.ids)
        if not self.by_impulse:  # 20.2e
            t.mark(c.IMPULSES, 0, [id for id in self.ids if has_only_loaded(t, id)])
        everyone = self.everyone
        staying = [it.id for it in t.at(self.troops[0].hex, self.side) if it.id not in everyone]
        for id in everyone:
            if parted := {it for it in staying if self.began(it) == self.began(id)}:
                parted.update(t.get(c.PARTED_FROM, id).split())
                t.set(c.PARTED_FROM, " ".join(sorted(parted)), id)
            t.set(c.BEGAN, self.began(id), id)
            t.set(c.DISMOUNTED, False, id)

    def note_way(self, path: Sequence[str]) -> None:
        """6.3c. It is noted for all, as who is Unassigned is a secret."""
        t = self.t
        for id in ids_of(t.troops(self.everyone)) if t.uses_command else ():
            passed = {*t.get(c.PASSED, id).split(), self.start, *path[:-1]}
            t.set(c.PASSED, " ".join(sorted(passed - {"", self.began(id)})), id)

    def began(self, id: str) -> str:
        return self.t.get(c.BEGAN, id) or self.t.place(id)

    def has_kept_together(self) -> bool:
        """20.0h: whether it has been one stack since the phase began."""
        everyone = {*self.everyone}
        parted = {it for id in everyone for it in self.t.get(c.PARTED_FROM, id).split()}
        return len({*map(self.began, everyone)}) == 1 and not parted & everyone

    def _goes_on_unloaded(self) -> bool:
        """20.0b: whether it is the moving stack still, with passengers now on foot."""
        rest = sorted(id for id in self.ids if not self.t.get(c.DISMOUNTED, id))
        return rest == self._under_way() and self.has_kept_together()

    # Objections

    def bound_to_impulses(self) -> Objections:
        """20.2e."""
        for id in self.ids:
            if self.t.get(c.IMPULSES, id) and not has_only_loaded(self.t, id):
                reason = f"{id} has used an impulse, and moves only with vehicles"
                yield Refused("20.2e", f"{reason}; its first move may say `{NO_IMPULSES}`")

    def cannot_form(self) -> Objections:
        t, ids = self.t, self.ids
        for it in self.riders:
            if missing := [id for id in it.hosts if id not in ids]:
                yield Impossible("24.1e", f"{it.id} also rides on {listed(missing)}")
        if self.by_impulse or self.goes_on:
            return
        if busy := next(self.bound_to_impulses(), None):
            yield busy
        elif self._goes_on_unloaded():
            return
        elif any(t.get(c.BEGAN, id) != "" and not t.get(c.DISMOUNTED, id) for id in ids):
            stack = listed(self._under_way() or t.get(c.MOVING).split())
            yield Refused("20.0b", f"{stack} set off as a stack, which may not split or be joined")
        elif any(it.drives for it in self.troops) and len({*map(self.began, ids)}) > 1:
            yield Refused("20.2e", "vehicles and other units must begin the phase together")

    def cannot_cross(self, path: Sequence[str], into_enemy: int = 0) -> Objections:
        """The first `into_enemy` hexes are to be assaulted or overrun."""
        t = self.t
        for number, (origin, hex) in enumerate(zip((self.start, *path), path, strict=False)):
            if origin and hex not in t.atlas.neighbours[origin]:
                yield Impossible("20.0c", f"there is no way from {origin} to {hex}")
            if number >= into_enemy and t.at(hex, self.side.enemy):
                yield Impossible("20.0g", f"{hex} holds enemy units")
            for it in self.troops:
                if rule := t.ground.entry(origin, hex, gait_of(it), self.by_road).barred_by:
                    way, w = f"the way from {origin or 'off the map'} to {hex}", Working()
                    uses_terrain(hex, w)
                    if rule == "20.1c":
                        w.rests_on("steep-hex")
                    why = "is too steep for" if rule == "20.1c" else "is prohibited to"
                    yield Refused(rule, f"{way} {why} {it.id}", w)

    def cannot_afford(self, path: Sequence[str], rule: str = "20.0c") -> Objections:
        if len(path) == 1 and self.is_fresh:
            return
        costs = self.costs(path)
        for it in self.troops:
            if costs[it.id] > (left := self.left(it)):
                is_spent = self.by_impulse and self.used
                reason = f"that costs {it.id} {points(costs[it.id])} MP, and it has {points(left)}"
                yield Refused("20.2b" if is_spent else rule, reason, self.working(path))
                return

    def can_step(self) -> bool:
        """Whether the ground and its points allow one more hex. It reads no secrets."""
        steps = ([it] for it in self.t.atlas.neighbours[self.start])
        return any(
            not any(self.cannot_cross(it)) and not any(self.cannot_afford(it)) for it in steps
        )

    @cached_property
    def tethers(self) -> Tethers:
        return Tethers(
            self.t, self.troops, self.start, {it: self.began(it) for it in self.everyone}
        )

    def against(self, path: Sequence[str]) -> Objections:
        yield from self.cannot_cross(path)
        yield from self.cannot_form()
        yield from self.cannot_afford(path)
        yield from self.tethers.against(path)

    def working(self, path: Sequence[str]) -> Working:
        t, w = self.t, Working()
        w.uses("charts", "terrain")
        w.uses("map")
        for id in self.ids:
            w.uses("pieces", id)
        gait = (
            max(self.gaits, key=lambda it: self.cost(it, path)) if self.gaits[1:] else self.gaits[0]
        )
        for origin, hex in zip((self.start, *path), path, strict=False):
            entry = t.ground.entry(origin, hex, gait, self.by_road)
            if t.atlas.between(origin, hex):
                w.uses("hexsides")
            climb = t.ground.contours(origin, hex) if origin and not entry.road else 0
            cost = points(Fraction(entry.halves, 2) - climb)
            w.count(
                "20.1e" if entry.road else "20.1", f"{hex} by road" if entry.road else hex, cost
            )
            if climb:
                w.count("20.1b", f"contours into {hex}", climb)
            if hex in t.conditions.smoke:
                w.count("19.1c", f"smoke in {hex}", 1)
            if hex in t.conditions.mines:
                w.count("21.2", f"mines in {hex}", 2)
        w.count("20.0c", "MP", points(self.cost(gait, path)))
        if len(path) == 1 and any(self.costs(path)[it.id] > self.left(it) for it in self.troops):
            w.rests_on("minimum-move")
        if self.by_impulse:
            w.rests_on("impulse-fractions")
            w.count("20.2c", "impulses used", min(IMPULSES, self.run_from + self.impulse_at(path)))
        return w


Forces = Callable[[Order], Force]


def forces(t: Field) -> Forces:
    """The force that an order names, worked out once for each question."""
    made: dict[tuple[tuple[str, ...], bool, bool], Force] = {}

    def named(order: Order) -> Force:
        ids, by_road = order.some("unit"), not order.flag("off-road")
        impulses = not order.flag(NO_IMPULSES)
        if (key := (ids, by_road, impulses)) not in made:
            made[key] = Force(t, ids, by_road=by_road, impulses=impulses)
        return made[key]

    return named


def without_impulses(force: Forces) -> Flag:
    """The word by which vehicles forgo their impulses (20.2a), to go on beside their riders."""

    def unless(order: Order, _: str) -> Objections:
        if not force(order).by_impulse:
            yield Impossible("20.2a", "this stack has no impulses to forgo")
        yield from force(order).bound_to_impulses()

    return Flag(NO_IMPULSES, unless)
