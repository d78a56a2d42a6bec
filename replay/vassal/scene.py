"""VASSAL's table in our terms: each piece's place and traits, and the facts that change them."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...events.setup import NEUTRAL, Scalar
from ...events.vocabulary import Fact, PieceMoved, PiecePlaced, TraitChanged
from ...projections.board import Board
from .commands import Slot, Spot
from .grids import Location
from .imported import BOARDS, OFF_MAP, PIECE_TRAITS, REMOVED, STATE_SEPARATOR
from .module import Board as MapBoard
from .module import Module
from .pieces import Look, Picture
from .privacy import Roster
from .table import Piece, Pile, Table


class Sighting(NamedTuple):
    side: str
    place: str
    traits: Mapping[str, Scalar]


class Scene:
    """One file's table, with the boards that lie on each map."""

    def __init__(self, module: Module | None, roster: Roster) -> None:
        self.table = Table()
        self.module = module
        self._roster = roster
        self._slots = dict(module.defaults()) if module else {}
        self._boards: dict[str, list[MapBoard]] = {}
        self._unrecorded: dict[str, None] = {}
        """The maps whose boards the log has yet to hear of."""

    def set_boards(self, id: str, slots: tuple[Slot, ...]) -> None:
        if self.module is None:
            return
        map = self.module.map_name(id)
        if self._slots.get(map) != slots:
            self._slots[map] = slots
            if self._boards.pop(map, None) is not None:
                self.table.touch(self.table.pieces.values())
        self._boards_on(map)

    def location(self, spot: Spot | None) -> Location:
        if spot is None:
            return Location(OFF_MAP)
        map, x, y = self._map_name(spot), spot.x, spot.y
        board = next((it for it in self._boards_on(map) if it.contains(x, y)), None)
        found = board.locate(x, y) if board else None
        if found and found.hex:
            return found
        return Location(f"{map}: {found.name if found and found.name else f'{x},{y}'}")

    def facts(self, board: Board, ids: Iterable[str], cause: int) -> list[Fact]:
        """What must happen to `board` for these pieces to be as they are on the table."""
        levels: dict[Pile, dict[Piece, int]] = {}
        facts: list[Fact] = []
        for id in ids:
            if piece := self.table.pieces.get(id):
                seen = self._sighting(piece, _level(piece, levels))
                if id in board.placed:
                    facts += changes(board, id, seen, cause)
                else:
                    name = piece.kind.printed_name(piece.states) or id
                    facts.append(PiecePlaced(id, seen.side, seen.place, name, seen.traits, cause))
            elif id in board.placed:
                facts += changes(board, id, Sighting("", REMOVED, {}), cause)
        return [*self._board_facts(board, cause), *facts]

    def recheck(self, maps: Iterable[str]) -> None:
        self._unrecorded |= dict.fromkeys(maps)

    def _board_facts(self, board: Board, cause: int) -> Iterator[Fact]:
        for map in list(self._unrecorded):
            laid = [it.record() for it in self._boards_on(map)]
            before, after = board.traits[BOARDS].get(map), _json(laid)
            if before != after:
                yield TraitChanged(BOARDS, map, before, after, cause)
        self._unrecorded.clear()

    def _boards_on(self, map: str) -> list[MapBoard]:
        """Laid out when first needed, so that the pictures of an unused map stay out of the log."""
        if self.module and map not in self._boards:
            self._boards[map] = self.module.lay_out(map, self._slots.get(map, ()))
            self._unrecorded[map] = None
        return self._boards.get(map, [])

    def _map_name(self, spot: Spot) -> str:
        return self.module.map_name(spot.map) if self.module else spot.map

    def _sighting(self, piece: Piece, level: int) -> Sighting:
        look, spot = piece.kind.look(piece.states), piece.spot
        place, hex = self.location(spot)
        if piece.deck is not None:
            place, hex = piece.deck, ""
        keepers = set(map(self._roster.name_of, look.keepers))
        traits: dict[str, Scalar] = {
            "level": level,
            "deck": piece.deck,
            "hex": hex != place and hex,
            "images": _json(self._pictures(look)),
            "shown": look.name != piece.kind.name and look.name.strip(),
            "state": STATE_SEPARATOR.join(look.state),
            "facing": look.facing,
            "masked": look.masked,
            "hidden": look.hidden,
            "keeper": keepers.pop() if len(keepers) == 1 else None,
        }
        where: dict[str, Scalar] = (
            {"map": self._map_name(spot), "x": spot.x, "y": spot.y} if spot else {}
        )
        side = next((it for name, it in look.properties.items() if name.lower() == "side"), "")
        return Sighting(side or NEUTRAL, place, where | {n: it for n, it in traits.items() if it})

    def _pictures(self, look: Look) -> list[Picture]:
        if self.module is None:
            return []
        images = self.module.images
        return [it for it in look.pictures if (image := images.get(it.image)) and image.url]


def _level(piece: Piece, levels: dict[Pile, dict[Piece, int]]) -> int:
    """A deck's order is its players' secret, so its cards have no level."""
    if (pile := piece.pile) is None or pile.deck is not None:
        return 0
    if pile not in levels:
        levels[pile] = {it: level for level, it in enumerate(pile.members)}
    return levels[pile][piece]


def changes(board: Board, id: str, seen: Sighting, cause: int) -> Iterator[Fact]:
    if board.places[id] != seen.place:
        yield PieceMoved(id, board.places[id], seen.place, (), cause)
    for name in PIECE_TRAITS:
        before, after = board.traits[name].get(id), seen.traits.get(name)
        if before != after:
            yield TraitChanged(name, id, before, after, cause)


def _json(items: Sequence[object]) -> str | None:
    return json.dumps(items, separators=(",", ":"), ensure_ascii=False) if items else None
