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

    Every game always waits for a seat: the batch rolls the dice, and restarts a game that ends.
    Ids, masks and observations are those of `Encodable`. Each array has a row for each game and
    is yours to keep or change: the batch never reads it or writes to it again.

    After Ctrl-C in `step` the batch carries on, and its arrays show the games as they are. Each
    game has had the whole of that step or none of it, and what the step would have paid is lost.

    Args:
        game: Any `Encodable` game, or its name. Those that `playouts` takes are compiled, and the
            others run through the checked engine.
        size: How many games.
        options: The options that go with a name.
        seed: Decides every roll, whatever the number of threads. `None` draws one.
        max_moves: The seats' actions, without rolls, after which a game is truncated.
        reward: `"win"` pays 1 to each winner and -1 to the others, or 0 in a draw. `"score"` pays
            the final scores, and is the default for one player.
        threads: How many threads share the work of a compiled batch.

    Raises:
        UnsupportedError: The game is not `Encodable`, or has no scores to pay.
        OptionError: An argument is of the wrong type or out of range, or so many games do not fit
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
    # These two are large or seldom read, so they are made on request.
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
        self._catch_up()

    def __repr__(self) -> str:
        engine = "compiled" if self.compiled else "checked"
        return f"<Batch of {self.size} {engine} games of {self.game!r}>"

    @property
    def game(self) -> Game[Any, Any]:
        """The game, whose `decode_action` says what an id means."""
        return self._games.problem.game

    @property
    def size(self) -> int:
        """The number of games."""
        return self._games.size

    @property
    def seed(self) -> int:
        """The seed, which with the same actions gives these games again."""
        return self._games.seed

    @property
    def compiled(self) -> bool:
        """Whether the games run in compiled code, rather than through the checked engine."""
        return self.why_not_compiled is None

    @property
    def why_not_compiled(self) -> str | None:
        """A sentence that says why the checked engine is used, or `None` if it is not."""
        return self._games.why_not_compiled

    @property
    def seats(self) -> NDArray[np.int32]:
        """The seat that is to act in each game."""
        self._catch_up()
        return self._seats

    @property
    def observations(self) -> NDArray[np.float32]:
        """Each game as its seat to act sees it."""
        self._catch_up()
        return self._observations

    @property
    def masks(self) -> NDArray[np.bool_]:
        """Games by action ids: whether the seat to act may play that id."""
        self._catch_up()
        return self._masks

    @property
    def final_observations(self) -> NDArray[np.float32]:
        """The end of each game that the last step ended, as the seat that acted sees it.

        The rows of the other games are zeros.
        """
        self._catch_up()
        if self._final_observations is None:
            indices, rows = self._endings.indices, self._endings.observations
            self._final_observations = self._games.spread(indices, rows, np.float32)
        return self._final_observations

    @property
    def final_scores(self) -> NDArray[np.int32] | None:
        """Games by seats: the scores of the games that the last step ended.

        The rows of the other games, and of those cut off at `max_moves`, are zeros. In a game
        without scores, such as Quixo, it is `None`.
        """
        self._catch_up()
        if self._final_scores is None and self._games.problem.game.score_range is not None:
            indices, rows = self._endings.indices, self._endings.scores
            self._final_scores = self._games.spread(indices, rows, np.int32)
        return self._final_scores

    def step(
        self, action_ids: ArrayLike
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]:
        """Play one action id in each game, roll any dice, and restart the games that end.

        Returns:
            The rewards, games by seats, which are 0 until a game ends; which games were ended by
            their rules; and which were cut off by a move limit.

        Raises:
            IllegalActionError: An id is illegal or out of range, and no game has changed. `code`
                names the broken rule, and `details["index"]` the first such game.
            OptionError: `action_ids` is not one whole number for each game.
        """
        self._catch_up()
        self._play(legal_ids(self._games, action_ids, self._own_masks))
        endings, spread = self._endings, self._games.spread
        return (
            spread(endings.indices, endings.rewards, np.float32),
            spread(endings.indices, ~endings.truncated, np.bool_),
            spread(endings.indices, endings.truncated, np.bool_),
        )

    def state(self, index: int, /) -> Any:
        """Return one game as a checked state, which `game` can draw, store or play on from.

        Raises:
            OptionError: No game has that index.
        """
        return self._games.state(index)

    def _catch_up(self) -> None:
        """Make the arrays anew if a step was cut short, by a step in which no game moves."""
        if self._is_stale:
            self._play(np.full(self.size, NO_ACTION, np.int64))

    def _play(self, action_ids: NDArray[np.int64]) -> None:
        self._is_stale = True
        self._final_observations = self._final_scores = None
        self._endings = self._games.step(action_ids, OWN_SEAT)
        self._seats, self._observations, self._own_masks = self._games.observe(OWN_SEAT)
        self._masks = self._own_masks.copy()
        self._is_stale = False
