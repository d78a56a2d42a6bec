"""Chapter 6: changing mode, moving, claiming ridges, and stacking."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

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
    Refused,
    SomeOf,
    Working,
    listed,
)
from . import actions, markers, opportunity
from . import components as c
from .artillery import lay_smoke
from .asking import allowed, always, offer, unless
from .components import Armor, Kind, Mode, Stage
from .field import Field
from .going import ENTERING, LEAVING, Force, March, baggage, cannot_take, force_of, guarded, stops
from .losses import disorganize, eliminate, lift_markers, share_status, tidy, to_column
from .routes import Routes
from .seams import Interruption, Offer

STACKING_LIMIT = 3


def offers(t: Field, ready: Sequence[str]) -> Iterator[Offer]:
    fresh = [id for id in ready if not t.get(c.ACTIONS, id) and not t.get(c.MODE_CHANGED, id)]
    for verb, mode in (("column", Mode.COLUMN), ("deploy", Mode.DEPLOYED)):
        among = always([id for id in fresh if t.deployed(id) == (mode is Mode.COLUMN)])
        form = Form(verb, "6.0", SomeOf("unit", PIECE, among, partial(_cannot_change, t, mode)))
        yield Offer(Stage.ANY, form, partial(_change_mode, t, mode))
    yield _move_offer(t, [id for id in ready if t.face(id).move])
    if held := [it for it in t.having(c.RIDGE_MARKER) if it in t.held[t.get(c.SIDE)]]:
        mine = [it for it in held if any(actions.is_active(t, id) for id in t.units(it))]
        mine = [it for it in mine if not t.did(it, "unclaimed")]
        form = Form("unclaim", t.cite.hexsides, OneOf("hex", HEX, always(mine)))
        yield Offer(Stage.ANY, form, partial(_unclaim, t))


def _cannot_change(t: Field, mode: Mode, order: Order, id: str) -> Objections:
    yield from actions.misplaced(t, id)
    counter, terrain = t.counters[id], t.terrain(t.place(id))
    if t.get(c.MODE, id) is mode:
        yield Impossible("6.0", f"{id} is {'in ' * (mode is Mode.COLUMN)}{mode} already")
    if t.get(c.ONE_SIDED, id):
        yield Impossible("6.0", f"{id} has no column side")
    if t.get(c.ACTIONS, id) or t.get(c.MODE_CHANGED, id):
        yield Refused("6.0", f"{id} may change mode only once, and before its first action")
    yield from actions.idle(t, id, order.some("unit"))
    if mode is Mode.DEPLOYED:
        if counter.kind is not Kind.UNIT or t.passengers(id):
            yield Refused("6.0", f"{id} is a leader or a carrier, and stays in column")
        if not counter.on_foot and terrain in t.title.ground.no_vehicles_deploy_in:
            yield Refused(t.cite.terrain, f"{id} is a vehicle, and cannot deploy in a {terrain}")
        if actions.crowded(t, id):
            yield Refused(t.cite.guns_flip, f"{id} cannot deploy next to an enemy")
    yield from actions.vetoes(t, order.verb, id)


async def _change_mode(t: Field, mode: Mode, order: Order) -> None:
    ids, w = order.some("unit"), Working()
    actions.pay(t, ids)
    w.count("6.0", "mode", mode.value)
    w.rests_on("mode-change-timing")
    verb = "deploy{}" if mode is Mode.DEPLOYED else "form{} column"
    text = f"{listed(ids)} {verb.format('s' * (len(ids) == 1))}."
    t.rule("mode", ids[0], mode.value, text, w, order)
    for id in ids:
        t.set(c.MODE_CHANGED, True, id)
        if mode is Mode.COLUMN:
            to_column(t, id)
        else:
            t.set(c.MODE, mode, id)


def _move_offer(t: Field, mobile: Sequence[str]) -> Offer:
    @cache
    def routes_for(ids: tuple[str, ...], taking: tuple[str, ...], unladen: bool) -> Routes:
        return Routes(March(t, force_of(t, ids, taking, unladen=unladen)))

    def routes(order: Order) -> Routes:
        return routes_for(order.some("unit"), order.some("piece"), order.flag("unladen"))

    def movers(order: Order) -> Sequence[str]:
        ids = order.some("unit")
        return [it for it in t.units(t.place(ids[0])) if it in mobile] if ids else mobile

    def fill(order: Order, waypoints: Sequence[str]) -> Sequence[str]:
        sound = all(allowed(actions.misplaced(t, id)) for id in order.some("unit"))
        return routes(order).through(waypoints) if sound else waypoints

    def carried(order: Order) -> list[str]:
        return baggage(t, t.place(order.one("unit")))

    def cannot(order: Order, id: str) -> Objections:
        return cannot_take(t, order.some("unit"), order.some("piece"), id)

    parts = [
        SomeOf("unit", PIECE, movers, lambda order, id: cannot_move(t, id, order.some("unit"))),
        SomeOf("piece", PIECE, carried, cannot, lead="taking", optional=True),
        Flag("unladen", partial(_leaves_nothing, t)),
        Path(
            "path",
            HEX,
            lambda order: routes(order).destinations,
            lead="to",
            way_to=lambda order, hex: routes(order).to(hex) or [hex],
            cost=lambda order, hex: routes(order).cost(hex),
            fill=fill,
            check=lambda order: routes(order).march.objections(order.some("path")),
        ),
    ]
    if t.seats[t.get(c.SIDE)].tank_smoke:
        left = partial(_smokable, t)
        parts.append(SomeOf("hex", HEX, left, partial(_no_smoke, t), lead="smoking", optional=True))

    async def move(order: Order) -> None:
        march = routes(order).march
        actions.spend(t, march.force.units)
        for id in march.force.units:
            t.set(c.BEGAN, began_in(t, id), id)
        await travel(t, march, order.some("path"), order)

    return Offer(Stage.ACTIONS, Form("move", "6.0", *parts), move)


def began_in(t: Field, id: str) -> str:
    return t.get(c.BEGAN, id) or t.place(id)


def cannot_move(t: Field, id: str, others: Sequence[str]) -> Objections:
    yield from actions.unable(t, "move", id, others)
    if others and began_in(t, id) != began_in(t, others[0]):
        yield Refused("6.0", f"{id} and {others[0]} did not begin the activation in one hex")
    if t.get(c.PINNED, id):
        yield Refused("10.2.2", f"{id} is pinned, and cannot move")
    if not t.face(id).move:
        deployed = t.deployed(id) and t.counters[id].column.move
        why = "is deployed, and must form column to move" if deployed else "cannot move by itself"
        yield Refused("6.0", f"{id} {why}")


def _leaves_nothing(t: Field, order: Order, _: str) -> Objections:
    """12.2: a unit may walk away from a weapon that it could not take where it is going."""
    hex = t.place(order.one("unit"))
    if not t.pieces(hex, Kind.WEAPON):
        yield Impossible("12.3", f"there is no support weapon to leave in {hex}")
    if order.some("piece"):
        yield Impossible("12.3", "`taking` leaves all that it does not name, so drop `unladen`")


def _smokable(t: Field, order: Order) -> list[str]:
    tanks = any(t.face(id).armor is Armor.TANK for id in order.some("unit"))
    return sorted({t.place(order.one("unit")), *order.some("path")[:-1]}) if tanks else []


def _no_smoke(t: Field, order: Order, hex: str) -> Objections:
    reason = f"only a tank lays smoke as it moves, in a hex that it leaves, and so not in {hex}"
    return unless(hex not in _smokable(t, order), t.cite.barrage, reason)


async def travel(t: Field, march: March, path: Sequence[str], order: Order | None = None) -> None:
    """Carry out a move. The pieces are put down only where something may happen to them."""
    force, w = march.force, Working()
    march.account(path, w)
    text = f"{listed(force.units)} set{'s' * (len(force.units) == 1)} out for {t.named(path[-1])}."
    t.rule("move", force.units[0], path[-1], text, w, order)
    walk = _Walk(t, force)
    for n, there in enumerate(path):
        here, level = walk.at, t.get(c.DG, walk.force.units[0])
        if there in t.held[t.enemy[force.side]]:
            t.note("halt", here, "blocked", "6.0", f"The enemy has appeared in {there}.")
            break
        if not await walk.leave(there):
            break
        if (now := t.get(c.DG, walk.force.units[0])) > level:
            march.shocks[here] = now
        if march.shocks and march.reaches(path) <= n:
            t.note("halt", here, "spent", "10.2.3", f"Disorganized, the move ends in {here}.")
            break
        if not await walk.enter(there, smoke=bool(order and here in order.some("hex"))):
            break
    await walk.put_down()
    await actions.limber_guns(t, walk.force.units)


class _Walk:
    def __init__(self, t: Field, force: Force) -> None:
        self.t, self.force, self.at = t, force, force.start
        self.via: list[str] = []
        """The hexes entered since the pieces were last put down."""

    async def put_down(self) -> None:
        if self.via:
            t, (*via, _), self.via = self.t, self.via, []
            await relocate(t, (*self.force.units, *self.force.escort), self.at, via)

    async def leave(self, there: str) -> bool:
        """Returns whether the force can go on."""
        t, side, here = self.t, self.force.side, self.at

        def targets() -> opportunity.Targets:
            units = [id for id in self.force.units if t.place(id) == here]
            watching = opportunity.watchers(t, side, here, there, units) if units else ()
            return dict.fromkeys(watching, (here,))

        async def draw_fire() -> None:
            why = f"{listed(self.force.units)}, leaving {here} for {there}"
            await opportunity.react(t, t.enemy[side], targets, why, drawn_by=self.force.units)

        seen = opportunity.watchers(t, side, here, there, self.force.units)
        more = (it(t, self.force, here, there) for it in t.joined(LEAVING))
        return await self._undergo([draw_fire if seen else None, *more])

    async def enter(self, there: str, *, smoke: bool) -> bool:
        t, enemy, here = self.t, self.t.enemy[self.force.side], self.at
        self.at = there
        self.via.append(there)
        # Fire zones depend on who is next to whom, so near the enemy every step is made.
        marked = t.get(c.OBJECTIVE, there) or markers.disorder(t, there) or stops(t, there)
        level = t.get(c.DG, self.force.units[0])
        shares = level > 0 and bool(t.units(there))
        if smoke or marked or shares or t.beside(enemy, here) or t.beside(enemy, there):
            await self.put_down()
        if smoke:
            lay_smoke(t, self.force.units[0], here)
        return await self._undergo(on_entering(t, self.force, there))

    async def _undergo(self, interruptions: Sequence[Interruption | None]) -> bool:
        t, force = self.t, self.force
        halted = None
        for happen in filter(None, interruptions):
            await self.put_down()
            halted = stops(t, self.at) if halted is None else halted
            await happen()
            self.force = _remnant(t, force, self.at)
            if not self.force.units:
                return False
        return halted is None or halted or not stops(t, self.at)


def _remnant(t: Field, force: Force, hex: str) -> Force:
    """Those who can go on. Riders who have got off keep their weapons (30.0)."""
    units = tuple(id for id in force.units if t.place(id) == hex)
    escort = [id for id in force.escort if t.place(id) == hex]
    left = [id for id in escort if t.is_unit(id) and t.get(c.CARRIED_BY, id) not in units]
    if t.title.fire.one_weapon_a_unit:
        bearers = [id for id in units if not left or t.counters[id].on_foot or t.passengers(id)]
        left += [id for id in escort if t.counters[id].kind is Kind.WEAPON][len(bearers) :]
    return Force(force.side, force.start, units, tuple(id for id in escort if id not in left))


def on_entering(t: Field, force: Force, hex: str) -> list[Interruption | None]:
    async def stray() -> None:
        for id in force.units:
            while t.place(id) == hex:  # A leader's replacement is no better placed.
                await eliminate(t, id, "18.0", "as it comes too near an enemy reinforcement hex")

    lost = not t.title.ground.entry_is_closed and hex in guarded(t, force.side)
    crests = partial(offer_ridges, t, force.side, hex) if _crests(t, force.side, hex) else None
    return [stray if lost else None, crests, *(it(t, force, hex) for it in t.joined(ENTERING))]


async def relocate(t: Field, ids: Sequence[str], hex: str, via: Sequence[str] = ()) -> None:
    """Put pieces in a hex with no questions of legality, and see to both ends."""
    left = [it for it in t.hexes_of(ids) if it in t.atlas]
    for id in ids:
        t.move(id, hex, via)
    levels = {t.get(c.DG, id) for id in t.units(hex)}
    if len(levels) > 1:
        text = f"All the units in {hex} are now at DG{max(levels)}."
        t.note("status", hex, f"DG{max(levels)}", t.cite.spreading, text)
    share_status(t, hex)
    if t.get(c.OBJECTIVE, hex):
        t.set(c.CONTROL, t.side(ids[0]), hex)
    for place in left:
        await tidy(t, place)
    lift_markers(t)


async def arrive(t: Field, units: Sequence[str], hex: str, escort: Sequence[str] = ()) -> None:
    """One step that draws no fire, such as an advance."""
    force = Force(t.side(units[0]), t.place(units[0]), tuple(units), tuple(escort))
    await relocate(t, (*units, *escort), hex)
    for happen in filter(None, on_entering(t, force, hex)):
        if t.units(hex):
            await happen()


def _crests(t: Field, mover: str, hex: str) -> list[str]:
    """The enemy's hexes that face this one over a crest that nobody has claimed."""
    ground, held = t.title.ground, t.held[t.enemy[mover]]
    unclaimed = not t.get(c.RIDGE_MARKER, hex)
    return [
        it
        for it in t.atlas.neighbours[hex]
        if it in held
        and markers.over_crest(t, it, hex)
        and not t.get(c.RIDGE_MARKER, it)
        and (any(map(t.deployed, held[it])) if ground.crest_needs_height else unclaimed)
    ]


