"""The core of `Batch` and `SeatBatch`: an engine, its output arrays and its threads."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from tabletop_rules._support.validation import seed_from, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.core.learning import LearningProblem, win_reward
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.fast.batch.checked import CheckedEngine
from tabletop_rules.fast.batch.engine import (
    NO_ACTION,
    TRUNCATED,
    CompiledEngine,
    Decisions,
    Results,
    Threads,
)
from tabletop_rules.fast.batch.quixo import QuixoEngine
from tabletop_rules.fast.batch.qwixx import QwixxEngine
from tabletop_rules.fast.runtime.compiled import Array, key_of
from tabletop_rules.fast.runtime.supported import (
    NO_BOT,
    QWIXX_EXPERT,
    Lineup,
    lineup_of,
    plain_qwixx,
    two_sided_quixo,
    unsupported,
)
from tabletop_rules.fast.runtime.work import room_for
from tabletop_rules.players.basic import Bot, RandomBot
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Qwixx

_TOOL = "A compiled batch"
_MAX_MOVES = 2**31 - 1  # Caps `max_moves` to fit a kernel's integers. No game gets this far.


class Endings(NamedTuple):
    """The games that ended in one step. The arrays have rows only for those games."""

    indices: Array
    truncated: Array
    rewards: Array
    scores: Array
    observations: Array


class Games:
    """Many games of one learning problem, in compiled code if the game and its bots allow.

    Attributes:
        why_not_compiled: The reason that the Python engine is used, or `None` if it is not.
    """

    def __init__(
        self,
        problem: LearningProblem,
        size: int,
        seed: int | None,
        threads: int,
        bots: Mapping[int, Bot],
        start: Any = None,
    ) -> None:
        """`bots` maps seats to their bots. A `start` state replaces the game's initial state."""
        self.problem = problem
        self.size = whole_number("size", size, 1)
        self.seed = seed_from(seed)
        threads = whole_number("threads", threads, 1, 1024)
        self.why_not_compiled: str | None = None
        self._shape = tuple(problem.game.observation_shape)
        self._engine = self._best_engine(bots, start)
        players, features = problem.game.players, math.prod(self._shape)
        # A batch holds the observations as float32, and the masks twice.
        game_bytes = self._engine.game_bytes + 4 * features + 2 * problem.game.action_count
        too_large = f"size is too large: {brief(size)} games do not fit in memory."
        with room_for(self.size * game_bytes, too_large):
            # Output buffers for the engine. `step` zeroes them again, unless it is interrupted.
            self._final_observations = np.zeros((self.size, features), np.float32)
            self._winners = np.zeros((self.size, players), np.bool_)
            self._scores = np.zeros((self.size, players), np.int32)
            self._engine.begin(self.size, key_of(self.seed))
        self._step_finished = True
        # `CheckedEngine` holds the GIL, so more threads would only slow it down.
        self._threads = Threads(self.size, 1 if self.why_not_compiled else threads)

    def __getstate__(self) -> dict[str, Any]:
        self._threads.wait()
        return self.__dict__

    def _best_engine(self, bots: Mapping[int, Bot], start: Any) -> CompiledEngine | CheckedEngine:
        game = self.problem.game
        if start is not None:
            self.why_not_compiled = "A compiled batch begins every game at the initial state."
            return CheckedEngine(self.problem, bots, start)
        try:
            self._lineup = _compiled_lineup(game, bots)
            return _compiled_engine(self.problem)
        except UnsupportedError as error:
            self.why_not_compiled = str(error)
        return CheckedEngine(self.problem, bots, game.initial_state())

    def observe(self, observer: int) -> tuple[Array, Array, Array]:
        """Return new arrays of the seats to act, the observations and the masks."""
        seats = np.empty(self.size, np.int32)
        observations = np.empty_like(self._final_observations)
        masks = np.empty((self.size, self.problem.game.action_count), np.bool_)
        self._threads.run(self._engine.observe, Decisions(seats, observations, masks), observer)
        return seats, observations.reshape(self.size, *self._shape), masks

    def step(self, action_ids: Array, observer: int) -> Endings:
        """Play `action_ids` and restart the games that end. Each id must be legal or NO_ACTION."""
        ended = np.zeros(self.size, np.int8)
        outputs: tuple[Array, ...] = (self._winners, self._scores, self._final_observations)
        if not self._step_finished:
            self._threads.run(_clear, *outputs)
        self._step_finished = False
        self._threads.run(self._engine.step, action_ids, Results(ended, *outputs), observer)
        indices = np.flatnonzero(ended != 0)
        winners, scores, observations = (output.take(indices, axis=0) for output in outputs)
        for output in outputs:
            output[indices] = 0
        self._step_finished = True

        truncated = ended[indices] == TRUNCATED
        if isinstance(self._engine, CheckedEngine):
            rewards = self._engine.rewards[indices]
        elif self.problem.reward == "score":
            rewards = scores
        else:
            rewards = win_reward(winners, winners.any(axis=1, keepdims=True))
        return Endings(indices, truncated, rewards, scores, observations.reshape(-1, *self._shape))

    def bot_action_ids(self) -> Array:
        """Return the id that a bot chooses in each game, or NO_ACTION where no bot is to act."""
        action_ids = np.full(self.size, NO_ACTION, np.int64)
        if isinstance(self._engine, CheckedEngine):
            self._engine.ask_bots(action_ids)
        else:
            self._threads.run(self._engine.choose, self._lineup, action_ids)
        return action_ids

    def restart(self, chosen: Array) -> None:
        """Restart each game for which `chosen` is true."""
        self._threads.run(self._engine.restart, chosen)

    def state(self, index: int) -> Any:
        """Return game `index` as a regular state object."""
        self._threads.wait()
        return self._engine.state(whole_number("index", index, 0, self.size - 1))

    def final_state(self, index: int) -> Any:
        """Return the final state of the last game that ended at `index`."""
        return self._engine.final_state(index)

    def spread(self, indices: Array, rows: Array, dtype: Any) -> Array:
        """Return a new array with a row for every game: `rows` at `indices`, zeros elsewhere."""
        spread = np.zeros((self.size, *rows.shape[1:]), dtype)
        spread[indices] = rows
        return spread


def _clear(first: int, stop: int, *arrays: Array) -> None:
    for array in arrays:
        array[first:stop] = 0


def _compiled_lineup(game: Any, bots: Mapping[int, Bot]) -> Lineup:
    """Return the `Lineup` for `bots`. Raise `UnsupportedError` if a bot cannot run compiled."""
    seats = range(game.players)
    lineup = lineup_of(_TOOL, game, [bots.get(seat, RandomBot()) for seat in seats])
    if QWIXX_EXPERT in lineup.kinds:
        raise UnsupportedError(f"{_TOOL} cannot seat a QwixxExpert; only fast.playouts can.")
    lineup.kinds[[seat not in bots for seat in seats]] = NO_BOT
    return lineup


def _compiled_engine(problem: LearningProblem) -> CompiledEngine:
    """Return a game's compiled engine, or raise `UnsupportedError` if it has none."""
    game, max_moves = problem.game, min(problem.max_moves, _MAX_MOVES)
    if isinstance(game, Quixo):
        return QuixoEngine(two_sided_quixo(_TOOL, game), max_moves)
    if isinstance(game, Qwixx):
        return QwixxEngine(plain_qwixx(_TOOL, game), max_moves)
    raise unsupported(_TOOL, game, "it is not a single game of Qwixx or Quixo")
