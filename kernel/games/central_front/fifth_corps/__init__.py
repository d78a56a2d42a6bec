"""Fifth Corps: the Exclusive Rules, 13.0 to 21.0. docs/fifth-corps.md maps the files."""

from collections.abc import Mapping

from ....rules import Atlas, Board, ChartShape, Rulebook, Setup, UnusableInput, traits_in
from .. import charts, components, position
from ..claims import claim_for
from ..components import Box, Side
from ..front import Front
from ..sequence import action, suppose
from . import counters
from .campaign import CAMPAIGN
from .counters import Reserve
from .deployment import check_deployment
from .fulda import FULDA
from .greedy import greedy
from .rhein_main import RHEIN_MAIN
from .war import NO_SCENARIO

_SCENARIOS = {0: NO_SCENARIO, 14: RHEIN_MAIN, 20: FULDA, 21: CAMPAIGN}
"""13.1. Each is known by the number of its Section."""
_IN_PHASE = "in your own Player Phase"
_AT_FIRST = "at the start of the initial Warsaw Pact phase"


class FifthCorps(Front):
    traits = traits_in(components, counters)

    def __init__(
        self, setup: Setup, atlas: Atlas, options: Mapping[str, str], board: Board
    ) -> None:
        if (section := setup.rules["scenario"]) not in _SCENARIOS:
            raise UnusableInput(f"there is no scenario {section}; use 14, 20 or 21, or 0 for none")
        super().__init__(setup, atlas, options, board, _SCENARIOS[section])


def _prepare(t: Front) -> None:
    position.prepare(t)
    check_deployment(t)


_AIRDROP = ChartShape("die", tuple("1234567"), {"friction": "[0-5]"}, "FP's from 0 to 5")

RULEBOOK = Rulebook[Front](
    revision=1,
    sides=tuple(side.value for side in Side),
    options={
        "last-fp-kills": ("yes", "no"),
        "ratio-overflow": ("capped", "absorbed"),
        "exit-surcharge": ("yes", "no"),
        "flipped-support": ("yes", "no"),
    },
    traits=FifthCorps.traits,
    boxes=tuple(box.value for box in (*Box, *Reserve)),
    terrains=charts.TERRAINS,
    features=charts.FEATURES,
    hexside_features=charts.HEXSIDE_FEATURES,
    charts={**charts.CHARTS, "airdrop": _AIRDROP},
    scenario_rules={"scenario": 0},
    table=FifthCorps,
    prepare=_prepare,
    action=action,
    greedy=greedy,
    suppose=suppose,
    claim=claim_for,
    verbs={
        "place": ("20.1", "in the set-up"),
        "hide": ("16.1", "in the set-up, once the counters are placed"),
        "interdict": ("14.3", "before turn 1 of the Rhein-Main Raid"),
        "strike": ("20.5", "in the Airpower Segment of turn 1, after a set-up"),
        "chemicals": ("21.52", "by NATO, once, as a campaign turn from the fifth begins"),
        "plot": ("19.4", "in the Nuclear Attack Segment, and by NATO only in reply (19.45)"),
        "assign": ("12.22", f"{_AT_FIRST}, for a column that is due"),
        "attach": ("12.25", f"{_AT_FIRST}, for a non-divisional unit that is due"),
        "station": ("21.22", f"{_AT_FIRST}, for a helicopter that is due, and not in the raid"),
        "drop": ("17.1", f"{_AT_FIRST}, while airborne units wait"),
        "land": ("17.3", "once airborne units have their drop hexes"),
        "enter": ("12.13", "in your own initial phase"),
        "move": ("5.0", _IN_PHASE),
        "exit": ("5.41", _IN_PHASE),
        "flip": ("9.42", "in your own initial phase"),
        "demolish": ("18.1", "in the initial NATO phase, and not in the raid"),
        "attack": ("8.1", _IN_PHASE),
        "support": ("10.0", "when you are attacked, have support at hand, and are not jammed"),
        "retreat": ("8.8", "by the defender, after a result that is no overrun"),
        "stand": ("8.82", "by the defender, after a result that is no overrun"),
        "advance": ("8.9", "straight after the defenders retreat or fall short of their result"),
        "eliminate": ("7.0", "when a hex is over the stacking limit"),
        "decline": ("4.0", "to turn down something that the game has offered"),
        "done": ("5.11", _IN_PHASE),
        "end": ("4.0", _IN_PHASE),
        "pass": ("4.0", _IN_PHASE),
    },
)
