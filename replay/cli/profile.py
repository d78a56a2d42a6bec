"""The height profile of a sight line, in characters."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor

from ...kernel.rules.sight import Station

GROUND, OBSTACLE, SCREEN, LINE, STRUCK, END = "█", "▒", "░", "·", "X", "o"
_WIDTH, _ROWS, _MARGIN = 90, 10, 7
_STEPS = (Fraction(1, 2), 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000)
"""How much height a row may stand for."""


def draw_profile(stations: Sequence[Station]) -> Iterator[str]:
    """A column for each station, under a scale of heights."""
    stations = _thinned(stations)
    width = min(_WIDTH // len(stations), max(len(it.place) for it in stations) + 1, 8)
    low = min(min(it.ground, it.line) for it in stations)
    high = max(max(it.ground if it.top is None else it.top, it.line) for it in stations)
    step = next((it for it in _STEPS if it * _ROWS >= high - low), _STEPS[-1])
    # A row is drawn where something reaches its height, and the line lies on top of its own.
    for row in range(ceil(high / step) + 1, floor(low / step) - 1, -1):
        height = Fraction(row * step)
        cells = (
            _cell(it, height, Fraction(step), width, is_end=number in (0, len(stations) - 1))
            for number, it in enumerate(stations)
        )
        label = str(height) if height.denominator == 1 else ""
        yield f"{label:>{_MARGIN - 2}} │{''.join(cells)}".rstrip()
    yield from _labels(stations, width)
    yield ""
    yield (
        f"{' ' * _MARGIN}{GROUND} ground  {OBSTACLE} terrain  {SCREEN} of any height  "
        f"{LINE} the line  {STRUCK} blocked"
    )


def _cell(station: Station, height: Fraction, step: Fraction, width: int, *, is_end: bool) -> str:
    if height <= station.ground:
        fill = GROUND
    elif station.top is None:
        fill = SCREEN
    else:
        fill = OBSTACLE if height <= station.top else " "
    if not height - step <= station.line < height:
        return fill * width
    if is_end:
        return END.center(width)
    if station.blocks:
        return STRUCK.center(width, LINE if fill == " " else fill)
    return LINE * width if fill == " " else LINE.center(width, fill)


def _labels(stations: Sequence[Station], width: int) -> list[str]:
    """The ends, what blocks, and as many more as fit, each on the first row that has room."""
    rows: list[str] = []
    for number, station in enumerate(stations):
        if len(station.place) < width or station.blocks or number in (0, len(stations) - 1):
            column = _MARGIN + number * width
            free = next((n for n, row in enumerate(rows) if len(row) < column), len(rows))
            rows += [""] * (free == len(rows))
            rows[free] = rows[free].ljust(column) + station.place
    return rows


def _thinned(stations: Sequence[Station]) -> Sequence[Station]:
    """Of a line too long for the screen, the ends and the worst station of every few."""
    first, *between, last = stations
    few = ceil(len(between) / (_WIDTH - 2)) or 1
    groups = (between[start : start + few] for start in range(0, len(between), few))
    worst = (max(group, key=lambda it: (it.blocks, it.ground - it.line)) for group in groups)
    return [first, *worst, last]
