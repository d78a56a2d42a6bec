"""22.0, steps 6 and 7: the rounds of an assault, and the one round of an overrun."""

from collections.abc import Sequence

from attrs import frozen

from ...rules import (
    PIECE,
    WORD,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Question,
    Refused,
    SomeOf,
    Text,
    Working,
)
from . import claims, morale, retreat
from . import components as c
from .ammunition import supplied
from .components import Kind, Mode, Side, Target
from .field import Field
from .fire import Aim, answering, exposed_to
from .losses import Check, Toll, count_the_cost, take_steps
from .morale import Result
from .shooting import area_fire, at_rolls, point_fire
from .targeting import cannot_pierce, cannot_roll, hard_targets, is_heavy_gun, steps_of_each
from .units import Category, Ride, State, Troop, doing, ids_of

MOST_ROUNDS = 200


@frozen
class Melee:
    t: Field
    hex: str
    origin: str
    attacker: Side
    is_overrun: bool = False

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.attacker, self.attacker.enemy

    @property
    def is_contested(self) -> bool:
        return all(self.t.at(self.hex, side) for side in self.sides)

    def away(self, side: Side) -> tuple[int, ...]:
        """17.4b: the attackers go back the way they came, and the defenders the other way."""
        ground = self.t.ground
        if side is self.attacker:
            return ground.facing(self.hex, self.origin)
        return ground.away(self.hex, [self.origin])

    def cannot_fight(self, troop: Troop) -> Objections:
        id, unit = troop.id, troop.unit
        if unit.kind is Kind.MORTAR:
            yield Refused("22.0b", f"{id} is a mortar, and cannot fire at range zero")
        elif unit.category is Category.WEAPONS and troop.moving:
            yield Refused("22.0b", f"{id} is a weapon, and fires only in Fire Mode")
        if self.is_overrun and troop.state is State.PARALYZED:
            yield Refused("23.0e", f"{id} is Paralyzed")

    def fighters(self, stack: Sequence[Troop]) -> list[Troop]:
        armed = (it for it in stack if it.unit.fire or it.is_infantry)
        return [it for it in armed if not any(self.cannot_fight(it))]

    def aim(self, own: Sequence[Troop], enemy: Sequence[Troop]) -> Aim:
        answered = answering(self.t, self.fighters(enemy) or enemy, own, self.hex)
        cover = self.t.ground.cover[self.hex]
        return Aim(self.hex, cover, answered=answered, offsets_terrain=not self.is_overrun)


def area_firers(fighters: Sequence[Troop], enemy: Sequence[Troop]) -> list[Troop]:
    """22.0h: all in one fire, less the infantry if they would only make it harmless (11.1b)."""
    for firers in (list(fighters), [it for it in fighters if not it.is_infantry]):
        if firers and exposed_to(firers, enemy):
            return firers
    has_armor = any(it.target is Target.POINT for it in enemy)
    return [it for it in fighters if has_armor and is_heavy_gun(it)]  # 24.5b


async def fight(m: Melee) -> None:
    """Rounds until one side has the hex."""
    for number in range(1, MOST_ROUNDS + 1):
        has_fired = m.is_contested and await fight_round(m, number)
        deployed = [await _deploy(m, side) for side in m.sides]
        if m.is_contested and (not (has_fired or any(deployed)) or number == MOST_ROUNDS):
            await _stalemate(m)
        if not m.is_contested:
            break
    m.t.clear(c.SHAKEN)


async def fight_round(m: Melee, number: int) -> bool:
    """Step 6. Returns whether anyone fired."""
    t, w = m.t, Working()
    stacks = {side: t.at(m.hex, side) for side in m.sides}
    steady = [side for side in m.sides if not any(it.state for it in stacks[side])]
    w.count("23.0" if m.is_overrun else "22.0", "round", number)
    first = w.count("22.0", "fires first", steady[0].value if len(steady) == 1 else "both")
    said = (
        "both sides fire at once" if first == "both" else f"the {steady[0].label} side fires first"
    )
    t.rule("close combat", m.hex, first, f"Round {number} in {t.named(m.hex)}: {said}.", w)
    fired, toll = False, Toll()
    if len(steady) == 1:
        for side in (steady[0], steady[0].enemy):
            if m.is_contested:
                own, enemy = t.at(m.hex, side), t.at(m.hex, side.enemy)
                fired |= await _volley(m, own, m.aim(own, enemy), toll, at_once=True)
        return fired
    for side in m.sides:
        fired |= await _volley(m, stacks[side], m.aim(stacks[side], stacks[side.enemy]), toll)
    await _settle(m, toll)
    return fired


