"""The rules of Qwixx, compiled, in pieces that playouts, batches and bots share.

`tables` and `state` are the NumPy records of `tables.py`, and a move is an action id. The pieces
change a state in place and check nothing. A game goes like this:

    while state.turn.phase != OVER:
        if state.turn.phase == ROLL:
            counter = roll(tables, state, counter)
        count = legal_moves(tables, state, moves)  # Of state.turn.seat.
        step(tables, state, moves[0])  # Or any other of the first `count`.

To look ahead, `copy_state` into a spare state and step that. Compiled code would free an array
while a record of it is still in use, so pass the spare one in, from `np.zeros(1, STATE)[0]`.
"""

from typing import Any, cast

import numpy as np

from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.fast.qwixx.tables import (
    COLOR,
    DICE,
    FACES,
    OVER,
    ROLL,
    ROWS,
    STATE,
    WHITE,
    Struct,
)
from tabletop_rules.fast.runtime.compiled import (
    STEP,
    U64,
    Array,
    below,
    first_counter,
    inlined,
    kernel,
    scramble,
)
from tabletop_rules.qwixx import ROWS_TO_END, Qwixx, QwixxAction, QwixxState, Roll, row_points

MOST_MOVES = 2 * DICE + 1
"""The most moves that a seat can have: two crosses for each colored die, and the pass."""


@inlined
def copy_state(tables: Struct, source: Struct, target: Struct) -> None:
    """Make one state the same as another."""
    target.turn = source.turn
    for seat in range(tables.players):
        target.sheets[seat] = source.sheets[seat]


@inlined
def roll(tables: Struct, state: Struct, counter: Any) -> Any:
    """Roll the dice and begin the white phase. Return the random stream's new counter."""
    turn, sides = state.turn, tables.sides
    for die in range(0, FACES, 2):
        counter += STEP
        bits = scramble(counter)
        turn.dice[die] = below(bits, sides) + U64(1)
        turn.dice[die + 1] = below(bits >> U64(32), sides) + U64(1)
    turn.phase, turn.waiting = WHITE, (1 << tables.players) - 1
    return counter


@inlined
def legal_moves(tables: Struct, state: Struct, moves: Array) -> Any:
    """Write the moves of the seat to act into `moves`, with the pass last. Return how many."""
    if state.turn.phase == WHITE:
        return _white_moves(tables, state, moves)
    return _color_moves(tables, state, moves)


@inlined
def _white_moves(tables: Struct, state: Struct, moves: Array) -> Any:
    turn, count = state.turn, 0
    sheet, white_sum = state.sheets[turn.seat], turn.dice[0] + turn.dice[1]
    # Each rolled cell is written, but counted only if it is open: a branch would be mispredicted.
    for color in range(DICE):
        moves[U64(count)] = tables.ids[color, white_sum]
        count += sheet.open[color] >> white_sum & 1
    moves[U64(count)] = tables.pass_id
    return count + 1


@inlined
def _color_moves(tables: Struct, state: Struct, moves: Array) -> Any:
    turn, count = state.turn, 0
    sheet, colors = state.sheets[turn.seat], turn.colors
    first, second = turn.dice[0], turn.dice[1]
    whites_differ = np.int64(first != second)
    for color in range(DICE):
        if colors >> color & 1:
            face, numbers = turn.dice[2 + color], sheet.open[color]
            moves[U64(count)] = tables.ids[color, first + face]
            count += numbers >> (first + face) & 1
            moves[U64(count)] = tables.ids[color, second + face]
            count += numbers >> (second + face) & whites_differ
    moves[U64(count)] = tables.pass_id
    return count + 1


@inlined
def random_move(tables: Struct, state: Struct, moves: Array, counter: Any) -> Any:
    """Return any legal move with equal chance. Advance `counter` first. It overwrites `moves`."""
    return moves[below(scramble(counter), legal_moves(tables, state, moves))]


@inlined
def cross(tables: Struct, sheet: Struct, move: Any) -> None:
    """Make a move on one sheet. A pass changes nothing."""
    cell = tables.moves[move]
    row = cell.row
    crosses = sheet.crosses[row] + cell.crosses
    sheet.crosses[row], sheet.next_column[row] = crosses, cell.next_column
    sheet.crossed[move] = 1
    if crosses == tables.crosses_to_lock:
        for color in range(DICE):
            sheet.open[color] |= tables.rows[row].lock_cells[color]
    for color in range(DICE):
        sheet.open[color] &= cell.leaves[color]


@inlined
def step(tables: Struct, state: Struct, move: Any) -> None:
    """Make a legal move for the seat to act, and go on to the next move, roll or the end."""
    if state.turn.phase == WHITE:
        _white_step(tables, state, move)
    else:
        _color_step(tables, state, move)


@inlined
def _white_step(tables: Struct, state: Struct, move: Any) -> None:
    turn = state.turn
    seat, active, waiting = turn.seat, turn.active, turn.waiting
    crossed = _make_move(tables, state, seat, move)
    if seat == active:
        turn.active_crossed = crossed
    waiting ^= np.uint8(1 << seat)
    if waiting:
        turn.waiting, turn.seat = waiting, _next_waiting(tables, seat, waiting)
        return
    turn.phase, turn.seat, turn.waiting = COLOR, active, 1 << active
    if turn.locked != turn.closed:
        _close_locked_rows(tables, state)
        if turn.enough_closed and tables.ends_at_once:
            _end_turn(tables, state)


