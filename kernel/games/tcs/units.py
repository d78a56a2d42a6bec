"""Chapter 3: a counter's printed values, and a unit as it stands at one moment."""

from collections.abc import Iterable, Sequence
from enum import IntEnum, StrEnum
from fractions import Fraction
from typing import NamedTuple, TypeVar

from attrs import field, frozen

from ...rules import Table, Trait, listed
from . import components as c
from .components import Echelon, Firer, Kind, Side, Target, Traction

T = TypeVar("T")


class Category(StrEnum):
    """3.0. Aircraft and rockets are never on the map."""

    INFANTRY = "infantry"
    WEAPONS = "weapons"
    VEHICLE = "vehicle"
    CARRIER = "carrier"
    SUPPORT = "support"


class Ride(StrEnum):
    NONE = "dismounted"
    INSIDE = "carried"
    TOWED = "towed"
    ON_TOP = "riding"


class State(IntEnum):
    GOOD = 0
    SUPPRESSED = 1
    PARALYZED = 2


GUNS = (Kind.ANTI_TANK, Kind.INFANTRY_GUN, Kind.ANTI_AIR, Kind.ARTILLERY)
TOW_ONLY_ALLOWANCE = 2


class _Usual(NamedTuple):
    """What a position may leave out. Only steps, classes and the guns' morale are the book's."""

    category: Category
    target: Target
    steps: int
    morale: int | None
    fire: int
    range: int
    traction: Traction
    movement: int
    defense: int = 0
    caliber: int = 0


_C, _T, _M = Category, Target, Traction
_USUAL = {
    Kind.INFANTRY: _Usual(_C.INFANTRY, _T.AREA, 5, 4, 4, 6, _M.FOOT, 6),
    Kind.ENGINEER: _Usual(_C.INFANTRY, _T.AREA, 5, 4, 4, 6, _M.FOOT, 6),
    Kind.MACHINE_GUN: _Usual(_C.WEAPONS, _T.AREA, 2, 4, 2, 8, _M.FOOT, 6),
    Kind.MORTAR: _Usual(_C.WEAPONS, _T.AREA, 2, 4, 4, 20, _M.FOOT, 4, caliber=81),
    Kind.ANTI_TANK: _Usual(_C.WEAPONS, _T.BOTH, 1, 3, 3, 5, _M.TOW_ONLY, 2),
    Kind.INFANTRY_GUN: _Usual(_C.WEAPONS, _T.BOTH, 1, 3, 4, 14, _M.TOW_ONLY, 2, caliber=75),
    Kind.ANTI_AIR: _Usual(_C.WEAPONS, _T.BOTH, 1, 3, 3, 8, _M.TOW_ONLY, 2),
    Kind.ARTILLERY: _Usual(_C.WEAPONS, _T.BOTH, 4, 6, 6, 24, _M.TOW_ONLY, 2, caliber=105),
    Kind.ROCKET: _Usual(_C.SUPPORT, _T.BOTH, 1, None, 0, 0, _M.TOW_ONLY, 2, caliber=150),
    Kind.ARMOR: _Usual(_C.VEHICLE, _T.POINT, 1, None, 3, 5, _M.TRACKED, 12, 3),
    Kind.RECON: _Usual(_C.VEHICLE, _T.BOTH, 1, None, 1, 4, _M.WHEELED, 18, 1),
    Kind.TRUCK: _Usual(_C.CARRIER, _T.BOTH, 2, None, 0, 0, _M.WHEELED, 18),
    Kind.HALF_TRACK: _Usual(_C.CARRIER, _T.BOTH, 2, None, 2, 4, _M.TRACKED, 18, 1),
    Kind.AIRCRAFT: _Usual(_C.SUPPORT, _T.BOTH, 1, None, 16, 0, _M.TOW_ONLY, 2),
}


@frozen(eq=False)
class Unit:
    id: str
    side: Side
    kind: Kind
    category: Category
    fire: int
    range: int
    is_point_firer: bool
    is_high_trajectory: bool
    target: Target
    morale: int | None
    defense: int
    steps: int
    traction: Traction
    movement: int
    carrier_movement: int
    carrier_traction: Traction
    caliber: int
    battalion: str
    reach: int = field(init=False)
    """11.1a, 11.1e, 12.1b."""

    @reach.default
    def _reach(self) -> int:
        return 2 * self.range if self.is_point_firer else self.range

    @property
    def is_towable(self) -> bool:
        """24.1a."""
        return self.kind in GUNS or self.traction is Traction.TOW_ONLY


