"""Qwixx Big Points: bonus rows whose crosses score in both neighbor rows."""

import collections
import functools
from collections.abc import Iterator
from typing import Any

import attrs

from tabletop_rules import IllegalActionError, OptionError
from tabletop_rules.authoring import listing
from tabletop_rules.qwixx import (
    Cross,
    Crossing,
    ExtraRow,
    Layout,
    Offer,
    Phase,
    Qwixx,
    Refusal,
    Rule,
    Setup,
    Sheet,
    Tally,
    Turn,
)

MOST_CROSSES = 15
UPPER_ROWS = {"RY": 0, "GB": 2}  # The index of the ordinary row above each bonus row.


@functools.lru_cache(maxsize=16)
def bonus_cells(layout: Layout) -> dict[object, list[tuple[int, Cross]]]:
    """Map each white sum, and each `(color, sum)`, to the ordinary cells that it rolls.

    A cell is given as its bit in `Sheet.bitsets`, with the bonus cell beside it.
    """
    sheet, found = Sheet(layout), collections.defaultdict[object, Any](list)
    for name, upper in UPPER_ROWS.items():
        for cell in (*sheet.cells(upper), *sheet.cells(upper + 1)):
            for roll in (cell.number, (cell.color, cell.number)):
                found[roll].append((sheet.bit_of(cell), Cross(name, cell.number)))
    return dict(found)


def neighbors(turn: Turn, bonus: Cross) -> list[Cross]:
    """Return the cells above and below `bonus`. In the color phase, omit any not rolled."""
    upper = UPPER_ROWS[bonus.color]
    rows = turn.sheet.layout.cells[upper : upper + 2]
    cells = [cell for row in rows for cell in row if cell.number == bonus.number]
    if turn.dice and turn.phase is Phase.COLOR:
        return [cell for cell in cells if cell.number in turn.dice.sums(cell.color)]
    return cells


def no_neighbor_error(turn: Turn, bonus: Cross) -> IllegalActionError:
    """Return the error for crossing a bonus cell that has no crossed neighbor."""
    needed = list(map(str, neighbors(turn, bonus)))
    how = "With these dice, " if turn.phase is Phase.COLOR else ""
    message = f"{how}{bonus} needs a cross on {' or '.join(needed)} first."
    return IllegalActionError("no-neighbor", message, {"neighbors": needed})


@attrs.frozen
class BigPoints(Rule):
    """Adds two bonus rows, each between two ordinary rows. A bonus cross scores in both of them.

    A player may cross a bonus cell when they have crossed the cell above or below it, and that
    cell's number is rolled again. The layout must have four rows. The upper two must have the same
    numbers in the same order, and so must the lower two.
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
        sheet, (first, second) = turn.sheet, turn.dice.white
        beside, (crossed, _, _) = bonus_cells(sheet.layout), sheet.bitsets
        rolls: list[object] = [first + second]
        if turn.phase != "white":
            colored = turn.dice.colored.items()
            rolls = [(color, face + white) for color, face in colored for white in (first, second)]
        for roll in rolls:
            for bit, bonus in beside.get(roll, ()):
                if crossed & bit:
                    yield bonus

    def forbids(self, crossing: Crossing, /) -> IllegalActionError | None:
        # A score pad or another rule can allow a bonus cell without the neighbor check in `offers`.
        bonus = crossing.cell
        if bonus.color not in UPPER_ROWS or crossing.offered_by is self:
            return None
        if any(map(crossing.sheet.is_crossed, neighbors(crossing, bonus))):
            return None
        return no_neighbor_error(crossing, bonus)

    def prompts(self, offer: Offer, /) -> Iterator[str]:
        if offer.offered:
            yield (
                f"You have crossed that number before, so you may cross the bonus cell "
                f"{listing(offer.offered)} instead. It scores in both rows beside it, and the "
                "bonus cells to its left are lost."
            )

    def legend(self, setup: Setup, /) -> Iterator[str]:
        yield (
            "When a cell that you have crossed is rolled again, you may cross the bonus cell "
            "beside it, from left to right. It scores in both rows, but does not count toward a "
            f"lock. A row scores at most {MOST_CROSSES} crosses."
        )

    def explains(self, refusal: Refusal, /) -> IllegalActionError | None:
        bonus = refusal.cell
        if refusal.code != "not-rolled" or bonus.color not in UPPER_ROWS:
            return None
        if refusal.phase is Phase.COLOR:
            was_rolled = bool(neighbors(refusal, bonus))
        else:
            was_rolled = bonus.number == refusal.white_sum
        return no_neighbor_error(refusal, bonus) if was_rolled else None

    def score_count(self, tally: Tally, /) -> int:
        bonus = tally.sheet.crosses("RY" if tally.row < UPPER_ROWS["GB"] else "GB")
        return min(tally.crosses + bonus, MOST_CROSSES)


def big_points(**options: Any) -> Qwixx:
    """Qwixx with two bonus rows that score for both their neighbors."""
    return Qwixx(rules=[BigPoints()], **options)
