"""Qwixx Duel's events and views for clients, and its observations for learning agents."""

from collections.abc import Collection, Iterator
from typing import Any

from tabletop_rules import Event, authoring, qwixx
from tabletop_rules.qwixx import CLASSIC, COLORS, Cross, Phase, QwixxAction, Roll, dice_view
from tabletop_rules_variants.duel import turn
from tabletop_rules_variants.duel.model import (
    PLACES,
    ROWS,
    SEATS,
    TOKENS,
    Board,
    DuelState,
    cell_name,
    is_last,
)


def between(
    before: DuelState, actor: object, action: QwixxAction, after: DuelState, viewer: object
) -> Iterator[Event]:
    """Yield the events of the action that led from one state to the next."""
    seat = before.active
    if isinstance(action, Roll):
        yield qwixx.roll_event(seat, action)
    elif isinstance(action, Cross):
        yield from _token_events(before.board, seat, action, after.board)
    else:
        yield qwixx.pass_event(seat)
        if after.board.penalties != before.board.penalties:
            yield qwixx.penalty_event(seat)


def _token_events(before: Board, seat: int, cell: Cross, after: Board) -> Iterator[Event]:
    row, _ = PLACES[cell]
    below, count = before.stack_on(cell), 1
    facts = {"cell": str(cell), "color": cell.color, "number": cell.number}
    if below and below.seat == seat:
        count += below.height
    elif below:
        sentence = f"{{{seat}}} knocks {{seat}}'s token off {cell_name(cell)}."
        yield Event("knocked-off", below.seat, facts | {"by": seat}, sentence=sentence)

    stacked = f", for a stack of {count}" if count > 1 else ""
    sentence = f"{{seat}} puts a token on {cell_name(cell)}{stacked}."
    yield Event("placed", seat, facts | {"count": count}, sentence=sentence)

    if is_last(cell):
        if after.locks[row] == seat:
            yield qwixx.lock_event(seat, row)
        yield qwixx.close_event(row)


View = dict[str, Any]


def table_view(state: DuelState, basic: View) -> View:
    """Return the keys that Duel adds to the `basic` view, such as the board, dice and scores."""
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
    prompt = " ".join(_prompts(state)) if basic["actions"] else ""
    return (view | _status(state) if dice else view) | {"prompt": prompt}


def _prompts(state: DuelState) -> Iterator[str]:
    """Yield the sentences that tell the active player what they may do, and what follows."""
    cells = [action for action in turn.choices(state) if isinstance(action, Cross)]
    to_pass = "pass and take a penalty" if turn.pass_costs_penalty(state) else "pass"
    dice = "Add one white die and one colored die"
    if state.dice and state.phase is Phase.WHITE:
        dice = f"The white dice make {state.dice.white_sum}"
    if not cells:
        yield f"{dice}. You can place no token, so {to_pass}."
        return
    yield f"{dice}: put a token on {authoring.listing(cells)}, or {to_pass}."
    for cell in cells:
        stack = state.board.stack_on(cell)
        if stack and stack.seat == state.active:
            yield f"On {cell} it stacks on your own, and a stack cannot be knocked off."
        elif stack:
            yield f"On {cell} it knocks off {{{stack.seat}}}'s token."
        if is_last(cell):
            yield f"{cell} locks the {COLORS[cell.color]} row, and closes it for both players."


def _status(state: DuelState) -> View:
    """Return the view's status keys, which say what the active player may do with the dice."""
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
    """Return whether either player could use `cell` if its number were rolled."""
    row, _ = PLACES[cell]
    if row in board.closed_rows:
        return False
    return any(turn.blocked_by_tokens(board, seat, *PLACES[cell]) is None for seat in SEATS)


_DICE = ("white1", "white2", *COLORS.values())
_FACES = range(1, 7)


def observe(state: DuelState, viewer: int) -> list[float]:
    """Encode a state as values from 0 to 1, with the viewer's tokens first."""
    board = state.board
    values: list[float] = []
    for seat in authoring.seats_starting_at(viewer, len(SEATS)):
        stacks = [stack for row in board.rows for stack in row]
        heights = [stack.height if stack and stack.seat == seat else 0 for stack in stacks]
        values += [height > 0 for height in heights]
        values += [height / TOKENS for height in heights]
        values += [board.locks[row] == seat for row in ROWS]
        values.append(board.penalties.count(seat) / CLASSIC.penalties)
        values.append(board.supply(seat) / TOKENS)
        values.append(state.active == seat)
    faces = state.dice.faces if state.dice else {}
    values += [faces.get(die) == face for die in _DICE for face in _FACES]
    values += [state.phase is phase for phase in Phase]
    # The white sum gives that cell's number, so its color is enough.
    values += [state.white_cell is not None and state.white_cell.color == c for c in COLORS]
    return values
