"""Chapter 20: moving, and the retreat that may take its place (17.4)."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache

from ...rules import (
    HEX,
    PIECE,
    Flag,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Path,
    Question,
    Refused,
    SomeOf,
    listed,
)
from . import components as c
from . import hazards, retreat, sheets
from .components import Mode, Side
from .field import Field
from .force import Force, Forces, cannot_move, forces, relocate, uses_impulses, without_impulses
from .losses import overstacked, trim
from .morale import set_mode
from .routes import Routes
from .targeting import not_ours
from .triggers import Arrival
from .units import Troop, doing, ids_of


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
        return routes(force(order)).through(waypoints) if is_real else waypoints

    def way_to(order: Order, hex: str) -> list[str]:
        return routes(force(order)).way_to(hex)

    routes = cache(Routes)
    path = Path(
        "path",
        HEX,
        lambda order: routes(force(order)).destinations,
        lead="to",
        way_to=way_to,
        cost=lambda order, hex: max(force(order).costs(way_to(order, hex)).values()),
        fill=fill,
        check=lambda order: force(order).against(order.some("path")),
    )
    return Form("move", "20.0", units, Flag("off-road"), without_impulses(force), path)


async def move(t: Field, order: Order) -> None:
    force, path = forces(t)(order), order.some("path")
    verb = ("moves", "move") if force.start else ("enters", "enter")
    text = f"{doing(force.ids, *verb)} {'to' if force.start else 'at'} {t.named(path[-1])}."
    w = force.working(path)
    if not force.start:
        w.count("27.2a", "entry hex", path[0])
    kind = "move" if force.start else "reinforcement"
    t.rule(kind, force.start or path[0], path[-1], text, w, order)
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

    def step(self, hex: str) -> Arrival:
        """Count a hex as entered. The counters follow with `place`."""
        force, origin, ids = self.force, self.here, self.going()
        self.path.append(hex)
        if self._watched is not None and (impulse := force.impulse_at(self.path)) != self._impulse:
            self._impulse = impulse  # 20.2c
            self._watched.clear()
        return Arrival(force.side, tuple(ids), origin, hex, force.takes_road(origin, hex))

    def place(self, arrival: Arrival) -> None:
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
        is_attacked = await hazards.run_gauntlet(t, arrival, self._watched)
        going, newly = self.going(), {*t.having(c.BROKE_OFF)} - {*broken}
        if newly and not is_last and any(t.box_of(id) in newly for id in going):
            t.note("move", hex, "stopped", "17.8c", f"The stack loses its orders in {hex}.")
            return False
        return bool(going) and (is_last or not is_attacked or await self._presses_on(going))

    async def _presses_on(self, going: Sequence[str]) -> bool:
        """15.2c: when the attacks on it are over, the stack may give up the rest of its route."""
        t, hex = self.t, self.here
        ids, way = [id for id in going if id in self.force.ids], (self.force.start, *self.path)
        stop = Form("stop", "15.2c", check=lambda _: Force(t, ids).tethers.against(way))
        forms, prompt = [Form("continue", "15.2c"), stop], f"Go on from {hex}, or stop there"
        question = Question(self.force.side, "under fire", hex, prompt, "15.2c", forms, "continue")
        if (await t.ask(question)).verb == "continue":
            return True
        t.note("move", hex, "stopped", "15.2c", f"{doing(ids, 'stops', 'stop')} in {t.named(hex)}.")
        return False

    async def end(self) -> None:
        t, force = self.t, self.force
        if not self.path:
            return
        costs = force.costs(self.path)
        if len(self.path) == 1 and force.is_fresh:  # 20.0c
            costs = {it.id: min(costs[it.id], Fraction(it.allowance)) for it in force.troops}
        force.pay(costs)
        force.note_way(self.path)
        if self._watched is not None:
            t.set(c.WATCHED_BY, " ".join(sorted(self._watched)))
        await sheets.review_move(t, force.side, force.everyone)
        if force.by_impulse and not t.at(self.here, force.side.enemy):
            await _end_impulse(t, force, self.here)


async def _end_impulse(t: Field, force: Force, hex: str) -> None:
    """5.0: stacking is enforced when the impulse ends, so the stack may first drive on."""
    side = force.side
    if not overstacked(t.at(hex, side)):
        return
    ids = [it.id for it in t.troops(force.ids) if it.hex == hex and _may_move(t, it)]

    def rest(order: Order) -> list[str]:
        return [id for id in ids if id not in order.some("unit")]

    def parted(order: Order) -> Objections:
        if rest(order):
            yield Impossible("5.0", f"the impulse goes on only with all of {listed(ids)}")

    if ids and Force(t, ids).can_step():
        onward = move_form(t, side, SomeOf("unit", PIECE, lambda _: ids, brings=rest), forces(t))
        onward.check = parted
        prompt = f"Drive on, or end the impulse overstacked in {hex}"
        forms = [onward, Form("stay", "5.0")]
        order = await t.ask(Question(side, "overstacked", hex, prompt, "5.0", forms, "stay"))
        if order.verb == "move":
            await move(t, order)
            return
    await trim(t, hex, side)


# A voluntary retreat


def _could_flee(t: Field, troop: Troop) -> bool:
    traits = (c.DONE, c.BEGAN, c.SPENT, c.PFAS, c.IMPULSES)
    return troop.is_mobile and not any(troop.id in t.board.traits[it.name] for it in traits)


def syr_form(t: Field, side: Side) -> Form:
    def unless(_: Order, hex: str) -> Objections:
        troops = [it for it in t.at(hex, side) if it.is_mobile]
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
    troops = [it for it in t.at(order.one("hex"), t.phasing) if it.is_mobile]
    t.set(c.MOVING, "")  # 20.0b
    await retreat.save_yourself(t, troops, (), obligatory=False)
