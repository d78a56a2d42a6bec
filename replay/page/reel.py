"""A game as the page's scripts read it: a row for each event.

A row's `changes` are `[trait, subject, value]`. Besides the game's own traits there are some that
begin with `#`, which say where things are drawn and with which drawing. So the scripts need only
set values: they know no event, and no game.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from ...events import vocabulary as v
from ...events.vocabulary import BREACH, Event
from ...kernel.engine.dice import KEPT
from ...projections import narrative
from ...projections.board import Board, Piece
from ...projections.folding import apply
from ...projections.history import ABOUT_PLAY
from ..hindsight import PastOdds, past_odds
from .artist import Artist
from .illustrator import Illustrator, is_combat, words_in

Row = dict[str, Any]
Change = tuple[str, str, Any]

_ELIMINATED = "eliminated"
_REMARKS = frozenset((*ABOUT_PLAY, v.Rewound))
"""What an undo leaves standing."""
_PIXELS = {"map", "x", "y", "level", "images"}
"""The only bookkeeping that is drawn: an imported game's."""


class Reel:
    def __init__(self, artist: Artist) -> None:
        self.artist = artist
        self.board = Board()
        self.events: list[Event] = []
        self.rows: list[Row] = []
        self._illustrator = Illustrator(self.events)
        self._numbers = {"": 0}
        """Of each drawing so far. A row brings those that are new with it, in order."""
        self._fresh: list[str] = []
        self._drawn: dict[tuple[str, str], Any] = {}
        self._losses: Counter[str] = Counter()
        self._luck: Counter[str] = Counter()

    def extend(self, events: Iterable[Event]) -> None:
        for event in events:
            apply(self.board, event)
            self.events.append(event)
            self.rows.append(self._row(event))

    def _row(self, event: Event) -> Row:
        self._fresh = []
        marks = self._illustrator.marks(len(self.rows), self.board)
        row = {
            "type": type(event).__name__,
            "text": narrative.sentence(event),
            "detail": narrative.is_detail(event),
            "remark": type(event) in _REMARKS,
            "side": getattr(event, "side", ""),
            "secret": getattr(event, "secret", ""),
            "changes": list(self._changes(event)),
            "marks": marks and self._number(self.artist.marks(marks)),
            "drawings": self._fresh,
            **self._particulars(event),
        }
        return {name: value for name, value in row.items() if value}

    def _particulars(self, event: Event) -> Row:
        match event:
            case v.Ruling():
                named = words_in(f"{event.text} {event.subject}")
                return {
                    "kind": event.kind,
                    "outcome": event.outcome,
                    "heading": narrative.is_heading(event),
                    "combat": is_combat(event),
                    "dispute": event.kind == BREACH,
                    "names": [it for it in dict.fromkeys(named) if it in self.board.places],
                    "steps": steps_record(event.steps),
                    "readings": event.readings,
                    "standIns": event.stand_ins,
                }
            case v.DiceRolled():
                return {"dice": event.values, "faces": event.faces}
            case v.ChitDrawn():
                return {"names": [event.chit]}
            case v.Disputed():
                return {"dispute": True, "about": event.about}
            case v.Adjudicated():
                return {"dispute": True, "about": event.dispute}
            case v.Noted():
                return {"about": event.about}
            case v.Rewound():
                return {"to": event.to}
        return {}

    def _changes(self, event: Event, *, undone: bool = False) -> Iterator[Change]:
        """Each value is read from the board, so the same goes for a fact that is taken back."""
        board = self.board
        match event:
            case v.GameStarted(setup=setup):
                for name, column in setup.start.items():
                    for subject in column:
                        yield from self._trait(name, subject)
            case v.PiecePlaced(piece=id):
                yield "#piece", id, None if undone else (event.side, event.name)
                yield from ((name, id, board.traits[name].get(id)) for name in event.traits)
                yield from self._place(id, None, event.place, undone=undone)
            case v.PieceMoved(piece=id):
                yield from self._place(id, event.before, event.after, undone=undone)
            case v.TraitChanged():
                yield from self._trait(event.trait, event.subject)
            case v.GameEnded():
                yield "#ended", "", board.ended and (board.ended.winner, board.ended.reason)
            case v.DiceRolled() if (
                event.faces > 1 and event.replaces is None and event.source != KEPT
            ):
                middle = 2 * event.lowest + event.faces - 1
                self._luck[event.side] += sum(2 * it - middle for it in event.values)
                yield "#luck", event.side, self._luck[event.side] / 2
            case v.Rewound():
                for fact in reversed(event.undone):
                    yield from self._changes(fact, undone=True)

    def _place(self, id: str, before: str | None, after: str, *, undone: bool) -> Iterator[Change]:
        yield "#place", id, self.board.places.get(id)
        yield from self._figure(id)
        lost = ((after == _ELIMINATED) - (before == _ELIMINATED)) * (-1 if undone else 1)
        if lost and (placed := self.board.placed.get(id)):
            self._losses[placed.side] += lost
            yield "#losses", placed.side, self._losses[placed.side]

    def _trait(self, name: str, subject: str) -> Iterator[Change]:
        board = self.board
        assert board.started
        yield name, subject, board.traits[name].get(subject)
        spec = board.started.setup.traits.get(name)
        if spec is None:
            return
        if spec.on != "piece":
            overlay = self.artist.overlay(board, spec.on, subject)
            yield from self._redrawn(subject, overlay._asdict())
        elif spec.role != "bookkeeping" or name in _PIXELS:
            yield from self._figure(subject)

    def _figure(self, id: str) -> Iterator[Change]:
        board = self.board
        if placed := board.placed.get(id):
            traits = board.traits_of("piece", id)
            figure = self.artist.figure(
                Piece(id, placed.side, board.places[id], placed.name, traits)
            )
            yield from self._redrawn(id, {"face": figure.face, "badges": figure.badges})
            yield from self._set("#spot", id, figure.spot and (*figure.spot, figure.level))

    def _redrawn(self, subject: str, drawings: Mapping[str, str]) -> Iterator[Change]:
        for name, drawing in drawings.items():
            yield from self._set(f"#{name}", subject, self._number(drawing) or None)

    def _set(self, name: str, subject: str, value: Any) -> Iterator[Change]:
        if self._drawn.get((name, subject)) != value:
            self._drawn[name, subject] = value
            yield name, subject, value

    def _number(self, drawing: str) -> int:
        if drawing not in self._numbers:
            self._numbers[drawing] = len(self._numbers)
            self._fresh.append(drawing)
        return self._numbers[drawing]

    def add_odds(self, past: Iterable[PastOdds]) -> None:
        for odds in past:
            if len(odds.outcomes) > 1:
                quoted = odds_record(odds.outcomes, odds.assumptions)
                stamp = {"revision": odds.revision, "asAssumed": odds.as_assumed}
                self.rows[odds.ruling_seq]["odds"] = quoted | stamp


def odds_to_show(events: Sequence[Event], first: int = 0, **effort: int) -> Iterator[PastOdds]:
    """For the rulings from an event on. A move's are not worth the time that they take.

    `effort` is for `past_odds`.
    """
    recent = events[first:]
    kinds = {it.kind for it in recent if isinstance(it, v.Ruling)} - {"move", narrative.PHASE}
    if kinds and any(isinstance(it, v.DiceRolled) for it in recent):
        yield from past_odds(events, kinds, since=first, **effort)


def steps_record(steps: Iterable[v.Step]) -> list[tuple[str, str, str]]:
    return [(it.rule, it.what, narrative.shown(it.value)) for it in steps]


def odds_record(outcomes: Mapping[str, Fraction], assumptions: Sequence[str]) -> Row:
    ranked = sorted(outcomes.items(), key=lambda it: -it[1])
    chances = [(name, narrative.briefly(chance), float(chance)) for name, chance in ranked]
    return {"outcomes": chances, "assumptions": assumptions}
