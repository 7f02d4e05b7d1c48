"""`QwixxExpert`, compiled. It looks to the end of a turn as the Python expert does.

`first` and `head` are the seat's network, and `spare` is a record of `SPARE`.
"""

from typing import Any

import numpy as np

from tabletop_rules.fast.qwixx.expert.network import INPUTS, UNITS, chance, read_inputs
from tabletop_rules.fast.qwixx.kernel import (
    MOST_MOVES,
    copy_state,
    greediest,
    lead,
    legal_moves,
    points_for,
    score,
    shared_step,
)
from tabletop_rules.fast.qwixx.tables import COLOR, OVER, ROWS, STATE, WHITE, Struct
from tabletop_rules.fast.runtime.compiled import Array, inlined, kernel, pasted
from tabletop_rules.players.qwixx.expert.lookahead import WORTH_OF_A_POINT
from tabletop_rules.qwixx import ROWS_TO_END

SPARE = np.dtype(
    [
        ("units", UNITS),
        ("inputs", INPUTS),
        ("after_option", STATE),
        ("after_color", STATE),
        ("options", np.uint8, (MOST_MOVES,)),
        ("later_moves", np.uint8, (MOST_MOVES,)),
        # Whether to skip a rival's color phase unless it may close a row or end the game. That
        # saves much work for a little strength, so training does it.
        ("is_hurried", np.bool_),
    ],
    align=True,
)
"""Room for an expert to think in. Each thread needs its own, and sets `is_hurried`."""


@kernel
def share_of_win(tables: Struct, state: Struct, seat: Any) -> float:
    """Return a seat's share of the win in a finished game."""
    if lead(tables, state, seat) < 0:
        return 0.0
    own, winners = score(tables, state.sheets[seat]), 0
    for each in range(tables.players):
        winners += score(tables, state.sheets[each]) == own
    return 1 / winners


@kernel
def _value(
    tables: Struct, state: Struct, seat: Any, first: Array, head: Struct, spare: Struct
) -> float:
    """Return the value of a state after the white phase."""
    if state.turn.phase == OVER:
        bonus = WORTH_OF_A_POINT * float(lead(tables, state, seat))
        return share_of_win(tables, state, seat) + bonus
    read_inputs(tables, state, seat, head, spare.inputs)
    return chance(first, head, spare.inputs, spare.units)


@inlined
def _locked_rows(state: Struct) -> Any:
    count = 0
    for row in range(ROWS):
        count += state.turn.locked >> row & 1
    return count


@inlined
def _may_end_now(tables: Struct, state: Struct) -> Any:
    """Return whether enough rows are locked, or the active seat has one penalty box left."""
    has_one_box_left = state.sheets[state.turn.active].penalties + 1 == tables.penalties
    return _locked_rows(state) >= ROWS_TO_END or has_one_box_left


@kernel
def _likely_white_move(tables: Struct, state: Struct, moves: Array) -> Any:
    """Guess the answer of a rival, as far as it bears on the end of the game."""
    move = greediest(tables, state, moves)
    cell = tables.moves[move]
    if _may_end_now(tables, state):
        return move
    if not cell.locks:
        return tables.pass_id
    seat = np.int64(state.turn.seat)
    is_new_lock = not state.turn.locked >> cell.row & 1
    ends_game = is_new_lock and _locked_rows(state) + 1 >= ROWS_TO_END
    points = points_for(state.sheets[seat], cell)
    return tables.pass_id if ends_game and lead(tables, state, seat) + points < 0 else move


@inlined
def _is_needless(tables: Struct, moves: Array, count: int, move: Any) -> Any:
    """Return whether a move locks nothing, and another one crosses its row further left."""
    cell, is_needless = tables.moves[move], False
    for index in range(count):
        other = tables.moves[moves[index]]
        is_needless |= (other.row == cell.row) & (other.column < cell.column)
    return is_needless and not cell.locks


@pasted
def _value_of_rest(
    tables: Struct, state: Struct, seat: Any, first: Array, head: Struct, spare: Struct
) -> float:
    """Play out the rest of a turn on a state, and return its value for a seat."""
    moves, active = spare.later_moves, np.int64(state.turn.active)
    while state.turn.phase == WHITE:
        shared_step(tables, state, _likely_white_move(tables, state, moves))
    if state.turn.phase != COLOR:
        return _value(tables, state, seat, first, head, spare)
    count = legal_moves(tables, state, moves)
    matters = not spare.is_hurried or active == seat or _may_end_now(tables, state)
    for index in range(count):
        matters |= tables.moves[moves[index]].locks
    if not matters:
        return _value(tables, state, seat, first, head, spare)
    best_move, best = moves[0], -np.inf
    for index in range(count):
        if not _is_needless(tables, moves, count, moves[index]):
            copy_state(tables, state, spare.after_color)
            shared_step(tables, spare.after_color, moves[index])
            value = _value(tables, spare.after_color, active, first, head, spare)
            if value > best:
                best_move, best = moves[index], value
    if active == seat:
        return best
    shared_step(tables, state, best_move)
    return _value(tables, state, seat, first, head, spare)


@kernel
def expert_move(tables: Struct, state: Struct, first: Array, head: Struct, spare: Struct) -> Any:
    """Return the expert's move for the seat to act."""
    options, seat = spare.options, np.int64(state.turn.seat)
    count = legal_moves(tables, state, options)
    best_move, best = options[count - 1], -np.inf
    if count == 1:
        return best_move
    for index in range(count):
        if not _is_needless(tables, options, count, options[index]):
            copy_state(tables, state, spare.after_option)
            shared_step(tables, spare.after_option, options[index])
            value = _value_of_rest(tables, spare.after_option, seat, first, head, spare)
            if value > best:
                best_move, best = options[index], value
    return best_move
