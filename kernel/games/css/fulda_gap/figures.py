"""The values that are printed only on markers, or that only the countermix gives."""

from ....rules import ChartShape, Working
from ..field import Field
from ..seams import Chapter

_ROWS = ("refugees", "refugee-move", "chemical-markers", "nbc-fire", "nbc-quality", "nbc-move")

FIGURES = Chapter(
    charts={"figures": ChartShape("figure", _ROWS, {"value": r"-?[0-9]{1,2}\??"}, "a number")}
)


def figure(t: Field, row: str, w: Working | None = None) -> int:
    return t.figure("figures", row, "value", w)
