"""The rows that are read off the board: where each piece is, and how the game stands."""

import re
from collections.abc import Iterator
from fractions import Fraction

from ...events.setup import GAME, Scalar
from ...events.vocabulary import GameStarted
from ...projections.board import Board
from .schemas import VERSION, Row, as_json, whole
from .survey import Survey


class Standing:
    """It reads a board that its caller keeps up to date."""

    def __init__(self, survey: Survey, started: GameStarted, board: Board) -> None:
        self._survey, self._started, self._board = survey, started, board
        self._setup = started.setup
        self._hexes = {it.id for it in started.setup.hexes}

    def when(self) -> Row:
        """The columns that place the latest event in its game."""
        return {
            "game_id": self._survey.game_id,
            "seq": self._board.events - 1,
            "turn": whole(self._trait("turn")),
            "phase": self._text("phase"),
        }

    def piece(self, id: str) -> Row:
        side = self._board.placed[id].side
        return {"piece": id, "side": side, "piece_type": self._text("type", id)}

    def positions(self) -> Iterator[Row]:
        when = self.when()
        for id, piece in self._board.pieces.items():
            traits = {
                name: value
                for name, value in piece.traits.items()
                if value is not None and self._is_told(name, piece.side)
            }
            where = {"name": piece.name, "place": piece.place, "on_map": piece.place in self._hexes}
            yield when | self.piece(id) | where | {"traits": as_json(traits)}

    def game(self, revision: int, odds_revision: int | None) -> Row:
        started, setup, ended = self._started, self._setup, self._board.ended
        scores = {side: self._trait(f"vp_{side.replace('-', '_')}") for side in setup.sides}
        return {
            "game_id": started.game_id,
            "game": setup.game,
            "scenario": setup.scenario or None,
            "title": setup.title or None,
            "sides": list(setup.sides),
            "players": as_json(dict(started.players)),
            "options": as_json(dict(started.options)),
            "dice_source": started.dice,
            "seed": started.seed,
            "parent": started.parent or None,
            "inherited": self._survey.inherited,
            "stand_ins": sorted(it for it, of in setup.provenance.items() if of == "stand-in"),
            "head": self._survey.head,
            "revision": revision,
            "events": self._board.events,
            "turns": whole(self._trait("turn")),
            "finished": ended is not None,
            "winner": ended and ended.winner,
            "reason": ended and ended.reason,
            "scores": as_json({side: _points(it) for side, it in scores.items() if it is not None}),
            "seen_by": self._survey.side,
            "odds_revision": odds_revision,
            "schema_version": VERSION,
        }

    def _is_told(self, trait: str, side: str) -> bool:
        """In a view, the other side's secrets stand at their defaults, which would mislead."""
        role = self._setup.traits[trait].role
        return role != "bookkeeping" and (role != "secret" or self._survey.side in (None, side))

    def _trait(self, name: str, subject: str = GAME) -> Scalar:
        spec = self._setup.traits.get(name)
        return self._board.traits[name].get(subject, spec.default if spec else None)

    def _text(self, name: str, subject: str = GAME) -> str | None:
        return None if (value := self._trait(name, subject)) is None else str(value)


def _points(score: Scalar) -> Scalar | float:
    """A game that counts half points stores its score as a fraction's text."""
    if isinstance(score, str) and re.fullmatch("-?[0-9]{1,9}(/[1-9][0-9]{0,8})?", score):
        return float(Fraction(score))
    return score
