"""The dice, and the bourbon, vodka and cognac that re-roll them."""

from collections.abc import Awaitable, Callable, Hashable, Sequence
from functools import partial

from ...rules import Form, Working
from . import components as c
from .asking import Choice
from .components import Phase
from .field import Field
from .title import Seat

FACES = range(10)
Wish = Callable[[int], bool]
_Roll = Callable[..., Awaitable[tuple[int, ...]]]


async def d10(
    t: Field,
    side: str,
    purpose: str,
    subject: str = "",
    *,
    wish: Wish | None = None,
    alike: Sequence[Hashable] = (),
    juncture: Hashable = None,
) -> int:
    """A die that either side may then re-roll once.

    `wish` says which faces the roller hopes for. The bot re-rolls only when luck went against it.
    """
    roll = partial(t.roll_dice, side, purpose, subject, dice=1, faces=10, lowest=0, alike=alike)
    (die,) = await roll(juncture=juncture)
    return await _offer_rerolls(t, side, f"{purpose} {subject}", die, roll, wish)


async def at_most(t: Field, side: str, most: int, purpose: str, subject: str = "") -> int:
    """A die of which it matters only whether it is `most` or less."""
    return await d10(t, side, purpose, subject, alike=[face <= most for face in FACES])


async def d6(t: Field, side: str, purpose: str, subject: str = "") -> int:
    """A six-sided die, which may be re-rolled as any other."""
    roll = partial(t.roll_dice, side, purpose, subject, dice=1)
    (die,) = await roll()
    return await _offer_rerolls(t, side, f"{purpose} {subject}", die, roll, None)


async def _offer_rerolls(
    t: Field, roller: str, what: str, die: int, roll: _Roll, wish: Wish | None
) -> int:
    if not t.title.command.rerolls_daily and t.get(c.PHASE) not in (Phase.DRAW, Phase.ACTIVATION):
        return die
    seats = [seat for seat in t.title.seats if t.get(seat.drink)]
    while seat := await _rerolls(t, seats, roller, what.strip(), die, wish):
        seats.remove(seat)
        w = Working()
        w.count(t.cite.rerolls, "first roll", die)
        t.rests_on(w, "fg-reroll-window", "mo-reroll-owner")
        text = f"The {seat.label} player spends the {seat.drink.name} to re-roll the {die}."
        t.rule("re-roll", seat.side, seat.drink.name, text, w)
        t.set(seat.drink, t.get(seat.drink) - 1)
        (die,) = await roll(again=True)
    return die


async def _rerolls(
    t: Field, seats: Sequence[Seat], roller: str, what: str, die: int, wish: Wish | None
) -> Seat | None:
    rule = t.cite.rerolls
    for seat in seats:
        forms = [Form("reroll", rule), Form("keep", rule)]
        prompt = f"The die for {what} shows {die}. Spend the {seat.drink.name} to re-roll it?"
        question = Choice(seat.side, "reroll", what, prompt, rule, forms, "keep")
        if wish and _unlucky(wish, die, hopes=seat.side == roller):
            question.advice = lambda: "reroll"
        if (await t.ask(question)).verb == "reroll":
            return seat
    return None


def _unlucky(wish: Wish, die: int, *, hopes: bool) -> bool:
    return wish(die) != hopes and sum(wish(face) == hopes for face in FACES) > len(FACES) // 2


def refill(t: Field) -> None:
    if t.setup.rules["rerolls"] and any(t.get(seat.drink) != 1 for seat in t.title.seats):
        drinks = " and the ".join(seat.drink.name for seat in t.title.seats)
        t.note("drinks", "", "refilled", t.cite.rerolls, f"The {drinks} are handed out.")
        for seat in t.title.seats:
            t.set(seat.drink, 1)
