"""The compiled `QwixxExpert`. Like the Python version, it looks ahead to the end of the turn.

In these functions, `first` and `head` are the weights of the seat's network, and `scratch` is a
`SCRATCH` record.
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

SCRATCH = np.dtype(
    [
        ("units", UNITS),
        ("inputs", INPUTS),
        ("after_option", STATE),
        ("after_color", STATE),
        ("options", np.uint8, (MOST_MOVES,)),
        ("later_moves", np.uint8, (MOST_MOVES,)),
        # Whether to skip an opponent's color move unless it may close a row or end the game.
        # Training sets this, because play is then much faster and only slightly weaker.
        ("skips_minor_moves", np.bool_),
    ],
    align=True,
)
"""An expert's working memory. Create one record per thread, and set its `skips_minor_moves`."""


@kernel
def share_of_win(tables: Struct, state: Struct, seat: Any) -> float:
    """Return 1 / (number of winners) if `seat` won the finished game, or else 0."""
    if lead(tables, state, seat) < 0:
        return 0.0
    own, winners = score(tables, state.sheets[seat]), 0
    for each in range(tables.players):
        winners += score(tables, state.sheets[each]) == own
    return 1 / winners


@kernel
def _value(
    tables: Struct, state: Struct, seat: Any, first: Array, head: Struct, scratch: Struct
) -> float:
    """Return the chance that `seat` wins, given a state that is past the white phase.

    A finished game gets its actual result, plus a small bonus for each point of the seat's lead.
    """
    if state.turn.phase == OVER:
        bonus = WORTH_OF_A_POINT * float(lead(tables, state, seat))
        return share_of_win(tables, state, seat) + bonus
    read_inputs(tables, state, seat, head, scratch.inputs)
    return chance(first, head, scratch.inputs, scratch.units)


@inlined
def _locked_rows(state: Struct) -> Any:
    count = 0
    for row in range(ROWS):
        count += state.turn.locked >> row & 1
    return count


@inlined
def _may_end_now(tables: Struct, state: Struct) -> Any:
    """Return whether the locked rows, or a penalty for the active seat, would end the game."""
    has_one_box_left = state.sheets[state.turn.active].penalties + 1 == tables.penalties
    return _locked_rows(state) >= ROWS_TO_END or has_one_box_left


@kernel
def _likely_white_move(tables: Struct, state: Struct, moves: Array) -> Any:
    """Predict an opponent's white move, modeling only moves that can affect the game's end.

    If the game may end in this turn, the opponent takes the most points. Otherwise it passes,
    unless its highest-scoring move locks a row without ending the game in its own defeat.
    """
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
def _is_dominated(tables: Struct, moves: Array, count: int, move: Any) -> Any:
    """Return whether `move` locks no row and `moves` has a cross further left in the same row."""
    cell, is_dominated = tables.moves[move], False
    for index in range(count):
        other = tables.moves[moves[index]]
        is_dominated |= (other.row == cell.row) & (other.column < cell.column)
    return is_dominated and not cell.locks


@pasted
def _value_of_rest(
    tables: Struct, state: Struct, seat: Any, first: Array, head: Struct, scratch: Struct
) -> float:
    """Return the value for `seat` after simulating the rest of the turn. Modifies `state`."""
    moves, active = scratch.later_moves, np.int64(state.turn.active)
    while state.turn.phase == WHITE:
        shared_step(tables, state, _likely_white_move(tables, state, moves))
    if state.turn.phase != COLOR:
        return _value(tables, state, seat, first, head, scratch)
    count = legal_moves(tables, state, moves)
    matters = not scratch.skips_minor_moves or active == seat or _may_end_now(tables, state)
    for index in range(count):
        matters |= tables.moves[moves[index]].locks
    if not matters:
        return _value(tables, state, seat, first, head, scratch)
    best_move, best = moves[0], -np.inf
    for index in range(count):
        if not _is_dominated(tables, moves, count, moves[index]):
            copy_state(tables, state, scratch.after_color)
            shared_step(tables, scratch.after_color, moves[index])
            value = _value(tables, scratch.after_color, active, first, head, scratch)
            if value > best:
                best_move, best = moves[index], value
    if active == seat:
        return best
    shared_step(tables, state, best_move)
    return _value(tables, state, seat, first, head, scratch)


@kernel
def expert_move(tables: Struct, state: Struct, first: Array, head: Struct, scratch: Struct) -> Any:
    """Return the expert's move for the seat to act."""
    options, seat = scratch.options, np.int64(state.turn.seat)
    count = legal_moves(tables, state, options)
    best_move, best = options[count - 1], -np.inf
    if count == 1:
        return best_move
    for index in range(count):
        if not _is_dominated(tables, options, count, options[index]):
            copy_state(tables, state, scratch.after_option)
            shared_step(tables, scratch.after_option, options[index])
            value = _value_of_rest(tables, scratch.after_option, seat, first, head, scratch)
            if value > best:
                best_move, best = options[index], value
    return best_move
