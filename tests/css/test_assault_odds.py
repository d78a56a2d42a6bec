"""Joining the ways that an assault's dice can fall changes nothing but the time taken."""

from support.css import GUN, allied, german, montelimar

from hexledger.kernel.games.css.field import Field


def test_joined_odds_equal_those_of_plain_enumeration(monkeypatch):
    game = montelimar(
        allied("A", "10.10"),
        allied("X", "10.06", **GUN | {"fire": 1}),
        allied("Y", "12.06", **GUN | {"fire": 0}),
        german("G", "10.11", fire="", dg=3),
        hexes={"10.11": "woods"},
        markers=[("10.11", "assault", "allied")],
    ).game
    joined = game.odds("assault 10.11 guns X Y")
    roll = Field.roll_dice
    monkeypatch.setattr(Field, "roll_dice", lambda *a, **k: roll(*a, **k | {"juncture": None}))
    plain = game.odds("assault 10.11 guns X Y")
    assert "unopposed" in plain.outcomes
    assert joined.outcomes == plain.outcomes
    assert [it[:2] for it in joined.steps] == [it[:2] for it in plain.steps]
