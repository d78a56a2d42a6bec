"""15.2 and 15.3: an Overwatch Trigger, and who may answer it. Nothing here changes the board."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from attrs import Factory, define, frozen

from ...rules import Objections, Refused
from . import components as c
from .charts import Cover
from .components import Kind, Side
from .field import Field
from .losses import Toll
from .sight import sees
from .spotting import Look, eye_for, spots, unspotted
from .targeting import cannot_hurt, cannot_pierce, cannot_roll, no_weapon
from .units import Category, Troop

AREA, POINT, ROLL, FLEE = "", "-point", "-roll", "flee"
"""The kinds of answer. Each fire's is the ending of its verb."""


class Arrival(NamedTuple):
    """A stack as it enters a hex."""

    side: Side
    ids: tuple[str, ...]
    """With their passengers."""
    origin: str
    hex: str
    road: bool = False
    depth: int = 0
    """How many retreats are under way, this one included."""

    def present(self, t: Field) -> list[Troop]:
        return [it for it in t.troops(self.ids) if it.hex == self.hex]


class Cycle(StrEnum):
    MOVEMENT = "movement"
    FIRE = "fire"
    RETURN = "return"
    RECOVERY = "recovery"
    FINAL = "final"


@frozen
class Trigger:
    cycle: Cycle
    side: Side
    """Whose units offer it."""
    ids: tuple[str, ...]
    across: str = ""
    """The hex that a mover left, or that is about to be assaulted."""
    road: bool = False
    is_point_fire: bool = False
    may_flee: bool = False
    """Whether the defenders of an assault may retreat instead (22.0)."""
    barred: tuple[str, ...] = ()
    """The units that may not answer (15.2c)."""
    watched: frozenset[str] = frozenset()
    """The hexes that may not (15.3i)."""
    is_bottleneck: bool = False
    depth: int = 0


