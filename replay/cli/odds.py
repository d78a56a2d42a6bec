"""The command that gives an order's chances: odds."""

from typing import Annotated

import attrs
from typer import Argument

from ...projections.narrative import exactly
from ...projections.records import step_records
from .arguments import AsJson, At, Binding, Options, Source, options_from
from .console import say_json
from .opening import game_at
from .showing import show_odds


def odds(
    source: Source,
    order: Annotated[list[str], Argument(metavar="ORDER", help='"attack E2430 with 39GMR 79GT"')],
    at: At = None,
    pack: Binding = None,
    option: Options = None,
    as_json: AsJson = False,
) -> None:
    """Give the exact chances of an order, without rolling."""
    game = game_at(source, at, options_from(option), pack)
    quoted = game.odds(" ".join(order))
    if not as_json:
        return show_odds(game.started.setup.game, quoted)
    outcomes = {name: exactly(chance) for name, chance in quoted.outcomes.items()}
    plain = {"outcomes": outcomes, "steps": step_records(quoted.steps)}
    say_json(attrs.asdict(quoted, recurse=False) | plain)
