"""Qwixx Connected, with steps: a staircase of cells that also scores as a fifth row."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import attrs

from tabletop_rules import Option, OptionError
from tabletop_rules.authoring import brief, listing
from tabletop_rules.qwixx import ForSeats, Offer, Qwixx, ReadOnlySheet, Setup, TurnRule, row_points
from tabletop_rules_variants._fit import one_for_each_seat

SHEETS = {
    "A": "Y2  G11 B10 G9 Y6 R7 Y8 G5 B4  G3  Y12",
    "B": "B12 G11 Y4  R5 Y6 G7 B6 G5 Y10 R11 Y12",
    "C": "G12 B11 G10 Y5 R6 Y7 G6 B5 G4  Y11 R12",
    "D": "Y2  R3  Y4  G9 B8 G7 Y8 R9 Y10 G3  B2",
    "E": "R2  Y3  G10 B9 G8 Y7 R8 Y9 G4  B3  G2",
}


@attrs.frozen
class Steps(TurnRule):
    """Marks a staircase of cells. Crosses on those cells score again, as if in a fifth row.

    Attributes:
        sheet: The sheet's letter, from `"A"` to `"E"`.
    """

    sheet: str = "A"

    def check(self, setup: Setup, /) -> None:
        if self.sheet not in [*SHEETS]:
            raise OptionError(f"A sheet of steps is a letter from A to E, not {brief(self.sheet)}.")

    def marks(self, setup: Setup, /) -> list[tuple[str, str]]:
        return [(cell, "s") for cell in SHEETS[self.sheet].split()]

    def prompts(self, offer: Offer, /) -> Iterator[str]:
        if steps := [cell for cell in offer.cells if str(cell) in SHEETS[self.sheet].split()]:
            yield f"A cross on {listing(steps)} is on your steps, which score as a fifth row."

    def legend(self, setup: Setup, /) -> Iterator[str]:
        yield f"Sheet {self.sheet}. Crosses on the cells marked s score again, as a fifth row."

    def score_lines(self, sheet: ReadOnlySheet, /) -> Iterator[tuple[str, int]]:
        yield "steps", row_points(sum(map(sheet.is_crossed, SHEETS[self.sheet].split())))


_SHEETS = Option(
    "Sheets",
    "Each player's sheet. The sheets have different steps. Otherwise they are dealt from A on.",
    choices={letter: f"Sheet {letter}" for letter in SHEETS},
    length="per-seat",
)


def connected_steps(
    *, sheets: Annotated[Sequence[str] | None, _SHEETS] = None, **options: Any
) -> Qwixx:
    """Qwixx with a staircase of cells on each sheet that scores as a fifth row."""
    letters = one_for_each_seat("sheets", sheets, SHEETS, Qwixx(**options).players)
    rules = [ForSeats([seat], Steps(letter)) for seat, letter in enumerate(letters)]
    return Qwixx(rules=rules, **options)
