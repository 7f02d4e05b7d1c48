"""`solve_qwixx`, and the solution that it returns."""

import functools
import math
import random
from typing import Any, final

import numpy as np

from tabletop_rules.core.generic import require_waited_for
from tabletop_rules.core.protocols import Game
from tabletop_rules.core.registry import game_from
from tabletop_rules.fast.qwixx.solver.positions import Positions
from tabletop_rules.fast.qwixx.solver.values import solve_positions
from tabletop_rules.fast.runtime import solutions
from tabletop_rules.fast.runtime.compiled import Array
from tabletop_rules.fast.runtime.supported import plain_qwixx, unsupported
from tabletop_rules.qwixx import Phase, Qwixx, QwixxAction, QwixxState

_TOOL = "solve_qwixx"
_MOST_VALUES = 12_000_000  # A little more than the classic sheet needs.


@final
class QwixxSolution:
    """The exact value of every state of one solitaire game, and a bot that plays perfectly.

    `solve_qwixx` makes it. A pickle holds only the game, and loads from the cache.
    """

    name = "perfect"
    """What match results call it."""

    def __init__(self, game: Qwixx, positions: Positions, values: Array) -> None:
        self._game, self._positions, self._values = game, positions, values

    def __repr__(self) -> str:
        return f"<QwixxSolution of {self._game!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _reloaded, (self._game,)

    def expected_score(self, state: QwixxState) -> float:
        """Return the mean final score under best play, from any state, mid-turn included.

        Raises:
            InvalidStateError: It is not a state of the game that was solved.
        """
        if (outcome := self._game.outcome(state)) and outcome.scores:
            return float(outcome.scores[0])
        sheet = state.sheets[0]
        if state.phase is Phase.ROLL:
            return sheet.score + float(self._values[self._positions.of(sheet)])
        return max(self._scores(state).values())

    def costs(self, state: QwixxState) -> dict[QwixxAction, float]:
        """Return how many points each choice loses against the best, which comes first.

        Raises:
            IllegalActionError: The player has no choice to make now.
        """
        require_waited_for(self._game, state, 0)
        scores = self._scores(state)
        best = max(scores.values())
        return {
            action: best - scores[action] for action in sorted(scores, key=lambda a: -scores[a])
        }

    def choose(
        self, game: Game[Any, Any], state: QwixxState, seat: int, rng: random.Random
    ) -> QwixxAction:
        """Return a choice that costs nothing.

        Raises:
            UnsupportedError: `game` is not the game that was solved.
        """
        if game is not self._game and _rules(_solitaire(game)) != _rules(self._game):
            raise unsupported("This solution", game, f"it is for {self._game!r}")
        require_waited_for(game, state, seat)
        return next(iter(self.costs(state)))

    def _scores(self, state: QwixxState) -> dict[QwixxAction, float]:
        game = self._game
        return {a: self.expected_score(game.apply(state, a)) for a in game.actions(state)}


def solve_qwixx(game: Game[Any, Any] | str, *, progress: bool = True) -> QwixxSolution:
    """Solve solitaire Qwixx under either ending, or load the solution from the cache.

    Args:
        game: One player and no rules, on the classic sheet or a layout that is no larger.
            It may be given by its name.
        progress: Whether to show a progress bar, if standard error is a terminal.

    Raises:
        UnsupportedError: The game has more players, has rules, or is too large.

    Examples:
        >>> from tabletop_rules import fast
        >>> from tabletop_rules.qwixx import Layout, Qwixx
        >>> small = Layout(["R2 R3 R4 R5 R6", "B6 B5 B4 B3 B2"], sides=3, crosses_to_lock=2)
        >>> game = Qwixx(players=1, layout=small)
        >>> round(fast.solve_qwixx(game).expected_score(game.initial_state()), 1)
        16.2
    """
    game = game_from(game)
    qwixx = _solitaire(game)
    positions = Positions(qwixx.layout)
    if (size := math.prod(positions.shape)) > _MOST_VALUES:
        why = f"its table of {size:,} values is too large; the limit is {_MOST_VALUES:,}"
        raise unsupported(_TOOL, game, why)
    values = np.zeros(positions.shape)
    solve = functools.partial(solve_positions, qwixx, positions, values)
    solutions.fill(values, "qwixx", _rules(qwixx), solve, progress)
    return QwixxSolution(qwixx, positions, values)


def _solitaire(game: object) -> Qwixx:
    qwixx = plain_qwixx(_TOOL, game)
    if qwixx.players != 1:
        raise unsupported(_TOOL, game, "it solves only solitaire, which is players=1")
    return qwixx


def _rules(game: Qwixx) -> str:
    """Name all that a solution depends on. Reword it, and every cached one is solved again."""
    layout = game.layout
    return (
        f"{layout.rows} {layout.lock_cells} Terms(sides={layout.sides}, "
        f"crosses_to_lock={layout.crosses_to_lock}, penalties={layout.penalties}, "
        f"penalty_points={layout.penalty_points}, ends_at_once={game.ending == 'immediate'})"
    )


@functools.lru_cache(maxsize=1)
def _reloaded(game: Qwixx) -> QwixxSolution:
    """Load a solution once in each worker process, however often it is sent there."""
    return solve_qwixx(game, progress=False)
