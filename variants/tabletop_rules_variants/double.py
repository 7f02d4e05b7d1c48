"""Qwixx Double: two sheets on which a cell can hold two crosses."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import attrs

from tabletop_rules import NotationError, Option, OptionError
from tabletop_rules.authoring import brief, listing
from tabletop_rules.qwixx import (
    Cross,
    CrossAgain,
    Crossing,
    Effect,
    ForSeats,
    Layout,
    Offer,
    Qwixx,
    Rule,
    Setup,
    Tally,
    Turn,
    TurnRule,
)
from tabletop_rules_variants._fit import CELLS, one_for_each_seat

CROSSES_TO_LOCK = 7
MOST_CROSSES = 16
DOUBLES = (
    *(f"{color}{number}" for color in "RY" for number in (3, 5, 9, 11)),
    *(f"{color}{number}" for color in "GB" for number in (10, 8, 6, 4)),
)


class DoubleSheet(TurnRule):
    """Base class of sheets A and B. A lock needs 7 crosses, and a row scores at most 16 crosses."""

    def layout_for(self, setup: Setup, /) -> Layout:
        return attrs.evolve(setup.layout, crosses_to_lock=CROSSES_TO_LOCK)

    def score_count(self, tally: Tally, /) -> int:
        return min(tally.crosses, MOST_CROSSES)


@attrs.frozen
class SecondCrosses(DoubleSheet):
    """Sheet A: a row's rightmost crossed cell may be crossed again when its number is rolled."""

    def double_cells(self, setup: Setup, /) -> list[Cross]:
        return [cell for row in setup.layout.cells for cell in row]

    def reopens(self, turn: Turn, /) -> Iterator[Cross]:
        for row in turn.sheet.open_rows:
            yield from turn.sheet.crossed_cells(row)[-1:]

    def prompts(self, offer: Offer, /) -> Iterator[str]:
        if offer.offered:
            yield (
                f"You may cross {listing(offer.offered)} a second time instead, as the last cross "
                "in its row. That counts as one more cross, and loses no cell."
            )

    def legend(self, setup: Setup, /) -> Iterator[str]:
        yield (
            "When the last number that you crossed in a row is rolled again, you may cross it a "
            f"second time, in its small box. A row scores at most {MOST_CROSSES} crosses."
        )


def _cells(cells: Sequence[str]) -> tuple[str, ...]:
    if not isinstance(cells, list | tuple):
        raise OptionError(f'doubles must be a list such as ["R3", "G4"], not {brief(cells)}.')
    try:
        return tuple(dict.fromkeys(str(Cross.parse(cell)) for cell in cells))
    except NotationError as error:
        raise OptionError(f"In doubles, {error}") from None


@attrs.frozen
class DoubleCells(DoubleSheet):
    """Sheet B: crossing a marked cell counts as two crosses.

    Attributes:
        cells: The marked cells, such as `["R3", "G4"]`. Lock cells are not allowed.
    """

    cells: tuple[str, ...] = attrs.field(default=DOUBLES, converter=_cells)

    def check(self, setup: Setup, /) -> None:
        for cell in self.cells:
            if setup.layout.is_lock(cell):
                raise OptionError(f"{cell} locks its row, so it cannot be in doubles.")

    def double_cells(self, setup: Setup, /) -> tuple[str, ...]:
        return self.cells

    def marks(self, setup: Setup, /) -> list[tuple[str, str]]:
        return [(cell, "2x") for cell in self.cells]

    def prompts(self, offer: Offer, /) -> Iterator[str]:
        if doubles := [cell for cell in offer.cells if str(cell) in self.cells]:
            yield f"A cross on {listing(doubles)} counts twice."

    def legend(self, setup: Setup, /) -> Iterator[str]:
        yield (
            "A cross on a cell marked 2x counts twice: cross its small box too. A row scores at "
            f"most {MOST_CROSSES} crosses."
        )

    def after_cross(self, crossing: Crossing, /) -> Iterator[Effect]:
        if str(crossing.cell) in self.cells:
            yield CrossAgain(crossing.cell)


def _rules(usual: str, sheets: Sequence[str] | None, b: DoubleCells, players: int) -> list[Rule]:
    rules: dict[str, Rule] = {"A": SecondCrosses(), "B": b}
    if sheets is None:
        return [rules[usual]]
    letters = one_for_each_seat("sheets", sheets, rules, players)
    return [ForSeats([seat], rules[letter]) for seat, letter in enumerate(letters)]


_SHEETS = Option(
    "Sheets",
    "Each player's sheet, to mix the two kinds in one game.",
    choices={"A": "A: a second cross", "B": "B: cells that count twice"},
    length="per-seat",
)
_DOUBLES = Option("Double cells", "The cells that count twice on sheet B.", choices=CELLS)


def double_a(*, sheets: Annotated[Sequence[str] | None, _SHEETS] = None, **options: Any) -> Qwixx:
    """Qwixx in which a row's rightmost cross may be made a second time."""
    return Qwixx(rules=_rules("A", sheets, DoubleCells(), Qwixx(**options).players), **options)


def double_b(
    *,
    doubles: Annotated[Sequence[str] | None, _DOUBLES] = None,
    sheets: Annotated[Sequence[str] | None, _SHEETS] = None,
    **options: Any,
) -> Qwixx:
    """Qwixx with cells that give two crosses."""
    b = DoubleCells() if doubles is None else DoubleCells(doubles)
    return Qwixx(rules=_rules("B", sheets, b, Qwixx(**options).players), **options)
