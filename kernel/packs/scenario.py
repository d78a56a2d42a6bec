"""Scenarios: loaded from their files, or recovered from the first batch of a log."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import attrs
from attrs import evolve, frozen

from ...events.errors import UnusableInput
from ...events.reader import is_log
from ...events.setup import Hex, Hexside, Setup
from ...events.vocabulary import GameStarted, PiecePlaced
from ...projections.board import Board
from ...projections.folding import fold
from ..hexes.atlas import Atlas
from ..hexes.grid import Grid
from ..rules.rulebook import Rulebook
from ..rules.rulings import advice
from ..rules.table import Table
from .catalog import Title, built_in, scenario_advice, title_of, titles
from .draft import Draft
from .laying import lay
from .limits import MAX_LAYERS
from .manifest import Manifest, grid_from, read_manifest, read_toml
from .problems import Faulty, Place, Problem, Problems, fault
from .text import as_id, beside

PACK = "pack.toml"
"""What a folder stands for."""
Layers = list[tuple[Manifest, Path]]


@frozen
class Scenario:
    setup: Setup
    pieces: tuple[PiecePlaced, ...]
    options: Mapping[str, str]
    """Those that the scenario itself chooses."""


def load(name: str | Path) -> Scenario:
    """A built-in scenario, a game's shortest one, a TOML file, or a folder with a pack.toml."""
    path = file_of(name)
    return _load_built_in(path) if path == _built_in(str(name)) else _load(path, path.stem)


def file_of(name: str | Path) -> Path:
    """The TOML file that `load` would read."""
    try:
        own = _toml(Path(name))
        path = _built_in(str(name)) or own
        if path != own and str(name) != _name_of(path) and own.name == PACK and own.exists():
            raise UnusableInput(
                f"{name} is both a folder here and built in; write {own} for the one, "
                f"or {_name_of(path)} for the other"
            )
    except OSError as error:
        raise UnusableInput(f"cannot read {str(name)[:80]}: {error.strerror}") from error
    if not path.exists() and path.suffix.lower() != ".toml":
        raise UnusableInput(f"{name} is no file and no built-in scenario{scenario_advice(name)}")
    if is_log(path):
        raise UnusableInput(f"{name} is a log, and this takes a scenario or a .toml position")
    return path


def load_arranged(path: Path, arrange: Callable[[Draft], None]) -> Scenario:
    """A position whose pieces `arrange` moves before the rules check it."""
    return _load(built_in(path.as_posix()) or _toml(path), path.stem, arrange)


def overlay(scenario: Scenario, path: Path) -> Scenario:
    """A recorded scenario with a pack's charts, map and printed values laid over it."""
    setup = scenario.setup
    rulebook = title_of(setup.game).rulebook
    grid = grid_from(setup.grid)
    draft = Draft(rulebook, grid, setup.title, setup.credit)
    draft.hexes = {cell: hex for hex in setup.hexes if (cell := grid.locate(hex.id))}
    for side in setup.hexsides:
        draft.hexsides.setdefault(side[:2], {})[side.feature] = side
    draft.pieces = {piece.piece.casefold(): piece for piece in scenario.pieces}
    draft.charts = {n: {r: dict(it) for r, it in c.items()} for n, c in setup.charts.items()}
    draft.rules, draft.provenance = dict(setup.rules), dict(setup.provenance)
    recorded = draft.fork(draft.problems)
    for manifest, file in _layers(_toml(path), draft.problems, built_ins=False):
        if manifest.game not in ("", setup.game):
            raise UnusableInput(f"{file} is for {manifest.game}, and this is {setup.game}")
        lay(draft, manifest, file)
    draft.problems.stop_if_any()
    # The record may name hexes and pieces that a copy has dropped.
    draft.hexes, draft.pieces = recorded.hexes | draft.hexes, recorded.pieces | draft.pieces
    printed = {trait.name for trait in rulebook.traits if trait.role == "printed"}
    pieces = []
    for piece in scenario.pieces:
        given = draft.pieces[piece.piece.casefold()].traits
        kept = {name: value for name, value in piece.traits.items() if name not in printed}
        pieces.append(evolve(piece, traits=kept | {n: v for n, v in given.items() if n in printed}))
    changed = evolve(_setup(draft, setup.game, setup.scenario), start=setup.start)
    return Scenario(changed, tuple(pieces), draft.options)


def choose_options(rulebook: Rulebook[Any], *choices: Mapping[str, str]) -> dict[str, str]:
    """Every option's value: its default, or the last choice made of it."""
    chosen = {name: values[0] for name, values in rulebook.options.items()}
    for name, value in (item for choice in choices for item in choice.items()):
        if name not in chosen:
            raise UnusableInput(f"there is no option {name!r}{advice(name, list(chosen))}")
        if value not in (values := rulebook.options[name]):
            raise UnusableInput(f"{name} cannot be {value!r}{advice(value, values)}")
        chosen[name] = value
    return chosen


def lay_table(board: Board) -> Table:
    """The game's table for a board, under the options that the board started with."""
    assert board.started
    setup = board.started.setup
    rulebook = title_of(setup.game).rulebook
    options = choose_options(rulebook, board.started.options)
    table: Table = rulebook.table(setup, atlas_of(setup), options, board)
    return table


def atlas_of(setup: Setup) -> Atlas:
    return _atlas(grid_from(setup.grid), setup.hexes, setup.hexsides)


