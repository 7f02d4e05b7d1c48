"""Where a token may go, what a legal action does, and when the game ends."""

import functools
from typing import Any

import attrs

from tabletop_rules import IllegalActionError, Outcome, qwixx
from tabletop_rules.qwixx import CLASSIC, COLORS, PASS, ROWS_TO_END, Cross, Phase, QwixxAction, Roll
from tabletop_rules_variants.duel.model import (
    PLACES,
    SEATS,
    Board,
    DuelState,
    Stack,
    cell_name,
    is_last,
)

_WHITE = Phase.WHITE  # An alias for speed: looking up an enum member is slow.


def rolled_sums(state: DuelState, color: str) -> tuple[int, ...]:
    """Return the numbers that the dice allow in `color` during the current phase."""
    if state.dice is None:
        return ()
    return (state.dice.white_sum,) if state.phase is Phase.WHITE else state.dice.sums(color)


def choices(state: DuelState) -> tuple[QwixxAction, ...]:
    """Return the cells that the active player may put a token on, in reading order, and `PASS`."""
    assert state.dice is not None
    first, second = state.dice.white
    faces = state.dice.colored
    legal: list[QwixxAction] = []
    for row, color in enumerate(COLORS):
        if color in faces:
            face = faces[color]
            sums = (first + second,) if state.phase is _WHITE else (first + face, second + face)
            for column, cell in _cells_with(row, sums):
                if _broken_rule(state, row, column) is None:
                    legal.append(cell)
    return (*legal, PASS)


@functools.cache
def _cells_with(row: int, numbers: tuple[int, ...]) -> list[tuple[int, Cross]]:
    return [(n, cell) for n, cell in enumerate(CLASSIC.cells[row]) if cell.number in numbers]


def _broken_rule(state: DuelState, row: int, column: int) -> str | None:
    """Return the error code if the active player may not use a cell, even though it was rolled."""
    board, cells = state.board, CLASSIC.cells[row]
    if board.rows[row][-1]:
        return "row-closed"
    if state.white_cell is not None and state.white_cell == cells[column]:
        return "same-cell"
    if code := blocked_by_tokens(board, state.active, row, column):
        return code
    is_early = (
        column == len(cells) - 1 and board.tokens_in(row, state.active) < CLASSIC.crosses_to_lock
    )
    return "too-few-to-lock" if is_early else None


def blocked_by_tokens(board: Board, seat: int, row: int, column: int) -> str | None:
    """Return the error code if the tokens in a row keep `seat` from a cell, or else `None`."""
    stack, ahead = board.rows[row][column], board.rows[row][column + 1 :]
    if stack is None:
        for other in filter(None, ahead):
            if other.seat == seat:
                return "already-passed"
        return None
    if any(ahead):
        return "behind-front"
    return "stack-protected" if stack.seat != seat and stack.height > 1 else None


def why_not(state: DuelState, cell: Cross) -> IllegalActionError | None:
    """Return the error if the active player may not put a token on `cell`, or else `None`."""
    board, (row, column) = state.board, PLACES[cell]
    code, stack = _broken_rule(state, row, column), board.stack_on(cell)
    if code == "row-closed":
        return _cell_error("row-closed", cell, "is in a closed row; choose an open one")
    if code == "same-cell":
        return _cell_error("same-cell", cell, "was used for the white sum; choose another cell")
    if code == "already-passed":
        last = board.front(row, state.active)
        why = f"lies left of your token on {last}; choose a cell right of that"
        return _cell_error("already-passed", cell, why, last=str(last))
    if code == "behind-front" and stack:
        front = board.front(row)
        why = f"is taken, and the only taken cell that can be used is the front, {front}"
        return _cell_error("behind-front", cell, why, front=str(front), owner=stack.seat)
    if code == "stack-protected" and stack:
        why = f"holds {stack.height} of your opponent's tokens; only a single one is knocked off"
        return _cell_error("stack-protected", cell, why, count=stack.height)
    if cell.number not in (sums := rolled_sums(state, cell.color)):
        is_white = state.phase is Phase.WHITE
        dice = "the white dice" if is_white else f"a white die and the {COLORS[cell.color]} die"
        why = f"was not rolled: {dice} make {' or '.join(map(str, sums))}"
        return _cell_error("not-rolled", cell, why, phase=str(state.phase), sums=list(sums))
    if code == "too-few-to-lock":
        needed, have = CLASSIC.crosses_to_lock, board.tokens_in(row, state.active)
        why = f"locks the row and needs {needed} of your tokens there first; you have {have}"
        return _cell_error("too-few-to-lock", cell, why, needed=needed, have=have)
    return None


def _cell_error(code: str, cell: Cross, why: str, **facts: Any) -> IllegalActionError:
    details = {"cell": str(cell), "row": PLACES[cell][0], **facts}
    return IllegalActionError(code, f"{cell_name(cell).capitalize()} {why}.", details)


def play(state: DuelState, action: QwixxAction) -> DuelState:
    """Return the state after an action that is known to be legal."""
    board, seat, dice = state.board, state.active, state.dice
    if isinstance(action, Roll):
        return DuelState(board=board, active=seat, phase=Phase.WHITE, dice=action)

    cell = action if isinstance(action, Cross) else None
    if cell:
        board = _with_token(board, seat, cell)
    elif pass_costs_penalty(state):
        board = board.with_penalty(seat)

    if board is not state.board and reason_to_end(board):
        return DuelState(board=board, active=seat, phase=Phase.OVER)
    if state.phase is Phase.COLOR:
        return DuelState(board=board, active=1 - seat, phase=Phase.ROLL)
    if dice and cell and is_last(cell):
        dice = attrs.evolve(dice, **{COLORS[cell.color]: None})  # type: ignore[arg-type]
    return DuelState(board=board, active=seat, phase=Phase.COLOR, dice=dice, white_cell=cell)


def _with_token(board: Board, seat: int, cell: Cross) -> Board:
    """Put a token on a cell. An opponent's token there leaves the board."""
    below = board.stack_on(cell)
    height = below.height + 1 if below and below.seat == seat else 1
    board = board.with_stack(cell, Stack(seat, height))
    if is_last(cell) and board.supply(seat):
        return board.with_lock(PLACES[cell][0], seat)
    return board


def pass_costs_penalty(state: DuelState) -> bool:
    """Return whether a pass would end a turn in which no token was placed."""
    return state.phase is Phase.COLOR and state.white_cell is None


def reason_to_end(board: Board) -> str | None:
    """Return the reason that the game ends with this board, or `None` if play continues."""
    if len(board.closed_rows) >= ROWS_TO_END:
        return "rows-locked"
    if len(board.penalties) >= CLASSIC.penalties:
        return "penalties"
    if not all(map(board.supply, SEATS)):
        return "tokens-out"
    return None


def outcome(state: DuelState) -> Outcome | None:
    """Return the scores and winners, or `None` if the game is not over."""
    if state.phase is Phase.OVER and (reason := reason_to_end(state.board)):
        return qwixx.top_score_wins([state.board.score(seat) for seat in SEATS], reason)
    return None
