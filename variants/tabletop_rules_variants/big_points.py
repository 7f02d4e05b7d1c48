"""Qwixx Big Points: bonus rows whose crosses score in both neighbor rows."""

from collections.abc import Iterator
from typing import Any

import attrs

from tabletop_rules import IllegalActionError, OptionError
from tabletop_rules.qwixx import (
    Cross,
    Crossing,
    ExtraRow,
    Layout,
    Phase,
    Qwixx,
    Rule,
    Setup,
    Tally,
    Turn,
)

MOST_CROSSES = 15
UPPER_ROWS = {"RY": 0, "GB": 2}  # Each bonus row lies between this row and the next.


def neighbors(layout: Layout, bonus: Cross) -> list[Cross]:
    """Return the cells above and below a bonus cell."""
    upper = UPPER_ROWS[bonus.color]
    return [
        cell
        for row in layout.cells[upper : upper + 2]
        for cell in row
        if cell.number == bonus.number
    ]


@attrs.frozen
class BigPoints(Rule):
    """A bonus cell may be crossed when the number of a crossed neighbor comes up again.

    It fits any layout of four rows in which the upper two have the same numbers in the same
    order, and so have the lower two.
    """

    def check(self, setup: Setup, /) -> None:
        numbers = [[cell.number for cell in row] for row in setup.layout.cells]
        if len(numbers) != 4 or numbers[0] != numbers[1] or numbers[2] != numbers[3]:
            raise OptionError("Big Points needs two pairs of rows whose numbers line up.")

    def extra_rows(self, setup: Setup, /) -> Iterator[ExtraRow]:
        for name, upper in UPPER_ROWS.items():
            cells = " ".join(f"{name}{cell.number}" for cell in setup.layout.cells[upper])
            yield ExtraRow(cells, below=upper)

    def offers(self, turn: Turn, /) -> Iterator[Cross]:
        assert turn.dice is not None
        for name, upper in UPPER_ROWS.items():
            if turn.white_sum is not None:
                yield Cross(name, turn.white_sum)
                continue
            sums = {color: turn.dice.sums(color) for color in turn.dice.colored}
            for row in turn.sheet.layout.cells[upper : upper + 2]:
                yield from (Cross(name, c.number) for c in row if c.number in sums.get(c.color, ()))

    def forbids(self, crossing: Crossing, /) -> IllegalActionError | None:
        bonus, sheet = crossing.cell, crossing.sheet
        if bonus.color not in UPPER_ROWS:
            return None
        needed, how = neighbors(sheet.layout, bonus), ""
        if crossing.dice and crossing.phase is Phase.COLOR:
            needed = [cell for cell in needed if cell.number in crossing.dice.sums(cell.color)]
            how = "With these dice, "
        if any(map(sheet.is_crossed, needed)):
            return None
        message = f"{how}{bonus} needs a cross on {' or '.join(map(str, needed))} first."
        return IllegalActionError("no-neighbor", message, {"neighbors": list(map(str, needed))})

    def score_count(self, tally: Tally, /) -> int:
        bonus = tally.sheet.crosses("RY" if tally.row < UPPER_ROWS["GB"] else "GB")
        return min(tally.crosses + bonus, MOST_CROSSES)


def big_points(**options: Any) -> Qwixx:
    """Qwixx with two bonus rows that score for both their neighbors."""
    return Qwixx(rules=[BigPoints()], **options)
