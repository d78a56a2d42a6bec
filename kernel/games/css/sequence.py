"""Chapter 4: the sequence of play. Each call of `action` plays one step of it."""

from ...rules import Form, Question, Working, listed
from . import actions, activation, chits, dice, divisions
from . import components as c
from .burning import rain_out
from .components import Box, Kind, Phase, Time, Weather
from .field import Field
from .markers import assault_markers, place_assault, remove_assault
from .score import check_victory, is_won_outright
from .seams import NEXT_CHIT, Moment
from .travel import relocate

TIMES = tuple(Time)


async def action(t: Field) -> None:
    match t.get(c.PHASE):
        case Phase.PREPARATION:
            await _prepare(t)
        case Phase.PURCHASE:
            await _purchase(t)
        case Phase.DRAW:
            await _draw(t)
        case Phase.ACTIVATION:
            await activation.give_order(t)
        case Phase.END:
            await _end_turn(t)
    if not t.board.ended and is_won_outright(t):
        check_victory(t)


def _heading(t: Field, rule: str, phase: str) -> None:
    w = Working()
    turn, time = w.count("4.3", "turn", t.get(c.TURN)), t.get(c.TIME).replace("-", " ")
    w.count(rule, "phase", phase)
    t.rule("phase", str(turn), phase, f"Turn {turn}, {time}: {phase} phase", w)


async def _prepare(t: Field) -> None:
    """4.1 A to C."""
    _heading(t, "4.1", "preparation")
    if dawn := t.get(c.TIME) is Time.DAWN:
        await _weather(t)
        divisions.check_fatigue(t)
    if dawn or not t.title.command.rerolls_daily or t.get(c.TURN) == 1:
        dice.refill(t)
    await t.reach(Moment.TURN_BEGINS)
    t.set(c.SIDE, t.title.seats[0].side)
    t.set(c.PHASE, Phase.PURCHASE)


async def _weather(t: Field) -> None:
    w = Working()
    roll = w.count("4.1", "die", await dice.d10(t, t.title.seats[0].side, "the weather"))
    if t.raining:
        roll += w.count("4.1", "rain the day before", 1)
    weather = Weather(t.cell("weather", roll, "weather", w).lower())
    t.rule("weather", "", weather.value, f"The weather for the day is {weather}.", w)
    t.set(c.WEATHER, weather)
    if t.raining:
        rain_out(t)


async def _purchase(t: Field) -> None:
    """4.1 D, and when both sides have done, all that comes before the first draw."""
    side = t.get(c.SIDE)
    offers = {it.form.verb: it for it in chits.purchase_offers(t, side)}
    forms = [*(it.form for it in offers.values()), Form("end", "4.1")]
    forced = None if any(it.form.example() for it in offers.values()) else "end"
    prompt = "Buy chits for the cup"
    order = await t.ask(Question(side, "purchase", "", prompt, "4.1", forms, "end", forced))
    if order.verb != "end":
        await offers[order.verb].carry_out(order)
    elif side == t.title.seats[0].side:
        t.set(c.SIDE, t.enemy[side])
    else:
        _fatigue(t)
        await divisions.roll_dispatch_points(t)
        await _reinforce(t)
        await _fill_cup(t)


def _fatigue(t: Field) -> None:
    bought = [it for side in t.seats for it in chits.for_sale(t, side) if t.place(it) == Box.CUP]
    tired = {
        t.counters[it].division for it in bought if chits.terms_for(t, it, at_once=False).tires
    }
    for division in sorted({*tired, *divisions.all_in_play(t)}):
        (divisions.tire if division in tired else divisions.rest)(t, division)


async def _reinforce(t: Field) -> None:
    """18.0. Those whose hex the enemy holds wait for a later turn."""
    groups: dict[tuple[str, str], list[str]] = {}
    for id in t.stack(Box.ARRIVING):
        if t.get(c.ARRIVES, id) <= t.get(c.TURN) and t.counters[id].kind is not Kind.OTHER:
            hex = t.atlas.find(t.get(c.ENTERS, id)) or ""
            groups.setdefault((t.side(id), hex), []).append(id)
    for (side, hex), ids in sorted(groups.items()):
        if hex not in t.held[t.enemy[side]]:
            where = t.named(hex) if hex else "the display"
            t.note("reinforcement", hex, len(ids), "18.0", f"Arriving in {where}: {listed(ids)}.")
            if hex:
                await relocate(t, ids, hex)
            for id in () if hex else ids:
                t.move(id, Box.AVAILABLE)


