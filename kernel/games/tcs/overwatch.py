"""Chapter 15: triggers, and the one stack that may answer each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING

from attrs import Factory, define, frozen

from ...rules import (
    HEX,
    PIECE,
    Flag,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Question,
    Refused,
    SomeOf,
    Working,
)
from . import claims, retreat
from . import components as c
from .ammunition import no_shells
from .charts import Cover
from .components import Kind, Side, Target
from .field import Field
from .fire import Aim, exposed_to
from .losses import Toll
from .shooting import (
    area_fire,
    at_rolls,
    cannot_pierce,
    cannot_roll,
    hard_targets,
    heavy_guns,
    no_weapon,
    not_ours,
    point_fire,
)
from .sight import sees
from .spotting import Look, eye_for, in_range, spots, spotting_range
from .units import Category, Troop, doing, ids_of

if TYPE_CHECKING:
    from .hazards import Arrival

DEEPEST = 12
"""How many retreats may be under way before return fire, which starts them, is passed over."""
_AREA, _POINT, _ROLL, _FLEE = "", "-point", "-roll", "flee"


class Cycle(StrEnum):
    MOVEMENT = "movement"
    FIRE = "fire"
    RETURN = "return"
    RECOVERY = "recovery"
    FINAL = "final"


_RULES = {
    Cycle.MOVEMENT: "15.1a",
    Cycle.RETURN: "15.1a",
    Cycle.FIRE: "15.1b",
    Cycle.RECOVERY: "15.1c",
    Cycle.FINAL: "15.1d",
}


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
        """15.2b, 15.2c, 15.2f."""
        trigger, ground = self.trigger, self.t.ground
        cover, is_moving = ground.cover[hex], trigger.cycle is Cycle.MOVEMENT
        also = trigger.across if is_moving and (hexside or cover >= Cover.PARTLY) else ""
        if hexside and trigger.across:
            cover = ground.hexside_cover(trigger.across, hex)
        firing = trigger.cycle in (Cycle.FIRE, Cycle.RETURN)
        subjects = tuple(targets) or trigger.ids
        return Look(hex, trigger.side, cover, subjects, trigger.road, firing, also, not hexside)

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
        if kind != _ROLL and any(id in self.used.get(it, ()) for it in (_AREA, _POINT)):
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
        elif not in_range(t, eye, look):
            w = Working()
            reason = f"{look.hex} is spotted only within {spotting_range(t, eye, look, w)}"
            yield Refused("15.2", f"{reason}, and {eye.id} is farther", w)

    def against(
        self, troop: Troop, kind: str, hex: str, hexside: bool, targets: Sequence[str] = ()
    ) -> Objections:
        t = self.t
        yield from self.out_of_turn(troop, kind)
        yield from self.unready(troop, hex)
        if kind == _ROLL:
            yield from cannot_roll(t, troop, hex)
        else:
            yield from no_weapon(t, troop, hex, point=kind == _POINT)
        if kind == _POINT:
            yield from cannot_pierce(troop, t.troops(targets))
        elif kind == _AREA and not can_hurt(t, troop, hex):
            yield Refused("11.1a", f"an Area Fire by {troop.id} can hurt nothing in {hex}")
        yield from self.unseen(troop, self.look(hex, hexside))
        if targets and t.options["spotting-per-hex"] == "unit":
            for target in targets:
                yield from self.unseen(troop, self.look(hex, hexside, [target]))

    def cannot_withdraw(self, troop: Troop) -> Objections:
        """15.2h."""
        yield from self.out_of_turn(troop, _FLEE)
        if troop.unit.category is not Category.VEHICLE:
            yield Refused("15.2h", f"{troop.id} is not a vehicle")
        elif troop.fired:
            yield Refused("17.4", f"{troop.id} is marked Fired")
        elif not any(spots(self.t, troop, self.look(it, False)) for it in self.hexes):
            yield Refused("15.2b", f"{troop.id} has not spotted the fire")

    def able(self) -> dict[str, dict[str, list[str]]]:
        """For each kind of fire and each hex, the units that could answer."""
        t, found = self.t, dict[str, dict[str, list[str]]]()
        ready = [it for it in t.on_map(self.side) if not it.moving and not it.state]
        ways = (False, True) if self.trigger.across else (False,)
        for hex in self.hexes:
            hard = [it for it in t.at(hex, self.trigger.side) if it.is_hard]
            softest = [min(hard, key=lambda it: it.defense).id] if hard else []
            for troop in ready:
                range, unit = t.ground.distance(troop.hex, hex), troop.unit
                if range > max(1, unit.reach) or not self._may_see(troop, hex, ways):
                    continue
                kinds = [_AREA, *[_POINT] * unit.is_point_firer, *[_ROLL] * (range <= 1)]
                for kind in kinds if hard else kinds[:1]:
                    aimed = softest if kind else ()
                    if kind not in self.used and any(
                        not any(self.against(troop, kind, hex, way, aimed)) for way in ways
                    ):
                        found.setdefault(kind, {}).setdefault(hex, []).append(troop.id)
        return found

    def _may_see(self, troop: Troop, hex: str, ways: Sequence[bool]) -> bool:
        """A quick test, to spare the objections."""
        t = self.t
        if troop.unit.kind is Kind.MORTAR:
            return not troop.fired and not t.get(c.SHOT, troop.id)
        return sees(t, troop.hex, hex) and in_range(t, troop, self._plainest(hex, ways))

    def _plainest(self, hex: str, ways: Sequence[bool]) -> Look:
        return min((self.look(hex, way) for way in ways), key=lambda it: it.cover)


def can_hurt(t: Field, firer: Troop, hex: str) -> bool:
    stack = t.at(hex, firer.unit.side.enemy)
    return bool(exposed_to([firer], stack)) or (
        any(it.target is Target.POINT for it in stack) and bool(heavy_guns(t, [firer], hex))
    )


def is_covered(t: Field, side: Side, hex: str) -> bool:
    """Whether a side might be able to answer a trigger in a hex."""
    distance, troops = t.ground.distance, t.on_map(side)
    for it in troops:
        if not it.moving and not it.state and distance(it.hex, hex) <= max(1, it.unit.reach):
            eyes = troops if it.unit.kind is Kind.MORTAR and not it.fired else (it,)
            if any(sees(t, eye.hex, hex) for eye in eyes):
                return True
    return False


async def on_movement(
    t: Field, arrival: Arrival, watched: set[str] | None, *, bottleneck: bool = False
) -> None:
    """15.1a, 20.1d."""
    if not (troops := arrival.present(t)):
        return
    movers, road = tuple(ids_of(troops)), arrival.road and any(it.moving for it in troops)
    trigger = Trigger(
        Cycle.MOVEMENT,
        arrival.side,
        movers,
        arrival.origin,
        road,
        watched=frozenset(watched or ()),
        is_bottleneck=bottleneck,
        depth=arrival.depth,
    )
    reply = await answer(t, trigger)
    if reply.source and watched is not None:
        watched.add(reply.source)
    firers = (*reply.used.get(_AREA, ()), *reply.used.get(_POINT, ()))  # 16.1h
    firers = tuple(id for id in firers if t.place(id) == reply.source)
    if firers and arrival.depth < DEEPEST:
        is_point = _POINT in reply.used
        back = Trigger(
            Cycle.RETURN,
            reply.side,
            firers,
            is_point_fire=is_point,
            barred=movers,
            depth=arrival.depth,
        )
        await answer(t, back)


async def on_fire(t: Field, firers: Sequence[Troop], *, point: bool = False) -> None:
    """15.1b: one of the hexes that fired may be answered."""
    ids = tuple(it.id for it in firers if t.place(it.id) == it.hex)
    await answer(t, Trigger(Cycle.FIRE, firers[0].unit.side, ids, is_point_fire=point))


async def answer(t: Field, trigger: Trigger, *, settles: bool = True) -> Reply:
    """15.2g: at most one Area Fire, one Point Fire and one set of AT Rolls, from one hex."""
    reply = Reply(t, trigger)
    while question := _question(reply):
        order = await t.ask(question)
        if order.verb == "hold":
            break
        if order.verb == "flee":
            await _flee(reply)
            break
        await (_withdraw if order.verb == "withdraw" else _fire)(reply, order)
    if settles:
        await retreat.settle(t, reply.toll, trigger.depth)
    return reply


def _question(reply: Reply) -> Question | None:
    t, trigger, able = reply.t, reply.trigger, reply.able()
    verb = "return" if trigger.cycle is Cycle.RETURN else "ow"
    forms = [_form(reply, verb, kind, able.get(kind, {})) for kind in (_AREA, _POINT, _ROLL)]
    answering = [(hex, id) for kind in able.values() for hex, ids in kind.items() for id in ids]
    if trigger.is_point_fire and _FLEE not in reply.used:
        vehicles = (it for it in t.on_map(reply.side) if it.unit.category is Category.VEHICLE)
        if ids := [it.id for it in vehicles if not any(reply.cannot_withdraw(it))]:
            units = _units(reply, lambda _: ids, lambda _, it: reply.cannot_withdraw(it), "")
            forms.append(Form("withdraw", "15.2h", units))
            answering += [(hex, id) for hex in reply.hexes for id in ids]
    if trigger.may_flee and not reply.used and (free := _free_to_flee(reply)):
        forms.append(Form("flee", "22.0"))
        answering.append((reply.hexes[0], free[0].id))
    if not answering:
        return None
    distance = min(t.ground.distance(hex, t.place(id)) for hex, id in answering)
    where, rule = " ".join(reply.hexes), _RULES[trigger.cycle]
    what = "the bottleneck" if trigger.is_bottleneck else f"the {trigger.cycle} trigger"
    prompt = f"Return the fire from {where}" if verb == "return" else f"Answer {what} in {where}"
    step = "return fire" if verb == "return" else "overwatch"
    forms.append(Form("hold", rule))
    return Question(reply.side, step, where, prompt, rule, forms, "hold", distance=distance)


def _units(
    reply: Reply,
    among: Callable[[Order], Sequence[str]],
    against: Callable[[Order, Troop], Objections],
    lead: str,
) -> SomeOf:
    t = reply.t

    def unless(order: Order, id: str) -> Objections:
        yield from not_ours(t, reply.side, id, "15.0")
        if (others := order.some("unit")) and t.place(others[0]) != t.place(id):
            yield Refused("15.0", f"only one stack answers, and {id} is not with {others[0]}")
        yield from against(order, t.troop(id))

    return SomeOf("unit", PIECE, among, unless, lead=lead)


def _form(reply: Reply, verb: str, kind: str, able: dict[str, list[str]]) -> Form:
    t, trigger = reply.t, reply.trigger

    def hex_of(order: Order) -> str:
        return t.place(order.one("target")) if kind else order.one("hex")

    def elsewhere(_: Order, hex: str) -> Objections:
        if hex not in reply.hexes:
            yield Impossible("15.2b", f"the trigger is in {' or '.join(reply.hexes)}, not {hex}")

    def against(order: Order, troop: Troop) -> Objections:
        hex = hex_of(order)
        yield from elsewhere(order, hex)
        yield from reply.against(troop, kind, hex, order.flag("hexside"), order.some("target"))
        if kind == _AREA:
            yield from no_shells(t, troop)

    def no_hexside(*_: object) -> Objections:
        if not trigger.across:
            yield Impossible("15.2c", "this trigger crosses no hexside")

    first: OneOf = OneOf("hex", HEX, lambda _: list(able), elsewhere)
    if kind:
        first = hard_targets(
            t, trigger.side, lambda _: (it for at in able for it in t.at(at, trigger.side))
        )
    units = _units(reply, lambda order: able.get(hex_of(order), ()), against, "with")
    again = [Refused("15.2g", "that fire has been made at this trigger")] * (kind in reply.used)
    return Form(
        verb + kind,
        "15.3f" if kind == _ROLL else "15.2g",
        first,
        Flag("hexside", no_hexside),
        units,
        unless=again,
        claims={_AREA: claims.AREA, _POINT: claims.POINT, _ROLL: ()}[kind],
        settled_by={_AREA: "area fire", _POINT: "point fire", _ROLL: "AT roll"}[kind],
    )


async def _fire(reply: Reply, order: Order) -> None:
    t, trigger, firers = reply.t, reply.trigger, reply.t.troops(order.some("unit"))
    kind = next((it for it in (_POINT, _ROLL) if order.verb.endswith(it)), _AREA)
    hex = t.place(order.one("target")) if kind else order.one("hex")
    reply.hex, reply.source, reply.used[kind] = hex, firers[0].hex, order.some("unit")
    look, w = reply.look(hex, order.flag("hexside")), Working()
    eyes = [eye_for(t, it, look) or it for it in firers]
    w.count("20.1d" if trigger.is_bottleneck else _RULES[trigger.cycle], "trigger", hex)
    w.rests_on("return-fire" if trigger.cycle is Cycle.RETURN else "ow-stack")
    spotting_range(t, eyes[0], look, w)
    w.count("7.1c" if eyes[0].id != firers[0].id else "15.2b", "spotted by", eyes[0].id)
    text = f"{doing(ids_of(firers), 'answers', 'answer')} the {trigger.cycle} trigger in {hex}."
    if trigger.cycle is Cycle.RETURN:
        text = f"{doing(ids_of(firers), 'returns', 'return')} the fire from {hex}."
    t.rule(f"{trigger.cycle} overwatch", hex, reply.source, text, w, order)
    cover = look.cover if order.flag("hexside") else t.ground.cover_from(hex, [reply.source])
    observers = tuple(it for it in eyes if it.hex != reply.source)
    aim = Aim(hex, cover, road=trigger.road, observers=observers)
    if kind == _ROLL:
        await at_rolls(t, firers, aim, reply.toll, order)
    elif kind == _POINT:
        await point_fire(t, firers, aim, reply.toll, order, Working())
    else:
        await area_fire(t, firers, aim, reply.toll, order, Working())


async def _withdraw(reply: Reply, order: Order) -> None:
    t, troops = reply.t, reply.t.troops(order.some("unit"))
    reply.source, reply.used[_FLEE] = troops[0].hex, order.some("unit")
    away, depth = t.ground.away(reply.source, reply.hexes), reply.trigger.depth
    await retreat.save_yourself(t, troops, away, rule="15.2h", obligatory=False, depth=depth)


def _free_to_flee(reply: Reply) -> list[Troop]:
    return [it for it in reply.t.at(reply.trigger.across, reply.side) if not it.state]


async def _flee(reply: Reply) -> None:
    away = reply.t.ground.away(reply.trigger.across, reply.hexes)
    await retreat.save_yourself(reply.t, _free_to_flee(reply), away, rule="22.0", obligatory=False)
