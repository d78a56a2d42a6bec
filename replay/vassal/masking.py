"""An imported game as one player saw it: masked pieces have no face, and invisible ones no place.

A step's facts cannot be filtered one by one, as a piece's name is fixed when it is placed and a
step's summary quotes it. So each step is told again, from what the player could see after it.
"""

from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from ...events import vocabulary as v
from ...events.vocabulary import Event, Fact
from ...projections.board import Board
from ...projections.folding import apply, fold
from ...projections.numbering import renumbered
from .imported import BOARDS, JOIN, PIECE_TRAITS, REMOVED
from .scene import Sighting, changes
from .telling import deeds, shifts, some

_UNKNOWN = "masked piece"
_SHOWN_BY_A_MASK = ("map", "x", "y", "deck", "hex", "level", "masked", "keeper")
_GONE = Sighting("", REMOVED, {})


class MaskedView:
    def __init__(self, side: str, started: v.GameStarted) -> None:
        self._numbers: list[int] = []
        """For each event of the log: its number here, or for a fact that of its step's first."""
        seats = (it for it in started.players.items() if side in it)
        self._own = {side, *(name for seat in seats for name in seat)}
        """VASSAL keeps a piece for a player or for a side, so either name will do."""
        self._truth, self._seen = Board(), Board()
        self._standing: list[tuple[int, Fact]] = []
        """The facts shown so far that no undo has taken back, with their numbers."""
        self._has_secrets = False

    def of(self, events: Iterable[Event]) -> Iterator[Event]:
        """Give it every event of the log."""
        run: list[Event] = []
        for event in events:
            if run and not isinstance(event, Fact):
                yield from self._retold(run)
                run = []
            run.append(event)
        yield from self._retold(run)

    def _retold(self, run: Sequence[Event]) -> Iterator[Event]:
        """An event that is no fact, and the facts that follow it."""
        first, *facts = run
        at = self._seen.events
        self._numbers += [at] * len(run)
        fold(run, self._truth)
        first = renumbered(first, self._number)
        if isinstance(first, v.Rewound):
            first = evolve(first, undone=self._take_back(first.to))
        elif isinstance(first, v.Ruling) and self._has_secrets:
            first = evolve(first, text=f"Audit reports a finding here: {first.kind}.")
        apply(self._seen, first)
        shown = self._visible(facts, at)
        self._standing += enumerate(shown, at + 1)
        fold(shown, self._seen)
        if isinstance(first, v.Decided) and first.step != JOIN:
            first = evolve(first, answer=self._summary(shown))
        yield first
        yield from shown

    def _summary(self, shown: Sequence[Fact]) -> str:
        """What a new mask covers is no longer seen, which is not to say that it was cleared."""
        masked = self._seen.traits["masked"]
        told = [
            it
            for it in shown
            if not (isinstance(it, v.TraitChanged) and it.subject in masked and it.after is None)
        ]
        if not told:
            return "changes nothing that can be seen"
        return some(deeds(self._seen, told)) or shifts(self._seen, told)

    def _number(self, seq: int) -> int:
        return self._numbers[seq] if 0 <= seq < len(self._numbers) else seq

    def _take_back(self, to: int) -> tuple[Fact, ...]:
        undone = []
        while self._standing and self._standing[-1][0] > to:
            undone.append(self._standing.pop()[1])
        return tuple(reversed(undone))

    def _visible(self, facts: Iterable[Event], cause: int) -> list[Fact]:
        shown: list[Fact] = []
        ids: dict[str, None] = {}
        for fact in facts:
            if isinstance(fact, v.PiecePlaced | v.PieceMoved):
                ids[fact.piece] = None
            elif isinstance(fact, v.TraitChanged) and fact.trait == BOARDS:
                shown.append(evolve(fact, cause=cause))
            elif isinstance(fact, v.TraitChanged):
                ids[fact.subject] = None
        for id in ids:
            name, seen = self._sighting(id)
            if id in self._seen.placed:
                shown += changes(self._seen, id, seen, cause)
            elif seen is not _GONE:
                shown.append(v.PiecePlaced(id, seen.side, seen.place, name, seen.traits, cause))
        return shown

    def _sighting(self, id: str) -> tuple[str, Sighting]:
        truth = self._truth
        placed, place = truth.placed[id], truth.places[id]
        traits = {it: truth.traits[it][id] for it in PIECE_TRAITS if id in truth.traits[it]}
        if place == REMOVED:
            return _UNKNOWN, _GONE
        if traits.get("keeper") not in self._own and {"hidden", "masked"} & traits.keys():
            self._has_secrets = True
            if "hidden" in traits:
                return _UNKNOWN, _GONE
            back = {it: traits[it] for it in _SHOWN_BY_A_MASK if it in traits}
            return _UNKNOWN, Sighting(placed.side, place, back)
        if self._seen.placed.get(id, placed).name != placed.name:
            traits.setdefault("shown", placed.name)
        return placed.name, Sighting(placed.side, place, traits)
