"""The Tactical Combat Series, 4.02. The files follow its chapters; docs/tcs.md maps them."""

from ...rules import Rulebook
from . import charts, ground, sight
from .bot import greedy
from .claims import claim_for
from .components import OPTIONS, SCENARIO_RULES, Box, Side
from .field import Field
from .odds import quote
from .position import prepare
from .sequence import TRAITS, action, suppose

_ACTING = "in a side's own Action Phase"
_COMMAND = "in the Command Phase"
_TRIGGER = "to answer a trigger, which only the option `triggers=all` offers if no unit may"
_RETURN = "to answer overwatch against a moving stack"
_UNDER_FIRE = "when a stack has been attacked short of the end of its route"
_MELEE = "in a round of an assault or overrun"

RULEBOOK = Rulebook(
    revision=1,
    sides=tuple(side.value for side in Side),
    options=OPTIONS,
    traits=TRAITS,
    boxes=tuple(box.value for box in Box),
    terrains=charts.TERRAINS,
    features=tuple(dict.fromkeys((*ground.FEATURES, *sight.FEATURES))),
    hexside_features=ground.HEXSIDE_FEATURES,
    charts={**charts.CHARTS, **sight.CHARTS},
    scenario_rules=SCENARIO_RULES,
    table=Field,
    prepare=prepare,
    action=action,
    greedy=greedy,
    suppose=suppose,
    claim=claim_for,
    quote=quote,
    sight=sight.line,
    visible=sight.visible,
    vantage=sight.vantage,
    verbs={
        "place": ("27.1a", "in the set-up"),
        "mine": ("21.1", "in the set-up, or as a Prepared Defense implements"),
        "sheet": ("6.8", "before the game, or in the Command Phase"),
        "succeed": ("6.11a", _COMMAND),
        "implement": ("6.9f", _COMMAND),
        "assemble": ("6.14a", "when a roll allows only Preliminary Instructions"),
        "commit": ("6.14b", _COMMAND),
        "switch": ("6.14c", _COMMAND),
        "add": ("6.13c", _COMMAND),
        "scratch": ("6.13b", _COMMAND),
        "confer": ("6.11b", _ACTING),
        "fail": ("6.11b", "after `confer`, in a side's own Action Phase"),
        "first": ("2.0", "by the side that wins the initiative"),
        "second": ("2.0", "by the side that wins the initiative"),
        "sortie": ("25.1", "by day, at the start of the Aircraft & Artillery Phase"),
        "strike": ("25.2", "to fly a Sortie that has been placed"),
        "flak": ("25.1e", "as an enemy Sortie is flown"),
        "observe": ("25.2", "as a Sortie is flown, after any AA fire, by a unit that is fit to"),
        "mission": ("18.3", "in the Aircraft & Artillery Phase"),
        "illum": ("26.2a", "at night, with the missions or in place of an SFA"),
        "adjust": ("18.3", "when both sides have placed their missions"),
        "scatter": ("18.7c", "when an enemy mission scatters on a 6"),
        "duck": ("18.8a", "when missions have been adjusted"),
        "start": ("18.9d", "when missions have been adjusted"),
        "check": ("18.3", "when barrages leave several stacks with a Morale Check to make"),
        "cower": ("17.4l", "when an artillery mission causes an SYR"),
        "mode": ("4.1", _ACTING),
        "move": ("20.0", _ACTING),
        "continue": ("15.2c", _UNDER_FIRE),
        "stop": ("15.2c", _UNDER_FIRE),
        "enter": ("27.2a", _ACTING),
        "mount": ("24.1b", _ACTING),
        "dismount": ("24.1b", _ACTING),
        "breach": ("21.3", _ACTING),
        "syr": ("17.4", _ACTING),
        "sfa": ("13.1a", _ACTING),
        "pfa": ("14.1b", _ACTING),
        "at-roll": ("16.1g", _ACTING),
        "smoke": ("24.3c", _ACTING),
        "assault": ("22.0", _ACTING),
        "overrun": ("23.0", _ACTING),
        "ow": ("15.2", _TRIGGER),
        "ow-point": ("15.2", _TRIGGER),
        "ow-roll": ("15.2", _TRIGGER),
        "return": ("15.1a", _RETURN),
        "return-point": ("15.1a", _RETURN),
        "return-roll": ("15.1a", _RETURN),
        "withdraw": ("15.2h", "by vehicles that have spotted a Point Fire"),
        "hold": ("15.0", "to let a trigger or a Sortie pass"),
        "aim": ("24.5b", "when heavy guns, or a Sortie whose target has gone, pick a Point target"),
        "lose": ("10.0f", "when a step is lost"),
        "charge": ("17.1c", "when a lost unit is equally near to two battalions"),
        "retreat": ("17.4", "in a Save Yourself Retreat"),
        "halt": ("17.4d", "in a Save Yourself Retreat"),
        "flee": ("17.4", "before an assault, or when a morale result gives the choice"),
        "fire": ("22.0h", _MELEE),
        "fire-point": ("22.0h", _MELEE),
        "fire-roll": ("22.0h", _MELEE),
        "cease": ("22.0h", "in close combat, when the Area Fire has been made"),
        "stand": ("22.0c", "when a stack is Suppressed again in an assault"),
        "deploy": ("22.0", "after a round of an assault"),
        "stay": ("2.0", "to decline to deploy, duck, assemble, observe, lay mines or drive on"),
        "yield": ("22.0", "when a referee ends a stalemate"),
        "recover": ("17.7", "after `end`, at the close of a side's Action Phase"),
        "end": ("2.0", "to end a phase"),
    },
)
