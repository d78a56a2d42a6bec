"""`serve`, played with the mouse."""

import pytest
from support import tcs
from support.cli import ATTACK, RIVER, run
from support.clicking import Player, open_tab, places
from support.openings import MOST_ORDERS, play_until

from hexledger.events import Decided, DiceRolled, Rewound, read
from hexledger.kernel import Game
from hexledger.projections import fold
from hexledger.replay.serve.sitting import Sitting


def orders_in(events):
    return [it.answer for it in events if isinstance(it, Decided) and not it.forced]


class Hurried(Sitting):
    """Once a kind of order has come from the page, it gives the rest of that kind itself."""

    def __init__(self, game, bots):
        super().__init__(game, bots)
        self._turn, self._met = self.turn, set()
        self.due = game.suggest()

    @property
    def turn(self):
        return self.game.question and self.game.board.traits_of("game")["turn"]

    def give(self, order):
        for _ in range(MOST_ORDERS):
            self._met.add(self._kind(order))
            super().give(order)
            self.due = order = self._next_order() if self.turn == self._turn else None
            if not order or self._kind(order) not in self._met:
                return
        raise AssertionError("the turn does not end")

    def _kind(self, order):
        return self.question.step, order.split()[0]

    def _next_order(self):
        """The bot's, until its kind has been met. Then whatever gets the turn over soonest."""
        order = self.game.suggest()
        plain = [it.verb for it in self.question.forms if not it.parts and not it.unless]
        return plain[-1] if plain and self._kind(order) in self._met else order


def test_each_kind_of_order_in_a_turn_is_given_by_clicking(game_id, page, serve, tmp_path):
    with Game.new(game_id, tmp_path / "game.hxl", seed=1, durable=False) as game:
        play_until(game, lambda it: it.board.traits_of("game")["phase"] not in ("setup", "set-up"))
        sitting = Hurried(game, {game.started.setup.sides[1]: "greedy"})
        player, verbs = Player(page, game, serve(sitting)), set()
        open_tab(page, "key")
        while order := sitting.due:
            before = len(game.events)
            player.give(order)
            assert len(game.events) > before, f"{order}: {page.inner_text('#orders')}"
            assert game.events[before].answer.split()[0] == order.split()[0]
            verbs.add(order.split()[0])
        open_tab(page, "story")
        assert len(verbs) >= 3
        assert places(page) == game.board.places
    assert fold(read(tmp_path / "game.hxl")) == game.board


@pytest.fixture
def river(page, serve, tmp_path):
    with Game.new(RIVER, tmp_path / "river.hxl", dice="table") as game:
        yield Player(page, game, serve(game))


def test_pointing_at_a_target_gives_its_odds_and_the_dice_are_typed(river):
    page, game = river.page, river.game
    river.point_at("E2430")
    page.wait_for_selector("#preview .odds")
    assert page.inner_text("#preview code") == ATTACK
    odds = [row.split()[:2] for row in page.locator("#preview .odds tr").all_inner_texts()]
    assert odds == [["DR", "1/2"], ["EX", "1/3"], ["DE", "1/6"]]
    assert orders_in(game.events) == []

    for place in ("E2430", "39GMR", "79GT"):
        river.click(place)
    page.keyboard.press("Enter")
    river.wait()
    river.press('[data-face="4"]')
    assert orders_in(game.events) == [ATTACK]
    assert [it.values for it in game.events if isinstance(it, DiceRolled)] == [(4,)]
    page.click("#rows .combat > button")
    assert page.locator("#rows .odds tr").count() == 3
    page.keyboard.press("Home")
    assert "earlier position" in page.inner_text("#orders")


def test_a_piece_shows_its_reach_and_costs_and_a_move_can_be_undone(river):
    page, game = river.page, river.game
    river.press('[data-verb="end"]')
    river.click("79GT")
    shaded = "all => all.map(it => [it.dataset.hex, it.textContent])"
    reach = dict(page.eval_on_selector_all("#offers [data-hex]", shaded))
    assert "E2430" not in reach
    cost = reach["E2630"]

    river.click("E2630")
    river.click("E2630")
    assert game.board.places["79GT"] == "E2630"
    assert f"for {cost} MP" in page.inner_text("#rows [aria-current]")

    river.press("#undo")
    assert isinstance(game.events[-1], Rewound)
    assert places(page)["79GT"] == "E2530"


def test_a_refusal_shows_its_rule_and_a_reload_loses_nothing(river):
    page, game = river.page, river.game
    river.press('[data-verb="end"]')
    events = len(game.events)
    river.click("79GT")
    river.click("E2430")
    assert "E2430 holds enemy units" in page.inner_text("#orders .refusal")
    assert page.inner_text("#orders .refusal .rule") == "12.3"
    assert len(game.events) == events

    page.reload()
    river.wait()
    assert page.get_attribute("body", "data-at") == str(events - 1)
    assert page.locator('[data-verb="move"]').count() == 1


def test_pointing_draws_the_sight_line_and_the_tool_shades_what_is_seen(page, serve):
    units = tcs.allied("A", "10.10"), tcs.axis("B", "10.12"), tcs.axis("C", "10.08")
    game = tcs.position(*units, hexes={"10.11": "woods"}).game
    player = Player(page, game, serve(game))
    player.press('[data-verb="sfa"]')
    player.point_at("C")
    assert "Range 2" in page.inner_text("#preview .sight:not(.blocked)")
    assert page.locator("#preview .odds tr").count() > 1

    player.press("#sight")
    player.click("A")
    seen = page.eval_on_selector_all("#offers [data-hex]", "all => all.map(it => it.dataset.hex)")
    assert {"10.08", "10.11"} <= set(seen)
    assert "10.12" not in seen
    player.point_at("B")
    assert "10.11" in page.inner_text("#preview .sight.blocked")
    assert page.locator("#plan [stroke-dasharray]").count() == 1


def test_a_hint_is_the_bots_order_and_is_given_only_when_asked(river):
    hint = river.game.suggest()
    river.press("#hint")
    assert orders_in(river.game.events) == []
    river.press("#give")
    assert orders_in(river.game.events) == [hint]


def test_undo_past_a_roll_asks_for_consent(river):
    river.give(ATTACK)
    river.press('[data-face="4"]')
    river.page.once("dialog", lambda dialog: dialog.dismiss())
    river.press("#undo")
    assert not isinstance(river.game.events[-1], Rewound)
    river.page.once("dialog", lambda dialog: dialog.accept())
    river.press("#undo")
    assert river.game.events[-1].consent


def test_a_mail_game_is_played_sent_and_received(page, serve, tmp_path):
    ours, theirs, file = tmp_path / "ours.hxl", tmp_path / "theirs.hxl", tmp_path / "turn.txt"
    run("new", RIVER, "--dice", "mail", "--side", "soviet", "-o", ours)

    def exchange(player):
        player.press("#confirm")
        file.write_text(page.input_value("#turn"), "utf-8")
        run("receive", file, theirs)
        run("play", theirs, "--bot", "greedy")
        run("send", theirs, "-o", file)
        page.fill("#reply", file.read_text("utf-8"))
        player.press("#receive")

    with Game.open(ours) as game:
        player = Player(page, game, serve(game))
        player.give(ATTACK)
        page.fill("#reply", "Dear opponent")
        player.press("#receive")
        assert "no turn file" in page.inner_text("#orders .refusal")
        for _ in range(3):
            if game.waiting:
                exchange(player)
        assert page.locator("#rows .combat").count() == 1
        assert places(page) == game.board.places
