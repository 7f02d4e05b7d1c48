"""Trains a `SheetModel` for Qwixx with extra rules, using self-play, TD(λ) targets and Adam.

Playing a game takes much longer than training on it, so recent games are stored and reused. The
model is trained mainly to predict final scores, which carry far more information than who won.
"""

import contextlib
import math
import random
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from typing import Any, NamedTuple

import attrs
import numpy as np

from tabletop_rules._support.executors import require_executor, results_in_order
from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.fast.runtime.compiled import Array, key_of
from tabletop_rules.fast.runtime.work import run_with_progress, split_range
from tabletop_rules.players.qwixx.expert.sheets.identity import behaviors, signatures
from tabletop_rules.players.qwixx.expert.sheets.inputs import POINTS, RIVALS, TAUGHT, Part, caution
from tabletop_rules.players.qwixx.expert.sheets.lookahead import SheetLookahead, shares_of_the_win
from tabletop_rules.players.qwixx.expert.sheets.model import (
    AT_ONCE,
    DOUBT,
    EDGE,
    HASTE,
    HIDDEN,
    IN_TIME,
    IN_TIME_SQUARED,
    MOST_HASTE,
    OUTPUTS,
    SheetModel,
    judge_for,
)
from tabletop_rules.qwixx import Qwixx, QwixxState

# The expert must also evaluate positions that follow human mistakes. So some games start with a
# few "careless" turns, in which some moves are random. Those turns are not used for training.
_CARELESS_GAMES = 1 / 4
_MAX_CARELESS_TURNS = 12
_CARELESS_MOVES = 1 / 6
_MAX_ACTIONS = 20_000


class Games(NamedTuple):
    """Training data from games with one player count. Arrays are indexed by turn, then seat."""

    names: list[str]  # The inputs' names, in the order of the last axis of `inputs`.
    inputs: Array
    scores: Array  # In tens of points.
    turns_left: Array  # 0 in a game's last turn.
    final_scores: Array
    shares: Array  # 1 / (number of winners) for a winner, or else 0.


def self_play(model: SheetModel, game: Qwixx, seeds: Sequence[str]) -> Games:
    """Play one game per seed, with `model` in every seat, and return the training data."""
    judge = judge_for(model, game)
    columns: dict[str, int] = {}
    known: dict[tuple[int, Part], tuple[list[int], list[float]]] = {}
    lines: list[int] = []
    places: list[int] = []
    values: list[float] = []
    scores: list[float] = []
    rest: list[tuple[Any, ...]] = []
    for seed in seeds:
        *turns, end = _turns(game, SheetLookahead(game, judge), random.Random(seed))
        result = [sheet.score / POINTS for sheet in end.sheets], shares_of_the_win(game, end)
        for number, state in enumerate(turns, 1):
            rest.append((len(turns) - number, *result))
            for seat, sheet in enumerate(state.sheets):
                inputs = judge.inputs(seat)
                score, parts = inputs.parts(
                    sheet, (seat - state.active) % game.players, state.shared
                )
                for part in parts:
                    if (key := (id(inputs), part)) not in known:
                        named = list(inputs.of(part))
                        own = [columns.setdefault(name, len(columns)) for name, _ in named]
                        known[key] = own, [value for _, value in named]
                    lines += [len(scores)] * len(known[key][0])
                    places += known[key][0]
                    values += known[key][1]
                scores.append(score / POINTS)
    shape = (len(rest), game.players)
    flat = np.array(lines, np.int64) * len(columns) + np.array(places, np.int64)
    table = np.bincount(flat, values, len(scores) * len(columns)).astype(np.float16)
    turns_left, finals, shares = ([each[field] for each in rest] for field in range(3))
    return Games(
        list(columns),
        table.reshape(*shape, len(columns)),
        np.array(scores, np.float32).reshape(shape),
        np.array(turns_left, np.int64),
        np.array(finals, np.float32).reshape(shape),
        np.array(shares, np.float32).reshape(shape),
    )


def _turns(game: Qwixx, lookahead: SheetLookahead, rng: random.Random) -> list[QwixxState]:
    """Play one game. Return its training states, each from the start of a turn, and its end."""
    careless = rng.randint(1, _MAX_CARELESS_TURNS) if rng.random() < _CARELESS_GAMES else 0
    state, turns = game.initial_state(), list[QwixxState]()
    for _ in range(_MAX_ACTIONS):
        if (actor := game.to_act(state)) is None:
            return [*(turns[careless:] or turns[-1:]), state]
        if state.dice is None:
            turns.append(state)
        if actor is CHANCE or (len(turns) <= careless and rng.random() < _CARELESS_MOVES):
            action = rng.choice(game.actions(state))
        else:
            action = lookahead.best_plan(state, actor).actions[0]
        state = game.apply(state, action)
    raise UnsupportedError(f"A game went on for {_MAX_ACTIONS:,} actions, so it cannot be learned.")


