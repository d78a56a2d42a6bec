"""One position as a picture."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap

from ...events.setup import Setup
from ...projections.board import Board
from ...projections.narrative import shown
from ..vassal.imported import is_imported
from . import legend
from .artist import Artist, Figure, HexArtist
from .layout import RADIUS
from .marks import Mark
from .pixels import PixelArtist, extents
from .svg import SANS, Box, Point, fitted, group, moved, tag, text, title

STACK_STEP, STACK_SPREAD = 3.5, 12
"""How far each counter of a stack lies from the one below, and at most the top from the bottom."""
_CAPTION_WIDTH = 900
_TABLE = "#20252b"


def position_svg(
    board: Board,
    *,
    marks: Iterable[Mark] = (),
    around: Iterable[str] = (),
    margin: int = 3,
    caption: Sequence[str] = (),
) -> str:
    """A whole SVG document, which may also be put inside HTML. It needs no rules.

    `marks` come from an `Illustrator`, or are made by hand. `around` names hexes or pieces, and
    crops the map to `margin` hexes beyond them. `caption` is a heading, and then any small print.
    """
    assert board.started
    artist = artist_for(board.started.setup, [board])
    pieces = board.pieces
    spots = (artist.figure(pieces[it]).spot if it in pieces else artist.centre(it) for it in around)
    box = _cropped(artist.bounds, [it for it in spots if it], margin)
    foot, depth = _caption(caption, box)
    whole = box._replace(height=box.height + depth)
    return tag(
        "svg",
        title(board.started.setup.title),
        tag("rect", fill=_TABLE, **whole._asdict()),
        artist.ground(box),
        *layers(artist, board, box).values(),
        artist.marks(marks),
        foot,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=whole,
        width=whole.width,
        height=whole.height,
        font_family=SANS,
    )


def artist_for(setup: Setup, boards: Iterable[Board]) -> Artist:
    """`boards` are the positions to be drawn. They are read only if the set-up has no hexes."""
    return PixelArtist(setup, extents(boards)) if is_imported(setup) else HexArtist(setup)


def layers(artist: Artist, board: Board, within: Box) -> dict[str, str]:
    """What lies on the map, from the bottom up."""
    assert board.started
    specs = board.started.setup.traits
    subjects = sorted({(spec.on, it) for name, spec in specs.items() for it in board.traits[name]})
    overlays = [
        artist.overlay(board, on, subject)
        for on, subject in subjects
        if within.holds(artist.centre(subject) or Point(within.x, within.y), RADIUS)
    ]
    return {
        "tints": "".join(it.tint for it in overlays),
        "pieces": "".join(_stacks(artist, board, within)),
        "tokens": "".join(it.tokens for it in overlays),
    }


def caption_for(board: Board) -> tuple[str, str]:
    """Where the game stands, and whose map it is."""
    assert board.started
    setup, tracks = board.started.setup, board.traits_of("game")
    when = [f"{it} {legend.spoken(shown(tracks[it]))}" for it in ("turn", "phase") if it in tracks]
    where = ", ".join([*when, f"after event {board.events - 1}"])
    return f"{setup.title} ({where})", small_print(setup)


def small_print(setup: Setup) -> str:
    return f"{stand_in_warning(setup)} {setup.credit}".strip()


def stand_in_warning(setup: Setup) -> str:
    parts = {part.split("/")[0] for part, it in setup.provenance.items() if it == "stand-in"}
    return f"Stand-in data, not the published game's: {', '.join(sorted(parts))}." * bool(parts)


def _stacks(artist: Artist, board: Board, within: Box) -> Iterator[str]:
    stacks: defaultdict[Point, list[tuple[str, Figure]]] = defaultdict(list)
    for id, piece in board.pieces.items():
        figure = artist.figure(piece)
        if figure.spot and within.holds(figure.spot, RADIUS):
            stacks[figure.spot].append((id, figure))
    for (x, y), stack in stacks.items():
        step = min(STACK_STEP, STACK_SPREAD / len(stack))
        for height, (id, figure) in enumerate(sorted(stack, key=lambda it: it[1].level)):
            shift = step * ((len(stack) - 1) / 2 - height)
            yield group(
                (title(board.placed[id].name or id), figure.face, figure.badges),
                data_piece=id,
                data_place=board.places[id],
                transform=moved(Point(x + shift, y + shift)),
            )


def _cropped(bounds: Box, spots: Sequence[Point], margin: int) -> Box:
    if not spots:
        return bounds
    box = Box.around(spots, (1.7 * margin + 1) * RADIUS)
    left, top = max(box.x, bounds.x), max(box.y, bounds.y)
    right = min(box.x + box.width, bounds.x + bounds.width)
    return Box(left, top, right - left, min(box.y + box.height, bounds.y + bounds.height) - top)


def _caption(caption: Sequence[str], box: Box) -> tuple[str, float]:
    """A strip to go under the box, and its depth."""
    if not caption:
        return "", 0
    width = min(_CAPTION_WIDTH, box.width / 0.6)
    lines = [line for it in caption[1:] for line in wrap(it, int(width / 4.4))]
    depth, scale = 32 + 10 * len(lines), box.width / width
    parts = (
        tag("rect", width=width, height=depth, fill=_TABLE),
        fitted(caption[0], 12, 20, 14, width - 24, fill="#f3eee0", font_weight="bold"),
        *(text(it, 12, 34 + 10 * row, font_size=7.5) for row, it in enumerate(lines)),
    )
    placed = f"{moved(Point(box.x, box.y + box.height))} scale({scale:.4f})"
    return group(parts, transform=placed, fill="#aab2bb"), depth * scale
