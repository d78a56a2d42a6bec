"""Small positions for any game, written to disk and loaded as a player's would be."""

import csv
import json
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from hexledger.events import Ruling
from hexledger.kernel import Game, Refused


def write_position(folder, game, files, **tables):
    """Write each of `files` (lists of rows) as CSV, and a TOML file that names them."""
    lines = [f'game = "{game}"']
    for name, rows in files.items():
        if rows:
            with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
                writer = csv.DictWriter(file, list({key: None for row in rows for key in row}))
                writer.writeheader()
                writer.writerows(rows)
            lines.append(f'{name} = "{name}.csv"')
    for name, table in tables.items():
        lines += [f"[{name}]", *(f'"{k}" = {json.dumps(v)}' for k, v in (table or {}).items())]
    path = folder / "position.toml"
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def load_position(game, files, **tables):
    with TemporaryDirectory() as folder:
        path = write_position(Path(folder), game, files, **tables)
        return Sitting(Game.new(path, dice="table"))


class Sitting:
    """A game with table dice, seen as its players see it."""

    def __init__(self, game):
        self.game = game

    def play(self, *orders, **how):
        """Give orders and dice in turn: `play("attack E2430 with A", "roll 4")`."""
        for order in orders:
            self.game.play(order, **how)
        return self

    def refuses(self, order):
        """The rule by which an order is refused. Nothing may change."""
        before = len(self.game.events), self.game.board.state_hash
        with pytest.raises(Refused) as refusal:
            self.game.play(order)
        assert (len(self.game.events), self.game.board.state_hash) == before
        return refusal.value.rule

    def place(self, piece):
        return self.game.board.places[piece]

    def trait(self, name, subject=""):
        """Of a piece, of a hex, or with no subject of the game."""
        board = self.game.board
        return board.traits[name].get(subject, board.started.setup.traits[name].default)

    @property
    def asked(self):
        """The side, step and subject of the waiting question."""
        event = self.game.events[-1]
        return event.side, event.step, event.subject

    def rulings(self, kind):
        return [it for it in self.game.events if isinstance(it, Ruling) and it.kind == kind]

    def step(self, kind, what):
        """The value of a step in the latest ruling of a kind."""
        return {step.what: step.value for step in self.rulings(kind)[-1].steps}[what]
