"""What the counts say, as values for JSON and as tables of text for the terminal and the report."""

from collections.abc import Container, Iterator, Mapping, Sequence
from enum import StrEnum
from math import sqrt

from attrs import frozen

from ...kernel.packs.catalog import titles
from . import inference
from .tally import Match, Tally


class Topic(StrEnum):
    DICE = "dice"
    LUCK = "luck"
    LOSSES = "losses"
    WINS = "wins"


@frozen
class Fairness:
    player: str
    faces: int
    lowest: int
    dice: int
    """The sample size."""
    counts: list[int]
    mean: float
    fair_mean: float
    chi_squared: float
    p_value: float
    adjusted_p_value: float
    flagged: bool


@frozen
class Fortune:
    game: str
    player: str
    kind: str
    outcome: str
    combats: int
    observed: int
    expected: float
    deviations: float
    """How many standard deviations the observed count lies above the expected."""


@frozen
class Losses:
    game: str
    side: str
    kind: str
    rule: str
    topic: str
    pieces: int


@frozen
class WinRate:
    scenario: str
    revision: int
    options: Mapping[str, str]
    players: Mapping[str, str]
    terms: str
    """What sets these games apart from the scenario's others."""
    winner: str | None
    """None for a draw."""
    wins: int
    games: int
    rate: float
    low: float
    high: float


@frozen
class Summary:
    games: int
    unfinished: int
    repeated_seeds: int
    combats_without_odds: int
    level: float
    confidence: float
    dice: list[Fairness]
    luck: list[Fortune]
    losses: list[Losses]
    wins: list[WinRate]


@frozen
class Section:
    topic: Topic
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str]


def summarize(tally: Tally, level: float) -> Summary:
    luck = [
        Fortune(*key, it.chances, it.observed, it.expected, surplus / sqrt(it.variance))
        for key, it in sorted(tally.luck.items())
        for surplus in [it.observed - it.expected]
    ]
    losses = [
        Losses(*key, _topic(key.game, key.rule), pieces)
        for key, pieces in sorted(tally.losses.items(), key=lambda it: (it[0][:2], -it[1], it[0]))
    ]
    sizes = tally.games, tally.unfinished, tally.repeated_seeds, tally.unquoted
    rates = list(_win_rates(tally))
    return Summary(*sizes, level, inference.CONFIDENCE, _dice(tally, level), luck, losses, rates)


def sections(summary: Summary, topics: Container[Topic]) -> list[Section]:
    every = (show(summary) for show in (_show_dice, _show_luck, _show_losses, _show_wins))
    return [it for it in every if it.topic in topics]


def _dice(tally: Tally, level: float) -> list[Fairness]:
    samples = {
        die: [seen[die.lowest + face] for face in range(die.faces)]
        for die, seen in sorted(tally.dice.items())
    }
    p_values = [inference.fairness(counts) for counts in samples.values()]
    tests = zip(samples.items(), p_values, inference.holm(p_values), strict=True)
    found = []
    for (die, counts), p, adjusted in tests:
        mean = die.lowest + sum(face * it for face, it in enumerate(counts)) / sum(counts)
        sample = *die, sum(counts), counts, mean, die.lowest + (die.faces - 1) / 2
        test = inference.chi_squared(counts), p, adjusted
        found.append(Fairness(*sample, *test, flagged=adjusted <= level))
    return found


def _win_rates(tally: Tally) -> Iterator[WinRate]:
    for match, winners in sorted(tally.winners.items()):
        rivals = [_terms(it) for it in tally.winners if it.scenario == match.scenario]
        terms = ", ".join(it for it in _terms(match) if not all(it in other for other in rivals))
        which = match.scenario, match.revision, dict(match.options), dict(match.players), terms
        games = winners.total()
        for winner in dict.fromkeys([*(side for side, _ in match.players), *winners]):
            wins = winners[winner]
            yield WinRate(*which, winner, wins, games, wins / games, *inference.wilson(wins, games))


def _terms(match: Match) -> list[str]:
    pairs = (*match.options, *match.players, ("revision", match.revision))
    return [f"{name}={value}" for name, value in pairs if value]


def _topic(game: str, rule: str) -> str:
    return titles()[game].topics.get(rule, "") if game in titles() else ""


def _show_dice(summary: Summary) -> Section:
    rows = [
        (
            it.player,
            f"d{it.faces}",
            f"{it.dice:,}",
            " ".join(map(str, it.counts)),
            f"{it.mean:.2f}",
            f"{it.fair_mean:.2f}",
            f"{it.adjusted_p_value:.4f}",
            "FLAGGED" if it.flagged else "no sign of bias",
        )
        for it in summary.dice
    ]
    method = (
        "p is the chance that fair dice fall this unevenly: a chi-squared test, adjusted "
        f"for the number of rows. Fair dice are flagged in at most {summary.level * 100:g}% of "
        "such reports. A small sample shows only a gross bias."
    )
    notes = [method] if rows else []
    if summary.repeated_seeds:
        left = summary.repeated_seeds
        notes += [f"Games whose dice are left out, as they repeat another's seed: {left:,}."]
    headings = "player", "die", "thrown", "each face", "mean", "fair", "p", "verdict"
    return Section(Topic.DICE, "Dice", headings, rows, notes)


def _show_luck(summary: Summary) -> Section:
    rows = [
        (
            it.game,
            it.player,
            it.kind,
            it.outcome,
            f"{it.combats:,}",
            f"{it.observed:,}",
            f"{it.expected:,.1f}",
            f"{it.deviations:+.1f}",
        )
        for it in summary.luck
    ]
    method = (
        "Each outcome of a player's own attacks, against the exact odds that they had. sd is the "
        "difference in standard deviations: about one row in twenty passes 2 by chance."
    )
    notes = [method] if rows else []
    if left := summary.combats_without_odds:
        notes += [f"Combats left out, having no odds or turning on a later choice: {left:,}."]
    headings = "game", "player", "kind", "outcome", "possible", "happened", "expected", "sd"
    return Section(Topic.LUCK, "Luck", headings, rows, notes)


def _show_losses(summary: Summary) -> Section:
    rows = [
        (it.game, it.side, it.kind, f"{it.rule} {it.topic}".strip(), f"{it.pieces:,}")
        for it in summary.losses
    ]
    headings = "game", "side", "cause", "rule", "eliminated"
    return Section(Topic.LOSSES, "Losses", headings, rows, [])


def _show_wins(summary: Summary) -> Section:
    rows = [
        (
            f"{it.scenario} {it.terms}".strip(),
            it.winner or "a draw",
            f"{it.wins:,} of {it.games:,}",
            f"{it.rate:.1%}",
            f"{it.low:.1%} to {it.high:.1%}",
        )
        for it in summary.wins
    ]
    notes = [f"Unfinished games left out: {summary.unfinished:,}."] * bool(summary.unfinished)
    headings = "scenario", "winner", "wins", "rate", f"{summary.confidence:.0%} interval"
    return Section(Topic.WINS, "Win rates", headings, rows, notes)
