"""The compiled `QwixxBot`, for games without extra rules. It plans as the Python bot does.

The bot's estimate of a row depends on only a few small integers, so Python code precomputes every
estimate and compiled code looks them up.

In these functions, `bot` is the acting seat's `SEAT` record and `estimates` is `Bots.estimates`.
`time` is an index for the game's progress, as returned by `time_of`.

Most moves change only one row of one sheet, and `gain` evaluates them from that row alone. Moves
that lock a row, take a penalty or end the game are evaluated by applying them to a copy of the
state.

To use bots in another kernel, pass it `bots_of(game, lineup)`, and call `bot_move` whenever
`bots.seats[state.turn.seat].kind` is not `NO_BOT`.
"""

import functools
from typing import Any, NamedTuple

import numpy as np

from tabletop_rules.fast.qwixx.expert.lookahead import SCRATCH as EXPERT_SCRATCH
from tabletop_rules.fast.qwixx.expert.lookahead import expert_move
from tabletop_rules.fast.qwixx.expert.network import Experts
from tabletop_rules.fast.qwixx.kernel import (
    MOST_MOVES,
    copy_state,
    greediest,
    lead,
    legal_moves,
    packed_dice,
    roll,
    set_dice,
    shared_step,
    write_result,
)
from tabletop_rules.fast.qwixx.tables import OVER, ROLL, ROWS, STATE, WHITE, Struct
from tabletop_rules.fast.runtime.compiled import (
    STEP,
    U64,
    Array,
    below,
    first_counter,
    inlined,
    kernel,
    pasted,
    scramble,
)
from tabletop_rules.fast.runtime.supported import QWIXX_BOT, QWIXX_EXPERT, Lineup
from tabletop_rules.players.qwixx.heuristic.appraiser import DECISIVE
from tabletop_rules.players.qwixx.heuristic.outlook import Outlook, time_left_after
from tabletop_rules.players.qwixx.heuristic.weights import Weights
from tabletop_rules.qwixx import Layout, Qwixx

# The bot estimates how much of a game remains from a `time` index. The index is LAST_TURN in the
# last turn, and otherwise 1 + 2 * (highest penalty count of any seat) + (1 if any row is closed).
LAST_TURN = 0
_TIMES = 1 + 2 * 20  # A layout has at most 20 penalty boxes.

# A row's estimated final score and crosses. `Outlook.extra_for_long_rows` depends on all rows, but
# it expands to a sum of squares minus the square of a sum. Each row's `score` includes its own
# square, so a sheet's rows are worth sum(score) - evenness * sum(crosses) ** 2.
ESTIMATE = np.dtype([("score", np.float64), ("crosses", np.float64)])
SEAT = np.dtype(
    [
        ("kind", np.int8),
        ("first_time", np.uint32),  # The index in `Bots.estimates` of this bot's time 0.
        ("evenness", np.float64),
        ("penalties_to_come", np.float64, (_TIMES,)),  # In points, indexed by `time`.
    ],
    align=True,
)


class Bots(NamedTuple):
    """The precomputed lookup tables for the bots in one game."""

    seats: Array  # One SEAT record per seat.
    estimates: Array  # ESTIMATE records, indexed by [time, row, next column, crosses].


def bots_of(game: Qwixx, lineup: Lineup) -> Bots:
    """Return the lookup tables for the bots in `lineup`. Recent results are cached."""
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
    """Return the estimated fraction of the game that remains, for each `time` index."""
    return [0.0] + [
        time_left_after(penalties, has_closed_row, players)
        for penalties in range(layout.penalties)
        for has_closed_row in (False, True)
    ]


def _fill(estimates: Array, outlook: Outlook, time_left: float) -> None:
    """Fill `estimates[row, next_column, crosses]` for every possible state of every row."""
    for row, cells in enumerate(outlook.layout.cells):
        for next_column in range(len(cells) + 1):
            open_cells = len(cells) - next_column
            for count in range(next_column + 2):  # A lock counts as an extra cross.
                score = outlook.row_score(row, open_cells, count, count, time_left)
                final = outlook.final_crosses(row, open_cells, count, time_left) if time_left else 0
                square = (outlook.weights.many_crosses - 1) * final**2 / 2
                estimates[row, next_column, count] = score + square, final


