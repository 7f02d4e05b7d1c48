"""Converts `DuelState` to and from JSON data, and validates loaded states."""

from functools import partial
from typing import Any

from tabletop_rules import InvalidStateError, authoring
from tabletop_rules.qwixx import CLASSIC, Cross, Phase, dump_roll, load_roll
from tabletop_rules_variants.duel import turn
from tabletop_rules_variants.duel.model import PLACES, ROWS, SEATS, TOKENS, Board, DuelState, Stack

_KEYS = ("active", "phase", "dice", "white_cell", "tokens", "locks", "penalties")
_CELLS = {str(cell): cell for cell in PLACES}
_list = partial(authoring.items_of, error=InvalidStateError)


def dump(state: DuelState) -> dict[str, Any]:
    """Write a state as JSON data."""
    board = state.board
    stacks = {text: stack for text, cell in _CELLS.items() if (stack := board.stack_on(cell))}
    return {
        "active": state.active,
        "phase": str(state.phase),
        "dice": dump_roll(state.dice) if state.dice else None,
        "white_cell": str(state.white_cell) if state.white_cell else None,
        "tokens": [
            {text: stack.height for text, stack in stacks.items() if stack.seat == seat}
            for seat in SEATS
        ],
        "locks": list(board.locks),
        "penalties": list(board.penalties),
    }


def load(data: object) -> DuelState:
    """Rebuild a state from `dump`'s output. Raise `InvalidStateError` if the data is invalid."""
    fields = authoring.fields_of("The state", data, _KEYS)
    board = _board(fields["tokens"], fields["locks"], fields["penalties"])
    phases = [str(phase) for phase in Phase]
    phase = Phase(authoring.one_of("phase", fields["phase"], phases, InvalidStateError))
    reason = turn.reason_to_end(board)
    if reason and phase is not Phase.OVER:
        raise InvalidStateError(f"The board has ended the game ({reason}), so phase is 'over'.")
    if not reason and phase is Phase.OVER:
        raise InvalidStateError("phase is 'over', but nothing on the board ends the game.")

    dice = None
    if phase in (Phase.WHITE, Phase.COLOR):
        dice = load_roll(fields["dice"], board.closed_rows)
    elif fields["dice"] is not None:
        raise InvalidStateError(f"dice must be null in the phase '{phase}'.")

    state = DuelState(
        board=board,
        active=_seat("active", fields["active"]),
        phase=phase,
        dice=dice,
        white_cell=_white_cell(fields["white_cell"]),
    )
    _check_white_cell(state)
    return state


def _seat(name: str, value: object) -> int:
    return authoring.whole_number(name, value, 0, len(SEATS) - 1, InvalidStateError)


def _board(tokens: object, locks: object, penalties: object) -> Board:
    board = Board()
    for seat, stacks in enumerate(_list("tokens", tokens, count=len(SEATS))):
        for text, count in authoring.fields_of(f"tokens[{seat}]", stacks, (), _CELLS).items():
            name = f"tokens[{seat}][{text!r}]"
            height = authoring.whole_number(name, count, 1, TOKENS, InvalidStateError)
            if board.stack_on(_CELLS[text]):
                raise InvalidStateError(f"Both seats have tokens on {text}.")
            board = board.with_stack(_CELLS[text], Stack(seat, height))
    for row, owner in enumerate(_list("locks", locks, count=len(ROWS))):
        if owner is not None:
            board = board.with_lock(row, _seat(f"locks[{row}]", owner))
    for owner in _list("penalties", penalties):
        board = board.with_penalty(_seat("A penalty's seat", owner))
        if len(board.penalties) > CLASSIC.penalties:
            raise InvalidStateError(f"The board has only {CLASSIC.penalties} penalty spaces.")

    for seat in SEATS:
        if (used := TOKENS - board.supply(seat)) > TOKENS:
            raise InvalidStateError(f"Seat {seat} has placed {used} tokens, but owns {TOKENS}.")
    for row in ROWS:
        _check_end_of_row(board, row)
    return board


def _check_end_of_row(board: Board, row: int) -> None:
    last, name = CLASSIC.cells[row][-1], CLASSIC.row_names[row]
    stack, lock = board.stack_on(last), board.locks[row]
    if lock is not None and (stack is None or stack.seat != lock):
        raise InvalidStateError(f"Seat {lock} is on the {name} lock, but has no token on {last}.")
    if stack is None:
        return
    if stack.height > 1:
        raise InvalidStateError(f"{last} cannot hold a stack: its first token closes the row.")
    if lock is None and board.supply(stack.seat):
        raise InvalidStateError(f"Seat {stack.seat} holds {last}, so must be on the {name} lock.")
    earlier = board.tokens_in(row, stack.seat) - stack.height - (lock is not None)
    if earlier < CLASSIC.crosses_to_lock:
        raise InvalidStateError(
            f"{last} needs {CLASSIC.crosses_to_lock} earlier tokens in its row; "
            f"seat {stack.seat} has {earlier}."
        )


def _white_cell(text: object) -> Cross | None:
    if text is None:
        return None
    if not isinstance(text, str) or text not in _CELLS:
        raise InvalidStateError("white_cell must be null or a cell of the board, such as 'R7'.")
    return _CELLS[text]


def _check_white_cell(state: DuelState) -> None:
    cell = state.white_cell
    if cell is None:
        return
    if state.dice is None or state.phase is not Phase.COLOR:
        raise InvalidStateError(f"white_cell must be null in the phase '{state.phase}'.")
    if cell.number != state.dice.white_sum:
        raise InvalidStateError(
            f"white_cell is {cell}, but the white sum is {state.dice.white_sum}."
        )
    if cell != state.board.front(PLACES[cell][0], state.active):
        raise InvalidStateError(
            f"white_cell is {cell}, which is not the active seat's rightmost cell in its row."
        )
