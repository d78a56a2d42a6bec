"""A piece's printed values, gathered once."""

from attrs import frozen

from ...rules import Table, owned
from . import components as c
from .components import Armor, Color, Kind, Mobility

_KINDS = {"leader": Kind.LEADER, "hero": Kind.HERO, "chit": Kind.CHIT}
_KINDS |= dict.fromkeys(("aircraft", "helicopter", "pilot", "refugee"), Kind.OTHER)


@frozen
class Gun:
    value: int
    color: Color
    range: int


@frozen
class Face:
    """One side of a counter."""

    direct: Gun | None
    indirect: Gun | None
    defense: int
    armor: Armor
    move: int
    mobility: Mobility

    @property
    def hard(self) -> bool:
        return self.armor is not Armor.SOFT


@frozen
class Counter:
    id: str
    side: str
    kind: Kind
    division: str
    """The subject of its division's traits, such as `nato:8ID`."""
    formation: str
    is_hq: bool
    is_engineer: bool
    deployed: Face
    column: Face

    @property
    def is_divisional(self) -> bool:
        """White-striped or unstriped."""
        return self.formation in (c.NO_STRIPE, c.WHITE_STRIPE)

    @property
    def on_foot(self) -> bool:
        """A leg unit, by its deployed side."""
        return self.deployed.mobility is Mobility.LEG

    def serves(self, other: "Counter") -> bool:
        """2.0: both are of one formation, or either belongs to all of their division."""
        return self.division == other.division and (
            self.is_divisional or other.formation in (self.formation, c.NO_STRIPE)
        )


def read_counter(t: Table, id: str) -> Counter:
    side, type = t.side(id), t.get(c.TYPE, id)
    fire, color, reach = t.get(c.FIRE, id), t.get(c.COLOR, id) or Color.RED, t.get(c.RANGE, id)
    direct = None if fire is None else Gun(fire, color, reach)
    second = t.get(c.INDIRECT_FIRE, id)
    indirect = None if second is None else Gun(second, Color.BLACK, t.get(c.INDIRECT_RANGE, id))
    if color is Color.BLACK:
        direct, indirect = None, direct
    defense, armor, mobility = t.get(c.DEFENSE, id), t.get(c.ARMOR, id), t.get(c.MOBILITY, id)
    column_defense, worn = t.get(c.COLUMN_DEFENSE, id), 2 * t.get(c.CHOBHAM_DEPLETED, id)
    return Counter(
        id,
        side,
        t.get(c.KIND, id) or _KINDS.get(type, Kind.UNIT),
        owned(side, t.get(c.DIVISION, id) or side),
        t.get(c.FORMATION, id),
        type == "headquarters" or t.get(c.HQ, id),
        type == "engineer" or "Eng" in t.board.placed[id].name,
        Face(direct, indirect, defense + worn, armor, t.get(c.DEPLOYED_MOVE, id), mobility),
        Face(
            _column_gun(t, id, direct),
            None,
            (defense if column_defense is None else column_defense) + worn,
            t.get(c.COLUMN_ARMOR, id) or armor,
            t.get(c.MOVE, id),
            t.get(c.COLUMN_MOBILITY, id) or mobility,
        ),
    )


def _column_gun(t: Table, id: str, front: Gun | None) -> Gun | None:
    value = t.get(c.COLUMN_FIRE, id)
    if value is None and front is None:
        return None
    front = front or Gun(0, Color.RED, 1)
    return Gun(
        front.value if value is None else value,
        t.get(c.COLUMN_COLOR, id) or front.color,
        t.get(c.COLUMN_RANGE, id) or front.range,
    )
