"""`playouts`, which plays many complete games in compiled code."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, final

import attrs
import numpy as np
from numpy.typing import NDArray

from tabletop_rules._support.validation import items_of, seed_from, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.core.protocols import Game
from tabletop_rules.core.registry import game_from
from tabletop_rules.errors import OptionError
from tabletop_rules.fast.quixo import kernel as quixo_kernel
from tabletop_rules.fast.qwixx import bot
from tabletop_rules.fast.qwixx import kernel as qwixx_kernel
from tabletop_rules.fast.qwixx.bot import bots_of
from tabletop_rules.fast.qwixx.expert.network import experts_of
from tabletop_rules.fast.qwixx.tables import compact, tables_of
from tabletop_rules.fast.runtime.compiled import Array, key_of
from tabletop_rules.fast.runtime.supported import (
    RANDOM_BOT,
    lineup_of,
    plain_qwixx,
    two_sided_quixo,
    unsupported,
)
from tabletop_rules.fast.runtime.work import room_for, share_out
from tabletop_rules.players.basic import RandomBot
from tabletop_rules.players.qwixx.expert.bot import QwixxExpert, network_for
from tabletop_rules.players.qwixx.heuristic.bot import QwixxBot
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Qwixx

_TOOL = "fast.playouts"
# Games per kernel call. Small chunks balance the threads' load and keep Ctrl-C responsive.
_RANDOM_CHUNK, _BOT_CHUNK, _EXPERT_CHUNK = 5_000, 500, 8
_SAME_ARRAY = attrs.cmp_using(eq=np.array_equal)


@final
@attrs.frozen(unsafe_hash=False)
class Playouts:
    """The results of `playouts`, with a row for each game.

    Attributes:
        lengths: The number of actions played, rolls and passes included.
        winners: `winners[game, seat]` is true if the seat won. A truncated game has no winner.
        scores: The final scores, indexed by game and seat. `None` for Quixo.
        seed: The random seed. Pass it to `playouts` to reproduce these results.
    """

    lengths: NDArray[np.int32] = attrs.field(eq=_SAME_ARRAY)
    winners: NDArray[np.bool_] = attrs.field(eq=_SAME_ARRAY)
    scores: NDArray[np.int32] | None = attrs.field(eq=_SAME_ARRAY)
    seed: int


def playouts(
    game: Game[Any, Any] | str,
    games: int,
    *,
    bots: Sequence[RandomBot | QwixxBot | QwixxExpert] | None = None,
    seed: int | None = None,
    state: Any = None,
    threads: int = 1,
) -> Playouts:
    """Play games in compiled code, at random or between bots.

    Args:
        game: Quixo of any size, for two players or two teams; or any Qwixx game without added
            rules. You can also pass the game's name.
        games: The number of games to play.
        bots: A `RandomBot`, `QwixxBot` or `QwixxExpert` for each seat. Bots do not change seats
            between games. `None` plays every seat uniformly at random.
        seed: Determines the results, regardless of `threads`. `None` picks a random seed.
        state: The state at which every game starts. `None` means the game's initial state.
        threads: The number of threads to use. At most one per core is started.

    Raises:
        UnsupportedError: The game has rules that the compiled code does not know, or a bot
            does not compile.
        OptionError: An argument is of the wrong type or out of range, or the results of so many
            games do not fit in memory.
        InvalidStateError: `state` is not a state of this game.

    Examples:
        >>> from tabletop_rules import fast, load
        >>> result = fast.playouts(load("quixo"), 1_000_000, seed=1)
        >>> print(f"{result.lengths.mean():.0f} moves, {result.winners[:, 0].mean():.0%} won")
        47 moves, 53% won
    """
    return run(game_from(game), games, seed, state, threads, log=None, bots=bots)


def run(
    game: Game[Any, Any],
    games: int,
    seed: int | None,
    state: Any,
    threads: int,
    log: Array | None,
    bots: object = None,
    dice: Array | None = None,
) -> Playouts:
    """Implement `playouts`. If `log` is an array, record each game's moves in it for replay.

    For Qwixx, `dice` may give each game's rolls, in the form that `qwixx.bot.play` takes.
    """
    state = game.initial_state() if state is None else state
    play, arguments, chunk_size = _kernel_for(game, state, bots, dice)
    games, threads = whole_number("games", games, 0), whole_number("threads", threads, 1, 1024)
    seed = seed_from(seed)
    key = key_of(seed)
    has_scores, outcome = isinstance(game, Qwixx), game.outcome(state)
    too_large = (
        f"games is too large: the results of {brief(games)} games do not fit in memory. Play them "
        "in several calls, with different seeds."
    )
    with room_for(games * (4 + game.players * (5 if has_scores else 1)), too_large):
        lengths = np.zeros(games, np.int32)
        winners = np.zeros((games, game.players), np.bool_)
        scores = np.zeros((games, game.players), np.int32) if has_scores else None
    # For `log=None`, Numba compiles a separate kernel without logging. That only speeds up Quixo,
    # so Qwixx gets an empty log instead.
    if log is None and isinstance(game, Qwixx):
        log = np.zeros((games, 0), np.int64)

    def play_chunk(first: int, stop: int) -> None:
        if outcome is None:
            outputs = (lengths, winners, scores, log)
            play(*arguments, key, first, *(a if a is None else a[first:stop] for a in outputs))
            return
        winners[first:stop, list(outcome.winners)] = True
        if scores is not None:
            scores[first:stop] = np.array(outcome.scores)

    share_out(play_chunk, games, chunk_size if outcome is None else _RANDOM_CHUNK, threads)
    return Playouts(lengths, winners, scores, seed)


def _one_for_each_seat(game: Game[Any, Any], bots: object) -> Sequence[object]:
    if bots is None:
        return [RandomBot()] * game.players
    given = items_of("bots", bots)
    if len(given) != game.players:
        raise OptionError(
            f"bots must have one bot for each seat: {game.players}, not {len(given)}."
        )
    return given


class _Kernel(NamedTuple):
    play: Callable[..., None]
    arguments: tuple[Any, ...]
    chunk_size: int


def _kernel_for(game: Game[Any, Any], state: Any, bots: object, dice: Array | None) -> _Kernel:
    if not isinstance(game, Qwixx | Quixo):
        raise unsupported(_TOOL, game, "it is not a single game of Qwixx or Quixo")
    seated = _one_for_each_seat(game, bots)
    lineup = lineup_of(_TOOL, game, seated)
    if isinstance(game, Quixo):
        quixo = two_sided_quixo(_TOOL, game)
        quixo.outcome(state)  # Raises `InvalidStateError` for a state of another game.
        return _Kernel(quixo_kernel.play, quixo_kernel.arguments(quixo, state), _RANDOM_CHUNK)
    qwixx = plain_qwixx(_TOOL, game)
    qwixx.outcome(state)  # Raises `InvalidStateError` for a state of another game.
    arguments: tuple[Any, ...] = tables_of(qwixx), compact(qwixx, state)
    if dice is None and (lineup.kinds == RANDOM_BOT).all():
        return _Kernel(qwixx_kernel.play, arguments, _RANDOM_CHUNK)
    networks = {
        seat: network_for(bot, qwixx)
        for seat, bot in enumerate(seated)
        if isinstance(bot, QwixxExpert)
    }
    experts = experts_of(qwixx, networks) if networks else None
    given_dice = np.zeros((0, 0), np.int64) if dice is None else dice
    arguments = (*arguments, bots_of(qwixx, lineup), experts, given_dice)
    return _Kernel(bot.play, arguments, _EXPERT_CHUNK if networks else _BOT_CHUNK)
