"""The environment. An action is one pick of an order, and a side observes only its own view."""

import operator
from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from ...events.errors import UnusableInput
from ...kernel.engine.dice import MAX_SEED
from ...kernel.engine.game import Game
from ...kernel.packs.scenario import load
from ...kernel.rules.questions import Question
from ...kernel.rules.rulings import Refused
from ...projections.board import Board
from ...projections.folding import fold
from ...projections.views import View
from .encoding import LIMIT, Encoding
from .picking import DONE, Draft, Pick

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ImportError as error:
    raise ImportError("Environment needs PettingZoo: pip install 'hexledger[rl]'") from error


class Environment(AECEnv):  # type: ignore[misc]
    """A scenario for PettingZoo's turn-based interface. The agents are its sides.

    The winner's reward is 1 and the loser's -1. After `max_orders`, a game is truncated.
    `game` is the referee's, with every secret; `board(agent)` is what one side may know.
    """

    metadata: ClassVar = {
        "name": "hexledger_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        scenario: str | Path,
        *,
        options: Mapping[str, str] | None = None,
        max_orders: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise UnusableInput(f"render_mode is 'ansi' or None, not {render_mode!r}")
        if max_orders is not None and max_orders < 1:
            raise UnusableInput(f"max_orders is None or at least 1, not {max_orders!r}")
        self.render_mode = render_mode
        self._scenario, self._max_orders = load(scenario), max_orders
        self._options = dict(options or {})
        self._seeds = Random()
        self.game = Game.new(self._scenario, seed=0, options=options)
        self._encoding = encoding = Encoding(self.game)
        self.layout, self.pieces, self.hexes = encoding.layout, encoding.pieces, encoding.hexes
        self.possible_agents = list(self._scenario.setup.sides)
        self.action_spaces = {it: spaces.Discrete(encoding.actions) for it in self.possible_agents}
        self.observation_spaces = {
            side: spaces.Dict(
                observation=spaces.Box(-LIMIT, LIMIT, (encoding.size,), np.float32),
                action_mask=spaces.Box(0, 1, (encoding.actions,), np.int8),
            )
            for side in self.possible_agents
        }
        self.agents: list[str] = []
        self._views: dict[str, tuple[View, Board]] = {}
        self._draft: Draft | None = None

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """A seed fixes this game's dice, and those of each later game that is given none.

        `options` is PettingZoo's, and is ignored. The rule options are fixed when this is made.
        """
        if seed is None:
            seed = self._seeds.randint(0, MAX_SEED)
        self._seeds = Random(seed := operator.index(seed))
        self.game = Game.new(self._scenario, seed=seed, options=self._options)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._views = {side: (View(side), Board()) for side in self.agents}
        self._shown = self._orders = 0
        self._take_stock()

    def step(self, action: int | None) -> None:
        """Raises `Refused`, with nothing changed, if the mask rules the action out."""
        if not self.agents:
            raise UnusableInput("there is no game under way: call reset()")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        action = None if action is None else operator.index(action)
        if action is None or action not in self._offers or not self._draft:
            raise Refused("", f"action {action} is not in the action mask of {agent}")
        draft = self._draft.plus(self._offers[action])
        while not draft.is_whole and (offers := draft.offers()) == [DONE]:
            draft = draft.plus(DONE)
        if draft.is_whole:
            self.game.play(draft.text)
            self._orders += 1
            self._take_stock()
        else:
            self._taken.append(action)
            self._offer(draft, offers)

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        known = self._known_to(agent)
        if agent not in self._arrays:
            self._arrays[agent] = self._encoding.board(known, agent)
        array, mask = self._arrays[agent].copy(), np.zeros(self._encoding.actions, np.int8)
        if self._draft and agent == self._draft.question.side:
            self._encoding.add_draft(array, self._draft, self._taken)
            mask[list(self._offers)] = 1
        return {"observation": array, "action_mask": mask}

    def board(self, agent: str) -> Board:
        """A copy of the board as a side knows it, for making features of your own."""
        return self._known_to(agent).copy()

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        if not (draft := self._draft):
            return "No order is due."
        return f"{draft.question.side}: {draft.question.prompt}\n> {draft.text}"

    def close(self) -> None:
        self.game.close()

    def _known_to(self, agent: str) -> Board:
        if agent not in self.possible_agents:
            sides = " and ".join(self.possible_agents)
            raise UnusableInput(f"there is no agent {agent!r}; there are {sides}")
        if not self._views:
            raise UnusableInput("there is no game under way: call reset()")
        return self._views[agent][1]

    def _take_stock(self) -> None:
        """Bring each side's view up to date, and turn to the next question."""
        events, self._shown = self.game.events[self._shown :], len(self.game.events)
        for view, board in self._views.values():
            fold(filter(None, map(view.see, events)), board)
        self._arrays: dict[str, NDArray[np.float32]] = {}
        self._taken: list[int] = []
        self._draft = None
        self._offers: dict[int, Pick] = {}
        ended = self.game.board.ended
        is_cut = not ended and self._max_orders is not None and self._orders >= self._max_orders
        self.terminations = dict.fromkeys(self.agents, ended is not None)
        self.truncations = dict.fromkeys(self.agents, is_cut)
        self.infos: dict[str, dict[str, Any]] = {side: {} for side in self.agents}
        if ended and ended.winner:
            self.rewards = {side: 1.0 if side == ended.winner else -1.0 for side in self.agents}
            self._accumulate_rewards()
        elif not is_cut and isinstance(question := self.game.question, Question):
            self.agent_selection = question.side
            self._offer(draft := Draft(question), draft.offers())

    def _offer(self, draft: Draft, offers: list[Pick]) -> None:
        self._draft, self._offers = draft, self._encoding.number(offers)
        choices = {action: pick.word for action, pick in self._offers.items()}
        told = {"prompt": draft.question.prompt, "order": draft.text, "choices": choices}
        self.infos[draft.question.side] = told
