"""A duel as JSON data from which a client can draw it, knowing no rules."""

from collections.abc import Collection
from typing import Any

from tabletop_rules.qwixx import CLASSIC, Cross, Phase, dice_view
from tabletop_rules_variants.duel import placing, turn
from tabletop_rules_variants.duel.board import PLACES, ROWS, SEATS, Board, is_last
from tabletop_rules_variants.duel.state import DuelState

View = dict[str, Any]


def table_view(state: DuelState, basic: View) -> View:
    """Return all that is on the table."""
    board, dice = state.board, state.dice
    shared_sheet = {
        "seat": None,
        "rows": [_row(board, row, basic["actions"]) for row in ROWS],
        "penalties": {
            "taken": len(board.penalties),
            "boxes": CLASSIC.penalties,
            "seats": list(board.penalties),
        },
    }
    view = {
        "scores": [board.score(seat) for seat in SEATS],
        "active": state.active,
        "phase": str(state.phase),
        "dice": dice_view(dice),
        "white_sum": dice.white_sum if dice and state.phase is Phase.WHITE else None,
        "white_cell": str(state.white_cell) if state.white_cell else None,
        "pass_costs_penalty": turn.pass_costs_penalty(state),
        "sheets": [shared_sheet],
        "players": [_player(board, seat) for seat in SEATS],
    }
    return view | _status(state) if dice else view


def _status(state: DuelState) -> View:
    """Say what the active player may do with the dice."""
    facts, what = {"seat": state.active}, "a white die plus a colored die."
    if state.dice and state.phase is Phase.WHITE:
        facts["sum"], what = state.dice.white_sum, f"the white sum, {state.dice.white_sum}."
    elif turn.pass_costs_penalty(state):
        what += " A pass costs a penalty."
    coded = {"code": str(state.phase), "facts": facts}
    return {"status": f"{{{state.active}}} may put a token on {what}", "coded_status": coded}


def _player(board: Board, seat: int) -> View:
    supply = board.supply(seat)
    player = {"seat": seat, "score": board.score(seat), "supply": supply}
    coded = {"code": "tokens-left", "facts": {"count": supply}}
    note = f"{supply} {'token' if supply == 1 else 'tokens'} left"
    return player | {"notes": [note], "coded_notes": [coded]}


def _row(board: Board, row: int, actions: Collection[str]) -> View:
    cells, lock = CLASSIC.cells[row], board.locks[row]
    unlocked = "closed" if row in board.closed_rows else "open"
    return {
        "row": row,
        "name": CLASSIC.row_names[row],
        "color": cells[0].color,
        "status": unlocked if lock is None else "locked",
        "lock_token": lock,
        "seat_points": [board.points(row, seat) for seat in SEATS],
        "cells": [_cell(board, cell, actions) for cell in cells],
    }


def _cell(board: Board, cell: Cross, actions: Collection[str]) -> View:
    stack = board.stack_on(cell)
    return {
        "cell": str(cell),
        "number": cell.number,
        "label": str(cell.number),
        "color": cell.color,
        "status": "crossed" if stack else "open" if _is_within_reach(board, cell) else "lost",
        "tokens": {"seat": stack.seat, "count": stack.height} if stack else None,
        "locks": is_last(cell),
        "action": str(cell) if str(cell) in actions else None,
    }


def _is_within_reach(board: Board, cell: Cross) -> bool:
    """Return whether either player could use a cell, given the dice."""
    row, _ = PLACES[cell]
    if row in board.closed_rows:
        return False
    return any(placing.why_out_of_reach(board, seat, cell) is None for seat in SEATS)
