"""Picks as action numbers, and a side's board as an array."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ...events.setup import GAME, Scalar
from ...kernel.engine.game import Game
from ...kernel.rules.traits import Trait
from ...projections.board import Board
from .picking import DONE, Draft, Pick

SLOTS = 256
"""Actions for the picks that no scenario can list ahead, such as a number or a mode."""
LIMIT = 1e6
"""No figure in an observation is further from zero."""
_CODES = 1000


class Encoding:
    """Fixed for a scenario, and made from its public parts alone."""

    def __init__(self, game: Game) -> None:
        self._atlas, rulebook = game.table.atlas, game.rulebook
        self.pieces, self.hexes = sorted(game.board.places), self._atlas.ids
        self.picks = [
            DONE,
            *(Pick("verb", it) for it in sorted(rulebook.verbs)),
            *(Pick("piece", it) for it in self.pieces),
            *(Pick("hex", it) for it in self.hexes),
        ]
        self.actions = len(self.picks) + SLOTS
        self._numbers = {pick: number for number, pick in enumerate(self.picks)}
        self._places = _ranks([*self.hexes, *rulebook.boxes])
        self._names = {pick.word: number for pick, number in self._numbers.items()}
        subjects = {"piece": self.pieces, "hex": self.hexes, "game": [GAME]}
        self._subjects = {on: _ranks(them) for on, them in subjects.items()}
        self._traits = [it for it in rulebook.traits if it.on in subjects]
        sizes = {
            **dict.fromkeys(("mine", "place", "line", "along"), len(self.pieces)),
            **dict.fromkeys(("terrain", "elevation"), len(self.hexes)),
            **{f"{it.on}.{it.name}": len(subjects[it.on]) for it in self._traits},
            "question": 3,
            "picked": self.actions,
        }
        self.layout: dict[str, slice] = {}
        self.size = 0
        for name, size in sizes.items():
            self.layout[name], self.size = slice(self.size, self.size + size), self.size + size
        self._blank = self._defaults(rulebook.terrains)

    def number(self, offers: Iterable[Pick]) -> dict[int, Pick]:
        """Each offer by its action. Those with no number of their own take the slots in turn."""
        slots = iter(range(len(self.picks), self.actions))
        numbered = {}
        for pick in offers:
            number = self._numbers[pick] if pick in self._numbers else next(slots, None)
            if number is not None:
                numbered[number] = pick
        return numbered

    def board(self, board: Board, side: str) -> NDArray[np.float32]:
        array, layout, cells = self._blank.copy(), self.layout, self._atlas.cell
        places = [board.places[it] for it in self.pieces]
        array[layout["mine"]] = [board.placed[it].side == side for it in self.pieces]
        array[layout["place"]] = [self._places.get(it, -1) for it in places]
        array[layout["line"]] = [cells[it].line if it in cells else -1 for it in places]
        array[layout["along"]] = [cells[it].along if it in cells else -1 for it in places]
        for trait in self._traits:
            block, subjects = array[layout[f"{trait.on}.{trait.name}"]], self._subjects[trait.on]
            for subject, value in board.traits[trait.name].items():
                if subject in subjects:
                    block[subjects[subject]] = self._figure(trait, value)
        return np.clip(array, -LIMIT, LIMIT, out=array)

    def add_draft(self, array: NDArray[np.float32], draft: Draft, actions: Sequence[int]) -> None:
        asked = draft.question
        part = draft.part + 1 if draft.form else 0
        array[self.layout["question"]] = _code(asked.step), self._name(asked.subject), part
        for place, action in enumerate(actions, 1):
            array[self.layout["picked"]][action] = place

    def _defaults(self, terrains: Sequence[str]) -> NDArray[np.float32]:
        array, hexes = np.zeros(self.size, np.float32), [self._atlas.hexes[it] for it in self.hexes]
        array[self.layout["terrain"]] = [terrains.index(it.terrain) for it in hexes]
        array[self.layout["elevation"]] = [it.elevation for it in hexes]
        for trait in self._traits:
            array[self.layout[f"{trait.on}.{trait.name}"]] = self._figure(trait, trait.spec.default)
        return array

    def _figure(self, trait: Trait[Any], value: Scalar) -> float:
        if not isinstance(value, str):
            return value or 0
        if trait.members:
            return 1 + list(trait.members).index(value)
        return float(Fraction(value)) if trait.type is Fraction else self._name(value)

    def _name(self, text: str) -> int:
        """A piece's or a hex's action, or else a negative code."""
        return self._names[text] if text in self._names else -_code(text)


def _ranks(items: Iterable[str]) -> Mapping[str, int]:
    return {item: rank for rank, item in enumerate(items)}


def _code(text: str) -> int:
    return 1 + crc32(text.encode()) % _CODES
