"""What compiled bots know of a game of Qwixx.

`QwixxBot`'s estimates of a row depend on few things, so the Python bot works them all out in
advance, and compiled code looks them up.
"""

import functools
from typing import NamedTuple

import numpy as np

from tabletop_rules.fast.qwixx.tables import ROWS
from tabletop_rules.fast.runtime.compiled import Array
from tabletop_rules.fast.runtime.supported import QWIXX_BOT, Lineup
from tabletop_rules.players.qwixx.heuristic.outlook import Outlook, time_left_after
from tabletop_rules.players.qwixx.heuristic.weights import Weights
from tabletop_rules.qwixx import Layout, Qwixx

# The bot judges how much of a game is left by two things, which a `time` joins into one index:
# 1 + 2 * the most penalties of any seat + whether a row is closed. The last turn has its own.
LAST_TURN = 0
_TIMES = 1 + 2 * 20  # A layout has at most 20 penalty boxes.

# `Outlook.extra_for_long_rows` is a sum of squares less the square of a sum. The squares are part
# of each row's `score`, so a sheet is worth its scores, less `evenness` * (its `crosses`) ** 2.
ESTIMATE = np.dtype([("score", np.float64), ("crosses", np.float64)])
SEAT = np.dtype(
    [
        ("kind", np.int8),
        ("first_time", np.uint32),  # Where its times begin in `Bots.estimates`.
        ("evenness", np.float64),
        ("penalties_to_come", np.float64, (_TIMES,)),  # In points, by time.
    ],
    align=True,
)


class Bots(NamedTuple):
    """The bots at one table."""

    seats: Array  # Of SEAT.
    estimates: Array  # Of ESTIMATE, by time, row, next column and crosses.


def bots_of(game: Qwixx, lineup: Lineup) -> Bots:
    """Return the tables of a lineup's bots."""
    weights = (Weights(*row) for row in lineup.weights.tolist())
    return _bots(game.layout, tuple(zip(lineup.kinds.tolist(), weights, strict=True)))


@functools.lru_cache(maxsize=8)
def _bots(layout: Layout, lineup: tuple[tuple[int, Weights], ...]) -> Bots:
    times = _times_left(layout, len(lineup))
    distinct = list(dict.fromkeys(weights for kind, weights in lineup if kind == QWIXX_BOT))
    longest = max(map(len, layout.cells))
    estimates = np.zeros((len(distinct) * len(times), ROWS + 1, longest + 1, longest + 2), ESTIMATE)
    seats = np.zeros(len(lineup), SEAT)
    seats["kind"] = [kind for kind, _ in lineup]
    for number, weights in enumerate(distinct):
        outlook, first_time = Outlook(layout, weights), number * len(times)
        for time, time_left in enumerate(times):
            _fill(estimates[first_time + time], outlook, time_left)
        for seat, bot in zip(seats, lineup, strict=True):
            if bot == (QWIXX_BOT, weights):
                seat["first_time"] = first_time
                seat["evenness"] = (weights.many_crosses - 1) / (2 * len(layout.cells))
                seat["penalties_to_come"][: len(times)] = [
                    outlook.penalty_score(0, time_left) for time_left in times
                ]
    return Bots(seats, estimates)


def _times_left(layout: Layout, players: int) -> list[float]:
    """Return the fraction of the game that is left at each time."""
    return [0.0] + [
        time_left_after(penalties, has_closed_row, players)
        for penalties in range(layout.penalties)
        for has_closed_row in (False, True)
    ]


def _fill(estimates: Array, outlook: Outlook, time_left: float) -> None:
    """Estimate every row, at each of its next columns and counts of crosses."""
    for row, cells in enumerate(outlook.layout.cells):
        for next_column in range(len(cells) + 1):
            open_cells = len(cells) - next_column
            for count in range(next_column + 2):  # A lock is one more cross.
                score = outlook.row_score(row, open_cells, count, count, time_left)
                final = outlook.final_crosses(row, open_cells, count, time_left) if time_left else 0
                square = (outlook.weights.many_crosses - 1) * final**2 / 2
                estimates[row, next_column, count] = score + square, final
