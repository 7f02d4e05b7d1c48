"""Blank sheets, and the rules as a sheet sees them when it is used alone."""

from collections.abc import Sequence
from typing import Any

from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.qwixx.engine import effects, scoring, turn
from tabletop_rules.qwixx.engine.rulebook import Rulebook, rulebook_of
from tabletop_rules.qwixx.model.layout import Layout
from tabletop_rules.qwixx.model.phase import Stage
from tabletop_rules.qwixx.model.printed import Cell, Row
from tabletop_rules.qwixx.model.sheet_data import Referee, SheetData
from tabletop_rules.qwixx.model.state import Position
from tabletop_rules.qwixx.rules.checks import as_rules

_NOBODY = -1


class SeatReferee(Referee):
    """Answers one seat's sheet, by playing it in a position that has no turn and no dice."""

    def __init__(self, book: Rulebook, seat: int) -> None:
        self.book, self.seat, self.rules = book, seat, book.seats[seat]
        self.printed = self.rules.printed

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SeatReferee) or self.rules != other.rules:
            return False
        # Only a rule can tell seats apart.
        return self.seat == other.seat or not self.rules.rules

    def __hash__(self) -> int:
        return len(self.printed.cells)

    def __reduce__(self) -> tuple[Any, ...]:
        return SeatReferee, (self.book, self.seat)

    def lock_count(self, sheet: SheetData, row: Row) -> int:
        """Return how many crosses a row has toward its lock."""
        return scoring.lock_count(self.rules, self.seat, sheet, row)

    def can_lock(self, sheet: SheetData, row: Row) -> bool:
        """Return whether a row has enough crosses to be locked."""
        return scoring.can_lock(self.rules, self.seat, sheet, row)

    def score_count(self, sheet: SheetData, row: Row) -> int:
        """Return how many crosses a row scores."""
        return scoring.score_count(self.rules, self.seat, sheet, row)

    def score_lines(self, sheet: SheetData) -> list[tuple[str, int]]:
        """Return the name and points of each line of the score."""
        return scoring.score_lines(self.rules, self.seat, sheet)

    def cross(self, sheet: SheetData, cell: Cell) -> SheetData:
        """Check a cross without dice, and make it with all that follows."""
        self._require_unfinished(sheet)
        before = self._alone(sheet)
        before.rolled = cell.bit
        position = before.copy()
        turn.take_answer(self.book, before, position, self.seat, cell.cross)
        return position.sheets[self.seat]

    def take_penalty(self, sheet: SheetData) -> SheetData:
        """Add a penalty, with all that follows."""
        self._require_unfinished(sheet)
        position = self._alone(sheet)
        effects.take_penalty(position, self.seat)
        return position.sheets[self.seat]

    def close_row(self, sheet: SheetData, row: Row) -> SheetData:
        """Close a row, with all that follows."""
        closed = sheet.copy()
        closed.close_rows(1 << row.index)
        return closed

    def _alone(self, sheet: SheetData) -> Position:
        sheets = (sheet,) * self.book.players  # Only this seat's is ever read.
        return Position(self.book, sheets, _NOBODY, Stage.SCORE_PAD, waiting=(self.seat,))

    def _require_unfinished(self, sheet: SheetData) -> None:
        if sheet.penalties == self.printed.layout.penalties:
            raise IllegalActionError("game-over", "The game is over: every penalty box is full.")


def blank_sheet(book: Rulebook, seat: int) -> SheetData:
    """Return a seat's sheet with nothing written on it."""
    referee = SeatReferee(book, seat)
    counters = tuple(counter.start for counter in referee.printed.counters)
    return SheetData(referee, counters, open=referee.printed.all_cells)


def first_position(book: Rulebook, active: int) -> Position:
    """Return the position before a game's first roll."""
    sheets = tuple(blank_sheet(book, seat) for seat in range(book.players))
    return Position(book, sheets, active, Stage.ROLL, waiting=(CHANCE,))


def _lone_sheet(layout: Layout, rules: Sequence[Any]) -> SheetData:
    return blank_sheet(rulebook_of(layout, as_rules(rules), 1, False), seat=0)


Referee.blank_sheet = _lone_sheet
