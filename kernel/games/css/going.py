"""Chapter 6: who is moving, what hinders them, and how far along a path their points go."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from attrs import Factory, define, frozen

from ...rules import Impossible, Objections, Refused, Working, listed
from . import components as c
from . import markers
from .components import Barrage, Kind
from .counters import Face
from .field import Field, Seam, per_roster
from .ground import OFF_ROAD, Changes, Pace, changes_road, entry_cost, ground_of
from .seams import Interruption

TRAIL_BONUS = 2
_CONTESTED = {c.STREAM: "fg-stream-cost", f"{c.STEEP_SLOPE}-up": "mo-steep-uphill"}
"""The hexsides whose cost, off a road, rests on a reading."""


@frozen
class Force:
    side: str
    start: str
    units: tuple[str, ...]
    escort: tuple[str, ...] = ()
    """The weapons, leaders, heroes and passengers that go with them."""


@define
class Going:
    """The conditions for one force. A title changes them at the GOING seam."""

    allowance: dict[str, int]
    """Each unit's movement points, before disorganization and barrages."""
    working: Working = Factory(Working)
    closed: dict[str, Refused] = Factory(dict)
    whole_move: dict[str, Refused] = Factory(dict)
    """Hexes that can be entered only as the whole of a move, and the refusal otherwise."""
    deadly: set[str] = Factory(set)
    """Hexes that may be entered, but that no suggested route passes through."""
    roadless: set[str] = Factory(set)
    unpaved: set[str] = Factory(set)
    """`roadless` hexes lose every kind of way, and `unpaved` ones keep trails and railroads."""
    doubled: set[str] = Factory(set)
    bridged: set[str] = Factory(set)
    broken: set[str] = Factory(set)
    """`bridged` and `broken` hold hexsides."""
    posts: dict[str, set[str]] = Factory(dict)
    """By hex: the `bridged` hexsides that disorganization there would shut."""
    keeps_to: tuple[str, ...] = ()
    kept_by: str = ""
    """The rule that keeps it to those ways."""
    checks: list[Callable[[Sequence[str]], Objections]] = Factory(list)
    """More judges of a route. Past its first step, they may object only at a `deadly` hex."""


GOING = Seam[Callable[[Field, Force, Going], None]]("changes to the ground and the pace")
LEAVING = Seam[Callable[[Field, Force, str, str], Interruption | None]]("leaving a hex")
BY_ROAD = Seam[Callable[[Field, Force, str], Interruption | None]]("leaving a hex along a road")
ENTERING = Seam[Callable[[Field, Force, str], Interruption | None]]("entering a hex")


def force_of(
    t: Field, ids: Sequence[str], taking: Sequence[str] = (), *, unladen: bool = False
) -> Force:
    """Units that leave a hex empty take its weapons, leaders and heroes, unless some are named."""
    start = t.place(ids[0])
    escort = [it for id in ids for it in t.passengers(id)]
    if len(t.stack(start)) > len(t.units(start)):
        vacates, others = set(t.companies(start)) <= set(ids), baggage(t, start)
        if vacates and not taking:
            left = t.pieces(start, Kind.WEAPON) if unladen else ()
            taking = [it for it in others if it not in left]
        bound = (it for it in others if _must_follow(t, it, (*ids, *escort), vacates=vacates))
        taking = [*taking, *(it for it in bound if it not in taking)]
    return Force(t.side(ids[0]), start, tuple(ids), (*escort, *taking))


def _unit_of(t: Field, hero: str) -> str:
    unit = t.get(c.WITH_UNIT, hero)
    return unit if t.board.places.get(unit) == t.place(hero) else ""


def _must_follow(t: Field, id: str, units: Sequence[str], *, vacates: bool) -> bool:
    """A hero is never left alone. Nor is a leader, except on a direct command (Montélimar 13.1)."""
    counter = t.counters[id]
    if counter.kind is Kind.HERO:
        return vacates or _unit_of(t, id) in units
    leads = counter.kind is Kind.LEADER and any(counter.serves(t.counters[it]) for it in units)
    return vacates and leads and t.side(id) == t.get(c.SIDE) and t.chit_kind != "command"


def baggage(t: Field, hex: str) -> list[str]:
    kinds = (Kind.WEAPON, Kind.LEADER, Kind.HERO)
    return [it for it in t.stack(hex) if t.counters[it].kind in kinds and not t.is_unit(it)]


