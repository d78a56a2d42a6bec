"""The built-in games, found by their data so that listing them loads no rules."""

from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, cast

from attrs import Factory, frozen

from ...events.errors import UnusableInput
from .. import games
from ..rules.rulebook import Rulebook
from ..rules.rulings import advice
from .manifest import read_toml
from .sheets import read_rows
from .text import as_id

_HOME = Path(games.__file__).parent


@frozen
class Reading:
    """A place where the book can be read in two ways, and the way that we read it."""

    rules: tuple[str, ...]
    question: str
    answer: str


@frozen
class About:
    """A game's `game.toml`."""

    game: str
    title: str
    scenarios: tuple[str, ...]
    """Shortest first. The last supplies the board of a position that has no map."""
    options: dict[str, dict[str, str]] = Factory(dict)
    """What each value of each option means."""
    readings: dict[str, Reading] = Factory(dict)


@frozen(slots=False)
class Title:
    about: About
    data: Path

    @property
    def scenarios(self) -> list[str]:
        return [f"{self.about.game}/{name}" for name in self.about.scenarios]

    @cached_property
    def rulebook(self) -> Rulebook[Any]:
        module = ".".join((games.__name__, *self.data.parent.relative_to(_HOME).parts))
        return cast("Rulebook[Any]", import_module(module).RULEBOOK)

    @cached_property
    def topics(self) -> dict[str, str]:
        """What each numbered rule is about."""
        rows = read_rows(self.data / "rules.csv", ("rule", "topic"))
        return {row.cells["rule"]: row.cells["topic"] for row in rows}


@cache
def titles() -> dict[str, Title]:
    found = (Title(read_toml(it, About), it.parent) for it in _HOME.rglob("data/game.toml"))
    return {title.about.game: title for title in sorted(found, key=lambda it: it.about.game)}


def title_of(game: str) -> Title:
    if game == "vassal":
        raise UnusableInput(
            "a game from VASSAL has no rules to run, but `odds` and `los` take a --pack"
        )
    if as_id(game) not in titles():
        raise UnusableInput(f"there is no game {game!r}{advice(game, list(titles()))}")
    return titles()[as_id(game)]


def built_in(name: str) -> Path | None:
    """The file of a built-in scenario. A game's id means its shortest."""
    game, _, scenario = name.strip().lower().replace("\\", "/").partition("/")
    title = titles().get(game)
    if title and (not scenario or scenario in title.about.scenarios):
        return title.data / f"{scenario or title.about.scenarios[0]}.toml"
    return None


def scenario_advice(name: str | Path) -> str:
    return advice(str(name), [it for title in titles().values() for it in title.scenarios])
