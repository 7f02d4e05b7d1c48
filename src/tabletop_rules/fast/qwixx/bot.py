"""`QwixxBot`, compiled, for games without rules. It plans a turn as the Python bot does.

`QwixxBot`'s estimates of a row depend on few things, so the Python bot works them all out in
advance, and compiled code looks them up.

`bot` is that seat's record of `SEAT`, and `estimates` is `Bots.estimates`. A `time` says how far
the game has come; see `tables.py`.

Most moves change only one row of one sheet, and are valued by that row's `gain`. The others, which
lock a row, take a penalty or end the game, are played out on a copy of the state.

To seat bots in another kernel, pass it `bots_of(game, lineup)`, and call `bot_move` where
`bots.seats[state.turn.seat].kind` is not `NO_BOT`.
"""

import functools
from typing import Any, NamedTuple

import numpy as np

from tabletop_rules.fast.qwixx.expert.lookahead import SPARE as EXPERT_SPARE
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


_TIE = 1e-9  # Values that are this close differ only by rounding.

SPARE = np.dtype(
    [
        ("answered", STATE),  # After the rivals' white crosses.
        ("after_white", STATE),
        ("after_color", STATE),
        ("options", np.uint8, (MOST_MOVES,)),
        ("values", np.float64, (MOST_MOVES,)),
        ("later_moves", np.uint8, (MOST_MOVES,)),
        ("later_values", np.float64, (MOST_MOVES,)),
    ],
    align=True,
)
"""Room for a bot to think in. Each thread needs its own, as from `np.zeros(1, SPARE)[0]`."""


@pasted
def _let_rivals_answer(tables: Struct, state: Struct, moves: Array) -> None:
    """Give each rival that has yet to answer the white dice the most points on offer."""
    turn = state.turn
    seat = turn.seat
    for rival in range(tables.players):
        if rival != seat and turn.waiting >> rival & 1:
            turn.seat = rival
            shared_step(tables, state, greediest(tables, state, moves))


@kernel
def _played_out(
    tables: Struct,
    state: Struct,
    move: Any,
    seat: Any,
    bot: Struct,
    estimates: Array,
    spare: Struct,
) -> float:
    """Return the value of the state after a move in the color phase."""
    copy_state(tables, state, spare.after_color)
    shared_step(tables, spare.after_color, move)
    return value(tables, spare.after_color, seat, bot, estimates)


@kernel
def _value_color_moves(
    tables: Struct,
    state: Struct,
    moves: Array,
    count: int,
    bot: Struct,
    estimates: Array,
    spare: Struct,
    values: Array,
) -> None:
    """Value the first `count` of the active seat's `moves`."""
    seat, time = state.turn.seat, time_of(tables, state)
    sheet = state.sheets[seat]
    now = value(tables, state, seat, bot, estimates)
    in_all = crosses_in_all(sheet, bot, estimates, time)
    for index in range(count):
        move = moves[index]
        cell = tables.moves[move]
        is_penalized = move == tables.pass_id and not state.turn.active_crossed
        if cell.locks or is_penalized or time == LAST_TURN:
            values[index] = _played_out(tables, state, move, seat, bot, estimates, spare)
        else:
            values[index] = now + gain(sheet, cell, in_all, bot, estimates, time)


@pasted
def _value_rest_of_turn(
    tables: Struct, state: Struct, seat: Any, bot: Struct, estimates: Array, spare: Struct
) -> Any:
    """Return the value of a state just after the white phase."""
    turn, moves = state.turn, spare.later_moves
    if turn.phase != OVER and turn.active == seat:
        count, values = legal_moves(tables, state, moves), spare.later_values
        _value_color_moves(tables, state, moves, count, bot, estimates, spare, values)
        best = values[0]
        for index in range(1, count):
            best = max(best, values[index])
        return best
    # A rival's color phase changes nothing for this seat, unless it decides the game.
    if turn.phase != OVER and turn.enough_closed:
        shared_step(tables, state, greediest(tables, state, moves))
    return value(tables, state, seat, bot, estimates)


