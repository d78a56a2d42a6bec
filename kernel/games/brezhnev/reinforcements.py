"""Chapter 11: reinforcements, airdrops and the territorials."""

from functools import cache

from ...rules import HEX, Form, Objections, OneOf, Order, Question, Refused, Working, listed
from . import components as c
from .components import NORTH_AMERICANS, SATELLITES, Arm, Box, Nation, Side
from .control import enter
from .placing import Entry, Placing
from .stacking import barred
from .supply import airlift_barred
from .theater import Theater

_DROP_ZONE = "by air in an unoccupied clear or city hex"


async def reinforcement_phase(t: Theater) -> bool:
    """One side's half of Phase VI. The Soviet half comes first (11.1)."""
    side = t.phasing
    if not t.get(c.ROLLED):
        await _call_up(t, side)
        return False
    waiting = [id for id in t.stack(Box.ARRIVING) if t.units[id].side is side]
    overland = Placing(t, "place", "11.1", waiting, cache(lambda id: _entry(t, id)))
    jumpers = [id for id in waiting if _may_jump(t, id)]
    by_air = Placing(t, "drop", "11.10", jumpers, cache(lambda _: _nato_drop_zone(t)))
    due = [id for id in waiting if not overland.stuck(id)]
    no_air = [Refused("11.10", "NATO does not have air superiority")]
    cannot_drop = [] if t.get(c.SUPERIORITY) is Side.NATO else no_air
    if due or (jumpers and not cannot_drop):
        delayed = [Refused(_entry(t, id).rule, f"{id} may not be delayed") for id in due[:1]]
        forms = [overland.form(), Form("end", "11.1", unless=delayed)]
        if jumpers:
            forms.insert(1, by_air.form(cannot_drop))
        prompt = f"Bring on {listed(waiting)}"
        question = Question(side, "reinforcement", "", prompt, "11.1", forms, default="end")
        order = await t.ask(question)
        if order.verb == "place":
            await overland.carry_out(order, "arrival", "Arriving in")
            return False
        if order.verb == "drop":
            await by_air.carry_out(order, "airdrop", "Dropping on")
            for id in order.some("unit"):
                t.set(c.LANDED, True, id)
            return False
    for id in waiting:
        _leave_off(t, id)
    return True


async def _call_up(t: Theater, side: Side) -> None:
    w = Working()
    rule = "11.2" if side is Side.SOVIET else "11.9"
    track = (id for id in t.stack(Box.TURN_TRACK) if t.units[id].side is side)
    scheduled = [id for id in track if t.get(c.ARRIVES, id) <= t.turn]
    w.count(rule, "units due on the turn track", len(scheduled))
    text = f"From the turn track: {listed(scheduled)}."
    t.rule("schedule", side.value, " ".join(scheduled), text, w)
    t.set(c.ROLLED, True)
    for id in scheduled:
        t.move(id, Box.ARRIVING)
    if side is Side.SOVIET:
        w = Working()
        await _draw(t, side, Box.SOVIET_POOL, w.count("11.2", "draws: the turn", t.turn), w)
        return
    if t.turn > t.get(c.FRANKFURT_CUT):
        await _roll_for(t, Box.US_POOL, "11.5")
    elif t.stack(Box.US_POOL):
        text = "No US or Canadian units arrive while their supply is cut."
        t.note("draw", Box.US_POOL.value, 0, "11.7", text)
    await _roll_for(t, Box.UK_POOL, "11.8")


