"""Questions that carry the greedy bot's answer, and the commonest shapes of them."""

from collections.abc import Callable, Iterator, Sequence

from attrs import define, field

from ...rules import PIECE, Form, Objections, OneOf, Order, Question, Refused
from ...rules.shapes import Vocabulary
from .field import Field


@define(eq=False)
class Choice(Question):
    advice: Callable[[], str] | None = field(default=None, kw_only=True)
    """What the greedy bot answers. Without it, the default."""


def always(candidates: Sequence[str]) -> Callable[[Order], Sequence[str]]:
    return lambda _: candidates


def allowed(objections: Iterator[Refused]) -> bool:
    return next(objections, None) is None


def unless(refused: bool, rule: str, reason: str) -> Objections:
    if refused:
        yield Refused(rule, reason)


async def choose(
    t: Field,
    side: str,
    verb: str,
    rule: str,
    prompt: str,
    among: Sequence[str],
    *,
    subject: str = "",
    best: str = "",
    vocabulary: Vocabulary = PIECE,
) -> str:
    """One of several. Silence means the `best`, or the first. With one there is no question."""
    if len(among) == 1:
        return among[0]
    form = Form(verb, rule, OneOf(vocabulary.value, vocabulary, always(among)))
    default = f"{verb} {best or among[0]}"
    order = await t.ask(Question(side, verb, subject, prompt, rule, [form], default))
    return order.one(vocabulary.value)


async def offer(
    t: Field,
    side: str,
    verb: str,
    rule: str,
    prompt: str,
    among: Sequence[str],
    *,
    subject: str = "",
    best: str = "",
    vocabulary: Vocabulary = PIECE,
) -> str:
    """One of several, or nothing for `pass`. The bot takes the `best`, if there is one."""
    if not among:
        return ""
    forms = [
        Form(verb, rule, OneOf(vocabulary.value, vocabulary, always(among))),
        Form("pass", rule),
    ]
    advice = (lambda: f"{verb} {best}") if best else None
    order = await t.ask(Choice(side, verb, subject, prompt, rule, forms, "pass", advice=advice))
    return "" if order.verb == "pass" else order.one(vocabulary.value)
