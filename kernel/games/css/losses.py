"""Disorganization, rout and elimination, and what is left behind in the hex."""

from collections.abc import Sequence

from ...rules import HEX, Working
from . import components as c
from .asking import choose
from .components import Box, Fortification, Kind, Mobility, Mode
from .field import Field
from .markers import disorder
from .quality import headquarters, supplies
from .score import award
from .seams import LOST
from .zones import traces

MOST_DG = 4
FIRE_MARKERS = (c.CONCENTRATED, c.SUSTAINING, c.NO_OPPORTUNITY)


def set_status(t: Field, ids: Sequence[str], dg: int, *, pinned: bool, suppressed: bool) -> None:
    for id in ids:
        t.set(c.DG, dg, id)
        t.set(c.PINNED, pinned and not suppressed, id)
        t.set(c.SUPPRESSED, suppressed, id)


def share_status(t: Field, hex: str) -> None:
    """All the units in a hex come to have the worst of their markers."""
    ids = t.units(hex)
    pinned, suppressed = (any(t.get(it, id) for id in ids) for it in (c.PINNED, c.SUPPRESSED))
    worst = max((t.get(c.DG, id) for id in ids), default=0)
    set_status(t, ids, worst, pinned=pinned, suppressed=suppressed)


async def disorganize(t: Field, hex: str, levels: int) -> int:
    """10.2.3: each level past the fourth costs a unit. Returns how many were lost."""
    level = disorder(t, hex) + levels
    for id in t.units(hex):
        t.set(c.DG, min(level, MOST_DG), id)
    lost = 0
    while lost < level - MOST_DG and (units := t.units(hex)):
        prompt = f"{hex} is disorganized past DG4. Choose a unit to lose"
        cheapest = min(t.troops(hex) or units, key=lambda it: worth(t, it))
        side = t.side(cheapest)
        id = await choose(t, side, "lose", "10.2.3", prompt, units, subject=hex, best=cheapest)
        await eliminate(t, id, "10.2.3", "by disorganization past DG4", "dg-overflow-source")
        lost += 1
    return lost


def worth(t: Field, id: str) -> int:
    """For the bot, and for what silence in a transcript means."""
    face = t.counters[id].deployed
    gun = face.direct or face.indirect
    return (gun.value if gun else 0) - face.defense


def take_off(t: Field, id: str, box: str) -> None:
    """No marker follows a piece off the map."""
    if t.is_unit(id):
        set_status(t, [id], 0, pinned=False, suppressed=False)
    t.set(c.CARRIED_BY, "", id)
    t.move(id, box)


async def eliminate(t: Field, id: str, rule: str, how: str, reading: str = "") -> None:
    """`how` follows the words "is eliminated"."""
    counter, hex, w = t.counters[id], t.place(id), Working()
    w.count(rule, "eliminated", id)
    if reading:
        w.rests_on(reading)
    if counter.kind is Kind.LEADER and _has_replacement(t, id):
        w.count(t.cite.leader_loss, "replacement", True)
        t.rule("leader loss", id, "replaced", f"{id} is lost {how}, and is replaced.", w)
        t.set(c.REPLACED, True, id)
        return
    for passenger in t.passengers(id):
        await eliminate(t, passenger, rule, f"with {id}")
    returns = counter.is_hq and counter.kind is not Kind.LEADER
    if returns:
        w.count(t.cite.results, "a headquarters goes to the routed box", True)
    kind = "leader loss" if counter.kind is Kind.LEADER else "loss"
    t.rule(kind, id, "eliminated", f"{id} is eliminated {how}.", w)
    take_off(t, id, Box.ROUTED if returns else Box.ELIMINATED)
    if t.is_unit(id):
        enemy, points = t.enemy[counter.side], t.setup.rules["points-per-unit"]
        if points and t.seats[enemy].scores_kills and counter.kind is not Kind.TRANSPORT:
            award(t, enemy, points, t.cite.losses, id)
        for after in t.joined(LOST):
            await after(t, id, hex)
        retire_leaders_of(t, id)
    if hex in t.atlas:
        await tidy(t, hex)


