"""What a player has written on a sheet, as the engine sees it."""

import abc
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

import attrs

from tabletop_rules.qwixx.model.actions import QwixxAction
from tabletop_rules.qwixx.model.additions import Question
from tabletop_rules.qwixx.model.effects import Effect
from tabletop_rules.qwixx.model.layout import Layout
from tabletop_rules.qwixx.model.printed import Cell, CellSet, PrintedSheet, Row, RowSet, rows_in

_new = object.__new__


@attrs.define(unsafe_hash=True)
class SheetData:
    """The fields behind a `Sheet`. Only a fresh `copy` is ever changed."""

    referee: "Referee"
    counters: tuple[int, ...]
    open: CellSet = attrs.field(eq=False)  # Right of the crosses, in rows that are not closed.
    crossed: CellSet = 0
    crossed_twice: CellSet = 0
    closed_rows: RowSet = 0  # Locked by this player, or closed for everyone.
    penalties: int = 0
    pending: tuple[Effect, ...] = ()  # What the rules have yet to do here, in order.
    held: tuple[Effect, ...] = ()  # What they will do once all have answered the white sum.

    def copy(self) -> "SheetData":
        """Return a copy to change."""
        # Field by field, which is quicker than the constructor.
        copy = _new(SheetData)
        copy.referee = self.referee
        copy.counters = self.counters
        copy.open = self.open
        copy.crossed = self.crossed
        copy.crossed_twice = self.crossed_twice
        copy.closed_rows = self.closed_rows
        copy.penalties = self.penalties
        copy.pending = self.pending
        copy.held = self.held
        return copy

    def add_cross(self, cell: Cell) -> None:
        """Write a cell's first or second cross, without checking that it is legal."""
        self.crossed_twice |= self.crossed & cell.bit
        self.crossed |= cell.bit
        self.open &= ~cell.passes
        if cell.is_lock:
            self.closed_rows |= 1 << cell.row

    def close_rows(self, rows: RowSet) -> None:
        """Strike out some rows."""
        self.closed_rows |= rows
        for row in rows_in(rows):
            self.open &= ~self.referee.printed.rows[row].all_cells

    def crosses_in_cells(self, row: Row) -> int:
        """Count a row's crosses, without the one that a lock earns."""
        crosses = (self.crossed & row.all_cells).bit_count()
        if self.crossed_twice:
            crosses += (self.crossed_twice & row.all_cells).bit_count()
        return crosses

    def crosses(self, row: Row) -> int:
        """Count a row's crosses, with the one that a lock earns."""
        return self.crosses_in_cells(row) + (self.crossed & row.lock_cells != 0)


class Referee(abc.ABC):
    """What a sheet asks of its rules.

    A sheet knows its score and checks a cross, yet rules are shown sheets. This interface keeps
    that from being a cycle: the engine implements it, and the model knows nothing more.
    """

    blank_sheet: ClassVar[Callable[[Layout, Sequence[Any]], SheetData]]
    """Makes a sheet to be used alone. The engine sets this."""

    printed: PrintedSheet

    @abc.abstractmethod
    def lock_count(self, sheet: SheetData, row: Row) -> int:
        """Return how many crosses a row has toward its lock."""

    @abc.abstractmethod
    def can_lock(self, sheet: SheetData, row: Row) -> bool:
        """Return whether a row has enough crosses to be locked."""

    @abc.abstractmethod
    def score_count(self, sheet: SheetData, row: Row) -> int:
        """Return how many crosses a row scores."""

    @abc.abstractmethod
    def score_lines(self, sheet: SheetData) -> list[tuple[str, int]]:
        """Return the name and points of each line of the score."""

    @abc.abstractmethod
    def question(self, sheet: SheetData) -> Question | None:
        """Return the question that the sheet's owner has to answer."""

    @abc.abstractmethod
    def answers(self, sheet: SheetData) -> Sequence[QwixxAction]:
        """Return what may be answered to that question."""

    @abc.abstractmethod
    def cross(self, sheet: SheetData, cell: Cell, white_sum: int | None) -> SheetData:
        """Check a cross, against a white sum if one is given, and make it with all that follows."""

    @abc.abstractmethod
    def answer(self, sheet: SheetData, answer: object) -> SheetData:
        """Check an answer to the question, and take it with all that follows."""

    @abc.abstractmethod
    def take_penalty(self, sheet: SheetData) -> SheetData:
        """Add a penalty, with all that follows."""

    @abc.abstractmethod
    def close_row(self, sheet: SheetData, row: Row) -> SheetData:
        """Close a row, with all that follows."""
