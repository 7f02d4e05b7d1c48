"""Where a token may go, what a legal action does, and when the game ends."""

from typing import Any

import attrs

from tabletop_rules import IllegalActionError, Outcome, qwixx
from tabletop_rules.qwixx import CLASSIC, COLORS, PASS, ROWS_TO_END, Cross, Phase, QwixxAction, Roll
from tabletop_rules_variants.duel.model import (
    PLACES,
    ROWS,
    SEATS,
    Board,
    DuelState,
    Stack,
    cell_name,
    is_last,
)


def rolled_sums(state: DuelState, color: str) -> tuple[int, ...]:
    """Return the numbers that the dice allow in `color` during the current phase."""
    if state.dice is None:
        return ()
    return (state.dice.white_sum,) if state.phase is Phase.WHITE else state.dice.sums(color)


def choices(state: DuelState) -> tuple[QwixxAction, ...]:
    """Return the cells that the active player may put a token on, in reading order, and `PASS`."""
    rolled = []
    for row in ROWS:
        cells = CLASSIC.cells[row]
        sums = rolled_sums(state, cells[0].color)
        rolled += [cell for cell in cells if cell.number in sums]
    return (*(cell for cell in rolled if why_not(state, cell) is None), PASS)


def why_not(state: DuelState, cell: Cross) -> IllegalActionError | None:
    """Return the error if the active player may not put a token on `cell`, or else `None`."""
    row, _ = PLACES[cell]
    if row in state.board.closed_rows:
        return _cell_error("row-closed", cell, "is in a closed row; choose an open one")
    if cell == state.white_cell:
        return _cell_error("same-cell", cell, "was used for the white sum; choose another cell")
    return (
        why_out_of_reach(state.board, state.active, cell)
        or _why_not_rolled(state, cell)
        or _why_no_lock(state, cell)
    )


def why_out_of_reach(board: Board, seat: int, cell: Cross) -> IllegalActionError | None:
    """Return the error if tokens in the row block `seat` from `cell`, or else `None`.

    The dice are ignored, and the row is assumed to be open.
    """
    row, column = PLACES[cell]
    stack = board.stack_on(cell)
    if stack is None:
        last = board.front(row, seat)
        if last is None or column > PLACES[last][1]:
            return None
        why = f"lies left of your token on {last}; choose a cell right of that"
        return _cell_error("already-passed", cell, why, last=str(last))
    front = board.front(row)
    if cell != front:
        why = f"is taken, and the only taken cell that can be used is the front, {front}"
        return _cell_error("behind-front", cell, why, front=str(front), owner=stack.seat)
    if stack.seat != seat and stack.height > 1:
        why = f"holds {stack.height} of your opponent's tokens; only a single one is knocked off"
        return _cell_error("stack-protected", cell, why, count=stack.height)
    return None


def _why_not_rolled(state: DuelState, cell: Cross) -> IllegalActionError | None:
    sums = rolled_sums(state, cell.color)
    if cell.number in sums:
        return None
    is_white = state.phase is Phase.WHITE
    dice = "the white dice" if is_white else f"a white die and the {COLORS[cell.color]} die"
    why = f"was not rolled: {dice} make {' or '.join(map(str, sums))}"
    return _cell_error("not-rolled", cell, why, phase=str(state.phase), sums=list(sums))


def _why_no_lock(state: DuelState, cell: Cross) -> IllegalActionError | None:
    if not is_last(cell):
        return None
    needed, have = CLASSIC.crosses_to_lock, state.board.tokens_in(PLACES[cell][0], state.active)
    if have >= needed:
        return None
    why = f"locks the row and needs {needed} of your tokens there first; you have {have}"
    return _cell_error("too-few-to-lock", cell, why, needed=needed, have=have)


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

    if reason_to_end(board):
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
    if not all(board.supply(seat) for seat in SEATS):
        return "tokens-out"
    return None


def outcome(state: DuelState) -> Outcome | None:
    """Return the scores and winners, or `None` if the game is not over."""
    if state.phase is Phase.OVER and (reason := reason_to_end(state.board)):
        return qwixx.top_score_wins([state.board.score(seat) for seat in SEATS], reason)
    return None
