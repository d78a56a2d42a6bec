"""Rules 13.1 to 13.6, 13.20, 13.26 and 13.27: who may attack or probe what."""

from collections.abc import Sequence

from ...rules import (
    HEX,
    PIECE,
    Flag,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Refused,
    SomeOf,
)
from . import claims
from . import components as c
from .components import Arm, Side
from .stacking import bad_company, crowding
from .supply import supplied
from .theater import Theater
from .units import not_ours, not_ready

ARTILLERY_RANGE = 2


class Attacks:
    """The forms of an attack and of a probe."""

    def __init__(self, t: Theater) -> None:
        self.t = t
        self.side = t.phasing
        self._guns = t.on_map(self.side, Arm.ARTILLERY) if self.side is Side.SOVIET else ()

    def forms(self) -> tuple[Form, Form]:
        attack = Form(
            "attack",
            "13.1",
            OneOf("hex", HEX, self._targets, self._against_target),
            SomeOf("unit", PIECE, self._in_reach, self._against_unit, lead="with"),
            Flag("spetsnaz", self._against_spetsnaz),
            claims=claims.ALL,
            settled_by="combat",
        )
        probe = Form(
            "probe",
            "13.27",
            OneOf("hex", HEX, self._gaps, self._against_gap),
            SomeOf("unit", PIECE, self._in_reach, self._against_unit, lead="with"),
        )
        return attack, probe

    def _targets(self, _: Order) -> Sequence[str]:
        t, enemy = self.t, self.side.enemy
        guns = map(t.place, self._guns)
        in_range = {hex for gun in guns for hex in t.ground.within(gun, ARTILLERY_RANGE)}
        return [hex for hex in t.occupied(enemy) if t.in_enemy_zone(enemy, hex) or hex in in_range]

    def _gaps(self, _: Order) -> Sequence[str]:
        t = self.t
        contested = t.zone[Side.SOVIET].mask & t.zone[Side.NATO].mask
        return t.ground.where(contested & ~(t.load[Side.SOVIET].mask | t.load[Side.NATO].mask))

    def _in_reach(self, so_far: Order) -> Sequence[str]:
        t, target = self.t, so_far.one("hex")
        near = [id for hex in t.atlas.neighbours[target] for id in t.stack(hex)]
        ids = [id for id in near if t.units[id].side is self.side]
        if so_far.verb == "attack":
            in_range = t.ground.within(target, ARTILLERY_RANGE)
            ids += [id for id in self._guns if t.place(id) in in_range and id not in near]
        return sorted(ids)

    def _against_target(self, _: Order, hex: str) -> Objections:
        if not self.t.has_units(self.side.enemy, hex):
            yield Impossible("13.1", f"{hex} holds no enemy units")

    def _against_gap(self, _: Order, hex: str) -> Objections:
        if self.t.stack(hex):
            yield Impossible("13.27", f"{hex} is not empty")
        if not self.t.in_enemy_zone(self.side, hex):
            yield Refused("13.27", f"{hex} is in no enemy zone of control")

    def _against_spetsnaz(self, _: Order, __: str) -> Objections:
        if self.side is not Side.SOVIET:
            yield Impossible("13.19", "only the Soviet side has Spetsnaz")
        if not self.t.get(c.SPETSNAZ):
            yield Refused("13.19", "all seven Spetsnaz markers have been used")

    def _against_unit(self, so_far: Order, id: str) -> Objections:
        t, target, ids = self.t, so_far.one("hex"), (*so_far.some("unit"), id)
        yield from not_ours(t, id, "13.1")
        yield from self._out_of_reach(id, target, probing=so_far.verb == "probe")
        yield from not_ready(t, id, "attack")
        if is_soviet_artillery(t, id) and not supplied(t, id):
            yield Refused("10.9", f"{id} is artillery out of supply, and may not attack")
        yield from self._already_fought(ids, target)
        if so_far.verb == "probe":
            yield from crowding(t, ids, target)
        elif not t.factors[id][0]:
            yield Refused("2.9", f"{id} has no attack factor")
        if len(ids) > 1:
            yield from bad_company(t, ids, "attack")

    def _out_of_reach(self, id: str, target: str, *, probing: bool) -> Objections:
        t, hex = self.t, self.t.place(id)
        distance, is_water = t.atlas.distance(hex, target), t.ground.is_water
        if distance == 1:
            if is_water(hex, target):
                yield Impossible("12.14", f"the sea lies between {hex} and {target}")
        elif probing or not is_soviet_artillery(t, id):
            rule = "13.27" if probing else "13.1"
            yield Refused(rule, f"{id}, in {hex}, is not next to {target}")
        elif distance > ARTILLERY_RANGE:
            yield Refused("13.20", f"{id} is {distance} hexes from {target}, and its range is 2")
        elif t.in_enemy_zone(self.side, hex):
            yield Refused("13.20", f"{id} is in an enemy zone, and may not fire at range")
        else:
            between = set(t.atlas.neighbours[hex]) & set(t.atlas.neighbours[target])
            if all(is_water(hex, it) or is_water(it, target) for it in between):
                yield Refused("12.14", f"the sea lies between {hex} and {target}")

    def _already_fought(self, ids: Sequence[str], target: str) -> Objections:
        t, id = self.t, ids[-1]
        momentum = t.get(c.MOMENTUM, id)
        if t.get(c.ATTACKED, id) and not momentum:
            only = "its one momentum attack must come straight after its first advance"
            yield Refused("13.4", f"{id} has attacked this phase, and {only}")
        elif momentum != t.get(c.MOMENTUM, ids[0]):
            fresh, other = (id, ids[0]) if momentum else (ids[0], id)
            reason = f"{other} did not advance with {fresh}, and may not join its momentum attack"
            yield Refused("13.26", reason)
        elif momentum:
            if not supplied(t, id):
                yield Refused("13.26", f"{id} is out of supply, and has no momentum")
            if t.atlas.distance(t.place(id), target) > 1:
                yield Refused("13.26", "artillery may not fire at range in a momentum attack")
        elif t.stack(target) and all(t.get(c.DEFENDED, it) for it in t.stack(target)):
            yield Refused("13.4", f"the units in {target} have been attacked this phase")


def is_soviet_artillery(t: Theater, id: str) -> bool:
    unit = t.units[id]
    return unit.arm is Arm.ARTILLERY and unit.side is Side.SOVIET
