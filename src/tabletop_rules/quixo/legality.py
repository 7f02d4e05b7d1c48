"""Which actions are legal in Quixo, and why the others are not.

Only a refused action is explained, so play pays nothing for the reasons.
"""

from typing import Final

from tabletop_rules._support.wording import brief, listing
from tabletop_rules.core.passing import PASS, Pass
from tabletop_rules.core.turns import game_over
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.quixo.actions import Move, QuixoAction
from tabletop_rules.quixo.snapshot import Snapshot
from tabletop_rules.quixo.state import QuixoState, snapshot_of, tables_in

ONLY_PASS: Final = (PASS,)


def legal_actions(snapshot: Snapshot) -> tuple[QuixoAction, ...]:
    """Return the moves of every cube that the seat may take, or a pass if there is none."""
    if snapshot.outcome is not None:
        return ()
    turn = snapshot.turn
    barred = snapshot.cubes >> turn.barred_shift
    moves: tuple[Move, ...] = ()
    for arc, moves_from_arc in turn.arcs:
        moves += moves_from_arc[barred & arc]
    return moves or ONLY_PASS


def refusal(state: QuixoState, action: object) -> IllegalActionError:
    """Return the first rule that an illegal action breaks."""
    if why := _why_not_an_action(state, action):
        return IllegalActionError("not-an-action", why)
    if snapshot_of(state).outcome is not None:
        return game_over()
    if not isinstance(action, Move):
        return IllegalActionError("cannot-pass", "You cannot pass while there is a cube to take.")
    return _cannot_take(state, action.take) or _cannot_put(state, action)


def _why_not_an_action(state: QuixoState, action: object) -> str | None:
    tables = tables_in(state)
    if isinstance(action, Pass):
        return None
    if not isinstance(action, Move):
        return (
            f"{brief(action)} is not a Quixo action; give a Move, or read text with parse_action."
        )
    for cell in (action.take, action.put):
        if cell not in tables.grid.cells:
            return f"The board has no cell {cell}; it runs from a1 to {tables.grid.names[-1]}."
    if action.partner and tables.seating.partner(state.turn) is None:
        return "You have no partner to point the cube at."
    return None


def _cannot_take(state: QuixoState, take: str) -> IllegalActionError | None:
    tables = tables_in(state)
    if tables.grid.cells[take] not in tables.grid.ring:
        return IllegalActionError("inner-cube", f"{take} is an inner cube; take one from the edge.")
    owner = state.owner(take)
    if owner is None:
        return None
    if owner not in tables.seating.team(state.turn):
        message = f"{take} shows {tables.seating.symbols[owner]}; take a blank or a cube of yours."
        return IllegalActionError("opponent-cube", message)
    if owner != state.turn:
        message = f"{take} points at your partner; take a blank or a cube that points at you."
        return IllegalActionError("partner-cube", message)
    if state.blank_turns:
        message = f"{take} is marked, and in the first round only blanks may be taken."
        return IllegalActionError("first-round", message)
    return None


def _cannot_put(state: QuixoState, move: Move) -> IllegalActionError:
    grid = tables_in(state).grid
    ends = listing(grid.names[end] for end in grid.ends(grid.cells[move.take]))
    if move.put == move.take:
        message = f"The cube cannot go back to {move.take}; push it in at {ends}."
        return IllegalActionError("same-place", message)
    message = f"{move.put} is not an end of {move.take}'s row or column; push it in at {ends}."
    return IllegalActionError("not-an-end", message)
