"""Chapter 3: checking an opening position, and the Soviet set-up."""

from functools import cache

from ...rules import Question, UnusableInput, advice
from . import components as c
from .components import SATELLITES, Army, Box, Nation, Phase, PhaseOrder, Side
from .electronic import spread_jamming
from .movement import mark_mixed_stacks
from .placing import Entry, Placing
from .theater import Theater

ARTILLERY_TURNS = 7
_COUNTRIES = (*Nation, *c.NEIGHBOURING_COUNTRIES)


def prepare(t: Theater) -> None:
    _check_units(t)
    for hex in t.ground.land:
        if (country := t.ground.country[hex]) and country not in _COUNTRIES:
            raise UnusableInput(f"hex {hex} is in {country!r}{advice(country, _COUNTRIES)}")
        if not t.get(c.CONTROL, hex):  # 3.5
            t.set(c.CONTROL, Side.SOVIET if country in SATELLITES else Side.NATO, hex)
    for side in Side:
        for hex in t.occupied(side):
            t.set(c.CONTROL, side, hex)
            spread_jamming(t, hex)
    if t.get(c.PHASE) is Phase.FIRST:
        fights_first = t.get(c.PHASE_ORDER) is PhaseOrder.FIGHT_MOVE
        t.set(c.PHASE, Phase.COMBAT if fights_first else Phase.MOVEMENT)
    if t.get(c.PHASE) is Phase.MOVEMENT:
        mark_mixed_stacks(t)
    frankfurt = t.ground.frankfurt
    if t.get(c.FRANKFURT_CUT) or (frankfurt and t.get(c.CONTROL, frankfurt) is Side.SOVIET):
        t.set(c.FRANKFURT_LOST, True)
    _prepare_air(t)


def _check_units(t: Theater) -> None:
    for id, unit in t.units.items():
        place = t.place(id)
        if unit.nation.side is not unit.side:
            raise UnusableInput(f"{id} is {unit.side}, but {unit.nation} is not (rule 1.6)")
        if (t.get(c.REDUCED_ATTACK, id) is None) != (t.get(c.REDUCED_DEFENSE, id) is None):
            raise UnusableInput(f"{id} needs both reduced_attack and reduced_defense, or neither")
        if t.get(c.REDUCED, id) and not unit.reduced:
            raise UnusableInput(f"{id} is reduced, but has no reduced_attack (rule 2.11)")
        if place == Box.TURN_TRACK and not t.get(c.ARRIVES, id):
            raise UnusableInput(f"{id} is on the turn track, but `arrives` gives no turn")
        if place in t.atlas and t.ground.terrain[place] == "sea":
            raise UnusableInput(f"{id} is in {place}, which is all sea (rule 12.14)")
        if place in t.atlas and t.has_units(unit.side.enemy, place):
            raise UnusableInput(f"{place} holds units of both sides (rule 8.1)")


def _prepare_air(t: Theater) -> None:
    marked = {t.get(it, hex) for it in (c.AIRPOWER, c.AERIAL_SUPPLY) for hex in t.having(it)}
    owners = (marked | {t.get(c.SUPERIORITY)}) - {None}
    if len(owners) > 1:
        raise UnusableInput("only the side with air superiority has air markers (rule 6.1)")
    if owners:
        t.set(c.SUPERIORITY, owners.pop())
    elif t.turn == (2 if t.get(c.PHASE) in (Phase.SETUP, Phase.AIR) else 1):
        # 5.5: turn 1's is always Soviet, and it lasts until turn 2's roll, which it adds to (6.1).
        t.set(c.SUPERIORITY, Side.SOVIET)
    if t.having(c.AERIAL_SUPPLY):
        t.set(c.AIRLIFT_USED, True)


async def setup_phase(t: Theater) -> bool:
    """3.3. NATO's set-up (3.2) is printed on its counters, so it is in the scenario's data."""
    placing = Placing(t, "place", "3.3", t.stack(Box.SETUP), cache(lambda id: _entry(t, id)))
    if not all(map(placing.stuck, placing.waiting)):
        prompt = f"Set up the Soviet side. Units left: {len(placing.waiting)}"
        order = await t.ask(Question(Side.SOVIET, "setup", "", prompt, "3.3", [placing.form()]))
        await placing.carry_out(order, "setup", "Set up in")
        return False
    for turn in range(1, min(ARTILLERY_TURNS, len(t.stack(Box.ARTILLERY_POOL))) + 1):
        id = await t.draw(Side.SOVIET, Box.ARTILLERY_POOL)
        t.note("turn track", id, turn, "3.3", f"{id} will arrive on turn {turn}.")
        t.move(id, Box.TURN_TRACK)
        t.set(c.ARRIVES, turn, id)
    return True


def _entry(t: Theater, id: str) -> Entry:
    unit, ground = t.units[id], t.ground
    if unit.army is Army.EIGHTH_GUARDS:
        placed = [it for it in t.on_map(Side.SOVIET) if t.units[it].army is Army.EIGHTH_GUARDS]
        where = "with all of 8th Guards Army, in one East German hex on the West German border"
        return Entry("3.3", where, t.hexes_of(placed) or ground.inner_border)
    if unit.nation in SATELLITES:
        where = "in its own country, off the border"
        return Entry("3.3", where, ground.rear[unit.nation], reading="non-border")
    hexes = ground.rear[Nation.EAST_GERMANY] + ground.rear[Nation.CZECHOSLOVAKIA]
    where = "in East Germany or Czechoslovakia, off the border"
    return Entry("3.3", where, hexes, reading="non-border")
