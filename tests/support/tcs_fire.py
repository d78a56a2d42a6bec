"""A firing range for the Tactical Combat Series: column 5 of a small, open map."""

from support import tcs
from support.tcs import allied, axis, field, roll

HOME = "5.02"


def out(range):
    """The hex so far north of HOME."""
    return f"5.{2 + range:02}"


def position(*units, hexes=None, **more):
    """Sixteen rows, and only the columns in and beside those of the units, as that loads faster."""
    used = [_column(it["hex"]) for it in units if "." in it["hex"]]
    strip = [it for it in field(hexes, max(used) + 1, 16) if _column(it["hex"]) >= min(used) - 1]
    return tcs.position(*units, map=strip, **more)


def _column(hex):
    return int(hex.partition(".")[0])


def duel(
    range, firer="infantry", target="infantry", *, ours=None, theirs=None, cover="open", **more
):
    """The Allied A at HOME, and the Axis X at a range. `ours` and `theirs` are their values."""
    units = allied("A", HOME, firer, **ours or {}), axis("X", out(range), target, **theirs or {})
    return position(*units, hexes={out(range): cover}, **more)


def working(table, kind):
    return {step.what: step.value for step in table.rulings(kind)[-1].steps}


def fire(table, order, d66=11):
    """Give a fire order and its roll, unless it is off the table. Returns its working."""
    if table.play(order).asked[1] == "roll":
        table.play(roll(d66))
    verb = order.split()[0]
    return working(table, "point fire" if verb == "pfa" or "-point" in verb else "area fire")


def shifts(steps):
    """Those of a fire's column shifts that are not 0."""
    named = ((what.removeprefix("shift: "), it) for what, it in steps.items() if "shift: " in what)
    return {what: it for what, it in named if it and not what.startswith("spotting")}


def hold(table):
    """Let every trigger pass."""
    while table.asked[1] in ("overwatch", "return fire"):
        table.play("hold")
    return table
