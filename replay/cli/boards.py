"""A board in the terminal: its tracks, its stacks, and a sketch of the map."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Mapping

from ...events.setup import Scalar, Setup
from ...kernel.packs.manifest import grid_from
from ...projections.board import Board, Piece
from ...projections.narrative import shown
from .console import say, say_columns

_CELL = 4


def show_board(board: Board) -> None:
    assert board.started
    setup = board.started.setup
    tracks = _with_role(setup, board.traits_of("game"), "status")
    tracks = {name: value for name, value in tracks.items() if value}
    say(", ".join(f"{name.replace('_', ' ')} {shown(value)}" for name, value in tracks.items()))
    names = {hex.id: hex.name for hex in setup.hexes}
    pieces = sorted(board.pieces.values(), key=lambda piece: piece.place)
    for side in setup.sides:
        say()
        say(side, bold=True)
        ours = [piece for piece in pieces if piece.side == side]
        on_map = (piece for piece in ours if piece.place in names)
        say_columns((it.place, names[it.place], it.id, *_described(setup, it)) for it in on_map)
        for box in sorted({piece.place for piece in ours} - names.keys()):
            _listed(box, [piece.id for piece in ours if piece.place == box])
    say()
    for name, spec in setup.traits.items():
        opening, changed = setup.start.get(name, {}), defaultdict(list)
        covers_the_map = 2 * len(opening) > len(names)
        for hex, value in sorted(board.traits[name].items()) if spec.on == "hex" else ():
            if not covers_the_map or (names.get(hex) and value != opening.get(hex)):
                changed[value].append(f"{hex} {names.get(hex, '')}".strip())
        for value, hexes in changed.items():
            gained = ", named hexes gained" * covers_the_map
            _listed(f"{name.replace('_', ' ')} {shown(value)}{gained}", hexes)
    if board.ended:
        say(f"Winner: {board.ended.winner or 'none'}, as {board.ended.reason}.", bold=True)


def show_map(board: Board) -> None:
    """A stack shows as its side's initial and its size, and an empty hex as its terrain."""
    assert board.started
    setup = board.started.setup
    grid = grid_from(setup.grid)
    terrains = [name for name, _ in Counter(hex.terrain for hex in setup.hexes).most_common()]
    marks = {name: name[0] for name in terrains} | {terrains[0]: "."}
    stacks: defaultdict[str, list[str]] = defaultdict(list)
    for id, place in board.places.items():
        stacks[place].append(board.placed[id].side)
    cells: dict[tuple[int, int], str] = {}
    headings: dict[int, str] = {}
    labels: dict[int, str] = {}
    for hex in setup.hexes:
        if cell := grid.locate(hex.id):
            sides = stacks[hex.id]
            cells[cell] = f"{sides[0][0].upper()}{len(sides)}" if sides else marks[hex.terrain]
            headings.setdefault(cell.line, hex.id[:-2].rstrip(grid.separator))
            labels.setdefault(cell.along, hex.id[-2:])
    lines = range(min(headings), max(headings) + 1)
    say("   " + "".join(headings.get(line, "").ljust(_CELL) for line in lines).rstrip())
    for along in sorted(labels, reverse=grid.rows_run == "north"):
        row = (cells.get((line, along), "") for line in lines)
        say(f"{labels[along]}  {''.join(mark.ljust(_CELL) for mark in row)}".rstrip())
    legend = [f"{side[0].upper()}2 two {side} units" for side in setup.sides]
    say(", ".join([*legend, *(f"{mark} {name}" for name, mark in marks.items())]))


def _described(setup: Setup, piece: Piece) -> tuple[str, str]:
    printed = _with_role(setup, piece.traits, "printed")
    words = " ".join(value for value in printed.values() if isinstance(value, str))
    numbers = {name: str(value) for name, value in printed.items() if type(value) is int}
    # Figures that only some counters have, such as a reduced side, follow a stroke.
    front = [text for name, text in numbers.items() if setup.traits[name].default is not None]
    back = [text for name, text in numbers.items() if setup.traits[name].default is None]
    figures = "/".join("-".join(side) for side in (front, back) if side)
    status = (
        name if value is True else f"{name} {shown(value)}"
        for name, value in _with_role(setup, piece.traits, "status").items()
        if value != setup.traits[name].default
    )
    return figures, ", ".join((words, *status))


def _with_role(setup: Setup, traits: Mapping[str, Scalar], role: str) -> dict[str, Scalar]:
    return {name: value for name, value in traits.items() if setup.traits[name].role == role}


def _listed(heading: str, items: list[str]) -> None:
    say(
        textwrap.fill(
            f"{heading}: {', '.join(items)}", 100, initial_indent="  ", subsequent_indent="    "
        )
    )
