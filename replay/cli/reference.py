"""The commands that say what is built in: games and rules."""

import re
from typing import Annotated, Any

import attrs
from typer import Argument

from ...events.errors import UnusableInput
from ...kernel.packs.catalog import Title, built_in, title_of, titles
from ...kernel.packs.manifest import Manifest, read_toml
from ...kernel.packs.scenario import load
from ...kernel.rules.rulings import hint
from .arguments import AsJson
from .console import say, say_columns, say_json, say_wrapped


def games(as_json: AsJson = False) -> None:
    """List the built-in games and their scenarios."""
    if as_json:
        listing = titles().items()
        return say_json(
            [{"game": id, "title": it.about.title, "scenarios": it.scenarios} for id, it in listing]
        )
    for id, title in titles().items():
        say(f"{id}: {title.about.title}", bold=True)
        paths = {name: path for name in title.scenarios if (path := built_in(name))}
        say_columns((name, read_toml(path, Manifest).title) for name, path in paths.items())


def rules(
    game: Annotated[str, Argument(metavar="GAME", help="See `games`.")],
    rule: Annotated[
        str | None, Argument(metavar="[RULE]", help="A rule, a chapter or a reading's id.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show a game's rule index, readings, options and provenance."""
    title = title_of(game)
    entry = _entry(title, rule)
    if as_json:
        return say_json(entry)
    say(title.about.title, bold=True)
    say_columns(entry["rules"].items())
    if entry["readings"]:
        say("\nReadings", bold=True)
    for id, reading in entry["readings"].items():
        text = f"{id} ({', '.join(reading['rules'])}): {reading['question']} {reading['answer']}"
        say_wrapped(text, "  ", "      ")
    if entry["options"]:
        say("\nOptions, each with its default first", bold=True)
    options = entry["options"].items()
    say_columns((f"{id}={value}", text) for id, values in options for value, text in values.items())
    for scenario, data in entry.get("scenarios", {}).items():
        say(f"\nData of {scenario}", bold=True)
        say_columns(data["provenance"].items())
        if data["credit"]:
            say_wrapped(data["credit"], "  ")


def _entry(title: Title, rule: str | None) -> dict[str, Any]:
    about, topics = title.about, title.topics
    readings = about.readings
    if rule in readings:
        topics = {id: topic for id, topic in topics.items() if id in readings[rule].rules}
        readings = {rule: readings[rule]}
    elif rule:
        within = re.compile(re.escape(rule.lower().removesuffix(".0")) + "([^0-9]|$)")
        topics = {id: topic for id, topic in topics.items() if within.match(id.lower())}
        readings = {id: it for id, it in readings.items() if topics.keys() & it.rules}
        if not topics:
            raise UnusableInput(f"{about.game} has no rule {rule}{hint(rule, about.readings)}")
    entry: dict[str, Any] = {
        "game": about.game,
        "rules": topics,
        "readings": {id: attrs.asdict(reading) for id, reading in readings.items()},
        "options": {id: it for id, it in about.options.items() if not rule or id in readings},
    }
    if not rule:
        setups = {name: load(name).setup for name in title.scenarios}
        entry["scenarios"] = {
            name: {"provenance": setup.provenance, "credit": setup.credit}
            for name, setup in setups.items()
        }
    return entry
