"""Qwixx Bonus, sheet A: a boxed cell earns a cross in the next color of the bonus bar."""

from collections.abc import Iterator
from typing import Any

import attrs

from tabletop_rules.authoring import listing
from tabletop_rules.qwixx import (
    COLORS,
    Counter,
    Crossing,
    CrossNext,
    Effect,
    Offer,
    Qwixx,
    SetCounter,
    Setup,
    TurnRule,
)
from tabletop_rules_variants._fit import require_four_rows

BOXES = ("R3", "R6", "R9", "Y5", "Y8", "Y11", "G11", "G7", "G4", "B10", "B8", "B5")
BAR = ("R", "Y", "G", "B", "G", "R", "B", "Y", "R", "Y", "B", "G")
_UNLESS = "unless that would lock it with too few crosses"


@attrs.frozen
class BonusBar(TurnRule):
    """Crossing a boxed cell uses the bonus bar's next color, and crosses that row's next cell.

    The counter `bar` is the number of the bar's fields that have been used or skipped.
    """

    def check(self, setup: Setup, /) -> None:
        require_four_rows("The bonus bar", setup)

    def marks(self, setup: Setup, /) -> list[tuple[str, str]]:
        return [(cell, "+") for cell in BOXES]

    def counters(self, setup: Setup, /) -> Iterator[Counter]:
        yield Counter(
            "bar", len(BAR), labels=BAR, colors=BAR, lost_with_row=True, title="bonus bar", worth=0
        )

    def prompts(self, offer: Offer, /) -> Iterator[str]:
        sheet = offer.sheet
        boxes = [cell for cell in offer.cells if str(cell) in BOXES and not sheet.is_crossed(cell)]
        colors = [color for color in BAR[sheet.counters["bar"] :] if sheet.open_cells(color)]
        if boxes and colors:
            color = colors[0]
            # A box in that same row moves the row's next cell to the right.
            is_near_lock = len(sheet.open_cells(color)) <= sheet.layout.lock_cells or any(
                box.color == color for box in boxes
            )
            unless = f", {_UNLESS}" if is_near_lock else ""
            yield (
                f"A cross on {listing(boxes)} uses the bonus bar's next field, which also crosses "
                f"the next cell of the {COLORS[color]} row{unless}."
            )

    def legend(self, setup: Setup, /) -> Iterator[str]:
        yield (
            "When you cross a cell marked +, strike the next field of the bonus bar, and cross the "
            f"next cell of the row of that color, {_UNLESS}. "
            "Skip the fields of closed rows."
        )

    def after_cross(self, crossing: Crossing, /) -> Iterator[Effect]:
        sheet = crossing.sheet
        if str(crossing.cell) not in BOXES or sheet.times_crossed(crossing.cell) > 1:
            return
        for field in range(sheet.counters["bar"], len(BAR)):
            yield SetCounter("bar", field + 1)
            row_is_open = bool(sheet.open_cells(BAR[field]))
            if row_is_open:
                yield CrossNext(BAR[field])
                return


def bonus_a(**options: Any) -> Qwixx:
    """Qwixx with boxed cells that earn a cross in the next color of a bar."""
    return Qwixx(rules=[BonusBar()], **options)
