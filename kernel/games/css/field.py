"""The table for the series. It keeps each side's stacks indexed, and knows its title."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from functools import update_wrapper
from operator import attrgetter
from typing import Any, ClassVar, Generic, TypeVar, TypeVarTuple

from ...rules import Atlas, Board, Scalar, Setup, Table, Trait, Working
from . import components as c
from .components import Kind, Time, Weather
from .counters import Counter, Face, read_counter
from .title import Seat, Title

F = TypeVar("F")
T = TypeVar("T")
Keys = TypeVarTuple("Keys")
STAND_IN = "?"
"""Ends a chart cell that the rulebook does not give."""

_READING_PREFIX = {"fulda-gap": "fg-", "montelimar": "mo-"}
_OBSCURING = {
    it.name for it in (c.BARRAGE, c.ILLUMINATED, c.ON_FIRE, c.FIRE_CLEARED, c.TIME, c.WEATHER)
}
_SILENCING = {it.name for it in (c.MODE, c.SUPPRESSED, c.CONCENTRATED, c.CARRIED_BY)} | _OBSCURING


class Seam(Generic[F]):
    """A place where a title's chapters may each put an `F`. `seams.py` lists them."""

    def __init__(self, purpose: str) -> None:
        self.purpose = purpose


class Field(Table):
    """`rulebook_for` makes a subclass for each title."""

    title: ClassVar[Title]
    traits: ClassVar[tuple[Trait[Any], ...]]
    joins: ClassVar[Mapping[Seam[Any], Sequence[Any]]]

    def __init__(
        self, setup: Setup, atlas: Atlas, options: Mapping[str, str], board: Board
    ) -> None:
        super().__init__(setup, atlas, options, board)
        self.cite = self.title.numbering
        self.seats: dict[str, Seat] = {seat.side: seat for seat in self.title.seats}
        self.enemy = dict(zip(self.seats, reversed(self.seats), strict=True))
        self.counters = {id: read_counter(self, id) for id in sorted(board.places)}
        self.faces = {id: self._face_up(id) for id in self.counters}
        """The side of each counter that is up."""
        self.chit_kind = self._kind_in_play()
        """Of the chit in play."""
        self.held: dict[str, dict[str, tuple[str, ...]]] = {side: {} for side in self.seats}
        """Each side's units by hex, leaving out passengers. The hexes are in no fixed order."""
        self.sight_memo: dict[object, Any] = {}
        """Emptied when the light, the weather, a barrage or a fire changes."""
        self.zone_memo: dict[object, Any] = {}
        """Emptied when any fire zone may have changed."""
        self.roster_memo: dict[object, Any] = {}
        """Emptied when a counter is added or changes its formation."""
        self.memo: dict[object, Any] = {}
        """Emptied by every change to the board."""
        self._cells: dict[tuple[str, str | int, str], tuple[str, bool]] = {}
        self._units: dict[str, tuple[str, ...]] = {}
        self._on_counter = {n for n, it in setup.traits.items() if it.role == "printed"}
        self._on_counter |= {c.DIVISION.name, c.FORMATION.name, c.CHOBHAM_DEPLETED.name}
        for place in set(board.places.values()):
            self._recount(place)

    # The title

    def joined(self, seam: Seam[F]) -> Sequence[F]:
        return self.joins.get(seam, ())

    async def reach(self, moment: Seam[Callable[["Field"], Awaitable[None]]]) -> None:
        for happen in self.joined(moment):
            await happen(self)

    def rests_on(self, w: Working, *readings: str) -> None:
        """Name those of the readings that belong to this title's book."""
        for reading in readings:
            if reading.startswith(_READING_PREFIX[self.setup.game]):
                w.rests_on(reading)

    def cell(self, chart: str, row: str | int, column: str, w: Working | None = None) -> str:
        """A chart's cell. Only one that is marked as ours makes the ruling say so."""
        if (key := (chart, row, column)) not in self._cells:
            text = self.charts[chart].read(row, column)
            self._cells[key] = text.rstrip(STAND_IN), text.endswith(STAND_IN)
        text, is_ours = self._cells[key]
        if is_ours and w is not None:
            w.uses("charts", chart, str(row), column)
        return text

    def figure(self, chart: str, row: str | int, column: str, w: Working | None = None) -> int:
        return int(self.cell(chart, row, column, w) or 0)

    # The time and the ground

    @property
    def night(self) -> bool:
        return self.get(c.TIME) in (Time.NIGHT_1, Time.NIGHT_2)

    @property
    def raining(self) -> bool:
        return self.get(c.WEATHER) is Weather.RAIN

    def terrain(self, hex: str) -> str:
        burnt = hex in self.board.traits[c.FIRE_CLEARED.name]
        return "clear" if burnt else self.atlas.hexes[hex].terrain

    def named(self, hex: str) -> str:
        name = self.atlas.hexes[hex].name
        return f"{hex} ({name})" if name else hex

    # The pieces

    def is_unit(self, id: str) -> bool:
        kind = self.counters[id].kind
        if kind is Kind.LEADER:
            return self.title.leaders.are_units
        return kind is Kind.UNIT or kind is Kind.TRANSPORT

    def is_leader(self, id: str) -> bool:
        return self.counters[id].kind is Kind.LEADER

    def on_map(self, id: str) -> bool:
        return self.board.places[id] in self.atlas.hexes

    def deployed(self, id: str) -> bool:
        return id not in self.board.traits[c.MODE.name]  # Only a change from the default is kept.

    def face(self, id: str) -> Face:
        return self.faces[id]

    def units(self, hex: str) -> tuple[str, ...]:
        """Those of whichever side is there. A carrier stands for its passenger."""
        return self._units.get(hex, ())

    def troops(self, hex: str) -> list[str]:
        """The units that are not leaders."""
        return [id for id in self.units(hex) if self.counters[id].kind is not Kind.LEADER]

    def companies(self, hex: str) -> list[str]:
        """The units that are not mere markers, which belong to no division in truth."""
        markers = self.board.traits[c.IS_MARKER.name]
        return [id for id in self.units(hex) if id not in markers]

    def pieces(self, place: str, kind: Kind) -> list[str]:
        return [id for id in self.stack(place) if self.counters[id].kind is kind]

    def passengers(self, id: str) -> list[str]:
        riding = self.board.traits[c.CARRIED_BY.name]
        return sorted(it for it, carrier in riding.items() if carrier == id)

    def units_of(self, side: str) -> list[str]:
        return sorted(id for stack in self.held[side].values() for id in stack)

    def hexes_of(self, ids: Iterable[str]) -> list[str]:
        return sorted({self.board.places[id] for id in ids})

    def beside(self, side: str, hex: str) -> bool:
        """Whether that side has a unit next to the hex."""
        return not self.held[side].keys().isdisjoint(self.atlas.neighbours[hex])

    def within(self, side: str, hex: str, reach: int) -> list[str]:
        """The hexes of that side's units that are at most so far from a hex, sorted."""
        distance = self.atlas.distance
        return sorted([it for it in self.held[side] if distance(hex, it) <= reach])

    def nearest(self, side: str, hex: str) -> int:
        """How far off that side's nearest unit is. With none it is further than any rule asks."""
        if (key := ("nearest", side, hex)) not in self.zone_memo:
            distance = self.atlas.distance
            self.zone_memo[key] = min([distance(hex, it) for it in self.held[side]], default=999)
        found: int = self.zone_memo[key]
        return found

    def members(self, division: str) -> Sequence[Counter]:
        """Every counter of a division but its chits, wherever it is."""
        return self._rosters().get(division, ())

    def divisions(self, side: str) -> list[str]:
        return sorted(it for it in self._rosters() if self.owner(it) == side)

    def did(self, hex: str, deed: str) -> bool:
        return deed in self.get(c.DONE, hex).split()

    def mark_done(self, hex: str, *deeds: str) -> None:
        self.set(c.DONE, " ".join(sorted({*self.get(c.DONE, hex).split(), *deeds})), hex)

    # The indexes

    def moved(self, piece: str, before: str | None, after: str | None) -> None:
        super().moved(piece, before, after)
        self.memo.clear()
        if before is None:
            self._read(piece)
        for place in filter(None, (before, after)):
            self._recount(place)
        if after is None:
            del self.counters[piece], self.faces[piece]
            self.roster_memo.clear()

    def changed(self, trait: str, subject: str, before: Scalar, after: Scalar) -> None:
        self.memo.clear()
        if trait in _SILENCING:
            self.zone_memo.clear()
            if trait in _OBSCURING:
                self.sight_memo.clear()
            elif trait == c.CARRIED_BY.name:
                self._recount(self.place(subject))
            elif trait == c.MODE.name:
                self.faces[subject] = self._face_up(subject)
        elif trait == c.ACTIVE.name:
            self.chit_kind = self._kind_in_play()
        elif trait in self._on_counter and subject in self.counters:
            self._read(subject)
            self._recount(self.place(subject))

    def _read(self, id: str) -> None:
        self.counters[id] = read_counter(self, id)
        self.faces[id], self.chit_kind = self._face_up(id), self._kind_in_play()
        self.roster_memo.clear()

    def _face_up(self, id: str) -> Face:
        return self.counters[id].deployed if self.deployed(id) else self.counters[id].column

    def _kind_in_play(self) -> str:
        return self.get(c.CHIT, self.get(c.ACTIVE))

    def _rosters(self) -> Mapping[str, Sequence[Counter]]:
        if "divisions" not in self.roster_memo:
            rosters = self.roster_memo["divisions"] = defaultdict(list)
            for _, counter in sorted(self.counters.items()):
                if counter.kind not in (Kind.CHIT, Kind.OTHER) and counter.side in self.seats:
                    rosters[counter.division].append(counter)
        found: Mapping[str, Sequence[Counter]] = self.roster_memo["divisions"]
        return found

    def _recount(self, place: str) -> None:
        if place not in self.atlas.hexes:
            return
        self.zone_memo.clear()
        riding = self.board.traits[c.CARRIED_BY.name]
        units = [id for id in self.stack(place) if self.is_unit(id) and id not in riding]
        for side, stacks in self.held.items():
            if ours := tuple(id for id in units if self.counters[id].side == side):
                stacks[place] = ours
            else:
                stacks.pop(place, None)
        first, second = self.held.values()
        self._units[place] = first.get(place) or second.get(place, ())


def name_of(division: str) -> str:
    return division.partition(":")[2]


class _Remembered:
    """Decorates a function of the table, to keep its answers in one of the table's memos.

    The other arguments must be positional and hashable, and nobody may change an answer.
    """

    def __init__(self, memo: str) -> None:
        self._memo = attrgetter(memo)

    def __call__(self, work: Callable[[Field, *Keys], T]) -> Callable[[Field, *Keys], T]:
        memo_of = self._memo

        def recall(t: Field, *keys: *Keys) -> T:
            memo: dict[object, T] = memo_of(t)
            if (key := (work, keys)) not in memo:
                memo[key] = work(t, *keys)
            return memo[key]

        return update_wrapper(recall, work)


per_position = _Remembered("memo")
per_zones = _Remembered("zone_memo")
per_sight = _Remembered("sight_memo")
per_roster = _Remembered("roster_memo")
