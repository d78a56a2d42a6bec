"""The charts that a pack must supply."""

from ...rules import ChartShape

FACES = tuple("123456")
COLUMNS = ("1:2", "1:1", "2:1", "3:1", "4:1", "5:1", "6:1")
TERRAINS = ("clear", "rough", "mountain", "heath", "city", "sea")

COST, MOUNTAIN_COST = "cost", "mountain-cost"
"""The terrain chart's two columns of movement points."""

_POINTS = "[1-9][0-9]?"

CHARTS = {
    "combat": ChartShape("die", FACES, dict.fromkeys(COLUMNS, "DE|DR|EX|AL1"), "DE, DR, EX or AL1"),
    "terrain": ChartShape(
        "terrain",
        ("clear", "rough", "mountain", "heath", "city", "pass", "pass-route"),
        {COST: _POINTS, MOUNTAIN_COST: _POINTS, "shift": "-?[0-9]"},
        "a cost from 1 to 99 or a shift from -9 to 9",
    ),
    "loyalty": ChartShape("die", FACES, {"effect": "LOYAL|DISBAND"}, "loyal or disband"),
}
