"""What a legal action does, and when the game ends."""

import attrs

from tabletop_rules import Outcome, qwixx
from tabletop_rules.qwixx import CLASSIC, COLORS, ROWS_TO_END, Cross, Phase, QwixxAction, Roll
from tabletop_rules_variants.duel.board import PLACES, SEATS, Board, Stack, is_last
from tabletop_rules_variants.duel.state import DuelState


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
    """Return the first ending that holds, if any does."""
    if len(board.closed_rows) >= ROWS_TO_END:
        return "rows-locked"
    if len(board.penalties) >= CLASSIC.penalties:
        return "penalties"
    if not all(board.supply(seat) for seat in SEATS):
        return "tokens-out"
    return None


def outcome(state: DuelState) -> Outcome | None:
    """Return the scores and the winners of a game that is over."""
    if state.phase is Phase.OVER and (reason := reason_to_end(state.board)):
        return qwixx.top_score_wins([state.board.score(seat) for seat in SEATS], reason)
    return None