@define
class Reply:
    """What has been done about a trigger so far."""

    t: Field
    trigger: Trigger
    hex: str = ""
    """That is fired at."""
    source: str = ""
    """That fires."""
    used: dict[str, tuple[str, ...]] = Factory(dict)
    toll: Toll = Factory(Toll)

    @property
    def side(self) -> Side:
        return self.trigger.side.enemy

    @property
    def hexes(self) -> list[str]:
        if self.hex:
            return [self.hex] * bool(self.t.at(self.hex, self.trigger.side))
        return sorted({it.hex for it in self.t.troops(self.trigger.ids)})

    def look(self, hex: str, hexside: bool, targets: Sequence[str] = ()) -> Look:
        """15.2b, 15.2c. Only a mover is spotted on a hexside, and not an assault (15.2f)."""
        trigger, ground = self.trigger, self.t.ground
        cover, is_moving = ground.cover[hex], trigger.cycle is Cycle.MOVEMENT
        also = trigger.across if is_moving and (hexside or cover >= Cover.PARTLY) else ""
        if hexside and also:
            cover = ground.hexside_cover(also, hex)
        firing = trigger.ids if trigger.cycle in (Cycle.FIRE, Cycle.RETURN) else ()
        subjects, on_road = tuple(targets) or trigger.ids, trigger.ids if trigger.road else ()
        return Look(hex, trigger.side, cover, subjects, on_road, firing, also, not hexside)

    def out_of_turn(self, troop: Troop, kind: str) -> Objections:
        trigger, id = self.trigger, troop.id
        if trigger.cycle is Cycle.FINAL and troop.hex != trigger.across:
            yield Refused("15.2f", f"only units in {trigger.across} may answer")
        if self.source not in ("", troop.hex):
            yield Refused("15.0", f"the stack in {self.source} has answered this trigger")
        if id in trigger.barred or self.t.get(c.RETREATING, id):
            yield Refused("15.2c", f"{id} is moving, and cannot answer the fire that it drew")
        if troop.hex in trigger.watched:
            yield Refused("15.3i", f"the stack in {troop.hex} has fired in this impulse")
        if kind != ROLL and any(id in self.used.get(it, ()) for it in (AREA, POINT)):
            yield Refused("15.2g", f"{id} has fired at this trigger")

    def unready(self, troop: Troop, hex: str) -> Objections:
        t, id, kind = self.t, troop.id, troop.unit.kind
        if troop.hosts:
            yield Refused("9.1e", f"{id} is mounted")
        elif troop.moving:
            yield Refused("9.1c", f"{id} is in Move Mode")
        if troop.state:
            yield Refused("15.3a", f"{id} is {troop.state.name.capitalize()}")
        if kind is Kind.MORTAR and (troop.fired or t.get(c.SHOT, id)):
            yield Refused("24.3b", f"{id} is a mortar, and has fired")
        is_limited = self.trigger.cycle not in (Cycle.RECOVERY, Cycle.FINAL)
        is_far = troop.fired and t.ground.distance(troop.hex, hex) > 1
        if is_limited and is_far and kind is not Kind.MACHINE_GUN:  # 15.3c
            yield Refused("15.3b", f"{id} is marked Fired, and answers only next to it")

    def unseen(self, troop: Troop, look: Look) -> Objections:
        t = self.t
        if not (eye := eye_for(t, troop, look)):
            if troop.unit.kind is Kind.MORTAR:
                yield Refused("24.3a", f"{troop.id} has no observer who sees the trigger")
            elif sees(t, troop.hex, look.hex):
                yield Refused("15.2c", f"{troop.id} cannot see {look.also}, which the stack left")
            else:
                yield Refused("15.2b", f"{troop.id} has no line of sight to {look.hex}")
        else:
            yield from unspotted(t, eye, look, "15.2")

    def against(
        self, troop: Troop, kind: str, hex: str, hexside: bool, targets: Sequence[str] = ()
    ) -> Objections:
        t = self.t
        yield from self.out_of_turn(troop, kind)
        yield from self.unready(troop, hex)
        if kind == ROLL:
            yield from cannot_roll(t, troop, hex)
        else:
            yield from no_weapon(t, troop, hex, point=kind == POINT)
        if kind == POINT:
            yield from cannot_pierce(troop, t.troops(targets))
        elif kind == AREA:
            yield from cannot_hurt(t, troop, hex)
        yield from self.unseen(troop, self.look(hex, hexside))
        if targets and t.options["spotting-per-hex"] == "unit":
            for target in targets:
                yield from self.unseen(troop, self.look(hex, hexside, [target]))

    def cannot_withdraw(self, troop: Troop) -> Objections:
        """15.2h."""
        yield from self.out_of_turn(troop, FLEE)
        if troop.unit.category is not Category.VEHICLE:
            yield Refused("15.2h", f"{troop.id} is not a vehicle")
        elif troop.fired:
            yield Refused("17.4", f"{troop.id} is marked Fired")
        elif not any(spots(self.t, troop, self.look(it, False)) for it in self.hexes):
            yield Refused("15.2b", f"{troop.id} has not spotted the fire")

    def able(self) -> dict[str, dict[str, list[str]]]:
        """For each kind of fire and each hex, the units that could answer."""
        t, found = self.t, dict[str, dict[str, list[str]]]()
        for hex in self.hexes:
            across, cover = self.trigger.across, t.ground.cover[hex]
            # A hexside that is no barer than the hex shows nothing more.
            ways = (
                (False, True)
                if across and t.ground.hexside_cover(across, hex) < cover
                else (False,)
            )
            hard = [(it.id,) for it in t.at(hex, self.trigger.side) if it.is_hard]
            for troop in watchers(t, self.side, hex):
                if self.source not in ("", troop.hex):
                    continue
                kinds = {
                    AREA: True,
                    POINT: hard and troop.unit.is_point_firer,
                    ROLL: hard and t.ground.distance(troop.hex, hex) <= 1,
                }
                for kind in (it for it in kinds if kinds[it] and it not in self.used):
                    choices = product(ways, hard if kind else [()])
                    if any(not any(self.against(troop, kind, hex, *it)) for it in choices):
                        found.setdefault(kind, {}).setdefault(hex, []).append(troop.id)
        return found

    def able_to_withdraw(self) -> list[str]:
        """Vehicles that share riders go together or not at all."""
        t = self.t
        vehicles = (it for it in t.on_map(self.side) if it.unit.category is Category.VEHICLE)
        free = [it.id for it in vehicles if not any(self.cannot_withdraw(it))]
        held = {id for it in t.passengers(free) if not {*it.hosts} <= {*free} for id in it.hosts}
        return [id for id in free if id not in held]


def watchers(t: Field, side: Side, hex: str) -> Iterator[Troop]:
    """A quick sifting, to spare the objections: those that might answer a trigger in a hex."""
    distance, troops = t.ground.distance, t.on_map(side)
    for it in troops:
        if it.moving or it.state or distance(it.hex, hex) > max(1, it.unit.reach):
            continue
        if it.unit.kind is not Kind.MORTAR:
            if sees(t, it.hex, hex):
                yield it
        elif not it.fired and any(sees(t, at, hex) for at in t.occupied(side)):
            yield it
