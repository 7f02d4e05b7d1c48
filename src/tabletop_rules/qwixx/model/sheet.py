"""One player's sheet."""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, final

import attrs

from tabletop_rules._support.wording import brief
from tabletop_rules.errors import OptionError
from tabletop_rules.qwixx.model.actions import Cross, QwixxAction
from tabletop_rules.qwixx.model.additions import Question
from tabletop_rules.qwixx.model.layout import CLASSIC, Layout
from tabletop_rules.qwixx.model.printed import CellSet, PrintedSheet, Row, rows_in
from tabletop_rules.qwixx.model.sheet_data import SheetData, blank_score_pad
from tabletop_rules.rule_parts.counter import Counter


def row_points(crosses: int) -> int:
    """Return what a row with so many crosses scores: 1, 3, 6, 10 and so on."""
    return crosses * (crosses + 1) // 2


@final
@attrs.frozen(init=False, repr=False)
class Sheet:
    """One player's sheet: part of a game's state, or on its own a score pad for real dice.

    A sheet is immutable: `cross`, `take_penalty` and `close_row` return a new one. A cell is
    given as a `Cross` or as text. A row is given by its number from 0, its name (`"red"`) or its
    letter; extra rows follow the layout's. An unknown row raises `OptionError`. An unknown cell
    raises as it does in a game: `NotationError` for text, `IllegalActionError` for a `Cross`.

    Args:
        layout: What is printed on the sheet.
        rules: Further rules. Those about the dice have no effect on a sheet that is used alone.

    Examples:
        >>> from tabletop_rules.qwixx import Sheet
        >>> sheet = Sheet().cross("red 3").cross("R5").take_penalty().close_row("blue")
        >>> sheet.crosses("red"), sheet.row_scores, sheet.score
        (2, (3, 0, 0, 0), -2)
    """

    _data: SheetData

    def __init__(self, layout: Layout = CLASSIC, rules: Sequence[Any] = ()) -> None:
        self.__attrs_init__(blank_score_pad(layout, rules))

    def __repr__(self) -> str:
        crossed = " ".join(
            str(cell) for cell in self.crossed_cells() for _ in range(self.times_crossed(cell))
        )
        rest = {"closed_rows": self.closed_rows, "counters": dict(self.counters)}
        shown = "".join(f", {name}={value}" for name, value in rest.items() if value)
        return f"Sheet(crossed={crossed!r}, penalties={self.penalties}{shown})"

    def __deepcopy__(self, memo: object) -> "Sheet":
        return self

    @property
    def _printed(self) -> PrintedSheet:
        return self._data.referee.printed

    @property
    def layout(self) -> Layout:
        """What is printed on the sheet, without any extra rows."""
        return self._data.referee.printed.layout

    @property
    def row_names(self) -> tuple[str, ...]:
        """The name of each row: the layout's, then any extra ones."""
        return tuple(row.name for row in self._printed.rows)

    @property
    def penalties(self) -> int:
        """The number of penalties taken."""
        return self._data.penalties

    @property
    def closed_rows(self) -> tuple[int, ...]:
        """The rows that this player has locked or that others have closed, in order."""
        closed = self._data.closed_rows
        return rows_in(closed) if closed else ()

    @property
    def open_rows(self) -> tuple[int, ...]:
        """The layout's other rows, in order."""
        every_row = (1 << len(self._printed.scored_rows)) - 1
        return rows_in(every_row & ~self._data.closed_rows)

    @property
    def counters(self) -> Mapping[str, int]:
        """The values of the rules' counters, by name. Read-only."""
        return self._data.referee.printed.named_counters(self._data.counters)

    @property
    def declared_counters(self) -> tuple[Counter, ...]:
        """The `Counter` objects behind `counters`, with their ranges and points."""
        return self._printed.counters

    @property
    def bitsets(self) -> tuple[int, int, int]:
        """For bots: the cells that are crossed, crossed twice and open, as sums of `bit_of`."""
        data = self._data
        return data.crossed, data.crossed_twice, data.open

    @property
    def row_scores(self) -> tuple[int, ...]:
        """The score of each row of the layout."""
        data = self._data
        counts = [data.referee.score_count(data, row) for row in self._printed.scored_rows]
        return tuple(map(row_points, counts))

    @property
    def score_lines(self) -> tuple[tuple[str, int], ...]:
        """The name and points of each line of the score: rows, penalties, then the rules'."""
        return tuple(self._data.referee.score_lines(self._data))

    @property
    def score(self) -> int:
        """The total so far, which is the sum of `score_lines`."""
        return sum([points for _, points in self._data.referee.score_lines(self._data)])

    @property
    def question(self) -> Question | None:
        """What a rule is asking this player, if anything."""
        return self._data.referee.question(self._data)

    @property
    def answers(self) -> tuple[QwixxAction, ...]:
        """The legal answers to `question`. In a game, ask the game for the actions instead."""
        return tuple(self._data.referee.answers(self._data))

    def cells(self, row: int | str | None = None) -> tuple[Cross, ...]:
        """Return all cells of a row or of the whole sheet, in reading order."""
        return self._select(self._printed.all_cells, row)

    def crossed_cells(self, row: int | str | None = None) -> tuple[Cross, ...]:
        """Return the crossed cells of a row or of the whole sheet, in reading order."""
        return self._select(self._data.crossed, row)

    def open_cells(self, row: int | str | None = None) -> tuple[Cross, ...]:
        """Return the cells that are not yet crossed or lost, in reading order."""
        return self._select(self._data.open, row)

    def crosses(self, row: int | str) -> int:
        """Count the crosses in a row, with second crosses and the one that a lock earns."""
        data = self._data
        return data.crosses(data.referee.printed.row(row))

    def lock_count(self, row: int | str) -> int:
        """Return how many crosses a row of the layout has toward its lock, as the rules count."""
        return self._data.referee.lock_count(self._data, self._scored_row(row))

    def score_count(self, row: int | str) -> int:
        """Return how many crosses a row of the layout scores, as the rules count."""
        return self._data.referee.score_count(self._data, self._scored_row(row))

    def can_lock(self, row: int | str) -> bool:
        """Return whether a row of the layout is open, and has enough crosses to be locked."""
        data, found = self._data, self._scored_row(row)
        return bool(data.open & found.lock_cells) and data.referee.can_lock(data, found)

    def row_of(self, cell: Cross | str) -> int:
        """Return the row that holds a cell, which may be an extra row."""
        return self._printed.cell(cell).row

    def bit_of(self, cell: Cross | str) -> int:
        """Return the power of two that stands for a cell in `bitsets`."""
        return self._printed.cell(cell).bit

    def skipped_by(self, cell: Cross | str) -> tuple[Cross, ...]:
        """Return the open cells left of a cell, which a cross on it would lose."""
        found = self._printed.cell(cell)
        line = self._printed.lines[found.home_row]
        return tuple(each.cross for each in line[: line.index(found)] if each.bit & self._data.open)

    def is_crossed(self, cell: Cross | str) -> bool:
        """Return whether a cell is crossed."""
        data = self._data
        return data.crossed & data.referee.printed.cell(cell).bit != 0

    def times_crossed(self, cell: Cross | str) -> int:
        """Return how many crosses a cell holds: 0, 1, or under some rules 2."""
        data, bit = self._data, self._printed.cell(cell).bit
        return bool(data.crossed & bit) + bool(data.crossed_twice & bit)

    def is_locked(self, row: int | str) -> bool:
        """Return whether this player locked a row."""
        return bool(self._data.crossed & self._printed.row(row).lock_cells)

    def cross(self, cell: Cross | str, *, white_sum: int | None = None) -> "Sheet":
        """Return the sheet with a cell crossed, and any that it forces.

        Args:
            cell: The cell.
            white_sum: The sum that this cross answers. The cell must then have that number, or
                be what a rule makes of it, such as a swap, which is then spent. Without it no
                dice are checked.

        Raises:
            NotationError: The text is not a cell of this sheet.
            IllegalActionError: The rules forbid the cross.
            OptionError: Two dice cannot make `white_sum`.
        """
        return sheet_of(self._data.referee.cross(self._data, self._printed.cell(cell), white_sum))

    def answer(self, answer: QwixxAction | str) -> "Sheet":
        """Return the sheet after an answer to its `question`, given as an action or as text.

        Raises:
            NotationError: The text is not an action of this sheet's rules.
            IllegalActionError: Nothing is being asked, or that is not among the `answers`.
        """
        return sheet_of(self._data.referee.answer(self._data, answer))

    def take_penalty(self) -> "Sheet":
        """Return the sheet with one more penalty.

        Raises:
            IllegalActionError: Every penalty box is full (`game-over`).
        """
        return sheet_of(self._data.referee.take_penalty(self._data))

    def close_row(self, row: int | str) -> "Sheet":
        """Return the sheet with a row closed by someone else's lock.

        If you lock the row in the same white phase, cross your cell first.

        Raises:
            OptionError: The layout has no such row.
        """
        return sheet_of(self._data.referee.close_row(self._data, self._scored_row(row)))

    def dump(self) -> dict[str, Any]:
        """Return what is written on the sheet, as plain JSON data. What is printed is left out."""
        return self._data.referee.dump(self._data)

    @staticmethod
    def load(data: Any, *, like: "Sheet | None" = None) -> "Sheet":
        """Return the sheet that `dump` wrote.

        Args:
            data: The JSON data.
            like: Any sheet with the same layout and rules, if those are not the base game's.

        Raises:
            InvalidStateError: The data is malformed, or does not fit that sheet.
        """
        if not isinstance(like, Sheet | None):
            raise OptionError(f"like must be a Sheet or None, not {brief(like)}.")
        return sheet_of(data_of(like or Sheet()).referee.load(data))

    def view(self) -> dict[str, Any]:
        """Describe the sheet as a game's view does. Its `actions` are those that are legal now."""
        return self._data.referee.view(self._data)

    def render_text(self, *, name: str = "Score") -> str:
        """Draw the sheet as plain text, under a heading."""
        return self._data.referee.text(self._data, str(name))

    def render_svg(self, *, name: str = "Score") -> str:
        """Draw the sheet as an SVG document. Each legal action carries `data-action`."""
        return self._data.referee.svg(self._data, str(name))

    def _repr_svg_(self) -> str:
        return self.render_svg()

    def _select(self, cells: CellSet, row: int | str | None) -> tuple[Cross, ...]:
        printed = self._data.referee.printed
        among = printed.all_cells if row is None else printed.row(row).all_cells
        return printed.in_reading_order(cells & among)

    def _scored_row(self, row: int | str) -> Row:
        found = self._printed.row(row)
        if not found.lock_cells:
            raise OptionError(f"{found.name} is an extra row, and those never close.")
        return found


def sheet_of(data: SheetData) -> Sheet:
    """Wrap a sheet's data in a `Sheet`. The constructor makes only blank sheets."""
    sheet = _new(Sheet)
    _set_data(sheet, data)
    return sheet


_new, _set_data = object.__new__, vars(Sheet)["_data"].__set__


data_of: Callable[[Sheet], SheetData] = operator.attrgetter("_data")
"""The one door to a sheet's data, for this package alone."""