async def _roll_for(t: Theater, pool: Box, rule: str) -> None:
    if t.stack(pool):
        w = Working()
        die = w.count(rule, "die", await t.roll(Side.NATO, "reinforcements from", pool.value))
        await _draw(t, Side.NATO, pool, w.count(rule, "draws: half, rounding down", die // 2), w)


async def _draw(t: Theater, side: Side, pool: Box, wanted: int, w: Working) -> None:
    number = min(wanted, len(t.stack(pool)))
    t.rule("draw", pool.value, str(number), f"Units to draw from {pool}: {number}.", w)
    for _ in range(number):
        t.move(await t.draw(side, pool), Box.ARRIVING)


def _entry(t: Theater, id: str) -> Entry:
    ground, nation = t.ground, t.units[id].nation
    if nation.side is Side.SOVIET:
        where = "on the east edge in East Germany or Czechoslovakia"
        return Entry("11.3", where, ground.in_country(ground.east_edge, *SATELLITES))
    if nation in NORTH_AMERICANS and not t.get(c.FRANKFURT_LOST):
        return Entry("11.6", "in Frankfurt", [ground.frankfurt] if ground.frankfurt else [])
    if nation in NORTH_AMERICANS:
        halted = t.turn <= t.get(c.FRANKFURT_CUT)
        hexes = [] if halted else ground.in_country(ground.west_edge, Nation.FRANCE)
        return Entry("11.7", "on the west edge in France", hexes)
    if nation is Nation.UK:
        dutch = ground.in_country(ground.west_edge, Nation.NETHERLANDS)
        german = ground.in_country(ground.west_edge_north, Nation.WEST_GERMANY)
        where = "on the west edge in the Netherlands, or in West Germany north of the Moselle"
        return Entry("11.8", where, dutch + german)
    hexes = ground.in_country(ground.west_edge, nation)
    return Entry("11.9", "on the west edge in its own country", hexes)


def _leave_off(t: Theater, id: str) -> None:
    w, rule = Working(), _entry(t, id).rule
    w.count(rule, f"{id} is placed", False)
    if rule == "11.6":
        t.rule("no room", id, "pool", f"Frankfurt is full, so {id} goes back into the pool.", w)
        t.move(id, Box.US_POOL)
    else:
        w.rests_on("blocked-arrival")
        t.rule("no room", id, "waits", f"{id} waits for the next reinforcement phase.", w)


# Airdrops


def _drop_zones(t: Theater) -> list[str]:
    terrain = t.ground.terrain
    return [hex for hex in t.ground.land if terrain[hex] in ("clear", "city") and not t.stack(hex)]


def _may_jump(t: Theater, id: str) -> bool:
    """11.10: the US 82nd and the French 11th, the only paratroop divisions of those armies."""
    unit = t.units[id]
    halted = unit.nation is Nation.US and t.turn <= t.get(c.FRANKFURT_CUT)
    airborne = unit.arm is Arm.PARATROOP and unit.halves == 2
    return airborne and unit.nation in (Nation.US, Nation.FRANCE) and not halted


def _nato_drop_zone(t: Theater) -> Entry:
    """The two may share a hex, even if they are ordered one at a time."""
    landed = (id for id in t.on_map(Side.NATO) if t.get(c.LANDED, id))
    shared = [hex for hex in t.hexes_of(landed) if len(t.stack(hex)) == 1]
    return Entry("11.10", _DROP_ZONE, _drop_zones(t) + shared, reading="nato-drop")


def airborne_form(t: Theater) -> Form:
    """11.4: the Guards Airborne Army lands whole, and uses up the turn's airlift."""

    def unless(_: Order, hex: str) -> Objections:
        yield from barred(t, t.stack(Box.AIRBORNE), hex)
        if t.stack(hex) or t.ground.terrain[hex] not in ("clear", "city"):
            yield Refused("11.4", f"the army must enter {_DROP_ZONE}, so not in {hex}")

    hex = OneOf("hex", HEX, lambda _: t.ground.land, unless, lead="at")
    return Form("drop", "11.4", hex, unless=airlift_barred(t, Side.SOVIET, "11.4"))


async def drop_airborne(t: Theater, order: Order) -> None:
    ids, hex, w = t.stack(Box.AIRBORNE), order.one("hex"), Working()
    w.rests_on("gaa-airlift")
    w.count("11.4", f"the Guards Airborne Army enters {_DROP_ZONE}", hex)
    t.rule("airdrop", hex, " ".join(ids), f"Dropping on {t.named(hex)}: {listed(ids)}.", w, order)
    t.set(c.AIRLIFT_USED, True)
    for id in ids:
        t.set(c.LANDED, True, id)
    await enter(t, ids, [hex])


# Territorials


async def territorial_phase(t: Theater) -> bool:
    """11.11."""
    waiting, sites = t.stack(Box.TERRITORIALS), _territorial_sites(t)
    placing = Placing(t, "place", "11.11", waiting, lambda _: sites, one_to_a_hex=True)
    if not all(map(placing.stuck, waiting)):
        prompt = f"Place the territorial brigades: {len(waiting)} left"
        order = await t.ask(
            Question(Side.NATO, "territorials", "", prompt, "11.11", [placing.form()])
        )
        await placing.carry_out(order, "arrival", "Mustering in")
        return False
    for id in waiting:
        w = Working()
        w.rests_on("territorial-timing")
        w.count("11.11", f"{id} is placed", False)
        t.rule("no room", id, "lost", f"No city is left for {id}, and it is lost.", w)
        t.move(id, Box.ELIMINATED)
    return True


def _territorial_sites(t: Theater) -> Entry:
    taken = set(t.hexes_of(t.on_map(Side.NATO, Arm.TERRITORIAL)))
    sites, closed = [], {}
    for city in t.ground.german_cities:
        most = (len(city) + 2) // 3  # One for every three hexes, or part of three.
        full = len(taken.intersection(city)) >= most
        for hex in city:
            if t.get(c.CONTROL, hex) is not Side.NATO:
                closed[hex] = f"{t.named(hex)} is Soviet-controlled"
            elif hex in taken:
                closed[hex] = f"{t.named(hex)} has a territorial brigade already"
            elif full:
                closed[hex] = (
                    f"{t.named(hex)} is in a city of {len(city)} hexes, "
                    f"which has reached its limit of territorial brigades: {most}"
                )
            else:
                sites.append(hex)
    return Entry("11.11", "in a friendly West German city hex", sorted(sites), closed)
