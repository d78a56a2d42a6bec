"""A board in the terminal: its tracks, its stacks, and a sketch of the map."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from ...events.setup import NEUTRAL, Scalar, Setup, TraitSpec
from ...kernel.packs.manifest import grid_from
from ...projections.board import Board, Piece
from ...projections.narrative import shown
from ..vassal.imported import REMOVED, TRAITS
from .console import say, say_columns, say_wrapped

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
        for hex, value in sorted(board.traits[name].items()) if _is_marker(spec) else ():
            if not covers_the_map or (names.get(hex) and value != opening.get(hex)):
                changed[value].append(f"{hex} {names.get(hex, '')}".strip())
        for value, hexes in changed.items():
            gained = ", named hexes gained" * covers_the_map
            _listed(f"{_named(name, value)}{gained}", hexes)
    formations = (board.traits[it] for it, spec in setup.traits.items() if spec.on == "formation")
    for subject in sorted({subject for column in formations for subject in column}):
        traits = board.traits_of("formation", subject)
        if told := _told(setup, traits, "status", "secret", "printed"):
            _listed(subject, told)
    if board.ended:
        say(f"Winner: {board.ended.winner or 'none'} ({board.ended.reason}).", bold=True)


def show_map(board: Board) -> None:
    """A stack shows as its side's letter and its size, and an empty hex as its terrain."""
    assert board.started
    setup = board.started.setup
    grid = grid_from(setup.grid)
    commonest, *terrains = (it for it, _ in Counter(h.terrain for h in setup.hexes).most_common())
    marks = {commonest: "."} | _letters(terrains)
    letters = {side: it.upper() for side, it in _letters([*setup.sides, NEUTRAL]).items()}
    stacks: defaultdict[str, list[str]] = defaultdict(list)
    for id, place in board.places.items():
        stacks[place].append(board.placed[id].side)
    cells: dict[tuple[int, int], str] = {}
    lines: dict[int, str] = {}
    alongs: dict[int, str] = {}
    for hex in setup.hexes:
        if cell := grid.locate(hex.id):
            sides = stacks[hex.id]
            cells[cell] = f"{letters[sides[0]]}{len(sides)}" if sides else marks[hex.terrain]
            lines.setdefault(cell.line, hex.id[:-2].rstrip(grid.separator))
            alongs.setdefault(cell.along, hex.id[-2:])
    columns, rows, width = lines, alongs, _CELL
    if grid.top == "pointy":
        cells = {(along, line): mark for (line, along), mark in cells.items()}
        columns, rows, width = {n: it for n, it in alongs.items() if n % 4 == 0}, lines, _CELL // 2
    across = range(min(x for x, _ in cells), max(x for x, _ in cells) + 1)
    say("    " + "".join(columns.get(x, "").ljust(width) for x in across).rstrip())
    for y in sorted(rows, reverse=grid.rows_run == "north"):
        row = "".join(cells.get((x, y), "").ljust(width) for x in across)
        say(f"{rows[y]:4}{row}".rstrip())
    legend = [f"{letters[side]}2 two {side} units" for side in setup.sides]
    say(", ".join([*legend, *(f"{mark} {name}" for name, mark in marks.items())]))


def show_imported(board: Board) -> None:
    """An imported game's pieces, map by map and each stack from the top down."""
    maps: dict[str, list[tuple[str, ...]]] = {}
    pieces = [it for it in board.pieces.values() if it.place != REMOVED]
    for piece in sorted(pieces, key=lambda it: (it.place, -int(it.traits["level"] or 0))):
        map = str(piece.traits["map"] or "On no map")
        status = (
            name if value is True else shown(value) if name != "facing" else f"facing {value}"
            for name, value in piece.traits.items()
            if value and TRAITS[name].role == "status"
        )
        row = piece.place.removeprefix(f"{map}: "), piece.name, piece.id, ", ".join(status)
        maps.setdefault(map, []).append(row)
    for map, rows in sorted(maps.items()):
        say(f"\n{map}", bold=True)
        say_columns(rows)
    say()


def _letters(names: Iterable[str]) -> dict[str, str]:
    """For each name, the first of its letters that no name before it has taken."""
    taken: dict[str, str] = {}
    for name in names:
        taken[name] = next((it for it in name if it not in taken.values()), "?")
    return taken


def _described(setup: Setup, piece: Piece) -> tuple[str, str]:
    """What a piece is; then its state, and in brackets what is printed on it."""
    state, printed = (
        _told(setup, piece.traits, "status", "secret"),
        _told(setup, piece.traits, "printed"),
    )
    return str(piece.traits.get("type") or ""), f"{', '.join(state)} [{', '.join(printed)}]".strip()


def _told(setup: Setup, traits: Mapping[str, Scalar], *roles: str) -> list[str]:
    found = (it for role in roles for it in _with_role(setup, traits, role).items())
    return [_named(n, it) for n, it in found if it != setup.traits[n].default and n != "type"]


def _named(trait: str, value: Scalar) -> str:
    """Records, such as Op Sheets, are too long for a list. `log` tells them."""
    is_mark = value is True or str(value).startswith("[{")
    return trait.replace("_", " ") + ("" if is_mark else f" {shown(value)}")


def _is_marker(spec: TraitSpec) -> bool:
    return spec.on in ("hex", "hexside") and spec.role != "bookkeeping"


def _with_role(setup: Setup, traits: Mapping[str, Scalar], role: str) -> dict[str, Scalar]:
    return {name: value for name, value in traits.items() if setup.traits[name].role == role}


def _listed(heading: str, items: list[str]) -> None:
    say_wrapped(f"{heading}: {', '.join(items)}", "  ", "    ")
