"""Chapter 4: how to win."""

from ...rules import Working
from . import components as c
from .components import Side
from .supply import line_from
from .theater import Theater

BRIDGEHEAD = 4

SCENARIO_RULES = {
    "turns": 10,
    "ruhr-to-win": 13,
    "cities-to-win": 85,
    # The book's 24 is what the Soviets start with on its map, so it is that scenario's to set.
    "cities-to-hold": 0,
}


async def victory_phase(t: Theater) -> bool:
    w, rules = Working(), t.setup.rules
    w.uses("map")
    ruhr = w.count("4.4", "Soviet Ruhr hexes", len(_soviet(t, t.ground.ruhr)))
    cities = w.count("4.5", "Soviet city hexes", len(_soviet(t, t.ground.cities)))
    bridgehead = w.count("4.6", "largest Rhine bridgehead", _bridgehead(t, w))
    conditions = (
        (ruhr >= rules["ruhr-to-win"], Side.SOVIET, "4.4", "the Ruhr has fallen"),
        (cities >= rules["cities-to-win"], Side.SOVIET, "4.5", f"they hold {cities} city hexes"),
        (bridgehead >= BRIDGEHEAD, Side.SOVIET, "4.6", "they have a bridgehead over the Rhine"),
        (
            cities < rules["cities-to-hold"],
            Side.NATO,
            "4.5",
            f"only {cities} city hexes are Soviet",
        ),
        (t.turn >= rules["turns"], Side.NATO, "4.1", f"it has held out through turn {t.turn}"),
    )
    met = [condition[1:] for condition in conditions if condition[0]]
    if not met:
        w.count("4.2", "winner", None)
        text = f"Nobody has won yet. City hexes in Soviet hands: {cities}."
        t.rule("victory", "", "none", text, w)
        return True
    winner, rule, reason = met[0]
    if winner is Side.SOVIET and cities < rules["cities-to-hold"]:
        w.rests_on("double-victory")
    w.count(rule, "winner", winner.value)
    text = f"{'The Soviets win' if winner is Side.SOVIET else 'NATO wins'}: {reason}."
    t.rule("victory", "", winner.value, text, w)
    t.end_game(winner, reason)
    return False


def _soviet(t: Theater, hexes: list[str]) -> list[str]:
    return [hex for hex in hexes if t.get(c.CONTROL, hex) is Side.SOVIET]


def _bridgehead(t: Theater, w: Working) -> int:
    """The longest run of Soviet west bank hexes that each trace a real line to the east edge."""
    held = _soviet(t, t.ground.west_bank)
    if held:
        w.rests_on("bridgehead")
    traced = [hex for hex in held if line_from(t, Side.SOVIET, hex, t.ground.east_edge)]
    return max(map(len, t.atlas.connected(traced)), default=0)
