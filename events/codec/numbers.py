"""A writer's tables, each from a value to its number.

They are dicts, so a value that the log has used before costs one lookup and no Python call. Any
other is checked, takes the next number, and waits in `new` for the batch to declare it.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, filterfalse
from typing import Any

from .schema import MAX_WORD, SCALARS

_BITS = frozenset((0, 1))


class _Numbers(dict[Any, int]):
    __slots__ = ("new", "numbers")

    def __init__(self, known: Sequence[Any]) -> None:
        super().__init__(zip(known, count()))
        self.numbers = count(len(known))
        self.new: list[Any] = []


class Texts(_Numbers):
    __slots__ = ()

    def __missing__(self, text: object) -> int:
        if not isinstance(text, str):
            raise TypeError(f"{text!r} is not text")
        self.new.append(text)
        number = self[text] = next(self.numbers)
        return number

    def numbers_of(self, texts: Sequence[str]) -> Iterator[int]:
        """For many at once. Joining them checks that they are text."""
        "".join(new := dict.fromkeys(filterfalse(self.__contains__, texts)))
        self.new += new
        self.update(zip(new, self.numbers, strict=False))
        return map(self.__getitem__, texts)


class Words(dict[str, int]):
    """The names that are short enough to stand in a phrase."""

    __slots__ = ("_names",)

    def __init__(self, names: Texts) -> None:
        self._names = names

    def __missing__(self, word: str) -> int:
        if len(word) > MAX_WORD:
            raise KeyError(word)
        number = self[word] = self._names[word]
        return number

    def phrase(self, text: str) -> list[int] | str:
        try:
            return [*map(self.__getitem__, str.split(text, " "))]
        except KeyError:
            return text


class Lists(_Numbers):
    __slots__ = ("_terms",)

    def __init__(self, known: Sequence[tuple[str, ...]], terms: Texts) -> None:
        super().__init__(known)
        self._terms = terms

    def __missing__(self, items: object) -> int:
        if not isinstance(items, tuple):
            raise TypeError(f"{items!r} is not a tuple")
        self.new.append([self._terms[it] for it in items])
        number = self[items] = next(self.numbers)
        return number


class Changes(_Numbers):
    """A key is a trait, its two values and then their types, because Python takes True for 1."""

    __slots__ = ("_term",)

    def __init__(self, known: Sequence[tuple[Any, ...]], terms: Texts) -> None:
        super().__init__([(*it, type(it[1]), type(it[2])) for it in known])
        self._term = terms.__getitem__

    def __missing__(self, key: tuple[Any, ...]) -> int:
        trait, before, after, _, _ = key
        if not (isinstance(before, SCALARS) and isinstance(after, SCALARS)):
            raise TypeError("a trait's value is a scalar")
        self.new.append((self._term(trait), before, after))
        number = self[key] = next(self.numbers)
        return number


class Steps(_Numbers):
    """A key is the step. One whose value could be a 1 or a True is kept with that value's type."""

    __slots__ = ("_phrase", "_term")

    def __init__(
        self, known: Sequence[tuple[Any, ...]], terms: Texts, phrase: Callable[[str], object]
    ) -> None:
        super().__init__([(it, type(it[2])) if it[2] in _BITS else it for it in known])
        self._term, self._phrase = terms.__getitem__, phrase

    def __missing__(self, step: tuple[Any, ...]) -> int:
        rule, what, value = key = step
        if value in _BITS and (key := (step, type(value))) in self:
            return self[key]
        if not isinstance(value, SCALARS):
            raise TypeError("a step's value is a scalar")
        self.new.append((self._term(rule), self._phrase(what), value))
        number = self[key] = next(self.numbers)
        return number
