"""A player's sheet: its marks, its score, and the read-only form that rules' hooks are given."""

import operator
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, final

import attrs

from tabletop_rules._support.frozen import quick_constructor
from tabletop_rules._support.validation import as_int
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import OptionError
from tabletop_rules.qwixx.model.actions import Cross
from tabletop_rules.qwixx.model.additions import Question
from tabletop_rules.qwixx.model.effects import Ask, Effect
from tabletop_rules.qwixx.model.layout import Layout
from tabletop_rules.qwixx.model.printed import Cell, CellSet, PrintedSheet, Row, RowSet, rows_in
from tabletop_rules.rule_parts.counter import Counter, is_scored, points_at
from tabletop_rules.rule_parts.hooks import as_iterable, rule_error

_new = object.__new__


class SheetOwner:
    """The per-seat data that is needed to score a sheet. The engine's `Seat` subclasses it."""

    seat: int
    printed: PrintedSheet
    questions: Mapping[str, Question]
    # The seat's rules that override the hook of each name.
    lock_count: tuple[Any, ...]
    score_count: tuple[Any, ...]
    score_lines: tuple[Any, ...]


@attrs.define(unsafe_hash=True)
class SheetData:
    """The data inside a `Sheet`. Instances are shared, so mutate only a fresh `copy()`."""

    owner: SheetOwner
    counters: tuple[int, ...]
    open: CellSet = attrs.field(eq=False)  # Right of the crosses, in rows that are not closed.
    crossed: CellSet = 0
    crossed_twice: CellSet = 0
    struck: CellSet = 0
    closed_rows: RowSet = 0  # Locked by this player, or closed for everyone.
    penalties: int = 0
    pending: tuple[Effect, ...] = ()  # This seat's queue of effects.
    held: tuple[Effect, ...] = ()  # Effects that are postponed until the white phase ends.

    def copy(self) -> "SheetData":
        """Return a copy that is safe to mutate."""
        # Field by field, which is quicker than the constructor.
        copy = _new(SheetData)
        copy.owner = self.owner
        copy.counters = self.counters
        copy.open = self.open
        copy.crossed = self.crossed
        copy.crossed_twice = self.crossed_twice
        copy.struck = self.struck
        copy.closed_rows = self.closed_rows
        copy.penalties = self.penalties
        copy.pending = self.pending
        copy.held = self.held
        return copy

    def add_cross(self, cell: Cell) -> None:
        """Write a cell's first or second cross, without checking that it is legal."""
        self.crossed_twice |= self.crossed & cell.bit
        self.crossed |= cell.bit
        self.open &= ~cell.passes
        if cell.is_lock:
            self.closed_rows |= 1 << cell.row

    def close_rows(self, rows: RowSet) -> None:
        """Mark `rows` as closed, and remove their cells from `open`."""
        self.closed_rows |= rows
        for row in rows_in(rows):
            self.open &= ~self.owner.printed.rows[row].cells[-1].passes

    def strike_out(self, cell: Cell) -> None:
        """Block a cell permanently, unless it is already crossed."""
        self.struck |= cell.bit & ~self.crossed
        self.open &= ~cell.bit

    def crosses_in_cells(self, row: Row) -> int:
        """Count a row's crosses, excluding the extra cross for locking it."""
        crosses = (self.crossed & row.all_cells).bit_count()
        if self.crossed_twice:
            crosses += (self.crossed_twice & row.all_cells).bit_count()
        return crosses

    def crosses(self, row: Row) -> int:
        """Count a row's crosses, including the extra cross for locking it."""
        crossed = self.crossed & row.all_cells
        crosses = crossed.bit_count() + (crossed & row.lock_cells != 0)
        return (
            crosses + (self.crossed_twice & crossed).bit_count() if self.crossed_twice else crosses
        )


def row_points(crosses: int) -> int:
    """Return the points for a row with this number of crosses: 1, 3, 6, 10 and so on."""
    return crosses * (crosses + 1) // 2


