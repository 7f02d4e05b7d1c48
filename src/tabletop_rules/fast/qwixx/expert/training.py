"""Trains a `QwixxExpert` for any layout and rules."""

import itertools
import math
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from typing import Any, cast

import attrs
import numpy as np

from tabletop_rules._support.executors import require_executor
from tabletop_rules._support.validation import seed_from, true_or_false, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.core.protocols import Game
from tabletop_rules.core.registry import game_from, load
from tabletop_rules.errors import OptionError
from tabletop_rules.fast.qwixx.expert.learning import Learner, most_turns, self_play
from tabletop_rules.fast.qwixx.expert.network import INPUTS, network_of
from tabletop_rules.fast.qwixx.expert.sheet_training import train_sheet_model, usual_games
from tabletop_rules.fast.qwixx.tables import compact, tables_of
from tabletop_rules.fast.runtime.compiled import Array, key_of
from tabletop_rules.fast.runtime.supported import unsupported
from tabletop_rules.fast.runtime.work import run_with_progress, split_range
from tabletop_rules.players.qwixx.expert.bot import QwixxExpert, expert_of
from tabletop_rules.players.qwixx.expert.network import OTHERS, Inputs
from tabletop_rules.players.qwixx.expert.saved import Model, table_sizes
from tabletop_rules.qwixx import Layout, Qwixx

_TOOL = "train_qwixx_expert"
# A round plays some games and then trains on them. Each round propagates the final results only
# about one turn further back through the game, so even a short training run needs many rounds.
_FEWEST_ROUNDS = 200
_MAX_GAMES_IN_A_ROUND = 1000
_GAMES_IN_A_CALL = 8  # Small, because Ctrl-C is handled only between kernel calls.
# The (initial, final) learning rate and TD(λ) parameter. Both decrease linearly during training.
_RATES = 0.002, 0.0
_TRACES = 0.6, 0.0
_DEFAULT_GAMES = 100_000


def train_qwixx_expert(
    game: Game[Any, Any] | str,
    games: int | None = None,
    *,
    players: Sequence[int] | None = None,
    seed: int | None = 0,
    progress: bool = True,
    executor: Executor | None = None,
    on_round: Callable[[int, QwixxExpert], object] | None = None,
) -> QwixxExpert:
    """Train an expert by self-play, for a game's layout and rules and for both `ending` options.

    Args:
        game: A Qwixx game (not a series), or its name.
        games: The number of training games. The default is 100,000, or at most 6,000 if the game
            has extra rules. Either default takes a few minutes on one core.
        players: The player counts to train for, each from 2 to 8. The default is `game.players`.
        seed: The random seed, or `None` for a random one. The same seed gives the same expert on
            the same kind of processor, with any executor.
        progress: Whether to show a progress bar, if standard error is a terminal.
        executor: Plays the training games in parallel if the game has extra rules. A game without
            extra rules is trained by compiled code on one core.
        on_round: Called after each training round with the number of games played so far and the
            current expert. If you save that expert, an interrupt loses at most one round.

    Raises:
        UnsupportedError: The game is not Qwixx, or is solitaire.
        OptionError: An argument is of the wrong type or out of range.
    """
    qwixx: object = game_from(game)
    if not isinstance(qwixx, Qwixx):
        raise unsupported(_TOOL, qwixx, "it is not a single game of Qwixx")
    if players is None and qwixx.players == 1:
        raise unsupported(_TOOL, qwixx, "solitaire has no rival to beat; try solve_qwixx")
    sizes = (qwixx.players,) if players is None else table_sizes(players)
    games = None if games is None else whole_number("games", games, 1, sys.maxsize)
    seed, progress = seed_from(seed), true_or_false("progress", progress)
    if on_round is not None and not callable(on_round):
        raise OptionError(f"on_round must be a function or None, not {brief(on_round)}.")

    def report(played: int, model: Model) -> None:
        if on_round is not None:
            on_round(played, expert_of([model]))

    if qwixx.rules:
        tables = [_for_players(game, qwixx, size) for size in sizes]
        games = games or usual_games(tables)
        return expert_of([train_sheet_model(tables, games, seed, executor, progress, report)])
    require_executor(executor, {})
    key, total = key_of(seed), games or _DEFAULT_GAMES
    layout = qwixx.layout
    symmetries = np.array([_renumbered(layout, order) for order in row_symmetries(layout)])
    learner = Learner(layout, sizes, symmetries, np.random.default_rng(key))

    def rounds() -> Iterator[float]:
        for played in _rounds(learner, layout, sizes, key, total):
            if on_round is not None:
                report(played, network_of(layout, sizes, learner.first, learner.head))
            yield played / total

    run_with_progress("Training", rounds(), progress)
    return expert_of([network_of(layout, sizes, learner.first, learner.head)])


