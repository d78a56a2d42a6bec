"""Chapters 4 and 20: changing Mode, moving, and coming on to the map (27.2)."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache

from ...rules import (
    HEX,
    PIECE,
    WORD,
    Flag,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Path,
    Refused,
    SomeOf,
    Working,
)
from . import components as c
from . import hazards, retreat, sheets
from .components import Box, Mode, Side, Traction
from .field import Field
from .force import (
    IMPULSES,
    Force,
    cannot_move,
    cannot_spend,
    points,
    relocate,
    uses_impulses,
)
from .losses import trim
from .morale import set_mode
from .shooting import not_ours
from .units import Category, Troop, doing, ids_of, rounded

ENTRY_SHIFT = 10
Forces = Callable[[Order], Force]


def forces(t: Field) -> Forces:
    """The force that an order names, worked out once for each question."""
    made = cache(lambda ids, by_road: Force(t, ids, by_road=by_road))
    return lambda order: made(order.some("unit"), not order.flag("off-road"))


def _may_move(t: Field, troop: Troop) -> bool:
    return troop.moving and not troop.hosts and not any(cannot_move(t, troop))


def movers(t: Field, side: Side, also: Callable[[Troop], Objections] | None = None) -> SomeOf:
    """The part of an order that names a stack to move."""
    able = cache(lambda: [it for it in t.on_map(side) if _may_move(t, it)])

    def among(order: Order) -> list[str]:
        named = order.some("unit")
        return [it.id for it in able() if not named or it.hex == t.place(named[0])]

    def unless(order: Order, id: str) -> Objections:
        yield from not_ours(t, side, id, "20.0")
        if (named := order.some("unit")) and t.place(id) != t.place(named[0]):
            yield Impossible("5.2a", f"{id} is not stacked with {named[0]}")
        yield from cannot_move(t, t.troop(id))
        if also:
            yield from also(t.troop(id))

    def rest_of_stack(order: Order) -> list[str]:
        named, stack = order.some("unit"), t.get(c.MOVING).split()
        is_bound = named[0] in stack and not uses_impulses(t, t.troop(named[0]))  # 20.0b
        return [id for id in among(order) if id in stack and id not in named] if is_bound else []

    return SomeOf("unit", PIECE, among, unless, brings=rest_of_stack)


def move_form(t: Field, side: Side, units: SomeOf, force: Forces) -> Form:
    def fill(order: Order, waypoints: Sequence[str]) -> Sequence[str]:
        is_real = all(t.place(id) in t.atlas and id in t.units for id in order.some("unit"))
        return force(order).through(waypoints) if is_real else waypoints

    path = Path(
        "path",
        HEX,
        lambda order: force(order).destinations,
        lead="to",
        way_to=lambda order, hex: force(order).way_to(hex),
        cost=lambda order, hex: max(force(order).costs(force(order).way_to(hex)).values()),
        fill=fill,
        check=lambda order: force(order).against(order.some("path")),
    )
    return Form("move", "20.0", units, Flag("off-road"), path)


async def move(t: Field, order: Order) -> None:
    force, path = (
        Force(t, order.some("unit"), by_road=not order.flag("off-road")),
        order.some("path"),
    )
    verb = ("moves", "move") if force.start else ("enters", "enter")
    text = f"{doing(force.ids, *verb)} {'to' if force.start else 'at'} {t.named(path[-1])}."
    w = force.working(path)
    if not force.start:
        w.count("27.2a", "entry hex", path[0])
    t.rule(
        "move" if force.start else "reinforcement", force.start or path[0], path[-1], text, w, order
    )
    for id in force.everyone:
        set_mode(t, id, Mode.MOVE)
    force.set_off()
    march = March(force)
    for hex in path:
        if not await march.enter(hex, is_last=len(march.path) + 1 == len(path)):
            break
    await march.end()


class March:
    """A force on its way."""

    def __init__(self, force: Force) -> None:
        self.force, self.t = force, force.t
        self.path: list[str] = []
        self._passed: list[str] = []
        """Quiet hexes that the counters have yet to be moved through."""
        self._impulse = force.impulses_for(force.run) if force.by_impulse else 0
        self._watched = set(force.t.get(c.WATCHED_BY).split()) if force.by_impulse else None

    @property
    def here(self) -> str:
        return self.path[-1] if self.path else self.force.start

    def going(self) -> list[str]:
        """Those that can still move, with their passengers."""
        t = self.t
        named = (t.troop(id) for id in self.force.ids)
        ids = [
            it.id
            for it in named
            if it.steps and it.moving and (self._passed or self.here in (it.hex, ""))
            if t.get(c.DONE, it.id) != "20.0a" or not self.path
        ]
        return [*ids, *ids_of(t.passengers(ids))]

    def step(self, hex: str) -> hazards.Arrival:
        """Count a hex as entered. The counters follow with `place`."""
        force, origin, ids = self.force, self.here, self.going()
        self.path.append(hex)
        if self._watched is not None and (impulse := force.impulse_at(self.path)) != self._impulse:
            self._impulse = impulse  # 20.2c
            self._watched.clear()
        return hazards.Arrival(force.side, tuple(ids), origin, hex, force.takes_road(origin, hex))

    def place(self, arrival: hazards.Arrival) -> None:
        relocate(self.t, arrival.ids, arrival.hex, self._passed)
        self._passed = []

    async def enter(self, hex: str, *, is_last: bool = True) -> bool:
        """Returns whether anyone can go on."""
        t, side = self.t, self.force.side
        if t.at(hex, side.enemy):  # It has retreated there since the order was given.
            if self._passed:
                relocate(t, self.going(), self._passed[-1], self._passed[:-1])
            t.note("move", self.here, "stopped", "20.0g", f"The way on is barred at {hex}.")
            return False
        arrival, is_quiet = self.step(hex), hazards.is_quiet(t, side, hex)
        if is_quiet and not is_last:
            self._passed.append(hex)
            return True
        self.place(arrival)
        if is_quiet:
            return True
        broken = t.having(c.BROKE_OFF)
        await hazards.run_gauntlet(t, arrival, self._watched)
        going, newly = self.going(), {*t.having(c.BROKE_OFF)} - {*broken}
        if newly and not is_last and any(t.box_of(id) in newly for id in going):
            t.note("move", hex, "stopped", "17.8c", f"The stack loses its orders in {hex}.")
            return False
        return bool(going)

    async def end(self) -> None:
        t, force = self.t, self.force
        if not self.path:
            return
        costs = force.costs(self.path)
        if len(self.path) == 1 and force.is_fresh:  # 20.0c
            costs = {it.id: min(costs[it.id], Fraction(it.allowance)) for it in force.troops}
        force.pay(costs)
        if self._watched is not None:
            t.set(c.WATCHED_BY, " ".join(sorted(self._watched)))
        if force.by_impulse and not t.at(self.here, force.side.enemy):
            await trim(t, self.here, force.side)
        await sheets.review_move(t, force.side, force.everyone)


# Reinforcements


def entry_hexes(t: Field, id: str) -> list[str]:
    """27.2a."""
    area = t.get(c.ENTRY, id).split() or [it for it in t.atlas.ids if t.ground.is_edge(it)]
    enemy, now = t.units[id].side.enemy, t.conditions
    around = {it for hex in area for it in (hex, *t.atlas.neighbours[hex])}
    if not any(it in now.zones or it in now.mines or t.at(it, enemy) for it in around):
        return area
    near = {it for hex in area for it in t.atlas.within(hex, ENTRY_SHIFT)}
    return sorted(it for it in near if t.ground.is_edge(it) or it in area)


def due(t: Field, side: Side) -> list[str]:
    waiting = (id for id in t.stack(Box.ARRIVING) if t.units[id].side is side)
    return [id for id in waiting if t.get(c.ARRIVES, id) <= t.turn and not t.troop(id).hosts]


def enter_form(t: Field, side: Side, force: Forces) -> Form:
    def not_due(_: Order, id: str) -> Objections:
        if id not in t.roster[side] or t.place(id) != Box.ARRIVING:
            yield Impossible("27.2a", f"{id} is not an {side.label} reinforcement")
        if t.troop(id).hosts:
            yield Impossible("24.1", f"{id} is mounted, and comes with its carrier")
        if t.get(c.ARRIVES, id) > t.turn:
            yield Refused("27.2a", f"{id} arrives on turn {t.get(c.ARRIVES, id)}")
        if t.troop(id).traction is Traction.TOW_ONLY:
            yield Refused("20.0f", f"{id} moves only when it is towed")
        for it in (id, *ids_of(t.passengers([id]))):
            if t.is_unassigned(it) and not t.get(c.PRELIMINARY, it):
                yield Refused(
                    "27.2b", f"{it} has no implemented Op Sheet or Preliminary Instructions"
                )

    def barred(order: Order, hex: str) -> Objections:
        yield from force(order).cannot_cross([hex])
        yield from force(order).cannot_form()
        for id in order.some("unit"):
            if hex not in entry_hexes(t, id):
                yield Refused("27.2a", f"{hex} is outside the entry area of {id}")

    where = OneOf("path", HEX, lambda order: entry_hexes(t, order.one("unit")), barred, lead="at")
    units = SomeOf("unit", PIECE, lambda _: due(t, side), not_due)
    return Form("enter", "27.2a", units, Flag("off-road"), where)


# Mode

MODES = ("fire", "move", "drive")
"""`drive` is Move Mode on Integrated Carriers (24.2c)."""


def mode_of(troop: Troop) -> str:
    return "drive" if troop.motorized else "move" if troop.moving else "fire"


def mode_cost(troop: Troop, mode: str) -> tuple[str, Fraction]:
    """The rule, and the cost in the points of the faster Mode."""
    unit = troop.unit
    if unit.category in (Category.VEHICLE, Category.CARRIER):
        return "4.1b", Fraction(unit.movement * (mode == "fire"), 3)
    if troop.moving and mode != "fire":
        return "24.2c", Fraction(0)
    if "drive" in (mode, mode_of(troop)):
        return "24.2d", Fraction(rounded(Fraction(unit.carrier_movement, 2)))
    return "4.1a", Fraction(rounded(Fraction(unit.movement * (mode == "move"), 2)))


def mode_locked(troop: Troop) -> Objections:
    if troop.state:
        yield Refused("4.1c", f"{troop.id} is {troop.state.name.capitalize()}")
    if troop.fired:
        yield Refused("4.1c", f"{troop.id} is marked Fired")


def cannot_change(t: Field, troop: Troop, mode: str) -> Objections:
    id, unit = troop.id, troop.unit
    if mode == mode_of(troop):
        yield Impossible("4.0", f"{id} is in that Mode already")
    if troop.hosts:
        yield Impossible("24.1b", f"{id} stays in Move Mode while it is mounted")
    if mode == "drive" and not unit.carrier_movement:
        yield Impossible("24.2b", f"{id} has no Integrated Carriers")
    yield from mode_locked(troop)
    rule, cost = mode_cost(troop, mode)
    yield from cannot_spend(t, troop)
    spent = t.get(c.SPENT, id)
    if uses_impulses(t, troop):
        if t.get(c.IMPULSES, id) == IMPULSES:
            yield Refused("20.2d", f"{id} has used its three impulses")
        return
    has_chosen = t.get(c.CHANGED_MODE, id) or (troop.moving and spent)
    if mode != "fire" and unit.carrier_movement and has_chosen:
        yield Refused("24.2c", f"{id} has chosen its type of movement for this phase")
    whole = unit.carrier_movement if mode == "drive" else troop.allowance
    if cost and spent + cost > whole:
        yield Refused(
            rule, f"that costs {id} {points(cost)} MP, and it has {points(whole - spent)}"
        )


def _cannot_declare(t: Field, troop: Troop, mode: str) -> Objections:
    """24.2c: a reinforcement with Integrated Carriers chooses how it will come on."""
    if mode == "fire" or not troop.unit.carrier_movement:
        yield Impossible("27.2a", f"{troop.id} enters the map in Move Mode")
    if (mode == "drive") == troop.motorized:
        yield Impossible("24.2c", f"{troop.id} is to enter in that way already")
    if t.get(c.CHANGED_MODE, troop.id):
        yield Refused("24.2c", f"{troop.id} has chosen its type of movement for this phase")


def mode_form(t: Field, side: Side) -> Form:
    def among(order: Order) -> list[str]:
        mode, done = order.one("mode"), t.board.traits[c.DONE.name]
        coming = [t.troop(id) for id in due(t, side) if t.units[id].carrier_movement]
        return [
            it.id
            for it in (*t.on_map(side), *coming)
            if mode_of(it) != mode and not (it.hosts or it.state or it.fired or it.id in done)
            if mode != "drive" or it.unit.carrier_movement
        ]

    def unless(order: Order, id: str) -> Objections:
        if id in due(t, side):
            yield from _cannot_declare(t, t.troop(id), order.one("mode"))
            return
        yield from not_ours(t, side, id, "4.1")
        yield from cannot_change(t, t.troop(id), order.one("mode"))

    return Form(
        "mode", "4.1", OneOf("mode", WORD, lambda _: MODES), SomeOf("unit", PIECE, among, unless)
    )


async def change_mode(t: Field, order: Order) -> None:
    mode, troops, w = order.one("mode"), [t.troop(id) for id in order.some("unit")], Working()
    costs = {}
    for it in troops:
        if it.hex == Box.ARRIVING:
            w.count("24.2c", f"MP for {it.id}", 0)
        elif uses_impulses(t, it):
            w.count("20.2d", f"impulses for {it.id}", int(mode == "fire"))
        else:
            rule, costs[it.id] = mode_cost(it, mode)
            w.count(rule, f"MP for {it.id}", points(costs[it.id]))
        if it.unit.carrier_movement:
            w.rests_on("integrated-mode-cost")
    named = "Fire Mode" if mode == "fire" else "Move Mode" + ", driving" * (mode == "drive")
    text = f"{doing(ids_of(troops), 'changes', 'change')} to {named}."
    t.rule("mode", troops[0].hex, mode, text, w, order)
    for it in troops:
        if it.id in costs:
            t.add(c.SPENT, costs[it.id], it.id)
        elif mode == "fire":
            t.set(c.IMPULSES, min(IMPULSES, t.get(c.IMPULSES, it.id) + 1), it.id)
            if it.id in t.get(c.MOVING).split():
                t.set(c.MOVING, "")
        set_mode(t, it.id, Mode.FIRE if mode == "fire" else Mode.MOVE)
        t.set(c.MOTORIZED, mode == "drive", it.id)
        if (it.moving or it.hex == Box.ARRIVING) and mode != "fire":
            t.set(c.CHANGED_MODE, True, it.id)


# A voluntary retreat


def _could_flee(t: Field, troop: Troop) -> bool:
    traits = (c.DONE, c.BEGAN, c.SPENT, c.PFAS, c.IMPULSES)
    return not troop.state and not any(troop.id in t.board.traits[it.name] for it in traits)


def syr_form(t: Field, side: Side) -> Form:
    def unless(_: Order, hex: str) -> Objections:
        troops = [it for it in t.at(hex, side) if not it.state]
        if not troops:
            is_frozen = any(it.state > 1 for it in t.at(hex, side))
            reason = f"{hex} has no {side.label} unit that is free to retreat"
            yield Impossible("17.5f" if is_frozen else "17.3a", reason)
        if not any(_could_flee(t, it) for it in troops):
            yield Refused(
                "17.4", f"a retreat takes the place of a move, and all in {hex} have acted"
            )

    def among(_: Order) -> list[str]:
        return sorted({it.hex for it in t.on_map(side) if _could_flee(t, it)})

    return Form("syr", "17.4", OneOf("hex", HEX, among, unless, lead="from"))


async def flee(t: Field, order: Order) -> None:
    troops = [it for it in t.at(order.one("hex"), t.phasing) if not it.state]
    t.set(c.MOVING, "")  # 20.0b
    await retreat.save_yourself(t, troops, (), obligatory=False)
