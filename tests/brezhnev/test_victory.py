"""Chapter 4: how to win."""

import pytest
from support.brezhnev import field, nato, position, soviet

from hexledger.kernel import Game, Refused

WEST = [row["hex"] for row in field() if row["country"] == "west-germany"]
RUHR = {"terrain": "city", "features": "ruhr"}
# The Rhine runs between columns 19 and 20, from the north edge to the south.
RHINE = [
    (f"E19{row}", f"E20{other}", "river", "Rhine")
    for row in range(25, 36)
    for other in (row, row + 1)
    if other <= 35
]
FOUR = ["E1928", "E1929", "E1930", "E1931"]


def check(*units, held=(), **how):
    """Phase V, with these hexes taken by the Soviets."""
    markers = [(hex, "control", "soviet") for hex in held]
    how = {"phase": "victory", **how}
    return position(soviet("REAR", "E2835"), *units, markers=markers, **how)


def winner(game):
    ended = game.game.board.ended
    return ended and ended.winner


@pytest.fixture(scope="module")
def campaign():
    return Game.new("brezhnevs-war/campaign", dice="table").table


def on_campaign_map(campaign, *, taken=(), lost=()):
    markers = [(hex, "control", "soviet") for hex in taken]
    markers += [(hex, "control", "nato") for hex in lost]
    rules = dict(campaign.setup.rules)
    return position(soviet("A", "S5017"), map=[], markers=markers, rules=rules, phase="victory")


def cities(campaign, *, eastern):
    return [
        hex.id
        for hex in campaign.atlas.hexes.values()
        if hex.terrain == "city" and (hex.country in ("east-germany", "czechoslovakia")) == eastern
    ]


@pytest.mark.rule("brezhnevs-war", "4.1", "4.2")
@pytest.mark.parametrize(("turn", "expected"), [(9, None), (10, "nato")])
def test_nato_wins_by_holding_out_through_turn_ten(turn, expected):
    assert winner(check(turn=turn)) == expected


@pytest.mark.rule("brezhnevs-war", "4.2")
def test_a_condition_counts_only_in_the_victory_check_and_then_ends_the_game():
    game = check(held=WEST[:13], hexes=dict.fromkeys(WEST[:25], RUHR), phase="movement")
    assert winner(game.play("end", "end", "move-fight", "end")) is None
    assert winner(game.play("end")) == "soviet"
    with pytest.raises(Refused, match="the game is over"):
        game.play("roll 1 1")


@pytest.mark.rule("brezhnevs-war", "4.2")
def test_a_hex_retaken_before_the_check_does_not_count():
    hexes = dict.fromkeys(WEST[:25], RUHR)
    game = check(nato("N", "E1127"), held=WEST[:13], hexes=hexes, phase="movement", side="nato")
    game.play("move N to E1126", "end", "end")
    assert (game.step("victory", "Soviet Ruhr hexes"), winner(game)) == (12, None)


@pytest.mark.rule("brezhnevs-war", "4.3")
@pytest.mark.parametrize(
    "how",
    [
        {"held": WEST[:13], "hexes": dict.fromkeys(WEST[:25], RUHR)},
        {"held": WEST[:85], "hexes": dict.fromkeys(WEST[:85], "city")},
        {"held": FOUR, "hexsides": RHINE},
    ],
)
def test_any_one_soviet_condition_wins_even_in_the_last_check(how):
    assert winner(check(turn=10, **how)) == "soviet"


@pytest.mark.rule("brezhnevs-war", "4.3")
def test_a_soviet_condition_outweighs_having_too_few_cities():
    game = check(held=FOUR, hexsides=RHINE, rules={"cities-to-hold": 24})
    assert winner(game) == "soviet"
    assert "double-victory" in game.rulings("victory")[-1].readings


@pytest.mark.rule("brezhnevs-war", "4.4")
@pytest.mark.parametrize(("held", "expected"), [(12, None), (13, "soviet")])
def test_thirteen_ruhr_hexes_win_even_when_cut_off(held, expected):
    hexes = dict.fromkeys(WEST[:25], RUHR) | {f"E15{row}": "sea" for row in range(25, 36)}
    game = check(held=[*WEST[:held], "E2430"], hexes=hexes | {"E2430": "city"})
    assert winner(game) == expected