async def _volley(
    m: Melee, own: Sequence[Troop], aim: Aim, toll: Toll, at_once: bool = False
) -> bool:
    """22.0h: one side's fires, in the order that it likes. `own` is as the round began."""
    t, side = m.t, own[0].unit.side
    fighters, used = await supplied(t, m.fighters(own)), dict[str, tuple[str, ...]]()
    while enemy := t.at(m.hex, side.enemy):
        if at_once:
            fighters = [it for it in t.troops(ids_of(fighters)) if it.hex == m.hex]
        free = [it for it in fighters if it.id not in used.get("fire-point", ())]
        area = [] if "fire" in used else area_firers(free, enemy)
        if not (question := _question(m, side, fighters, area, used)):
            break
        order = await t.ask(question)
        if order.verb == "cease":
            break
        firers = [it for it in fighters if it.id in order.some("unit")]
        used[order.verb] = (*used.get(order.verb, ()), *ids_of(firers or area))
        if order.verb == "fire":
            await area_fire(t, firers or area, aim, toll, order, Working(), m.away(side.enemy))
        elif order.verb == "fire-point":
            await point_fire(t, firers, aim, toll, order, Working())
        else:
            await at_rolls(t, firers, aim, toll, order)
        if at_once:
            await _settle(m, toll)
    return bool(used)


def _question(
    m: Melee,
    side: Side,
    fighters: Sequence[Troop],
    area: Sequence[Troop],
    used: dict[str, tuple[str, ...]],
) -> Question | None:
    t, by_id = m.t, {it.id: it for it in fighters}
    hard = [it for it in t.at(m.hex, side.enemy) if it.is_hard]
    spent = (*used.get("fire", ()), *used.get("fire-point", ()))

    def against(verb: str, id: str, targets: Sequence[Troop]) -> Objections:
        if any(it.hex != m.hex for it in targets):
            yield Impossible("22.0", f"only units in {m.hex} are in this fight")
        if id not in by_id:
            is_here = id in ids_of(t.at(m.hex, side))
            why = next(m.cannot_fight(t.troop(id)), None) if is_here else None
            why = why or Refused("22.0", f"{id} cannot fire here")
            yield Impossible(why.rule, why.reason)
        elif verb == "fire-roll":
            yield from cannot_roll(t, by_id[id], m.hex)
        elif not by_id[id].unit.is_point_firer:
            yield Refused("3.2b", f"{id} is an area firer, and cannot make a Point Fire")
        elif id in spent:
            yield Refused("22.0", f"{id} has fired in this round")
        else:
            yield from cannot_pierce(by_id[id], targets)

    def form(verb: str) -> Form:
        def unless(order: Order, id: str) -> Objections:
            return against(verb, id, t.troops(order.some("target")))

        units = SomeOf("unit", PIECE, lambda _: list(by_id), unless, lead="with")
        targets = hard_targets(t, side.enemy, lambda _: hard)
        if verb == "fire-point":
            return Form(verb, "22.0h", targets, units, claims=claims.POINT, settled_by="point fire")
        again = [Refused("16.0", "this side has made its AT Rolls")] if verb in used else []
        parts = targets, steps_of_each(t), units
        return Form(verb, "22.0h", *parts, unless=again, settled_by="AT roll")

    aimed = [form("fire-point"), form("fire-roll")] if hard else []
    can_aim = any(it.example() for it in aimed)
    if not area and not can_aim:
        return None
    plain = _area_form(area) if area else Form("cease", "22.0h")
    # 11.1b: infantry may hold its fire, so that the others can hurt B-1 targets.
    others = [it for it in area if not it.is_infantry]
    can_spare = others and exposed_to(others, hard) != exposed_to(area, hard)
    prompt = f"Fire in the close combat in {m.hex}"
    forced = None if can_aim or can_spare else plain.verb
    return Question(
        side, "close combat", m.hex, prompt, "22.0h", [plain, *aimed], plain.verb, forced
    )


def _area_form(area: Sequence[Troop]) -> Form:
    """22.0h: all join in unless some are named, which leaves the rest free for Point Fire."""

    def unless(_: Order, id: str) -> Objections:
        if id not in ids_of(area):
            yield Impossible("22.0h", f"{id} cannot join this Area Fire")

    units = SomeOf("unit", PIECE, lambda _: ids_of(area), unless, lead="with", optional=True)
    return Form("fire", "22.0h", units, claims=claims.AREA, settled_by="area fire")


def has_broken(t: Field, troop: Troop, failed: Sequence[str]) -> bool:
    """22.0k: whether it is a vehicle of a formation that has just failed."""
    return troop.unit.category is Category.VEHICLE and t.box_of(troop.id) in failed


async def _settle(m: Melee, toll: Toll) -> None:
    """The attacker checks first, and the defender only if the attacker is still there."""
    t = m.t
    for side in m.sides:
        checks = [it for it in toll.checks if it.shot.side is side]
        toll.checks = [it for it in toll.checks if it.shot.side is not side]
        for check in checks if side is m.attacker or t.at(m.hex, m.attacker) else ():
            await _apply(m, check, await morale.check_morale(t, check), toll)
        failed = await morale.check_vehicles(t, toll, side)
        if vehicles := [it for it in t.at(m.hex, side) if has_broken(t, it, failed)]:
            await retreat.save_yourself(t, vehicles, m.away(side), rule="22.0k", from_assault=True)


