"""The chat window: what players said, what the module reported, and the dice among it."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import Factory, evolve, frozen

from ...events.errors import UnusableInput
from ...events.vocabulary import DiceRolled, Event
from .commands import Faces, Property
from .module import Button

UNDONE = "* UNDO: "
_LONGEST_ROLL = 2_000
"""How much of a line is searched for dice."""

# Only known tags, because older files put a player's name in the same brackets.
_TAGS = "a|b|big|body|br|center|div|em|font|h[1-6]|hr|html|i|img|p|small|span|strong|table|t[dhr]|u"
_TAG = re.compile(rf"</?(?:{_TAGS})(?:\s[^<>]*)?/?>", re.IGNORECASE)
_TYPED = re.compile(r"(?:<|&lt;)(?P<player>.{1,80}?)(?:>|&gt;) - ")
_STARS = r"[*|!?~` ]{0,6}\*\* +"
_SIGNED = r" +\*\*\*(?: *<(?P<player>[^<>]*)>)?"
_VASL = re.compile(rf"{_STARS}\((?P<label>[^()]* (?:DR|dr))\) (?P<dice>[1-6](?:,[1-6])?){_SIGNED}")
_STOCK = re.compile(rf"{_STARS}(?P<label>[^=]+) = (?P<dice>[][0-9][][0-9, /]*|-[0-9, -]+){_SIGNED}")
_SYMBOLIC = re.compile(rf"{_STARS}[^=]+ = [^*]*{_SIGNED}")
_NUMBER = re.compile(r"(?:(?<![0-9])-)?[0-9]{1,9}")
_DICE_NAME = re.compile(r"\b([0-9]{0,3}) ?[dD]([0-9]{1,4})$")


class Line(NamedTuple):
    author: str
    """Empty for a report."""
    text: str


class Roll(NamedTuple):
    player: str
    label: str
    faces: int
    values: tuple[int, ...]


def plain(text: str) -> str:
    return html.unescape(_TAG.sub("", text)).replace("\xa0", " ").strip()


def line_of(chat: str) -> Line:
    if typed := _TYPED.match(chat):
        return Line(html.unescape(typed["player"]), plain(chat[typed.end() :]))
    return Line("", plain(chat))


def dice_pattern(text: str) -> re.Pattern[str]:
    try:
        pattern = re.compile(text)
    except (re.error, OverflowError, RecursionError) as error:
        raise UnusableInput(f"--dice-pattern is no regular expression: {error}") from None
    if "dice" not in pattern.groupindex:
        example = r"(?P<player>\w+) rolls (?P<dice>[0-9, ]+)"
        raise UnusableInput(f"--dice-pattern needs a group named dice, as in {example}")
    return pattern


@frozen
class Dice:
    """How rolls are told from other chat."""

    patterns: Sequence[re.Pattern[str]] = ()
    faces: int = 0
    """For dice whose faces nothing else gives."""
    buttons: Mapping[str, Button] = Factory(dict)

    def in_line(self, line: Line) -> Roll | None:
        text = line.text[:_LONGEST_ROLL]
        if line.author:
            # Anyone can type what looks like a roll, so only a pattern for typed lines takes one.
            matches = [it.match(f"<{line.author}> - {text}") for it in self.patterns]
        elif text.startswith(UNDONE):
            return None
        else:
            matches = [it.search(text) for it in self.patterns]
            matches += [_VASL.match(text), _STOCK.match(text)]
        for found in filter(None, matches):
            groups = found.groupdict("")
            if values := _numbers(groups["dice"]):
                label = groups.get("label", "").strip() or "dice"
                faces = 6 if found.re is _VASL else self._faces(label, values)
                return Roll(groups.get("player", "").strip() or line.author, label, faces, values)
        return None

    def symbolic(self, throw: Faces, lines: Sequence[Line]) -> Roll:
        """Each face is its value in the module, or failing that its number from 1."""
        button = self.buttons.get(throw.button, Button(0))
        pairs = zip(button.symbols, throw.indexes, strict=False)
        values = _numbers(" ".join(die[at] for die, at in pairs if 0 <= at < len(die)))
        signed = (_SYMBOLIC.match(it.text[:_LONGEST_ROLL]) for it in lines if not it.author)
        player = next((it["player"] or "" for it in signed if it), "")
        if button.faces and len(values) == len(throw.indexes):
            return Roll(player, throw.button, button.faces, values)
        return Roll(
            player, f"{throw.button} (face numbers)", 0, tuple(n + 1 for n in throw.indexes)
        )

    def in_properties(self, changes: Sequence[Property]) -> Iterator[Roll]:
        """A stock button also sets a property, however the module words its report."""
        names = {it.name for it in changes}
        for change in changes:
            label, values = change.name.removesuffix("_result"), _numbers(change.value)
            is_button = (
                label in self.buttons or f"{label}_total" in names or _DICE_NAME.search(label)
            )
            if label != change.name and is_button and values:
                yield Roll("", label, self._faces(label, values), values)

    def _faces(self, label: str, values: tuple[int, ...]) -> int:
        """0 if unknown, or if the values are not the dice as they fell."""
        if label in self.buttons:
            return self.buttons[label].faces
        if named := _DICE_NAME.search(label):
            return int(named[2]) if int(named[1] or len(values)) == len(values) else 0
        return self.faces


def fit_faces(batches: Sequence[list[Event]]) -> None:
    """Where a kind of roll ever leaves its die's range, number that die from 0 or else give it up.

    Dropping only the rolls that do not fit would make fair dice look loaded.
    """
    seen: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
    rolls = [
        (batch, at, it)
        for batch in batches
        for at, it in enumerate(batch)
        if isinstance(it, DiceRolled)
    ]
    for _, _, roll in rolls:
        seen[roll.purpose, roll.faces].update(roll.values)
    spans = {kind: (min(values), max(values)) for kind, values in seen.items()}
    for batch, at, roll in rolls:
        low, high = spans[roll.purpose, roll.faces]
        if low == 0 and high < roll.faces:
            batch[at] = evolve(roll, lowest=0)
        elif low < 1 or high > roll.faces:
            batch[at] = evolve(roll, faces=0)


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, _NUMBER.findall(text[:_LONGEST_ROLL])))
