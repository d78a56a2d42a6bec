"""Brezhnev's War. The files follow the rulebook's chapters; docs/brezhnevs-war.md maps them."""

from ...rules import Rulebook
from .charts import CHARTS, TERRAINS
from .claims import claim_for
from .components import Box, Side
from .greedy import greedy
from .sequence import TRAITS, action, suppose
from .setup import prepare
from .theater import Theater
from .victory import SCENARIO_RULES

_IN_MOVEMENT = "in a side's movement phase"
_IN_COMBAT = "in a side's combat phase"
_IN_ELECTRONIC = "in the electronic warfare phase, by the side with points"
_TO_BEGIN = "at the start of a player turn"

RULEBOOK = Rulebook(
    revision=1,
    sides=tuple(side.value for side in Side),
    options={
        "odds-cap": ("open", "clamped"),
        "bb-result": ("exchange", "bloodbath"),
        "multinational-move": ("starting", "moving"),
        "frankfurt-duration": ("halved", "raw"),
    },
    traits=TRAITS,
    boxes=tuple(box.value for box in Box),
    terrains=TERRAINS,
    features=("ruhr", "pass"),
    hexside_features=("river", "pass", "sea"),
    charts=CHARTS,
    scenario_rules=SCENARIO_RULES,
    table=Theater,
    prepare=prepare,
    action=action,
    greedy=greedy,
    suppose=suppose,
    claim=claim_for,
    verbs={
        "place": ("11.1", "in the set-up, and when reinforcements are due"),
        "air": ("6.2", "in the air superiority phase, while markers are left"),
        "jam": ("7.5", _IN_ELECTRONIC),
        "remove": ("7.6", _IN_ELECTRONIC),
        "dictate": ("7.7", _IN_ELECTRONIC),
        "move-fight": ("5.3", _TO_BEGIN),
        "fight-move": ("5.3", _TO_BEGIN),
        "move": ("12.1", _IN_MOVEMENT),
        "fly": ("12.19", _IN_MOVEMENT),
        "drop": ("12.20", "only to bring on the Guards Airborne Army or a NATO airborne division"),
        "airlift": ("10.18", "in your own movement or combat phase, or when you are attacked"),
        "attack": ("13.1", _IN_COMBAT),
        "probe": ("13.27", _IN_COMBAT),
        "lose": ("13.24", "when a combat result costs a step"),
        "retreat": ("13.23", "after a DR result"),
        "stand": ("13.23", "after a DR result"),
        "advance": ("13.25", "straight after a battle empties the defenders' hex"),
        "eliminate": ("8.2", "when a phase ends with a hex over the stacking limit"),
        "pass": ("5.1", "to decline an advance or aerial supply"),
        "end": ("5.1", "to end a phase, once nothing is left that must be done"),
    },
)
