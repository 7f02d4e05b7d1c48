"""The board that both players share, and the state of a duel."""

import itertools
from typing import Final, NamedTuple, final

import attrs

from tabletop_rules.qwixx import CLASSIC, COLORS, Cross, Phase, Roll, row_points

SEATS: Final = (0, 1)
TOKENS: Final = 22
MOST_TOKENS_SCORED: Final = 12
PENALTY_POINTS: Final = -5

# The best score fills one row, and puts all other tokens in a second.
_BEST_SCORE = row_points(MOST_TOKENS_SCORED) + row_points(TOKENS - MOST_TOKENS_SCORED)
SCORE_RANGE: Final = (PENALTY_POINTS * CLASSIC.penalties, _BEST_SCORE)

ROWS: Final = range(len(CLASSIC.cells))
PLACES: Final = {
    cell: (row, column) for row in ROWS for column, cell in enumerate(CLASSIC.cells[row])
}
"""The row and the column of every cell, in reading order."""


def cell_name(cell: Cross) -> str:
    """Return a cell's name for use in a sentence, such as "red 7"."""
    return f"{COLORS[cell.color]} {cell.number}"


def is_last(cell: Cross) -> bool:
    """Return whether a cell is the last of its row."""
    row, _ = PLACES[cell]
    return cell == CLASSIC.cells[row][-1]


class Stack(NamedTuple):
    """One or more tokens of one player, on one cell."""

    seat: int
    height: int


@attrs.frozen
class Board:
    """Where the tokens lie. A token that is not on the board is in its owner's supply.

    Attributes:
        rows: For each row, the `Stack` or `None` on each cell, from left to right.
        locks: For each row, the seat whose token is on the lock.
        penalties: The seat that took each penalty, in order.
    """

    rows: tuple[tuple[Stack | None, ...], ...] = tuple((None,) * len(row) for row in CLASSIC.cells)
    locks: tuple[int | None, ...] = (None,) * len(ROWS)
    penalties: tuple[int, ...] = ()

    @property
    def closed_rows(self) -> tuple[int, ...]:
        """The rows whose last cell holds a token."""
        return tuple([row for row in ROWS if self.rows[row][-1]])

    def stack_on(self, cell: Cross) -> Stack | None:
        """Return the stack on `cell`, or `None` if the cell is empty."""
        row, column = PLACES[cell]
        return self.rows[row][column]

    def front(self, row: int, seat: int | None = None) -> Cross | None:
        """Return a row's rightmost cell with a token of `seat`, or of either seat by default."""
        for cell, stack in zip(CLASSIC.cells[row][::-1], self.rows[row][::-1], strict=True):
            if stack and seat in (None, stack.seat):
                return cell
        return None

    def tokens_in(self, row: int, seat: int) -> int:
        """Count a seat's tokens in a row, including stacked tokens and any token on the lock."""
        on_cells = sum([stack.height for stack in self.rows[row] if stack and stack.seat == seat])
        return on_cells + (self.locks[row] == seat)

    def supply(self, seat: int) -> int:
        """Count the tokens that a seat has left."""
        stacks = filter(None, itertools.chain(*self.rows))
        on_cells = sum([stack.height for stack in stacks if stack.seat == seat])
        return TOKENS - on_cells - self.locks.count(seat) - self.penalties.count(seat)

    def points(self, row: int, seat: int) -> int:
        """Return the points that `seat` scores in `row`."""
        return row_points(min(self.tokens_in(row, seat), MOST_TOKENS_SCORED))

    def score(self, seat: int) -> int:
        """Return a seat's current score."""
        for_rows = sum(self.points(row, seat) for row in ROWS)
        return for_rows + PENALTY_POINTS * self.penalties.count(seat)

    def with_stack(self, cell: Cross, stack: Stack) -> "Board":
        """Return a copy of the board in which `stack` replaces any tokens on `cell`."""
        row, column = PLACES[cell]
        changed = (*self.rows[row][:column], stack, *self.rows[row][column + 1 :])
        return Board((*self.rows[:row], changed, *self.rows[row + 1 :]), self.locks, self.penalties)

    def with_lock(self, row: int, seat: int) -> "Board":
        """Return the board with a seat's token on a row's lock."""
        return Board(self.rows, (*self.locks[:row], seat, *self.locks[row + 1 :]), self.penalties)

    def with_penalty(self, seat: int) -> "Board":
        """Return the board with a seat's token on the next penalty space."""
        return Board(self.rows, self.locks, (*self.penalties, seat))


@final
@attrs.frozen(kw_only=True)
class DuelState:
    """A position in Qwixx Duel. Get states from the game instead of constructing them.

    Attributes:
        board: Where the tokens lie.
        active: The seat whose turn it is, or was when the game ended.
        phase: The part of the turn.
        dice: The current roll during the white and color phases, and otherwise `None`.
        white_cell: In the color phase, the cell that the white sum was used on, if any.
    """

    board: Board
    active: int
    phase: Phase
    dice: Roll | None = None
    white_cell: Cross | None = None
