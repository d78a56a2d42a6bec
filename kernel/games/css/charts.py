"""The charts that a title's pack must supply. A `?` ends a cell that the book does not give."""

from ...rules import ChartShape
from . import components as c
from .assault_values import ODDS, marker_row
from .components import Barrage, Color
from .title import Title

_RESULT = r"(DG[1-4]|S|E|R\*{0,2})"
_COST, _VALUE = r"(X|1/2|[0-9]{1,2})\??", r"-?[0-9]\??"
_OR_OURS = ", with ? after a stand-in"


def charts_of(title: Title) -> dict[str, ChartShape]:
    colors = [Color.RED, Color.YELLOW, Color.BLUE]
    at_hexes = [*colors[: 2 + title.fire.blue_fires_at_hexes], Color.BLACK]
    rows = (*(f"{it}-hex" for it in at_hexes), *(f"{it}-hard" for it in colors))
    results = dict.fromkeys(map(str, range(9)), rf"{_RESULT}(\+{_RESULT})*\??")
    costs = dict.fromkeys((it.value for it in c.Mobility), _COST)
    terrain = {**costs, "defense": _VALUE, "catch-fire": _VALUE}
    by_road = dict.fromkeys(("leg-road", "vehicle-road", "vehicle-rail"), _COST)
    sides = {**costs, **by_road, "weapons": "YES|ROAD|NO", "fire": _VALUE, "assault": _VALUE}
    slopes = [f"{it}-{way}" for it in (c.SLOPE, c.STEEP_SLOPE) for way in ("up", "level", "down")]
    crossings = (
        *slopes,
        c.STREAM,
        c.RIVER,
        *[c.RIDGE] * (c.RIDGE in title.ground.hexside_features),
    )
    effects = {**dict.fromkeys(("fire", "defense", "quality"), _VALUE), "move": r"(0|1|1/2)\??"}
    grounds = (*title.ground.terrains, c.ROAD, c.RAILROAD, c.TRAIL)
    return {
        "combat": ChartShape("row", rows, results, f"results such as DG1+R*{_OR_OURS}"),
        "terrain": ChartShape(
            "terrain", grounds, terrain, f"a number or X{_OR_OURS}", ("defense", "catch-fire")
        ),
        "hexsides": ChartShape(
            "hexside", crossings, sides, "a number, X, yes, road or no", (*sides,)
        ),
        "markers": ChartShape(
            "marker", _markers(title), effects, f"a number{_OR_OURS}", (*effects,)
        ),
        "odds": ChartShape("odds", ODDS, {"modifier": _VALUE}, "a number from -9 to 9"),
        "weather": ChartShape(
            "roll", tuple(map(str, range(11))), {"weather": r"(CLEAR|RAIN)\??"}, "clear or rain"
        ),
    }


def _markers(title: Title) -> tuple[str, ...]:
    rows = [*(f"dg{level}" for level in range(1, 5)), "pinned", "suppressed"]
    rows += [it.value for it in (*Barrage, *title.ground.fortifications)]
    for seat in title.seats:
        rows += [marker_row(seat.side, immediate=it) for it in (False, True)]
        rows.append(f"{seat.side}-hero")
    return tuple(rows)