async def offer_ridges(t: Field, mover: str, hex: str) -> None:
    for crest in _crests(t, mover, hex):
        if crest not in _crests(t, mover, hex) or await _claims(t, t.enemy[mover], crest):
            continue
        if not t.title.ground.crest_needs_height and t.units(hex):
            await _claims(t, mover, hex)


async def _claims(t: Field, side: str, hex: str) -> bool:
    rule, prompt = t.cite.hexsides, f"Claim the ridge for {hex}?"
    best = hex if side != t.get(c.SIDE) else ""
    if await offer(t, side, "claim", rule, prompt, [hex], subject=hex, best=best, vocabulary=HEX):
        t.note("ridge", hex, "claimed", rule, f"The units in {hex} claim the ridge.")
        t.set(c.RIDGE_MARKER, True, hex)
    return t.get(c.RIDGE_MARKER, hex)


async def _unclaim(t: Field, order: Order) -> None:
    hex, side = order.one("hex"), t.get(c.SIDE)
    t.note("ridge", hex, "given up", t.cite.hexsides, f"The units in {hex} give up the ridge.")
    t.set(c.RIDGE_MARKER, False, hex)
    t.mark_done(hex, "unclaimed")
    for crest in () if t.title.ground.crest_needs_height else _crests(t, side, hex):
        await _claims(t, t.enemy[side], crest)