@inlined
def _color_step(tables: Struct, state: Struct, move: Any) -> None:
    turn = state.turn
    active = turn.seat
    crossed = _make_move(tables, state, active, move)
    state.sheets[active].penalties += not (crossed | turn.active_crossed)
    if turn.locked != turn.closed:
        _close_locked_rows(tables, state)
    _end_turn(tables, state)


@inlined
def _make_move(tables: Struct, state: Struct, seat: Any, move: Any) -> Any:
    """Make a move on a seat's sheet, and note any lock. Return whether the move is a cross."""
    cell = tables.moves[move]
    cross(tables, state.sheets[seat], move)
    if cell.locks:
        state.turn.locked |= 1 << cell.row
    return cell.crosses != 0


@inlined
def _seat_after(tables: Struct, seat: Any) -> Any:
    return np.uint8(seat + 1 if seat + 1 < tables.players else 0)


@inlined
def _next_waiting(tables: Struct, seat: Any, waiting: Any) -> Any:
    """Return the next seat that is waited for. A given state may have answers out of order."""
    while not waiting >> seat & 1:
        seat = _seat_after(tables, seat)
    return seat


@inlined
def _close_locked_rows(tables: Struct, state: Struct) -> None:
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
def _end_turn(tables: Struct, state: Struct) -> None:
    """Pass the dice on, unless this turn was the last."""
    turn = state.turn
    if turn.enough_closed or state.sheets[turn.active].penalties == tables.penalties:
        turn.phase = OVER
    else:
        turn.phase, turn.active = ROLL, _seat_after(tables, turn.active)
    turn.seat, turn.waiting, turn.active_crossed = turn.active, 0, False


@kernel
def shared_step(tables: Struct, state: Struct, move: Any) -> None:
    """Do what `step` does, without a copy of its code at each call. Bots call it in many places."""
    step(tables, state, move)


_row_points: Any = inlined(row_points)


@inlined
def score(tables: Struct, sheet: Struct) -> Any:
    """Return a sheet's points."""
    points = -np.int64(sheet.penalties * tables.penalty_points)
    for row in range(ROWS):
        points += _row_points(np.int64(sheet.crosses[row]))
    return points


@inlined
def points_for(sheet: Struct, cell: Struct) -> Any:
    """Return what a move, as a record of `MOVE`, adds to a sheet's score."""
    crosses = np.int64(sheet.crosses[cell.row])
    return _row_points(crosses + cell.crosses) - _row_points(crosses)


@kernel
def lead(tables: Struct, state: Struct, seat: Any) -> Any:
    """Return a seat's score less the best of its rivals'."""
    best = np.iinfo(np.int64).min
    for rival in range(tables.players):
        if rival != seat:
            best = max(best, score(tables, state.sheets[rival]))
    return score(tables, state.sheets[seat]) - best


@kernel
def greediest(tables: Struct, state: Struct, moves: Array) -> Any:
    """Return the move that scores most at once, or of several the first on the sheet."""
    sheet = state.sheets[state.turn.seat]
    best, most_points = tables.pass_id, np.int64(0)
    for index in range(legal_moves(tables, state, moves) - 1):
        move = moves[index]
        points = points_for(sheet, tables.moves[move])
        if points > most_points or (points == most_points and move < best):
            best, most_points = move, points
    return best


@inlined
def write_result(tables: Struct, state: Struct, winners: Array, scores: Array, game: int) -> None:
    """Fill one game's row of `winners` and of `scores`."""
    top = np.iinfo(np.int64).min
    for seat in range(tables.players):
        points = score(tables, state.sheets[seat])
        scores[game, seat] = points
        top = max(top, points)
    for seat in range(tables.players):
        winners[game, seat] = scores[game, seat] == top


@inlined
def packed_dice(state: Struct) -> Any:
    """Return the six faces as one number, with a byte for each."""
    faces = np.int64(0)
    for die in range(FACES):
        faces |= np.int64(state.turn.dice[die]) << 8 * die
    return faces


@kernel
def play(
    tables: Struct,
    start: Struct,
    seed: Any,
    first: int,
    lengths: Array,
    winners: Array,
    scores: Array,
    log: Array,
) -> None:
    """Play a random game for each of `lengths`.

    `log` takes as many of each game's actions as fit: a move, or `packed_dice`.
    """
    states, moves = np.empty(1, STATE), np.empty(MOST_MOVES, np.uint8)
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
            # Knowing the phase is quicker than having `legal_moves` and `step` look it up.
            while state.turn.phase == WHITE:
                counter += STEP
                move = moves[below(scramble(counter), _white_moves(tables, state, moves))]
                _white_step(tables, state, move)
                if length < log.shape[1]:
                    log[game, length] = move
                length += 1
            if state.turn.phase == COLOR:
                counter += STEP
                move = moves[below(scramble(counter), _color_moves(tables, state, moves))]
                _color_step(tables, state, move)
                if length < log.shape[1]:
                    log[game, length] = move
                length += 1
        lengths[game] = length
        write_result(tables, state, winners, scores, game)


def decoded(game: Qwixx, state: QwixxState, code: int) -> QwixxAction:
    """Return the action that a number in the log stands for in a state."""
    if game.to_act(state) is not CHANCE:
        return game.decode_action(code)
    first, second, *faces = int(code).to_bytes(6, "little")
    in_play = cast("Roll", game.actions(state)[0]).colored
    colored = (
        face if color in in_play else None for color, face in zip("RYGB", faces, strict=True)
    )
    return Roll((first, second), *colored)
