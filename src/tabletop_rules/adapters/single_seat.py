"""The Gymnasium environment."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from tabletop_rules._support.validation import one_of, whole_number
from tabletop_rules.adapters.common import GYMNASIUM_METADATA
from tabletop_rules.adapters.episode import Episode
from tabletop_rules.adapters.interfaces import SeatEnv
from tabletop_rules.core.generic import has_secrets, random_action
from tabletop_rules.core.learning import LearningProblem
from tabletop_rules.core.protocols import CHANCE, Chance
from tabletop_rules.core.turns import game_over_error
from tabletop_rules.errors import IllegalActionError, OptionError, UnsupportedError
from tabletop_rules.players.basic import (
    Bot,
    BotLike,
    RandomBot,
    bot_from,
    independent_rng,
    take_turn,
)

Observation = NDArray[np.float32]
History = list[tuple[int | Chance, Any]]
_MOST_DEALS = 100


class SingleSeatEnv(Episode, SeatEnv):
    """An environment in which the agent plays one seat and bots play the others."""

    metadata = GYMNASIUM_METADATA

    def __init__(
        self,
        problem: LearningProblem,
        seat: int,
        opponents: BotLike | Sequence[BotLike] | None,
        on_illegal: str,
        render_mode: str | None = None,
        named: Mapping[str, Any] | None = None,
    ) -> None:
        """`named` holds the game's name and options for `self.spec`, if they are JSON data."""
        super().__init__(problem, render_mode)
        self._seat = whole_number("seat", seat, 0, self.game.players - 1)
        self._viewer = self._seat
        self._on_illegal = one_of("on_illegal", on_illegal, ("end", "raise"))
        self._bots = bots_by_seat(opponents, [s for s in range(self.game.players) if s != seat])
        self.observation_space = self._box_space()
        self.action_space = gymnasium.spaces.Discrete(self.game.action_count)
        # The moves to report in a `BotError`. Items past `_played` are from a step that failed.
        self._history: History = []
        self._played = 0
        self._dice = self._bots_rng = random.Random()
        # gymnasium.make(env.spec) and check_env use the spec to create copies of this environment.
        arguments: dict[str, Any] = {
            "seat": self._seat,
            "opponents": opponents,
            "on_illegal": on_illegal,
            "render_mode": render_mode,
        }
        if named is None:
            entry_point = f"{__name__}:{type(self).__name__}"
            arguments.update(problem=problem)
        else:
            entry_point = "tabletop_rules.adapters:gymnasium_env"
            arguments.update(named, max_moves=problem.max_moves, reward=problem.reward)
        self.spec = EnvSpec("tabletop_rules/SingleSeat-v0", entry_point, kwargs=arguments)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin a game, from `options["start"]` if given, and play on until this seat is to act."""
        start = self._problem.first_state(options)
        super().reset(seed=seed)
        self._dice.seed(int(self.np_random.integers(2**63)))
        if has_secrets(self.game):
            # Give the bots a separate generator, so that they cannot predict the deal.
            self._bots_rng = independent_rng(self._dice)
        # `reset` cannot return a finished episode, so retry if it ends before the agent's turn.
        for _ in range(_MOST_DEALS):
            if not any(self._play_to_own_turn(start, 0, [])):
                self._show()
                return self._observation(self._seat), self._info()
        raise UnsupportedError(
            f"Seat {self._seat} never gets to act; is max_moves too low, or the start too late?"
        )

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play an action id, then let the dice and the bots act until this seat is to act again."""
        self._require_started()
        if self._is_over:
            raise game_over_error()
        chosen = self._problem.action(action)
        try:
            state = self.game.apply(self.game_state, chosen)
        except IllegalActionError as error:
            if self._on_illegal == "raise":
                raise
            self._is_over = True
            info = {**self._info(), "illegal": str(error)}
            return self._observation(self._seat), self._problem.reward_range[0], True, False, info
        self._history[self._played :] = [(self._seat, chosen)]
        terminated, truncated = self._play_to_own_turn(state, self._moves + 1, self._history)
        self._show()
        reward = self._problem.rewards(self.game_state)[self._seat]
        return self._observation(self._seat), reward, terminated, truncated, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Return a mask of the legal actions. MaskablePPO looks for a method of this name."""
        self._require_started()
        return self._mask(self._seat).astype(np.bool_)

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self._mask(self._seat)}

    def _play_to_own_turn(self, state: Any, moves: int, history: History) -> tuple[bool, bool]:
        """Run the dice and bots until the agent's turn, and return `(terminated, truncated)`.

        If a bot raises, the environment's state is left unchanged.
        """
        game, rng = self.game, self._bots_rng
        while (actor := game.to_act(state)) is not None:
            if actor is CHANCE:
                action = random_action(game.actions(state), self._dice)
                state = game.apply(state, action)
            elif actor == self._seat or moves >= self._problem.max_moves:
                break
            else:
                action, state = take_turn(self._bots[actor], game, state, actor, rng, history)
                moves += 1
            history.append((actor, action))
        ending = self._problem.ending(state, moves)
        self._is_changing = True
        self.game_state, self._moves, self._is_over = state, moves, any(ending)
        self._history, self._played = history, len(history)
        self._is_changing = False
        return ending


def bots_by_seat(opponents: BotLike | Sequence[BotLike] | None, seats: list[int]) -> dict[int, Bot]:
    """Map each of `seats` to its bot, given an environment's `opponents` argument."""
    if isinstance(opponents, list | tuple):
        bots = list(opponents)
    else:
        bots = [RandomBot() if opponents is None else opponents] * len(seats)
    if len(bots) != len(seats):
        raise OptionError(f"opponents must be one bot, or a list of {len(seats)}, not {len(bots)}.")
    return dict(zip(seats, map(bot_from, bots), strict=True))
