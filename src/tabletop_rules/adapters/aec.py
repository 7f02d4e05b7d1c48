"""The PettingZoo environment."""

import math
import random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from tabletop_rules._support.validation import one_of, seed_from
from tabletop_rules.adapters.common import RENDER_FPS, RENDER_MODES
from tabletop_rules.adapters.episode import Episode
from tabletop_rules.core.learning import LearningProblem
from tabletop_rules.core.turns import game_over_error


class AecEnv(Episode, AECEnv):  # type: ignore[misc]
    """An AEC environment with an agent for each seat. The game's `to_act` picks the next agent."""

    def __init__(self, problem: LearningProblem, render_mode: str | None) -> None:
        Episode.__init__(self, problem, render_mode)
        AECEnv.__init__(self)
        self.metadata = {
            "name": "tabletop_rules_v0",
            "render_modes": RENDER_MODES,
            "render_fps": RENDER_FPS,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(problem.game.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        count = problem.game.action_count
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._box_space(), action_mask=spaces.Box(0, 1, (count,), np.int8)
            )
            for agent in self._seats
        }
        size = len(self._seats) * math.prod(self._shape)
        self.state_space = spaces.Box(0.0, 1.0, (size,), np.float32)
        self.agent_selection = self.possible_agents[0]
        self._dice = random.Random()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of an agent's observation and action mask."""
        return self.observation_spaces[one_of("agent", agent, self._seats)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of an agent's action ids."""
        return self.action_spaces[one_of("agent", agent, self._seats)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a game, from `options["start"]` if given. `seed` seeds the dice."""
        start = self._problem.first_state(options)
        if seed is not None:
            self._dice.seed(seed_from(seed))
        state = self._problem.after_rolls(start, self._dice)
        self._is_changing = True
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._moves = 0
        self._set_state(state)

    def observe(self, agent: str) -> dict[str, Any]:
        """Return what an agent sees, and the mask of its legal actions."""
        self._require_started()
        seat = self._seats[one_of("agent", agent, self._seats)]
        return {"observation": self._observation(seat), "action_mask": self._mask(seat)}

    def state(self) -> NDArray[np.float32]:
        """Return all seats' observations, concatenated, for a central critic. It reveals hands."""
        self._require_started()
        return np.concatenate([self._observation(seat) for seat in self._seats.values()], axis=None)

    def step(self, action: Any) -> None:
        """Play the selected agent's action id, then roll any dice. After game over, pass `None`."""
        self._require_started()
        if not self.agents:
            raise game_over_error()
        if self._is_over:
            self._is_changing = action is None  # Any other action raises before changing anything.
            self._was_dead_step(action)
            self._is_changing = False
            return
        state = self.game.apply(self.game_state, self._problem.action(action))
        state = self._problem.after_rolls(state, self._dice)
        self._is_changing = True
        self._moves += 1
        self._set_state(state)

    def _set_state(self, state: Any) -> None:
        """Finish a step or a reset: store `state`, then pay rewards or select the next agent."""
        self.game_state = state
        terminated, truncated = self._problem.ending(state, self._moves)
        self._is_over = terminated or truncated
        if self._is_over:
            # Rewards come only at the end, so there are no earlier cumulative rewards to clear.
            self.rewards = dict(zip(self.agents, self._problem.rewards(state), strict=True))
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, terminated)
            self.truncations = dict.fromkeys(self.agents, truncated)
        elif isinstance(seat := self.game.to_act(state), int):
            self.agent_selection = self.possible_agents[seat]
        self._is_changing = False
        self._show()
