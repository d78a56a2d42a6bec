"""The charts that a title of the series must supply."""

from ...rules import ChartShape
from .components import Side

TERRAINS = ("flat", "broken", "rough", "marsh", "city")
FEATURES = ("woods", "town")
HEXSIDE_FEATURES = ("river", "bridge", "road", "autobahn", "access")
ATTACK_TYPES = ("prepared", "hasty", "march")
"""In the order of their rows on the Combat Results Table."""
COLUMNS = tuple(str(column) for column in range(1, 16))
TERRAIN_ROWS = ("city", "rough-woods", "rough", "broken", "flat")
DOUBTFUL = "?"
"""Follows a combat result that may have been misread."""

_PRICED = (*TERRAINS, "woods", "river", "access", "road", "autobahn", *ATTACK_TYPES, "leave-zone")
_LEVELS = tuple("012345")

CHARTS = {
    "costs": ChartShape(
        "item",
        _PRICED,
        {side.value: "0[.,]5|([1-9]|1[0-2])([.,]5)?" for side in Side},
        "Operation Points from 0.5 to 12",
    ),
    "average": ChartShape("level", _LEVELS, dict.fromkeys(_LEVELS, "[0-5]"), "a level from 0 to 5"),
    "ratios": ChartShape(
        "terrain",
        TERRAIN_ROWS,
        dict.fromkeys(COLUMNS, "[1-9][0-9]?-1|1-[1-9]"),
        "a ratio such as 3-1 or 1-2",
        optional=COLUMNS,
    ),
    "combat": ChartShape(
        "row",
        tuple("12345678"),
        dict.fromkeys(COLUMNS, r"[0-9]/[0-9]\??"),
        "a result such as 1/2",
    ),
    "airpower": ChartShape(
        "die",
        tuple("01234567"),
        {"superiority": "WARSAW-PACT|NATO|NONE", "fog": "YES|NO", "divisor": "[1-9]"},
        "warsaw-pact, nato or none; yes or no; or a divisor from 1 to 9",
    ),
}
