"""From typed text to an order. This settles spelling only; the form judges what is meant."""

import re

from .orders import Order
from .questions import Form
from .rulings import Malformed, hint
from .shapes import Flag, OneOf, Path, SomeOf, Vocabulary
from .table import Table

MAX_WORDS = 1000
QUOTED = '"[^"]*"'
_WORD = re.compile(rf"{QUOTED}|[^\s,]+")


def words_of(text: str) -> list[str]:
    words = _WORD.findall(text) if '"' in text else text.replace(",", " ").split()
    if not words:
        raise Malformed("", "the order is empty")
    if len(words) > MAX_WORDS:
        raise Malformed("", f"an order has at most {MAX_WORDS} words")
    return [words[0].casefold(), *words[1:]]


def parse(table: Table, form: Form, words: list[str], *, partial: bool = False) -> Order:
    """Read the words after the verb. A path is left as its waypoints."""
    try:
        return _parse(table, form, words, partial)
    except Malformed:
        if (tidied := _clauses_in_order(form, words)) == words:
            raise
    return _parse(table, form, tidied, partial)


def _clauses_in_order(form: Form, words: list[str]) -> list[str]:
    """Nobody remembers whether `air 2` goes before `chemical`, and it makes no difference."""
    openers = {it.name if isinstance(it, Flag) else it.lead: n for n, it in enumerate(form.parts)}
    clauses: list[tuple[int, list[str]]] = [(-1, [])]
    for word in words:
        if word.casefold() in openers and clauses[0][1]:
            clauses.append((openers.pop(word.casefold()), []))
        clauses[-1][1].append(word)
    return [word for _, clause in sorted(clauses) for word in clause]


def _parse(table: Table, form: Form, words: list[str], partial: bool) -> Order:
    order, at = Order(form.verb), 1
    for index, part in enumerate(form.parts):
        if at < len(words) and words[at].casefold() == part.lead:
            at += 1
        elif part.lead and part.optional:
            continue
        if partial and at == len(words):
            break
        picks: list[str] = []
        while at < len(words) and (not picks or isinstance(part, SomeOf | Path)):
            if picks and any(words[at] == it.lead for it in form.parts[index + 1 :]):
                break  # `at` leads on, even in a game with a counter named AT.
            if pick := _read(table, part, order, words[at]):
                picks.append(pick)
            elif not (picks and words[at].casefold() == "and"):
                break
            at += 1
        if not picks and (part.lead or not part.optional):
            raise _not_understood(table, form, words, at, part)
        order.picks[part.name] = tuple(picks)
    if at < len(words):
        raise _not_understood(table, form, words, at, None)
    return order


def _read(table: Table, part: OneOf, so_far: Order, word: str) -> str | None:
    match part.vocabulary:
        case Vocabulary.PIECE:
            return table.find_piece(word)
        case Vocabulary.HEX:
            return table.atlas.find(word)
        case Vocabulary.NUMBER:
            return str(int(word)) if re.fullmatch("[0-9]{1,6}", word) else None
        case Vocabulary.TEXT:
            return " ".join(word.split()) if re.fullmatch(QUOTED, word) else None
        case Vocabulary.WORD:
            found = (it for it in part.among(so_far) if it.casefold() == word.casefold())
            return next(found, word if table.guessed else None)


def _not_understood(
    table: Table, form: Form, words: list[str], at: int, wanted: OneOf | None
) -> Malformed:
    usage = f"The order reads: {form.usage}"
    if at == len(words):
        return Malformed(form.rule, f"the order stops short. {usage}")
    word = words[at]
    if table.atlas.grid.locate(word) and not table.atlas.find(word):
        return Malformed(form.rule, f"there is no hex {word} on this map")
    if wanted and wanted.vocabulary in (Vocabulary.WORD, Vocabulary.NUMBER):
        choices = ", ".join(wanted.among(Order(form.verb))) if wanted is form.parts[0] else ""
        return Malformed(form.rule, f"{word!r} is not a choice here. {usage} {choices}".strip())
    if table.find_piece(word) or table.atlas.find(word):
        return Malformed(form.rule, f"{word} does not belong there. {usage}")
    close = hint(word, table.board.places)
    return Malformed(form.rule, f"{word!r} is no piece or hex of this game{close or f'. {usage}'}")