def read_unit(t: Table, id: str) -> Unit:
    def given(trait: Trait[T | None], otherwise: T) -> T:
        value = t.get(trait, id)
        return otherwise if value is None else value

    kind = t.get(c.KIND, id)
    usual = _USUAL[kind]
    caliber, fire, range = given(c.CALIBER, usual.caliber), usual.fire, usual.range
    if kind is Kind.ARTILLERY:  # 24.6b
        fire, range = (4, 14) if caliber < 100 else (6, 24) if caliber <= 130 else (8, 40)
    pierces = kind is Kind.ANTI_TANK or usual.category is Category.VEHICLE
    is_point_firer = given(c.FIRER, Firer.POINT if pierces else Firer.AREA) is Firer.POINT
    lobs = given(c.HIGH_TRAJECTORY, kind in (Kind.MORTAR, Kind.INFANTRY_GUN, Kind.ARTILLERY))
    is_manhandled = usual.traction is Traction.TOW_ONLY and t.get(c.MOVEMENT, id)
    traction = given(c.TRACTION, Traction.FOOT if is_manhandled else usual.traction)
    is_towed = traction is Traction.TOW_ONLY
    has_morale = usual.morale is not None
    return Unit(
        id=id,
        side=Side(t.side(id)),
        kind=kind,
        category=usual.category,
        fire=given(c.FIRE, fire),
        range=given(c.RANGE, range),
        is_point_firer=is_point_firer,
        is_high_trajectory=lobs and not is_point_firer and kind is not Kind.ANTI_AIR,
        target=given(c.TARGET, usual.target),
        morale=given(c.MORALE, usual.morale) if has_morale else None,
        defense=0 if has_morale else given(c.DEFENSE, usual.defense),  # 12.2d
        steps=given(c.STEPS, usual.steps),
        traction=traction,
        movement=TOW_ONLY_ALLOWANCE if is_towed else given(c.MOVEMENT, usual.movement),  # 20.0f
        carrier_movement=t.get(c.CARRIER_MOVEMENT, id),
        carrier_traction=Traction.TRACKED if t.get(c.CARRIER_TRACKED, id) else Traction.WHEELED,
        caliber=caliber,
        battalion=t.get(c.BATTALION, id),
    )


def same_echelon(t: Table, mortar: str, observer: str) -> bool:
    """24.3a. A mortar belongs to the lowest formation named on it, and with none to anyone."""
    chain = (c.REGIMENT, c.BATTALION, c.COMPANY)
    depth = {Echelon.REGIMENT: 1, Echelon.BATTALION: 2}.get(
        t.get(c.ECHELON, mortar) or Echelon.COMPANY, 3
    )
    return all(t.get(it, mortar) in ("", t.get(it, observer)) for it in chain[:depth])


class Troop(NamedTuple):
    """A unit at one moment. Simultaneous fire and the odds both work from these."""

    id: str
    unit: Unit
    hex: str
    steps: int
    moving: bool
    state: State
    fired: bool
    dug_in: bool
    ride: Ride
    hosts: tuple[str, ...]
    motorized: bool
    """On its Integrated Carriers (24.2)."""
    shaken: bool
    """22.0c."""

    @property
    def target(self) -> Target:
        """24.2b."""
        return Target.BOTH if self.motorized else self.unit.target

    @property
    def defense(self) -> int:
        if self.motorized:
            return int(self.unit.carrier_traction is Traction.TRACKED)
        return self.unit.defense

    @property
    def size(self) -> int:
        """The steps that it shows as a target: on Integrated Carriers, theirs (24.2a)."""
        if self.motorized and self.steps:
            return 2 if self.unit.target is Target.AREA and self.steps >= 3 else 1
        return self.steps

    @property
    def drives(self) -> bool:
        return self.motorized or self.unit.category in (Category.VEHICLE, Category.CARRIER)

    @property
    def is_aboard(self) -> bool:
        """Whether a morale result leaves it in Move Mode (17.3c)."""
        return self.motorized or self.ride in (Ride.INSIDE, Ride.TOWED)

    @property
    def is_mobile(self) -> bool:
        """Whether its morale lets it move or flee at will. Its own carriers always may (24.2a)."""
        return self.motorized or not self.state

    @property
    def is_infantry(self) -> bool:
        return self.unit.category is Category.INFANTRY

    @property
    def is_hard(self) -> bool:
        """Whether Point Fire and AT Rolls can be aimed at it."""
        return self.target is not Target.AREA and self.ride is not Ride.INSIDE

    @property
    def traction(self) -> Traction:
        return self.unit.carrier_traction if self.motorized else self.unit.traction

    @property
    def allowance(self) -> int:
        return self.unit.carrier_movement if self.motorized else self.unit.movement


def rounded(value: Fraction | int) -> int:
    """1.4.

    >>> rounded(Fraction(49, 100)), rounded(Fraction(1, 2))
    (0, 1)
    """
    return (2 * value.numerator + value.denominator) // (2 * value.denominator)


def ids_of(troops: Iterable[Troop]) -> list[str]:
    return [it.id for it in troops]


def names(troops: Iterable[Troop]) -> str:
    return listed(ids_of(troops))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + "s" * (number != 1)


def doing(ids: Sequence[str], one: str, several: str) -> str:
    """`A moves`, or `A and B move`."""
    return f"{listed(ids)} {one if len(ids) == 1 else several}"
