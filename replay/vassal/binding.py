"""A moment of an imported game as a position of a real one, by a pack's `vassal` column."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import Factory, define, evolve

from ...events.errors import UnusableInput
from ...events.setup import Scalar
from ...kernel.packs.draft import Draft
from ...kernel.packs.scenario import Scenario, load_arranged
from ...kernel.packs.text import slug
from ...projections.board import Board, Piece
from .imported import REMOVED, STATE_SEPARATOR

_ELIMINATED = "eliminated"
_ALTERNATIVES = "|"


@define
class Gaps:
    """What the position lacks or guesses. Any of it could change a ruling."""

    unmatched: list[str] = Factory(list)
    """VASSAL's pieces that are none of the pack's."""
    missing: list[str] = Factory(list)
    """The pack's pieces that are none of VASSAL's."""
    off_map: list[str] = Factory(list)
    ambiguous: list[str] = Factory(list)
    unread: list[str] = Factory(list)

    def lines(self) -> Iterator[str]:
        for heading, items in (
            ("VASSAL pieces that match nothing, and are left out", self.unmatched),
            ("Pieces of the pack that match nothing, and are off the map", self.missing),
            ("In no hex of the pack's map", self.off_map),
            ("Of one name but different values, and so paired by guess", self.ambiguous),
            ("States that the pack's [vassal] tables do not explain", self.unread),
        ):
            if items:
                yield f"{heading}: {', '.join(items)}."


def bind(board: Board, pack: Path) -> tuple[Scenario, Gaps]:
    """The pack's scenario, with its pieces where `board` has them."""
    gaps = Gaps()
    if all(_is_by_pixel(it) for it in board.pieces.values()):
        raise UnusableInput(
            "no piece is in a hex here; import the game with --module to name hexes"
        )
    scenario = load_arranged(pack, lambda draft: _arrange(draft, board, gaps))
    return scenario, gaps


def _is_by_pixel(piece: Piece) -> bool:
    map = piece.traits["map"]
    return not map or piece.place.startswith(f"{map}: ") or piece.traits["deck"] is not None


def _arrange(draft: Draft, board: Board, gaps: Gaps) -> None:
    by_id = board.pieces
    theirs = [by_id[id] for id in board.placed if by_id[id].place != REMOVED]
    hexes = _hexes(draft, theirs)
    # Those in hexes go first, as a module may keep spare copies on a chart.
    theirs.sort(key=lambda it: it.id not in hexes)
    pairs = _pairs(draft, theirs, gaps)
    deleted = {_key(it.name) for it in by_id.values() if it.place == REMOVED}
    for key, ours in list(draft.pieces.items()):
        piece, boxes = pairs.get(key), draft.rulebook.boxes
        if piece and piece.id in hexes:
            place = hexes[piece.id]
        elif piece and slug(piece.place) in boxes:
            place = slug(piece.place)
        else:
            was_deleted = piece is None and not deleted.isdisjoint(_names(draft, key))
            place = ours.place if ours.place in boxes and not was_deleted else _ELIMINATED
            if piece:
                gaps.off_map.append(f"{ours.piece} ({piece.place})")
            elif not was_deleted and (key in draft.vassal_names or place != ours.place):
                gaps.missing.append(ours.piece)
        draft.pieces[key] = evolve(ours, place=place)
        if place == _ELIMINATED and place not in boxes:
            del draft.pieces[key]
        elif piece:
            gaps.unread += (f"{ours.piece} {it}" for it in _carry_state(draft, key, piece))
    paired = {it.id for it in pairs.values()}
    for piece in theirs:
        if piece.id not in paired and not _mark(draft, piece, hexes.get(piece.id)):
            gaps.unmatched.append(f"{piece.name} ({piece.place})")


