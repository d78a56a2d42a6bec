"""What the game asks of a side. The prompt, the bots and the audit all work from this."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random

from attrs import define, field

from .orders import Claim, Order
from .rulings import Impossible, Objections, Refused, listed
from .shapes import OneOf, Path, SomeOf

_LISTED = 8
"""How many candidates a refusal names."""


class Form:
    """One kind of answer: a verb, then its parts."""

    __slots__ = ("check", "claims", "parts", "rule", "settled_by", "unless", "verb")

    def __init__(
        self,
        verb: str,
        rule: str,
        *parts: OneOf,
        unless: Sequence[Refused] = (),
        claims: Sequence[Claim] = (),
        settled_by: str = "",
        check: Callable[[Order], Objections] | None = None,
    ) -> None:
        self.verb = verb
        self.rule = rule
        self.parts = parts
        self.unless = unless
        """Why it cannot be used just now, whatever its parts."""
        self.check = check
        """Judges the whole order, for what no one part can."""
        self.claims = claims
        self.settled_by = settled_by
        """The kind of ruling whose outcome `odds` quotes."""

    @property
    def usage(self) -> str:
        return " ".join((self.verb, *(part.usage for part in self.parts)))

    def write(self, order: Order) -> str:
        words = [self.verb]
        for part in self.parts:
            if picks := order.some(part.name):
                words += (part.lead, *picks) if part.lead else picks
        return " ".join(words)

    def objections(self, order: Order, *, whole: bool = True) -> Objections:
        yield from self.unless
        so_far = Order(self.verb, claims=order.claims)
        for part in self.parts:
            picks = order.some(part.name)
            if picks and isinstance(part, Path):
                so_far = so_far.plus(part.name, *picks)
                yield from part.check(so_far)
                continue
            for pick in picks:
                yield from self._against(part, so_far, pick)
                so_far = so_far.plus(part.name, pick)
        if self.check and whole:
            yield from self.check(order)

    def offers(self, so_far: Order | None = None, part: int = 0) -> Iterator[str]:
        """The picks for one part that lead on to a legal order."""
        so_far = so_far or Order(self.verb)
        shape = self.parts[part]
        for pick in shape.among(so_far):
            if self._allows(shape, so_far, pick) and (
                isinstance(shape, Path) or self._complete(so_far.plus(shape.name, pick), part + 1)
            ):
                yield pick

    def why_not(self, so_far: Order, part: int) -> Iterator[tuple[str, Refused]]:
        """Each candidate for one part that is ruled out, with the reason."""
        shape = self.parts[part]
        for pick in shape.among(so_far) if shape.unless else ():
            fresh = pick not in so_far.some(shape.name)
            if fresh and (refusal := next(self._against(shape, so_far, pick), None)):
                yield pick, refusal

    def example(self, rng: Random | None = None) -> str | None:
        """A legal order of this form, if there is one: the first, or with `rng` any."""
        order = None if self.unless else self._complete(Order(self.verb), 0, rng)
        return self.write(order) if order else None

    def examples(self, most: int) -> Iterator[str]:
        """Legal orders of this form: one for each of its first few offers."""
        if self.unless:
            return
        if not self.parts:
            yield self.verb
        for pick in islice(self.offers(), most) if self.parts else ():
            if order := self._complete(Order(self.verb).plus(self.parts[0].name, pick), 1):
                yield self.write(order)

    def _complete(self, so_far: Order, part: int, rng: Random | None = None) -> Order | None:
        last = self.parts[part - 1] if part else None
        if isinstance(last, SomeOf) and last.brings:
            for pick in last.brings(so_far):
                if not self._allows(last, so_far, pick):
                    return None
                so_far = so_far.plus(last.name, pick)
        if part == len(self.parts):
            return None if self.check and next(self.check(so_far), None) else so_far
        shape = self.parts[part]
        skips = shape.optional and (rng is None or rng.random() < 0.5)
        if skips and (whole := self._complete(so_far, part + 1, rng)):
            return whole
        for pick in _in_turn(shape.among(so_far), rng):
            if isinstance(shape, Path):
                picked = so_far.plus(shape.name, *shape.way_to(so_far, pick))
            elif self._allows(shape, so_far, pick):
                picked = so_far.plus(shape.name, pick)
            else:
                continue
            if rng and isinstance(shape, SomeOf):
                grown = self._grow(shape, picked, rng)
                if grown is not picked and (whole := self._complete(grown, part + 1, rng)):
                    return whole
            if whole := self._complete(picked, part + 1, rng):
                return whole
        return self._complete(so_far, part + 1, rng) if shape.optional and not skips else None

    def _grow(self, shape: SomeOf, order: Order, rng: Random) -> Order:
        while rng.random() < 0.6:
            more = (
                it for it in _in_turn(shape.among(order), rng) if self._allows(shape, order, it)
            )
            if (pick := next(more, None)) is None:
                break
            order = order.plus(shape.name, pick)
        return order

    def _allows(self, shape: OneOf, so_far: Order, candidate: str) -> bool:
        if candidate in so_far.some(shape.name):
            return False
        return shape.unless is None or next(shape.unless(so_far, candidate), None) is None

    def _against(self, shape: OneOf, so_far: Order, pick: str) -> Objections:
        if pick in so_far.some(shape.name):
            yield Impossible(self.rule, f"{pick} is named twice")
        elif shape.unless:
            yield from shape.unless(so_far, pick)
        elif pick not in (among := shape.among(so_far)):
            few = listed(among, "or") if len(among) <= _LISTED else f"{among[0]} to {among[-1]}"
            yield Impossible(self.rule, f"{pick} is not a choice here: choose from {few}")


def _in_turn(items: Sequence[str], rng: Random | None) -> Iterator[str]:
    """In order, or shuffled only as far as the caller reads."""
    if rng is None:
        yield from items
        return
    swapped: dict[int, int] = {}
    for last in reversed(range(len(items))):
        index = int(rng.random() * (last + 1))
        yield items[swapped.get(index, index)]
        swapped[index] = swapped.get(last, last)


@define(eq=False)
class Question:
    side: str = field(converter=str)
    step: str
    subject: str
    """`step` and `subject` key the answer: a recorded one is never given to another question."""
    prompt: str
    rule: str
    forms: Sequence[Form]
    default: str | None = None
    """What a transcript that says nothing here means, such as declining to advance."""
    forced: str | None = None
    """The only legal answer, if there is just one. Live play gives it unasked."""
    distance: int | None = None
    """For a chance to fire out of turn, the shortest range on offer. Standing orders use it."""

    def form(self, verb: str) -> Form | None:
        for form in self.forms:
            if form.verb == verb:
                return form
        return None

    def examples(self, most: int = 20) -> Iterator[str]:
        return (example for form in self.forms for example in form.examples(most))

    def sample(self, rng: Random) -> str:
        """A random legal answer. A form is as likely as its first part has candidates."""
        forms = [form for form in self.forms if not form.unless]
        weights = [len(f.parts[0].among(Order(f.verb))) if f.parts else 1 for f in forms]
        while any(weights):
            index = rng.choices(range(len(forms)), weights)[0]
            if answer := forms[index].example(rng):
                return answer
            weights[index] = 0
        raise AssertionError(f"{self.step} {self.subject} has no legal answer")
