"""Counts from the tables' rows. Those of many games add up, in memory that does not grow."""

import json
from collections import Counter, defaultdict
from typing import NamedTuple

from attrs import Factory, define

from ...kernel.engine.dice import KEPT
from ..tables.rows import rows_of
from ..tables.schemas import Row
from ..tables.survey import Survey

_UNNAMED = (None, "you", "greedy", "random")
"""Players who are better known by their side."""
MOST_FACES = 100


class Die(NamedTuple):
    player: str
    faces: int
    lowest: int


class Outcome(NamedTuple):
    game: str
    player: str
    kind: str
    outcome: str


class Loss(NamedTuple):
    game: str
    side: str
    kind: str
    rule: str


class Match(NamedTuple):
    """Games that were played on the same terms."""

    scenario: str
    revision: int
    options: tuple[tuple[str, str], ...]
    players: tuple[tuple[str, str], ...]
    """Each side, with its player."""


@define
class Luck:
    chances: int = 0
    """The combats in which the outcome was possible, and not certain."""
    observed: int = 0
    expected: float = 0
    variance: float = 0

    def add(self, other: "Luck") -> None:
        self.chances += other.chances
        self.observed += other.observed
        self.expected += other.expected
        self.variance += other.variance


@define
class Tally:
    games: int = 0
    seeds: set[int] = Factory(set)
    repeated_seeds: int = 0
    """Games whose dice are left out. One seed throws the same dice, which count only once."""
    dice: defaultdict[Die, Counter[int]] = Factory(lambda: defaultdict(Counter))
    luck: defaultdict[Outcome, Luck] = Factory(lambda: defaultdict(Luck))
    unquoted: int = 0
    """Combats that have no odds to be held against."""
    losses: Counter[Loss] = Factory(Counter)
    winners: defaultdict[Match, Counter[str | None]] = Factory(lambda: defaultdict(Counter))
    unfinished: int = 0

    def add(self, game: "Tally") -> None:
        self.games += game.games
        self.unquoted += game.unquoted
        self.unfinished += game.unfinished
        self.losses += game.losses
        if game.seeds & self.seeds:
            self.repeated_seeds += 1
        else:
            self.seeds |= game.seeds
            for die, counts in game.dice.items():
                self.dice[die] += counts
        for outcome, luck in game.luck.items():
            self.luck[outcome].add(luck)
        for match, winners in game.winners.items():
            self.winners[match] += winners


def tally(survey: Survey, *, luck: bool = True) -> Tally:
    """One game's counts. Dice that were taken back were still thrown, so they alone count.

    Without `luck` no odds are worked out, which is most of the cost.
    """
    counts = Tally(games=1)
    kept: dict[str, list[Row]] = {"games": [], "losses": []}
    if luck:
        kept["combats"] = []
    with survey.log.reading() as path:
        for table, row in rows_of(survey, path, {"rolls", *kept}, odds=luck):
            if table in ("rolls", "combats") and row["seq"] < survey.inherited:
                continue  # A branch begins with its parent's dice.
            if table == "rolls" and _is_testable(row):
                player = _name(row["side"] or "", row["player"])
                counts.dice[Die(player, row["faces"], row["lowest"])].update(row["dice"])
            elif table in kept and not row.get("undone"):
                kept[table].append(row)
    (game,) = kept["games"]
    players = json.loads(game["players"])
    for row in kept.get("combats", ()):
        _count_luck(counts, game["game"], _name(row["side"] or "", row["player"]), row)
    counts.losses.update(
        Loss(game["game"], it["side"], it["kind"] or "", it["rule"] or "") for it in kept["losses"]
    )
    if game["seed"] is not None:
        counts.seeds.add(game["seed"])
    if game["finished"]:
        options = tuple(sorted(json.loads(game["options"]).items()))
        seats = tuple((side, players.get(side, "")) for side in game["sides"])
        match = Match(game["scenario"] or "", game["revision"], options, seats)
        counts.winners[match][game["winner"]] += 1
    else:
        counts.unfinished += 1
    return counts


def _is_testable(roll: Row) -> bool:
    """A kept roll repeats an earlier one, and an import may not know a die's faces."""
    return roll["source"] != KEPT and 1 < roll["faces"] <= MOST_FACES and bool(roll["dice"])


def _count_luck(counts: Tally, game: str, player: str, combat: Row) -> None:
    if combat["chance"] is None or not combat["as_assumed"]:
        counts.unquoted += 1
        return
    for it in combat["odds"]:
        if (chance := it["chance"]) < 1:
            luck = Luck(1, it["outcome"] == combat["outcome"], chance, chance * (1 - chance))
            counts.luck[Outcome(game, player, combat["kind"], it["outcome"])].add(luck)


def _name(side: str, player: str | None) -> str:
    return side if player in _UNNAMED else player or side
