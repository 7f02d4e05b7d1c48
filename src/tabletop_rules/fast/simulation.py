"""Many random games at once."""

import hashlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, final

import attrs
import numpy as np
from numpy.typing import NDArray

from tabletop_rules._support.validation import seed_from, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.core.generic import require_game
from tabletop_rules.core.protocols import Game
from tabletop_rules.errors import OptionError
from tabletop_rules.fast import quixo_kernel, qwixx_kernel
from tabletop_rules.fast.compiled import U64, Array
from tabletop_rules.fast.support import plain_quixo, plain_qwixx, unsupported
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Qwixx

_TOOL = "fast.playouts"
_BATCH = 50_000  # Small enough to share out evenly, and for Ctrl-C to be noticed.
_SAME_ARRAY = attrs.cmp_using(eq=np.array_equal)


@final
@attrs.frozen(unsafe_hash=False)
class Playouts:
    """The results of `playouts`, with a row for each game.

    Attributes:
        lengths: The number of actions played, rolls and passes included.
        winners: Games by seats: whether the seat won. Nobody wins a game that is cut off.
        scores: Games by seats, or `None` in Quixo.
        seed: The seed, which gives these results again.
    """

    lengths: NDArray[np.int32] = attrs.field(eq=_SAME_ARRAY)
    winners: NDArray[np.bool_] = attrs.field(eq=_SAME_ARRAY)
    scores: NDArray[np.int32] | None = attrs.field(eq=_SAME_ARRAY)
    seed: int


def playouts(
    game: Game[Any, Any],
    games: int,
    *,
    seed: int | None = None,
    state: Any = None,
    threads: int = 1,
) -> Playouts:
    """Play uniformly random games in compiled code.

    Args:
        game: Quixo of any size, for two players or two teams; or any Qwixx game without rules.
        games: How many to play.
        seed: Decides the results, whatever the number of threads. `None` draws one.
        state: Where every game starts, if not at the beginning.
        threads: How many threads share the work.

    Raises:
        UnsupportedError: The game has rules that the compiled code does not know.
        OptionError: An argument is of the wrong type or out of range, or the results of so many
            games do not fit in memory.
        InvalidStateError: `state` is not a state of this game.

    Examples:
        >>> from tabletop_rules import fast, load
        >>> result = fast.playouts(load("quixo"), 1_000_000, seed=1)
        >>> print(f"{result.lengths.mean():.0f} moves, {result.winners[:, 0].mean():.0%} won")
        47 moves, 53% won
    """
    return run(game, games, seed, state, threads, log=None)


def run(
    game: Game[Any, Any], games: int, seed: int | None, state: Any, threads: int, log: Array | None
) -> Playouts:
    """Do what `playouts` does. The tests pass a `log`, to replay the kernels' moves."""
    require_game(game)
    state = game.initial_state() if state is None else state
    play, arguments = _kernel_for(game, state)
    games, threads = whole_number("games", games, 0), whole_number("threads", threads, 1, 1024)
    seed = seed_from(seed)
    key = U64(int.from_bytes(hashlib.blake2b(f"{seed:x}".encode(), digest_size=8).digest()))
    try:
        lengths = np.zeros(games, np.int32)
        winners = np.zeros((games, game.players), np.bool_)
        scores = np.zeros((games, game.players), np.int32) if isinstance(game, Qwixx) else None
    except (MemoryError, ValueError):  # NumPy raises the second for a size that it cannot count.
        raise OptionError(
            f"games is too large: the results of {brief(games)} games do not fit in memory. Play "
            "them in several calls, with different seeds."
        ) from None

    def play_batch(first: int) -> None:
        outputs = (lengths, winners, scores, log)
        play(*arguments, key, first, *(a if a is None else a[first:][:_BATCH] for a in outputs))

    if (outcome := game.outcome(state)) is not None:
        winners[:, list(outcome.winners)] = True
        if scores is not None:
            scores[:] = np.array(outcome.scores)
    elif threads == 1:
        for first in range(0, games, _BATCH):
            play_batch(first)
    else:
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(play_batch, range(0, games, _BATCH)))
    return Playouts(lengths, winners, scores, seed)


def _kernel_for(game: object, state: Any) -> tuple[Callable[..., None], tuple[Any, ...]]:
    if isinstance(game, Qwixx):
        qwixx = plain_qwixx(_TOOL, game)
        qwixx.outcome(state)  # Refuses a state of another game.
        return qwixx_kernel.play, qwixx_kernel.arguments(qwixx, state)
    if not isinstance(game, Quixo):
        raise unsupported(_TOOL, game, "it is not a single game of Qwixx or Quixo")
    quixo = plain_quixo(_TOOL, game)
    teams = tuple(map(quixo.seating.team, range(quixo.players)))
    if teams not in (((0,), (1,)), ((0, 2), (1, 3)) * 2):
        raise unsupported(_TOOL, game, "compiled code knows only the seatings XO and XOXO")
    quixo.outcome(state)  # Refuses a state of another game.
    return quixo_kernel.play, quixo_kernel.arguments(quixo, state)
