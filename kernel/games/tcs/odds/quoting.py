"""From an order to its odds, with what they assume."""

from collections.abc import Mapping
from fractions import Fraction

from ....core.duel import exact_duel_odds
from ....rules import HEX, Flag, Form, Impossible, Number, Objections, Odds, OneOf, Order, Working
from ....rules.parsing import parse, words_of
from ..actions import action_question
from ..charts import MORALE_RESULTS
from ..components import Side
from ..field import Field
from ..fire import exposed
from ..sequence import suppose
from ..targeting import is_heavy_gun
from ..units import ids_of
from .approach import Attack
from .duel import Model
from .party import Owed, Party, wounded
from .rounds import TooLarge, assault_odds, overrun_odds

_LOSSES = "each loss is taken from the largest unit, the first by id of equals"
_ALWAYS = (
    "the defenders make Final Overwatch with all that they can, and guns have shells",
    "it uses the terrain of the attackers' hex, and never that of the hexside",
    _LOSSES,
    "a retreat draws no fire that reaches the hex",
)
_DEPLOYING = "units deploy after the first round, and stand rather than flee when Suppressed again"
_HEAVY_GUNS = "guns of 100mm or more all roll against the first Point target by id"
_EVERY_FIRE = (
    "each side makes its Area Fire, then Point Fire with all that can, then every AT Roll,"
    " the last two at all of the enemy's Point targets and B-targets"
)
_AREA_ALONE = (
    "with so many units, all make Area Fire, none makes Point Fire or AT Rolls,"
    " heavy guns roll against armor only in Final Overwatch,"
    " and no Vehicle Morale Check fails in a round"
)


def quote(t: Field, text: str) -> Odds | None:
    words = words_of(text)
    if words[0] == "morale":
        return _morale_odds(t, words)
    if words[0] not in ("assault", "overrun"):
        return None
    assumed = (*filter(None, [suppose(t, text)]), *_ALWAYS)
    form = action_question(t).form(words[0])
    assert form
    order = _judged(t, form, words)
    return (_assault_odds if order.verb == "assault" else _overrun_odds)(t, order, assumed)


def _assault_odds(t: Field, order: Order, assumed: tuple[str, ...]) -> Odds:
    ids, hex, by_road = order.some("unit"), order.one("hex"), not order.flag("off-road")
    attack = Attack(t, ids, hex, by_road=by_road)
    assumed = (*assumed, _DEPLOYING, *_of_guns(attack))
    if any(it.is_hard for party in attack.parties for it in party.first):
        try:
            return _odds(t, assault_odds(attack), attack.working, *assumed, _EVERY_FIRE)
        except TooLarge:
            assumed = (*assumed, _AREA_ALONE)
    model = Model(t, ids, hex, by_road=by_road)
    chances = zip(("taken", "held", "emptied"), exact_duel_odds(*model.duel()), strict=True)
    return _odds(t, dict(chances), model.attack.working, *assumed)


def _overrun_odds(t: Field, order: Order, assumed: tuple[str, ...]) -> Odds:
    (hex, *more), by_road = order.some("hex"), not order.flag("off-road")
    if more:
        raise Impossible("23.0k", "the odds of an overrun are for one hex at a time")
    attack = Attack(t, order.some("unit"), hex, by_road=by_road, is_overrun=True)
    assumed = (*assumed, *_of_guns(attack))
    try:
        return _odds(t, overrun_odds(attack), attack.working, *assumed, _EVERY_FIRE)
    except TooLarge:
        raise Impossible("23.0", "that overrun has too many units for exact odds") from None


def _of_guns(attack: Attack) -> list[str]:
    """24.5b leaves the target to their owner."""
    return [_HEAVY_GUNS] * any(is_heavy_gun(it) for party in attack.parties for it in party.first)


def _morale_odds(t: Field, words: list[str]) -> Odds:
    def no_one(_: Order, hex: str) -> Objections:
        if not any(it.unit.morale is not None for side in Side for it in t.at(hex, side)):
            yield Impossible("17.0a", f"no unit in {hex} checks morale")

    losses = Number("steps", lambda _: range(10), lead="losing", optional=True)
    hexes = OneOf("hex", HEX, lambda _: t.atlas.ids, no_one)
    form = Form("morale", "17.2", hexes, losses, Flag("cross-fire"), Flag("high-trajectory"))
    order, w = _judged(t, form, words), Working()
    hex, lost = order.one("hex"), int("".join(order.some("steps")) or 0)
    stack = tuple(it for side in Side for it in t.at(hex, side))
    targets = tuple(exposed(stack, False))
    if not (left := wounded(stack, ids_of(targets), lost)):
        raise Impossible("10.0e", f"that would leave nothing in {hex}")
    how = not order.flag("high-trajectory"), order.flag("cross-fire")
    results = Party(t, stack).results(Owed(stack, targets, t.ground.cover[hex], *how), left, w)
    outcomes = {
        MORALE_RESULTS[it]: Fraction(results[it], results.total()) for it in sorted(results)
    }
    return _odds(t, outcomes, w, *([_LOSSES] if lost else []))


def _judged(t: Field, form: Form, words: list[str]) -> Order:
    order = parse(t, form, words)
    for objection in form.objections(order):
        raise objection
    return order


def _odds(t: Field, outcomes: Mapping[str, Fraction], w: Working, *assumed: str) -> Odds:
    possible = {name: chance for name, chance in outcomes.items() if chance}
    return Odds(possible, tuple(w.steps), assumed, tuple(w.readings), t.stand_ins(w))
