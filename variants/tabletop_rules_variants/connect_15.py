"""Qwixx 15, the Connect sheet: rolling a 1 and a 5 lets players cross extra fields in the rows."""

from collections.abc import Iterator
from typing import Any

import attrs

from tabletop_rules import IllegalActionError
from tabletop_rules.authoring import listing
from tabletop_rules.qwixx import (
    COLORS,
    Cross,
    ExtraRow,
    Offer,
    Qwixx,
    Refusal,
    Roll,
    Rule,
    Setup,
    Tally,
    Turn,
)

FOLLOWED = {"R": (3, 6, 10), "Y": (5, 7, 9), "G": (10, 6, 4), "B": (11, 8, 5)}
OTHER_OF_THE_PAIR = {1: 5, 5: 1}


def colors_given_by(dice: Roll) -> list[str]:
    """Return the colors whose extra fields may be crossed with this roll.

    A white 1 and a white 5 allow every color. Otherwise a color is allowed if its die and any
    other die show a 1 and a 5.
    """
    if set(dice.white) == {1, 5}:
        return list(COLORS)
    faces = dice.faces.values()
    return [color for color, face in dice.colored.items() if OTHER_OF_THE_PAIR.get(face) in faces]


@attrs.frozen
class Connect15(Rule):
    """Adds fields between the numbers, to cross instead of the white sum when dice show 1 and 5.

    A field is crossed in left-to-right order with the rest of its row and scores in that row. It
    does not count toward the crosses needed to lock the row.
    """

    def extra_rows(self, setup: Setup, /) -> Iterator[ExtraRow]:
        for color, numbers in FOLLOWED.items():
            fields = " ".join(f"{color}X{number}" for number in numbers)
            yield ExtraRow(fields, after=fields.replace("X", ""))

    def offers(self, turn: Turn, /) -> Iterator[Cross]:
        if turn.dice and turn.white_sum:
            for color in colors_given_by(turn.dice):
                yield from turn.sheet.open_cells(f"{color}X")

    def prompts(self, offer: Offer, /) -> Iterator[str]:
        if offer.offered:
            yield (
                "The dice show a 1 and a 5: in place of the white sum you may cross an extra "
                f"field, {listing(offer.offered)}. It scores in its row but does not count toward "
                "a lock, and the cells to its left are lost."
            )

    def legend(self, setup: Setup, /) -> Iterator[str]:
        yield (
            "In place of the white sum you may cross a field between the numbers: in any row if "
            "the white dice show 1 and 5, or in the row of a colored die that shows 1 and 5 with "
            "another die. A field scores in its row, but does not count toward a lock."
        )

    def explains(self, refusal: Refusal, /) -> IllegalActionError | None:
        color = refusal.cell.color.removesuffix("X")
        if refusal.code != "not-rolled" or color == refusal.cell.color or color not in COLORS:
            return None
        dice = f"on the white dice, or on the {COLORS[color]} die and another"
        message = f"{refusal.cell} needs a 1 and a 5 {dice}, in the white phase."
        return IllegalActionError(refusal.code, message)

    def score_count(self, tally: Tally, /) -> int:
        color = tally.sheet.layout.cells[tally.row][-1].color
        return tally.crosses + tally.sheet.crosses(f"{color}X")


def connect_15(**options: Any) -> Qwixx:
    """Qwixx with fields between the numbers, which a 1 and a 5 give."""
    return Qwixx(rules=[Connect15()], **options)