@inlined
def time_of(tables: Struct, state: Struct) -> Any:
    """Return the `time` index of `state`. Any locked rows must already have been closed."""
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
    """Return the estimated final score of `seat` minus the mean of its opponents' estimates.

    `state` must be past the white phase. If a multiplayer game is over, `DECISIVE` is added for a
    win and subtracted for a loss.
    """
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
def estimated_crosses(sheet: Struct, bot: Struct, estimates: Array, time: Any) -> Any:
    """Estimate the total number of crosses that `sheet` will have when the game ends."""
    crosses = 0.0
    for row in range(ROWS):
        at = bot.first_time + time, row, sheet.next_column[row], sheet.crosses[row]
        crosses += estimates[at].crosses
    return crosses


@inlined
def gain(
    sheet: Struct, cell: Struct, total_crosses: float, bot: Struct, estimates: Array, time: Any
) -> Any:
    """Return how much a move raises `value`, given that it changes only one row of `sheet`.

    `cell` is the move's `MOVE` record, and `total_crosses` is the sheet's `estimated_crosses`.
    """
    row, count = cell.row, sheet.crosses[cell.row]
    before = estimates[bot.first_time + time, row, sheet.next_column[row], count]
    after = estimates[bot.first_time + time, row, cell.next_column, U64(count + cell.crosses)]
    more = after.crosses - before.crosses
    return after.score - before.score - bot.evenness * more * (2 * total_crosses + more)


_TIE_TOLERANCE = 1e-9  # Values that are this close differ only by rounding.

SCRATCH = np.dtype(
    [
        ("answered", STATE),  # The state after the opponents' white moves.
        ("after_white", STATE),
        ("after_color", STATE),
        ("options", np.uint8, (MOST_MOVES,)),
        ("values", np.float64, (MOST_MOVES,)),
        ("later_moves", np.uint8, (MOST_MOVES,)),
        ("later_values", np.float64, (MOST_MOVES,)),
    ],
    align=True,
)
"""A bot's working memory. Create one record per thread, with `np.zeros(1, SCRATCH)[0]`."""


@pasted
def _play_rivals_white_moves(tables: Struct, state: Struct, moves: Array) -> None:
    """Play the highest-scoring white move for each opponent that has not moved yet."""
    turn = state.turn
    seat = turn.seat
    for rival in range(tables.players):
        if rival != seat and turn.waiting >> rival & 1:
            turn.seat = rival
            shared_step(tables, state, greediest(tables, state, moves))


@kernel
def _value_after_color_move(
    tables: Struct,
    state: Struct,
    move: Any,
    seat: Any,
    bot: Struct,
    estimates: Array,
    scratch: Struct,
) -> float:
    """Apply a color-phase `move` to a copy of `state`, and return the copy's `value`."""
    copy_state(tables, state, scratch.after_color)
    shared_step(tables, scratch.after_color, move)
    return value(tables, scratch.after_color, seat, bot, estimates)


@kernel
def _value_color_moves(
    tables: Struct,
    state: Struct,
    moves: Array,
    count: int,
    bot: Struct,
    estimates: Array,
    scratch: Struct,
    values: Array,
) -> None:
    """Evaluate the active seat's `moves[:count]`, and write the results into `values`."""
    seat, time = state.turn.seat, time_of(tables, state)
    sheet = state.sheets[seat]
    now = value(tables, state, seat, bot, estimates)
    total_crosses = estimated_crosses(sheet, bot, estimates, time)
    for index in range(count):
        move = moves[index]
        cell = tables.moves[move]
        is_penalized = move == tables.pass_id and not state.turn.active_crossed
        if cell.locks or is_penalized or time == LAST_TURN:
            values[index] = _value_after_color_move(
                tables, state, move, seat, bot, estimates, scratch
            )
        else:
            values[index] = now + gain(sheet, cell, total_crosses, bot, estimates, time)


@pasted
def _value_rest_of_turn(
    tables: Struct, state: Struct, seat: Any, bot: Struct, estimates: Array, scratch: Struct
) -> Any:
    """Return the value for `seat` at the end of the turn, given a state after the white phase."""
    turn, moves = state.turn, scratch.later_moves
    if turn.phase != OVER and turn.active == seat:
        count, values = legal_moves(tables, state, moves), scratch.later_values
        _value_color_moves(tables, state, moves, count, bot, estimates, scratch, values)
        best = values[0]
        for index in range(1, count):
            best = max(best, values[index])
        return best
    # An opponent's color move is simulated only in the last turn, when it can decide the winner.
    if turn.phase != OVER and turn.enough_closed:
        shared_step(tables, state, greediest(tables, state, moves))
    return value(tables, state, seat, bot, estimates)


