"""9.1 and 9.4: the sequence of an assault."""

from collections.abc import Sequence
from functools import partial

from attrs import frozen

from ...rules import (
    HEX,
    PIECE,
    Form,
    Number,
    Objections,
    OneOf,
    Order,
    Question,
    SomeOf,
    Working,
    listed,
)
from . import actions, claims, opportunity
from . import components as c
from .artillery import bombard, register
from .asking import always, choose
from .assault_values import Party, attack_total, defense_total, marker_row
from .attacks import run_away
from .components import Barrage, Box, Kind, Mobility
from .dice import d10
from .field import Field
from .going import baggage, cannot_take, could_afford, could_enter, force_of, stops
from .losses import MOST_DG, disorganize, eliminate, set_status, to_column, withdraw_weapon
from .markers import disorder, remove_assault
from .quality import bonus_of, commit, hero_for, leaders_for
from .seams import Moment
from .shots import exposed, pick_target
from .stacking import STACKING_LIMIT
from .travel import arrive
from .zones import covers, under_fire


@frozen
class Assault:
    side: str
    hex: str
    units: tuple[str, ...]
    guns: tuple[str, ...]
    immediate: bool
    order: Order


def rooted(t: Field, id: str) -> bool:
    """9.3: whether a unit could enter no hex, whatever the ground."""
    hex = t.place(id)
    return t.get(c.BARRAGE, hex) is Barrage.HEAVY or stops(t, hex) or t.get(c.ONE_SIDED, id)


def held_back(t: Field, id: str) -> bool:
    """9.3, 10.2.3."""
    return rooted(t, id) or t.get(c.DG, id) == MOST_DG


def _going_in(t: Field, a: Assault) -> tuple[str, ...]:
    """9.3: fire may since have stopped some, set the hex alight, or shut their bridge."""
    left = (id for id in a.units if t.on_map(id) and not held_back(t, id))
    return tuple(id for id in left if could_enter(t, id, a.hex))


async def conduct(t: Field, a: Assault) -> None:
    hex, defenders = a.hex, t.held[t.enemy[a.side]]
    text = f"{listed(a.units)} assault{'s' * (len(a.units) == 1)} {t.named(hex)}."
    t.note("assault begins", hex, len(a.units), "9.3", text)
    opposed = hex in defenders
    guns = a.guns if opposed else ()
    for id in (*a.units, *guns):
        t.set(c.ACTIONS, actions.SPENT, id)
    remove_assault(t, a.side, hex)
    batteries = [[id for id in guns if t.place(id) == at] for at in t.hexes_of(guns)]
    for n, battery in enumerate(batteries):
        if all(map(t.on_map, battery)):
            if t.title.fire.guns_fire_once:
                t.mark_done(t.place(battery[0]), "indirect")
            if not set(battery).isdisjoint(a.order.some("battery")):
                register(t, battery[0], hex)
            # Many ways that the earlier guns' dice can fall leave the same position.
            await bombard(t, battery, hex, juncture=(n, t.board.state_hash) if n else None)
    if opposed:
        t.note("mode", a.units[0], "column", "9.1", "The attackers go into column.")
        for id in filter(t.on_map, a.units):
            to_column(t, id)
    if hex in defenders:
        await (_offer_rout if t.title.assaults.defenders_rout else _offer_retreat)(t, hex)
    if hex in defenders:
        await _defensive_fire(t, a)
    w, going_in = Working(), _going_in(t, a)
    if not going_in:
        w.count("9.1", "attackers left", 0)
        w.rests_on("assault-no-attackers")
        t.rule("assault", hex, "stopped", f"The assault on {hex} is stopped short.", w, a.order)
        return
    if hex in defenders:
        if not await _fight(t, a, going_in):
            return  # 9.4: a tie goes straight to step K, even if it has emptied the hex.
    else:
        w.count("9.1", "defenders left", 0)
        t.rule("assault", hex, "unopposed", f"No enemy is left in {hex}.", w, a.order)
    if hex not in defenders:
        await _advance(t, a, [id for id in going_in if t.on_map(id)])


async def _offer_rout(t: Field, hex: str) -> None:
    units = t.units(hex)
    forms = [Form("rout", "9.1", SomeOf("unit", PIECE, always(units))), Form("stand", "9.1")]
    prompt = f"{hex} is assaulted. Rout any of its units first?"
    order = await t.ask(Question(t.side(units[0]), "exit", hex, prompt, "9.1", forms, "stand"))
    await run_away(t, hex, order.some("unit"), "before the assault")


