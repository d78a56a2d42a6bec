"""A save or a log as commands: those of its snapshot, and then those of each step."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from zipfile import ZipFile

from attrs import frozen

from ...events.errors import UnusableInput
from . import archive
from .syntax import field, leaves, split, whole

SNAPSHOT = 0
_LOG = "LOG\t"
_BOARD_PICKER = "BoardPicker\t"
_OLD_VERSION = re.compile(r"CHECK\trunningVassalVersion<([\w.-]{1,20})")
_OWNER_FIELDS = {"PYREMOVE": 1, "PNOTE": 1, "SNOTE": 2}


class Spot(NamedTuple):
    map: str
    x: int
    y: int


@frozen
class Add:
    id: str
    type: str
    state: str


@frozen
class Remove:
    id: str


@frozen
class Change:
    id: str
    new: str
    old: str | None


@frozen
class Move:
    id: str
    new: Spot | None
    under: str
    old: Spot | None
    password: str


@frozen
class Chat:
    text: str


@frozen
class Undo:
    """Opens a step of inverse commands, from VASSAL 3.6.7."""


@frozen
class Player:
    """A roster entry, or with no name any other mention of a password."""

    password: str
    name: str = ""
    side: str = ""


class Slot(NamedTuple):
    board: str
    reversed: bool
    column: int
    row: int


@frozen
class Boards:
    map: str
    slots: tuple[Slot, ...]


@frozen
class Property:
    name: str
    value: str


@frozen
class Faces:
    """The throw of a button's symbolic dice, each face numbered from 0."""

    button: str
    indexes: tuple[int, ...]


Command = Add | Remove | Change | Move | Chat | Undo | Player | Boards | Property | Faces


def steps(file: ZipFile) -> Iterator[tuple[int, str]]:
    """Each command's text with the number of its step, from 1. The snapshot's have 0."""
    number, marks = SNAPSHOT, set()
    yield SNAPSHOT, ""  # Every file has one, if only of an empty table.
    for text, is_first in leaves(archive.game_text(file)):
        if text.startswith(_LOG):
            number += is_first
            text = text[len(_LOG) :]
        elif text in ("begin_save", "end_save"):
            marks.add(text)
        elif is_first and not text:
            continue
        yield number, text
    if not marks and not number:
        raise UnusableInput(f"its {archive.GAME} is not a VASSAL game")
    if marks == {"begin_save"}:
        raise UnusableInput("it is cut short before the end of its opening position")


def about(file: ZipFile) -> dict[str, str]:
    """What a file says of itself. Old ones say little."""
    save, module = (archive.xml_member(file, name) for name in ("savedata", "moduledata"))
    old = _OLD_VERSION.search(next(archive.game_text(file), b"").decode("latin-1"))
    version = "" if save is None else save.findtext("VassalVersion", "")
    return {
        "envelope": archive.envelope(file),
        "vassal": version or (old[1] if old else ""),
        "module": "" if module is None else module.findtext("name", ""),
        "module_version": "" if module is None else module.findtext("version", ""),
    }


def parsed(texts: Iterable[str]) -> Iterator[Command]:
    """Without the commands that we have no use for. Modules may add any number of their own."""
    for text in texts:
        if text.startswith(("+/", "-/", "D/", "M/")):
            yield _piece_command(split(text, "/"))
        elif text.startswith("CHAT"):
            yield Chat(text.removeprefix("CHAT"))
        elif "\t" in text and (command := _other_command(text)):
            yield command


def spot_from(fields: list[str]) -> Spot | None:
    """From a map, x and y."""
    x, y = whole(field(fields, 1)), whole(field(fields, 2))
    return None if x is None or y is None or fields[0] == "null" else Spot(fields[0], x, y)


def boards_from(text: str) -> Boards:
    map, _, rest = text.partition(_BOARD_PICKER)
    fields, slots = split(rest, "\t"), []
    for name, *place in zip(fields[::3], fields[1::3], fields[2::3], strict=False):
        column, row = (whole(it) or 0 for it in place)
        board = split(name, "/")
        slots.append(Slot(board[0], field(board, 1) == "rev", column, row))
    return Boards(map, tuple(slots))


def _piece_command(fields: list[str]) -> Command:
    match fields:
        case ["+", id, type, state, *_]:
            return Add(id, type, state)
        case ["-", id, *_]:
            return Remove(id)
        case ["D", id, new, *old]:
            return Change(id, new, old[0] if old else None)
        case ["M", id, *rest] if len(rest) >= 7:
            return Move(id, spot_from(rest), rest[3], spot_from(rest[4:]), field(rest, 8))
    # The text may hold a password, so it is never quoted.
    raise UnusableInput("a piece's command is cut short or damaged")


def _other_command(text: str) -> Command | None:
    fields = split(text, "\t")
    match fields:
        case ["UNDO", "true"]:
            return Undo()
        case ["PLAYER", password, *rest]:
            return Player(password, field(rest, 0), field(rest, 1))
        case [prefix, *_] if prefix in _OWNER_FIELDS:
            return Player(field(fields, _OWNER_FIELDS[prefix]))
        case ["MutableProperty", name, _, value, *_]:
            return Property(name, value)
        case ["SHOW_RESULTS", button, *faces]:
            return Faces(button, tuple(it for it in map(whole, faces) if it is not None))
        case [prefix, *_] if f"{prefix}\t".endswith(_BOARD_PICKER):
            return boards_from(text)
    return None
