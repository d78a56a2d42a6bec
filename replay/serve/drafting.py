"""An order put together one pick at a time: what it says so far, and what may come next."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from attrs import frozen

from ...kernel.rules.orders import Order
from ...kernel.rules.questions import Form, Question
from ...kernel.rules.rulings import Impossible, Malformed, Refused
from ...kernel.rules.shapes import OneOf, Path, SomeOf, Vocabulary
from ...kernel.rules.table import Table
from ..page.reel import steps_record

Pick = tuple[int, str]
"""A part of the form, by its place, and a word for it. For a path, the word is a waypoint."""

_FRACTIONS = {Fraction(1, 2): "½", Fraction(1, 3): "⅓", Fraction(2, 3): "⅔"}


@frozen
class Draft:
    form: Form
    order: Order
    last: int = -1
    """The last part that has a pick."""

    @property
    def text(self) -> str:
        return self.form.write(self.order)

    @property
    def is_whole(self) -> bool:
        return self._has_its_parts and not self.shortfall

    @property
    def shortfall(self) -> Refused | None:
        """What is wrong with it as a whole order, which a further pick may mend."""
        return next(self.form.objections(self.order), None) if self._has_its_parts else None

    @property
    def _has_its_parts(self) -> bool:
        return all(part.optional for part in self.form.parts[self.last + 1 :])

    @property
    def refusal(self) -> Refused | None:
        return next(self.form.objections(self.order, whole=False), None)

    def open_parts(self) -> Iterator[int]:
        """The last part if it takes several picks, and those after it up to one that is needed."""
        parts = self.form.parts
        if self.last >= 0 and isinstance(parts[self.last], SomeOf):
            yield self.last
        for index in range(self.last + 1, len(parts)):
            yield index
            if not parts[index].optional:
                return

    def plus(self, index: int, *words: str) -> "Draft":
        part = self.form.parts[index]
        if isinstance(part, Path):
            is_offered = words[0] in part.among(self.order)
            first = part.way_to(self.order, words[0]) if is_offered else words[:1]
            words = tuple(part.fill(self.order, (*first, *words[1:])))
        return Draft(self.form, self.order.plus(part.name, *words), index)

    def filled_out(self) -> "Draft":
        """With the first choice for each part that it lacks, or with every unit that can join."""
        draft = self
        for index, part in enumerate(self.form.parts):
            if index <= self.last or part.optional:
                continue
            if isinstance(part, Path) or not (pick := draft.first_offer(index)):
                return draft
            draft = draft.plus(index, pick)
            if part.vocabulary is Vocabulary.PIECE:
                draft = draft.grown(index)
        return draft

    def grown(self, index: int) -> "Draft":
        draft = self
        while isinstance(self.form.parts[index], SomeOf) and (pick := draft.first_offer(index)):
            draft = draft.plus(index, pick)
        return draft

    def first_offer(self, index: int) -> str | None:
        return next(self.form.offers(self.order, index), None)


def draft_of(table: Table, question: Question, verb: str, picks: Sequence[Pick]) -> Draft:
    """The picks may be illegal, which `refusal` tells, but must be picks of this form."""
    if not (form := question.form(verb)):
        raise Impossible("", f"{verb!r} is no answer to this question")
    draft = Draft(form, Order(verb))
    for index in sorted({index for index, _ in picks}):
        words = [word for at, word in picks if at == index]
        if index not in draft.open_parts():
            raise Malformed(form.rule, f"the order reads: {form.usage}")
        part = form.parts[index]
        if len(words) > 1 and not isinstance(part, SomeOf | Path):
            raise Malformed(form.rule, f"the order takes one {part.name}")
        if wrong := [it for it in words if not _can_be(table, part, draft.order, it)]:
            raise Malformed(form.rule, f"{wrong[0]!r} cannot be the order's {part.name}")
        if draft.refusal:
            break  # A later part may count on the earlier ones being legal.
        draft = draft.plus(index, *words)
    return draft


def _can_be(table: Table, part: OneOf, so_far: Order, word: str) -> bool:
    match part.vocabulary:
        case Vocabulary.PIECE:
            return word in table.board.places
        case Vocabulary.HEX:
            return word in table.atlas
        case Vocabulary.NUMBER:
            return bool(re.fullmatch("[0-9]{1,6}", word))
        case Vocabulary.TEXT:
            return bool(re.fullmatch('"[^"]*"', word))
        case Vocabulary.WORD:
            return word in part.among(so_far)


def form_record(form: Form) -> dict[str, Any]:
    """A form as it stands before any pick, with the reason if it cannot be used."""
    about: dict[str, Any] = {"verb": form.verb, "rule": form.rule, "usage": form.usage}
    start = Draft(form, Order(form.verb))
    if form.unless:
        return about | {"refusal": refusal_record(form.unless[0]), "open": []}
    record = about | draft_record(start)
    if not (start.is_whole or any(it["offers"] for it in record["open"])):
        nothing = "", start.shortfall or Refused(form.rule, "there is nothing to choose")
        record["refusal"] = refusal_record(next(form.why_not(start.order, 0), nothing)[1])
    return record


def draft_record(draft: Draft) -> dict[str, Any]:
    parts = [_part_record(draft, index) for index in draft.open_parts()]
    shortfall = draft.shortfall and str(draft.shortfall)
    return {"text": draft.text, "whole": draft.is_whole, "shortfall": shortfall, "open": parts}


def refusal_record(refusal: Refused) -> dict[str, Any]:
    return {"rule": refusal.rule, "reason": refusal.reason, "steps": steps_record(refusal.steps)}


def _part_record(draft: Draft, index: int) -> dict[str, Any]:
    part, order = draft.form.parts[index], draft.order
    offers = list(draft.form.offers(order, index))
    record = {
        "part": index,
        "name": part.name,
        "kind": "path" if isinstance(part, Path) else part.vocabulary.value,
        "many": isinstance(part, SomeOf),
        "optional": part.optional or index == draft.last,
        "offers": offers,
    }
    if isinstance(part, Path) and part.cost:
        record["costs"] = {hex: _cost(part.cost(order, hex)) for hex in offers}
    elif part.vocabulary is Vocabulary.WORD:
        record["barred"] = {word: str(why) for word, why in draft.form.why_not(order, index)}
    return record


def _cost(points: int | Fraction) -> str:
    whole, part = divmod(Fraction(points), 1)
    if part in _FRACTIONS:
        return f"{whole or ''}{_FRACTIONS[part]}"
    return f"{float(points):.3g}"
