"""7.0 and chapter 26: the light that the Turn Record Track gives, and the weather."""

from ...rules import Working
from . import components as c
from .charts import roll_d66
from .components import Side
from .field import Field


def at_the_start(t: Field) -> None:
    """A position that says nothing of the light takes it from the row that holds on its turn."""
    chart = t.charts.get("turns")
    is_given = t.get(c.NIGHT) or t.get(c.TWILIGHT) or t.get(c.VISIBILITY) is not None
    if chart and not is_given and (rows := [it for it in chart.cells if int(it) <= t.turn]):
        row = max(rows, key=int)
        _set_light(t, chart.read(row, "light").lower(), chart.read(row, "visibility"))


def read_the_track(t: Field) -> None:
    """7.0: a row of the Turn Record Track holds until the next."""
    chart, w = t.charts.get("turns"), Working()
    if not chart or str(t.turn) not in chart.cells:
        return
    light = w.count("7.0b", "light", chart.read(t.turn, "light", w).lower())
    limit, text = chart.read(t.turn, "visibility", w), f"It is {light}."
    if limit:
        text = f"It is {light}, with visibility {w.count('7.0', 'visibility', int(limit))}."
    t.rule("light", "", light, text, w)
    _set_light(t, light, limit)


def _set_light(t: Field, light: str, limit: str) -> None:
    t.set(c.NIGHT, light == "night")
    t.set(c.TWILIGHT, light == "twilight")
    t.set(c.VISIBILITY, int(limit) if limit else None)


async def roll_weather(t: Field) -> None:
    """7.0a, where the scenario has a Weather Table."""
    if not (chart := t.charts.get("weather")):
        return
    w, rows = Working(), sorted(chart.cells)
    roll = w.count("7.0a", "roll", await roll_d66(t, Side.ALLIED, "the weather", ""))
    row = max((it for it in rows if int(it) <= roll), default=rows[0])
    weather, limit = chart.read(row, "weather", w), chart.read(row, "visibility", w)
    w.count("7.0a", "visibility", int(limit) if limit else "unlimited")
    t.rule("weather", "", weather, f"The weather for the hour: {weather}.", w)
    t.set(c.WEATHER, weather)
    t.set(c.WEATHER_VISIBILITY, int(limit) if limit else None)
