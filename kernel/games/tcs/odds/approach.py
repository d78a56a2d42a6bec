"""22.0, steps 2 to 5: what is left of an assault or an overrun when it has got into the hex."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial

from ....rules import Impossible, Working
from ..barrage import barrage_shot, marker_kill_number
from ..components import Barrage, Target
from ..field import Field
from ..fire import Aim, Shot, area_shot, column_name, mine_shot, point_shot
from ..force import Force
from ..hazards import MINE_KILL, MINE_STRENGTH
from ..losses import overstacked
from ..melee import Melee, area_firers
from ..morale import Result
from ..shooting import at_roll_needed, paired_off
from ..spotting import eyes_for, other_observers
from ..targeting import cannot_roll
from ..triggers import AREA, POINT, ROLL, Cycle, Reply, Trigger
from ..units import State, ids_of
from . import volley as fires
from .party import SURE, Party, Stack, chances_of, struck, then
from .volley import Under, Volley

Pair = tuple[Stack, Stack]
"""The attackers, then the defenders."""


class Attack:
    """Unless it is `aimed`, nobody makes Point Fire or AT Rolls. `blind` is for the defenders."""

    def __init__(
        self,
        t: Field,
        ids: Sequence[str],
        hex: str,
        *,
        by_road: bool = True,
        is_overrun: bool = False,
        aimed: bool = True,
        blind: bool = False,
    ) -> None:
        force = Force(t, ids, by_road=by_road)
        self.t, self.aimed, self.working = t, aimed, Working()
        self.melee = Melee(t, hex, force.start, force.side, is_overrun)
        self._road = force.takes_road(force.start, hex)
        defenders = tuple(
            it._replace(state=State.GOOD) if it.state is State.SUPPRESSED and not is_overrun else it
            for it in t.at(hex, force.side.enemy)
        )
        self.parties = Party(t, tuple(t.troops(sorted(force.everyone)))), Party(t, defenders, blind)
        if any(overstacked(it.first) for it in self.parties):
            raise Impossible("5.0", f"there are no odds, as {hex} would be overstacked")

    def volley(self, own: Stack, enemy: Stack) -> Volley:
        """22.0h: a side's fires in a round."""
        m = self.melee
        fighters = m.fighters(own)
        point = fires.piercing(fighters, enemy) if self.aimed else []
        rolls = [it for it in fighters if self.aimed and not any(cannot_roll(self.t, it, m.hex))]
        area = area_firers([it for it in fighters if it not in point], enemy)
        return Volley(area, point, rolls, m.aim(own, enemy))

    def entering(self) -> dict[Pair, Fraction]:
        """Attackers that are stopped are left out."""
        found = self._final_overwatch()
        for hazard in (self._barrage, self._mines):
            found = then(found, partial(self._brave, hazard))
        if whole := next((it for it in found if all(it)), None):
            self._show(*whole)
            self._show(*reversed(whole))
        return found

    def _final_overwatch(self) -> dict[Pair, Fraction]:
        t, (stack, defenders) = self.t, (it.first for it in self.parties)
        volley = self._overwatch(stack)
        found = fires.area_fire(t, volley, Under(stack))
        found = then(found, partial(fires.point_fire, t, volley))

        def go_in(rolled: tuple[Under, tuple[str, ...]]) -> dict[Pair, Fraction]:
            left = struck(defenders, rolled[1])
            return {
                (tuple(it._replace(hex=self.melee.hex) for it in going), left): chance
                for going, chance in self._goes_on(stack, rolled[0]).items()
            }

        return then(then(found, partial(fires.at_rolls, t, volley)), go_in)

    def _overwatch(self, stack: Stack) -> Volley:
        t, m = self.t, self.melee
        reply = Reply(t, Trigger(Cycle.FINAL, m.attacker, tuple(ids_of(stack)), m.hex))
        able = reply.able()
        area, point, rolls = (
            t.troops(able.get(kind, {}).get(m.origin, ())) if self.aimed or kind == AREA else []
            for kind in (AREA, POINT, ROLL)
        )
        point = fires.piercing(point, stack)
        area = [it for it in area if it not in point]
        eyes = eyes_for(t, area, reply.look(m.origin, False), (), Working())
        cover = t.ground.cover_from(m.origin, [m.hex])
        aim = Aim(m.origin, cover, observers=other_observers(area, eyes))  # 24.3e
        if area:
            if others := [it.id for it in t.at(m.origin, m.attacker) if it not in stack]:
                reason = f"Final Overwatch would also hit {others[0]}, so there are no odds"
                raise Impossible("15.3e", reason)
            column = column_name(area_shot(t, area, stack, aim, Working()).column)
            self.working.count("15.1d", "column of the Final Overwatch", column)
        return Volley(area, point, rolls, aim)

    def _brave(
        self, hazard: Callable[[Stack], Mapping[Under, Fraction]], pair: Pair
    ) -> dict[Pair, Fraction]:
        stack, defenders = pair
        if not stack:
            return {pair: SURE}
        going = then(hazard(stack), partial(self._goes_on, stack))
        return {(it, defenders): chance for it, chance in going.items()}

    def _barrage(self, stack: Stack) -> dict[Under, Fraction]:
        """18.8c, 18.9b."""
        t, hex = self.t, self.melee.hex
        found = fires.suffer(t, barrage_shot(t, stack, hex, "18.8c", self._road), Under(stack))
        for marker in t.conditions.zones.get(hex, ()):
            found = then(found, partial(self._shells_on_armor, marker))
        return found

    def _shells_on_armor(self, marker: Barrage, under: Under) -> dict[Under, Fraction]:
        rolls = (
            (it.id, marker_kill_number(self.t, marker, it, Working()))
            for it in under.stack
            for _ in range(it.steps if it.target is Target.POINT else 0)
        )
        return fires.kill_rolls(under, rolls)

    def _mines(self, stack: Stack) -> dict[Under, Fraction]:
        """21.0b."""
        t, hex = self.t, self.melee.hex
        if hex not in t.conditions.mines:
            return {Under(stack): SURE}
        on_foot = [it for it in stack if not it.drives and not it.hosts]
        shot = mine_shot(t, MINE_STRENGTH, on_foot, hex, Working()) if on_foot else None
        rolls = [(it.id, MINE_KILL) for it in stack if it.drives for _ in range(it.size)]
        return then(fires.suffer(t, shot, Under(stack)), lambda it: fires.kill_rolls(it, rolls))

    def _goes_on(self, before: Stack, under: Under) -> dict[Stack, Fraction]:
        """On the way in, any morale result ends the attack."""
        party, found = self.parties[0], {under.stack: SURE}
        if under.owed:
            results = party.checks(under.owed, under.stack).items()
            found = chances_of((under.stack if it is Result.NONE else (), n) for it, n in results)
        return then(found, partial(party.holds, before))

    def _show(self, own: Stack, enemy: Stack) -> None:
        """The working of a side's fires in the first round, if nobody has been hurt."""
        t, volley, shots = self.t, self.volley(own, enemy), dict[str, Shot]()
        if volley.area:
            shots["first round"] = area_shot(t, volley.area, enemy, volley.aim, Working())
        if volley.point:
            targets = fires.hard(enemy)
            shots["first Point Fire"] = point_shot(t, volley.point, targets, volley.aim, Working())
        for name, shot in shots.items():
            w, lead = shot.working, f"{own[0].unit.side.label}, {name}"
            steps = [it._replace(what=f"{lead}: {it.what}") for it in w.steps]
            self.working.add(Working(steps, w.readings, w.parts))
        for firer, _ in paired_off(volley.rolls, fires.hard(enemy))[:1]:
            lead = f"{firer.unit.side.label}, first AT Roll"
            at_roll_needed(t, firer, enemy, self.melee.hex, self.working, lead)
