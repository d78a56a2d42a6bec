"""Chapter 6: carrying out a move hex by hex, and all that may interrupt it."""

from collections.abc import Sequence
from functools import partial

from ...rules import Form, Order, Working, listed
from . import actions, markers, opportunity
from . import components as c
from .artillery import lay_smoke
from .asking import Choice
from .components import Kind
from .field import Field
from .going import BY_ROAD, ENTERING, LEAVING, Force, March, burden_in, guarded, stops, surroundings
from .losses import eliminate, lift_markers, share_status, tidy
from .ridges import crests_facing, offer_ridges
from .seams import Interruption


async def travel(t: Field, march: March, path: Sequence[str], order: Order | None = None) -> None:
    """Carry out a move. The pieces are put down only where something may happen to them."""
    force, w = march.force, Working()
    march.account(path, w)
    text = f"{listed(force.units)} set{'s' * (len(force.units) == 1)} out for {t.named(path[-1])}."
    t.rule("move", force.units[0], path[-1], text, w, order)
    walk = _Walk(t, march, path)
    for step, there in enumerate(path):
        here = walk.at
        if there in t.held[t.enemy[force.side]]:
            t.note("halt", here, "blocked", "6.0", f"The enemy has appeared in {there}.")
            break
        if walk.is_halted(step) or not await walk.leave(step) or walk.is_halted(step):
            break
        if not await walk.enter(step, smoke=bool(order and here in order.some("hex"))):
            break
    await walk.put_down()


