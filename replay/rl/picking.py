"""An order built one pick at a time, so that its combinations are never listed."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from attrs import Factory, evolve, frozen

from ...kernel.rules.orders import Order
from ...kernel.rules.questions import Form, Question
from ...kernel.rules.shapes import Path, SomeOf


class Pick(NamedTuple):
    kind: str
    """verb, done, or the vocabulary of a part: piece, hex, word, number or text."""
    word: str


DONE = Pick("done", "")
"""Ends a list of picks, or passes over an optional part."""


@frozen
class Draft:
    """Every pick that it offers leads on to a legal order."""

    question: Question
    form: Form | None = None
    order: Order = Factory(lambda: Order(""))
    part: int = 0

    @property
    def text(self) -> str:
        return self.form.write(self.order) if self.form else ""

    @property
    def is_whole(self) -> bool:
        return self.form is not None and self.part == len(self.form.parts)

    def offers(self) -> list[Pick]:
        if self.form is None:
            return [Pick("verb", form.verb) for form in self.question.forms if form.example()]
        return list(self._offers(self.form))

    def plus(self, pick: Pick) -> Self:
        if self.form is None:
            form = self.question.form(pick.word)
            return evolve(self, form=form, order=Order(pick.word))
        shape = self.form.parts[self.part]
        if pick == DONE:
            more = shape.brings(self.order) if isinstance(shape, SomeOf) and shape.brings else ()
            order = self.order.plus(shape.name, *more) if more else self.order
            return evolve(self, order=order, part=self.part + 1)
        words = shape.way_to(self.order, pick.word) if isinstance(shape, Path) else [pick.word]
        part = self.part + (not isinstance(shape, SomeOf))
        return evolve(self, order=self.order.plus(shape.name, *words), part=part)

    def _offers(self, form: Form) -> Iterator[Pick]:
        shape = form.parts[self.part]
        # A form vouches for what can follow any pick but the end of a path.
        is_sure = not isinstance(shape, Path) or (shape is form.parts[-1] and not form.check)
        if self.order.some(shape.name) or (shape.optional and self.plus(DONE)._can_finish(form)):
            yield DONE
        for word in form.offers(self.order, self.part):
            pick = Pick(shape.vocabulary.value, word)
            if is_sure or self.plus(pick)._can_finish(form):
                yield pick

    def _can_finish(self, form: Form) -> bool:
        if self.is_whole:
            return not form.check or next(form.check(self.order), None) is None
        return next(self._offers(form), None) is not None
