"""4.1 D and 4.2 C: buying chits for the cup, or to play at once."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial

from attrs import frozen

from ...rules import (
    PIECE,
    Form,
    Impossible,
    Objections,
    Odds,
    OneOf,
    Order,
    Refused,
    SomeOf,
    Step,
    Working,
    listed,
)
from . import actions, divisions
from . import components as c
from .asking import Choice, allowed, always
from .components import Box, Kind, Stage
from .field import Field, Seam, name_of, per_roster
from .seams import CHAPTERS, ORDERS, ChitKind, Offer

AT_ONCE = 2


@frozen
class Terms:
    at_once: bool
    price: int
    tires: bool
    """Whether it adds to its division's fatigue."""
    bar: Refused | None


CHIT_TERMS = Seam[Callable[[Field, str, Terms], Terms]]("the terms on which a chit is had")


@per_roster
def kinds_of(t: Field) -> Mapping[str, ChitKind]:
    return {name: kind for it in t.joined(CHAPTERS) for name, kind in it.chits.items()}


@per_roster
def for_sale(t: Field, side: str) -> Sequence[str]:
    """The side's chits of the kinds that can be bought, wherever they are."""
    chits = (id for id, it in t.counters.items() if it.kind is Kind.CHIT and it.side == side)
    return sorted(id for id in chits if kinds_of(t)[t.get(c.CHIT, id)].price is not None)


def terms_for(t: Field, chit: str, *, at_once: bool) -> Terms:
    price = kinds_of(t)[t.get(c.CHIT, chit)].price or 0
    whole = t.get(c.CHIT, chit) == actions.DIVISION
    bar = next(_bars(t, chit, whole=whole, at_once=at_once), None)
    terms = Terms(at_once, AT_ONCE if at_once else price, whole, bar)
    for change in t.joined(CHIT_TERMS):
        terms = change(t, chit, terms)
    return terms


def _bars(t: Field, chit: str, *, whole: bool, at_once: bool) -> Objections:
    """The bars that a title's free chit may waive come last."""
    division, seat = t.counters[chit].division, t.seats[t.side(chit)]
    stripe = t.counters[chit].formation
    own = (it.id for it in t.members(division) if stripe in (c.NO_STRIPE, it.formation))
    if not any(divisions.is_regular(t, id) and divisions.has_entered(t, id) for id in own):
        yield Refused("18.0", f"{chit} has no unit in play")
    level = t.get(c.TROOP_QUALITY, division)
    if level <= (seat.no_chits_at if whole else seat.no_formation_chits_at):
        yield Refused("19.2", f"at troop quality {level}, {name_of(division)} cannot have {chit}")
    if t.place(chit) != Box.CHITS:
        yield Refused("4.2", f"{chit} has been bought for this turn already, or is out of play")
    if whole and at_once:
        yield Refused("4.2", f"{chit} is a division chit, and cannot be played out of turn")


def cannot_buy(t: Field, side: str, chit: str, others: Sequence[str], at_once: bool) -> Objections:
    if chit not in for_sale(t, side):
        yield Impossible("4.1", f"{chit} is not a chit that you can buy")
    terms, division = terms_for(t, chit, at_once=at_once), t.counters[chit].division
    if terms.bar:
        yield terms.bar
    same = (it for it in others if t.counters[it].division == division)
    due = terms.price + sum(terms_for(t, it, at_once=at_once).price for it in same)
    if due > (left := t.get(c.DISPATCH_POINTS, division)):
        reason = f"{name_of(division)} has {left} dispatch points, and this takes {due}"
        yield Refused("4.2" if at_once else "4.1", reason)


