"""How good a position of Qwixx is for one seat, compiled. It agrees with `QwixxBot`'s appraiser.

`bot` is that seat's record of `SEAT`, and `estimates` is `Bots.estimates`. A `time` says how far
the game has come; see `tables.py`.
"""

from typing import Any

import numpy as np

from tabletop_rules.fast.qwixx.bot.tables import LAST_TURN
from tabletop_rules.fast.qwixx.kernel import lead
from tabletop_rules.fast.qwixx.tables import OVER, ROWS, Struct
from tabletop_rules.fast.runtime.compiled import U64, Array, inlined, kernel, pasted
from tabletop_rules.players.qwixx.heuristic.appraiser import DECISIVE


@inlined
def time_of(tables: Struct, state: Struct) -> Any:
    """Return how far a game has come. Every locked row must have been closed."""
    if state.turn.phase == OVER or state.turn.enough_closed:
        return U64(LAST_TURN)
    most_penalties = state.sheets[0].penalties
    for seat in range(1, tables.players):
        most_penalties = max(most_penalties, state.sheets[seat].penalties)
    return U64(1 + 2 * most_penalties + (state.turn.closed != 0))


@pasted
def _final_score(tables: Struct, sheet: Struct, bot: Struct, estimates: Array, time: Any) -> Any:
    """Estimate a sheet's final score."""
    total, crosses = bot.penalties_to_come[time] - sheet.penalties * tables.penalty_points, 0.0
    for row in range(ROWS):
        estimate = estimates[bot.first_time + time, row, sheet.next_column[row], sheet.crosses[row]]
        total += estimate.score
        crosses += estimate.crosses
    return total - bot.evenness * crosses * crosses


@kernel
def value(tables: Struct, state: Struct, seat: Any, bot: Struct, estimates: Array) -> float:
    """Return a seat's likely score less its rivals' mean, in a state after the white phase."""
    time, own, rivals = time_of(tables, state), 0.0, 0.0
    for each in range(tables.players):
        final_score = _final_score(tables, state.sheets[each], bot, estimates, time)
        if each == seat:
            own = final_score
        else:
            rivals += final_score
    if tables.players == 1:
        return own
    margin = own - rivals / (tables.players - 1)
    if state.turn.phase == OVER:
        margin += DECISIVE if lead(tables, state, np.int64(seat)) >= 0 else -DECISIVE
    return float(margin)


@inlined
def crosses_in_all(sheet: Struct, bot: Struct, estimates: Array, time: Any) -> Any:
    """Estimate how many crosses a sheet will have in the end."""
    crosses = 0.0
    for row in range(ROWS):
        at = bot.first_time + time, row, sheet.next_column[row], sheet.crosses[row]
        crosses += estimates[at].crosses
    return crosses


@inlined
def gain(
    sheet: Struct, cell: Struct, in_all: float, bot: Struct, estimates: Array, time: Any
) -> Any:
    """Return what a move adds to `value`, if it changes nothing but one row of the seat's sheet.

    `in_all` is the sheet's `crosses_in_all`.
    """
    row, count = cell.row, sheet.crosses[cell.row]
    before = estimates[bot.first_time + time, row, sheet.next_column[row], count]
    after = estimates[bot.first_time + time, row, cell.next_column, U64(count + cell.crosses)]
    more = after.crosses - before.crosses
    return after.score - before.score - bot.evenness * more * (2 * in_all + more)