@pytest.mark.rule("brezhnevs-war", "4.4", "4.5")
def test_the_campaign_map_has_169_city_hexes_25_in_the_ruhr_and_24_soviet(campaign):
    eastern, western = cities(campaign, eastern=True), cities(campaign, eastern=False)
    ruhr = {hex.id for hex in campaign.atlas.hexes.values() if "ruhr" in hex.features}
    assert (len(eastern + western), len(ruhr), len(eastern)) == (169, 25, 24)
    assert ruhr <= set(western)


@pytest.mark.rule("brezhnevs-war", "4.5")
@pytest.mark.parametrize(("total", "expected"), [(84, None), (85, "soviet")])
def test_85_city_hexes_win_counting_the_ruhr_and_those_at_home(campaign, total, expected):
    ruhr, bank = campaign.ground.ruhr, campaign.ground.west_bank
    others = [hex for hex in cities(campaign, eastern=False) if hex not in ruhr + bank]
    game = on_campaign_map(campaign, taken=ruhr[:12] + others[: total - 24 - 12])
    assert (game.step("victory", "Soviet city hexes"), winner(game)) == (total, expected)


@pytest.mark.rule("brezhnevs-war", "4.5", "4.1")
@pytest.mark.parametrize(
    ("taken", "lost", "expected"),
    [([], [], None), ([], ["E3639"], "nato"), (["W3827"], ["E3639"], None)],
)
def test_nato_wins_early_when_the_soviets_have_fewer_than_24(campaign, taken, lost, expected):
    assert winner(on_campaign_map(campaign, taken=taken, lost=lost)) == expected


@pytest.mark.rule("brezhnevs-war", "4.6")
@pytest.mark.parametrize(
    ("held", "expected"),
    [
        (FOUR, "soviet"),
        (FOUR[:3], None),
        (["E1928", "E1929", "E1931", "E1932"], None),
        ([*FOUR[:3], "E1830"], None),
        ([*FOUR[:3], "E2030"], None),
        (["E2028", "E2029", "E2030", "E2031"], None),
    ],
)
def test_a_bridgehead_is_four_touching_hexes_on_the_west_bank(held, expected):
    assert winner(check(held=held, hexsides=RHINE)) == expected


@pytest.mark.rule("brezhnevs-war", "4.6")
def test_another_river_makes_no_bridgehead():
    assert winner(check(held=FOUR, hexsides=[(*side[:3], "Weser") for side in RHINE])) is None


@pytest.mark.rule("brezhnevs-war", "4.6")
@pytest.mark.parametrize(("rows", "expected"), [((26, 29, 32), "soviet"), ((26, 29, 32, 35), None)])
@pytest.mark.parametrize("turn", [1, 4])
def test_a_bridgehead_needs_a_line_overland_whatever_else_supplies_it(rows, expected, turn):
    screen = [nato(f"N{row}", f"E24{row}") for row in rows]
    flown_in = [soviet(f"H{hex}", hex, type="heliborne") for hex in FOUR]
    assert winner(check(*screen, *flown_in, hexsides=RHINE, turn=turn)) == expected


@pytest.mark.rule("brezhnevs-war", "4.6")
def test_the_campaigns_rhine_runs_between_the_books_two_hexsides(campaign):
    bank = campaign.ground.west_bank
    rhine = [set(side[:2]) for side in campaign.atlas.hexsides if side.name == "Rhine"]
    assert {"W2511", "W2512"} in rhine
    assert {"S0113", "S0114"} in rhine
    assert {"W2511", "W2512", "S0113", "S0114"} & set(bank) == {"W2512", "S0113"}
    assert all(len(side & set(bank)) == 1 for side in rhine)
    assert len(campaign.atlas.connected(bank)) == 1
    ends = ["S0113", "S0112", "S0211", "S0210"]
    assert winner(on_campaign_map(campaign, taken=ends)) == "soviet"