def cannot_take(t: Field, units: Sequence[str], taken: Sequence[str], id: str) -> Objections:
    """Why a piece cannot go with these units, besides those that are taken already."""
    hex = t.place(id)
    if not (bearers := [it for it in units if it in t.companies(hex)]) or id not in baggage(t, hex):
        where = listed(t.hexes_of(units), "or")
        yield Impossible("12.3", f"{id} is not a support weapon or other marker in {where}")
    if (unit := _unit_of(t, id)) and (t.get(c.CARRIED_BY, unit) or unit) not in units:
        yield Refused(t.cite.heroes, f"{id} stays with {unit}")
    weapons = [it for it in t.pieces(hex, Kind.WEAPON) if it == id or it in taken]
    if t.title.fire.one_weapon_a_unit and len(weapons) > len(bearers):
        yield Refused("12.3", f"each unit takes one support weapon, so none is left to take {id}")


def guarded(t: Field, side: str) -> frozenset[str]:
    """18.0: the hexes that are too near the enemy's reinforcement hexes for this side."""
    entries = tuple(it for it in t.having(c.ENTRY) if t.get(c.ENTRY, it) != side)
    return surroundings(t, entries, t.title.ground.entry_radius)


@per_roster
def surroundings(t: Field, hexes: tuple[str, ...], radius: int) -> frozenset[str]:
    return frozenset(near for it in hexes for near in t.atlas.within(it, radius))


def off_limits(t: Field, side: str) -> dict[str, Refused]:
    """18.0: where the reinforcement hexes forbid this side's units to go."""
    if t.title.ground.entry_is_closed:
        near = f"within {t.title.ground.entry_radius} hexes of an enemy reinforcement hex"
        return dict.fromkeys(guarded(t, side), Refused("18.0", f"no unit may go {near}"))
    own = (it for it in t.having(c.ENTRY) if t.get(c.ENTRY, it) == side)
    return {it: Refused("18.0", f"no unit may enter the reinforcement hex {it}") for it in own}


def _face(t: Field, id: str, in_column: bool) -> Face:
    return t.counters[id].column if in_column else t.face(id)


def going_for(t: Field, force: Force, *, in_column: bool = False) -> Going:
    going = Going({id: _face(t, id, in_column).move for id in force.units})
    for hex in t.having(c.ON_FIRE):
        going.closed[hex] = Refused(t.cite.burning, f"{hex} is on fire")
    if not t.title.ground.entry_is_closed:
        going.deadly |= guarded(t, force.side)
    # A trace has no units, and may end at a headquarters in its own reinforcement hex.
    if force.units or t.title.ground.entry_is_closed:
        going.closed |= off_limits(t, force.side)
    for change in t.joined(GOING):
        change(t, force, going)
    return going


def changes_of(t: Field, going: Going) -> Changes:
    hexes = t.having(c.FIRE_CLEARED), going.roadless, going.unpaved, going.doubled
    return Changes(*map(frozenset, (*hexes, going.bridged, going.broken)))


_share = cache(Fraction)


def slowing(t: Field, row: str | None, w: Working | None = None) -> Fraction | int:
    """The share of its movement that a marker leaves a unit."""
    cell = t.cell("markers", row, "move", w) if row else ""
    return _share(cell) if cell else 1


def _dg(level: int) -> str | None:
    return f"dg{level}" if level else None


def _slowed(halves: int, share: Fraction | int) -> int:
    return halves if share == 1 else 2 * int(halves * share / 2)


class Burden(NamedTuple):
    """The markers in a hex that may slow those who leave it."""

    dg: int
    barrage: Barrage | None

    def shares(self, t: Field) -> tuple[Fraction | int, Fraction | int]:
        """10.2.3: disorganization counts first, and then a barrage."""
        return slowing(t, _dg(self.dg)), slowing(t, self.barrage)


def burden_in(t: Field, hex: str) -> Burden:
    return Burden(markers.disorder(t, hex), t.get(c.BARRAGE, hex))


