"""Tables of what a log has said before, so that it need not say it again.

A value is spelled out the first time, which gives it the next number in its table. After that the
number stands for it. Both directions are dicts, so a repeat costs one lookup and no Python call.

A table holds either text or triples. A triple is a term and two scalars: a ruling's step, or a
trait with its values before and after.
"""

from collections.abc import Mapping
from typing import Any

from .vocabulary import Step

MAX_ENTRIES = 1 << 16
MAX_LENGTH = 128
"""Longer text is always spelled out. With `MAX_ENTRIES`, this bounds a reader's memory."""


class Texts(dict[Any, Any]):
    """For reading: from what is stored to the text that it means."""

    def __missing__(self, text: object) -> str:
        if type(text) is not str:
            raise LookupError("neither text nor the number of an entry")
        if len(text) <= MAX_LENGTH and (number := len(self)) < MAX_ENTRIES:
            self[number] = text
        return text


class Triples(dict[Any, Any]):
    def __init__(self, kind: type[tuple[Any, ...]], terms: Texts) -> None:
        self._kind, self._terms = kind, terms

    def __missing__(self, row: Any) -> Any:
        if type(row) is not tuple:
            raise LookupError("neither a triple nor the number of an entry")
        term, second, third = row
        triple = tuple.__new__(self._kind, (term := self._terms[term], second, third))
        length = _length(self._kind, term, second, third)
        if length <= MAX_LENGTH and (number := len(self)) < MAX_ENTRIES:
            self[number] = triple
        return triple


class Numbers(dict[Any, Any]):
    """For writing: from text to what is stored for it."""

    def __init__(self, read: Mapping[int, Any]) -> None:
        self.update({key: number for number, key in read.items()})
        self.entries = len(read)
        """More than `len` if an earlier batch spelled a value out again."""

    def __missing__(self, text: Any) -> Any:
        if not isinstance(text, str):
            raise TypeError(f"{text!r} is not text")
        if len(text) <= MAX_LENGTH and self.entries < MAX_ENTRIES:
            self[text] = self.entries
            self.entries += 1
        return text

    def forget_from(self, number: int) -> None:
        """Take back the entries of a batch that was not written."""
        while self and next(reversed(self.values())) >= number:
            self.popitem()
        self.entries = number


class TripleNumbers(Numbers):
    """A key is a triple and then the types of its scalars, because Python takes True for 1."""

    def __init__(self, read: Triples, terms: Numbers) -> None:
        super().__init__({n: (*it, type(it[1]), type(it[2])) for n, it in read.items()})
        self._kind, self._terms = read._kind, terms

    def __missing__(self, key: Any) -> Any:
        term, second, third, _, _ = key
        row = self._terms[term], second, third
        if _length(self._kind, term, second, third) <= MAX_LENGTH and self.entries < MAX_ENTRIES:
            self[key] = self.entries
            self.entries += 1
        return row


def scalar_length(value: object) -> int:
    """How much text a scalar holds. Raises TypeError for anything else."""
    if isinstance(value, str):
        return len(value)
    if value is None or isinstance(value, int):
        return 0
    raise TypeError(f"a {type(value).__name__} is not a scalar")


def _length(kind: type, term: str, second: Any, third: Any) -> int:
    middle = str.__len__(second) if kind is Step else scalar_length(second)
    return len(term) + middle + scalar_length(third)
