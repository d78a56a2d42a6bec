"""Section 11: supply. The map is one row, so a single hex can cut a line."""

import pytest
from support.fifth_corps import (
    NATO,
    PACT,
    across,
    field,
    german,
    gun,
    helicopter,
    position,
    soviet,
    way,
    wear,
)


def recovered(*units, hexes=None, **setting):
    """Row 20, and whatever `hexes` add, after the Friction Point Removal Segment."""
    return position(*units, map=field(hexes, rows=[20]), turn=2, phase="recovery", **setting)


def is_supplied(*others, **setting):
    """For a German unit in 2035, whose source is 2022."""
    game = recovered(german("A", "2035", friction=2), *others, **setting)
    return {1: True, 2: False}[game.trait("friction", "A")]


SPUR = {"2128": "flat"}
"""Next to 2027 and 2028. As the whole of its row, it is itself on the west edge."""


@pytest.mark.rule("fifth-corps", "11.1", "11.11")
def test_a_line_is_of_any_length_but_stops_at_an_enemy():
    assert is_supplied(hexes={f"20{it}": "rough woods" for it in range(23, 35)})
    assert not is_supplied(gun(soviet, "S", "2028"))


@pytest.mark.rule("fifth-corps", "11.11", "6.14")
@pytest.mark.parametrize(
    ("arms", "supplied"),
    [((), False), (("armor",), False), (("armor", "artillery"), False), (("armor", "recon"), True)],
)
def test_an_enemy_zone_cuts_a_line_except_where_a_friend_with_a_zone_stands(arms, supplied):
    friends = (german(f"F{n}", f"20{27 + n}", type=arm) for n, arm in enumerate(arms))
    assert is_supplied(soviet("S", "2128"), *friends, hexes=SPUR) == supplied


@pytest.mark.rule("fifth-corps", "11.12")
def test_a_line_may_leave_a_marsh_but_crosses_one_only_by_road():
    assert is_supplied(hexes={"2035": "marsh"})
    assert not is_supplied(hexes={"2030": "marsh"})
    assert is_supplied(hexes={"2030": "marsh"}, hexsides=across("road", 20))


@pytest.mark.rule("fifth-corps", "11.12")
def test_a_line_needs_a_bridge():
    river = way("river", "2030", "2031")
    assert not is_supplied(hexsides=river)
    assert is_supplied(hexsides=[*river, *way("bridge", "2030", "2031")])


@pytest.mark.rule("fifth-corps", "11.13")
def test_each_side_has_its_own_sources():
    assert not is_supplied(hexsides=across("road", 20, first=23))
    game = recovered(gun(soviet, "G", "2025", friction=3), gun(german, "D", "2030"))
    assert game.trait("friction", "G") == 3


@pytest.mark.rule("fifth-corps", "11.14", "5.45")
@pytest.mark.parametrize(("side", "supplied"), [(PACT, False), (NATO, True)])
def test_a_source_that_the_enemy_has_left_by_is_closed(side, supplied):
    assert is_supplied(markers=[{"hex": "2022", "marker": "exited", "side": side}]) == supplied


@pytest.mark.rule("fifth-corps", "11.0", "9.35")
def test_a_unit_out_of_supply_keeps_its_level_but_turns_face_up_and_can_act():
    units = german("A", "2035", friction=2, flipped=True), german("B", "2033", friction=5)
    game = recovered(*units, soviet("S", "2025"))
    assert (wear(game, "A"), wear(game, "B")) == ((2, False), (5, True))
    assert game.play("roll 3", "decline", "roll 1", "roll 6", "move A to 2036").place("A") == "2036"


@pytest.mark.rule("fifth-corps", "11.2")
def test_the_pact_is_always_in_supply_except_for_its_artillery():
    cut_off = (
        soviet("A", "2023", friction=3),
        helicopter(soviet, "H", "2024", friction=3),
        gun(soviet, "G", "2025", friction=3),
    )
    game = recovered(*cut_off, german("D", "2030"), gun(soviet, "K", "2035", friction=3))
    assert [game.trait("friction", id) for id in "AHGK"] == [2, 2, 3, 1]