class March:
    """One force, judged as things stood when it set out, or as if it had gone `in_column`."""

    def __init__(self, t: Field, force: Force, *, in_column: bool = False) -> None:
        self.t, self.force = t, force
        self.going = going_for(t, force, in_column=in_column)
        self.changes = changes_of(t, self.going)
        self.ground = ground_of(t)
        laden = any(t.counters[it].kind is Kind.WEAPON for it in force.escort)
        ways = self.going.keeps_to
        self.paces = {
            id: Pace(_face(t, id, in_column).mobility, in_column or not t.deployed(id), laden, ways)
            for id in force.units
        }
        self.burden = Burden(t.get(c.DG, force.units[0]), t.get(c.BARRAGE, force.start))
        self.shocks: dict[int, tuple[Burden, Burden]] = {}
        """By step of the path: its markers before and after paying, where those have changed."""
        self.by_road: dict[int, bool] = {}
        """By step of the path: whether it uses the road, where that has had to be settled."""

    def budget(self, id: str, bonus: int = 0, w: Working | None = None) -> int:
        """10.2.3: in half points. Disorganization counts first, and then a barrage."""
        halves = 2 * (self.going.allowance[id] + bonus * bool(self.going.allowance[id]))
        halves = _slowed(halves, slowing(self.t, _dg(self.burden.dg), w))
        return _slowed(halves, slowing(self.t, self.burden.barrage, w))

    def on_trail(self, pace: Pace) -> Pace | None:
        t, start = self.t, self.force.start
        trails = any(c.TRAIL in t.atlas.between(start, it) for it in t.atlas.neighbours[start])
        usable = trails and pace.in_column and not pace.keeps_to
        return pace._replace(keeps_to=(c.TRAIL,)) if usable else None

    def objections(self, path: Sequence[str]) -> Objections:
        t, going = self.t, self.going
        steps = list(zip((self.force.start, *path), path, strict=False))
        for here, there in steps:
            if there not in t.atlas.neighbours[here]:
                yield Impossible("6.0", f"there is no way from {here} to {there}")
            if there in t.held[t.enemy[self.force.side]]:
                yield Impossible("6.0", f"the enemy holds {there}")
        for here, there in steps:
            if there in going.closed:
                yield going.closed[there]
            if there in going.whole_move and len(path) > 1:
                yield going.whole_move[there]
            for id, pace in self.paces.items():
                if not self.ground.ways(t, pace, self.changes, here, there):
                    yield self._barred(id, here, there)
                    return
        for check in going.checks:
            yield from check(path)
        if (reached := self.reaches(path)) < len(path):
            yield self._too_far(path, reached)

    def reaches(self, path: Sequence[str]) -> int:
        """How many hexes of the path the whole force can pay for."""
        if len(path) == 1 and path[0] in self.going.whole_move:
            return int(all(self.budget(id) for id in self.paces))
        return min(len(self.points_left(id, path)) - 1 for id in self.paces)

    def can_go(self, path: Sequence[str], step: int, *, by_road: bool) -> bool:
        """6.2.1: whether the force gets as far if it makes this step on the road, or off it."""
        either_way = self.reaches(path)
        self.by_road[step] = by_road
        this_way = self.reaches(path)
        del self.by_road[step]
        return this_way == either_way

    def points_left(self, id: str, path: Sequence[str]) -> list[int]:
        """At the start and after each hex that the unit can pay for."""
        pace = self.paces[id]
        left = self._walk(pace, self.budget(id), path)
        if len(left) <= len(path) and (trail := self.on_trail(pace)):
            by_trail = self._walk(trail, self.budget(id, TRAIL_BONUS), path)
            if len(by_trail) > len(path) or (self.shocks and len(by_trail) > len(left)):
                return by_trail
        return left

    def account(self, path: Sequence[str], w: Working) -> str:
        """Show what the path costs the unit that has least to spare. Returns that unit."""
        t, left = self.t, {id: self.points_left(id, path) for id in self.paces}
        id = min(left, key=lambda it: (len(left[it]), left[it][-1]))
        w.add(self.going.working)
        for it in self.paces:
            w.uses("pieces", it)
            w.count("6.0", f"movement points of {it}", self.going.allowance[it])
        if (budget := self.budget(id, w=w)) < 2 * self.going.allowance[id]:
            w.count("10.2.3", "points after markers", budget // 2)
        if left[id][0] > budget:
            w.count(t.cite.terrain, "points for keeping to a trail", (left[id][0] - budget) // 2)
        for here, there in pairwise((self.force.start, *path)):
            w.uses("map", there)
            if features := t.atlas.between(here, there):
                w.uses("hexsides")
            if features and not any(it in c.WAYS or it == c.BRIDGE for it in features):
                t.rests_on(w, *(_CONTESTED.get(it, "") for it in markers.crossings(t, here, there)))
            if there != path[-1]:
                slowing(t, t.get(c.BARRAGE, there), w)
                slowing(t, _dg(markers.disorder(t, there)), w)
        if path[0] in self.going.whole_move:
            left[id] = [budget, 0]
        for hex, halves in zip(path, left[id][1:], strict=False):
            w.count(t.cite.terrain, f"left to {id} on entering {hex}", f"{halves / 2:g}")
        return id

    def _changes_along(self, path: Sequence[str]) -> Iterator[Changes]:
        """The ground at each step. A force that brings disorganization to a post shuts it."""
        changes, posts, shaken = self.changes, self.going.posts, self.burden.dg
        for step, (here, _) in enumerate(pairwise((self.force.start, *path))):
            if posts and not shaken:
                shock = self.shocks.get(step)
                shaken = shock[1].dg if shock else markers.disorder(self.t, here)
            if shaken and here in posts:
                changes = changes._replace(bridged=changes.bridged - posts[here])
            yield changes

    def _walk(self, pace: Pace, halves: int, path: Sequence[str]) -> list[int]:
        t, here = self.t, self.force.start
        pays_to_change = t.title.ground.changing_roads_costs
        by_way, left = {OFF_ROAD: halves}, [halves]
        suffered = list(self.burden.shares(t))

        def slow(burden: Burden, points: dict[str, int]) -> dict[str, int]:
            for n, share in enumerate(burden.shares(t) if any(burden) else ()):
                if share < suffered[n]:
                    points = {way: _slowed(it, share) for way, it in points.items()}
                    suffered[n] = share
            return points

        for step, changes in enumerate(self._changes_along(path)):
            there, shock = path[step], self.shocks.get(step)
            if step:
                by_way = slow(shock[0] if shock else burden_in(t, here), by_way)
                if not self.shocks and stops(t, here):
                    break
            onward: dict[str, int] = {}
            for way, cost in self.ground.ways(t, pace, changes, here, there).items():
                if self.by_road.get(step, bool(way)) != bool(way):
                    continue
                for last, points in by_way.items():
                    if pays_to_change and changes_road(last, way):
                        points -= entry_cost(t, pace, changes, here) or points + 1
                    if points >= cost:
                        onward[way] = max(onward.get(way, 0), points - cost)
            if shock:  # 6.0: the step was paid for before the fire, which slows what is left.
                onward = slow(shock[1], onward) if all(shock[1].shares(t)) else {}
            if not onward:
                break
            by_way, here = onward, there
            left.append(max(onward.values()))
        return left

    def _barred(self, id: str, here: str, there: str) -> Refused:
        t, pace = self.t, self.paces[id]
        if c.IMPASSABLE in t.atlas.between(here, there):
            return Refused(t.cite.playable, f"nothing crosses between {here} and {there}")
        if pace.keeps_to:
            rule = self.going.kept_by or t.cite.terrain
            return Refused(rule, f"{id} must keep to a {listed(pace.keeps_to, 'or')}")
        if entry_cost(t, pace, self.changes, there) is None:
            reason = f"{id} is {pace.mobility}, and cannot enter the {t.terrain(there)} in {there}"
            return Refused(t.cite.terrain, reason)
        unladen = self.ground.ways(t, pace._replace(laden=False), self.changes, here, there)
        how = "carries a support weapon" if unladen else f"is {pace.mobility}"
        what = listed([it for it in t.atlas.between(here, there) if it not in c.WAYS])
        w = Working()
        w.uses("hexsides")
        if unladen and any(it in c.WAYS for it in t.atlas.between(here, there)):
            t.rests_on(w, "fg-sw-steep-road")
        return Refused(t.cite.hexsides, f"{id} {how}, and cannot cross the {what} into {there}", w)

    def _too_far(self, path: Sequence[str], reached: int) -> Refused:
        t, w = self.t, Working()
        if reached and stops(t, path[reached - 1]):
            return Refused("10.0", f"a unit that enters {path[reached - 1]} shares its marker")
        id = self.account(path, w)
        return Refused("6.0", f"{id} has too few movement points to enter {path[reached]}", w)


def stops(t: Field, hex: str) -> bool:
    """Whether the hex is pinned or suppressed."""
    return any(t.get(c.PINNED, id) or t.get(c.SUPPRESSED, id) for id in t.units(hex)[:1])


def could_afford(t: Field, id: str, hex: str) -> bool:
    """9.2, 10.2.3: whether a unit, in column, could move into the next hex. No move is free."""
    march = March(t, Force(t.side(id), t.place(id), (id,)), in_column=True)
    if hex in march.going.closed or hex not in t.atlas.neighbours[march.force.start]:
        return False
    ways = march.ground.ways(t, march.paces[id], march.changes, march.force.start, hex)
    return bool(ways) and march.reaches([hex]) == 1


def could_enter(t: Field, id: str, hex: str, *, laden: bool = False) -> bool:
    """Whether the ground lets a unit, in column, step into the next hex."""
    force = Force(t.side(id), t.place(id), (id,))
    going, face = going_for(t, force), t.counters[id].column
    pace = Pace(face.mobility, True, laden, going.keeps_to)
    if not face.move or hex in going.closed or hex not in t.atlas.neighbours[force.start]:
        return False
    return bool(ground_of(t).ways(t, pace, changes_of(t, going), force.start, hex))
