"""Which marks tell an event. They come from facts, subjects and orders, so any wording will do."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ...events.vocabulary import BREACH, Decided, Event, GameStarted, PieceMoved, Ruling, Step
from ...projections import narrative
from ...projections.board import Board
from .marks import Attack, Mark, Ring, Route, SightLine

_STRIKES = re.compile(r"attack|barrage|.*\bstrike")
_AIMED = re.compile(r"hit|launch|probe|assault begins|.*overwatch")
"""Kinds of ruling that are drawn as an attack too, though they only lead up to a result."""
_UNSEEN = re.compile("cannot see|no line of sight")
"""For a breach that has no working of the line. Without these words it is only ringed."""


class _Aim(NamedTuple):
    sources: list[str]
    target: str


class Illustrator:
    """`events` are a game's from its start, and may grow."""

    def __init__(self, events: Sequence[Event]) -> None:
        self._events = events

    def marks(self, seq: int, board: Board) -> list[Mark]:
        """`board` is that of any moment from the event's order to the event itself."""
        event = self._events[seq]
        if isinstance(event, PieceMoved) and (placed := board.placed.get(event.piece)):
            return [Route((event.before, *event.via, event.after), placed.side)]
        if isinstance(event, Ruling) and event.kind != "move":
            return list(dict.fromkeys(self._of_ruling(seq, event, board)))
        return []

    @cached_property
    def _hexes(self) -> frozenset[str]:
        started = self._events[0]
        assert isinstance(started, GameStarted)
        return frozenset(it.id for it in started.setup.hexes)

    def _of_ruling(self, seq: int, ruling: Ruling, board: Board) -> Iterator[Mark]:
        is_attack = is_combat(ruling) or _AIMED.fullmatch(ruling.kind)
        is_blind = ruling.kind == BREACH and (
            any(map(_blocks, ruling.steps)) or _UNSEEN.search(ruling.text)
        )
        aim = self._aim(seq, ruling, board) if is_attack or is_blind else None
        if aim is None:
            yield from map(Ring, self._places(ruling.subject, board))
        elif is_attack:
            yield from (Attack(source, aim.target) for source in aim.sources)
            yield Ring(aim.target)
        else:
            working = " ".join([ruling.text, *(it.what for it in ruling.steps)])
            viewers = (it for it in self._places(working, board) if it in aim.sources)
            blocks = " ".join(it.what for it in ruling.steps if _blocks(it)).replace("/", " ")
            blockers = tuple(self._places(blocks, board)) or (aim.target,)
            yield SightLine(next(viewers, aim.sources[0]), aim.target, blockers)

    def _aim(self, seq: int, ruling: Ruling, board: Board) -> _Aim | None:
        """That of the action's latest order which set its own pieces against the subject."""
        subjects = self._places(ruling.subject, board)
        is_about_a_hex = ruling.subject in self._hexes
        for at in range(seq - 1, max(ruling.action, 0), -1):
            if not isinstance(order := self._events[at], Decided):
                continue
            pieces = (board.placed[it] for it in words_in(order.answer) if it in board.placed)
            own = " ".join(it.piece for it in pieces if it.side == order.side)
            sources = self._places(own, board)
            targets = [it for it in self._places(order.answer, board) if it not in sources]
            if is_about_a_hex:
                targets = [it for it in targets if it in subjects]
            if sources and targets:
                return _Aim(sources, targets[0])
        return None

    def _places(self, text: str, board: Board) -> list[str]:
        """The hexes that some words name, or that hold a piece which they name."""
        places = (board.places.get(it, it) for it in words_in(text))
        return [it for it in dict.fromkeys(places) if it in self._hexes]


def is_combat(ruling: Ruling) -> bool:
    return narrative.is_combat(ruling.kind) or bool(_STRIKES.fullmatch(ruling.kind))


def words_in(text: str) -> list[str]:
    """A sentence's words without their punctuation, so that ids can be found among them."""
    return [it.removesuffix("'s") for word in text.split() if (it := word.strip('.,:;!?()`"'))]


def _blocks(step: Step) -> bool:
    return step.value == "blocks" or (step.value is True and step.what.endswith("above the line"))
