"""`Layout`, which defines a sheet's rows, dice and penalties, and the base game's `CLASSIC`."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Final, final

import attrs

from tabletop_rules._support.validation import fields_of, items_of, plain_int, whole_number
from tabletop_rules._support.wording import brief, call_repr, listing
from tabletop_rules.core.options import Option
from tabletop_rules.errors import NotationError, OptionError
from tabletop_rules.qwixx.model.actions import COLORS, Cross

_ROWS = Option("Rows", "Two to four rows. A cell is a color's letter and a number, as in R7.")
_SIDES = Option("Sides of a die", "The highest face.", minimum=2, maximum=20)
_LOCK_CELLS = Option("Lock cells", "How many cells at the end of a row lock it.", minimum=1)
_TO_LOCK = Option(
    "Crosses to lock",
    "How many crosses a row needs before its lock, if the variant does not set that.",
    minimum=0,
)
_PENALTIES = Option("Penalty boxes", "The last one ends the game.", minimum=1, maximum=20)
_POINTS = Option("Penalty points", "What each penalty costs.", minimum=0, maximum=100)


def read_row(text: object) -> tuple[Cross, ...]:
    """Read a row that is written as `"R2 R3 R4"`."""
    if not isinstance(text, str) or not text.split():
        raise OptionError(f"A row is a text of cells, such as 'R2 R3 R4', not {brief(text)}.")
    try:
        return tuple(map(Cross.parse, text.split()))
    except NotationError as error:
        raise OptionError(f"In the row {brief(text)}, {error}") from None


def _rows(rows: Sequence[str]) -> tuple[str, ...]:
    return tuple(" ".join(map(str, read_row(row))) for row in items_of("rows", rows))


@final
@attrs.frozen(repr=False, cache_hash=True)
class Layout:
    """What is printed on a sheet, and the dice that go with it.

    A row is named for the color of its last cell, and locking it removes that die. There is a
    die for each color on the sheet.

    Attributes:
        rows: Two to four rows, each a text such as `"R2 R3 R4"`, that end in different colors.
        sides: The number of sides of each die, from 2 to 20.
        lock_cells: How many cells at the end of each row lock it.
        crosses_to_lock: How many crosses a row needs before a lock cell may be crossed.
        penalties: The number of penalty boxes. Filling them ends the game.
        penalty_points: What each penalty costs.

    Raises:
        OptionError: An argument is wrong, or a cell is unreadable, repeated or impossible to roll.

    Examples:
        >>> from tabletop_rules.qwixx import Layout
        >>> layout = Layout(["R2 R3 R4 R5", "B5 B4 B3 B2"], sides=3, crosses_to_lock=2)
        >>> layout.row_names, layout.row_of("B4"), layout.is_lock("B2")
        (('red', 'blue'), 1, True)
    """

    rows: Annotated[tuple[str, ...], _ROWS] = attrs.field(converter=_rows)
    sides: Annotated[int, _SIDES] = attrs.field(default=6, kw_only=True, converter=plain_int)
    lock_cells: Annotated[int, _LOCK_CELLS] = attrs.field(
        default=1, kw_only=True, converter=plain_int
    )
    crosses_to_lock: Annotated[int, _TO_LOCK] = attrs.field(
        default=5, kw_only=True, converter=plain_int
    )
    penalties: Annotated[int, _PENALTIES] = attrs.field(
        default=4, kw_only=True, converter=plain_int
    )
    penalty_points: Annotated[int, _POINTS] = attrs.field(
        default=5, kw_only=True, converter=plain_int
    )
    cells: tuple[tuple[Cross, ...], ...] = attrs.field(init=False, eq=False)
    """The cells of each row, from left to right."""

    @cells.default
    def _read(self) -> tuple[tuple[Cross, ...], ...]:
        return tuple(map(read_row, self.rows))

    def __attrs_post_init__(self) -> None:
        whole_number("sides", self.sides, 2, 20)
        whole_number("lock_cells", self.lock_cells, 1)
        whole_number("crosses_to_lock", self.crosses_to_lock, 0)
        whole_number("penalties", self.penalties, 1, 20)
        whole_number("penalty_points", self.penalty_points, 0, 100)
        self._check_cells()
        self._check_rows()

    def _check_cells(self) -> None:
        seen = set()
        for cell in (cell for row in self.cells for cell in row):
            if cell.color not in COLORS:
                raise OptionError(f"The cell {cell} has no die; use the color {listing(COLORS)}.")
            if not 2 <= cell.number <= 2 * self.sides:
                raise OptionError(
                    f"The cell {cell} can never be rolled: two dice of {self.sides} sides make "
                    f"2 to {2 * self.sides}."
                )
            if cell in seen:
                raise OptionError(f"The cell {cell} is on the sheet twice; each may appear once.")
            seen.add(cell)

    def _check_rows(self) -> None:
        if not 2 <= len(self.rows) <= len(COLORS):
            raise OptionError(f"A sheet has 2 to {len(COLORS)} rows, not {len(self.rows)}.")
        ends: dict[str, Cross] = {}
        for row in self.cells:
            last = row[-1]
            if len(row) < self.lock_cells + self.crosses_to_lock:
                raise OptionError(
                    f"The row that ends in {last} has {len(row)} cells, too few for "
                    f"crosses_to_lock={self.crosses_to_lock} and lock_cells={self.lock_cells}."
                )
            if ends.setdefault(last.color, last) != last:
                raise OptionError(
                    f"{ends[last.color]} and {last} both end a row. Each lock removes a different "
                    "die, so end each row in a different color."
                )

    def __repr__(self) -> str:
        return call_repr(self)

    @property
    def row_names(self) -> tuple[str, ...]:
        """The name of each row, such as `"red"`."""
        return tuple(COLORS[row[-1].color] for row in self.cells)

    def row_of(self, cell: Cross | str) -> int:
        """Return the row that holds a cell, counting from 0 at the top.

        Raises:
            OptionError: The layout has no such cell.
        """
        wanted = _as_cell(cell)
        for index, row in enumerate(self.cells):
            if wanted in row:
                return index
        raise OptionError(f"The sheet has no cell {wanted}.")

    def is_lock(self, cell: Cross | str) -> bool:
        """Return whether crossing a cell locks its row.

        Raises:
            OptionError: The layout has no such cell.
        """
        return _as_cell(cell) in self.cells[self.row_of(cell)][-self.lock_cells :]


def layout_from(value: Layout | Sequence[str] | Mapping[str, Any]) -> Layout:
    """Convert a `Layout`, a list of rows, or a dict of `Layout`'s arguments to a `Layout`."""
    if isinstance(value, Layout):
        return value
    if isinstance(value, list | tuple):
        return Layout(value)
    if isinstance(value, Mapping):
        keys = [field.name for field in attrs.fields(Layout) if field.init]
        return Layout(**{"rows": CLASSIC.rows, **fields_of("layout", value, [], keys, OptionError)})
    raise OptionError(
        "layout must be a Layout, a list of rows, or an object with Layout's arguments, "
        f"not {brief(value)}."
    )


def _as_cell(cell: Cross | str) -> Cross:
    try:
        return cell if isinstance(cell, Cross) else Cross.parse(cell)
    except NotationError as error:
        raise OptionError(str(error)) from None


CLASSIC: Final = Layout(
    [
        "R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 R12",
        "Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9 Y10 Y11 Y12",
        "G12 G11 G10 G9 G8 G7 G6 G5 G4 G3 G2",
        "B12 B11 B10 B9 B8 B7 B6 B5 B4 B3 B2",
    ]
)
"""The sheet of the base game."""