class _Walk:
    def __init__(self, t: Field, march: March, path: Sequence[str]) -> None:
        self.t, self.march, self.path = t, march, path
        self.force, self.at = march.force, march.force.start
        self.via: list[str] = []
        """The hexes entered since the pieces were last put down."""
        self.posts = surroundings(t, tuple(markers.assault_markers(t, march.force.side)), 1)
        """Where it may be all that keeps an assault marker on the map (9.2)."""

    async def put_down(self) -> None:
        if self.via:
            t, (*via, _), self.via = self.t, self.via, []
            await relocate(t, (*self.force.units, *self.force.escort), self.at, via)

    def is_halted(self, step: int) -> bool:
        """Whether what has befallen the force on its way keeps it from making this step."""
        t, here, there = self.t, self.at, self.path[step]
        if not self.march.shocks:
            return False
        bars = (it for id in self.force.units for it in actions.vetoes(t, "cross", id, there))
        if bar := next(bars, None):
            t.note("halt", here, "barred", bar.rule, f"The move ends in {here}: {bar.reason}.")
            return True
        if spent := self.march.reaches(self.path) <= step:
            t.note("halt", here, "spent", "10.2.3", f"Slowed on its way, the move ends in {here}.")
        return spent

    async def leave(self, step: int) -> bool:
        """Returns whether the force can go on."""
        t, side, here, there = self.t, self.force.side, self.at, self.path[step]

        def targets() -> opportunity.Targets:
            units = [id for id in self.force.units if t.place(id) == here]
            watching = opportunity.watchers(t, side, here, there, units) if units else ()
            return dict.fromkeys(watching, (here,))

        async def draw_fire() -> None:
            why = f"{listed(self.force.units)}, leaving {here} for {there}"
            await opportunity.react(t, t.enemy[side], targets, why, drawn_by=self.force.units)

        seen = opportunity.watchers(t, side, here, there, self.force.units)
        more = (it(t, self.force, here, there) for it in t.joined(LEAVING))
        perils = [draw_fire if seen else None, *more, *await self._perils_of_the_road(step)]
        if not any(perils):
            return True
        await self.put_down()
        before = burden_in(t, here)
        goes_on = await self._undergo(perils)
        if (after := burden_in(t, here)) != before:
            self.march.shocks[step] = before, after
        return goes_on

    async def _perils_of_the_road(self, step: int) -> Sequence[Interruption | None]:
        """6.2.1: a force may always pay for the terrain instead. It is asked when that matters."""
        t, force, here, there = self.t, self.force, self.at, self.path[step]
        if c.WAYS.keys().isdisjoint(t.atlas.between(here, there)):
            return ()
        perils = [it(t, force, here) for it in t.joined(BY_ROAD)]
        if not any(perils) or not self.march.can_go(self.path, step, by_road=False):
            return perils
        # A jammed hex has no road to choose, and a trail is dearer than a field.
        jammed = there in self.march.going.roadless
        if jammed or not self.march.can_go(self.path, step, by_road=True):
            self.march.by_road[step] = False
            return ()
        await self.put_down()
        rule, prompt = t.cite.terrain, f"The road from {here} to {there} is watched. Keep off it?"
        forms = [Form("off-road", rule), Form("on-road", rule)]
        question = Choice(force.side, "road", here, prompt, rule, forms, "on-road")
        question.advice = lambda: "off-road"
        self.march.by_road[step] = (await t.ask(question)).verb == "on-road"
        if self.march.by_road[step]:
            return perils
        text = f"The move from {here} to {there} is made off the road, and pays for the terrain."
        t.note("road", here, "off-road", rule, text)
        return ()

    async def enter(self, step: int, *, smoke: bool) -> bool:
        t, enemy, here, there = self.t, self.t.enemy[self.force.side], self.at, self.path[step]
        self.at = there
        self.via.append(there)
        # Fire zones depend on who is next to whom, so near the enemy every step is made.
        marked = t.get(c.OBJECTIVE, there) or markers.disorder(t, there) or stops(t, there)
        level = t.get(c.DG, self.force.units[0])
        shares = level > 0 and bool(t.units(there))
        meets = t.beside(enemy, there)
        # After a shock, `is_halted` judges each step from where the pieces stand.
        parts = t.beside(enemy, here) or here in self.posts
        if smoke or marked or shares or meets or parts or self.march.shocks:
            await self.put_down()
        if smoke:
            lay_smoke(t, self.force.units[0], here)
        limber = partial(actions.limber_guns, t, self.force.units) if meets else None
        if not any(perils := [limber, *on_entering(t, self.force, there)]):
            return True
        await self.put_down()
        before = burden_in(t, there)
        goes_on = await self._undergo(perils)
        if (after := burden_in(t, there)) != before:  # As by mines, before the next step is paid.
            self.march.shocks[step + 1] = after, after
        return goes_on

    async def _undergo(self, interruptions: Sequence[Interruption | None]) -> bool:
        """The force has been put down. Returns whether it can go on."""
        t, force = self.t, self.force
        halted = stops(t, self.at)
        for happen in filter(None, interruptions):
            await happen()
            self.force = _remnant(t, force, self.at)
            if not self.force.units:
                return False
        return halted or not stops(t, self.at)


def _remnant(t: Field, force: Force, hex: str) -> Force:
    """Those who can go on. Riders who have got off keep their weapons (30.0) and heroes."""
    units = tuple(id for id in force.units if t.place(id) == hex)
    escort = [id for id in force.escort if t.place(id) == hex]
    left = [id for id in escort if t.is_unit(id) and t.get(c.CARRIED_BY, id) not in units]
    if t.title.fire.one_weapon_a_unit:
        bearers = [id for id in units if not left or t.counters[id].on_foot or t.passengers(id)]
        left += [id for id in escort if t.counters[id].kind is Kind.WEAPON][len(bearers) :]
    left += [id for id in escort if t.get(c.WITH_UNIT, id) in left]
    return Force(force.side, force.start, units, tuple(id for id in escort if id not in left))


def on_entering(t: Field, force: Force, hex: str) -> list[Interruption | None]:
    async def stray() -> None:
        for id in force.units:
            while t.place(id) == hex:  # A leader's replacement is no better placed.
                await eliminate(t, id, "18.0", "as it comes too near an enemy reinforcement hex")

    lost = not t.title.ground.entry_is_closed and hex in guarded(t, force.side)
    claims = crests_facing(t, force.side, hex)
    crests = partial(offer_ridges, t, force.side, hex) if claims else None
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
