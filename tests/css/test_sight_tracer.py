"""One line, one viewer and all pairs, against the slow tracer on random maps."""

from functools import cache
from itertools import pairwise, permutations, product
from random import Random
from typing import NamedTuple

import pytest
from support import tracer
from support.sight import PLACINGS, assert_agreement, assert_all_pairs, ragged_disc, table

from hexledger.kernel.games.css import sight

FG, MO = "fulda-gap", "montelimar"


class World(NamedTuple):
    level: dict
    woods: set
    barrages: set
    fires: set
    posts: set
    slopes: set


@cache
def world(game, seed):
    rng = Random(f"{game} {seed}")
    cells = [it for it in ragged_disc(rng, 5) if abs(it[0]) < 4]
    levels = (1,) * 12 + (2,) if seed else (1, 1, 1, 2, 3, 4)
    sides = [(a, b) for a, b in permutations(cells, 2) if a < b and tracer.distance(a, b) == 1]
    return World(
        {it: rng.choice(levels) for it in cells},
        set(rng.sample(cells, 20)),
        set(rng.sample(cells, 2)),
        set(rng.sample(cells, 2)),
        set(rng.sample(cells, 12 if game == FG else 0)),
        {frozenset(it) for it in rng.sample(sides, 6 if seed else 25)},
    )


def blocking(game, world, a, b):
    """7.1 as it is written, clause by clause."""
    level, legs = world.level, tracer.legs(a, b)
    low, high = sorted((a, b), key=level.get)
    is_flat, spare, found = level[a] == level[b], 2 * (a in world.posts), set()

    def is_solid(cell):
        return cell in level and (
            cell in world.barrages
            or (cell in world.fires and game == FG)
            or level[cell] > level[high]
            or (not is_flat and level[cell] == level[high])
            or (level[cell] > level[low] and tracer.distance(cell, low) == 1)
        )

    def is_terrain(cell):
        return is_flat and cell in world.woods | world.fires and level[cell] == level[a]

    def is_wall(side):
        is_high = frozenset(side) in world.slopes and max(map(level.get, side)) >= level[high]
        return is_high or (frozenset(side) in world.slopes and game == FG)

    for leg in legs:
        if all(map(is_solid, leg)) or frozenset(leg) in world.slopes:
            found.update(leg)
        if not all(map(is_solid, leg)) and all(is_solid(it) or is_terrain(it) for it in leg):
            spare -= 1
            found.update(leg if spare < 0 else ())
    for before, after in pairwise(legs):
        if all(map(is_wall, product(before, after))):
            found.update(before, after)
    return found


@cache
def blockers(game, seed):
    ground = world(game, seed)
    return {
        (a, b): blocking(game, ground, a, b) if tracer.distance(a, b) <= 8 else None
        for a, b in permutations(ground.level, 2)
    }


def placed(game, seed, placing):
    ground, shifted = world(game, seed), "even" if game == FG else "odd"
    ids = {it: tracer.hex_id(tracer.moved(it, **placing), shifted=shifted) for it in ground.level}
    hexes = {
        id: {
            "hex": id,
            "terrain": "woods" if cell in ground.woods else "clear",
            "elevation": ground.level[cell],
            "features": "observation-post" if cell in ground.posts else "",
        }
        for cell, id in ids.items()
    }
    markers = [f"{ids[it]} barrage light" for it in ground.barrages]
    markers += [f"{ids[it]} on_fire" for it in ground.fires]
    hexsides = [f"{ids[a]} {ids[b]} slope" for a, b in ground.slopes]
    return table(game, hexes, hexsides=hexsides, markers=markers), ids


@pytest.mark.parametrize("placing", PLACINGS)
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", [FG, MO])
def test_every_way_of_asking_agrees_with_the_tracer(game, seed, placing):
    t, ids = placed(game, seed, placing)
    assert_agreement(sight, t, ids, blockers(game, seed))
    assert_all_pairs(sight.scene(t), ids, blockers(game, seed))
