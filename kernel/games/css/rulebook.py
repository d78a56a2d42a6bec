"""From a title to the `Rulebook` that the kernel plays."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from ...rules import Rulebook, traits_in
from . import actions, activation, sight
from . import components as c
from .burning import wind
from .charts import charts_of
from .chits import draw_odds
from .claims import claim_for
from .components import Box
from .events import random_event
from .field import Field, Seam
from .greedy import greedy
from .seams import CHAPTERS, Chapter, ChitKind
from .sequence import action, suppose
from .setup import prepare
from .title import Title

SERIES = Chapter(
    traits=traits_in(c),
    side_traits=(c.SIDE, c.INITIATIVE, *c.ASSAULTS, c.ENTRY, c.CONTROL),
    boxes=tuple(box.value for box in Box),
    scenario_rules={"turns": 99, "rerolls": 0, "points-per-unit": 1, "final-objectives": 1},
    chits={
        actions.DIVISION: ChitKind(activation.activate, price=2),
        actions.FORMATION: ChitKind(activation.activate, price=1),
        actions.COMMAND: ChitKind(activation.direct_command, standing=True),
        "wind": ChitKind(wind, standing=True),
        "event": ChitKind(random_event, standing=True),
    },
)


def rulebook_for(title: Title, own: Sequence[Chapter]) -> Rulebook[Field]:
    chapters = (SERIES, *own)
    table = _table_for(title, chapters)
    return Rulebook(
        revision=title.revision,
        sides=tuple(seat.side for seat in title.seats),
        options=title.options,
        traits=table.traits,
        boxes=tuple(box for it in chapters for box in it.boxes),
        terrains=title.ground.terrains,
        features=title.ground.features,
        hexside_features=(*c.HEXSIDE_FEATURES, *title.ground.hexside_features),
        charts=charts_of(title) | {k: v for it in chapters for k, v in it.charts.items()},
        scenario_rules={k: v for it in chapters for k, v in it.scenario_rules.items()},
        table=table,
        prepare=prepare,
        action=action,
        greedy=greedy,
        suppose=suppose,
        claim=claim_for,
        quote=draw_odds,
        sight=sight.line,
        visible=sight.visible,
        vantage=sight.vantage,
        verbs=_verbs(title) | {k: v for it in chapters for k, v in it.verbs.items()},
    )


def _table_for(title: Title, chapters: Sequence[Chapter]) -> type[Field]:
    class TitleField(Field):
        pass

    joins: dict[Seam[Any], list[Any]] = {CHAPTERS: list(chapters)}
    for chapter in chapters:
        for seam, function in chapter.joins:
            joins.setdefault(seam, []).append(function)
    series, *own = (chapter.traits for chapter in chapters)
    tracks = [(seat.points, seat.drink) for seat in title.seats]
    TitleField.title, TitleField.joins = title, joins
    TitleField.traits = tuple(chain(series, *tracks, *own))
    return TitleField


def _verbs(title: Title) -> dict[str, tuple[str, str]]:
    cite, acting = title.numbering, "by an active unit"
    early = "early in a division's or formation's activation"
    verbs = {
        "buy": ("4.1", "in the preparation phase"),
        "play": ("4.2", "just before a draw, by a side that can pay for a chit"),
        "attach": ("12.1", early),
        "detach": ("12.2", early),
        "assault": ("9.3", early),
        "cancel": ("9.1", early),
        "prepare": ("9.2", early),
        "activate": ("5.1.3", "on a direct command chit, to activate a unit without an order"),
        "column": ("6.0", acting),
        "deploy": ("6.0", acting),
        "move": ("6.0", acting),
        "fire": ("8.2", f"{acting}; opportunity fire is `react`"),
        "shell": (cite.spotting, acting),
        "illuminate": ("17.1", acting),
        "smoke": (cite.barrage, acting),
        "rally": ("10.1", acting),
        "return": (cite.returning, acting),
        "build": ("11.1", acting),
        "unclaim": (cite.hexsides, f"{acting} under a ridge marker"),
        "claim": (cite.hexsides, "when an enemy comes up to a crest"),
        "react": (cite.opportunity, "when an enemy leaves a hex in a fire zone, or assaults"),
        "hold": (cite.opportunity, "to decline opportunity fire"),
        "pick": ("8.3.1", "to choose the target unit in a hex"),
        "apply": ("8.3.1", "to choose a weapon, leader or hero whose defense value counts"),
        "lose": ("10.2.3", "when a hex is disorganized past DG4"),
        "stand": ("9.1", "when assaulted"),
        "disorganize": ("9.4", "after losing an assault made from several hexes"),
        "advance": ("9.1", "when an assault leaves a hex empty"),
        "place": (cite.heroes, "when an event brings something on"),
        "reroll": (cite.rerolls, "straight after a die, by a side that has its drink"),
        "keep": (cite.rerolls, "to decline a re-roll"),
        "pass": ("4.2", "to decline what is offered"),
        "end": ("5.2", "to finish buying chits, or an activation"),
    }
    optional = {
        "storm": ("9.2", early, title.assaults.immediate_cost is not None),
        "rout": ("9.1", "when assaulted", title.assaults.defenders_rout),
        "use": ("9.4", "to use a leader in an assault", title.assaults.optional_leaders),
        "retreat": ("9.1", "when assaulted in column", not title.assaults.defenders_rout),
        "shake": (cite.rout, "to choose who checks for rout", title.fire.firer_picks_who_routs),
        "drop": ("12.2", "when weapons outnumber units", title.fire.one_weapon_a_unit),
        "send": (cite.leaders, early, not title.leaders.are_units),
        "join": (cite.leaders, "when a leader or hero needs a unit", not title.leaders.are_units),
        "lift": (
            "8.3.6",
            "by guns firing for effect",
            any(s.fires_for_effect for s in title.seats),
        ),
    }
    return verbs | {verb: (rule, when) for verb, (rule, when, has) in optional.items() if has}
