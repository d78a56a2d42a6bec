"""8.3.1 and 12.3: the weapon, leader and hero whose defense values count against a shot."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from ...rules import PIECE, Form, OneOf, Question
from . import components as c
from .asking import always
from .components import Kind
from .field import Field
from .quality import hero_for, serves


@frozen
class _Choice:
    """Of one piece of a kind."""

    side: str
    among: Sequence[str]
    """The best for the chooser first."""
    forced: bool


def usual_shields(t: Field, target: str, *, at_hex: bool) -> tuple[str, ...]:
    """If whoever chooses takes his best."""
    return tuple(it.among[0] for it in _choices(t, target, at_hex=at_hex))


async def choose_shields(t: Field, target: str, *, at_hex: bool) -> tuple[str, ...]:
    hex = t.place(target)
    chosen = [await _ask(t, hex, it) for it in _choices(t, target, at_hex=at_hex)]
    return tuple(filter(None, chosen))


async def _ask(t: Field, hex: str, choice: _Choice) -> str:
    best = choice.among[0]
    if choice.forced and len({t.get(c.DEFENSE, it) for it in choice.among}) == 1:
        return best
    forms = [Form("apply", "8.3.1", OneOf("piece", PIECE, always(choice.among)))]
    forms += [] if choice.forced else [Form("pass", "8.3.1")]
    prompt = f"Choose the {t.counters[best].kind} whose defense value applies to {hex}"
    question = Question(choice.side, "apply", hex, prompt, "8.3.1", forms, f"apply {best}")
    return "".join((await t.ask(question)).some("piece"))


def _choices(t: Field, target: str, *, at_hex: bool) -> Iterator[_Choice]:
    hex, owner = t.place(target), t.side(target)
    if len(t.stack(hex)) == len(t.units(hex)):
        return
    weapons, heroes = t.pieces(hex, Kind.WEAPON), t.pieces(hex, Kind.HERO)
    if t.title.leaders.optional_heroes and (hero := hero_for(t, [target])):
        yield _Choice(owner, [hero], forced=True)  # 14.2: his owner has been asked already.
        heroes = []
    any_target = t.title.ground.cover_in_column
    if not at_hex:
        if t.title.fire.hard_targets_use_weapons and t.deployed(target):
            yield from _optional(t, owner, weapons, sign=-1)
    elif any(map(t.deployed, t.units(hex) if any_target else [target])):
        if weapons:
            yield _Choice(owner, sorted(weapons, key=lambda it: t.get(c.DEFENSE, it)), forced=True)
        if not t.title.leaders.optional_heroes:
            yield from _optional(t, owner, heroes, sign=-1)
    else:
        own = [it for it in weapons if any_target or serves(t, it, target)]
        leaders = [it for it in t.pieces(hex, Kind.LEADER) if not t.is_unit(it)]
        for pieces in (own, leaders, heroes):
            yield from _optional(t, t.enemy[owner], pieces, sign=1)


def _optional(t: Field, side: str, pieces: Sequence[str], *, sign: int) -> Iterator[_Choice]:
    """Nobody is offered a value that would not help him."""
    gain = {it: sign * t.get(c.DEFENSE, it) for it in pieces}
    if among := sorted((it for it in pieces if gain[it] > 0), key=lambda it: -gain[it]):
        yield _Choice(side, among, forced=False)
