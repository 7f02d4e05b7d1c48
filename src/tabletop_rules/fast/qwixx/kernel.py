"""The rules of Qwixx as compiled functions, shared by playouts, batches and bots.

`tables` and `state` are the NumPy records defined in `tables.py`, and a move is an action id. The
functions modify a state in place and validate nothing. A game loop looks like this:

    while state.turn.phase != OVER:
        if state.turn.phase == ROLL:
            counter = roll(tables, state, counter)
        count = legal_moves(tables, state, moves)  # The moves of state.turn.seat.
        step(tables, state, moves[0])  # Or any other of moves[:count].

To look ahead, copy the state into a scratch state with `copy_state`, and step the copy. Create the
scratch state in Python, with `np.zeros(1, STATE)[0]`, and pass it in: Numba may free an array that
compiled code allocated while one of its records is still in use.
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
"""The maximum number of legal moves: two crosses for each colored die, and the pass."""


@inlined
def copy_state(tables: Struct, source: Struct, target: Struct) -> None:
    """Copy the state `source` into `target`."""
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
def set_dice(tables: Struct, state: Struct, index: Any) -> None:
    """Replace the rolled faces by the digits of `index`, which is below `sides ** FACES`.

    Only the dice in play take a digit, so the roll is the one that `Rolls` lists at the same
    fraction of its length.
    """
    turn, sides = state.turn, np.int64(tables.sides)
    place = sides ** (FACES - 1)
    for die in range(FACES):
        if die < 2 or turn.colors >> (die - 2) & 1:
            turn.dice[die] = index // place % sides + 1
            place //= sides


@inlined
def legal_moves(tables: Struct, state: Struct, moves: Array) -> Any:
    """Write the acting seat's legal moves into `moves`, pass last, and return their count."""
    if state.turn.phase == WHITE:
        return _white_moves(tables, state, moves)
    return _color_moves(tables, state, moves)


@inlined
def _white_moves(tables: Struct, state: Struct, moves: Array) -> Any:
    turn, count = state.turn, 0
    sheet, white_sum = state.sheets[turn.seat], turn.dice[0] + turn.dice[1]
    # Write every rolled cell but count only the open cells, to avoid an unpredictable branch.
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
    """Return a uniformly random legal move, using `moves` as scratch space.

    The caller must first advance `counter`, the position in the random stream.
    """
    return moves[below(scramble(counter), legal_moves(tables, state, moves))]


@inlined
def cross(tables: Struct, sheet: Struct, move: Any) -> None:
    """Apply `move` to `sheet`, without advancing the turn. A pass changes nothing."""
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
    """Apply the acting seat's legal `move`, and advance to the next move, roll or game end."""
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
    """Apply `move` to a seat's sheet and record any lock. Return `False` for a pass."""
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
    """Return the first seat in the bitmask `waiting`, counting around the table from `seat`.

    Seats may have to be skipped, because in a start state they can have moved out of order.
    """
    while not waiting >> seat & 1:
        seat = _seat_after(tables, seat)
    return seat


@inlined
def _close_locked_rows(tables: Struct, state: Struct) -> None:
    """Close the locked rows on every sheet, and remove those rows' dice from play."""
    turn, count = state.turn, 0
    for row in range(tables.row_count):
        if turn.locked >> row & 1:
            count += 1
            row_info = tables.rows[row]
            turn.colors &= ~(1 << row_info.die)
            for seat in range(tables.players):
                sheet = state.sheets[seat]
                sheet.next_column[row] = row_info.length
                for color in range(DICE):
                    sheet.open[color] &= ~row_info.cells[color]
    turn.closed, turn.enough_closed = turn.locked, count >= ROWS_TO_END


@inlined
def _end_turn(tables: Struct, state: Struct) -> None:
    """End the game if this turn was the last, or else make the next seat active."""
    turn = state.turn
    if turn.enough_closed or state.sheets[turn.active].penalties == tables.penalties:
        turn.phase = OVER
    else:
        turn.phase, turn.active = ROLL, _seat_after(tables, turn.active)
    turn.seat, turn.waiting, turn.active_crossed = turn.active, 0, False


@kernel
def shared_step(tables: Struct, state: Struct, move: Any) -> None:
    """Call `step` without inlining it, so that the bots' many calls share one copy of its code."""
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
    """Return the points that a move adds to `sheet`. `cell` is the move's `MOVE` record."""
    crosses = np.int64(sheet.crosses[cell.row])
    return _row_points(crosses + cell.crosses) - _row_points(crosses)


@kernel
def lead(tables: Struct, state: Struct, seat: Any) -> Any:
    """Return the score of `seat` minus the highest score among its opponents."""
    best = np.iinfo(np.int64).min
    for rival in range(tables.players):
        if rival != seat:
            best = max(best, score(tables, state.sheets[rival]))
    return score(tables, state.sheets[seat]) - best


@kernel
def greediest(tables: Struct, state: Struct, moves: Array) -> Any:
    """Return the move that adds the most points right now. Ties go to the lowest action id."""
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
    """Write a finished game's result into `winners[game]` and `scores[game]`."""
    top = np.iinfo(np.int64).min
    for seat in range(tables.players):
        points = score(tables, state.sheets[seat])
        scores[game, seat] = points
        top = max(top, points)
    for seat in range(tables.players):
        winners[game, seat] = scores[game, seat] == top


@inlined
def packed_dice(state: Struct) -> Any:
    """Return the faces of the six dice packed into one integer, one byte per die."""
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
    """Play `len(lengths)` random games from `start`, and fill `lengths`, `winners` and `scores`.

    `first` is the number of the first game; a game's number selects its random stream. Each row of
    `log` receives as many of a game's actions as fit. A move is logged as its action id, and a roll
    as its `packed_dice`.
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
            # Call each phase's own functions, because `legal_moves` and `step` recheck the phase.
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
    """Return the action that `code`, an entry in the log of `play`, represents in `state`."""
    if game.to_act(state) is not CHANCE:
        return game.decode_action(code)
    first, second, *faces = int(code).to_bytes(6, "little")
    in_play = cast("Roll", game.actions(state)[0]).colored
    colored = (
        face if color in in_play else None for color, face in zip("RYGB", faces, strict=True)
    )
    return Roll((first, second), *colored)