def pay_for(t: Field, chit: str, terms: Terms) -> None:
    division, w = t.counters[chit].division, Working()
    left = t.get(c.DISPATCH_POINTS, division) - w.count(
        "4.2" if terms.at_once else "4.1", "price", terms.price
    )
    if terms.at_once and t.side(chit) == t.title.command.preempts_first:
        t.rests_on(w, "fg-preempt-order")
    how = "to play at once" if terms.at_once else "for the cup"
    text = (
        f"{name_of(division)} buys the {chit} chit {how}, for {terms.price} of its dispatch points."
    )
    t.rule("pre-emption" if terms.at_once else "purchase", chit, str(terms.price), text, w)
    t.set(c.DISPATCH_POINTS, max(0, left), division)


def purchase_offers(t: Field, side: str) -> Iterator[Offer]:
    def wrong(order: Order, chit: str) -> Objections:
        return cannot_buy(t, side, chit, order.some("chit"), at_once=False)

    waiting = [it for it in for_sale(t, side) if t.place(it) == Box.CHITS]
    form = Form("buy", "4.1", SomeOf("chit", PIECE, always(waiting), wrong))
    yield Offer(Stage.PURCHASE, form, partial(_buy, t))
    yield from (
        it for more in t.joined(ORDERS) for it in more(t, side) if it.stage is Stage.PURCHASE
    )


async def _buy(t: Field, order: Order) -> None:
    for chit in order.some("chit"):
        pay_for(t, chit, terms_for(t, chit, at_once=False))
        t.move(chit, Box.CUP)


async def preempt(t: Field) -> str:
    """The chit that a side pays to play instead of a draw, if either does."""
    first = t.title.command.preempts_first or t.get(c.INITIATIVE) or t.title.seats[0].side
    for side in (first, t.enemy[first]):
        among = [it for it in for_sale(t, side) if allowed(cannot_buy(t, side, it, (), True))]
        if among and (chit := await _offer(t, side, among)):
            pay_for(t, chit, terms := terms_for(t, chit, at_once=True))
            t.set(c.PREEMPTED, True, chit)
            if terms.tires:
                divisions.tire(t, t.counters[chit].division)
            return chit
    return ""


async def _offer(t: Field, side: str, among: Sequence[str]) -> str:
    def advice() -> str:
        rich = (it for it in among if t.get(c.DISPATCH_POINTS, t.counters[it].division) > 3)
        return next((f"play {it}" for it in rich), "pass")

    chit = OneOf("chit", PIECE, always(among), lambda _, it: cannot_buy(t, side, it, (), True))
    forms = [Form("play", "4.2", chit), Form("pass", "4.2")]
    prompt = f"Pay to play {listed(among, 'or')} before the next draw?"
    order = await t.ask(Choice(side, "pre-empt", "", prompt, "4.2", forms, "pass", advice=advice))
    return "".join(order.some("chit"))


def draw_odds(t: Field, order: str) -> Odds | None:
    """`draw CHIT`, or `draw CHIT before CHIT...`. Every order of the cup is as likely."""
    verb, *words = order.replace(",", " ").split() or [""]
    if verb.casefold() != "draw":
        return None
    if not words or (len(words) > 1 and (words[1].casefold() != "before" or len(words) == 2)):
        raise Impossible("4.2", "that reads `draw CHIT` or `draw CHIT before CHIT`")
    cup = t.stack(Box.CUP)
    names = [words[0], *(it for it in words[2:] if it.casefold() != "and")]
    for name in names:
        if t.find_piece(name) not in cup:
            raise Impossible("4.2", f"{name} is not in the cup, which holds {listed(cup)}")
    if len(set(map(t.find_piece, names))) < len(names):
        raise Impossible("4.2", "a chit is named twice")
    is_race = len(names) > 1
    chance = Fraction(1, len(names) if is_race else len(cup))
    labels = ("before", "after") if is_race else ("drawn", "not drawn")
    outcomes = {k: v for k, v in zip(labels, (chance, 1 - chance), strict=True) if v}
    steps = [Step("4.2", "chits in the cup", len(cup))]
    steps += [Step("4.2", "chits in the race", len(names))] * is_race
    assumed = ("chits are drawn blind, and none is added to the cup or taken out",)
    return Odds(outcomes, tuple(steps), assumed, (), ())
