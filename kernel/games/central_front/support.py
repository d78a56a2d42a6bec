"""Section 10: which artillery, helicopters and Air Points may join a combat, and at what cost."""

from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from ...rules import (
    PIECE,
    Flag,
    Form,
    Impossible,
    Number,
    Objections,
    OneOf,
    Order,
    Question,
    Refused,
    SomeOf,
    Working,
    listed,
)
from . import components as c
from .activation import not_on_map
from .air import air_points
from .battle import Battle, Support, firing_defenders, is_direct
from .components import EXHAUSTED, Arm, Box, Side
from .friction import Wear, gain, wear
from .front import Front
from .stacking import is_crowded


@frozen
class Fire:
    """One side's view of a combat, as far as it has been declared."""

    t: Front
    battle: Battle
    side: Side
    wear: Callable[[str], Wear]

    @property
    def is_attacking(self) -> bool:
        return self.side is self.battle.side

    @property
    def support(self) -> Support:
        return self.battle.attacking if self.is_attacking else self.battle.defending

    @property
    def troops(self) -> Sequence[str]:
        if self.is_attacking:
            return self.battle.troops
        return self.t.troops_among(self.battle.defenders)

    def in_range(self) -> list[str]:
        """The units that might give support. The objections have the last word."""
        t, target = self.t, self.battle.target
        guns = map(t.units.__getitem__, t.support_among(t.on_map(self.side)))
        near = [
            it.id for it in guns if t.atlas.distance(t.place(it.id), target) <= max(it.range, 1)
        ]
        return near + t.friends(self.side, Box.OFF_MAP)

    def against_firing(self, id: str) -> Objections:
        t = self.t
        if id in self.battle.defenders and not self.is_attacking:
            yield Impossible("10.1", f"{id} is under attack, and defends without being named")
        yield from self._against_any_part(id)
        if self.side is Side.PACT and self._is_indirect(id):
            if escort := t.troops_among(t.stack(t.place(id))):
                reason = f"{id} is stacked with {listed(escort)}, and may not fire indirectly"
                yield Refused("10.23", reason)
            if self.is_attacking and self.battle.kind != "prepared":
                yield Refused("10.23", f"{id} may fire indirectly only in a prepared attack")

    def against_release(self, id: str) -> Objections:
        """10.41: of chemicals or smoke."""
        t = self.t
        if t.units[id].arm is Arm.HELICOPTER:
            yield Refused("10.47", f"{id} is a helicopter, and releases no chemicals or smoke")
        yield from self._against_any_part(id)
        if id in self.battle.defenders and not is_direct(t, self.battle, id):
            yield Refused("10.13", f"{id} is under attack with no troops, and cannot fire")
        is_firing = id in self.support.fire or id in firing_defenders(t, self.battle)
        if is_firing and self.wear(id).level == EXHAUSTED - 1:
            yield Refused("10.33", f"{id} has four FP's, and may not both fire and release agents")

    def against_chemicals(self) -> Objections:
        t = self.t
        if not (worth := t.exclusive.chemicals(t, self.side)).value:
            yield Refused(worth.rule, f"{self.side.label} may not use chemicals on turn {t.turn}")
        if self.side is Side.NATO and self.battle.target in t.ground.cities:
            w = Working()
            w.rests_on("chemical-city")
            w.count("10.48", f"{self.battle.target} is a city", True)
            yield Refused("10.48", "NATO may not release chemicals into a city", w)

    def against_air(self, points: int) -> Objections:
        t, side = self.t, self.side
        if t.get(c.SUPERIORITY) is not side:
            yield Refused("10.6", f"{side.label} does not have air superiority")
        elif points > (left := air_points(t, side)):
            yield Refused("10.61", f"that takes {points} Air Points, and {side.label} has {left}")
        if self.battle.kind == "march" and (self.is_attacking or side is Side.PACT):
            yield Refused("10.65", f"{side.label} may not use Air Points in this march attack")
        if not self.is_attacking:
            yield from t.exclusive.unsupported(t, self.battle)

    def _is_indirect(self, id: str) -> bool:
        return self.t.units[id].arm is Arm.ARTILLERY and not is_direct(self.t, self.battle, id)

    def _against_any_part(self, id: str) -> Objections:
        t, unit, hex = self.t, self.t.units[id], self.t.place(id)
        if unit.side is not self.side or not unit.is_support:
            yield Impossible("10.0", f"{id} is no {self.side.label} artillery or helicopter")
        if hex != Box.OFF_MAP:
            yield from not_on_map(t, id, "10.0")
        yield from t.exclusive.against_fire(t, id, self.battle.target)
        level, is_flipped = self.wear(id)
        if level >= EXHAUSTED:
            yield Refused("10.33", f"{id} has five FP's, and may give no support")
        elif is_flipped and t.options["flipped-support"] == "no":
            yield Refused("5.25", f"{id} is on its FP side, and may give no support")
        if hex != Box.OFF_MAP and hex != self.battle.target and is_crowded(t, hex):
            yield Refused("7.0", f"{id} is in {hex}, which is over the stacking limit")
        if not is_direct(t, self.battle, id):
            yield from self._against_from_afar(id)

    def _against_from_afar(self, id: str) -> Objections:
        t, battle, unit, hex = self.t, self.battle, self.t.units[id], self.t.place(id)
        is_gun = unit.arm is Arm.ARTILLERY
        if not self.is_attacking:
            yield from t.exclusive.unsupported(t, battle)
        if hex in t.atlas:
            if (distance := t.atlas.distance(hex, battle.target)) > unit.range:
                reason = (
                    f"{id} is {distance} hexes from {battle.target}, with a range of {unit.range}"
                )
                yield Refused("10.21" if is_gun else "10.51", reason)
            holders = t.controllers(self.side, hex, battle.lapsed if self.is_attacking else ())
            involved = (*battle.defenders, *battle.troops) if is_gun else ()
            if others := [it for it in holders if it not in involved]:  # 10.22
                yield Refused("10.2" if is_gun else "10.53", f"{id} is in the zone of {others[0]}")
        if self.side is Side.NATO:
            here = (t.units[it] for it in battle.defenders if not self.is_attacking)
            if len({it.nation for it in here if not it.is_fixed}) > 1:
                yield Refused("8.85", "a stack of two nations may have no support from outside")
        for other in map(t.units.__getitem__, self.troops):
            if other.nation is not unit.nation:
                reason = f"{id} may not support {other.id}, which is of another nation"
                yield Refused("10.24" if is_gun else "10.54", reason)
            is_divisional = self.side is Side.PACT and is_gun and unit.division and other.division
            if is_divisional and unit.division != other.division:
                yield Refused("10.23", f"{id} may not support {other.id}, of another division")


