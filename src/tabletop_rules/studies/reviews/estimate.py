"""Converts `QwixxBot`'s heuristic values into chances of winning, or an expected score."""

import functools
import math
import random
from collections.abc import Sequence
from typing import Any

from tabletop_rules._support.wording import brief
from tabletop_rules.core.generic import actions_for
from tabletop_rules.core.protocols import CHANCE, Game
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.players.qwixx.expert.sheets.lookahead import shares_of_the_win
from tabletop_rules.players.qwixx.heuristic.appraiser import Appraiser
from tabletop_rules.players.qwixx.heuristic.bot import QwixxBot
from tabletop_rules.players.qwixx.heuristic.outlook import time_left_for
from tabletop_rules.players.qwixx.heuristic.planner import Planner
from tabletop_rules.players.qwixx.heuristic.reasons import reason_for
from tabletop_rules.players.qwixx.heuristic.weights import Weights
from tabletop_rules.players.ranking import Advice
from tabletop_rules.qwixx import Phase, Qwixx, QwixxState, Series

# The softmax temperature: at the start of a game, a lead of this many points makes a player e times
# as likely to win as a rival. It was fitted to games between QwixxBots, and
# `python -m tests.benchmarks.estimate` checks it.
SPREAD = 21.0
_LAST_TURN_LUCK = 0.02  # The variance left in the last turn, as a fraction of a whole game's.
_SAMPLE_GAMES = 30


class HeuristicAdvisor:
    """Rates a Qwixx game or series: in points for solitaire, otherwise in chances of winning."""

    def __init__(self, game: Game[Any, Any], weights: Weights) -> None:
        if not isinstance(game, Qwixx | Series):
            raise UnsupportedError(f"QwixxBot judges only Qwixx, not {brief(game)}.")
        self._game: Game[Any, Any] = game
        self._weights = weights
        self._single = game.game if isinstance(game, Series) else game
        self._blank = self._single.initial_state()

    def rank(self, state: Any, seat: int) -> list[Advice]:
        """Return a seat's options, best first, with costs in points or in chances."""
        if self._game.players == 1:  # In solitaire, the bot's own costs are already in points.
            return QwixxBot(weights=self._weights).rank(self._game, state, seat)
        current, appraiser = self._current(state), self._chance_appraiser(state, seat)
        options = actions_for(self._game, state, seat)
        if current.phase is Phase.ROLL:  # The planner can evaluate a roll only in points.
            by_points = self._points_appraiser(seat)
            plans = Planner(by_points, current).plans(options)
            gains = [plan.value - by_points.value(plan.end) for plan in plans]
            chances = [appraiser.chance(p.end, gain) for p, gain in zip(plans, gains, strict=True)]
        else:
            plans = Planner(appraiser, current).plans(options)
            chances = [plan.value for plan in plans]
        best_first = sorted(zip(chances, plans, strict=True), key=lambda each: -each[0])
        return [
            Advice(
                action=plan.actions[0],
                cost=max(chances) - chance,
                reason=reason_for(appraiser, current, plan),
            )
            for chance, plan in best_first
        ]

    def prospects(self, state: Any) -> tuple[float, ...]:
        """Return each seat's chance of winning, or the one seat's expected score."""
        current = self._current(state)
        if self._game.players > 1:
            seats = range(self._game.players)
            return tuple(self._chance_appraiser(state, seat).value(current) for seat in seats)
        banked, games_to_come = self._rest_of_series(state)
        predicted = self._prediction(current) + games_to_come * self._prediction(self._blank)
        return (banked[0] + current.sheets[0].score + self._calibration * predicted,)

    def _current(self, state: Any) -> QwixxState:
        current: QwixxState = state.current if isinstance(self._game, Series) else state
        return current

    def _rest_of_series(self, state: Any) -> tuple[Sequence[int], int]:
        """Return the seats' points from earlier games, and how many games follow this one."""
        if isinstance(self._game, Series):
            return state.banked, self._game.games - state.played - 1
        return (0,) * self._game.players, 0

    def _points_appraiser(self, seat: int) -> Appraiser:
        return Appraiser(
            self._single, seat, (0,) * self._game.players, self._weights, decides=False
        )

    def _chance_appraiser(self, state: Any, seat: int) -> "_ChanceAppraiser":
        banked, games_to_come = self._rest_of_series(state)
        games_left = games_to_come + self._share_left(self._current(state)) + _LAST_TURN_LUCK
        spread = SPREAD * math.sqrt(games_left)
        return _ChanceAppraiser(
            self._single, seat, banked, self._weights, decides=not games_to_come, spread=spread
        )

    def _share_left(self, state: QwixxState) -> float:
        if self._single.is_last_turn(state):
            return 0.0
        return _open_cells(state) / max(_open_cells(self._blank), 1)

    def _prediction(self, state: QwixxState) -> float:
        """Return the points that the bot expects to add in the rest of a solitaire game."""
        if state.phase is Phase.OVER:
            return 0.0
        return self._points_appraiser(0).value(state) - state.sheets[0].score

    @functools.cached_property
    def _calibration(self) -> float:
        """The factor that converts the bot's predicted gain into the points that it really gains.

        The bot's values are tuned only to rank options, and on some sheets are half of its real
        score. The factor is fitted by least squares to a few sample games on this sheet.
        """
        game, bot, rng = self._single, QwixxBot(weights=self._weights), random.Random(0)
        products = squares = 0.0
        for _ in range(_SAMPLE_GAMES):
            state, turns = self._blank, []
            while (actor := game.to_act(state)) is not None:
                if actor is CHANCE:
                    turns.append((self._prediction(state), state.sheets[0].score))
                    state = game.apply(state, rng.choice(game.actions(state)))
                else:
                    state = game.apply(state, bot.choose(game, state, 0, rng))
            for predicted, score in turns:
                products += predicted * (state.sheets[0].score - score)
                squares += predicted * predicted
        return products / squares if squares else 1.0


def _open_cells(state: QwixxState) -> int:
    rows = range(len(state.sheets[0].layout.rows))
    return sum(len(sheet.open_cells(row)) for sheet in state.sheets for row in rows)


class _ChanceAppraiser(Appraiser):
    """Values positions by the seat's chance of winning: a softmax of the likely final scores."""

    def __init__(
        self,
        game: Qwixx,
        seat: int,
        banked: Sequence[int],
        weights: Weights,
        *,
        decides: bool,
        spread: float,
    ) -> None:
        super().__init__(game, seat, banked, weights, decides=decides)
        self._spread = spread

    def value(self, state: QwixxState) -> float:
        return self.chance(state, 0.0)

    def chance(self, state: QwixxState, gain: float) -> float:
        """Return the seat's chance of winning if `gain` points are added to its final score."""
        sheets = state.sheets
        if state.phase is Phase.OVER and self._decides:
            if not any(self._banked):  # A rule may pick winners other than the top scorers.
                return shares_of_the_win(self.game, state)[self.seat]
            finals = [n + sheet.score for n, sheet in zip(self._banked, sheets, strict=True)]
            return (finals[self.seat] == max(finals)) / finals.count(max(finals))
        time_left = 0.0 if self.is_last_turn(state) else time_left_for(sheets)
        totals = [
            self._banked[seat] + self.final_score(seat, sheet, time_left)
            for seat, sheet in enumerate(sheets)
        ]
        totals[self.seat] += gain
        odds = [math.exp((total - max(totals)) / self._spread) for total in totals]
        return odds[self.seat] / sum(odds)
