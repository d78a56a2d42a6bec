"""The numba search and the step-by-step rules must agree on where a force can go."""

from random import Random

import pytest
from support.fifth_corps import german, gun, position, soviet

from hexledger.kernel.games.central_front.activation import Activation
from hexledger.kernel.games.central_front.components import Stride
from hexledger.kernel.games.central_front.costs import against_crossing, prices, step_costs
from hexledger.kernel.games.central_front.routes import Routes
from hexledger.kernel.rules import Working

FORCES = ["A", "R", "F", "G", "E", "P", "A B", "N", "M"]


@pytest.fixture(scope="module")
def table():
    """Round Fulda, with traffic, zones, engineers and destroyed bridges."""
    units = [
        soviet("A", "1742"),
        soviet("B", "1742"),
        soviet("R", "1741", size="regiment"),
        soviet("F", "1840", flipped=True),
        gun(soviet, "G", "1640"),
        soviet("E", "1939", type="engineer"),
        soviet("P", "2036", type="paratroop"),
        german("N", "1738"),
        german("M", "1639", friction=1, flipped=True),
    ]
    bridges = position(*units, map=[]).game.table.ground.bridges[::2]
    markers = [{"hex": first, "to": second, "marker": "blown"} for first, second in bridges]
    games = {
        side: position(*units, map=[], markers=markers, side=side).game
        for side in ("warsaw-pact", "nato")
    }
    return lambda id: games[games["nato"].table.side(id)].table


@pytest.mark.parametrize("ids", FORCES)
def test_every_step_costs_the_same_both_ways(table, ids):
    ids = tuple(ids.split())
    t = table(ids[0])
    force = Activation(t).force(ids)
    terms = t.exclusive.terms(t, force)
    costs = step_costs(t, force, terms)
    for here in t.atlas.within(force.start, 6):
        for there in t.atlas.neighbours[here]:
            bans = [*against_crossing(t, ids, here, there)]
            bans += t.exclusive.against_step(t, ids, here, there, Stride.MOVE)
            price = 0 if bans else sum(it.value for it in prices(t, force, terms, here, there))
            assert costs.item(t.ground.slots[here, there]) == price, (here, there)


@pytest.mark.parametrize("ids", FORCES)
def test_what_is_offered_is_legal_and_what_is_legal_is_offered(table, ids):
    t, rng = table(ids[0]), Random(ids)
    routes = Routes(t, Activation(t).force(ids.split()))
    for hex in routes.destinations:
        trip = routes.trip(routes.to(hex))
        assert list(trip.objections()) == []
        assert trip.total(Working()) == 2 * routes.cost(hex)
    for _ in range(150):
        path = [routes.force.start]
        for _ in range(rng.randint(1, 4)):
            path.append(rng.choice(t.atlas.neighbours[path[-1]]))
        if path[-1] != path[0] and not any(routes.trip(path[1:]).objections()):
            assert path[-1] in routes.destinations