@attrs.frozen(init=False, repr=False, eq=False)
class ReadOnlySheet:
    """One player's sheet, as a rule's hooks see it. It is the base class of `Sheet`.

    A cell is given as a `Cross` or as text. A row is given by its number from 0, its name
    (`"red"`) or its letter; extra rows follow the layout's. An unknown row raises `OptionError`.
    An unknown cell raises `NotationError` if given as text, and `IllegalActionError` as a `Cross`.
    """

    _data: SheetData

    def __eq__(self, other: object) -> bool:
        return self._data == other._data if isinstance(other, ReadOnlySheet) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._data)

    def __repr__(self) -> str:
        crossed = " ".join(
            str(cell) for cell in self.crossed_cells() for _ in range(self.times_crossed(cell))
        )
        rest = {"closed_rows": self.closed_rows, "counters": dict(self.counters)}
        shown = "".join(f", {name}={value}" for name, value in rest.items() if value)
        return f"Sheet(crossed={crossed!r}, penalties={self.penalties}{shown})"

    def __deepcopy__(self, memo: object) -> "ReadOnlySheet":
        return self

    @property
    def _printed(self) -> PrintedSheet:
        return self._data.owner.printed

    @property
    def layout(self) -> Layout:
        """What is printed on the sheet, without any extra rows."""
        return self._data.owner.printed.layout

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
        """The numbers of the layout's rows that are not in `closed_rows`, in order."""
        every_row = (1 << len(self._printed.scored_rows)) - 1
        return rows_in(every_row & ~self._data.closed_rows)

    @property
    def counters(self) -> Mapping[str, int]:
        """The values of the rules' counters, by name. Read-only."""
        return self._data.owner.printed.named_counters(self._data.counters)

    @property
    def declared_counters(self) -> tuple[Counter, ...]:
        """The `Counter` objects behind `counters`, with their ranges and points."""
        return self._printed.counters

    @property
    def bitsets(self) -> tuple[int, int, int]:
        """Bitmasks of the crossed, twice-crossed and open cells, for bots. See `bit_of`."""
        data = self._data
        return data.crossed, data.crossed_twice, data.open

    @property
    def row_scores(self) -> tuple[int, ...]:
        """The score of each row of the layout."""
        data = self._data
        counts = [score_count(data, row) for row in self._printed.scored_rows]
        return tuple(map(row_points, counts))

    @property
    def score_lines(self) -> tuple[tuple[str, int], ...]:
        """The name and points of each line of the score: rows, penalties, then the rules'."""
        return tuple(score_lines(self._data))

    @property
    def score(self) -> int:
        """The total so far, which is the sum of `score_lines`."""
        return sum([points for _, points in score_lines(self._data)])

    @property
    def question(self) -> Question | None:
        """The question that this player must answer now, or `None`."""
        pending = self._data.pending
        if pending and isinstance(ask := pending[0], Ask):
            return self._data.owner.questions[ask.question]
        return None

    def cells(self, row: int | str | None = None) -> tuple[Cross, ...]:
        """Return all cells of a row or of the whole sheet, in reading order."""
        return self._select(self._printed.all_cells, row)

    def crossed_cells(self, row: int | str | None = None) -> tuple[Cross, ...]:
        """Return the crossed cells of a row or of the whole sheet, in reading order."""
        return self._select(self._data.crossed, row)

    def open_cells(self, row: int | str | None = None) -> tuple[Cross, ...]:
        """Return the cells not yet crossed, skipped, struck out or closed, in reading order."""
        return self._select(self._data.open, row)

    def crosses(self, row: int | str) -> int:
        """Count a row's crosses, including second crosses and the extra cross for locking it."""
        data = self._data
        return data.crosses(data.owner.printed.row(row))

    def lock_count(self, row: int | str) -> int:
        """Return how many crosses count toward locking a row, after any `lock_count` hooks."""
        return lock_count(self._data, self._scored_row(row))

    def score_count(self, row: int | str) -> int:
        """Return how many crosses a row of the layout scores, after any `score_count` hooks."""
        return score_count(self._data, self._scored_row(row))

    def can_lock(self, row: int | str) -> bool:
        """Return whether a row of the layout is open, and has enough crosses to be locked."""
        data, found = self._data, self._scored_row(row)
        return bool(data.open & found.lock_cells) and can_lock(data, found)

    def row_of(self, cell: Cross | str) -> int:
        """Return the row that holds a cell, which may be an extra row."""
        return self._printed.cell(cell).row

    def bit_of(self, cell: Cross | str) -> int:
        """Return the power of two that stands for a cell in `bitsets`."""
        return self._printed.cell(cell).bit

    def skipped_by(self, cell: Cross | str) -> tuple[Cross, ...]:
        """Return the open cells to the left of `cell`, which crossing it would skip."""
        found = self._printed.cell(cell)
        line = self._printed.lines[found.home_row]
        return tuple(each.cross for each in line[: line.index(found)] if each.bit & self._data.open)

    def is_crossed(self, cell: Cross | str) -> bool:
        """Return whether a cell is crossed."""
        data = self._data
        return data.crossed & data.owner.printed.cell(cell).bit != 0

    def times_crossed(self, cell: Cross | str) -> int:
        """Return how many crosses a cell holds: 0, 1, or under some rules 2."""
        data, bit = self._data, self._printed.cell(cell).bit
        return bool(data.crossed & bit) + bool(data.crossed_twice & bit)

    def is_locked(self, row: int | str) -> bool:
        """Return whether this player locked a row."""
        return bool(self._data.crossed & self._printed.row(row).lock_cells)

    def _select(self, cells: CellSet, row: int | str | None) -> tuple[Cross, ...]:
        printed = self._data.owner.printed
        among = printed.all_cells if row is None else printed.row(row).all_cells
        return printed.in_reading_order(cells & among)

    def _scored_row(self, row: int | str) -> Row:
        found = self._printed.row(row)
        if not found.lock_cells:
            raise OptionError(f"{found.name} is an extra row, and those never close.")
        return found


