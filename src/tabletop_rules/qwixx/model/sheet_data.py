"""What a player has written on a sheet, as the engine sees it.

This is the one module that imports from a layer above its own. Rules are shown sheets, and yet a
sheet asks the rules for its score. So each sheet holds a `Referee`, which does all such work.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import attrs

from tabletop_rules.qwixx.model.effects import Effect
from tabletop_rules.qwixx.model.layout import Layout
from tabletop_rules.qwixx.model.printed import Cell, CellSet, Row, RowSet, rows_in

if TYPE_CHECKING:
    from tabletop_rules.qwixx.referee import Referee

_new = object.__new__


@attrs.define(unsafe_hash=True)
class SheetData:
    """The fields behind a `Sheet`. Only a fresh `copy` is ever changed."""

    referee: "Referee"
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
        copy.referee = self.referee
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
            self.open &= ~self.referee.printed.rows[row].cells[-1].passes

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


def blank_score_pad(layout: Layout, rules: Sequence[Any]) -> SheetData:
    """Return a sheet that is used alone, with nothing written on it."""
    from tabletop_rules.qwixx.referee import referee_of_a_score_pad

    return referee_of_a_score_pad(layout, rules).blank_sheet()
