"""`Batch`, in which the caller plays every seat."""

from collections.abc import Mapping
from typing import Any, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tabletop_rules.core.learning import LearningProblem
from tabletop_rules.core.protocols import Game
from tabletop_rules.fast.batch.engine import NO_ACTION, OWN_SEAT
from tabletop_rules.fast.batch.games import Endings, Games
from tabletop_rules.fast.batch.ids import legal_ids


@final
class Batch:
    """Many games, stepped in one call, for self-play with a NumPy, Numba or neural policy.

    The batch rolls the dice and restarts finished games itself, so every game always has a seat
    to act. Action ids, masks and observations are as defined by `Encodable`. Each array has a row
    for each game. You may store or modify the arrays: the batch never reads or overwrites them.

    If Ctrl-C interrupts `step`, the batch stays usable and its arrays show the current positions.
    Each game has either completed that step or not begun it. The step's rewards are lost.

    Args:
        game: Any `Encodable` game, or its name. Games that `playouts` supports run in compiled
            code. Other games run in the slower Python engine, also called the checked engine.
        size: The number of games.
        options: The game's options, if `game` is a name.
        seed: Determines every roll, regardless of `threads`. `None` picks a random seed.
        max_moves: A game is truncated after this many actions. Dice rolls do not count.
        reward: `"win"` gives 1 to each winner and -1 to the others, or 0 in a draw. `"score"` gives
            the final scores, and is the default for one player.
        threads: How many threads share the work of a compiled batch.

    Raises:
        UnsupportedError: The game is not `Encodable`, or has no scores for `reward="score"`.
        OptionError: An argument is of the wrong type or out of range, or `size` games do not fit
            in memory.

    Examples:
        >>> from tabletop_rules import fast
        >>> batch = fast.Batch("quixo", 1000, seed=1)
        >>> batch.observations.shape, batch.masks.shape
        ((1000, 54), (1000, 45))
        >>> rewards, terminated, truncated = batch.step(batch.masks.argmax(axis=1))
        >>> rewards.shape, batch.state(0).turn
        ((1000, 2), 1)
    """

    _endings: Endings
    # These two are large or seldom read, so they are computed lazily.
    _final_observations: NDArray[np.float32] | None
    _final_scores: NDArray[np.int32] | None

    def __init__(
        self,
        game: Game[Any, Any] | str,
        size: int,
        options: Mapping[str, Any] | None = None,
        *,
        seed: int | None = None,
        max_moves: int = 1000,
        reward: str | None = None,
        threads: int = 1,
    ) -> None:
        problem = LearningProblem.from_arguments(game, options, max_moves, reward)
        self._games = Games(problem, size, seed, threads, bots={})
        self._is_stale = True
        self._refresh_if_stale()

    def __repr__(self) -> str:
        engine = "compiled" if self.compiled else "checked"
        return f"<Batch of {self.size} {engine} games of {self.game!r}>"

    @property
    def game(self) -> Game[Any, Any]:
        """The game being played. Its `decode_action` converts an action id to an action."""
        return self._games.problem.game

    @property
    def size(self) -> int:
        """The number of games."""
        return self._games.size

    @property
    def seed(self) -> int:
        """The random seed. The same seed and the same actions reproduce these games."""
        return self._games.seed

    @property
    def compiled(self) -> bool:
        """Whether the games run in compiled code, rather than in the Python engine."""
        return self.why_not_compiled is None

    @property
    def why_not_compiled(self) -> str | None:
        """The reason that the games cannot run in compiled code, or `None` if they do."""
        return self._games.why_not_compiled

    @property
    def seats(self) -> NDArray[np.int32]:
        """The seat that is to act in each game."""
        self._refresh_if_stale()
        return self._seats

    @property
    def observations(self) -> NDArray[np.float32]:
        """Each game's observation, from the point of view of the seat to act."""
        self._refresh_if_stale()
        return self._observations

    @property
    def masks(self) -> NDArray[np.bool_]:
        """The legal actions: `masks[game, action_id]` is true if the seat to act may play it."""
        self._refresh_if_stale()
        return self._masks

    @property
    def final_observations(self) -> NDArray[np.float32]:
        """The final observation of each game that ended in the last step.

        It is from the point of view of the seat that acted last. Other games' rows are zeros.
        """
        self._refresh_if_stale()
        if self._final_observations is None:
            indices, rows = self._endings.indices, self._endings.observations
            self._final_observations = self._games.spread(indices, rows, np.float32)
        return self._final_observations

    @property
    def final_scores(self) -> NDArray[np.int32] | None:
        """The scores of the games that ended in the last step, with shape `(size, players)`.

        The rows of the other games, and of games truncated at `max_moves`, are zeros. For a game
        without scores, such as Quixo, this property is `None`.
        """
        self._refresh_if_stale()
        if self._final_scores is None and self._games.problem.game.score_range is not None:
            indices, rows = self._endings.indices, self._endings.scores
            self._final_scores = self._games.spread(indices, rows, np.int32)
        return self._final_scores

    def step(
        self, action_ids: ArrayLike
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]:
        """Play one action id in each game, roll any dice, and restart the games that end.

        Returns:
            `(rewards, terminated, truncated)`. `rewards` has shape `(size, players)`, and is 0
            until a game ends. `terminated` is true for each game that ended by its rules, and
            `truncated` for each game that was cut off by a move limit.

        Raises:
            IllegalActionError: An id is illegal or out of range, and no game has changed. `code`
                names the broken rule, and `details["index"]` the first such game.
            OptionError: `action_ids` is not one whole number for each game.
        """
        self._refresh_if_stale()
        self._play(legal_ids(self._games, action_ids, self._own_masks))
        endings, spread = self._endings, self._games.spread
        return (
            spread(endings.indices, endings.rewards, np.float32),
            spread(endings.indices, ~endings.truncated, np.bool_),
            spread(endings.indices, endings.truncated, np.bool_),
        )

    def state(self, index: int, /) -> Any:
        """Return game `index` as a regular state object, for use with the methods of `game`.

        Raises:
            OptionError: No game has that index.
        """
        return self._games.state(index)

    def _refresh_if_stale(self) -> None:
        """Rebuild missing or outdated arrays by running a step in which no game moves."""
        if self._is_stale:
            self._play(np.full(self.size, NO_ACTION, np.int64))

    def _play(self, action_ids: NDArray[np.int64]) -> None:
        self._is_stale = True
        self._final_observations = self._final_scores = None
        self._endings = self._games.step(action_ids, OWN_SEAT)
        self._seats, self._observations, self._own_masks = self._games.observe(OWN_SEAT)
        self._masks = self._own_masks.copy()
        self._is_stale = False
