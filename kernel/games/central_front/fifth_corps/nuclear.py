"""Cases 19.3 to 19.5: nuclear attacks, plotted in secret a turn ahead."""

from collections.abc import Callable, Mapping
from functools import partial

from attrs import frozen

from ....rules import (
    HEX,
    Form,
    Impossible,
    Number,
    Objections,
    OneOf,
    Order,
    Question,
    Refused,
    Working,
    listed,
    owned,
)
from ..components import Figure, Side
from ..friction import gain
from ..front import Front
from ..results_table import Row, table_result
from .counters import ARSENAL, FIRST_NUCLEAR, NUCLEAR_SPENT, PLOTTED
from .territorials import hidden_beside

MOST_IN_A_HEX = 10
MOST_IN_A_TURN = 20


@frozen
class Arsenals:
    stocks: Mapping[Side, Figure]
    dampened: Callable[[Front, Side, str, int], Figure | None] = lambda *_: None
    """What the points plotted on a hex are worth, where that is less."""

    async def segment(self, t: Front) -> bool:
        armed = [side for side in Side if side is Side.PACT or t.get(FIRST_NUCLEAR)]
        plots = []
        for side in armed:
            declared = await t.privately(side, "plots", partial(_open_plots, t))
            for hex, points in (it.split(",") for it in declared.split()):
                plots.append((side, hex, int(points), _why_void(t, side, hex)))
        # All fall at once, so one attack's losses do not clear the way for another.
        for plot in plots:
            await self._resolve(t, *plot)
        if t.turn < t.exclusive.turns:
            for side in Side:
                if side is Side.PACT or 0 < t.get(FIRST_NUCLEAR) < t.turn:  # 19.45
                    await t.privately(side, "plot", partial(self._plot, t, side))
        return True

    async def _resolve(self, t: Front, side: Side, hex: str, points: int, void: str) -> None:
        w = Working()
        w.count("19.4", "points plotted", points)
        if not void and (dampened := self.dampened(t, side, hex, points)):
            points = dampened.count(w)
            void = "" if points else "half a point does nothing"
        attack = f"The {side.label} nuclear attack on {t.named(hex)}"
        result = 0
        if void:
            w.count("19.51", "takes place", False)
            t.rule("nuclear", hex, "void", f"{attack} is wasted: {void}.", w)
        else:
            w.count("19.52", "terrain row, whatever the hex", "flat")
            result = await bombard(t, side, "the nuclear attack on", hex, points, "19.5", w)
            t.rule("nuclear", hex, str(result), f"{attack} costs each unit {result} FP.", w)
        if side is Side.PACT and not t.get(FIRST_NUCLEAR):
            t.set(FIRST_NUCLEAR, t.turn)
        gain(t, t.stack(hex), result, "19.53", "from the nuclear attack")

    async def _plot(self, t: Front, side: Side) -> str:
        arsenal, stock = owned(side, ARSENAL), self.stocks[side]
        while True:
            left = stock.value - t.get(NUCLEAR_SPENT, arsenal)
            plotted = sum(t.get(PLOTTED, it) for it in t.having(PLOTTED))
            if left <= 0 or plotted >= MOST_IN_A_TURN:
                return ""
            forms = _plotting(t, side, stock.rule, left, plotted), Form("decline", "19.4")
            prompt = f"Plot a nuclear attack for next turn? You have {left} points"
            order = await t.ask(Question(side, "plot", "", prompt, "19.4", forms, "decline"))
            if order.verb == "decline":
                return ""
            hex, w = order.one("hex"), Working()
            w.uses("map", hex)
            stock.count(w)
            points = w.count("19.4", "points plotted", order.number("points"))
            w.count("19.3", "points left", left - points)
            t.rule("plot", hex, str(points), f"{points} points are plotted on {t.named(hex)}.", w)
            t.set(PLOTTED, t.get(PLOTTED, owned(side, hex)) + points, owned(side, hex))
            t.set(NUCLEAR_SPENT, stock.value - left + points, arsenal)


async def bombard(
    t: Front, side: Side, purpose: str, subject: str, points: int, rule: str, w: Working
) -> int:
    """The defender's result of a prepared attack on flat ground, at so many to one."""
    row = Row.of(t, "flat")
    column = row.column(points)
    w.count(rule, "ratio on the flat row", row.heading(column))
    die = w.count(rule, "die", await t.roll(side, purpose, subject))
    return w.count(rule, "defender's result", table_result(t, "prepared", die, column, w)[1])


async def _open_plots(t: Front) -> str:
    plots = [(it.partition(":")[2], t.get(PLOTTED, it)) for it in t.having(PLOTTED)]
    if plots:
        hexes = [hex for hex, _ in plots]
        t.note("plots due", "", " ".join(hexes), "19.5", f"The plots on {listed(hexes)} fall due.")
        t.clear(PLOTTED)
    return " ".join(f"{hex},{points}" for hex, points in plots)


def _friends_near(t: Front, side: Side, hex: str) -> list[str]:
    return t.friends(side, hex) + t.friends_beside(side, hex)


def _why_void(t: Front, side: Side, hex: str) -> str:
    """19.51."""
    if friends := _friends_near(t, side, hex):
        return f"it would fall too close to {listed(friends)}"
    return "" if t.holds(side.enemy, hex) else "no enemy unit is there"


def _plotting(t: Front, side: Side, stock_rule: str, left: int, plotted: int) -> Form:
    def against_hex(_: Order, hex: str) -> Objections:
        yield from t.ground.out_of_play(hex)
        if hex in t.ground.cities:
            yield Refused("19.42", f"{hex} is a city")
        hidden = hidden_beside(t, [hex]) if side is Side.NATO else []
        if friends := _friends_near(t, side, hex) + hidden:
            yield Refused("19.43", f"{hex} is too close to {listed(friends)}")
        if side is Side.NATO and t.ground.has(hex, "town") and hex not in t.ground.east_bloc:
            yield Refused("19.44", f"{hex} is a West German town")

    def against_points(so_far: Order, word: str) -> Objections:
        if not (points := int(word)):
            yield Impossible("19.4", "an attack takes at least one point")
        if points + t.get(PLOTTED, owned(side, so_far.one("hex"))) > MOST_IN_A_HEX:
            yield Refused("19.41", f"at most {MOST_IN_A_HEX} points go to one hex in a turn")
        if points + plotted > MOST_IN_A_TURN:
            yield Refused("19.41", f"at most {MOST_IN_A_TURN} points are plotted in a turn")
        if points > left:
            yield Refused(stock_rule, f"only {left} Tactical Nuclear Points are left")

    hex = OneOf("hex", HEX, lambda _: t.ground.hexes, against_hex)
    points = Number("points", lambda _: range(1, MOST_IN_A_HEX + 1), against_points, lead="with")
    return Form("plot", "19.4", hex, points)
