"""Lists Quixo's legal moves, and builds the error for an illegal action.

The reason is worked out only after an action is rejected, so legal play is not slowed.
"""

from typing import Final

from tabletop_rules._support.wording import brief, listing
from tabletop_rules.core.passing import PASS, Pass
from tabletop_rules.core.turns import precondition_error
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.quixo.actions import Move
from tabletop_rules.quixo.snapshot import Snapshot
from tabletop_rules.quixo.state import QuixoState, snapshot_of, tables_in

ONLY_PASS: Final = (PASS,)


def plain_moves(now: Snapshot) -> tuple[Move, ...]:
    """Return the moves that Quixo allows without custom rules, in a game that is not over."""
    moves: tuple[Move, ...] = ()
    for arc, moves_from_arc in now.turn.arcs:
        moves += moves_from_arc[now.cubes & arc]
    return moves


def illegal_action_error(state: QuixoState, action: object) -> IllegalActionError:
    """Return the error for an illegal action. If it breaks several rules, report the first."""
    waiting = (state.turn,) if snapshot_of(state).outcome is None else ()
    if error := precondition_error(_not_an_action(state, action), state.turn, waiting):
        return error
    if not isinstance(action, Move):
        return IllegalActionError("cannot-pass", "You cannot pass while there is a cube to take.")
    if action.partner and tables_in(state).seating.partner(state.turn) is None:
        return _no_partner(seat=state.turn)
    return _cannot_take(state, action.take) or _cannot_put(state, action)


def _not_an_action(state: QuixoState, action: object) -> IllegalActionError | None:
    """Return a `not-an-action` error unless `action` is a pass or a move that fits this game."""
    tables = tables_in(state)
    if isinstance(action, Pass):
        return None
    if not isinstance(action, Move):
        value = brief(action)
        message = f"{value} is not a Quixo action; give a Move, or read text with parse_action."
        return IllegalActionError("not-an-action", message, {"value": value})
    for cell in (action.take, action.put):
        if cell not in tables.grid.cells:
            last = tables.grid.names[-1]
            message = f"The board has no cell {cell}; it runs from a1 to {last}."
            return IllegalActionError("not-an-action", message, {"cell": cell, "last": last})
    return _no_partner() if action.partner and not tables.has_partners else None


def _no_partner(**whose: int) -> IllegalActionError:
    message = "You have no partner to point the cube at."
    return IllegalActionError("not-an-action", message, {"partner": None, **whose})


def _cannot_take(state: QuixoState, take: str) -> IllegalActionError | None:
    tables = tables_in(state)
    if tables.grid.cells[take] not in tables.grid.ring:
        message = f"{take} is an inner cube; take one from the edge."
        return IllegalActionError("inner-cube", message, {"cell": take})
    owner = state.owner(take)
    if owner is None:
        return None
    if owner not in tables.seating.team(state.turn):
        symbol = tables.seating.symbols[owner]
        message = f"{take} shows {symbol}; take a blank or a cube of yours."
        return IllegalActionError("opponent-cube", message, {"cell": take, "symbol": symbol})
    if owner != state.turn:
        message = f"{take} points at your partner; take a blank or a cube that points at you."
        return IllegalActionError("partner-cube", message, {"cell": take, "partner": owner})
    if state.blank_turns:
        message = f"{take} is marked, and in the first round only blanks may be taken."
        return IllegalActionError("first-round", message, {"cell": take})
    return None


def _cannot_put(state: QuixoState, move: Move) -> IllegalActionError:
    grid = tables_in(state).grid
    ends = [grid.names[end] for end in grid.ends(grid.cells[move.take])]
    details = {"take": move.take, "put": move.put, "ends": ends}
    advice = f"push it in at {listing(ends)}"
    if move.put == move.take:
        message = f"The cube cannot go back to {move.take}; {advice}."
        return IllegalActionError("same-place", message, details)
    message = f"{move.put} is not an end of {move.take}'s row or column; {advice}."
    return IllegalActionError("not-an-end", message, details)