@pasted
def _changes_only_one_row(tables: Struct, answered: Struct, options: Array, count: int) -> bool:
    """Return whether the seat has no color phase to come, and nobody locks whatever it chooses."""
    turn = answered.turn
    is_quiet: bool = turn.seat != turn.active and turn.locked == turn.closed
    for index in range(count):
        is_quiet &= not tables.moves[options[index]].locks
    return is_quiet


@kernel
def _value_white_moves(
    tables: Struct, state: Struct, count: int, bot: Struct, estimates: Array, spare: Struct
) -> None:
    """Value the first `count` of `spare.options`, each with the best of what can follow it.

    Only the differences between the values mean anything.
    """
    copy_state(tables, state, spare.answered)
    _let_rivals_answer(tables, spare.answered, spare.later_moves)
    if _changes_only_one_row(tables, spare.answered, spare.options, count):
        sheet, time = state.sheets[state.turn.seat], time_of(tables, state)
        in_all = crosses_in_all(sheet, bot, estimates, time)
        for index in range(count):
            cell = tables.moves[spare.options[index]]
            spare.values[index] = gain(sheet, cell, in_all, bot, estimates, time)
        return
    for index in range(count):
        copy_state(tables, spare.answered, spare.after_white)
        shared_step(tables, spare.after_white, spare.options[index])
        spare.values[index] = _value_rest_of_turn(
            tables, spare.after_white, state.turn.seat, bot, estimates, spare
        )


@pasted
def _keep_the_best(spare: Struct, count: int) -> int:
    """Move the options that tie for the best value to the front. Return how many they are."""
    best = spare.values[0]
    for index in range(1, count):
        best = max(best, spare.values[index])
    kept = 0
    for index in range(count):
        spare.options[kept] = spare.options[index]
        kept += spare.values[index] > best - _TIE
    return kept


@pasted
def bot_move(tables: Struct, state: Struct, bots: Bots, spare: Struct, counter: Any) -> Any:
    """Return the move of the bot in the seat to act. Advance `counter` first: it breaks ties."""
    bot, options = bots.seats[state.turn.seat], spare.options
    count = legal_moves(tables, state, options)
    if bot.kind == QWIXX_BOT and count > 1:
        if state.turn.phase == WHITE:
            _value_white_moves(tables, state, count, bot, bots.estimates, spare)
        else:
            _value_color_moves(
                tables, state, options, count, bot, bots.estimates, spare, spare.values
            )
        count = _keep_the_best(spare, count)
    return options[below(scramble(counter), count)]


@kernel
def play(
    tables: Struct,
    start: Struct,
    bots: Bots,
    experts: Experts | None,
    seed: Any,
    first: int,
    lengths: Array,
    winners: Array,
    scores: Array,
    log: Array,
) -> None:
    """Play a game between bots for each of `lengths`, with a `log` as in `kernel.play`.

    Where `experts` is None, Numba leaves their code out, which shortens the wait to compile.
    """
    states, spares = np.empty(1, STATE), np.empty(1, SPARE)
    expert_spares = np.empty(1, EXPERT_SPARE)
    expert_spares[0].is_hurried = False
    for game in range(len(lengths)):
        state = states[0]
        copy_state(tables, start, state)
        counter, length = first_counter(seed, first + game), 0
        while state.turn.phase != OVER:
            if state.turn.phase == ROLL:
                counter = roll(tables, state, counter)
                if length < log.shape[1]:
                    log[game, length] = packed_dice(state)
                length += 1
            counter += STEP
            seat = state.turn.seat
            if experts is not None and bots.seats[seat].kind == QWIXX_EXPERT:
                weights, head = experts.firsts[seat], experts.heads[seat]
                move = expert_move(tables, state, weights, head, expert_spares[0])
            else:
                move = bot_move(tables, state, bots, spares[0], counter)
            shared_step(tables, state, move)
            if length < log.shape[1]:
                log[game, length] = move
            length += 1
        lengths[game] = length
        write_result(tables, state, winners, scores, game)