def worsened(stack: Sequence[Troop], result: Result) -> Result:
    """22.0c: what a result becomes for a stack that is Paralyzed."""
    worse = {Result.SUPPRESSED: Result.SYR, Result.PARALYZED: Result.SURRENDER}
    is_paralyzed = any(it.state is State.PARALYZED for it in stack)
    return worse.get(result, result) if is_paralyzed else result


async def _apply(m: Melee, check: Check, rolled: Result, toll: Toll) -> None:
    t, side, stack = m.t, check.shot.side, morale.survivors(m.t, check)
    if (result := worsened(stack, rolled)) is not rolled:
        w = Working()
        verdict = w.count("22.0c", "result", "flees" if result is Result.SYR else "gives up")
        if m.is_overrun:
            w.rests_on("overrun-paralysis")
        if any(it.state is not State.PARALYZED for it in stack):
            w.rests_on("partly-paralyzed")
        t.rule("morale", m.hex, verdict, f"The stack is already Paralyzed, and {verdict}.", w)
    if result is Result.SUPPRESSED and not m.is_overrun:
        if not any(it.shaken for it in stack):
            _shake(m, stack)
        elif not await _stands(m, stack, toll):
            result = Result.SYR
    if result is Result.SYR:
        await retreat.save_yourself(t, stack, m.away(side), from_assault=True)
    else:
        await retreat.apply(t, check, result, toll)


def _shake(m: Melee, stack: Sequence[Troop]) -> None:
    """22.0c: a stack's first Suppressed result in the rounds of an assault."""
    if marked := [it.id for it in stack if it.state]:
        w = Working()
        w.rests_on("suppressed-passengers")
        w.count("22.0c", "Suppressed in an earlier round", False)
        text = f"{doing(marked, 'was', 'were')} Suppressed before the assault, which costs nothing."
        m.t.rule("close combat", m.hex, "suppressed", text, w)
    m.t.mark(c.SHAKEN, True, (it.id for it in stack if it.unit.morale is not None))


async def _stands(m: Melee, stack: Sequence[Troop], toll: Toll) -> bool:
    """22.0c: whether a stack that is Suppressed again gives a step, rather than the hex."""
    t, side = m.t, stack[0].unit.side
    forms = [Form("stand", "22.0c"), Form("flee", "22.0c")]
    prompt = f"Suppressed again in {m.hex}: stand and lose a step, or flee"
    if (await t.ask(Question(side, "stand", m.hex, prompt, "22.0c", forms))).verb == "flee":
        return False
    await take_steps(t, paying_to_stand(stack), 1, toll)
    await count_the_cost(t, stack, toll)
    return True


def paying_to_stand(stack: Sequence[Troop]) -> list[str]:
    """22.0c, 10.0f: the Suppressed, and of those in a carrier only if there are no others."""
    men = [it for it in stack if it.state]
    return ids_of([it for it in men if it.ride is not Ride.INSIDE] or men)


def may_deploy(troop: Troop) -> bool:
    return troop.moving and not troop.state and not troop.fired


def _choose(verb: str, troops: Sequence[Troop]) -> Form:
    return Form(verb, "22.0", SomeOf("unit", PIECE, lambda _: ids_of(troops)))


async def _deploy(m: Melee, side: Side) -> bool:
    """Step 7. Returns whether anyone did."""
    t, before = m.t, m.t.at(m.hex, side)
    while able := [it for it in t.at(m.hex, side) if may_deploy(it)]:
        forms = [_choose("deploy", able), Form("stay", "22.0")]
        if aboard := [it for it in able if it.hosts]:
            forms.append(_choose("dismount", aboard))
        prompt = f"Dismount, or change to Fire Mode, in {m.hex}"
        order = await t.ask(Question(side, "deploy", m.hex, prompt, "22.0", forms, "stay"))
        if order.verb == "stay":
            break
        ids = order.some("unit")
        text = (
            doing(ids, "dismounts", "dismount")
            if order.verb == "dismount"
            else f"{doing(ids, 'changes', 'change')} to Fire Mode"
        )
        t.note("mode", m.hex, order.verb, "22.0", f"{text}.")
        t.mark(c.MOUNTED_ON, "", ids)
        for id in ids if order.verb == "deploy" else ():
            morale.set_mode(t, id, Mode.FIRE)
    return t.at(m.hex, side) != before


async def _stalemate(m: Melee) -> None:
    t, side, w = m.t, m.attacker, Working()
    if t.options["assault-stalemate"] == "referee":
        sides = OneOf("side", WORD, lambda _: [it.value for it in m.sides])
        form = Form("yield", "22.0", sides, Text("reason", "by agreement", optional=True))
        prompt = f"Neither side can win in {m.hex}: name the one that the referee sends back"
        order = await t.ask(Question(side, "stalemate", m.hex, prompt, "22.0", [form]))
        side = Side(order.one("side"))
    w.rests_on("assault-stalemate")
    w.count("5.2b", "gives way", side.value)
    t.rule(
        "stalemate", m.hex, side.value, f"Neither side can win, so the {side.label} side goes.", w
    )
    await retreat.save_yourself(t, t.at(m.hex, side), m.away(side))
