"""Standing orders: answers left with the game, so that an interrupt need not wait for a person."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from attrs import frozen

from ..rules.questions import Question
from ..rules.rulebook import Rulebook
from ..rules.rulings import Malformed, Refused, advice
from ..rules.table import Table
from .procedure import Procedure

MAX_ORDERS = 100
_SHAPE = re.compile(r"\s*([^:]+?)(?:\s+within\s+([0-9]{1,3}))?\s*:\s*(\S.*?)\s*", re.IGNORECASE)
_USAGE = "a standing order reads `VERB... [within N]: pass`, or `any`, `ask` or an order for `pass`"


@frozen
class _Standing:
    verbs: tuple[str, ...]
    """It applies to a question that offers one of these."""
    within: int | None
    answer: str


def check_orders(rulebook: Rulebook[Any], orders: Sequence[str]) -> None:
    if len(orders) > MAX_ORDERS:
        raise Malformed("", f"a side has at most {MAX_ORDERS} standing orders")
    for order in map(_read, orders):
        given = order.answer.split()[0].lower()
        for verb in (*order.verbs, *([] if given in ("pass", "any", "ask") else [given])):
            if verb not in rulebook.verbs:
                raise Malformed("", f"{verb!r} is not an order{advice(verb, [*rulebook.verbs])}")


def standing_answer(table: Table, procedure: Procedure, orders: Sequence[str]) -> str | None:
    """The answer of the first standing order that applies and is legal."""
    question, unseen = procedure.request, table.unseen
    assert isinstance(question, Question)
    if table.by_mail:  # Both machines must come to the same answer, so neither may use a secret.
        table.unseen = frozenset(table.setup.sides)
    try:
        for order in map(_read, orders):
            near = order.within is None or (question.distance or 0) <= order.within
            if not near or not any(map(question.form, order.verbs)):
                continue
            if order.answer.lower() == "ask":
                return None
            if answer := _answer(table, procedure, question, order):
                return answer
        return None
    finally:
        table.unseen, table.guessed = unseen, table.guessed and question.side in unseen


def _answer(table: Table, procedure: Procedure, question: Question, order: _Standing) -> str | None:
    if order.answer.lower() == "pass":
        return question.default
    if order.answer.lower() == "any":
        forms = filter(None, map(question.form, order.verbs))
        answer = next(filter(None, (form.example() for form in forms)), None)
    else:
        try:
            form, read = procedure.read(order.answer)
        except Refused:
            return None
        answer = None if next(form.objections(read), None) else read.text
    return None if table.guessed else answer


@lru_cache(maxsize=2 * MAX_ORDERS)
def _read(text: str) -> _Standing:
    if len(text) > 1000 or not (found := _SHAPE.fullmatch(text)):
        raise Malformed("", f"{text[:60]!r} is not understood: {_USAGE}")
    verbs = tuple(found[1].lower().replace(",", " ").split())
    return _Standing(verbs, int(found[2]) if found[2] else None, found[3])
