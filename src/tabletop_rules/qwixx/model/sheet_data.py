"""The marks that a player has written on a sheet, in the form that the engine works on."""

from collections.abc import Mapping
from typing import Any

import attrs

from tabletop_rules.qwixx.model.additions import Question
from tabletop_rules.qwixx.model.effects import Effect
from tabletop_rules.qwixx.model.printed import Cell, CellSet, PrintedSheet, Row, RowSet, rows_in

_new = object.__new__


class SheetOwner:
    """All that is needed to score one seat's sheet. The engine's `Seat` fills this in."""

    seat: int
    printed: PrintedSheet
    questions: Mapping[str, Question]
    # The seat's rules that override the hook of each name.
    lock_count: tuple[Any, ...]
    score_count: tuple[Any, ...]
    score_lines: tuple[Any, ...]


@attrs.define(unsafe_hash=True)
class SheetData:
    """The fields behind a `Sheet`. Only a fresh `copy` is ever changed."""

    owner: SheetOwner
    counters: tuple[int, ...]
    open: CellSet = attrs.field(eq=False)  # Right of the crosses, in rows that are not closed.
    crossed: CellSet = 0
    crossed_twice: CellSet = 0
    struck: CellSet = 0
    closed_rows: RowSet = 0  # Locked by this player, or closed for everyone.
    penalties: int = 0
    pending: tuple[Effect, ...] = ()  # What the rules have yet to do here, in order.
    held: tuple[Effect, ...] = ()  # What they will do once all have answered the white sum.

    def copy(self) -> "SheetData":
        """Return a copy to change."""
        # Field by field, which is quicker than the constructor.
        copy = _new(SheetData)
        copy.owner = self.owner
        copy.counters = self.counters
        copy.open = self.open
        copy.crossed = self.crossed
        copy.crossed_twice = self.crossed_twice
        copy.struck = self.struck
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
        """Close some rows."""
        self.closed_rows |= rows
        for row in rows_in(rows):
            self.open &= ~self.owner.printed.rows[row].cells[-1].passes

    def strike_out(self, cell: Cell) -> None:
        """Lose a cell for good, unless it is crossed."""
        self.struck |= cell.bit & ~self.crossed
        self.open &= ~cell.bit

    def crosses_in_cells(self, row: Row) -> int:
        """Count a row's crosses, without the one that a lock earns."""
        crosses = (self.crossed & row.all_cells).bit_count()
        if self.crossed_twice:
            crosses += (self.crossed_twice & row.all_cells).bit_count()
        return crosses

    def crosses(self, row: Row) -> int:
        """Count a row's crosses, with the one that a lock earns."""
        crossed = self.crossed & row.all_cells
        crosses = crossed.bit_count() + (crossed & row.lock_cells != 0)
        return (
            crosses + (self.crossed_twice & crossed).bit_count() if self.crossed_twice else crosses
        )