_KEPT_TURNS = 120_000  # The turns stored for two-player games. Higher player counts store fewer.
_BATCH = 256  # Turns per gradient step.
_RATE = 0.003
_SCORE_TRACE, _WIN_TRACE = 0.2, 0.7  # The TD(λ) parameter for scores, and for win chances.
_WIN_WEIGHT = 0.3
# The weight of the score error that is common to all seats. It is low because no lead is affected.
_COMMON_WEIGHT = 0.2
# A few thousand games would be overfitted, so an L2 penalty pulls each weight toward its initial
# value. The penalty counts as much as this many turns of data, times the input's `caution`.
_PRIOR_TURNS = 100
_CAUTION_OF = {EDGE: 100, DOUBT: 3}
_HIDDEN_CAUTION, _LAST_CAUTION = 0.3, 0.1


class _Forecast(NamedTuple):
    hidden: Array
    outputs: Array
    haste: Array  # Each seat's fraction of the sum of all seats' `HASTE` rates.
    time: Array
    finals: Array
    sharpness: Array
    chances: Array


class Learner:
    """Trains the weights of a `SheetModel`. The initial weights reproduce `QwixxBot`'s estimate."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng, self._steps = rng, 0
        self._columns = {TAUGHT: 0, RIVALS: 1}
        self._start = np.zeros((2, OUTPUTS + HIDDEN), np.float32)
        self._start[0, IN_TIME], self._start[1, HASTE] = 1, -1
        self._first, self._last = self._start.copy(), np.zeros((HIDDEN, OUTPUTS), np.float32)
        self._moments = [
            np.zeros((2, *each.shape), np.float32) for each in (self._first, self._last)
        ]
        self._kept: dict[int, Games] = {}

    @property
    def inputs(self) -> tuple[str, ...]:
        """The names of all model inputs seen so far."""
        return tuple(self._columns)

    @property
    def weights(self) -> bytes:
        """The weights, in the format of `SheetModel.weights`."""
        return self._first.astype("<f2").tobytes() + self._last.T.astype("<f2").tobytes()

    def keep(self, new: Sequence[Games]) -> None:
        """Add `new` to the stored training games. Beyond a size limit, drop the oldest turns."""
        for name in (name for games in new for name in games.names):
            self._columns.setdefault(name, len(self._columns))
        for size in sorted({games.scores.shape[1] for games in new} | self._kept.keys()):
            own = [games for games in new if games.scores.shape[1] == size]
            self._kept[size] = self._joined([self._kept[size], *own] if size in self._kept else own)
        added = np.zeros((len(self._columns) - len(self._first), OUTPUTS + HIDDEN), np.float32)
        self._start = np.vstack([self._start, added])
        self._moments[0] = np.concatenate([self._moments[0], np.stack([added, added])], axis=1)
        added[:, OUTPUTS:] = self._rng.normal(0, 0.1, (len(added), HIDDEN))
        self._first = np.vstack([self._first, added])

    def _joined(self, some: Sequence[Games]) -> Games:
        """Concatenate games with the same player count, and return only the most recent turns."""
        turns, players = sum(len(games.scores) for games in some), some[0].scores.shape[1]
        inputs, start = np.zeros((turns, players, len(self._columns)), np.float32), 0
        for games in some:
            stop, places = start + len(games.scores), [self._columns[name] for name in games.names]
            in_order = places == list(range(len(places)))
            inputs[start:stop, :, slice(len(places)) if in_order else places] = games.inputs
            start = stop
        rest = (np.concatenate([games[field] for games in some]) for field in range(2, 6))
        recent = slice(-4 * _KEPT_TURNS // players**2, None)
        return Games(list(self._columns), *(each[recent] for each in (inputs, *rest)))

    def learn(self, pace: float) -> None:
        """Train for one pass over the stored games, with the learning rate scaled by `pace`."""
        batches = []
        for games in self._kept.values():
            targets, order = self._targets(games), self._rng.permutation(len(games.scores))
            batches += [
                (games, targets, order[n : n + _BATCH]) for n in range(0, len(order), _BATCH)
            ]
        turns = sum(len(games.scores) for games in self._kept.values())
        by_output = [_CAUTION_OF.get(output, 1) for output in range(OUTPUTS)]
        pull = np.array(by_output + [_HIDDEN_CAUTION] * HIDDEN, np.float32) * _PRIOR_TURNS / turns
        pulls = np.outer(np.array([*map(caution, self._columns)], np.float32), pull)
        for number in self._rng.permutation(len(batches)):
            games, (finals, chances), some = batches[number]
            first, last = self._gradients(
                games.inputs[some], games.scores[some], finals[some], chances[some]
            )
            first += pulls * (self._first - self._start)
            last += _LAST_CAUTION * pull[:OUTPUTS] * self._last
            self._step([first, last], _RATE * pace)

    def _forecast(self, inputs: Array, scores: Array) -> _Forecast:
        """Run the model on many turns at once. This is the NumPy version of `log_odds`."""
        totals = inputs.reshape(-1, inputs.shape[2]) @ self._first
        hidden = np.maximum(totals[:, OUTPUTS:], 0)
        outputs = (totals[:, :OUTPUTS] + hidden @ self._last).reshape(*scores.shape, OUTPUTS)
        haste = np.exp(np.clip(outputs[..., HASTE], -MOST_HASTE, MOST_HASTE))
        time = haste.sum(axis=1, keepdims=True) ** -0.5
        to_come = time * (outputs[..., IN_TIME] + time * outputs[..., IN_TIME_SQUARED])
        finals = scores + outputs[..., AT_ONCE] + to_come
        doubt = outputs[..., DOUBT].mean(axis=1, keepdims=True)
        sharpness = np.exp(-np.clip(doubt, -MOST_HASTE, MOST_HASTE))
        odds = sharpness * finals + outputs[..., EDGE]
        chances = np.exp(odds - odds.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        return _Forecast(hidden, outputs, haste * time**2, time, finals, sharpness, chances)

    def _targets(self, games: Games) -> tuple[Array, Array]:
        """Return each turn's TD(λ) targets for the final scores and for the chances of winning."""
        now = self._forecast(games.inputs, games.scores)
        finals, chances = games.final_scores.copy(), games.shares.copy()
        for left in range(1, games.turns_left.max() + 1):
            turns = np.flatnonzero(games.turns_left == left)
            finals[turns] = (
                _SCORE_TRACE * finals[turns + 1] + (1 - _SCORE_TRACE) * now.finals[turns + 1]
            )
            chances[turns] = (
                _WIN_TRACE * chances[turns + 1] + (1 - _WIN_TRACE) * now.chances[turns + 1]
            )
        return finals, chances

    def _gradients(
        self, inputs: Array, scores: Array, finals: Array, chances: Array
    ) -> list[Array]:
        now = self._forecast(inputs, scores)
        errors = np.clip(now.finals - finals, -5, 5)
        errors -= (1 - _COMMON_WEIGHT) * errors.mean(axis=1, keepdims=True)
        surprise = _WIN_WEIGHT * (now.chances - chances)
        slopes = now.outputs[..., IN_TIME] + 2 * now.time * now.outputs[..., IN_TIME_SQUARED]
        by_time = (errors * slopes).sum(axis=1, keepdims=True)
        by_sharpness = (surprise * now.finals).sum(axis=1, keepdims=True)

        by_output = np.empty_like(now.outputs)
        by_output[..., HASTE] = -0.5 * by_time * now.time * now.haste
        by_output[..., AT_ONCE] = errors
        by_output[..., IN_TIME] = errors * now.time
        by_output[..., IN_TIME_SQUARED] = errors * now.time**2
        by_output[..., DOUBT] = -by_sharpness * now.sharpness / scores.shape[1]
        by_output[..., EDGE] = surprise
        by_output = by_output.reshape(-1, OUTPUTS) / _BATCH
        by_total = np.hstack([by_output, (by_output @ self._last.T) * (now.hidden > 0)])
        return [inputs.reshape(-1, inputs.shape[2]).T @ by_total, now.hidden.T @ by_output]

    def _step(self, gradients: list[Array], rate: float) -> None:
        self._steps += 1
        rate *= min(self._steps / 50, 1)
        both = zip((self._first, self._last), gradients, self._moments, strict=True)
        for weights, gradient, (mean, square) in both:
            mean += 0.1 * (gradient - mean)
            square += max(0.002, 1 / self._steps) * (gradient * gradient + 1e-12 - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-3)


