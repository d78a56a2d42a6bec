"""The `los` command: one sight line, all that a hex sees, or the best places to look from."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, Any

from typer import Argument

from ...events.errors import UnusableInput
from ...kernel.engine.game import Game
from ...kernel.rules.rulings import hint
from ...kernel.rules.sight import Sight, Station, hex_of
from ...kernel.rules.table import Table
from ...projections.records import step_records
from .arguments import AsJson, At, Binding, Options, Source, options_from
from .console import say, say_columns, say_json, say_wrapped
from .opening import game_at
from .profile import draw_profile
from .showing import show_caveats, show_stand_ins, show_working

_BEST = 10


def los(
    source: Source,
    start: Annotated[str | None, Argument(metavar="[FROM]", help="A hex or a piece.")] = None,
    end: Annotated[str | None, Argument(metavar="[TO]", help="A hex or a piece.")] = None,
    at: At = None,
    pack: Binding = None,
    option: Options = None,
    as_json: AsJson = False,
) -> None:
    """Trace a line of sight. Without TO, list all that is seen; without FROM, the best views."""
    game = game_at(source, at, options_from(option), pack)
    rules, t = game.rulebook, game.table
    if not (rules.sight and rules.visible):
        raise UnusableInput(f"{t.setup.game} has no lines of sight")
    if start is None:
        if not rules.vantage:
            raise UnusableInput("name the hex or the piece to look from")
        counts = rules.vantage(t)
        return say_json({"vantage": counts}) if as_json else _show_vantage(t, dict(counts))
    viewer = _find(t, start)
    if end is None:
        seen = list(rules.visible(t, viewer))
        return say_json({"visible": seen}) if as_json else _show_visible(t, viewer, seen)
    sight = rules.sight(t, viewer, _find(t, end))
    return say_json(_record(t, sight)) if as_json else _show_line(game, sight)


def _find(t: Table, text: str) -> str:
    """The id of a hex, or of a piece that is on the map."""
    if hex := t.atlas.find(text):
        return hex
    piece = t.find_piece(text)
    if piece and t.place(piece) not in t.atlas:
        raise UnusableInput(f"{piece} is not on the map: it is in {t.place(piece)}")
    if piece:
        return piece
    extent = f"; its hexes run from {min(t.atlas.ids, key=t.atlas.cell.__getitem__)} to "
    extent += max(t.atlas.ids, key=t.atlas.cell.__getitem__)
    if t.atlas.grid.locate(text):
        raise UnusableInput(f"there is no hex {text} on the map{extent}")
    advice = hint(text, t.board.places) or extent
    raise UnusableInput(f"there is no hex or piece {text!r} on the map{advice}")


def _record(t: Table, sight: Sight) -> dict[str, Any]:
    return {
        "clear": sight.clear,
        "range": sight.range,
        "blocked_by": sight.blocked_by,
        "rule": sight.rule or None,
        "text": f"{sight.reason}.",
        "steps": step_records(sight.working.steps),
        "readings": sight.working.readings,
        "stand_ins": t.stand_ins(sight.working),
        "profile": [_station_record(it) for it in sight.profile],
    }


def _station_record(station: Station) -> dict[str, Any]:
    return {
        "place": station.place,
        "ground": float(station.ground),
        "top": None if station.top is None else float(station.top),
        "line": float(station.line),
        "what": station.what,
        "blocks": station.blocks,
    }


def _show_line(game: Game, sight: Sight) -> None:
    verdict = "Clear." if sight.clear else f"Blocked, by rule {sight.rule}."
    say(verdict, bold=True, colour="green" if sight.clear else "red")
    say_wrapped(f"{sight.reason}.")
    say()
    for row in draw_profile(sight.profile):
        say(row)
    say()
    show_working(sight.working.steps)
    stand_ins = game.table.stand_ins(sight.working)
    show_caveats(game.table.setup.game, sight.working.readings, stand_ins)


def _show_visible(t: Table, viewer: str, seen: Sequence[str]) -> None:
    here = hex_of(t, viewer)
    who = viewer if viewer == here else f"{viewer} in {here}"
    say(f"{who} sees {len(seen)} hex{'' if len(seen) == 1 else 'es'}.", bold=True)
    by_range = defaultdict(list)
    for hex in seen:
        by_range[t.atlas.distance(here, hex)].append(hex)
    for distance, hexes in sorted(by_range.items()):
        label = f"  range {distance:<3} "
        say_wrapped(" ".join(hexes), label, " " * len(label))
    if occupied := [(hex, " ".join(t.stack(hex))) for hex in seen if t.stack(hex)]:
        say("Pieces in those hexes:", bold=True)
        say_columns(occupied)
    _show_whose_map(t)


def _show_vantage(t: Table, counts: dict[str, int]) -> None:
    say("The hexes that see the most within eight, on a clear day:", bold=True)
    best = sorted(counts, key=lambda hex: (-counts[hex], hex))[:_BEST]
    hexes = t.atlas.hexes
    say_columns((it, f"sees {counts[it]}", hexes[it].terrain, hexes[it].name) for it in best)
    _show_whose_map(t)


def _show_whose_map(t: Table) -> None:
    if t.setup.source_of("map") == "stand-in":
        show_stand_ins(["map"])
