"""The destinations that are offered are exactly those that an order can reach."""

from random import Random

import pytest
from support.brezhnev import field, nato, position, soviet

from hexledger.kernel.games.brezhnev.force import Force
from hexledger.kernel.games.brezhnev.march import March
from hexledger.kernel.games.brezhnev.routes import Routes
from hexledger.kernel.rules import Order

START = "E2530"
LAND = ("clear", "clear", "clear", "rough", "mountain", "heath", "city")


def random_position(rng):
    rows = [row for row in field() if row["hex"] >= "E22" and "27" <= row["hex"][3:] <= "33"]
    for row in rows:
        row["terrain"] = rng.choice(LAND if row["hex"] == START else (*LAND, "sea"))
        if row["terrain"] == "mountain" and rng.random() < 0.7:
            row["features"] = "pass"
    land = [row["hex"] for row in rows if row["terrain"] != "sea" and row["hex"] != START]
    atlas = position(soviet("A", START), map=rows).game.table.atlas
    pairs = [(a, b) for a in atlas.ids for b in atlas.neighbours[a] if a < b]
    hexsides = [
        (*it, rng.choice(("river", "river", "pass", "sea"))) for it in rng.sample(pairs, 40)
    ]
    flying = rng.random() < 0.2
    kinds = ["heliborne"] if flying else ["armor", "mountain", "mountain", "heliborne"]
    movers = [
        soviet(id, START, type=rng.choice(kinds), movement=rng.randint(1, 7), nation=nation)
        for id, nation in zip("ABC"[: rng.randint(1, 3)], ("ussr", "ussr", "eg"), strict=False)
    ]
    first, second, full, czech, air = rng.sample(land, 5)
    others = [nato("N", first), nato("M", second), soviet("Z", czech, nation="cz")]
    others += [soviet(f"F{n}", full) for n in range(3)]
    markers = [(air, "airpower", "nato")] * (rng.random() < 0.3)
    game = position(*movers, *others, map=rows, hexsides=hexsides, markers=markers)
    return game, tuple(it["id"] for it in movers), flying


def accepted(game, ids, flying):
    """Extend every path by every step, and keep the ends that the order's own check allows."""
    t, verb = game.game.table, "fly" if flying else "move"
    form, force = game.game.question.form(verb), Force(t, ids, flying=flying)
    paths, seen, ends = [()], set(), set()
    for path in paths:
        for there in t.atlas.neighbours[path[-1] if path else force.start]:
            longer = (*path, there)
            legal = not next(form.objections(Order(verb, {"unit": ids, "path": longer})), None)
            if not legal and not flying:
                continue
            march = March.along(force, longer)
            overflown = flying and not t.under_air(force.side.enemy, there) and not march.overrun()
            state = there, not march.column_bar, *march.paid.values()
            if legal:
                ends.add(there)
            if (legal or overflown) and state not in seen:
                seen.add(state)
                paths.append(longer)
    return ends - {force.start}


@pytest.mark.parametrize("seed", range(30))
def test_the_offered_destinations_are_those_that_are_accepted(seed):
    rng = Random(seed)
    game, ids, flying = random_position(rng)
    t, verb = game.game.table, "fly" if flying else "move"
    routes = Routes(Force(t, ids, flying=flying))
    if seed % 2 and not flying and routes.destinations:
        # Go on from part of a move, with points spent and perhaps a river roll standing.
        game.play(" ".join((verb, *ids, "to", *routes.to(rng.choice(routes.destinations))[:2])))
        while game.asked[1] == "roll":
            game.play("roll 6")
        routes = Routes(Force(t, ids, flying=flying))
    assert set(routes.destinations) == accepted(game, ids, flying)
    form = game.game.question.form(verb)
    for hex in routes.destinations:
        path = tuple(routes.to(hex))
        assert path[-1] == hex
        assert not list(form.objections(Order(verb, {"unit": ids, "path": path})))


@pytest.mark.rule("brezhnevs-war", "12.6", "12.11")
def test_slow_mountain_infantry_keep_up_with_tanks_in_the_mountains():
    hexes = {row["hex"]: "mountain" for row in field()}
    units = soviet("A", "E2025", movement=6), soviet("M", "E2025", type="mountain", movement=2)
    game = position(*units, hexes=hexes)
    offered = Routes(Force(game.game.table, ("A", "M"), flying=False)).destinations
    assert "E2029" in offered and "E2030" not in offered
    assert game.play("move A M to E2029").place("M") == "E2029"


@pytest.mark.rule("brezhnevs-war", "12.13")
def test_a_crossing_is_no_longer_offered_once_too_high_a_roll_stands():
    sea = {"E2125": "sea", "E1925": "sea"}
    unit = soviet("A", "E2025", movement=1)
    game = position(unit, hexes=sea, hexsides=[("E2025", "E2026", "river")])

    def offered():
        return Routes(Force(game.game.table, ("A",), flying=False)).destinations

    assert offered() == ["E2026"]
    game.play("move A to E2026", "roll 3")
    assert (game.place("A"), offered()) == ("E2025", [])
