"""From events to rows. This knows no game: only the names that docs/architecture.md reserves."""

import json
import re
from collections import deque
from collections.abc import Container, Iterable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from ...events import vocabulary as v
from ...events.setup import GAME, Scalar
from ...kernel.packs.catalog import titles
from ...projections import folding
from ...projections.board import Board
from ...projections.history import Entry, live, opens_action
from ...projections.narrative import exactly, is_combat, sentence, shown
from ...projections.records import fields_of
from ..hindsight import PastOdds, past_odds
from .schemas import SCHEMAS, VERSION
from .survey import Survey

Row = dict[str, Any]
Rows = Iterator[tuple[str, Row]]


class _CombatKinds:
    def __contains__(self, kind: object) -> bool:
        return is_combat(str(kind))


COMBATS: Container[str] = _CombatKinds()
"""The kinds of ruling that settle a combat, such as `area fire`."""
_ELIMINATED = "eliminated"
_LOSS = "loss"
_RECALLED = 2000
"""How far back a row may look for its cause."""

as_json = json.JSONEncoder(ensure_ascii=False).encode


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
    for table, row in _Walk(survey, iter(known), tables).rows(survey.read(path)):
        if table == "games":
            row["odds_revision"] = odds_revision(row["game"]) if odds else None
        if table in tables:
            yield table, row


def odds_revision(game: str) -> int | None:
    """The revision of today's rules, if the game is built in."""
    return titles()[game].rulebook.revision if game in titles() else None


class _Walk:
    def __init__(self, survey: Survey, odds: Iterator[PastOdds], tables: Container[str]) -> None:
        self._survey = survey
        self._tables = tables
        self._board = Board()
        self._recent: deque[Entry] = deque(maxlen=_RECALLED)
        """The latest events of play, less the facts."""
        self._odds = odds
        self._next_odds = next(odds, None)
        self._started: v.GameStarted
        self._revision = 0

    def rows(self, events: Iterable[v.Event]) -> Rows:
        board, stretches = self._board, deque(self._survey.undone)
        for seq, event in enumerate(events):
            while stretches and stretches[0].stop <= seq:
                stretches.popleft()
            undone = bool(stretches) and seq in stretches[0] and _is_play(event)
            if isinstance(event, v.TraitChanged) and event.trait == "turn" and not undone:
                yield from self._positions() if event.subject == GAME else ()
            folding.apply(board, event)
            self._note(seq, event)
            phase = self._trait("phase")
            when = {"game_id": self._survey.game_id, "seq": seq, "turn": self._turn()}
            when |= {"phase": None if phase is None else str(phase), "undone": undone}
            if "events" in self._tables:
                yield "events", when | _event(event)
            for table, row in self._about(seq, event):
                yield table, when | row
        yield from self._positions()
        yield "games", self._game()

    def _note(self, seq: int, event: v.Event) -> None:
        match event:
            case (
                v.Asked() | v.Decided() | v.DiceRolled() | v.ChitDrawn() | v.Ruling() | v.Declared()
            ):
                self._recent.append(Entry(seq, event))
            case v.Rewound():
                while self._recent and self._recent[-1].seq > event.to:
                    self._recent.pop()
            case v.GameStarted():
                self._started, self._revision = event, event.revision
            case v.RulesChanged():
                self._revision = event.after

    def _about(self, seq: int, event: v.Event) -> Rows:
        match event:
            case v.DiceRolled():
                row = _take(event, "side", "purpose", "subject", "faces", "lowest", "source")
                row |= {"dice": list(event.values), "total": sum(event.values)}
                player = self._started.players.get(event.side)
                yield "rolls", row | {"player": player, "replaces": event.replaces}
            case v.ChitDrawn():
                yield "draws", _take(event, "side", "cup", "chit", "index", "size", "source")
            case v.Decided():
                row = _take(event, "side", "step", "subject", "answer", "forced", "stands", "claim")
                player = self._started.players.get(event.side)
                yield "decisions", row | {"player": player, "verb": _verb(event)}
            case v.Ruling():
                yield from _ruling(event)
                if event.kind in COMBATS:
                    yield "combats", self._combat(seq, event)
            case v.PieceMoved():
                yield from self._move(event)

    def _combat(self, seq: int, ruling: v.Ruling) -> Row:
        while self._next_odds and self._next_odds.ruling_seq < seq:
            self._next_odds = next(self._odds, None)
        odds = self._next_odds if self._next_odds and self._next_odds.ruling_seq == seq else None
        action = self._action()
        orders = {at: it for at, it in action if isinstance(it, v.Decided)}
        at = odds.order_seq if odds else ruling.cause
        order = None if at is None else orders.get(at)
        rolls = []
        for before, event in action[1:]:
            if before == at or (isinstance(event, v.Ruling) and event.kind in COMBATS):
                break
            if isinstance(event, v.DiceRolled):
                rolls.append(event)
        side = order.side if order else rolls[0].side if rolls else None
        return {
            "order_seq": at if order else None,
            "side": side,
            "answer": order and order.answer,
            "kind": ruling.kind,
            "subject": ruling.subject or None,
            "dice": [die for roll in reversed(rolls) for die in roll.values],
            "result": ruling.outcome,
            **_odds(odds),
        }

    def _move(self, move: v.PieceMoved) -> Rows:
        action = self._action()
        cause = next((it for at, it in action if at == move.cause), None)
        who = {"piece": move.piece, "side": self._board.placed[move.piece].side}
        way = {"origin": move.before, "destination": move.after, "via": list(move.via)}
        yield "moves", who | way | {"kind": _kind(cause), "cause": move.cause}
        if move.after == _ELIMINATED != move.before:
            rule = cause.steps[0].rule if isinstance(cause, v.Ruling) and cause.steps else None
            why = {"kind": _blame([it for at, it in action if at <= move.cause]), "rule": rule}
            what = {"type": self._type(move.piece), "place": move.before, "cause": move.cause}
            yield "losses", who | what | why

    def _action(self) -> list[Entry]:
        """What is recalled of the current action, latest first."""
        found = []
        for entry in reversed(self._recent):
            found.append(entry)
            if opens_action(entry):
                break
        return found

    def _positions(self) -> Rows:
        if "positions" not in self._tables:
            return
        board, setup = self._board, self._started.setup
        hexes = {it.id for it in setup.hexes}
        when = {"game_id": self._survey.game_id, "seq": board.events - 1, "turn": self._turn()}
        for id, piece in board.pieces.items():
            traits = {
                name: value
                for name, value in piece.traits.items()
                if value is not None and self._is_told(name, piece.side)
            }
            who = {"piece": id, "side": piece.side, "name": piece.name, "type": self._type(id)}
            where = {"place": piece.place, "on_map": piece.place in hexes}
            yield "positions", when | who | where | {"traits": as_json(traits)}

    def _is_told(self, trait: str, side: str) -> bool:
        """In a view, the other side's secrets stand at their defaults, which would mislead."""
        role = self._started.setup.traits[trait].role
        return role != "bookkeeping" and (role != "secret" or self._survey.side in (None, side))

    def _game(self) -> Row:
        started, setup, ended = self._started, self._started.setup, self._board.ended
        scores = {side: self._trait(f"vp_{side.replace('-', '_')}") for side in setup.sides}
        return {
            **_take(started, "game_id", "dice", "seed", "parent"),
            **_take(setup, "game", "scenario", "title"),
            "sides": list(setup.sides),
            "players": as_json(dict(started.players)),
            "options": as_json(dict(started.options)),
            "stand_ins": sorted(it for it, of in setup.provenance.items() if of == "stand-in"),
            "inherited": self._survey.inherited,
            "head": self._survey.head,
            "revision": self._revision,
            "events": self._board.events,
            "turns": self._turn(),
            "finished": ended is not None,
            "winner": ended and ended.winner,
            "reason": ended and ended.reason,
            "scores": as_json({side: _points(it) for side, it in scores.items() if it is not None}),
            "seen_by": self._survey.side,
            "schema_version": VERSION,
        }

    def _trait(self, name: str, subject: str = GAME) -> Scalar:
        spec = self._started.setup.traits.get(name)
        return self._board.traits[name].get(subject, spec.default if spec else None)

    def _turn(self) -> int | None:
        return _number(self._trait("turn"))

    def _type(self, piece: str) -> str | None:
        type = self._trait("type", piece)
        return None if type is None else str(type)


