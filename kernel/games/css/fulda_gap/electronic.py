"""Chapter 22: electronic warfare, and the four things that its advantage brings."""

from collections.abc import Sequence

from attrs import evolve

from ....rules import PIECE, Form, Impossible, Objections, Order, Refused, SomeOf, Trait, Working
from .. import actions, artillery
from .. import components as c
from ..asking import Choice, allowed, always, choose, unless
from ..attacks import FIRED, INDIRECT, Attack
from ..chits import CHIT_TERMS, Terms
from ..components import Box
from ..dice import d10
from ..field import Field
from ..firing import protected
from ..going import stops
from ..seams import LIT, NEXT_CHIT, Chapter, ChitKind, Moment
from .refugees import endangers
from .sides import NATO, SOVIET, Side

RULE, KIND = "22.0", "electronic warfare"
ADVANTAGE = Trait[Side | None]("ew_advantage", Side, None, "game")


async def _contest(t: Field, _chit: str) -> None:
    w = Working()
    for seat, most in ((NATO, 2), (SOVIET, 1)):
        die = await d10(t, seat.side, "the electronic warfare of", seat.label)
        if w.count(RULE, f"{seat.label} die", die) <= most:
            t.rule(KIND, "", seat.side, f"The {seat.label} side has the EW advantage.", w)
            t.set(ADVANTAGE, Side(seat.side))
            if t.setup.rules["rerolls"] or t.get(seat.drink):
                t.set(seat.drink, min(t.get(seat.drink) + 1, 2))
            t.set(t.seats[t.enemy[seat.side]].drink, 0)
            return
    t.rule(KIND, "", "none", "Neither side has the EW advantage.", w)


ELECTRONIC_WARFARE = Chapter(
    traits=(ADVANTAGE,),
    chits={"ew": ChitKind(_contest, standing=True)},
    verbs={
        "next": (RULE, "instead of a draw, by the side with the EW advantage"),
        "counter": (RULE, "after the enemy's indirect fire, by the side with the EW advantage"),
    },
)


@ELECTRONIC_WARFARE.at(Moment.TURN_ENDS)
async def _lapse(t: Field) -> None:
    if t.get(ADVANTAGE):
        t.note("ew advantage", "", "lapses", RULE, "The EW advantage ends with the action phase.")
        t.set(ADVANTAGE, None)


@ELECTRONIC_WARFARE.at(NEXT_CHIT)
async def _pick_the_chit(t: Field) -> str | None:
    if not (side := t.get(ADVANTAGE)):
        return None
    cup = t.stack(Box.CUP)
    best = min(cup, key=lambda it: (t.side(it) != side, t.side(it) in t.seats))
    return await choose(t, side, "next", RULE, "Choose the next chit", cup, best=best)


@ELECTRONIC_WARFARE.at(CHIT_TERMS)
def _terms(t: Field, chit: str, terms: Terms) -> Terms:
    side = t.get(ADVANTAGE)
    if not side or not terms.at_once or t.get(c.CHIT, chit) == actions.DIVISION:
        return terms
    if side == t.side(chit):
        return evolve(terms, price=1)
    return evolve(
        terms, bar=Refused(RULE, "the enemy has the EW advantage, so no chit is for sale")
    )


@ELECTRONIC_WARFARE.at(FIRED)
async def _located(t: Field, attack: Attack) -> None:
    if attack.kind == INDIRECT and attack.by in t.counters:
        await counter_battery(t, attack.by)


def _cannot_counter(t: Field, id: str, others: Sequence[str], hex: str) -> Objections:
    if t.side(id) != t.get(ADVANTAGE) or not t.on_map(id) or not t.counters[id].deployed.indirect:
        yield Impossible(RULE, f"{id} is not an indirect fire unit of yours on the map")
    if others and t.place(id) != t.place(others[0]):
        yield Impossible("8.6.3", f"{id} is not in the same hex as {others[0]}")
    yield from unless(not t.deployed(id), "8.6", f"{id} is in column")
    yield from unless(stops(t, t.place(id)), "8.6.3", f"{id} is pinned or suppressed")
    yield from unless(actions.crowded(t, id), "8.6.4", f"{id} has an enemy next to it")
    beyond = t.atlas.distance(t.place(id), hex) > artillery.howitzer(t, id).range
    yield from unless(beyond, RULE, f"{hex} is beyond the range of {id}")
    yield from actions.vetoes(t, "support" if others else "shell", id)


@ELECTRONIC_WARFARE.at(LIT)
async def counter_battery(t: Field, gun: str) -> None:
    """Each hex of guns may answer once, for as long as it can leave a heavier barrage."""
    side, hex, fired = t.enemy[t.side(gun)], t.place(gun), set[str]()
    if t.get(ADVANTAGE) != side or not t.on_map(gun) or not allowed(protected(t, hex)):
        return

    def wrong(order: Order, id: str) -> Objections:
        yield from _cannot_counter(t, id, order.some("gun"), hex)
        if t.place(id) in fired:
            yield Impossible("8.0", f"the guns in {t.place(id)} have answered already")

    def too_light(order: Order) -> Objections:
        guns = order.some("gun")
        barrage = artillery.barrage_for(artillery.howitzer(t, guns[0]).value + len(guns) - 1)
        reason = f"{hex} has a barrage as heavy as this fire would leave"
        return unless(not artillery.is_heavier(t, barrage, hex), "8.6.2", reason)

    while t.place(gun) == hex:
        guns = [id for id in t.units_of(side) if t.face(id).indirect]
        part = SomeOf("gun", PIECE, always(guns), wrong)
        form = Form("counter", RULE, part, check=too_light, settled_by=INDIRECT)
        if not (example := form.example()):
            return
        prompt, forms = f"Fire back at {gun} in {hex}?", [form, Form("pass", RULE)]
        question = Choice(side, "counter", gun, prompt, RULE, forms, "pass")
        question.advice = None if endangers(t, hex) else example.__str__
        if (order := await t.ask(question)).verb == "pass":
            return
        fired.add(t.place(order.one("gun")))
        t.note("counter-battery", gun, hex, RULE, f"{gun} is located, and draws fire.")
        await artillery.bombard(t, order.some("gun"), hex, order)
