"""The positions of solitaire Qwixx, numbered so that a cross always leads to a lower number.

All that matters of a row is its stage: the next open column and the count of crosses, or that it
is locked. Rows pair up, top and bottom. Where a pair's rows are alike, or the two pairs mirror each
other, positions that differ only by that swap are one.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from tabletop_rules.fast.qwixx.tables import ROWS, Struct
from tabletop_rules.fast.runtime.compiled import Array
from tabletop_rules.qwixx import Cross, Layout, Sheet, row_points

LOCKED = 0
Stages = Mapping[tuple[int, int], int]


def _stages(layout: Layout, row: Sequence[Cross]) -> Stages:
    """Number a row's stages, the furthest first."""
    columns = range(len(row) - layout.lock_cells, -1, -1)
    stages = ((column, count) for column in columns for count in range(bool(column), column + 1))
    return {stage: number for number, stage in enumerate(stages, LOCKED + 1)}


def _numbers(row: Sequence[Cross]) -> list[int] | None:
    """Return a row's numbers if it is all of one color."""
    return [cell.number for cell in row] if len({cell.color for cell in row}) == 1 else None


def _pairs(first: int, second: int, alike: bool) -> Array:
    """Number every pair of stages."""
    one, other = np.indices((first, second))
    high, low = np.maximum(one, other), np.minimum(one, other)
    numbers: Array = high * (high + 1) // 2 + low if alike else one * second + other
    return numbers.astype(np.uint32)


class Positions:
    """The numbering for one layout. Rows that it lacks have a single stage, and never close."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.stages = [_stages(layout, row) for row in layout.cells]
        missing = ROWS - len(layout.cells)
        sizes = [len(stages) + 1 for stages in self.stages] + [1] * missing
        numbers = [_numbers(row) for row in layout.cells] + [None] * missing
        if None in numbers[: len(layout.cells)]:
            # A die then reaches into several rows, and no two rows can be swapped.
            numbers = [None] * ROWS
        alike = [numbers[row] is not None and numbers[row] == numbers[row + 1] for row in (0, 2)]
        self.top = _pairs(sizes[0], sizes[1], alike[0])
        self.bottom = _pairs(sizes[2], sizes[3], alike[1])
        # Turning both dice over turns a 2 into a 12, and so an ascending row into a descending one.
        turned = [2 * layout.sides + 2 - number for number in numbers[0] or ()]
        self.mirrored = all(alike) and turned == numbers[2]
        self.shape = (int(self.top.max()) + 1, int(self.bottom.max()) + 1, layout.penalties)

    def of(self, sheet: Sheet) -> tuple[int, int, int]:
        """Return a sheet's index in a table of this `shape`."""
        stage = [0] * ROWS
        for row, cells in enumerate(self.layout.cells):
            if not sheet.is_locked(row):
                stage[row] = self.stages[row][
                    len(cells) - len(sheet.open_cells(row)), sheet.crosses(row)
                ]
        return self.top[stage[0], stage[1]], self.bottom[stage[2], stage[3]], sheet.penalties

    def crossings(self, tables: Struct) -> tuple[Array, Array]:
        """By row, stage and column: the stage that a cross leads to or -1, and what it scores."""
        most_stages = max(map(len, self.stages)) + 1
        shape = (ROWS + 1, most_stages, max(map(len, self.layout.cells)))
        after, gains = np.full(shape, -1, np.int32), np.zeros(shape)
        cells = tables["moves"][: tables["pass_id"]][["row", "column", "crosses", "locks"]]
        for row, column, crosses, locks in cells.tolist():
            stages = self.stages[row]
            for (first, count), stage in stages.items():
                if column >= first and (not locks or count >= self.layout.crosses_to_lock):
                    after[row, stage, column] = LOCKED if locks else stages[column + 1, count + 1]
                    gains[row, stage, column] = row_points(count + crosses) - row_points(count)
        return after, gains

    def waves(self) -> list[Array]:
        """List the positions as (top, bottom), in groups that each lead only to earlier groups.

        A cross lowers the sum of the four stages, and a swap keeps it. Of two positions that mirror
        each other, one is listed.
        """
        tops, bottoms = (
            members(pairs).sum(axis=1, dtype=np.int32) for pairs in (self.top, self.bottom)
        )
        sums = np.add.outer(tops, bottoms)
        if self.mirrored:
            sums[~np.tri(len(tops), dtype=np.bool_)] = -1
        return [
            np.stack(np.nonzero(sums == total), axis=1).astype(np.int32)
            for total in range(sums.max() + 1)
        ]


def members(pairs: Array) -> Array:
    """Return one pair of stages for each number."""
    _, first = np.unique(pairs, return_index=True)
    return np.stack(np.unravel_index(first, pairs.shape), axis=1).astype(np.int32)