def agent_parts(fire: Callable[[Order], Fire], *, smoke: bool) -> list[OneOf]:
    """The parts of an order that release chemicals and smoke."""

    def guns(so_far: Order) -> Sequence[str]:
        return fire(so_far).in_range()

    def against_gas(so_far: Order, id: str) -> Objections:
        yield from fire(so_far).against_chemicals()
        yield from fire(so_far).against_release(id)

    def against_air_gas(so_far: Order, _: str) -> Objections:
        yield from fire(so_far).against_chemicals()
        yield from fire(so_far).against_air(1)

    def against_smoke(so_far: Order, id: str) -> Objections:
        return fire(so_far).against_release(id)

    parts = [OneOf("gun", PIECE, guns, against_gas, lead="chemicals", optional=True)]
    if smoke:
        parts.append(OneOf("smoker", PIECE, guns, against_smoke, lead="smoke", optional=True))
    return [*parts, Flag("air-chemicals", against_air_gas)]


def air_part(t: Front, side: Side, fire: Callable[[Order], Fire]) -> Number:
    def unless(so_far: Order, points: str) -> Objections:
        if not int(points):
            yield Impossible("10.63", "commit at least one Air Point, or leave `air` out")
        yield from fire(so_far).against_air(int(points) + so_far.flag("air-chemicals"))

    def among(_: Order) -> range:
        return range(1, air_points(t, side) + 1)

    return Number("points", among, unless, lead="air", optional=True)


async def offer_support(t: Front, battle: Battle) -> Battle:
    """Step 3 of a combat."""
    side = battle.side.enemy

    def fire(so_far: Order) -> Fire:
        declared = evolve(battle, defending=Support.of(t, so_far))
        return Fire(t, declared, side, lambda id: wear(t, id))

    def is_empty(order: Order) -> Objections:
        if not any(order.picks.values()):
            yield Impossible("8.0", "name some support, or `decline`")

    idle = fire(Order("support"))
    near = idle.in_range()
    guns = [id for id in near if not next(idle.against_firing(id), None)]
    has_gas = not next(idle.against_chemicals(), None) and any(
        not next(idle.against_release(id), None) for id in near
    )
    if not (guns or has_gas or not next(idle.against_air(1), None)):
        return battle
    units = SomeOf(
        "unit", PIECE, lambda _: guns, lambda _, id: idle.against_firing(id), optional=True
    )
    parts = units, *agent_parts(fire, smoke=False), air_part(t, side, fire)
    forms = Form("support", "8.0", *parts, check=is_empty), Form("decline", "8.0")
    prompt = f"{listed(battle.troops)} against {t.named(battle.target)}. Support the defense?"
    asked = Question(side, "support", battle.target, prompt, "8.0", forms, default="decline")
    return fire(await t.ask(asked)).battle


def use_air(t: Front, side: Side, support: Support) -> None:
    """10.61, 10.64. Points that a side was wrongly allowed do not come out of its enemy's."""
    if (used := support.air + support.air_chemicals) and (left := air_points(t, side)):
        t.set(c.AIR_POINTS, max(0, left - used))


def tire(t: Front, battle: Battle, in_the_hex: Sequence[str]) -> None:
    """9.12, 10.3, 10.32: after the result. `in_the_hex` are the `firing_defenders`."""
    for id in in_the_hex:
        w = Working()
        if t.units[id].arm is Arm.HELICOPTER:
            w.rests_on("escorted-heli")
        gain(t, [id], 1, "9.12", "for firing", w)
    for support in (battle.attacking, battle.defending):
        gain(t, support.fire, 1, "9.12", "for firing")
        releasing = dict.fromkeys(filter(None, (support.chemicals, support.smoke)))  # 10.42
        for id in releasing:
            w = Working()
            w.uses("pieces", id)  # Its range.
            gain(t, [id], 1, "10.32", "for releasing chemicals or smoke", w)