async def _offer_retreat(t: Field, hex: str) -> None:
    units = t.units(hex)
    side = t.side(units[0])
    if any(t.deployed(id) or rooted(t, id) for id in units):
        return
    free = (it for it in t.atlas.neighbours[hex] if it not in t.held[t.enemy[side]])
    safe = [it for it in free if not under_fire(t, side, it)]
    if not (ways := [it for it in safe if all(could_afford(t, id, it) for id in units)]):
        return
    forms = [
        Form("retreat", "9.1", OneOf("hex", HEX, always(ways), lead="to")),
        Form("stand", "9.1"),
    ]
    prompt = f"{hex} is assaulted. Retreat all its units, suppressed?"
    order = await t.ask(Question(side, "exit", hex, prompt, "9.1", forms, "stand"))
    if order.verb == "retreat":
        to = order.one("hex")
        t.note("retreat", hex, to, "9.1", f"{listed(units)} fall back to {to}, suppressed.")
        set_status(t, units, disorder(t, hex), pinned=False, suppressed=True)
        await _step(t, units, to)


async def _defensive_fire(t: Field, a: Assault) -> None:
    enemy = t.enemy[a.side]

    def targets() -> opportunity.Targets:
        hexes = t.hexes_of(_going_in(t, a))
        able = (id for id in t.held[enemy].get(a.hex, ()) if opportunity.may_react(t, id))
        return {id: [it for it in hexes if covers(t, id, it)] for id in able}

    row = marker_row(a.side, immediate=a.immediate)
    why = f"the assault on {a.hex}"
    await opportunity.react(t, enemy, targets, why, drawn_by=a.units, at_assault=row)


async def _party(t: Field, hex: str, units: tuple[str, ...], *, attacking: bool) -> Party:
    """9.4: a leader who is used may be lost, so where the book says "may" his side is asked."""
    leaders = leaders_for(t, units)
    if leaders and t.title.assaults.optional_leaders:
        forms = [Form("use", "9.4", OneOf("leader", PIECE, always(leaders))), Form("pass", "9.4")]
        prompt = f"Use a leader in the assault on {hex}, and lose him on a 9?"
        side, default = t.side(units[0]), f"use {leaders[0]}"
        order = await t.ask(Question(side, "leader", hex, prompt, "9.4", forms, default))
        return Party(hex, units, attacking, "".join(order.some("leader")))
    return Party(hex, units, attacking, leaders[0] if leaders else "")


async def _fight(t: Field, a: Assault, units: tuple[str, ...]) -> int:
    """Returns the attacker's total less the defender's."""
    hex, w = a.hex, Working()
    firer_picks = not any(map(t.deployed, t.units(hex)))
    target = await pick_target(t, a.side, hex, exposed(t, hex), firer_picks=firer_picks)
    ours = await _party(t, hex, units, attacking=True)
    theirs = await _party(t, hex, t.units(hex), attacking=False)
    for party in (ours, theirs):
        await commit(t, party.units, "assault")
    if t.get(c.BARRAGE, hex) is Barrage.HEAVY:
        w.rests_on("heavy-barrage-assault")
    marker = marker_row(a.side, immediate=a.immediate)
    attack = w.count("9.5", "attacker's modifiers", attack_total(t, ours, marker, len(a.guns), w))
    defense = w.count("9.5", "defender's modifiers", defense_total(t, theirs, target, units, w))
    attack, defense = claims.applied_modifiers(t, a.order, (attack, defense), w)
    first = await _roll(t, a.side, "the assault on", hex, attack - defense)
    second = await _roll(t, t.enemy[a.side], "the defense of", hex, attack + first - defense)
    attack += w.count("9.4", "attacker's die", first)
    defense += w.count("9.4", "defender's die", second)
    margin = claims.applied_margin(t, a.order, attack - defense, w)
    loser = "defenders" if margin > 0 else "attackers"
    result = f"the {loser} take {abs(margin)} DG" if margin else "every hex takes 1 DG"
    text = f"The assault on {t.named(hex)} comes to {attack} against {defense}: {result}."
    t.rule("assault", hex, claims.outcome_of(margin), text, w, a.order)
    origins = t.hexes_of(units)
    for party, die in ((ours, first), (theirs, second)):
        if die == 9:
            await _lose_officers(t, party)
    if margin > 0:
        await disorganize(t, hex, margin)
    elif margin < 0:
        await _share_losses(t, a.side, [it for it in origins if t.units(it)], -margin)
    else:
        for at in (*origins, hex):
            await disorganize(t, at, 1)
    await t.reach(Moment.COMBAT_ENDS)
    return margin


async def _roll(t: Field, side: str, purpose: str, hex: str, lead: int) -> int:
    """From here the result depends on the attacker's lead alone, however that came about."""
    return await d10(t, side, purpose, hex, wish=lambda it: it > 1, juncture=(purpose, lead))


