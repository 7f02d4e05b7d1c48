"""Where a token may go, and why it may not."""

from typing import Any

from tabletop_rules import IllegalActionError
from tabletop_rules.qwixx import CLASSIC, COLORS, PASS, Cross, Phase, QwixxAction
from tabletop_rules_variants.duel.board import PLACES, ROWS, Board, is_last, spoken
from tabletop_rules_variants.duel.state import DuelState


def rolled_sums(state: DuelState, color: str) -> tuple[int, ...]:
    """Return the numbers that the dice give in a color, in this phase."""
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
    """Return the first rule that forbids the active player a token on a cell, if any does."""
    row, _ = PLACES[cell]
    if row in state.board.closed_rows:
        return _refusal("row-closed", cell, "is in a closed row; choose an open one")
    if cell == state.white_cell:
        return _refusal("same-cell", cell, "was used for the white sum; choose another cell")
    return (
        why_out_of_reach(state.board, state.active, cell)
        or _why_not_rolled(state, cell)
        or _why_no_lock(state, cell)
    )


def why_out_of_reach(board: Board, seat: int, cell: Cross) -> IllegalActionError | None:
    """Return why the tokens in an open row keep a seat off a cell, whatever is rolled."""
    row, column = PLACES[cell]
    stack = board.stack_on(cell)
    if stack is None:
        last = board.front(row, seat)
        if last is None or column > PLACES[last][1]:
            return None
        why = f"lies left of your token on {last}; choose a cell right of that"
        return _refusal("already-passed", cell, why, last=str(last))
    front = board.front(row)
    if cell != front:
        why = f"is taken, and the only taken cell that can be used is the front, {front}"
        return _refusal("behind-front", cell, why, front=str(front), owner=stack.seat)
    if stack.seat != seat and stack.height > 1:
        why = f"holds {stack.height} of your opponent's tokens; only a single one is knocked off"
        return _refusal("stack-protected", cell, why, count=stack.height)
    return None


def _why_not_rolled(state: DuelState, cell: Cross) -> IllegalActionError | None:
    sums = rolled_sums(state, cell.color)
    if cell.number in sums:
        return None
    is_white = state.phase is Phase.WHITE
    dice = "the white dice" if is_white else f"a white die and the {COLORS[cell.color]} die"
    why = f"was not rolled: {dice} make {' or '.join(map(str, sums))}"
    return _refusal("not-rolled", cell, why, phase=str(state.phase), sums=list(sums))


def _why_no_lock(state: DuelState, cell: Cross) -> IllegalActionError | None:
    if not is_last(cell):
        return None
    needed, have = CLASSIC.crosses_to_lock, state.board.tokens_in(PLACES[cell][0], state.active)
    if have >= needed:
        return None
    why = f"locks the row and needs {needed} of your tokens there first; you have {have}"
    return _refusal("too-few-to-lock", cell, why, needed=needed, have=have)


def _refusal(code: str, cell: Cross, why: str, **facts: Any) -> IllegalActionError:
    details = {"cell": str(cell), "row": PLACES[cell][0], **facts}
    return IllegalActionError(code, f"{spoken(cell).capitalize()} {why}.", details)