def _is_play(event: v.Event) -> bool:
    """An undo takes back play, and leaves what was said about it."""
    return bool(live([event]))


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
    for step, (rule, what, value) in enumerate(ruling.steps):
        figure = {"value": shown(value), "number": _number(value)}
        yield "ruling_steps", {"step": step, "rule": rule, "what": what} | figure


def _odds(odds: PastOdds | None) -> Row:
    if odds is None:
        return dict.fromkeys(("chance", "odds", "as_assumed", "odds_revision"))
    chance = odds.outcomes.get(odds.result)
    return {
        "chance": None if chance is None else float(chance),
        "odds": [
            {"outcome": outcome, "chance": float(it), "exact": exactly(it)}
            for outcome, it in sorted(odds.outcomes.items())
        ],
        "as_assumed": odds.as_assumed,
        "odds_revision": odds.revision,
    }


def _take(source: object, *names: str) -> Row:
    """Some fields, with null for text that is empty."""
    return {name: None if (it := getattr(source, name)) == "" else it for name in names}


def _blame(behind: Sequence[v.Event]) -> str | None:
    """What a loss is put down to, given the events that led to it, latest first."""
    kinds = [kind for it in behind if (kind := _kind(it))]
    if kinds[:1] == [_LOSS]:  # That says only that it happened.
        combats = [it.kind for it in behind if isinstance(it, v.Ruling) and it.kind in COMBATS]
        kinds = [*combats, *(it for it in kinds if it != _LOSS), _LOSS]
    return kinds[0] if kinds else None


def _kind(event: v.Event | None) -> str | None:
    if isinstance(event, v.Ruling):
        return event.kind
    return _verb(event) if isinstance(event, v.Decided) else None


def _verb(order: v.Decided) -> str:
    return order.answer.partition(" ")[0]


def _points(score: Scalar) -> Scalar | float:
    """A game that counts half points stores its score as a fraction's text."""
    if isinstance(score, str) and re.fullmatch("-?[0-9]{1,9}(/[1-9][0-9]{0,8})?", score):
        return float(Fraction(score))
    return score


def _number(value: Scalar) -> int | None:
    return value if type(value) is int else None