def _for_players(given: object, game: Qwixx, players: int) -> Qwixx:
    """Return `game` for a different number of players.

    If the caller's argument `given` is a game's name, the game is reloaded. That is the only way to
    reassign rules that differ by seat.
    """
    if players == game.players:
        return game
    if isinstance(given, str):
        return cast("Qwixx", load(given, players=players))
    return attrs.evolve(game, players=players, first_player=0)


def _rounds(
    learner: Learner, layout: Layout, players: Sequence[int], key: Any, games: int
) -> Iterator[int]:
    """Alternate self-play and training. After each round, yield the number of games so far."""
    setups = [
        Qwixx(players=size, layout=layout, ending=ending)
        for size in players
        for ending in ("finish-turn", "immediate")
    ]
    tables = np.array([tables_of(game) for game in setups])
    starts = np.array([compact(game, game.initial_state()) for game in setups])
    in_a_round = min(math.ceil(games / _FEWEST_ROUNDS), _MAX_GAMES_IN_A_ROUND)
    # This worst-case size is cheap: pages that are never written take no physical memory.
    capacity = in_a_round * max(players) * most_turns(tables[-1])
    positions, targets = np.empty(capacity, INPUTS), np.empty(capacity)
    for played, stop in split_range(0, games, in_a_round):
        rate, trace = (float(np.interp(played, (0, games), ends)) for ends in (_RATES, _TRACES))
        count = 0
        for chunk in split_range(played, stop, _GAMES_IN_A_CALL):
            numbers, free = np.arange(*chunk), (positions[count:], targets[count:])
            count += self_play(
                tables, starts, learner.first, learner.head, key, numbers, trace, *free
            )
        learner.learn(positions[:count], targets[:count], rate)
        yield stop


def row_symmetries(layout: Layout) -> list[tuple[int, ...]]:
    """Return the row permutations that give an equivalent game. The classic sheet has eight."""
    orders = itertools.permutations(range(len(layout.cells)))
    return [order for order in orders if _is_same_game(layout, order)]


def _is_same_game(layout: Layout, order: Sequence[int]) -> bool:
    """Return whether putting the rows in `order` gives an equivalent game.

    It does if the reordering only permutes the colors, and either leaves every number unchanged or
    mirrors every number, as in swapping 2 with 12.
    """
    moved = [layout.cells[row] for row in order]
    if [*map(len, moved)] != [*map(len, layout.cells)]:
        return False
    pairs = list(zip(itertools.chain(*layout.cells), itertools.chain(*moved), strict=True))
    renamings = {(old.color, new.color) for old, new in pairs}
    is_one_to_one = len(renamings) == len({old.color for old, _ in pairs})
    same_numbers = all(old.number == new.number for old, new in pairs)
    opposite_numbers = all(old.number + new.number == 2 * layout.sides + 2 for old, new in pairs)
    return is_one_to_one and (same_numbers or opposite_numbers)


def _renumbered(layout: Layout, order: Sequence[int]) -> Array:
    """Return the new index of each network input when the rows are permuted by `order`."""
    inputs = Inputs(layout)
    numbers = np.arange(inputs.start_of(OTHERS + 1), dtype=np.uint32)
    for block in range(OTHERS + 1):
        starts = [inputs.start_of(block) + start for start in inputs.row_starts]
        for old, new in enumerate(order):
            numbers[starts[old] : starts[old + 1]] = range(starts[new], starts[new + 1])
    return numbers
