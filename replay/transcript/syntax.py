"""From a transcript's text to its header and its entries. No rule is consulted."""

import re
from collections.abc import Iterator
from pathlib import Path

from attrs import Factory, define, evolve, frozen

from ...events.errors import UnusableInput
from ...kernel.engine.procedure import CHANCE_STEPS
from ...kernel.packs.text import DASHES, FENCE, INVISIBLE, MAIL_QUOTE, read_text, slug
from ...kernel.rules.parsing import QUOTED

NOTE = "#"
CORRECT = "correct"
_HEADER = re.compile(r"(scenario|game|option|player|setup)\s*:\s*(.*)", re.IGNORECASE)
_SIDE = re.compile(r"([A-Za-z][\w-]*)\s*:\s*(.*)")
_BREAK = re.compile(r";|[\s,](?=(?:roll|draw)\s)", re.IGNORECASE)
_QUOTES = "\"'\u2018\u2019\u201c\u201d\u201e"
_CURLY = '[\u201c-\u201e][^\u201c-\u201e"]*[\u201c\u201d"]'
_TYPOGRAPHY = re.compile(f"{QUOTED}|{NOTE}.*|(?P<curly>{_CURLY})|(?P<other>[^ -~])")
_MAIL = re.compile(
    r"(from|to|cc|date|sent|subject):.*|on .*wrote:|-+ ?(original|forwarded) message ?-+",
    re.IGNORECASE,
)
"""What a mail program writes above a message that it quotes."""
_SIGNATURE = "-- "


@frozen
class Item:
    """An order, some dice, a draw or a note."""

    line: int
    verb: str
    text: str
    side: str = ""
    claim: str = ""


@define
class Transcript:
    path: Path
    scenario: str = ""
    setup: str = ""
    """The scenario itself as JSON, if it is not built in."""
    options: dict[str, str] = Factory(dict)
    players: dict[str, str] = Factory(dict)
    items: list[Item] = Factory(list)
    given: set[str] = Factory(set)
    """The header keys seen so far that may come only once."""


def read_transcript(path: Path) -> Transcript:
    transcript = Transcript(path)
    for number, text in _lines(read_text(path)):
        if header := _HEADER.fullmatch(text):
            _take_header(transcript, header[1].lower(), header[2], f"{path}, line {number}")
            continue
        try:
            add_line(transcript.items, text, number)
        except UnusableInput as error:
            if transcript.scenario:
                raise UnusableInput(f"{path}, line {number}: {error}") from error
            break
    if not transcript.scenario:
        raise UnusableInput(
            f"{path} is neither a log nor a transcript, which has a line `scenario: NAME`"
        )
    return transcript


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Without what e-mail adds: quote marks, headers, signatures, and a letter above the quote."""
    lines = []
    for number, raw in enumerate(text.translate(INVISIBLE).split("\n"), 1):
        quote = marks[0] if (marks := MAIL_QUOTE.match(raw)) else ""
        lines.append((number, quote.count(">"), raw[len(quote) :]))
    headers = ((number, depth) for number, depth, it in lines if _HEADER.fullmatch(it.strip()))
    first, quoted = next(headers, (0, 0))
    signed = None
    for number, depth, raw in lines:
        line = raw.strip()
        signed = depth if number > first and (raw == _SIGNATURE or depth == signed) else None
        letter = number < first and depth < quoted
        if not (letter or signed is not None or line.startswith(FENCE) or _MAIL.fullmatch(line)):
            yield number, line


def add_line(items: list[Item], text: str, number: int) -> None:
    """`[side:] order [; roll N...] [= claim] [# note]`. A claim belongs to the latest order."""
    text, mark, note = _split_note(_TYPOGRAPHY.sub(_as_typed, text))
    quotes = iter(re.findall(QUOTED, text))
    text = re.sub(QUOTED, '""', text)  # So that nothing in an order's free text is taken as syntax.
    text, _, claim = text.partition("=")
    side = ""
    for part in filter(None, (it.strip(" \t,") for it in _BREAK.split(text))):
        if named := _SIDE.fullmatch(part):
            side, part = named[1].lower(), named[2]
        if words := part.replace(",", " ").split():
            order = re.sub('""', lambda _: next(quotes, '""'), " ".join(words))
            items.append(Item(number, words[0].lower(), order, side))
            side = ""
    if claim := " ".join(claim.split()):
        at = len(items) - 1
        while at >= 0 and items[at].verb in (*CHANCE_STEPS, NOTE):
            at -= 1
        if at < 0:
            raise UnusableInput("this claim follows no order")
        items[at] = evolve(items[at], claim=", ".join(filter(None, (items[at].claim, claim))))
    if mark and note.strip() and not note.startswith(NOTE):
        items.append(Item(number, NOTE, note.strip()))


def _as_typed(found: re.Match[str]) -> str:
    """Undo a word processor's quotes, dashes and spaces, but not in free text or a note."""
    if found["curly"]:
        return f'"{found[0][1:-1]}"'
    if found["other"]:
        return " " if found[0].isspace() else found[0].translate(DASHES)
    return found[0]


def _split_note(text: str) -> tuple[str, str, str]:
    marks = (it for it in re.finditer(f"{QUOTED}|{NOTE}", text) if it[0] == NOTE)
    mark = next(marks, None)
    return (text[: mark.start()], NOTE, text[mark.end() :]) if mark else (text, "", "")


def _take_header(transcript: Transcript, key: str, value: str, where: str) -> None:
    if key in transcript.given:
        raise UnusableInput(f"{where}: a second `{key}:`, and a transcript holds one game")
    if key in ("scenario", "setup"):
        transcript.given.add(key)
    if key == "setup":
        transcript.setup = value
        return
    value = re.sub(r"\s+#.*", "", value)
    if key in ("option", "player"):
        name, equals, chosen = (part.strip() for part in value.partition("="))
        if not equals:
            raise UnusableInput(f"{where}: write `{key}: NAME = VALUE`")
        if key == "option":
            transcript.options[slug(name)] = slug(chosen.strip(_QUOTES))
        else:
            transcript.players[slug(name)] = chosen
    elif key == "scenario" or not transcript.scenario:
        transcript.scenario = value.strip(_QUOTES)