def standing_chits(t: Field) -> list[str]:
    kinds = chits.kinds_of(t)
    waiting = t.pieces(Box.CHITS, Kind.CHIT)
    return [id for id in waiting if kinds[t.get(c.CHIT, id)].standing]


async def _fill_cup(t: Field) -> None:
    """4.2 A and B."""
    _heading(t, "4.2", "action")
    t.set(c.PHASE, Phase.DRAW)
    for chit in standing_chits(t):
        t.move(chit, Box.CUP)
    if not t.night and t.having(c.ILLUMINATED):
        t.note("flare", "", "removed", "17.1", "The illumination rounds go out at daybreak.")
        t.clear(c.ILLUMINATED)
    await t.reach(Moment.CUP_FILLED)


async def _draw(t: Field) -> None:
    """4.2 C."""
    chit = await chits.preempt(t)
    if not chit and not t.stack(Box.CUP):
        _heading(t, "4.3", "end")
        t.set(c.PHASE, Phase.END)
        return
    for choose in t.joined(NEXT_CHIT):
        chit = chit or await choose(t) or ""
    chit = chit or await t.draw(t.title.seats[0].side, Box.CUP)
    t.note("chit", chit, t.get(c.CHIT, chit), "4.2", f"The {chit} chit is in play.")
    t.move(chit, Box.IN_PLAY)
    await chits.kinds_of(t)[t.get(c.CHIT, chit)].play(t, chit)
    if t.get(c.ACTIVE) != chit:
        if t.place(chit) == Box.IN_PLAY:
            t.move(chit, Box.PLAYED)
        activation.forget(t)


async def _end_turn(t: Field) -> None:
    await t.reach(Moment.TURN_ENDS)
    if check_victory(t):
        return
    turn, time = t.get(c.TURN) + 1, TIMES[(TIMES.index(t.get(c.TIME)) + 1) % len(TIMES)]
    t.note("turn", "", turn, "4.3", f"Turn {turn - 1} is over.")
    for chit in t.stack(Box.PLAYED):
        t.move(chit, Box.CHITS)
    t.expire(t.traits, c.WHOLE_TURN)
    t.set(c.TURN, turn)
    t.set(c.DAY, t.get(c.DAY) + (time is Time.DAWN))
    t.set(c.TIME, time)
    t.set(c.PHASE, Phase.PREPARATION)


def suppose(t: Field, order: str) -> str | None:
    """Skip to an activation in which this order could be given. None if it would not help."""
    verb, *words = order.replace(",", " ").split()
    hex = t.atlas.find(words[0]) if words and verb.casefold() in ("assault", "storm") else None
    if hex:
        side = _assailant(t, hex)
        near = [id for it in t.atlas.neighbours[hex] for id in t.held.get(side, {}).get(it, ())]
    else:
        near = [id for id in map(t.find_piece, words[:1]) if id and t.is_unit(id) and t.on_map(id)]
    if not near:
        return None
    side, division, assumed = t.side(near[0]), t.counters[near[0]].division, []
    if not any(actions.is_active(t, id) or _commands(t, id) for id in near):
        own = (it for it in chits.for_sale(t, side) if t.counters[it].division == division)
        chit = next(it for it in own if t.get(c.CHIT, it) == actions.DIVISION)
        activation.forget(t)
        activation.take_over(t, chit)
        for place in t.hexes_of(actions.ready(t)):
            actions.clear_fire_markers(t, place)
        assumed.append(f"the {chit} chit has just been drawn")
        for other in assault_markers(t, side):
            if other != hex:
                remove_assault(t, side, other)
    if hex and verb.casefold() == "assault" and hex not in assault_markers(t, side):
        place_assault(t, side, hex)
        assumed.append(f"an assault marker was placed on {hex} earlier")
    elif hex and verb.casefold() == "storm" and not t.get(c.DISPATCH_POINTS, division):
        t.set(c.DISPATCH_POINTS, 1, division)
        assumed.append("there is a dispatch point to pay for it")
    return listed(assumed) if assumed else None


def _assailant(t: Field, hex: str) -> str:
    """The enemy next to whoever holds a hex, or else a side that has a marker on it."""
    if (units := t.units(hex)) and t.beside(enemy := t.enemy[t.side(units[0])], hex):
        return enemy
    return t.get(c.ASSAULT, hex) or t.get(c.SECOND_ASSAULT, hex)


def _commands(t: Field, id: str) -> bool:
    return t.chit_kind == actions.COMMAND and t.side(id) == t.get(c.SIDE)
