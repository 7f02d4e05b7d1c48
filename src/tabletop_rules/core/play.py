"""Random play and move counting, for any game."""

import itertools
import random
from typing import Any, TypeVar, overload

from tabletop_rules._support.validation import require_rng, whole_number
from tabletop_rules.core.generic import count_of, random_action
from tabletop_rules.core.protocols import Game
from tabletop_rules.core.registry import game_from

S = TypeVar("S")
A = TypeVar("A")


@overload
def playout(
    game: Game[S, A], rng: random.Random, *, state: S | None = None, max_moves: int | None = None
) -> S: ...
@overload
def playout(
    game: str, rng: random.Random, *, state: Any = None, max_moves: int | None = None
) -> Any: ...
def playout(
    game: Game[S, A] | str,
    rng: random.Random,
    *,
    state: S | None = None,
    max_moves: int | None = None,
) -> S:
    """Play uniformly random actions and return the last state.

    Args:
        game: Any game, or its name.
        rng: The random number generator for every roll and choice.
        state: The state to start from. The default is the initial state.
        max_moves: Stop after this many actions, rolls included, even if the game goes on.

    Raises:
        OptionError: An argument is of the wrong type or out of range.

    Examples:
        >>> import random
        >>> from tabletop_rules import load, playout
        >>> game = load("quixo")
        >>> game.outcome(playout(game, random.Random(1))).truncated
        False
    """
    loaded: Game[S, A] = game_from(game)
    require_rng(rng)
    moves = (
        itertools.count() if max_moves is None else range(whole_number("max_moves", max_moves, 0))
    )
    current = loaded.initial_state() if state is None else state
    for _ in moves:
        actions = loaded.actions(current)
        if not actions:
            break
        current = loaded.apply(current, random_action(actions, rng))
    return current


def perft(game: Game[S, A] | str, depth: int, *, state: S | None = None) -> int:
    """Count the legal sequences of exactly `depth` actions. Games that end sooner do not count.

    Args:
        game: Any game, or its name.
        depth: The length of the sequences, rolls included.
        state: The state to start from. The default is the initial state.

    Raises:
        OptionError: An argument is of the wrong type or out of range.

    Examples:
        >>> from tabletop_rules import perft
        >>> perft("quixo", 2)
        1836
    """
    loaded: Game[S, A] = game_from(game)

    def count(current: S, left: int) -> int:
        actions = loaded.actions(current)
        if (branches := count_of(actions)) == 0 or left == 1:
            return branches
        return sum(count(loaded.apply(current, action), left - 1) for action in actions)

    if whole_number("depth", depth, 0) == 0:
        return 1
    return count(loaded.initial_state() if state is None else state, depth)
