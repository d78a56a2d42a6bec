"""A plot for each section of the report, as SVG."""

from collections.abc import Callable, Sequence
from io import BytesIO
from math import sqrt
from typing import Any
from warnings import catch_warnings, filterwarnings

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from .summary import Summary, Topic

_INK, _ALARM, _BAND = "#2b6a99", "#c0392b", "#dfe5ea"
_MOST_DICE, _MOST_ROWS = 12, 40
"""Beyond these a plot cannot be read. Its table has every row."""
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "hexledger",  # Or the same report would differ from run to run.
    "text.parse_math": False,  # A player's name is no formula.
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def plot(topic: Topic, summary: Summary) -> bytes:
    with matplotlib.rc_context(_STYLE), catch_warnings():
        filterwarnings("ignore", "Glyph")  # The browser supplies the font.
        figure, svg = Figure(layout="constrained"), BytesIO()
        _PLOTS[topic](figure, summary)
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()


def _dice(figure: Figure, summary: Summary) -> None:
    dice = sorted(summary.dice, key=lambda it: not it.flagged)[:_MOST_DICE]
    across = min(len(dice), 3)
    down = -(-len(dice) // across)
    figure.set_size_inches(8, 0.3 + 2.2 * down)
    for number, die in enumerate(dice, 1):
        axes = figure.add_subplot(down, across, number)
        fair = die.dice / die.faces
        spread = 2 * sqrt(fair * (1 - 1 / die.faces))
        axes.axhspan(max(fair - spread, 0), fair + spread, color=_BAND)
        faces = range(die.lowest, die.lowest + die.faces)
        axes.bar(faces, die.counts, 0.6, color=_ALARM if die.flagged else _INK)
        axes.axhline(fair, color="black", linewidth=0.8)
        axes.set_title(f"{die.player}, {die.dice:,} dice")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    figure.supxlabel("Throws of each face. Band: a fair die, within two standard deviations")


def _luck(figure: Figure, summary: Summary) -> None:
    common = sorted(summary.luck, key=lambda it: -it.expected)[:_MOST_ROWS]
    rows = [it for it in summary.luck if it in common]
    labels = [(it.game, f"{it.player} {it.kind}: {it.outcome}") for it in rows]
    axes = _rows(figure, _by_game(labels))
    axes.axvspan(-2, 2, color=_BAND)
    axes.barh(range(len(rows)), [it.deviations for it in rows], 0.6, color=_INK)
    axes.axvline(0, color="black", linewidth=0.8)
    axes.set_xlabel("Standard deviations more often than the odds gave")


def _losses(figure: Figure, summary: Summary) -> None:
    rows = sorted(summary.losses, key=lambda it: -it.pieces)[:_MOST_ROWS]
    axes = _rows(figure, _by_game([(it.game, f"{it.side}: {it.kind} {it.rule}") for it in rows]))
    axes.barh(range(len(rows)), [it.pieces for it in rows], 0.6, color=_INK)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel("Pieces eliminated")


def _win_rates(figure: Figure, summary: Summary) -> None:
    rows = sorted(summary.wins[:_MOST_ROWS], key=lambda it: (it.scenario, it.winner or ""))
    names = (f"{it.winner or 'a draw'}\n{it.scenario} {it.terms}".strip() for it in rows)
    axes = _rows(figure, list(names), height=0.45)
    for row, it in enumerate(rows):
        axes.plot([it.low, it.high], [row, row], color=_INK, linewidth=2)
        axes.plot(it.rate, row, "o", color=_INK, clip_on=False)
        # The figure slides from the right of its dot to the left, so that it stays on the plot.
        shift = 4 - 40 * it.rate, 6
        axes.annotate(f"{it.rate:.1%}", (it.rate, row), shift, textcoords="offset points")
    axes.set_xlim(0, 1)
    axes.grid(axis="x", color=_BAND)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel(f"Win rate, with its {summary.confidence:.0%} interval")


def _by_game(labels: Sequence[tuple[str, str]]) -> list[str]:
    """Each label after its game, if there are several, as games share the names of sides."""
    are_several = len({game for game, _ in labels}) > 1
    return [f"{game}, {label}" if are_several else label for game, label in labels]


def _rows(figure: Figure, labels: Sequence[str], height: float = 0.25) -> Any:
    figure.set_size_inches(8, 0.8 + height * len(labels))
    axes = figure.add_subplot()
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    return axes


_PLOTS: dict[Topic, Callable[[Figure, Summary], None]] = {
    Topic.DICE: _dice,
    Topic.LUCK: _luck,
    Topic.LOSSES: _losses,
    Topic.WINS: _win_rates,
}
