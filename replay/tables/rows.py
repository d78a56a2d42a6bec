"""From events to rows, in one pass. A row may have more keys than its table has columns."""

from collections import deque
from collections.abc import Container, Iterable, Iterator
from itertools import chain
from pathlib import Path

from ...events import vocabulary as v
from ...events.setup import GAME
from ...kernel.packs.catalog import titles
from ...projections import folding
from ...projections.board import Board
from ...projections.history import ABOUT_PLAY
from ...projections.narrative import sentence, shown
from ...projections.records import fields_of
from ..hindsight import PastOdds, past_odds
from .schemas import SCHEMAS, Row, as_json, whole
from .standing import Standing
from .survey import Survey
from .tracing import COMBATS, Tracer, verb_of

Rows = Iterator[tuple[str, Row]]

_ELIMINATED = "eliminated"
_NEVER_UNDONE = frozenset((*ABOUT_PLAY, v.Rewound))
"""An undo takes back play, and leaves what was said about it."""


def rows_of(
    survey: Survey,
    path: Path,
    tables: Container[str] = SCHEMAS,
    *,
    odds: bool = True,
    known: Iterable[PastOdds] | None = None,
) -> Rows:
    """Each row of a game with its table's name, in flat memory. That of `games` comes last.

    `known` holds the odds, if the caller has worked them out already.
    """
    if known is None:
        known = past_odds(survey.read(path), COMBATS) if odds and "combats" in tables else ()
    started = next(events := survey.read(path))
    assert isinstance(started, v.GameStarted)
    walk = _Walk(survey, started, known, tables)
    yield from (it for it in walk.rows(chain([started], events)) if it[0] in tables)
    if "games" in tables:
        yield "games", walk.game(odds_revision(started.setup.game) if odds else None)


def odds_revision(game: str) -> int | None:
    """The revision of today's rules, if the game is built in."""
    return titles()[game].rulebook.revision if game in titles() else None


class _Walk:
    def __init__(
        self,
        survey: Survey,
        started: v.GameStarted,
        odds: Iterable[PastOdds],
        tables: Container[str],
    ) -> None:
        self._undone, self._tables = survey.undone, tables
        self._players, self._revision = started.players, started.revision
        self._board = Board()
        self._standing = Standing(survey, started, self._board)
        self._tracer = Tracer(odds)

    def rows(self, events: Iterable[v.Event]) -> Rows:
        stretches = deque(self._undone)
        for seq, event in enumerate(events):
            while stretches and stretches[0].stop <= seq:
                stretches.popleft()
            undone = bool(stretches) and seq in stretches[0] and type(event) not in _NEVER_UNDONE
            if _ends_a_turn(event) and not undone:
                yield from self._positions()
            folding.apply(self._board, event)
            self._tracer.see(seq, event)
            if isinstance(event, v.RulesChanged):
                self._revision = event.after
            when = self._standing.when() | {"undone": undone}
            if "events" in self._tables:
                yield "events", when | _event(event)
            for table, row in self._about(seq, event):
                yield table, when | row
        yield from self._positions()

    def game(self, odds_revision: int | None) -> Row:
        return self._standing.game(self._revision, odds_revision)

    def _about(self, seq: int, event: v.Event) -> Rows:
        match event:
            case v.DiceRolled():
                row = _take(event, "purpose", "subject", "faces", "lowest", "source", "replaces")
                dice = {"dice": list(event.values), "total": sum(event.values)}
                yield "rolls", self._who(event.side) | row | dice
            case v.ChitDrawn():
                row = _take(event, "cup", "chit", "source")
                rank = {"chit_index": event.index, "cup_size": event.size}
                yield "draws", self._who(event.side) | row | rank
            case v.Decided():
                row = _take(event, "step", "subject", "answer", "claim")
                how = _take(event, "forced", "standing", "stands")
                yield "decisions", self._who(event.side) | row | how | {"verb": verb_of(event)}
            case v.Ruling():
                yield from _ruling(event)
                if event.kind in COMBATS:
                    row = self._tracer.combat(seq, event)
                    yield "combats", row | self._who(row["side"])
            case v.PieceMoved():
                piece = self._standing.piece(event.piece)
                yield "moves", piece | self._tracer.move(event)
                if event.after == _ELIMINATED != event.before:
                    yield "losses", piece | self._tracer.loss(event)

    def _who(self, side: str | None) -> Row:
        return {"side": side or None, "player": self._players.get(side or "")}

    def _positions(self) -> Rows:
        if "positions" in self._tables:
            yield from (("positions", row) for row in self._standing.positions())


def _ends_a_turn(event: v.Event) -> bool:
    return isinstance(event, v.TraitChanged) and (event.trait, event.subject) == ("turn", GAME)


def _event(event: v.Event) -> Row:
    fields = fields_of(event)
    return {
        "type": fields.pop("type"),
        "side": fields.get("side") or None,
        "subject": fields.get("subject") or fields.get("piece") or fields.get("chit"),
        "cause": fields.get("cause"),
        "text": sentence(event),
        "data": as_json(fields),
    }


def _ruling(ruling: v.Ruling) -> Rows:
    row = _take(ruling, "kind", "subject", "outcome", "text", "action", "cause")
    yield "rulings", row | {"readings": list(ruling.readings), "stand_ins": list(ruling.stand_ins)}
    for line, (rule, what, value) in enumerate(ruling.steps):
        figure = {"value": shown(value), "number": whole(value)}
        yield "ruling_steps", {"line": line, "rule": rule, "what": what} | figure


def _take(event: v.Event, *names: str) -> Row:
    """Some fields, with null for text that is empty."""
    return {name: None if (it := getattr(event, name)) == "" else it for name in names}
