"""Many games in which a learner plays one seat against bots."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from tabletop_rules._support.validation import whole_number
from tabletop_rules.core.learning import LearningProblem
from tabletop_rules.errors import IllegalActionError, UnsupportedError
from tabletop_rules.fast.batch.checked import MOST_DEALS
from tabletop_rules.fast.batch.engine import NO_ACTION
from tabletop_rules.fast.batch.games import Endings, Games
from tabletop_rules.fast.batch.ids import checked_ids, legal_ids, refusal, reset_mask
from tabletop_rules.fast.runtime.compiled import Array
from tabletop_rules.players.basic import Bot


class SeatStep(NamedTuple):
    """What a step gave the learner. Each array is new, and has a row for each game."""

    rewards: Array  # float32
    terminated: Array
    truncated: Array
    final_observations: Array  # The learner's, where a game ended. The other rows are zeros.
    final_states: dict[int, Any] | None  # By the index of each game that ended, if asked for.


class SeatBatch:
    """Many games that each wait for one seat, the learner's. Bots play the other seats.

    It is compiled if the game and all the bots compile, and there is no `start`. Otherwise the
    bots choose through `take_turn`. A game that ends begins anew within the same step, and one
    that ends before the learner's first turn is dealt again. To seed it anew, make another.

    A step or a reset that is cut short, by Ctrl-C or by a bot that fails, may leave a game at a
    bot's turn. All but `state` then refuses with `not-started`, until every game is reset at once.

    Args:
        problem: The game, its move cap and its reward.
        size: How many games.
        seat: The learner's seat.
        opponents: The bot of every other seat.
        seed: Decides the dice and the bots' choices, whatever the number of threads.
        threads: How many threads share the work of a compiled batch.
        start: The checked state at which every game begins, if not the initial one.

    Attributes:
        why_not_compiled: A sentence, or `None` if the batch is compiled.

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
        """The learner's, as float32. Each step or reset makes a new array."""
        self._require_ready()
        return self._observations

    @property
    def masks(self) -> Array:
        """The learner's legal ids, as bools. Each step or reset makes a new array."""
        self._require_ready()
        return self._masks

    def state(self, index: int) -> Any:
        """Return one game as a checked state."""
        return self._games.state(index)

    def refusals(self, action_ids: Any) -> dict[int, IllegalActionError]:
        """Return, by the game's index, why each illegal or out-of-range id would be refused."""
        self._require_ready()
        _, illegal = checked_ids(action_ids, self._own_masks)
        given = np.asarray(action_ids)
        indices = np.flatnonzero(illegal).tolist()
        return {index: refusal(self._games, index, int(given[index])) for index in indices}

    def step(
        self, action_ids: Any, *, forfeit_illegal: bool = False, keep_states: bool = False
    ) -> SeatStep:
        """Play the learner's id in each game, then the dice and the bots until it is to act again.

        With `forfeit_illegal`, an illegal id terminates its game where it stands, for the lowest
        reward. An id that is out of range is refused even so. `keep_states` asks for
        `final_states`, which are slow to make.

        Raises:
            IllegalActionError: As for `Batch.step`. No game has changed.
            OptionError: `action_ids` is not one whole number for each game.
        """
        self._require_ready()
        games = self._games
        allowed = np.ones_like(self._own_masks) if forfeit_illegal else self._own_masks
        ids, forfeited = checked_ids(legal_ids(games, action_ids, allowed), self._own_masks)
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
        self._note(games.step(ids, self._seat), playing, result)
        self._play_to_own_turn(playing, result)
        return result

    def reset(self, chosen: Any = None) -> None:
        """Begin anew each game for which an array of bools is true, or else every game."""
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
        """Let the bots act. `playing` is true for the games whose ending belongs in `result`."""
        games = self._games
        deals = np.zeros(games.size, np.int32)
        while ((ids := games.bots_ids()) != NO_ACTION).any():
            endings = games.step(ids, self._seat)
            if not len(endings.indices):
                continue
            if result is not None:
                self._note(endings, playing, result)
            deals[endings.indices] += 1
            if deals.max() > MOST_DEALS:
                raise UnsupportedError(
                    f"Seat {self._seat} never gets to act; is max_moves too low, or the start too "
                    "late?"
                )
        _, self._observations, self._own_masks = games.observe(self._seat)
        self._masks = self._own_masks.copy()
        self._is_ready = True

    def _note(self, endings: Endings, playing: Array, result: SeatStep) -> None:
        """Put the endings of the games that the learner was playing into the result."""
        rows = playing[endings.indices]
        indices = endings.indices[rows]
        playing[indices] = False
        result.rewards[indices] = endings.rewards[rows, self._seat]
        result.terminated[indices] = ~endings.truncated[rows]
        result.truncated[indices] = endings.truncated[rows]
        result.final_observations[indices] = endings.observations[rows]
        if result.final_states is not None:
            result.final_states.update((i, self._games.final_state(i)) for i in indices.tolist())
