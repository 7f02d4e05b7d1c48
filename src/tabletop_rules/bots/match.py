"""Matches between bots."""

import collections
import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from typing import Any

import attrs

from tabletop_rules._checks import brief, items_of, seed_from, whole_number
from tabletop_rules.bots.basic import Bot, name_of, require_bot, take_turn
from tabletop_rules.bots.results import MatchResult, Totals
from tabletop_rules.errors import OptionError
from tabletop_rules.protocol import CHANCE, Chance, Game, Outcome
from tabletop_rules.registry import game_from

_LARGEST_BATCH = 32
_BATCHES_IN_FLIGHT = 128  # Enough to keep a cluster busy, and a bound on memory.


@attrs.frozen
class _Match:
    game: Game[Any, Any]
    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    seed: int
    max_moves: int

    def seating(self, number: int) -> list[int]:
        """Return which bot has each seat in one game."""
        return [(seat + number) % len(self.bots) for seat in range(self.game.players)]

    def play(self, number: int) -> Outcome | None:
        game, bot_at = self.game, self.seating(number)
        # A stream for each actor: nothing that a bot draws can move the dice.
        dice, *rngs = (
            random.Random(f"{self.seed:x} {number} {n}") for n in range(1 + game.players)
        )
        moves: list[tuple[int | Chance, Any]] = []
        state = game.initial_state()
        while len(moves) < self.max_moves and (actor := game.to_act(state)) is not None:
            if actor is CHANCE:
                action = dice.choice(game.actions(state))
                state = game.apply(state, action)
            else:
                bot, name = self.bots[bot_at[actor]], self.names[bot_at[actor]]
                action, state = take_turn(bot, game, state, actor, rngs[actor], moves, name)
            moves.append((actor, action))
        return game.outcome(state)


def _play_batch(match: _Match, numbers: range) -> list[Outcome | None]:
    return [match.play(number) for number in numbers]


def _outcomes_from(executor: Executor, match: _Match, games: int) -> Iterator[Outcome | None]:
    """Yield the outcomes in order, so that even the first error is the same for any executor."""
    size = min(max(games // _BATCHES_IN_FLIGHT, 1), _LARGEST_BATCH)
    batches = (range(first, min(first + size, games)) for first in range(0, games, size))
    futures = (executor.submit(_play_batch, match, batch) for batch in batches)
    in_flight: collections.deque[Future[list[Outcome | None]]] = collections.deque()
    try:
        in_flight.extend(itertools.islice(futures, _BATCHES_IN_FLIGHT))
        while in_flight:
            yield from in_flight.popleft().result()
            in_flight.extend(itertools.islice(futures, 1))
    finally:
        for future in in_flight:
            future.cancel()


def _names(bots: Sequence[Bot]) -> tuple[str, ...]:
    names = [name_of(bot) for bot in bots]
    return tuple(f"{n} {i}" if names.count(n) > 1 else n for i, n in enumerate(names, 1))


def run_match(
    game: Game[Any, Any] | str,
    bots: Sequence[Bot],
    *,
    games: int = 100,
    seed: int | None = None,
    max_moves: int = 2000,
    executor: Executor | None = None,
    on_game: Callable[[], object] | None = None,
) -> MatchResult:
    """Play bots against each other, moving each on by one seat after every game.

    Args:
        game: Any game, or its name.
        bots: One for each seat. A shorter list is repeated round the table, so two bots play
            `quixo-teams` as the two teams.
        games: How many games to play.
        seed: Decides the result, with any executor, if the bots keep no state and draw only
            from their `rng`. `None` draws one.
        max_moves: The actions, rolls included, after which a game is cut off.
        executor: Shares out the games. For other processes, the game and bots must pickle.
        on_game: Called after each game is counted, as for a progress bar.

    Raises:
        BotError: A bot raised an exception or chose an illegal action.
        OptionError: An argument is of the wrong type or out of range.

    Examples:
        >>> from tabletop_rules.bots import QwixxBot, RandomBot, run_match
        >>> result = run_match("qwixx", [QwixxBot(), RandomBot()], games=20, seed=1)
        >>> [(standing.name, standing.wins) for standing in result.standings]
        [('QwixxBot', 20), ('RandomBot', 0)]
    """
    loaded, entered = game_from(game), items_of("bots", bots)
    for bot in entered:
        require_bot(bot)
    if not entered or loaded.players % len(entered):
        raise OptionError(
            f"This game has {loaded.players} seats, which {len(entered)} bots cannot share evenly."
        )
    if executor is not None and not hasattr(executor, "submit"):
        raise OptionError(f"executor must be a concurrent.futures.Executor, not {brief(executor)}.")
    games, seed = whole_number("games", games, 1), seed_from(seed)
    match = _Match(loaded, entered, _names(entered), seed, whole_number("max_moves", max_moves, 1))

    totals = Totals(len(entered))
    outcomes = (
        map(match.play, range(games))
        if executor is None
        else _outcomes_from(executor, match, games)
    )
    for number, outcome in enumerate(outcomes):
        totals.add(outcome, match.seating(number))
        if on_game is not None:
            on_game()
    return totals.result(match.names, seed)
