"""Prunes unpromising crosses from the expert's search, which roughly halves the work."""

from collections.abc import Sequence

from tabletop_rules.qwixx import QwixxAction, Sheet

_MAX_SKIPPED = 0.35  # The fraction of a row's cells that one cross may skip.


class Shortlist:
    """Filters one seat's legal actions, using bit masks precomputed from its blank sheet."""

    def __init__(self, blank: Sheet, *, has_rules: bool) -> None:
        layout, self._has_rules = blank.layout, has_rules
        self.locks = {str(cell) for row in layout.cells for cell in row[-layout.lock_cells :]}
        self._max_skipped = round(_MAX_SKIPPED * len(layout.cells[0]))
        # Maps each non-lock cell to its own bit and the mask of the cells to its left.
        self._cells = {
            str(cell): (blank.bit_of(cell), sum(map(blank.bit_of, blank.skipped_by(cell))))
            for cell in blank.cells()
            if str(cell) not in self.locks
        }

    def of(
        self, options: Sequence[QwixxAction], sheet: Sheet, *, must_cross: bool, is_late: bool
    ) -> Sequence[QwixxAction]:
        """Return `options` without the unpromising crosses, or unchanged if nothing would remain.

        More cells may be skipped if `is_late` (a row is closed) or `must_cross` (a pass would cost
        a penalty).
        """
        *_, still_open = sheet.bitsets
        cells = [self._cells.get(str(option), (0, 0)) for option in options]
        skips = [(left & still_open).bit_count() for _, left in cells]
        most = self._max_skipped + 2 * is_late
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
