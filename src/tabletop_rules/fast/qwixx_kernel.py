"""The rules of Qwixx, compiled, in pieces that playouts, batches and bots share.

`tables` and `state` are the records of `qwixx_tables`, and a move is an action id. The pieces
change a state in place and check nothing. A game goes like this:

    while state.turn.phase != OVER:
        if state.turn.phase == ROLL:
            counter = roll(tables, state, counter)
        count = legal_moves(tables, state, moves)  # Of state.turn.seat.
        step(tables, state, moves[0])  # Or any other of the first `count`.

To look ahead, `copy_state` into a spare state and step that. A record does not keep its array alive
in compiled code, so have the caller pass the spare one in, from `np.zeros(1, STATE)[0]`.
"""

from typing import Any

import numpy as np

from tabletop_rules.fast.compiled import (
    STEP,
    U64,
    Array,
    below,
    first_counter,
    inlined,
    kernel,
    scramble,
)
from tabletop_rules.fast.qwixx_tables import (
    COLOR,
    DICE,
    FACES,
    OVER,
    ROLL,
    ROWS,
    STATE,
    WHITE,
    Record,
    compact,
    tables_of,
)
from tabletop_rules.qwixx import ROWS_TO_END, Qwixx, QwixxState

MOST_MOVES = 2 * DICE + 1
"""The room that `legal_moves` needs."""


@inlined
def copy_state(tables: Record, source: Record, target: Record) -> None:
    """Make one state the same as another."""
    target.turn = source.turn
    for seat in range(tables.players):
        target.sheets[seat] = source.sheets[seat]


@inlined
def roll(tables: Record, state: Record, counter: Any) -> Any:
    """Roll the dice and begin the white phase. Return the random stream's new counter."""
    turn = state.turn
    for die in range(0, FACES, 2):
        counter += STEP
        bits = scramble(counter)
        turn.dice[die] = below(bits, tables.sides) + U64(1)
        turn.dice[die + 1] = below(bits >> U64(32), tables.sides) + U64(1)
    turn.phase, turn.waiting = WHITE, (1 << tables.players) - 1
    return counter


@inlined
def legal_moves(tables: Record, state: Record, moves: Array) -> int:
    """Write the moves of the seat to act into `moves`, with the pass last. Return how many."""
    turn = state.turn
    sheet = state.sheets[turn.seat]
    first, second, count = turn.dice[0], turn.dice[1], U64(0)
    # Each rolled cell is written, but counted only if it is open: a branch would be mispredicted.
    if turn.phase == WHITE:
        for color in range(DICE):
            moves[count] = tables.ids[color, first + second]
            count += U64(sheet.open[color] >> (first + second) & 1)
    else:
        for color in range(DICE):
            if turn.colors >> color & 1:
                face, numbers = turn.dice[2 + color], sheet.open[color]
                moves[count] = tables.ids[color, first + face]
                count += U64(numbers >> (first + face) & 1)
                moves[count] = tables.ids[color, second + face]
                count += U64(numbers >> (second + face) & (first != second))
    moves[count] = tables.pass_id
    return np.int64(count) + 1  # type: ignore[return-value]


@inlined
def random_move(tables: Record, state: Record, moves: Array, counter: Any) -> Any:
    """Return any legal move with equal chance. Advance `counter` first. `moves` is spare."""
    return moves[below(scramble(counter), legal_moves(tables, state, moves))]


@inlined
def cross(tables: Record, sheet: Record, move: Any) -> None:
    """Make a move on one sheet. A pass changes nothing."""
    cell = tables.moves[move]
    crosses = sheet.crosses[cell.row] + cell.crosses
    sheet.crosses[cell.row] = crosses
    sheet.next_column[cell.row] = cell.next_column
    sheet.crossed[move] = 1
    if crosses == tables.crosses_to_lock:
        for color in range(DICE):
            sheet.open[color] |= tables.rows[cell.row].lock_cells[color]
    for color in range(DICE):
        sheet.open[color] &= cell.leaves[color]