async def _lose_officers(t: Field, party: Party) -> None:
    if (hero := hero_for(t, party.units)) and not t.title.leaders.optional_heroes:
        t.note("hero", hero, "lost", t.cite.heroes, f"{hero} falls in the assault.")
        t.move(hero, Box.ELIMINATED)
    present = [it for hex in t.hexes_of(party.units) for it in t.pieces(hex, Kind.LEADER)]
    if party.leader:
        await eliminate(t, party.leader, "9.4", "in the assault")
    elif present and not t.title.assaults.optional_leaders:
        side, rule = t.side(present[0]), t.cite.leader_loss
        prompt = f"A leader falls in the assault on {party.hex}. Choose which"
        least = min(present, key=partial(bonus_of, t))
        id = await choose(t, side, "lose", rule, prompt, present, subject=party.hex, best=least)
        await eliminate(t, id, rule, "in the assault", "mo-assault-leader")


def _up_to(most: int, _: Order) -> range:
    return range(1, most + 1)


async def _share_losses(t: Field, side: str, hexes: list[str], levels: int) -> None:
    while levels and hexes:
        hex, share = min(hexes, key=lambda it: disorder(t, it)), levels
        if len(hexes) > 1:
            some = min(levels, max(MOST_DG - disorder(t, hex), 1), -(-levels // len(hexes)))
            number = Number("levels", partial(_up_to, levels))
            form = Form("disorganize", "9.4", OneOf("hex", HEX, always(hexes)), number)
            prompt = f"Share {levels} DG among {listed(hexes)}. Name a hex, and all that it takes"
            default = f"disorganize {hex} {some}"
            order = await t.ask(
                Question(side, "share", str(levels), prompt, "9.4", [form], default)
            )
            hex, share = order.one("hex"), order.number("levels")
        t.note("status", hex, f"DG{share}", "9.4", f"The attackers in {hex} take {share} DG.")
        await disorganize(t, hex, share)
        hexes, levels = [it for it in hexes if it != hex], levels - share


async def _advance(t: Field, a: Assault, units: Sequence[str]) -> None:
    going, taking = await _who_advances(t, a, units)
    for hex in t.hexes_of(going):
        if ids := [id for id in going if t.place(id) == hex]:
            text = f"{listed(ids)} advance{'s' * (len(ids) == 1)} into {t.named(a.hex)}."
            t.note("advance", a.hex, len(ids), "9.1", text)
            await _step(t, ids, a.hex, [it for it in taking if t.place(it) == hex])


async def _who_advances(
    t: Field, a: Assault, units: Sequence[str]
) -> tuple[Sequence[str], Sequence[str]]:
    """The units, and the weapons, leaders and heroes that are named to go with them."""
    home = t.place(units[0]) if units else ""
    if len(units) <= 1 and (len(t.units(home)) <= 1 or not baggage(t, home)):
        return units, ()

    def carried(order: Order) -> list[str]:
        return [it for hex in t.hexes_of(order.some("unit")) for it in baggage(t, hex)]

    def cannot(order: Order, id: str) -> Objections:
        return cannot_take(t, order.some("unit"), order.some("piece"), id)

    taking = SomeOf("piece", PIECE, carried, cannot, lead="taking", optional=True)
    form = Form("advance", "9.1", SomeOf("unit", PIECE, always(units)), taking)
    first = min(units, key=lambda it: (t.is_leader(it), t.counters[it].is_hq, t.get(c.DG, it)))
    stack = [it for it in units if t.place(it) == t.place(first)][:STACKING_LIMIT]
    prompt, default = f"Advance at least one unit into {a.hex}", f"advance {' '.join(stack)}"
    order = await t.ask(Question(a.side, "advance", a.hex, prompt, "9.1", [form], default))
    return order.some("unit"), order.some("piece")


async def _step(t: Field, units: Sequence[str], hex: str, taking: Sequence[str] = ()) -> None:
    """Weapons that cannot follow are given up, and vehicles form column where they must."""
    for id in units if t.terrain(hex) in t.title.ground.no_vehicles_deploy_in else ():
        if t.face(id).mobility is not Mobility.LEG:
            to_column(t, id)
    here, escort = t.place(units[0]), force_of(t, units, taking).escort
    if not could_enter(t, units[0], hex, laden=True):
        for id in baggage(t, here):
            if id in escort and t.counters[id].kind is Kind.WEAPON:
                withdraw_weapon(t, id, t.cite.hexsides, f"cannot be carried into {hex}")
    await arrive(t, units, hex, [it for it in escort if t.on_map(it)])