@lru_cache(maxsize=8)
def _atlas(grid: Grid, hexes: tuple[Hex, ...], hexsides: tuple[Hexside, ...]) -> Atlas:
    return Atlas(grid, hexes, hexsides)


def _built_in(name: str) -> Path | None:
    return built_in(as_id(name))


def _name_of(path: Path) -> str:
    game = next(game for game, title in titles().items() if title.data == path.parent)
    return f"{game}/{path.stem}"


@cache
def _load_built_in(path: Path) -> Scenario:
    return _load(path, _name_of(path))


def _load(path: Path, name: str, arrange: Callable[[Draft], None] = lambda _: None) -> Scenario:
    draft, layers = draft_of(path)
    try:
        arrange(draft)
        return finish(draft, layers[0][0].game, name)
    except UnusableInput as error:
        raise UnusableInput(f"{path}: {error}") from error


def draft_of(path: Path) -> tuple[Draft, Layers]:
    """A position before the rules have seen it, and its files, from the game's own pack on."""
    problems, where = Problems(), Place(str(path))
    layers = _layers(path, problems, built_ins=True)
    games = sorted({manifest.game for manifest, _ in layers} - {""})
    if len(games) != 1 or games[0] not in titles():
        raise Faulty(*problems.found, Problem(where, _no_game(games)))
    title = title_of(games[0])
    pack, base = _pack_of(games[0])
    layers = [it for it in (*_board_for(layers, title), *layers) if it[1] != title.data / PACK]
    draft = base.fork(problems)
    for manifest, file in layers:
        lay(draft, manifest, file)
    if not draft.hexes and not problems.found:
        problems.add(where, "the map has no hexes")
    problems.stop_if_any()
    return draft, [(pack, title.data / PACK), *layers]


def finish(draft: Draft, game: str, name: str) -> Scenario:
    """The rules may still object."""
    setup = _setup(draft, game, name)
    return _prepared(setup, list(draft.pieces.values()), draft.options, draft.rulebook)


@cache
def _pack_of(game: str) -> tuple[Manifest, Draft]:
    """The charts and the grid, which every position of a game starts from."""
    title = title_of(game)
    draft, path = Draft(title.rulebook), title.data / PACK
    lay(draft, manifest := read_manifest(path, draft.problems), path)
    draft.problems.stop_if_any()
    return manifest, draft


def _no_game(games: Sequence[str]) -> str:
    if len(games) == 1:
        return f"there is no game {games[0]!r}{advice(games[0], [*titles()])}"
    return f"it mixes {' and '.join(games)}" if games else 'it needs a line such as game = "ID"'


def _toml(path: Path) -> Path:
    return path / PACK if path.is_dir() else path


def _layers(path: Path, problems: Problems, *, built_ins: bool) -> Layers:
    """A file and those that it extends, the furthest first."""
    layers: Layers = []
    while len(layers) < MAX_LAYERS:
        manifest = read_manifest(path, problems)
        layers.insert(0, (manifest, path))
        base = built_in(wanted := manifest.extends)
        if not wanted or (base and not built_ins):
            return layers
        file = base or _toml(beside(path, wanted))
        if file.suffix.lower() != ".toml":
            message = f"there is no scenario {wanted!r}{scenario_advice(wanted)}"
            raise Faulty(*problems.found, Problem(Place(str(path)), message))
        path = file
    raise fault(Place(str(path)), f"`extends` goes round in a circle, or over {MAX_LAYERS} deep")


def _board_for(layers: Layers, title: Title) -> Layers:
    """The game's own board, for a position that brings no map."""
    if any(manifest.map for manifest, _ in layers):
        return []
    path = title.data / f"{title.about.scenarios[-1]}.toml"
    board = read_toml(path, Manifest)
    if any(manifest.pieces for manifest, _ in layers):
        board = evolve(board, title="", pieces="", markers="", formations="", start={})
    return [(board, path)]


def _setup(draft: Draft, game: str, name: str) -> Setup:
    rulebook = draft.rulebook
    return Setup(
        game=game,
        scenario=name,
        title=draft.title or name,
        sides=rulebook.sides,
        grid=attrs.asdict(draft.grid),
        hexes=tuple(sorted(draft.hexes.values())),
        hexsides=tuple(sorted(it for side in draft.hexsides.values() for it in side.values())),
        charts=draft.charts,
        rules={**rulebook.scenario_rules, **draft.rules},
        traits={trait.name: trait.spec for trait in rulebook.traits},
        start=draft.start,
        provenance=draft.provenance,
        credit=draft.credit,
    )


def _prepared(
    setup: Setup, pieces: Sequence[PiecePlaced], options: Mapping[str, str], rules: Rulebook[Any]
) -> Scenario:
    """Let the rules check the position and fill in what follows from it, such as hex control."""
    board = fold([GameStarted("", setup, rules.revision, options, "", None, {}), *pieces])
    with (table := lay_table(board)).refereed():
        rules.prepare(table)
    columns = {name: board.traits[name] for name in sorted(setup.traits) if board.traits[name]}
    on_pieces = [name for name in columns if setup.traits[name].on == "piece"]
    start = {n: dict(sorted(it.items())) for n, it in columns.items() if n not in on_pieces}
    placed = (
        evolve(
            piece,
            place=board.places[id],
            traits={n: columns[n][id] for n in on_pieces if id in columns[n]},
        )
        for id, piece in sorted(board.placed.items())
    )
    return Scenario(evolve(setup, start=start), tuple(placed), options)
