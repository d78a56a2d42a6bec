"""The greedy bot. It takes the first legal order of a list of plans, and keeps no memory."""

from collections.abc import Iterator, Sequence
from random import Random

from ...rules import Order, Question, Working
from . import actions, artillery, assault_orders, chits, prospects, rally, weapons
from . import components as c
from .asking import Choice, allowed
from .components import Box, Kind, Stage
from .field import Field
from .going import stops
from .greedy_moves import best_hex, wants_to_move
from .losses import posts_for, worth
from .markers import assault_markers
from .seams import PLANS, QUALMS
from .shots import Shot, gun_of
from .sight import sees

WORTH_FIRING = 1
RESERVE = 4
"""The direct commands that it keeps back from mere marching."""


def greedy(t: Field, question: Question, rng: Random) -> str:
    if isinstance(question, Choice) and question.advice:
        text = question.advice()
        return question.default if question.default and _has_qualms(t, question, text) else text
    if question.step not in ("activation", "purchase"):
        return question.default or question.sample(rng)
    forms = {form.verb: form for form in question.forms}
    for text in _plans(t, question):
        if _has_qualms(t, question, text):
            continue
        if prospects.is_legal(t, forms.get(text.partition(" ")[0]), text):
            return text
    return "end" if not forms["end"].unless else question.sample(rng)


def _has_qualms(t: Field, question: Question, text: str) -> bool:
    return any(qualm(t, question.side, text) for qualm in t.joined(QUALMS))


def _plans(t: Field, question: Question) -> Iterator[str]:
    side = question.side
    for plans in t.joined(PLANS):
        yield from plans(t, side)
    if question.step == "purchase":
        yield from _purchases(t, side)
        return
    if t.get(c.STAGE) is not Stage.ACTIONS and t.chit_kind != actions.COMMAND:
        yield from _staff_work(t)
        yield from _assaults(t)
    # Units are taken in order of id, so those before the last to act have been passed over.
    acting, ready = t.get(c.ACTING).split(), actions.ready(t)
    later = [id for id in ready if id not in acting and id > min(acting, default="")]
    for id in (*(it for it in acting if it in ready), *later):
        if allowed(actions.idle(t, id)):
            yield from _orders_for(t, question, id)
    for id in t.stack(Box.ROUTED):
        if t.side(id) == side and allowed(actions.idle(t, id)):
            yield from (f"return {id} at {it}" for it in rally.muster(t, id) if not t.units(it))


def _purchases(t: Field, side: str) -> Iterator[str]:
    """The whole division while it is fresh, and then its formations."""
    for chit in sorted(chits.for_sale(t, side), key=lambda it: t.get(c.CHIT, it)):
        fatigue = t.get(c.FATIGUE, t.counters[chit].division) + 1 + t.night
        ending = t.setup.rules["turns"] - t.get(c.TURN) < 4
        tires = chits.terms_for(t, chit, at_once=False).tires
        if not tires or ending or fatigue < t.seats[side].weary_at:
            yield f"buy {chit}"


def _staff_work(t: Field) -> Iterator[str]:
    side = t.get(c.SIDE)
    fresh = [id for id in actions.candidates(t) if not t.is_unit(id) and not t.get(c.ACTIONS, id)]

    def front(hex: str) -> tuple[int, int]:
        return t.nearest(t.enemy[side], hex), -sum(worth(t, it) for it in t.units(hex))

    for id in fresh:
        if t.is_leader(id) and (posts := posts_for(t, id)):
            yield f"send {id} to {min(posts, key=front)}"
    for id in fresh:
        if t.place(id) == Box.AVAILABLE and t.counters[id].kind is Kind.WEAPON:
            bare = (it for it in weapons.crews(t, id) if not t.pieces(it, Kind.WEAPON))
            yield from (f"attach {id} to {hex}" for hex in sorted(bare, key=front)[:3])


def _assaults(t: Field) -> Iterator[str]:
    def order(verb: str, hex: str, least: int) -> Iterator[str]:
        immediate = verb == "storm"
        guns = assault_orders.guns_for(t, hex, immediate=immediate)
        units = assault_orders.attackers(t, hex)
        if prospects.assault_margin(t, hex, units, len(guns), immediate=immediate) >= least:
            yield f"{verb} {hex}" + f" guns {' '.join(guns)}" * (bool(guns) and verb != "prepare")

    enemy = t.held[t.enemy[t.get(c.SIDE)]]
    for hex in assault_orders.due(t):
        if hex in enemy:
            yield from order("assault", hex, 0)
        elif t.get(c.OBJECTIVE, hex) and not t.units(hex):
            yield f"assault {hex}"
        yield f"cancel {hex}"
    for hex in assault_orders.contested(t, t.get(c.SIDE)):
        if hex not in assault_markers(t, t.get(c.SIDE)) and assault_orders.attackers(t, hex):
            yield from order("storm", hex, 2)
            yield from order("prepare", hex, 0)


def _orders_for(t: Field, question: Question, id: str) -> Iterator[str]:
    hex, counter = t.place(id), t.counters[id]
    if stops(t, hex) or t.get(c.DG, id) > 1:
        yield f"rally {id}"
    if counter.deployed.indirect:
        yield from _gunnery(t, id)
    yield from _shots(t, question, id)
    if t.get(c.DG, id):
        yield f"rally {id}"
    if actions.price(t, id) and t.get(c.DIRECT_COMMANDS, counter.division) <= RESERVE:
        return
    if wants_to_move(t, id) and (there := best_hex(t, id)):
        yield f"move {id} to {there}"
        yield f"column {id}"
    elif not t.get(c.MODE_CHANGED, id):
        yield f"deploy {id}"
    if t.deployed(id) and t.nearest(t.enemy[counter.side], hex) < 8:
        works = t.title.ground.fortifications[: 4 if counter.is_engineer else 1]
        yield from (f"build {id} {it}" for it in reversed(works))


def _shots(t: Field, question: Question, id: str) -> Iterator[str]:
    here, form = t.place(id), question.form("fire")
    if not form or form.unless:
        return
    near = t.within(t.enemy[t.side(id)], here, gun_of(t, id).range)
    for value, shot in prospects.shots_at(t, id, [it for it in near if sees(t, here, it, id)]):
        close = t.atlas.distance(here, shot.hex) == 1
        for text in prospects.wordings(t, form, shot) if value >= WORTH_FIRING or close else ():
            yield f"deploy {id}"
            if t.get(c.ACTIONS, id) and not close:
                yield f"{text} concentrated"
            yield text


def _gunnery(t: Field, id: str) -> Iterator[str]:
    side, here = t.side(id), t.place(id)
    hexes = t.within(t.enemy[side], here, artillery.howitzer(t, id).range)
    if hexes:
        yield f"deploy {id}"
    if not t.deployed(id) or not allowed(artillery.wrong_gun(t, id, ())):
        return
    battery = Order("shell", {"gun": (id,)})
    for mate in t.units(here):
        if mate != id and allowed(artillery.wrong_gun(t, mate, battery.some("gun"))):
            battery = battery.plus("gun", mate)
    guns: Sequence[str] = battery.some("gun")

    def promise(hex: str) -> int:
        shot = Shot(id, hex, t.units(hex)[0], indirect=True)
        return -artillery.shell_modifiers(t, shot, Working())

    for hex in sorted((it for it in hexes if artillery.has_targets(t, side, it)), key=promise):
        yield f"shell {' '.join(guns)} at {hex}"
    yield f"lift {id}"
    dark = (it for it in hexes if t.night and not t.get(c.ILLUMINATED, it))
    yield from (f"illuminate {id} at {hex}" for hex in dark)
