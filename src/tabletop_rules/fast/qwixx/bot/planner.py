"""`QwixxBot`, compiled, for games without rules. It plans a turn as the Python bot does.

Most moves change only one row of one sheet, and are valued by that row's `gain`. The others, which
lock a row, take a penalty or end the game, are played out on a copy of the state.

To seat bots in another kernel, pass it `bots_of(game, lineup)`, and call `bot_move` where
`bots.seats[state.turn.seat].kind` is not `NO_BOT`.
"""

from typing import Any

import numpy as np

from tabletop_rules.fast.qwixx.bot.appraiser import crosses_in_all, gain, time_of, value
from tabletop_rules.fast.qwixx.bot.tables import LAST_TURN, Bots
from tabletop_rules.fast.qwixx.expert.lookahead import SPARE as EXPERT_SPARE
from tabletop_rules.fast.qwixx.expert.lookahead import expert_move
from tabletop_rules.fast.qwixx.expert.network import Experts
from tabletop_rules.fast.qwixx.kernel import (
    MOST_MOVES,
    copy_state,
    greediest,
    legal_moves,
    packed_dice,
    roll,
    shared_step,
    write_result,
)
from tabletop_rules.fast.qwixx.tables import OVER, ROLL, STATE, WHITE, Struct
from tabletop_rules.fast.runtime.compiled import (
    STEP,
    Array,
    below,
    first_counter,
    kernel,
    pasted,
    scramble,
)
from tabletop_rules.fast.runtime.supported import QWIXX_BOT, QWIXX_EXPERT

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
