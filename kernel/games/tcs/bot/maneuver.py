"""The greedy bot's Action Phase: shoot with those who should stay, then go in with the rest."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from ....rules import Question
from .. import components as c
from ..components import Box, Kind, Side
from ..field import Field
from ..force import Force, cannot_move
from ..reinforcements import entry_hexes
from ..routes import Routes
from ..units import Troop, ids_of
from .aims import ROOMY, destination, objectives, threats
from .gunnery import area_fires, point_fires, shells
from .storming import assaults, charges, is_weak, would_storm


def ideas(t: Field, question: Question, side: Side, rng: Random) -> Iterator[str]:
    done = t.board.traits[c.DONE.name]
    troops = [it for it in t.on_map(side) if it.id not in done]
    wanted = objectives(t, side)
    going = {it.id: hex for it in troops if (hex := destination(t, it, wanted))}
    moving = t.get(c.MOVING).split()
    yield from _settle_down(t, [it for it in troops if it.id in moving], going)
    yield from point_fires(t, question)
    stormers = [it for it in troops if would_storm(t, it)]
    yield from area_fires(t, question, {*going, *ids_of(stormers)})
    yield from assaults(t, stormers)
    yield from (f"mode fire {it.id}" for it in stormers if it.id in moving)
    yield from charges(t, [it for it in troops if it.id in going and it.is_infantry])
    yield from shells(t, side, troops)
    for id in t.stack(Box.ARRIVING):
        if t.side(id) == side and t.get(c.ARRIVES, id) <= t.turn and not t.troop(id).hosts:
            yield from (f"enter {id} at {hex}" for hex in entry_hexes(t, id))
    for it in sorted(troops, key=lambda it: it.id not in moving):
        if it.id in going:
            yield from _advance(t, it, going[it.id])
    yield from _settle_down(t, troops, going)
    yield from (f"mode fire {it.id}" for it in stormers if it.moving)
    yield "end"


def _settle_down(t: Field, troops: Sequence[Troop], going: dict[str, str]) -> Iterator[str]:
    for it in troops:
        near = any(t.ground.distance(it.hex, hex) <= 5 for hex in t.occupied(it.unit.side.enemy))
        has_walked = not it.drives and t.get(c.BEGAN, it.id) and near
        if near or it.id not in going:
            yield from (f"dismount {rider.id}" for rider in t.passengers([it.id]))
        if (
            it.moving
            and not it.hosts
            and (it.id not in going or has_walked)
            and not would_storm(t, it)
        ):
            yield f"mode fire {it.id}"


def _advance(t: Field, troop: Troop, target: str) -> Iterator[str]:
    id, side = troop.id, troop.unit.side
    if troop.unit.kind is Kind.ENGINEER:
        beside = (it for it in t.atlas.neighbours[troop.hex] if it in t.conditions.mines)
        yield from (f"breach {hex} with {id}" for hex in beside)
    if not troop.moving:
        if not t.get(c.CHANGED_MODE, id):
            yield f"mode drive {id}"
            yield f"mode move {id}"
        return
    if any(cannot_move(t, troop)):
        return
    routes = Routes(Force(t, [id]))
    if not (hexes := routes.destinations):
        return
    left, number = _distances(t, routes, target), t.atlas.number
    enemy, now = threats(t, troop), t.conditions
    close = 0 if troop.is_infantry else 2

    weak = (it for it in t.occupied(side.enemy) if is_weak(t, troop, it))
    springboards = {hex for it in weak for hex in t.atlas.neighbours[it]}

    def drawback(hex: str) -> float:
        crowd = sum(it.steps for it in t.at(hex, side) if it.id != id) + troop.steps
        danger = (
            hex in now.zones
            or hex in now.fringes
            or (hex in now.mines and not t.get(c.BREACH, hex))
        )
        cost = (
            left.item(number[hex])
            - t.ground.cover[hex]
            + 6 * (crowd > ROOMY - troop.drives)
            + 20 * danger
        )
        is_bold = hex != target and any(t.ground.distance(hex, it) <= close for it in enemy)
        return float(cost + 12 * is_bold - 9 * (hex == target) - 7 * (hex in springboards))

    nearest = sorted(hexes, key=lambda it: left.item(number[it]))[:24]
    best = min((*nearest, *(it for it in hexes if it in springboards)), key=drawback)
    if drawback(best) < drawback(troop.hex):
        yield f"move {id} to {' '.join(routes.way_to(best))}"


def _distances(t: Field, routes: Routes, target: str) -> NDArray[np.int16]:
    """Roughly the half points from each hex to a target, with mines priced in."""
    key, memo = ("distances", target, *routes.force.gaits), t.conditions.memo
    if key not in memo:
        memo[key], _ = routes.search(target, past_enemy=True)
    found: NDArray[np.int16] = memo[key]
    return found