_ROUNDS = 10
_PASSES, _LAST_PASSES = 4, 20  # Training passes after each round, and after the final round.
_SEATS_IN_A_CALL = 200  # Games times players in one `self_play` call, which takes a few seconds.


def usual_games(tables: Sequence[Qwixx]) -> int:
    """Return the default number of training games, chosen to take a few minutes.

    `tables` holds the game at each player count, in ascending order. Games with more players or
    more actions are slower, so fewer of them are played.
    """
    largest = tables[-1]
    choices = largest.action_count - max(len(s.cells()) for s in largest.initial_state().sheets)
    seats = sum(
        share * game.players for game, share in zip(tables, _game_fractions(tables), strict=True)
    )
    return max(int(12_000 / seats / (1 + choices // 16)), 100)


def _game_fractions(tables: Sequence[Qwixx]) -> list[float]:
    """Return the fraction of the training games to play at each player count.

    Higher counts get fewer games, because each game takes longer and yields more sheets.
    """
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
    """Train one model for `tables`: the same game at several player counts, in ascending order."""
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
        for first, stop in split_range(0, games, math.ceil(games / _ROUNDS)):
            # Omit `behaviors`, or workers would recompute the rules' digests on every call.
            now, calls, start = attrs.evolve(model(), behaviors=()), [], first
            ends = np.ceil(first + (stop - first) * np.cumsum(_game_fractions(tables))).clip(
                max=stop
            )
            for game, end in zip(tables, map(int, ends), strict=True):
                for share in split_range(start, end, _SEATS_IN_A_CALL // game.players):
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
