"""States as numbers, for learning agents."""

from tabletop_rules import authoring
from tabletop_rules.qwixx import CLASSIC, COLORS, Phase
from tabletop_rules_variants.duel.board import ROWS, SEATS, TOKENS
from tabletop_rules_variants.duel.state import DuelState

_DICE = ("white1", "white2", *COLORS.values())
_FACES = range(1, 7)


def observe(state: DuelState, viewer: int) -> list[float]:
    """Describe a state as values from 0 to 1, with the viewer's tokens first."""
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
