"""Many games in which a learner plays one seat against bots."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from tabletop_rules._support.validation import whole_number
from tabletop_rules.core.learning import LearningProblem
from tabletop_rules.errors import IllegalActionError, UnsupportedError
from tabletop_rules.fast.batch.checked import MAX_RESTARTS
from tabletop_rules.fast.batch.engine import NO_ACTION
from tabletop_rules.fast.batch.games import Endings, Games
from tabletop_rules.fast.batch.ids import flag_illegal_ids, illegal_id_error, legal_ids, reset_mask
from tabletop_rules.fast.runtime.compiled import Array
from tabletop_rules.players.basic import Bot


class SeatStep(NamedTuple):
    """The learner's results from one step. Each array is new, and has a row for each game."""

    rewards: Array  # float32
    terminated: Array
    truncated: Array
    final_observations: Array  # As the learner sees them. Zeros for games that did not end.
    final_states: dict[int, Any] | None  # Keyed by game index. `None` without `keep_states`.


class SeatBatch:
    """Many games in which the caller, or learner, plays one seat and bots play the others.

    The batch runs in compiled code if the game and all bots support that, and `start` is `None`.
    Otherwise the bots run in Python, through `take_turn`. A finished game restarts within the same
    step. A game that ends before the learner's first turn is restarted without being reported.
    To change the seed, create a new batch.

    If Ctrl-C or a failing bot interrupts `step` or `reset`, a game may be left at a bot's turn.
    Until you reset all games at once, `observations`, `masks`, `errors_for`, `step` and a partial
    `reset` then raise `IllegalActionError` with the code `not-started`.

    Args:
        problem: The game, its move limit and its kind of reward.
        size: The number of games.
        seat: The learner's seat.
        opponents: The bot of every other seat.
        seed: Determines the dice and the bots' choices, regardless of `threads`.
        threads: How many threads share the work of a compiled batch.
        start: The state at which every game begins. `None` means the game's initial state.

    Attributes:
        why_not_compiled: The reason that the Python engine is used, or `None` if it is not.

    Raises:
        UnsupportedError: The learner never gets to act.
        BotError: A bot failed.
    """

    def __init__(
        self,
        problem: LearningProblem,
        size: int,
        seat: int,
        opponents: Mapping[int, Bot],
        *,
        seed: int | None = None,
        threads: int = 1,
        start: Any = None,
    ) -> None:
        self._seat = whole_number("seat", seat, 0, problem.game.players - 1)
        self._games = Games(problem, size, seed, threads, opponents, start)
        self.why_not_compiled = self._games.why_not_compiled
        self._is_ready = False
        self._play_to_own_turn(playing=np.zeros(self._games.size, np.bool_))

    @property
    def compiled(self) -> bool:
        """Whether the games and the bots run in compiled code."""
        return self.why_not_compiled is None

    @property
    def observations(self) -> Array:
        """The learner's observations, as float32. Each step or reset creates a new array."""
        self._require_ready()
        return self._observations

    @property
    def masks(self) -> Array:
        """The learner's legal action ids, as bools. Each step or reset creates a new array."""
        self._require_ready()
        return self._masks

    def state(self, index: int) -> Any:
        """Return game `index` as a regular state object."""
        return self._games.state(index)

    def errors_for(self, action_ids: Any) -> dict[int, IllegalActionError]:
        """Return the error for each illegal or out-of-range id, keyed by the game's index."""
        self._require_ready()
        _, illegal = flag_illegal_ids(action_ids, self._own_masks)
        given = np.asarray(action_ids)
        indices = np.flatnonzero(illegal).tolist()
        return {index: illegal_id_error(self._games, index, int(given[index])) for index in indices}

    def step(
        self, action_ids: Any, *, forfeit_illegal: bool = False, keep_states: bool = False
    ) -> SeatStep:
        """Play the learner's action in each game, then advance to the learner's next turn.

        With `forfeit_illegal`, an illegal id terminates its game at once with the lowest reward,
        but an out-of-range id still raises. With `keep_states`, the result includes
        `final_states`, which are slow to build.

        Raises:
            IllegalActionError: As for `Batch.step`. No game has changed.
            OptionError: `action_ids` is not one whole number for each game.
        """
        self._require_ready()
        games = self._games
        allowed = np.ones_like(self._own_masks) if forfeit_illegal else self._own_masks
        ids, forfeited = flag_illegal_ids(legal_ids(games, action_ids, allowed), self._own_masks)
        result = SeatStep(
            rewards=np.zeros(games.size, np.float32),
            terminated=forfeited.copy(),
            truncated=np.zeros(games.size, np.bool_),
            final_observations=np.zeros(self._observations.shape, np.float32),
            final_states={} if keep_states else None,
        )
        self._is_ready = False
        if forfeited.any():
            _, observations, _ = games.observe(self._seat)
            result.final_observations[forfeited] = observations[forfeited]
            result.rewards[forfeited] = games.problem.reward_range[0]
            if result.final_states is not None:
                indices = np.flatnonzero(forfeited).tolist()
                result.final_states.update((index, games.state(index)) for index in indices)
            ids[forfeited] = NO_ACTION
            games.restart(forfeited)
        playing = ~forfeited
        self._record_endings(games.step(ids, self._seat), playing, result)
        self._play_to_own_turn(playing, result)
        return result

    def reset(self, chosen: Any = None) -> None:
        """Restart each game for which the bool array `chosen` is true. `None` restarts all."""
        size = self._games.size
        restarted = np.ones(size, np.bool_) if chosen is None else reset_mask(chosen, size)
        if not restarted.all():
            self._require_ready()
        self._is_ready = False
        self._games.restart(restarted)
        self._play_to_own_turn(playing=np.zeros(size, np.bool_))

    def _require_ready(self) -> None:
        if not self._is_ready:
            message = "The last step or reset did not finish; call reset() for all the games first."
            raise IllegalActionError("not-started", message)

    def _play_to_own_turn(self, playing: Array, result: SeatStep | None = None) -> None:
        """Run bots up to the learner's turn. If a game in `playing` ends, add that to `result`."""
        games = self._games
        restarts = np.zeros(games.size, np.int32)
        while ((ids := games.bot_action_ids()) != NO_ACTION).any():
            endings = games.step(ids, self._seat)
            if not len(endings.indices):
                continue
            if result is not None:
                self._record_endings(endings, playing, result)
            restarts[endings.indices] += 1
            if restarts.max() > MAX_RESTARTS:
                raise UnsupportedError(
                    f"Seat {self._seat} never gets to act; is max_moves too low, or the start too "
                    "late?"
                )
        _, self._observations, self._own_masks = games.observe(self._seat)
        self._masks = self._own_masks.copy()
        self._is_ready = True

    def _record_endings(self, endings: Endings, playing: Array, result: SeatStep) -> None:
        """Copy the endings of the games flagged in `playing` to `result`, and clear their flags."""
        rows = playing[endings.indices]
        indices = endings.indices[rows]
        playing[indices] = False
        result.rewards[indices] = endings.rewards[rows, self._seat]
        result.terminated[indices] = ~endings.truncated[rows]
        result.truncated[indices] = endings.truncated[rows]
        result.final_observations[indices] = endings.observations[rows]
        if result.final_states is not None:
            result.final_states.update((i, self._games.final_state(i)) for i in indices.tolist())
