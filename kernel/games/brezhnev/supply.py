"""Chapter 10: supply."""

from collections.abc import Sequence

from ...core.trace import NO_LINE, trace
from ...rules import HEX, Form, Objections, OneOf, Order, Question, Refused, Working
from . import components as c
from .components import NORTH_AMERICANS, Arm, Army, Nation, Side
from .stacking import GUARDS_TURNS
from .theater import Theater


def supplied(t: Theater, id: str, w: Working | None = None) -> bool:
    """Whether a unit is in supply where it stands."""
    w = w or Working()
    unit, hex, what = t.units[id], t.place(id), f"{id} in supply"
    if t.turn == 1:
        return w.count("5.5", f"{what}, as all are on turn 1", True)
    if unit.nation in NORTH_AMERICANS and t.turn <= t.get(c.FRANKFURT_CUT):
        w.rests_on("frankfurt-override")
        return w.count("10.13", f"{id} in supply? Frankfurt has fallen", False)
    if unit.army is Army.EIGHTH_GUARDS and t.turn <= GUARDS_TURNS:
        return w.count("5.7", f"{what}, as 8th Guards Army", True)
    if unit.army is Army.GUARDS_AIRBORNE and t.get(c.LANDED, id):
        return w.count("11.4", f"{what}, having just landed", True)
    if unit.arm is Arm.HELIBORNE:
        return w.count("10.5", f"{what}, being heliborne", True)
    if t.ground.country[hex] == unit.nation:
        return w.count("10.12", f"{what}, in its own country", True)
    if t.get(c.AERIAL_SUPPLY, hex) is unit.side:
        return w.count("10.18", f"{what}, by air", True)
    if (unit.nation, hex) not in t.lines:
        described, hexes = _sources(t, unit.nation)
        t.lines[unit.nation, hex] = described, line_from(t, unit.side, hex, hexes)
    described, source = t.lines[unit.nation, hex]
    w.uses("map")
    if source:
        if t.in_enemy_zone(unit.side, source) and not t.stack(source):
            w.rests_on("supply-ezoc-end")
        return w.count("10.14", f"{what}, by a line to {source}", True)
    return w.count("10.2", f"{id} in supply? No line reaches {described}", False)


def _sources(t: Theater, nation: Nation) -> tuple[str, Sequence[str]]:
    """10.14, 10.16: where a nation traces to, in words and as hexes."""
    ground = t.ground
    match nation:
        case Nation.USSR:
            return "the east edge", ground.east_edge
        case Nation.EAST_GERMANY | Nation.CZECHOSLOVAKIA:
            return "the east edge in its own country", ground.in_country(ground.east_edge, nation)
        case Nation.US | Nation.CANADA if not t.get(c.FRANKFURT_LOST):
            return "Frankfurt", [ground.frankfurt] if ground.frankfurt else []
        case Nation.US | Nation.CANADA | Nation.FRANCE:
            return "the west edge in France", ground.in_country(ground.west_edge, Nation.FRANCE)
        case Nation.BELGIUM | Nation.UK:
            return "the west edge north of the Moselle", ground.west_edge_north
        case Nation.NETHERLANDS:
            return "the west edge in the Netherlands", ground.in_country(ground.west_edge, nation)
        case Nation.WEST_GERMANY:
            ours = (
                [hex for hex in city if t.get(c.CONTROL, hex) is Side.NATO]
                for city in ground.german_cities
            )
            hexes = [hex for city in ours if len(city) >= 3 for hex in city]
            return "a West German city with three friendly hexes", hexes


def line_from(t: Theater, side: Side, hex: str, to: Sequence[str]) -> str | None:
    """The nearest of these sources that a supply line reaches."""
    atlas, enemy = t.atlas, side.enemy
    enemy_held = t.held[enemy].mask
    goals = atlas.mask(to) & ~enemy_held  # 10.15
    closed = t.load[enemy].mask | (t.ground.is_city & enemy_held)  # 10.3, 10.6
    dead_ends = t.zone[enemy].mask & ~t.load[side].mask  # 9.4, 10.4
    found = trace(atlas.number[hex], t.ground.land_links, goals, closed, dead_ends)
    return None if found == NO_LINE else atlas.ids[found]


def airlift_form(t: Theater, side: Side) -> Form:
    """10.18: one stack a turn, for the side with air superiority."""

    def unless(_: Order, hex: str) -> Objections:
        if not t.has_units(side, hex):
            yield Refused("10.18", f"{hex} holds no {side.label} units")

    stack = OneOf("hex", HEX, lambda _: t.occupied(side), unless)
    return Form("airlift", "10.18", stack, unless=airlift_barred(t, side, "10.18"))


def airlift_barred(t: Theater, side: Side, rule: str) -> list[Refused]:
    if t.get(c.SUPERIORITY) is not side:
        return [Refused(rule, f"the {side.label} side does not have air superiority")]
    if t.get(c.AIRLIFT_USED):
        return [Refused(rule, "this turn's aerial supply capacity is used up")]
    return []


def airlift(t: Theater, side: Side, order: Order) -> None:
    hex = order.one("hex")
    t.note("aerial supply", hex, True, "10.18", f"{t.named(hex)} is supplied by air this turn.")
    t.set(c.AERIAL_SUPPLY, side, hex)
    t.set(c.AIRLIFT_USED, True)


async def offer_airlift(t: Theater, defenders: Sequence[str]) -> None:
    """The marker may be placed at any time, so a defender is asked when it would help."""
    side, hex = t.units[defenders[0]].side, t.place(defenders[0])
    if airlift_barred(t, side, "10.18"):
        return
    cut_off = NORTH_AMERICANS if t.turn <= t.get(c.FRANKFURT_CUT) else ()
    if any(t.units[id].nation not in cut_off and not supplied(t, id) for id in defenders):
        forms = airlift_form(t, side), Form("pass", "10.18")
        prompt = f"{hex} is attacked while out of supply. Supply it by air?"
        order = await t.ask(Question(side, "airlift", hex, prompt, "10.18", forms, default="pass"))
        if order.verb == "airlift":
            airlift(t, side, order)