def crowding(t: Field, hex: str) -> tuple[int, bool]:
    """6.1: by how many units a hex is overstacked, and whether its formations are mixed."""
    ids = () if t.get(c.ENTRY, hex) else t.troops(hex)
    troops = [t.counters[id] for id in ids if not t.get(c.IS_MARKER, id)]
    formations = {it.formation for it in troops if not it.is_divisional}
    mixed = len({it.division for it in troops}) > 1 or len(formations) > 1
    return max(0, len(troops) - STACKING_LIMIT), mixed


async def check_stacking(t: Field) -> None:
    """A hex pays only for what has got worse since the last activation."""
    stacks = {hex for held in t.held.values() for hex, ids in held.items() if len(ids) > 1}
    for hex in sorted({*stacks, *t.having(c.EXCESS), *t.having(c.MIXED)}):
        (excess, mixed), w = crowding(t, hex), Working()
        due = w.count("6.1", "units newly over the limit", max(0, excess - t.get(c.EXCESS, hex)))
        due += w.count("6.1", "formations newly mixed", int(mixed and not t.get(c.MIXED, hex)))
        if due:
            w.rests_on("stacking-charge")
            t.rule("stacking", hex, f"DG{due}", f"The stack in {hex} takes {due} DG.", w)
            await disorganize(t, hex, due)
            excess, mixed = crowding(t, hex)
        t.set(c.EXCESS, excess, hex)
        t.set(c.MIXED, mixed, hex)
