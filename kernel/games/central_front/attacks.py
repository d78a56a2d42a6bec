"""Cases 8.1 to 8.3 and 8.7: who may attack what."""

from collections.abc import Hashable, Iterator, Sequence

from attrs import evolve

from ...rules import (
    HEX,
    PIECE,
    WORD,
    Flag,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Refused,
    SomeOf,
    Working,
    listed,
)
from . import claims
from .activation import Activation, not_ours
from .air import air_points
from .battle import Battle, attack_strength, defense_strength
from .charts import ATTACK_TYPES
from .components import Figure, Force, Side, points
from .costs import SURCHARGE
from .front import Front
from .ground import NO_BRIDGE
from .results_table import ratio, row_for, rung_of
from .stacking import crowding, mixing
from .support import Fire, agent_parts, air_part


class Attacks:
    def __init__(self, acting: Activation) -> None:
        self.t = acting.t
        self.acting = acting
        self.side = acting.side
        self._fires: dict[Hashable, Fire] = {}

    def form(self, unless: Sequence[Refused] = ()) -> Form:
        return Form(
            "attack",
            "8.1",
            OneOf("hex", HEX, self._targets, self._against_target),
            SomeOf("unit", PIECE, self._units, self._against_unit, lead="with", brings=self.mates),
            OneOf("type", WORD, lambda _: ATTACK_TYPES, self._against_type),
            Flag("overrun", self._against_overrun),
            *agent_parts(self.fire, smoke=True),
            *self.t.exclusive.attack_parts(self.t),
            air_part(self.t, self.side, self.fire),
            unless=unless,
            check=self._against_whole,
            claims=claims.ALL,
            settled_by="combat",
        )

    def battle(self, order: Order) -> Battle:
        return self.fire(order).battle

    def fire(self, order: Order) -> Fire:
        """Each is kept, as every candidate for the next part is judged against the same one."""
        if (picks := tuple(order.picks.items())) not in self._fires:
            t, acting = self.t, self.acting
            troops = t.troops_among(order.some("unit"))
            battle = Battle.of(t, order, acting.lapsed(troops))
            self._fires[picks] = Fire(t, battle, self.side, lambda id: acting.wear(id, troops))
        return self._fires[picks]

    def forces(self, battle: Battle) -> list[Force]:
        """The stacks that pay for the attack. Guns pay only if they have moved with it (5.13)."""
        t, acting, forces = self.t, self.acting, []
        for hex in battle.hexes:
            troops = [id for id in battle.troops if t.place(id) == hex]
            forces.append(acting.force((*troops, *acting.left_behind(troops))))
        return forces

    def overspending(self, battle: Battle) -> Objections:
        for force in self.forces(battle):
            allowance = self.t.exclusive.terms(self.t, force).allowance
            if (total := attack_cost(self.t, force, battle.kind, w := Working())) > allowance.value:
                reason = f"that comes to {points(total)} Operation Points for {listed(force.ids)}"
                yield Refused("8.13", f"{reason}, out of {points(allowance.spend(w))}", w)

    def _targets(self, _: Order) -> Sequence[str]:
        t, enemy = self.t, self.side.enemy
        beside, number, places = t.beside[enemy].cells, t.atlas.number, t.board.places
        front = {places[id] for id in self.acting.ready if beside[number[places[id]]]}
        held = t.present[enemy].cells
        return sorted({it for hex in front for it in t.atlas.neighbours[hex] if held[number[it]]})

    def _against_target(self, _: Order, hex: str) -> Objections:
        if not self.t.holds(self.side.enemy, hex):
            yield Impossible("8.1", f"{hex} holds no enemy units")

    def _units(self, so_far: Order) -> Sequence[str]:
        t = self.t
        near = t.friends_beside(self.side, so_far.one("hex"))
        troops = [id for id in near if t.units[id].is_pooled]
        if not so_far.some("unit"):
            return troops
        fire = self.fire(so_far)
        return troops + [id for id in fire.in_range() if not next(fire.against_firing(id), None)]

    def mates(self, so_far: Order) -> Sequence[str]:
        """8.32: the troops that must attack along with those named."""
        t, acting, named = self.t, self.acting, so_far.some("unit")
        troops = t.troops_among(named)
        if stack := acting.stack_of(troops):
            return [id for id in stack if t.units[id].is_pooled and id not in named]
        others = (id for hex in t.hexes_of(troops) for id in t.friends(self.side, hex, named))
        idle = (id for id in others if t.units[id].is_pooled and id not in acting.active)
        return [id for id in idle if acting.may_spend(id, troops)]

    def _against_unit(self, so_far: Order, id: str) -> Objections:
        """Guns are judged with the type of attack, when all the troops are known."""
        t, target = self.t, so_far.one("hex")
        if t.units[id].is_support and t.units[id].side is self.side:
            return
        troops = t.troops_among(so_far.some("unit"))
        yield from not_ours(t, id, "8.1")
        yield from self.acting.against_spending(id, troops, "8.23")
        if (hex := t.place(id)) not in t.atlas.neighbours[target]:
            yield Refused("8.1", f"{id}, in {hex}, is not next to {target}")
        if any(t.place(it) != hex for it in troops):
            if spender := next((it for it in (*troops, id) if t.spent(it)), None):
                reason = f"{spender} has spent Operation Points, and may join no multi-hex attack"
                yield Refused("8.33", reason)
            yield from self._against_company((*troops, id))
        else:
            yield from self.acting.against_joining(id, troops)
        if hex in t.stacked:
            yield from mixing(t, [id], hex)
            yield from crowding(t, [id], hex)

    def _against_company(self, ids: Sequence[str]) -> Objections:
        """8.33, conditions 5 and 6."""
        units = [self.t.units[id] for id in ids]
        if self.side is Side.NATO:
            if len({it.nation for it in units}) > 1:
                yield Refused("8.33", "the units of a multi-hex attack must be of one nation")
        elif len(divisions := sorted({it.division for it in units} - {""})) > 1:
            yield Refused("8.33", f"{listed(divisions)} may not join in one multi-hex attack")

    def _against_type(self, so_far: Order, kind: str) -> Objections:
        fire = self.fire(so_far.plus("type", kind))
        battle = fire.battle
        if not battle.troops:
            yield Impossible("8.21", "artillery and helicopters may not attack on their own")
        if mates := self.mates(so_far):
            yield Refused("8.32", f"a stack attacks as one, so {listed(mates)} must join in")
        if len(battle.hexes) > 1 and kind != "prepared":
            yield Refused("8.33", "a multi-hex attack must be a prepared attack")
        yield from self.overspending(battle)
        for id in battle.attacking.fire:
            yield from fire.against_firing(id)
        if len(battle.hexes) > 1:
            yield from self._against_company((*battle.troops, *battle.attacking.fire))
        # An attack that nothing could save is ruled out here, or a search would try every ending.
        if (hopeless := self._hopeless(fire)) and self._hopeless(fire, overrun=True):
            yield hopeless

    def _against_overrun(self, so_far: Order, _: str) -> Objections:
        t, fire = self.t, self.fire(so_far.plus("overrun", "overrun"))
        battle = fire.battle
        if battle.target in t.ground.cities:
            yield Refused("8.7", f"{battle.target} is a city, and may not be overrun")
        if hex := next((it for it in battle.hexes if t.way(it, battle.target) & NO_BRIDGE), None):
            yield Refused("8.7", f"no bridge crosses the river from {hex} to {battle.target}")
        if again := [id for id in battle.defenders if id in battle.lapsed]:
            yield Refused("8.79", f"these units have overrun {listed(again)} already")
        yield from t.exclusive.against_attack(t, battle)
        if hopeless := self._hopeless(fire, overrun=True):
            yield hopeless

    def _against_whole(self, order: Order) -> Objections:
        battle = self.battle(order)
        yield from self.t.exclusive.against_attack(self.t, battle)
        yield from _too_weak(self.t, battle)

    def _hopeless(self, fire: Fire, *, overrun: bool = False) -> Refused | None:
        air = 0 if next(fire.against_air(1), None) else air_points(self.t, self.side)
        support = evolve(fire.battle.attacking, air=air)
        best = evolve(fire.battle, is_overrun=overrun, attacking=support)
        return next(_too_weak(self.t, best), None)


def _too_weak(t: Front, battle: Battle) -> Iterator[Refused]:
    w = Working()
    attack, defense = attack_strength(t, battle, w), defense_strength(t, battle, w)
    if (rung := rung_of(attack, defense)) < (lowest := min(row_for(t, battle, w).columns)):
        w.rests_on("minimum-ratio")
        air = f", with {battle.attacking.air} Air Points," * bool(battle.attacking.air)
        reason = f"{attack} against {defense}{air} is {ratio(rung) if attack else 'no ratio'}"
        yield Refused("8.22", f"{reason}, and {battle.target} needs at least {ratio(lowest)}", w)


def attack_cost(t: Front, force: Force, kind: str, w: Working) -> int:
    """All that the force will have spent in this phase."""
    who, total = listed(force.ids), force.spent
    if total:
        Figure("5.1", f"spent already by {who}", total).spend(w)
    total += Figure("8.11", f"OP for a {kind} attack by {who}", t.tariff[force.side][kind]).spend(w)
    if force.is_flipped:
        total += Figure("5.12", f"OP for {who} on the FP side", SURCHARGE).spend(w)
    return total