def read_only(data: SheetData) -> ReadOnlySheet:
    """Wrap a sheet's data for a hook. This is quicker than a frozen class's `__init__`."""
    sheet = ReadOnlySheet()
    set_data(sheet, data)
    return sheet


set_data: Callable[[ReadOnlySheet, SheetData], None] = vars(ReadOnlySheet)["_data"].__set__
data_of: Callable[[ReadOnlySheet], SheetData] = operator.attrgetter("_data")
"""Returns the `SheetData` inside a sheet. Only this package may use it."""


@final
@attrs.frozen
class Tally:
    """The argument of the `lock_count` and `score_count` hooks: a row and its count so far.

    Attributes:
        sheet: The sheet.
        seat: The sheet's seat.
        row: The row, counting from 0 at the top.
        crosses: The base game's count, after the hooks of any earlier rules have changed it.
    """

    sheet: ReadOnlySheet
    seat: int
    row: int
    crosses: int


_tally = quick_constructor(Tally)


def lock_count(sheet: SheetData, row: Row) -> int:
    """Return how many crosses a row has toward its lock."""
    crosses = sheet.crosses_in_cells(row)
    for rule in sheet.owner.lock_count:
        tally = _tally(read_only(sheet), sheet.owner.seat, row.index, crosses)
        crosses = _checked_count(rule, rule.lock_count(tally))
    return crosses


def can_lock(sheet: SheetData, row: Row) -> bool:
    """Return whether a row has enough crosses to be locked."""
    return lock_count(sheet, row) >= sheet.owner.printed.layout.crosses_to_lock


def score_count(sheet: SheetData, row: Row) -> int:
    """Return how many crosses a row scores."""
    crosses = sheet.crosses(row)
    for rule in sheet.owner.score_count:
        tally = _tally(read_only(sheet), sheet.owner.seat, row.index, crosses)
        crosses = _checked_count(rule, rule.score_count(tally))
    return max(crosses, 0)


def score_lines(sheet: SheetData) -> list[tuple[str, int]]:
    """Return the name and points of the rows, the penalties, and the lines that rules add."""
    owner, printed = sheet.owner, sheet.owner.printed
    count = partial(score_count, sheet) if owner.score_count else sheet.crosses
    lines = [(row.name, row_points(count(row))) for row in printed.scored_rows]
    lines.append(("penalties", -sheet.penalties * printed.layout.penalty_points))
    for counter, value in zip(printed.counters, sheet.counters, strict=True):
        if is_scored(counter):
            lines.append((counter.name, points_at(counter, value)))
    for rule in owner.score_lines:
        lines += _checked_lines(rule, rule.score_lines(read_only(sheet)))
    return lines


def _checked_count(rule: object, count: object) -> int:
    """Return the result of `lock_count` or `score_count` as an int, or raise `PluginError`."""
    if (number := as_int(count)) is None:
        raise rule_error(rule, f"must count in whole numbers, not {brief(count)}.")
    return number


def _checked_lines(rule: object, lines: object) -> Iterator[tuple[str, int]]:
    """Yield the (name, points) pairs from a `score_lines` hook, or raise `PluginError`."""
    for line in as_iterable(lines):
        match line:
            case (str(name), points) if (number := as_int(points)) is not None:
                yield name, number
            case _:
                raise rule_error(rule, f"must score a name and a whole number, not {brief(line)}.")
