"""Positions for the Company Scale System: `fulda(...)` and `montelimar(...)`."""

from functools import partial

from support.positions import Sitting, load_position

from hexledger.kernel import Refused


def piece(side, id, hex, **values):
    """By default deployed infantry: red 4 to range 2, with 5 leg points in column."""
    printed = {"type": "infantry", "fire": 4, "color": "red", "range": 2, "move": 5}
    return {"id": id, "side": side, "hex": hex, **printed, **values}


nato, soviet, allied, german = (partial(piece, it) for it in ("nato", "soviet", "allied", "german"))

# Values to spread over those: `nato("A", "10.10", **TANK)`, or `**TANK | {"defense": -4}`.
_BLANK = {"fire": "", "color": "", "range": "", "move": ""}
COLUMN = {"mode": "column"}
TANK = {
    "type": "armor",
    "fire": 6,
    "color": "white",
    "range": 5,
    "defense": -3,
    "armor": "tank",
    "move": 9,
    "mobility": "tracked",
}
GUN = {"type": "artillery", "color": "black", "range": 20}
HQ = {**_BLANK, "type": "headquarters", "move": 5, "command_range": 8}
LEADER = {**_BLANK, "type": "leader", "quality_bonus": 1}
HERO = {**_BLANK, "type": "hero", "quality_bonus": 2}
WEAPON = {"type": "machine-gun", "kind": "weapon", "fire": 1, "move": ""}
TRUCK = {**_BLANK, "type": "truck", "kind": "transport", "move": 16, "mobility": "wheeled"}
HALFTRACK = {**TRUCK, "type": "mechanized", "armor": "hard", "move": 10, "mobility": "tracked"}


def chit(side, id, box, **values):
    """To put a chit somewhere other than its usual box."""
    return {"id": id, "side": side, "hex": box, "type": "chit", **values}


def division(side, id=None, **values):
    """A division's display. Units that name no division are in one named after their side."""
    return {"id": id or side, "side": side, **values}


def field(hexes=None, around="10.10", radius=6, width=99):
    """A clear square on level 1. `hexes` changes rows: `{"10.10": "woods", "09.10": {...}}`."""
    column, row = map(int, around.split("."))
    width = min(width, radius)  # A narrow map loads sooner.
    rows = {
        f"{c:02}.{r:02}": {"terrain": "clear", "elevation": 1}
        for c in range(max(1, column - width), column + width + 1)
        for r in range(max(1, row - radius), row + radius + 1)
    }
    for id, change in (hexes or {}).items():
        cells = {"terrain": change} if isinstance(change, str) else change
        rows[id] = rows.get(id, {"terrain": "clear", "elevation": 1}) | cells
    return [{"hex": id, **cells} for id, cells in rows.items()]


class Skirmish(Sitting):
    def fire_value(self, order):
        """Of a shot that is not fired."""
        return {it.what: it.value for it in self.game.odds(order).steps}["fire value"]

    def objection(self, order):
        """Give an order that may be illegal. Returns the rule that refuses it, or None."""
        try:
            self.play(order)
        except Refused as refusal:
            return refusal.rule
        return None


def position(
    game,
    *pieces,
    hexes=None,
    around="10.10",
    radius=6,
    width=99,
    hexsides=(),
    markers=(),
    divisions=(),
    options=None,
    rules=None,
    **start,
):
    """Pieces on `field(hexes, around, radius)`, with table dice.

    Unless `start` says otherwise, the chit in play is that of the division of the first piece.
    `hexsides` are `(from, to, feature)`, and `markers` are `(hex, marker[, value])`.
    """
    files = {
        "map": field(hexes, around, radius, width),
        "hexsides": [dict(zip(("from", "to", "feature"), row, strict=True)) for row in hexsides],
        "pieces": list(pieces),
        "markers": [dict(zip(("hex", "marker", "value"), row, strict=False)) for row in markers],
        "formations": list(divisions),
    }
    if pieces and not start.keys() & {"phase", "side", "active"}:
        start["active"] = pieces[0].get("division", pieces[0]["side"])
    if game == "montelimar":  # Or else every lone German that moves would be interrupted.
        rules = {"ambushes": 0, **(rules or {})}
    return Skirmish(load_position(game, files, start=start, options=options, rules=rules).game)


fulda, montelimar = partial(position, "fulda-gap"), partial(position, "montelimar")


class Book:
    """A title, for a test of a rule that both have: `book(book.ours("A", "10.10"))`.

    The map has columns 09 to 11 alone.
    """

    def __init__(self, game, us, them):
        self.game, self.us, self.them = game, us, them
        self.ours, self.theirs = partial(piece, us), partial(piece, them)

    def __call__(self, *pieces, **more):
        return position(self.game, *pieces, width=1, **more)

    def __str__(self):
        return self.game


BOTH = FULDA, MONTELIMAR = (
    Book("fulda-gap", "nato", "soviet"),
    Book("montelimar", "allied", "german"),
)