@inlined
def step(tables: Record, state: Record, move: Any) -> None:
    """Make a legal move for the seat to act, and go on to the next move, roll or the end."""
    turn, cell = state.turn, tables.moves[move]
    seat, active = turn.seat, turn.active
    cross(tables, state.sheets[seat], move)
    if cell.locks:
        turn.locked |= 1 << cell.row
    turn.active_crossed |= (seat == active) & (cell.crosses != 0)
    turn.waiting &= ~(1 << seat)
    if turn.waiting:
        turn.seat = _next_waiting(tables, turn)
    else:
        if turn.locked != turn.closed:
            _close_locked_rows(tables, state)
        if turn.phase == COLOR:
            state.sheets[active].penalties += not turn.active_crossed
            _end_turn(tables, state)
        elif turn.enough_closed and tables.ends_at_once:
            _end_turn(tables, state)
        else:
            turn.phase, turn.seat, turn.waiting = COLOR, active, 1 << active


@inlined
def _seat_after(tables: Record, seat: Any) -> Any:
    return np.uint8(seat + 1 if seat + 1 < tables.players else 0)


@inlined
def _next_waiting(tables: Record, turn: Record) -> Any:
    """Skip the seats that answered out of order, before the state was compacted."""
    seat = _seat_after(tables, turn.seat)
    while not turn.waiting >> seat & 1:
        seat = _seat_after(tables, seat)
    return seat


@inlined
def _close_locked_rows(tables: Record, state: Record) -> None:
    """Close the locked rows on every sheet, and take their dice away."""
    turn, count = state.turn, 0
    for row in range(tables.row_count):
        if turn.locked >> row & 1:
            count += 1
            printed = tables.rows[row]
            turn.colors &= ~(1 << printed.die)
            for seat in range(tables.players):
                sheet = state.sheets[seat]
                sheet.next_column[row] = printed.length
                for color in range(DICE):
                    sheet.open[color] &= ~printed.cells[color]
    turn.closed, turn.enough_closed = turn.locked, count >= ROWS_TO_END


@inlined
def _end_turn(tables: Record, state: Record) -> None:
    """Pass the dice on, unless this turn was the last."""
    turn = state.turn
    if turn.enough_closed or state.sheets[turn.active].penalties == tables.penalties:
        turn.phase = OVER
    else:
        turn.phase, turn.active = ROLL, _seat_after(tables, turn.active)
    turn.seat, turn.active_crossed = turn.active, False


@inlined
def score(tables: Record, sheet: Record) -> Any:
    """Return a sheet's points."""
    points = -np.int64(sheet.penalties * tables.penalty_points)
    for row in range(ROWS):
        points += sheet.crosses[row] * (sheet.crosses[row] + 1) >> 1
    return points


@inlined
def write_result(tables: Record, state: Record, winners: Array, scores: Array, game: int) -> None:
    """Fill one game's row of `winners` and of `scores`."""
    top = np.iinfo(np.int64).min
    for seat in range(tables.players):
        points = score(tables, state.sheets[seat])
        scores[game, seat] = points
        top = max(top, points)
    for seat in range(tables.players):
        winners[game, seat] = scores[game, seat] == top


def arguments(game: Qwixx, state: QwixxState) -> tuple[Any, ...]:
    """Return what `play` needs to know about a game and a state."""
    return tables_of(game), compact(game, state)


@inlined
def packed_dice(state: Record) -> Any:
    """Return the six faces as one number, with a byte for each."""
    faces = 0
    for die in range(FACES):
        faces |= np.int64(state.turn.dice[die]) << 8 * die
    return faces


@kernel
def play(
    tables: Record,
    start: Record,
    seed: Any,
    first: int,
    lengths: Array,
    winners: Array,
    scores: Array,
    log: Array | None,
) -> None:
    """Play a random game for each of `lengths`.

    `log`, if given, takes each game's actions: a move, or `packed_dice`.
    """
    states, moves = np.empty(1, STATE), np.empty(MOST_MOVES, np.uint8)
    for game in range(len(lengths)):
        state = states[0]
        copy_state(tables, start, state)
        counter, length = first_counter(seed, first + game), 0
        while state.turn.phase != OVER:
            if state.turn.phase == ROLL:
                counter = roll(tables, state, counter)
                if log is not None:
                    log[game, length] = packed_dice(state)
                length += 1
            counter += STEP
            move = random_move(tables, state, moves, counter)
            step(tables, state, move)
            if log is not None:
                log[game, length] = move
            length += 1
        lengths[game] = length
        write_result(tables, state, winners, scores, game)
