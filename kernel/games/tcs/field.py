"""The table for this game. It keeps each unit's state, and where smoke, light and shells fall."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from ...rules import GAME, Atlas, Board, Scalar, Setup, Table, Trait, owned
from . import components as c
from .charts import Tables
from .components import Barrage, Mode, Phase, Side
from .ground import Ground, ground_of
from .units import Category, Ride, State, Troop, read_unit

NIGHT_VISIBILITY = 2
ILLUM_RADIUS, MORTAR_ILLUM_RADIUS = 5, 3

_STAFFS: dict[str, str] = {side: owned(side, c.STAFF) for side in Side}
_STATE = (
    *(c.MODE, c.LOST, c.SUPPRESSED, c.PARALYZED, c.SHAKEN),
    *(c.FIRED, c.DUG_IN, c.MOUNTED_ON, c.MOTORIZED),
)
_SKY = (c.SMOKE, c.MORTAR_SMOKE, c.ILLUM, c.MORTAR_ILLUM, c.BARRAGES, c.MINEFIELD, c.NIGHT)
_STATE_NAMES = frozenset(it.name for it in _STATE)
_SKY_NAMES = frozenset(it.name for it in (*_SKY, c.TWILIGHT, c.VISIBILITY, c.WEATHER_VISIBILITY))


class Light(NamedTuple):
    """All that limits how far a line of sight reaches."""

    night: bool
    twilight: bool
    visibility: int | None
    """7.0, 26.1c. None is unlimited."""
    weather_visibility: int | None
    lit: frozenset[str]


class Conditions:
    """What the markers and the hour do to each hex. A change to any of them makes a new one."""

    def __init__(self, t: Table) -> None:
        within = t.atlas.within
        self.night = t.get(c.NIGHT)
        self.twilight = t.get(c.TWILIGHT) and not self.night
        ringed = (hex for marker in t.having(c.SMOKE) for hex in within(marker, 1))
        self.smoke = frozenset((*ringed, *t.having(c.MORTAR_SMOKE)))
        """19.3b, 19.3c."""
        flares = ((c.ILLUM, ILLUM_RADIUS), (c.MORTAR_ILLUM, MORTAR_ILLUM_RADIUS))
        lit = (hex for it, radius in flares for at in t.having(it) for hex in within(at, radius))
        self.lit = frozenset(lit if self.night else ())
        """26.2b."""
        given, weather = t.get(c.VISIBILITY), t.get(c.WEATHER_VISIBILITY)
        visibility = NIGHT_VISIBILITY if given is None and self.night else given
        self.light = Light(self.night, self.twilight, visibility, weather, self.lit)
        self.zones: dict[str, list[Barrage]] = {}
        """The markers in whose Attack Zone each hex lies."""
        self.fringes: dict[str, list[Barrage]] = {}
        """The markers that attack each hex at half strength (18.5a)."""
        for at in t.having(c.BARRAGES):
            for barrage in t.get(c.BARRAGES, at):
                for hex in within(at, barrage.radius + (not barrage.rocket)):
                    is_inside = t.atlas.distance(at, hex) <= barrage.radius
                    (self.zones if is_inside else self.fringes).setdefault(hex, []).append(barrage)
        self.curtains = frozenset(
            hex for hex, markers in self.zones.items() if any(it.continuous for it in markers)
        )
        """Continuous Fire Attack Zones, which block sight as smoke does (18.6b)."""
        self.mines = frozenset(t.having(c.MINEFIELD))
        self.memo: dict[Any, Any] = {}
        """For whatever follows from these conditions and the map alone."""


class Field(Table):
    def __init__(
        self, setup: Setup, atlas: Atlas, options: Mapping[str, str], board: Board
    ) -> None:
        super().__init__(setup, atlas, options, board)
        playing = [id for id in sorted(board.places) if self.side(id) in tuple(Side)]
        self.units = {id: read_unit(self, id) for id in playing}
        self.roster = {side: [id for id in playing if self.side(id) == side] for side in Side}
        self._troops: dict[str, Troop] = {}
        self._on_map: dict[Side, list[Troop]] = {}
        self._at: dict[tuple[str | None, Side], list[Troop]] = {}
        self._occupied: dict[Side, list[str]] = {}

    @cached_property
    def conditions(self) -> Conditions:
        return Conditions(self)

    @cached_property
    def tables(self) -> Tables:
        return Tables(self.charts)

    @cached_property
    def ground(self) -> Ground:
        return ground_of(self.atlas, self.charts["terrain"], self.setup.rules["contour-interval"])

    @property
    def turn(self) -> int:
        return self.get(c.TURN)

    @property
    def phasing(self) -> Side:
        return self.get(c.SIDE)

    @property
    def uses_command(self) -> bool:
        """6.1."""
        return self.options["command"] != "none"

    @property
    def offers_every_trigger(self) -> bool:
        """Even one that nobody may answer, where a transcript may record a mistake."""
        return self.options["triggers"] == "all"

    def is_acting(self, side: Side) -> bool:
        return side is self.phasing and self.get(c.PHASE) is Phase.ACTION

    def is_unassigned(self, id: str) -> bool:
        """6.3. It is the owner's secret."""
        if not self.uses_command:
            return False
        if self.get(c.UNASSIGNED, id):
            return True
        return self.get(c.PRELIMINARY, id) and not self._has_dug_in_short(id)

    def _has_dug_in_short(self, id: str) -> bool:
        """6.6e: a defender short of its ground is not moving until it leaves its holes."""
        sheets = self.get(c.SHEETS, self.staff(self.side(id))) if self.get(c.DUG_IN, id) else ()
        return any(id in task.en_route for sheet in sheets for task in sheet.tasks)

    def staff(self, side: str) -> str:
        return _STAFFS[side]

    def box_of(self, id: str) -> str:
        """The formation whose Battalion or Vehicle Morale a unit shares, if any (17.1c, 17.8f)."""
        unit = self.units[id]
        formation = owned(unit.side, unit.battalion)
        return formation if unit.battalion and self.get(c.MORALE_BOX, formation) else ""

    def troop(self, id: str) -> Troop:
        if id not in self._troops:
            self._troops[id] = self._troop(id)
        return self._troops[id]

    def troops(self, ids: Iterable[str]) -> list[Troop]:
        """Those of these units that are still on the map."""
        places, hexes, known = self.board.places, self.atlas.hexes, self._troops
        return [known[id] if id in known else self.troop(id) for id in ids if places[id] in hexes]

    def at(self, hex: str, side: Side) -> list[Troop]:
        """This list is shared, as those of `on_map` and `occupied` are."""
        if (hex, side) not in self._at:
            ids = self.stack(hex)
            self._at[hex, side] = [self.troop(id) for id in ids if self.units[id].side is side]
        return self._at[hex, side]

    def on_map(self, side: Side) -> list[Troop]:
        if side not in self._on_map:
            self._on_map[side] = self.troops(self.roster[side])
        return self._on_map[side]

    def occupied(self, side: Side) -> list[str]:
        if side not in self._occupied:
            self._occupied[side] = sorted({it.hex for it in self.on_map(side)})
        return self._occupied[side]

    def passengers(self, hosts: Iterable[str]) -> list[Troop]:
        wanted, mounted = set(hosts), self.board.traits[c.MOUNTED_ON.name]
        return [self.troop(id) for id in sorted(mounted) if wanted & {*self.troop(id).hosts}]

    def whereabouts(self, id: str) -> str:
        """A unit's hex, or else the first at which it may enter, if it has one."""
        place = self.place(id)
        return place if place in self.atlas else self.get(c.ENTRY, id).strip().partition(" ")[0]

    def named(self, hex: str) -> str:
        name = self.atlas.hexes[hex].name
        return f"{hex} ({name})" if name else hex

    def mark(self, trait: Trait[Any], value: Any, subjects: Iterable[str]) -> None:
        for subject in subjects:
            self.set(trait, value, subject)

    def add(self, trait: Trait[Any], amount: Any, subject: str = GAME) -> None:
        self.set(trait, self.get(trait, subject) + amount, subject)

    def moved(self, piece: str, before: str | None, after: str | None) -> None:
        super().moved(piece, before, after)
        self._forget(piece, before, after)
        self._occupied.pop(self.units[piece].side, None)

    def changed(self, trait: str, subject: str, before: Scalar, after: Scalar) -> None:
        if trait in _STATE_NAMES:
            self._forget(subject, self.board.places[subject])
        elif trait in _SKY_NAMES:
            vars(self).pop("conditions", None)

    def _forget(self, id: str, *places: str | None) -> None:
        side = self.units[id].side
        self._troops.pop(id, None)
        self._on_map.pop(side, None)
        for place in places:
            self._at.pop((place, side), None)

    def _troop(self, id: str) -> Troop:
        unit, get = self.units[id], self.get
        hosts = tuple(get(c.MOUNTED_ON, id).split())
        ride = Ride.NONE
        if hosts and self.units[hosts[0]].category is Category.VEHICLE:
            ride = Ride.ON_TOP
        elif hosts:
            ride = Ride.TOWED if unit.is_towable else Ride.INSIDE
        state = State.PARALYZED if get(c.PARALYZED, id) else State(get(c.SUPPRESSED, id))
        return Troop(
            id,
            unit,
            self.board.places[id],
            unit.steps - get(c.LOST, id),
            get(c.MODE, id) is Mode.MOVE,
            state,
            get(c.FIRED, id),
            get(c.DUG_IN, id),
            ride,
            hosts,
            get(c.MOTORIZED, id),
            get(c.SHAKEN, id),
        )
