"""Leaves out the crosses that are not worth trying, which saves about half of the work."""

from collections.abc import Sequence

from tabletop_rules.qwixx import QwixxAction, Sheet

_MOST_SKIPPED = 0.35  # Of a row.


class Shortlist:
    """Knows the cells of one seat's sheet."""

    def __init__(self, blank: Sheet, *, has_rules: bool) -> None:
        layout, self._has_rules = blank.layout, has_rules
        self.locks = {str(cell) for row in layout.cells for cell in row[-layout.lock_cells :]}
        self._most = round(_MOST_SKIPPED * len(layout.cells[0]))
        # For each cell but the locks: its bit, and the cells left of it.
        self._cells = {
            str(cell): (blank.bit_of(cell), sum(map(blank.bit_of, blank.skipped_by(cell))))
            for cell in blank.cells()
            if str(cell) not in self.locks
        }

    def of(
        self, options: Sequence[QwixxAction], sheet: Sheet, *, must_cross: bool, is_late: bool
    ) -> Sequence[QwixxAction]:
        """Return all but the crosses that skip too much. `must_cross` says that a penalty looms."""
        *_, still_open = sheet.bitsets
        cells = [self._cells.get(str(option), (0, 0)) for option in options]
        skips = [(left & still_open).bit_count() for _, left in cells]
        most = self._most + 2 * is_late
        if must_cross:
            fewest = min([n for n, (bit, _) in zip(skips, cells, strict=True) if bit], default=0)
            most = max(most, fewest + 1)
        # Without rules, a cross is never better than another one further left in its row.
        on_offer = 0 if self._has_rules else sum([bit for bit, _ in cells])
        return [
            option
            for option, skipped, (_, left) in zip(options, skips, cells, strict=True)
            if skipped <= most and not left & on_offer
        ] or options
