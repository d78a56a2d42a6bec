"""A series of VASSAL files as the batches of one log."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from hashlib import sha256
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from attrs import evolve, frozen

from ...events import codec
from ...events import vocabulary as v
from ...events.errors import UnusableInput
from ...events.setup import NEUTRAL, Setup
from ...events.vocabulary import Event
from . import archive, commands, limits, syntax
from .chat import Dice, fit_faces
from .imported import BOARDS, SOMEONE, TRAITS, VASSAL
from .module import Module
from .privacy import blanked
from .recorder import Recorder
from .telling import some


@frozen
class Imported:
    batches: Sequence[Sequence[Event]]
    warnings: Sequence[str]
    """About the module. What is amiss in the game itself is in its rulings."""


def import_files(
    paths: Sequence[Path],
    module_path: Path | None = None,
    patterns: Sequence[re.Pattern[str]] = (),
    faces: int = 0,
    advance: Callable[[int], None] = lambda _: None,
) -> Imported:
    """Nothing is written here, so a file that fails at its very end leaves no partial log."""
    files = [_inspected(path) for path in paths]
    if len(names := {it["module"] for it in files} - {""}) > 1:
        raise UnusableInput(f"these files are of different modules: {' and '.join(sorted(names))}")
    with ExitStack() as held:
        module = _module(module_path, held) if module_path else None
        recorder = Recorder(module, Dice(patterns, faces, module.buttons if module else {}))
        for number, (path, about) in enumerate(zip(paths, files, strict=True)):
            before = recorder.steps
            _record(recorder, path, paths[number - 1].name if number else None, advance)
            about["steps"] = str(recorder.steps - before)
    title = next(iter(names), "") or (module.name if module else "") or paths[0].stem
    fit_faces(recorder.batches)
    board = recorder.board
    places = {
        it.after for batch in recorder.batches for it in batch if isinstance(it, v.PieceMoved)
    }
    names_of = {text for it in board.placed.values() for text in (it.name, it.place)}
    blank = recorder.roster.blanker("\n".join(places | names_of))
    batches = [[blanked(event, blank) for event in batch] for batch in recorder.batches]
    players = {side: blank(name) for side, name in recorder.roster.sides.items()}
    setup = _setup(title, batches, players, files, module)
    setup = evolve(setup, start={BOARDS: recorder.opening_boards})
    return Imported(_started(setup, batches, players), list(_warnings(module, title)))


def _inspected(path: Path) -> dict[str, str]:
    with archive.opened(path) as file:
        syntax.measure(archive.game_text(file))
        return {"name": path.name, **commands.about(file)}


def _module(path: Path, held: ExitStack) -> Module:
    file = held.enter_context(archive.open_zip(path))
    with archive.blaming(path):
        return Module(file)


def _record(
    recorder: Recorder, path: Path, previous: str | None, advance: Callable[[int], None]
) -> None:
    with archive.opened(path) as file:
        for number, group in groupby(commands.steps(file), itemgetter(0)):
            parsed = commands.parsed(text for _, text in group)
            try:
                if number != commands.SNAPSHOT:
                    recorder.step(parsed)
                elif previous is None:
                    recorder.start(parsed)
                else:
                    recorder.join(parsed, path.name, previous)
            except UnusableInput as error:
                raise UnusableInput(f"{error}{f' (step {number})' if number else ''}") from None
            advance(1)


def _setup(
    title: str,
    batches: list[list[Event]],
    players: dict[str, str],
    files: list[dict[str, str]],
    module: Module | None,
) -> Setup:
    used = module.images.used if module else {}
    return Setup(
        game=VASSAL,
        scenario=title,
        title=title,
        sides=_sides(batches, players),
        grid={"images": {name: it._asdict() for name, it in used.items() if it and it.url}},
        hexes=(),
        hexsides=(),
        charts={"files": {str(number): it for number, it in enumerate(files, 1)}},
        rules={
            "steps": sum(int(it["steps"]) for it in files),
            "pieces_at_start": sum(isinstance(it, v.PiecePlaced) for it in batches[0]),
        },
        traits=TRAITS,
        start={},
        provenance={},
    )


def _sides(batches: list[list[Event]], players: dict[str, str]) -> tuple[str, ...]:
    """All that `--side` may name: the pieces' sides, and whoever acts, hides or has a seat."""
    events = [event for batch in batches for event in batch]
    placed = [it for it in events if isinstance(it, v.PiecePlaced)]
    names = [
        *(it.side for it in placed),
        *(it.side for it in events if isinstance(it, v.Decided | v.DiceRolled)),
        *(it.traits.get("keeper") for it in placed),
        *(it.after for it in events if isinstance(it, v.TraitChanged) and it.trait == "keeper"),
        *players.values(),
    ]
    return tuple(str(it) for it in dict.fromkeys(names) if it and it not in (NEUTRAL, SOMEONE))


def _started(
    setup: Setup, batches: list[list[Event]], players: dict[str, str]
) -> list[list[Event]]:
    started = v.GameStarted("", setup, 0, {}, VASSAL, None, players)
    # From the events and not the files, whose hash would let a password be guessed.
    digest = sha256(setup.title.encode(errors="replace"))
    for batch in batches:
        digest.update(codec.encode(batch))
    return [[evolve(started, game_id=digest.hexdigest()[:16]), *batches[0]], *batches[1:]]


def _warnings(module: Module | None, title: str) -> Iterator[str]:
    if module is None:
        return
    if module.name and module.name != title:
        yield f"The game was played with {title}, and this module is {module.name}."
    if module.lacking:
        boards = some(list(module.lacking), ", ")
        yield f"The module has no board named {boards}, so pieces there are placed by pixel."
    if left_out := [name for name, it in module.images.used.items() if it and not it.url]:
        yield f"Past {limits.IMAGES_MB} MB of images, these are left out: {some(left_out, ', ')}."