def _has_replacement(t: Field, id: str) -> bool:
    return t.get(c.REPLACEMENT_BONUS, id) is not None and not t.get(c.REPLACED, id)


def reaches_hq(t: Field, id: str, hex: str, mobility: Mobility, *, own: bool) -> bool:
    """With `own`, only the headquarters of its formation or its division will do."""
    staff = headquarters(t, t.counters[id].division)
    goals = [t.place(it) for it in staff if not own or supplies(t, it, id)]
    return traces(t, t.side(id), hex, goals, mobility)


async def rout(t: Field, id: str, why: str) -> bool:
    """Returns whether the unit got away."""
    hex, rule = t.place(id), t.cite.rout
    if not reaches_hq(t, id, hex, t.counters[id].column.mobility, own=False):
        await eliminate(t, id, rule, f"as it routs {why} with no way to a headquarters")
        return False
    t.note("rout", id, "routed", rule, f"{id} routs from {hex} {why}.")
    if t.units(hex) == (id,) and not t.title.leaders.heroes_outlive_units:
        for hero in t.pieces(hex, Kind.HERO):  # 15.1, 20.1: he is never alone, and no rout kills.
            t.note("hero", hero, "routed", t.cite.heroes, f"{hero} leaves the map with {id}.")
            t.set(c.WITH_UNIT, id, hero)
            t.move(hero, Box.AVAILABLE)
    for it in (*t.passengers(id), id):
        take_off(t, it, Box.AVAILABLE if t.counters[it].kind is Kind.TRANSPORT else Box.ROUTED)
    await tidy(t, hex)
    return True


def withdraw_weapon(t: Field, id: str, rule: str, why: str) -> None:
    """12.2: to the reallocating box if it can be traced to a headquarters, and else for good."""
    w = Working()
    w.count(rule, "withdrawn", id)
    if w.count("12.2", "traced", reaches_hq(t, id, t.place(id), Mobility.LEG, own=True)):
        t.rule("weapon", id, "reallocating", f"{id} {why}, and goes back to its division.", w)
        t.move(id, Box.REALLOCATING)
    else:
        t.rule("weapon", id, "lost", f"{id} {why}, and is lost with no way to a headquarters.", w)
        t.move(id, Box.REMOVED)


def to_column(t: Field, id: str) -> None:
    t.set(c.MODE, Mode.COLUMN, id)
    hex = t.place(id)
    if t.title.ground.crest_needs_height and not any(map(t.deployed, t.units(hex))):
        t.set(c.RIDGE_MARKER, False, hex)


async def tidy(t: Field, hex: str) -> None:
    """Put right whatever cannot stay in or near a hex now that units have left it."""
    units = t.companies(hex)
    if not units:
        for trait in (*FIRE_MARKERS, c.RIDGE_MARKER, c.MIXED):
            t.set(trait, False, hex)
        t.set(c.REGISTERED, "", hex)
        t.set(c.EXCESS, 0, hex)
        if t.get(c.FORTIFICATION, hex) is not Fortification.BUNKER:
            t.set(c.FORTIFICATION, None, hex)
    if len(t.stack(hex)) > len(units):
        await _shed_weapons(t, hex)
        for id in () if units else t.stack(hex):
            if t.counters[id].kind in (Kind.LEADER, Kind.HERO):
                await _rehome(t, id)
    lift_markers(t)


def lift_markers(t: Field) -> None:
    for trait in c.ASSAULTS:
        for hex in t.having(trait):
            if not t.beside(t.get(trait, hex), hex):
                text = f"The assault marker on {hex} goes, as no attacker is next to it."
                t.note("assault marker", hex, "removed", "9.2", text)
                t.set(trait, "", hex)
    for hex in () if t.title.ground.crest_needs_height else t.having(c.RIDGE_MARKER):
        if not any(t.beside(t.enemy[t.side(id)], hex) for id in t.units(hex)):
            text = f"The ridge marker in {hex} goes, as no enemy is next to it."
            t.note("ridge", hex, "removed", t.cite.hexsides, text)
            t.set(c.RIDGE_MARKER, False, hex)


