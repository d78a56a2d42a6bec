"""The height profile of a sight line, in characters."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor

from ...kernel.rules.sight import Station

GROUND, OBSTACLE, SCREEN, LINE, STRUCK, END = "█", "▒", "░", "·", "X", "o"
_WIDTH, _ROWS, _MARGIN = 90, 10, 7
_STEPS = (Fraction(1, 2), 1, 5, 10, 20, 50, 100, 200, 500, 1000, 2000)
"""How much height a row may stand for."""


def draw_profile(stations: Sequence[Station]) -> Iterator[str]:
    """A column for each station, under a scale of heights."""
    stations = _thinned(stations)
    width = min(_WIDTH // len(stations), max(len(it.place) for it in stations) + 1, 8)
    low = min(min(it.ground, it.line) for it in stations)
    high = max(max(it.ground if it.top is None else it.top, it.line) for it in stations)
    step = Fraction(next((it for it in _STEPS if it * _ROWS >= high - low), _STEPS[-1]))
    marks = [_row_of_line(it, step) for it in stations]
    for row in range(max(*marks, floor(high / step)), floor(low / step) - 1, -1):
        cells = [_fill(it, row * step) * width for it in stations]
        for number, station in enumerate(stations):
            if marks[number] == row:
                is_end = number in (0, len(stations) - 1)
                cells[number] = END.center(width) if is_end else _marked(cells[number], station)
        label = str(row * step) if (row * step).denominator == 1 else ""
        yield f"{label:>{_MARGIN - 2}} │{''.join(cells)}".rstrip()
    yield from _labels(stations, width)
    yield ""
    yield (
        f"{' ' * _MARGIN}{GROUND} ground  {OBSTACLE} terrain  {SCREEN} of any height  "
        f"{LINE} the line  {STRUCK} blocked"
    )


def _fill(station: Station, height: Fraction) -> str:
    if height <= station.ground:
        return GROUND
    if station.top is None:
        return SCREEN
    return OBSTACLE if height <= station.top else " "


def _row_of_line(station: Station, step: Fraction) -> int:
    """Rounding never sinks the line into what it clears, nor lifts it over what blocks it."""
    row = floor(station.line / step)
    if station.ground > station.line:
        return row
    under = station.ground if station.blocks or station.top is None else station.top
    return max(row, floor(min(under, station.line) / step) + 1)


def _marked(cell: str, station: Station) -> str:
    mark = STRUCK if station.blocks else LINE
    return mark.center(len(cell), LINE if cell.isspace() else cell[0])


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
