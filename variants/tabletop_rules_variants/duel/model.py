"""The board that both players share, and the state of a duel."""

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


def spoken(cell: Cross) -> str:
    """Name a cell in a sentence: "red 7"."""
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
        rows: For each row, what lies on each cell, from left to right.
        locks: For each row, the seat whose token is on the lock.
        penalties: The seat on each penalty space that is taken, in order.
    """

    rows: tuple[tuple[Stack | None, ...], ...] = tuple((None,) * len(row) for row in CLASSIC.cells)
    locks: tuple[int | None, ...] = (None,) * len(ROWS)
    penalties: tuple[int, ...] = ()

    @property
    def closed_rows(self) -> tuple[int, ...]:
        """The rows whose last cell holds a token."""
        return tuple(row for row in ROWS if self.rows[row][-1])

    def stack_on(self, cell: Cross) -> Stack | None:
        """Return what lies on a cell."""
        row, column = PLACES[cell]
        return self.rows[row][column]

    def front(self, row: int, seat: int | None = None) -> Cross | None:
        """Return a row's rightmost cell that holds a token, of one seat or of either."""
        for cell, stack in zip(CLASSIC.cells[row][::-1], self.rows[row][::-1], strict=True):
            if stack and seat in (None, stack.seat):
                return cell
        return None

    def tokens_in(self, row: int, seat: int) -> int:
        """Count a seat's tokens in a row, with stacked ones and the one on the lock."""
        on_cells = sum(stack.height for stack in self.rows[row] if stack and stack.seat == seat)
        return on_cells + (self.locks[row] == seat)

    def supply(self, seat: int) -> int:
        """Count the tokens that a seat has left."""
        return TOKENS - sum(self.tokens_in(row, seat) for row in ROWS) - self.penalties.count(seat)

    def points(self, row: int, seat: int) -> int:
        """Return what a row scores for a seat."""
        return row_points(min(self.tokens_in(row, seat), MOST_TOKENS_SCORED))

    def score(self, seat: int) -> int:
        """Return a seat's score as it stands."""
        for_rows = sum(self.points(row, seat) for row in ROWS)
        return for_rows + PENALTY_POINTS * self.penalties.count(seat)

    def with_stack(self, cell: Cross, stack: Stack) -> "Board":
        """Return the board with a stack in place of what lay on a cell."""
        row, column = PLACES[cell]
        changed = (*self.rows[row][:column], stack, *self.rows[row][column + 1 :])
        return attrs.evolve(self, rows=(*self.rows[:row], changed, *self.rows[row + 1 :]))

    def with_lock(self, row: int, seat: int) -> "Board":
        """Return the board with a seat's token on a row's lock."""
        return attrs.evolve(self, locks=(*self.locks[:row], seat, *self.locks[row + 1 :]))

    def with_penalty(self, seat: int) -> "Board":
        """Return the board with a seat's token on the next penalty space."""
        return attrs.evolve(self, penalties=(*self.penalties, seat))


@final
@attrs.frozen(kw_only=True)
class DuelState:
    """The board, and where the turn stands. Get one from the game, and do not build it yourself.

    Attributes:
        board: Where the tokens lie.
        active: The seat whose turn it is, or was when the game ended.
        phase: The part of the turn.
        dice: The dice in play, in the white and the color phase.
        white_cell: In the color phase, the cell that the white sum was used on, if any.
    """

    board: Board
    active: int
    phase: Phase
    dice: Roll | None = None
    white_cell: Cross | None = None
