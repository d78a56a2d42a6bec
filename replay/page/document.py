"""The page itself: one HTML file that holds its map, its scripts and its game."""

import gzip
import json
import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import Any

from ...events.vocabulary import Event, GameStarted
from ...kernel.packs.catalog import titles
from ...projections.board import Board
from ..hindsight import PastOdds
from . import legend
from .artist import Artist
from .pixels import positions
from .position import STACK_SPREAD, STACK_STEP, artist_for, layers, small_print, stand_in_warning
from .reel import Reel, Row, odds_to_show
from .svg import SANS, escaped

ASSETS = Path(__file__).with_name("assets")
_SHEETS = ("frame", "map", "timeline", "panels", "story")
_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)


def replay_page(
    events: Sequence[Event], side: str | None = None, odds: Iterable[PastOdds] | None = None
) -> str:
    """A whole game. For a side, give that side's events: `side` itself is only a label.

    The odds are worked out here unless they are given.
    """
    started = events[0]
    assert isinstance(started, GameStarted)
    reel = Reel(artist_for(started.setup, positions(events)))
    reel.extend(events)
    reel.add_odds(odds_to_show(events) if odds is None else odds)
    return page(started, reel.artist, ASSETS / "view.js", reel.rows, reel.board, side)


def page(
    started: GameStarted,
    artist: Artist,
    script: Path,
    rows: Sequence[Row] = (),
    board: Board | None = None,
    side: str | None = None,
) -> str:
    """`board` is drawn into the HTML, so that it shows where scripts do not run, as in mail.

    A style sheet that has the script's name and lies beside it is included too.
    """
    code = "".join(_modules(script, set()))
    sheets = [*(ASSETS / f"{it}.css" for it in _SHEETS), script.with_suffix(".css")]
    # Like beside like packs a quarter smaller.
    names = dict.fromkeys(name for row in rows for name in row)
    columns = {name: [row.get(name) for row in rows] for name in names}
    game = {"about": _about(started, artist) | {"side": side}, "columns": columns}
    packed = gzip.compress(json.dumps(game, separators=(",", ":")).encode(), mtime=0)
    drawn = layers(artist, board, artist.bounds) if board else {}
    return Template(_read(ASSETS / "page.html")).substitute(
        dict.fromkeys(("tints", "pieces", "tokens"), "") | drawn,
        title=escaped(started.setup.title),
        series=escaped(_series(started)),
        stand_ins=escaped(stand_in_warning(started.setup)),
        style="".join(_read(it) for it in sheets if it.exists()),
        box=artist.bounds,
        font=SANS,
        ground=artist.ground(),
        game=b64encode(packed).decode(),
        script=code,
        digest=b64encode(sha256(code.encode()).digest()).decode(),
    )


def _modules(path: Path, seen: set[Path]) -> Iterable[str]:
    """A module after all that it imports. They share one scope, so their names must differ."""
    if path not in seen:
        seen.add(path)
        source = _read(path)
        for name in _IMPORT.findall(source):
            yield from _modules((path.parent / name).resolve(), seen)
        yield _IMPORT.sub("", source)


def _series(started: GameStarted) -> str:
    title = titles().get(started.setup.game)
    return title.about.title if title and title.about.title not in started.setup.title else ""


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _about(started: GameStarted, artist: Artist) -> dict[str, Any]:
    setup, title = started.setup, titles().get(started.setup.game)
    readings = title.about.readings if title else {}
    sides = {
        side: {"name": legend.side_name(side), "colour": it.colour, "dark": it.is_dark}
        for side, it in legend.liveries(setup.sides).items()
    }
    return {
        "sides": sides,
        "traits": {name: spec._asdict() for name, spec in setup.traits.items()},
        "bounds": artist.bounds,
        "stack": {"step": STACK_STEP, "spread": STACK_SPREAD},
        "topics": title.topics if title else {},
        "readings": {id: f"{it.question} {it.answer}" for id, it in readings.items()},
        "smallPrint": small_print(setup),
        **artist.guide(),
    }
