"""Playing and learning by turns, until a model of sheets is trained."""

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor

import attrs
import numpy as np

from tabletop_rules.fast.qwixx.expert.sheets.learner import Learner
from tabletop_rules.fast.qwixx.expert.sheets.self_play import self_play
from tabletop_rules.fast.runtime.compiled import key_of
from tabletop_rules.fast.runtime.work import run_with_progress, shares
from tabletop_rules.players.matches.sharing import require_executor, results_in_order
from tabletop_rules.players.qwixx.expert.sheets.identity import behaviors, signatures
from tabletop_rules.players.qwixx.expert.sheets.model import SheetModel
from tabletop_rules.qwixx import Qwixx

_ROUNDS = 10
_PASSES, _LAST_PASSES = 4, 20  # Over the kept games, after a round and after the last.
_SEATS_IN_A_CALL = 200  # A few seconds of play.


def usual_games(tables: Sequence[Qwixx]) -> int:
    """Return how many games take a few minutes. More seats and more choices make a game slower."""
    largest = tables[-1]
    choices = largest.action_count - max(len(s.cells()) for s in largest.initial_state().sheets)
    seats = sum(share * game.players for game, share in zip(tables, _shares(tables), strict=True))
    return max(int(12_000 / seats / (1 + choices // 16)), 100)


def _shares(tables: Sequence[Qwixx]) -> list[float]:
    """Give larger tables fewer games, since each takes longer and shows more sheets."""
    weights = [game.players**-2 for game in tables]
    return [weight / sum(weights) for weight in weights]


def train_sheet_model(
    tables: Sequence[Qwixx],
    games: int,
    seed: int,
    executor: Executor | None,
    progress: bool,
    on_round: Callable[[int, SheetModel], object] = lambda games, model: None,
) -> SheetModel:
    """Train one model for a game at some sizes of table, which come in rising order."""
    require_executor(executor, {"The game": tables[0]})
    learner = Learner(np.random.default_rng(key_of(seed)))
    rules = tuple(dict.fromkeys(each for game in tables for each in signatures(game)))
    sizes = tuple(game.players for game in tables)
    seats = {
        pair for game in tables for pair in zip(signatures(game), behaviors(game), strict=True)
    }
    digests = tuple(tuple(sorted(digest for of, digest in seats if of == each)) for each in rules)

    def model() -> SheetModel:
        return SheetModel(tables[0].layout, sizes, rules, learner.inputs, learner.weights, digests)

    def rounds() -> Iterator[float]:
        for first, stop in shares(0, games, math.ceil(games / _ROUNDS)):
            # Without digests, the workers need not work them out again for each call.
            now, calls, start = attrs.evolve(model(), behaviors=()), [], first
            ends = np.ceil(first + (stop - first) * np.cumsum(_shares(tables))).clip(max=stop)
            for game, end in zip(tables, map(int, ends), strict=True):
                for share in shares(start, end, _SEATS_IN_A_CALL // game.players):
                    calls.append((now, game, [f"{seed:x} {number}" for number in range(*share)]))
                start = end
            played = []
            with contextlib.closing(results_in_order(executor, self_play, calls)) as results:
                for result in results:
                    played.append(result)
                    yield (first + (stop - first) * len(played) / len(calls)) / games
            learner.keep(played)
            passes = _LAST_PASSES if stop == games else _PASSES
            for done in range(passes):
                learner.learn(pace=min(1, 2 - 2 * done / passes))
            on_round(stop, model())

    run_with_progress("Training", rounds(), progress)
    return model()