@pasted
def _changes_only_one_row(tables: Struct, answered: Struct, options: Array, count: int) -> bool:
    """Return whether the acting seat is not the active seat and no row can lock in this phase."""
    turn = answered.turn
    is_quiet: bool = turn.seat != turn.active and turn.locked == turn.closed
    for index in range(count):
        is_quiet &= not tables.moves[options[index]].locks
    return is_quiet


@kernel
def _value_white_moves(
    tables: Struct, state: Struct, count: int, bot: Struct, estimates: Array, scratch: Struct
) -> None:
    """Evaluate the white moves `scratch.options[:count]` into `scratch.values`.

    Each move is assumed to be followed by the best rest of the turn. Only the differences between
    the values are meaningful.
    """
    copy_state(tables, state, scratch.answered)
    _play_rivals_white_moves(tables, scratch.answered, scratch.later_moves)
    if _changes_only_one_row(tables, scratch.answered, scratch.options, count):
        sheet, time = state.sheets[state.turn.seat], time_of(tables, state)
        total_crosses = estimated_crosses(sheet, bot, estimates, time)
        for index in range(count):
            cell = tables.moves[scratch.options[index]]
            scratch.values[index] = gain(sheet, cell, total_crosses, bot, estimates, time)
        return
    for index in range(count):
        copy_state(tables, scratch.answered, scratch.after_white)
        shared_step(tables, scratch.after_white, scratch.options[index])
        scratch.values[index] = _value_rest_of_turn(
            tables, scratch.after_white, state.turn.seat, bot, estimates, scratch
        )


@pasted
def _keep_the_best(scratch: Struct, count: int) -> int:
    """Move the options that tie for the best value to the front, and return their count."""
    best = scratch.values[0]
    for index in range(1, count):
        best = max(best, scratch.values[index])
    kept = 0
    for index in range(count):
        scratch.options[kept] = scratch.options[index]
        kept += scratch.values[index] > best - _TIE_TOLERANCE
    return kept


@pasted
def bot_move(tables: Struct, state: Struct, bots: Bots, scratch: Struct, counter: Any) -> Any:
    """Return the move that the acting seat's bot chooses.

    Ties are broken at random, so the caller must first advance the random stream's `counter`.
    """
    bot, options = bots.seats[state.turn.seat], scratch.options
    count = legal_moves(tables, state, options)
    if bot.kind == QWIXX_BOT and count > 1:
        if state.turn.phase == WHITE:
            _value_white_moves(tables, state, count, bot, bots.estimates, scratch)
        else:
            _value_color_moves(
                tables, state, options, count, bot, bots.estimates, scratch, scratch.values
            )
        count = _keep_the_best(scratch, count)
    return options[below(scramble(counter), count)]


@kernel
def play(
    tables: Struct,
    start: Struct,
    bots: Bots,
    experts: Experts | None,
    dice: Array,
    seed: Any,
    first: int,
    lengths: Array,
    winners: Array,
    scores: Array,
    log: Array,
) -> None:
    """Play `len(lengths)` games between bots. Results and `log` are written as in `kernel.play`.

    If `experts` is `None`, Numba omits the expert's code, so compilation is faster. `dice` is
    empty, or else has a row for each game with the `set_dice` index of each of its rolls.
    """
    states, scratches = np.empty(1, STATE), np.empty(1, SCRATCH)
    expert_scratches = np.empty(1, EXPERT_SCRATCH)
    expert_scratches[0].skips_minor_moves = False
    for game in range(len(lengths)):
        state = states[0]
        copy_state(tables, start, state)
        counter, length, rolls = first_counter(seed, first + game), 0, 0
        while state.turn.phase != OVER:
            if state.turn.phase == ROLL:
                counter = roll(tables, state, counter)
                if rolls < dice.shape[1]:
                    set_dice(tables, state, dice[first + game, rolls])
                    rolls += 1
                if length < log.shape[1]:
                    log[game, length] = packed_dice(state)
                length += 1
            counter += STEP
            seat = state.turn.seat
            if experts is not None and bots.seats[seat].kind == QWIXX_EXPERT:
                weights, head = experts.firsts[seat], experts.heads[seat]
                move = expert_move(tables, state, weights, head, expert_scratches[0])
            else:
                move = bot_move(tables, state, bots, scratches[0], counter)
            shared_step(tables, state, move)
            if length < log.shape[1]:
                log[game, length] = move
            length += 1
        lengths[game] = length
        write_result(tables, state, winners, scores, game)
