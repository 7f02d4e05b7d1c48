"""The Gymnasium vector environment."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from tabletop_rules._support.validation import one_of, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.adapters.common import GYMNASIUM_METADATA
from tabletop_rules.adapters.episode import Episode, unfinished_error
from tabletop_rules.adapters.interfaces import SeatEnvs
from tabletop_rules.adapters.single_seat import bots_by_seat
from tabletop_rules.core.learning import LearningProblem
from tabletop_rules.errors import IllegalActionError, OptionError
from tabletop_rules.fast.batch.ids import id_array, reset_mask
from tabletop_rules.fast.batch.seat import SeatBatch, SeatStep
from tabletop_rules.fast.runtime.work import room_for
from tabletop_rules.players.basic import BotLike

Array = NDArray[Any]
Info = dict[str, Any]
# The measured peak memory of `batch_space`, per value of each game's observation.
_BYTES_PER_VALUE = 19


class _SeatView(Episode):
    """Provides the same observation space and rendering for a seat as `gymnasium_env`."""

    def __init__(self, problem: LearningProblem, seat: int, render_mode: str | None) -> None:
        super().__init__(problem, render_mode)
        self._viewer = seat
        self.observation_space = self._box_space()

    def draw(self, state: Any) -> Any:
        """Render a state."""
        self.game_state = state
        return self.render()


class SeatVectorEnv(SeatEnvs):
    """A vector environment in which the agent plays one seat against bots in each game."""

    def __init__(
        self,
        problem: LearningProblem,
        *,
        num_envs: int,
        seat: int,
        opponents: BotLike | Sequence[BotLike] | None,
        on_illegal: str,
        render_mode: str | None,
        autoreset_mode: AutoresetMode | str,
        threads: int,
        max_episode_steps: int | None,
    ) -> None:
        self.game = problem.game
        self.num_envs = whole_number("num_envs", num_envs, 1)
        self._problem = problem
        self._seat = whole_number("seat", seat, 0, self.game.players - 1)
        self._bots = bots_by_seat(opponents, [s for s in range(self.game.players) if s != seat])
        self._on_illegal = one_of("on_illegal", on_illegal, ("end", "raise"))
        self._threads = whole_number("threads", threads, 1)
        self._most_steps = math.inf
        if max_episode_steps is not None:
            self._most_steps = whole_number("max_episode_steps", max_episode_steps, 1)
        self._view = _SeatView(problem, self._seat, render_mode)
        self.render_mode = render_mode
        self.autoreset_mode = _mode_from(autoreset_mode)
        self.metadata = {**GYMNASIUM_METADATA, "autoreset_mode": self.autoreset_mode}

        self.single_observation_space = self._view.observation_space
        self.single_action_space = Discrete(self.game.action_count)
        values = self.num_envs * math.prod(self.game.observation_shape)
        refusal = f"num_envs is too large: {brief(num_envs)} games do not fit in memory."
        with room_for(values * _BYTES_PER_VALUE, refusal):
            self.observation_space = batch_space(self.single_observation_space, self.num_envs)
            self.action_space = batch_space(self.single_action_space, self.num_envs)

        self._started_batch: SeatBatch | None = None
        self._is_changing = False  # Stays true if an error or Ctrl-C interrupts a step or reset.
        self._steps = np.zeros(self.num_envs, np.int64)  # The agent's steps in each episode so far.
        # The batch restarts a finished game at once. Except under SAME_STEP, we must still show
        # its final position, so these hold the finished games and their final data.
        self._ended = np.zeros(self.num_envs, np.bool_)
        self._final_observations: Array = np.zeros(0, np.float32)
        self._final_states: dict[int, Any] = {}  # Filled only if there is a render mode.

    @property
    def compiled(self) -> bool:
        """Whether the games and the opponents have run in compiled code since `reset`."""
        return self._batch.compiled

    @property
    def why_not_compiled(self) -> str | None:
        """The reason that `compiled` is false, as a sentence, or `None` if it is true."""
        return self._batch.why_not_compiled

    @property
    def _batch(self) -> SeatBatch:
        if self._started_batch is None:
            raise IllegalActionError("not-started", "There are no games yet; call reset() first.")
        return self._started_batch

    def _require_not_interrupted(self) -> None:
        if self._is_changing:
            raise unfinished_error()

    def game_state(self, index: int) -> Any:
        """Return the state of game `index`. If that game just ended, this is the next game's."""
        return self._batch.state(index)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Restart every game, or only those marked in `options["reset_mask"]`."""
        given = options if isinstance(options, Mapping) else {}
        start = None if given.get("start") is None else self._problem.first_state(given)
        if given.get("reset_mask") is None:
            self._reset_all(seed, start)
        elif seed is None and start is None:
            self._reset_some(reset_mask(given["reset_mask"], self.num_envs))
        else:
            raise OptionError("A seed or a start is for all the games, so it takes no reset_mask.")
        self._is_changing = False
        self._show()
        return self._observations(), self._info()

    def _reset_all(self, seed: int | None, start: Any) -> None:
        super().reset(seed=None if seed is None else whole_number("seed", seed, 0))
        batch = SeatBatch(
            self._problem,
            self.num_envs,
            self._seat,
            self._bots,
            seed=int(self.np_random.integers(2**63)),
            threads=self._threads,
            start=start,
        )
        self._is_changing = True
        self._started_batch = batch
        self._steps = np.zeros(self.num_envs, np.int64)
        self._ended = np.zeros(self.num_envs, np.bool_)

    def _reset_some(self, chosen: Array) -> None:
        batch = self._batch
        if not chosen.all():
            self._require_not_interrupted()
        self._is_changing = True
        batch.reset(chosen)
        self._steps[chosen] = 0
        self._ended = self._ended & ~chosen

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, Info]:
        """Play an action id in each game, then run the dice and bots until the agent's turn."""
        result, refusals = self._play(actions)
        ended = result.terminated | result.truncated
        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            of_endings = self._final_info(ended, result.final_observations, refusals)
        else:
            self._ended, self._final_observations = ended, result.final_observations
            self._final_states = result.final_states or {}
            of_endings = self._illegal_info(refusals)
        self._is_changing = False
        self._show()
        info = self._info() | of_endings
        return self._observations(), result.rewards, result.terminated, result.truncated, info

    def _play(self, actions: Any) -> tuple[SeatStep, dict[int, IllegalActionError]]:
        """Step the games in progress, and restart those that ended in the step before."""
        self._require_not_interrupted()
        batch, ended = self._batch, self._ended
        ids = id_array(actions, self.num_envs).astype(np.int64)
        if self.autoreset_mode is AutoresetMode.DISABLED and ended.any():
            index = int(ended.argmax())
            message = f"Game {index} of the batch is over; reset it with options['reset_mask']."
            raise IllegalActionError("game-over", message, {"index": index})
        # The batch steps every game, so give finished games a legal id and discard the result.
        ids[ended] = batch.masks[ended].argmax(axis=1)
        forfeits = self._on_illegal == "end"
        refusals = batch.errors_for(ids) if forfeits else {}
        drawn = self.render_mode is not None and self.autoreset_mode is not AutoresetMode.SAME_STEP
        self._is_changing = True
        try:
            result = batch.step(ids, forfeit_illegal=forfeits, keep_states=drawn)
        except IllegalActionError:
            self._is_changing = False  # The batch rejected the ids before changing any game.
            raise
        if ended.any():
            batch.reset(ended)
            result.rewards[ended] = 0
            result.terminated[ended] = result.truncated[ended] = False
        self._steps += ~ended
        self._limit_steps(result)
        self._steps[result.terminated | result.truncated] = 0
        return result, refusals

    def _limit_steps(self, result: SeatStep) -> None:
        """Truncate episodes at the step limit. Like `TimeLimit`, flag those that just ended too."""
        at_limit = self._steps >= self._most_steps
        cut_off = at_limit & ~(result.terminated | result.truncated)
        result.truncated[at_limit] = True
        if cut_off.any():
            result.final_observations[cut_off] = self._batch.observations[cut_off]
            if result.final_states is not None:
                indices = np.flatnonzero(cut_off).tolist()
                result.final_states.update((index, self.game_state(index)) for index in indices)
            self._batch.reset(cut_off)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return each game's mask of legal ids. It is all ones if the next action is ignored."""
        self._require_not_interrupted()
        masks = self._batch.masks.copy()
        masks[self._ended] = self.autoreset_mode is AutoresetMode.NEXT_STEP
        return masks

    def _observations(self) -> Array:
        observations = self._batch.observations
        if self._ended.any():
            observations[self._ended] = self._final_observations[self._ended]
        return observations

    # In a vector env's info, each "key" comes with a mask "_key" of the games that have a value.
    def _info(self) -> Info:
        masks = self.action_masks().view(np.int8)
        return {"action_mask": masks, "_action_mask": np.ones(self.num_envs, np.bool_)}

    def _illegal_info(self, refusals: Mapping[int, IllegalActionError]) -> Info:
        if not refusals:
            return {}
        return self._info_entry("illegal", {index: str(error) for index, error in refusals.items()})

    def _final_info(
        self, ended: Array, observations: Array, refusals: Mapping[int, IllegalActionError]
    ) -> Info:
        if not ended.any():
            return {}
        by_index = dict(zip(np.flatnonzero(ended).tolist(), observations[ended], strict=True))
        final_info = {"final_info": self._illegal_info(refusals), "_final_info": ended}
        return self._info_entry("final_obs", by_index) | final_info

    def _info_entry(self, key: str, by_index: Mapping[int, object]) -> Info:
        values, present = np.full(self.num_envs, None, object), np.zeros(self.num_envs, np.bool_)
        for index, value in by_index.items():
            values[index] = value
        present[list(by_index)] = True
        return {key: values, f"_{key}": present}

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        """Return each game's observed position as text or pixels, or print it in human mode."""
        if self.render_mode is None:
            return None
        self._require_not_interrupted()
        pictures = tuple(
            self._view.draw(self._final_states[index] if ended else self.game_state(index))
            for index, ended in enumerate(self._ended)
        )
        return None if self.render_mode == "human" else pictures


def _mode_from(mode: AutoresetMode | str) -> AutoresetMode:
    name = mode.value if isinstance(mode, AutoresetMode) else mode
    return AutoresetMode(one_of("autoreset_mode", name, [each.value for each in AutoresetMode]))
