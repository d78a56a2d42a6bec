"""Roads and random events for Montélimar's positions."""

from itertools import pairwise

from support.css import allied, german, montelimar


def way(feature, *hexes):
    return [(a, b, feature) for a, b in pairwise(hexes)]


def event(die, *pieces, **position):
    pieces = pieces or (allied("A", "05.05"), german("G", "15.15"))
    return montelimar(*pieces, phase="draw", **position).play("draw event", f"roll {die}")


COLUMN_10 = [f"10.{row:02}" for row in range(16, 3, -1)]
ROAD = way("road", *COLUMN_10)
EVACUEES = {"type": "truck", "fire": "", "move": 12, "mobility": "wheeled", "evacuation": True}
