"""27.2 and 27.4: the colored victory hexes, and the tie."""

from enum import StrEnum

from ....rules import ChartShape, Trait, Working
from .. import components as c
from ..field import Field
from ..score import Prize, award_together, holder
from ..seams import TIE, Chapter, Moment
from .sides import ALLIED, GERMAN


class Shade(StrEnum):
    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"


VICTORY_HEX = Trait[Shade | None]("victory_hex", Shade, None, "hex")
_COLUMNS = [f"{seat.side}{when}" for when in ("", "-late") for seat in (ALLIED, GERMAN)]

VICTORY = Chapter(
    traits=(VICTORY_HEX,),
    charts={
        "victory": ChartShape(
            "color",
            tuple(it.value for it in Shade),
            dict.fromkeys(_COLUMNS, r"[0-9]{1,2}\??"),
            "a number, with ? after a stand-in",
        )
    },
    scenario_rules={"hex-check-every": 0, "late-from": 999},
)


@VICTORY.at(Moment.TURN_ENDS)
async def _check_hexes(t: Field) -> None:
    turn, rules = t.get(c.TURN), t.setup.rules
    every, when = rules["hex-check-every"], "-late" * (turn >= rules["late-from"])
    if turn < rules["turns"] and (not every or turn % every):
        return
    prizes = []
    for hex in t.having(VICTORY_HEX):
        if side := holder(t, hex):
            w, color = Working(), str(t.get(VICTORY_HEX, hex))
            points = w.count("27.2", f"{color} hex", t.figure("victory", color, side + when, w))
            text = f"The {t.seats[side].label} side holds {t.named(hex)}, a {color} victory hex."
            t.rule("victory hex", hex, side, text, w)
            if points:
                prizes.append(Prize(side, points, "27.2", f"holding {t.named(hex)}"))
    award_together(t, prizes)


@VICTORY.at(TIE)
def _germans_win_ties(_: Field) -> str:
    return GERMAN.side