async def _shed_weapons(t: Field, hex: str) -> None:
    room = len(t.companies(hex))
    if room and not t.title.fire.one_weapon_a_unit:
        return
    while len(weapons := t.pieces(hex, Kind.WEAPON)) > room:
        prompt = f"{hex} has more support weapons than units. Choose one to give up"
        among = weapons if room else weapons[:1]
        id = await choose(t, t.side(weapons[0]), "drop", "12.2", prompt, among, subject=hex)
        withdraw_weapon(t, id, "12.1", f"has no unit to serve it in {hex}")


def _command_of(t: Field, id: str) -> list[str]:
    """The units that a leader or hero may join, wherever they are."""
    piece = t.counters[id]
    units = (it for it in t.members(piece.division) if t.is_unit(it.id))
    units = (it for it in units if not t.get(c.IS_MARKER, it.id))
    # 2.0: a unit with no stripe is part of every formation, but white is none.
    stripes = (piece.formation,) if piece.is_divisional else (piece.formation, c.NO_STRIPE)
    return [it.id for it in units if piece.formation == c.NO_STRIPE or it.formation in stripes]


def posts_for(t: Field, id: str) -> list[str]:
    return t.hexes_of(filter(t.on_map, _command_of(t, id)))


def can_walk(t: Field, id: str, hex: str) -> bool:
    """13.1: a leader's line may begin and end in a fire zone."""
    if not t.on_map(id):
        return True
    return traces(t, t.side(id), t.place(id), [hex], Mobility.LEG, into_fire=True)


def _is_bereft(t: Field, leader: str) -> bool:
    """13.1: a unit that has routed, or has yet to arrive, is still in play."""
    coming = (Box.ROUTED, Box.ARRIVING)
    return not any(t.on_map(it) or t.place(it) in coming for it in _command_of(t, leader))


def _retire(t: Field, leader: str) -> None:
    rule, w = t.cite.leaders, Working()
    w.rests_on("mo-leader-without-units")
    if w.count(rule, "replacement", _has_replacement(t, leader)):
        text = f"{leader} has no unit left, and is replaced off the map."
        t.rule("leader", leader, "replaced", text, w)
        t.set(c.REPLACED, True, leader)
        if t.on_map(leader):
            t.move(leader, Box.AVAILABLE)
    else:
        t.rule("leader", leader, "lost", f"{leader} has no unit left, and is lost.", w)
        t.move(leader, Box.ELIMINATED)


def retire_leaders_of(t: Field, unit: str) -> None:
    """13.1: a leader who is a marker goes with the last unit of his command, wherever he is."""
    for it in () if t.title.leaders.are_units else t.members(t.counters[unit].division):
        in_play = it.kind is Kind.LEADER and (t.on_map(it.id) or t.place(it.id) == Box.AVAILABLE)
        if in_play and unit in _command_of(t, it.id) and _is_bereft(t, it.id):
            _retire(t, it.id)


async def _rehome(t: Field, id: str) -> None:
    is_leader, posts = t.is_leader(id), posts_for(t, id)
    rule = t.cite.leaders if is_leader else t.cite.heroes
    kind = "leader" if is_leader else "hero"
    t.set(c.WITH_UNIT, "", id)
    if is_leader and _is_bereft(t, id):
        _retire(t, id)
    elif not (is_leader or t.title.leaders.heroes_outlive_units):
        t.note(kind, id, "lost", rule, f"{id} has no unit left, and is lost.")
        t.move(id, Box.ELIMINATED)
    elif posts := [hex for hex in posts if not is_leader or can_walk(t, id, hex)]:
        prompt, here = f"{id} is alone. Choose the hex that he joins", t.place(id)
        best = min(posts, key=lambda it: t.atlas.distance(here, it))
        hex = await choose(
            t, t.side(id), "join", rule, prompt, posts, subject=id, best=best, vocabulary=HEX
        )
        t.note(kind, id, "moved", rule, f"{id} is alone, and joins the units in {hex}.")
        t.move(id, hex)
    else:
        t.note(kind, id, "waits", rule, f"{id} can reach no unit of his, and leaves the map.")
        t.move(id, Box.AVAILABLE)