def _hexes(draft: Draft, pieces: Iterable[Piece]) -> dict[str, str]:
    """The pack's hex for each piece that is in one. A module may spell 38.31 as 3831."""
    spellings: defaultdict[str, set[str]] = defaultdict(set)
    for hex in draft.hexes.values():
        spellings[_bare(hex.id)].add(hex.id)
        spellings[re.sub("[^0-9]", "", hex.id)].add(hex.id)  # Without its sheet's letter.
    found = {}
    for piece in pieces:
        for name in () if _is_by_pixel(piece) else (piece.place, str(piece.traits["hex"] or "")):
            if len(ids := spellings[_bare(name)]) == 1:
                found[piece.id] = min(ids)
                break
    return found


def _pairs(draft: Draft, theirs: list[Piece], gaps: Gaps) -> dict[str, Piece]:
    """By VASSAL's id, then the name that it shows, then its base name."""
    wanted: defaultdict[str, list[str]] = defaultdict(list)
    for key in draft.pieces:
        for name in _names(draft, key):
            wanted[name].append(key)
    pairs: dict[str, Piece] = {}
    taken: set[str] = set()
    for attempt in range(3):
        for piece in (it for it in theirs if it.id not in taken):
            name = (piece.id, str(piece.traits["shown"] or ""), piece.name)[attempt]
            keys = wanted[_key(name)]
            if free := [it for it in keys if it not in pairs]:
                pairs[free[0]] = piece
                taken.add(piece.id)
                first = draft.pieces[free[0]]
                others = (draft.pieces[it] for it in free[1:])
                if any((it.side, it.traits) != (first.side, first.traits) for it in others):
                    gaps.ambiguous.append(f"{first.piece} ({piece.name} {piece.id})")
    return pairs


def _names(draft: Draft, key: str) -> set[str]:
    ours = draft.pieces[key]
    given = draft.vassal_names.get(key)
    return set(map(_key, given.split(_ALTERNATIVES) if given else (ours.piece, ours.name))) - {""}


def _carry_state(draft: Draft, key: str, piece: Piece) -> list[str]:
    """Set the traits that a piece's name and state stand for, and return the state left over."""
    state = str(piece.traits["state"] or "").split(STATE_SEPARATOR)
    signs, read = _signs(piece), {""}
    for sign, trait, value in draft.vassal_signs:
        if trait.on == "piece" and _key(sign) in signs:
            read.add(_key(sign))
            _set(draft, key, trait.name, value)
    return [it for it in state if _key(it) not in read]


def _mark(draft: Draft, marker: Piece, hex: str | None) -> bool:
    """Whether the pack knows this as a marker. It marks its hex, or the pieces there."""
    signs = _signs(marker)
    meanings = [(trait, value) for it, trait, value in draft.vassal_signs if _key(it) in signs]
    if not any(_key(it) in _own_names(marker) for it, _, _ in draft.vassal_signs):
        return False
    for trait, value in meanings if hex else ():
        if trait.on == "piece":
            for key in [key for key, it in draft.pieces.items() if it.place == hex]:
                _set(draft, key, trait.name, value)
        elif value is None:
            draft.start[trait.name].pop(str(hex), None)
        else:
            draft.start[trait.name][str(hex)] = value
    return True


def _set(draft: Draft, key: str, trait: str, value: Scalar) -> None:
    traits = {**draft.pieces[key].traits, trait: value}
    kept = {name: it for name, it in traits.items() if it is not None}
    draft.pieces[key] = evolve(draft.pieces[key], traits=kept)


def _own_names(piece: Piece) -> set[str]:
    return {_key(piece.name), _key(str(piece.traits["shown"] or piece.name))}


def _signs(piece: Piece) -> set[str]:
    state = str(piece.traits["state"] or "").split(STATE_SEPARATOR)
    return _own_names(piece) | set(map(_key, state))


def _key(name: str) -> str:
    return " ".join(name.casefold().split())


def _bare(hex: str) -> str:
    return re.sub(r"[\s.,:_]|(?<=\w)-", "", hex.casefold())
