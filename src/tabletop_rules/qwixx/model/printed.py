"""`PrintedSheet`: the cells and rows of a blank sheet, as lookup tables and bitmasks."""

import functools
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import TypeAlias

import attrs

from tabletop_rules._support.validation import as_int, whole_number
from tabletop_rules._support.wording import brief, listing
from tabletop_rules.core.passing import PASS, Pass
from tabletop_rules.errors import IllegalActionError, NotationError, OptionError
from tabletop_rules.qwixx.model.actions import COLORS, Cross, Roll, cell_facts, text_of
from tabletop_rules.qwixx.model.additions import ExtraRow
from tabletop_rules.qwixx.model.layout import Layout, read_row
from tabletop_rules.rule_parts.counter import Counter
from tabletop_rules.rule_parts.hooks import require_unique

# A bitmask of cells. Each color has a block of bits indexed by number, whatever the layout, so a
# shift finds the cells that match a roll. The cells of extra rows come after these blocks.
CellSet: TypeAlias = int
# A bitmask of rows. Bit 0 is the top row.
RowSet: TypeAlias = int


@functools.cache
def rows_in(rows: RowSet) -> tuple[int, ...]:
    """Return the row numbers in a set of rows."""
    return tuple(row for row in range(rows.bit_length()) if rows >> row & 1)


@attrs.frozen(kw_only=True)
class Cell:
    """A cell and its place on the sheet."""

    cross: Cross
    bit: CellSet
    row: int
    home_row: int  # Same as `row`, unless `ExtraRow.after` inserted the cell into another row.
    column: int
    is_lock: bool
    passes: CellSet  # The cells that can no longer be chosen once it is crossed.


@attrs.frozen(kw_only=True)
class Row:
    """A row of the layout, or an extra one."""

    index: int
    name: str
    cells: tuple[Cell, ...]
    all_cells: CellSet
    lock_cells: CellSet  # Empty in an extra row.


class PrintedSheet:
    """A blank sheet: a layout, with the rows, counters and marks that rules add to it."""

    def __init__(
        self,
        layout: Layout,
        extra_rows: Sequence[ExtraRow],
        counters: Sequence[Counter],
        marks: Iterable[tuple[object, ...]] = (),
        double_cells: Iterable[object] = (),
    ) -> None:
        self.layout, self.counters = layout, tuple(counters)
        self._bits_per_color = 2 * layout.sides + 1
        zeros = [1 << color * self._bits_per_color for color in range(len(COLORS))]
        self._zero_of_each_color = sum(zeros)
        faces = range(1, layout.sides + 1)
        self._bit_of_face: list[dict[int | None, CellSet]] = [
            {None: 0, **{face: zero << face for face in faces}} for zero in zeros
        ]
        self.rows = tuple(self._rows(extra_rows))
        # For each row, its cells as they are printed, with those of any extra row inside it.
        self.lines = [list(row.cells) for row in self.rows]
        for row, extra in zip(self.rows[len(layout.rows) :], extra_rows, strict=True):
            if extra.after is not None:
                self._put_inside(row, extra.after)
        self.scored_rows = self.rows[: len(layout.rows)]
        self.drawn_rows = self._drawing_order(extra_rows)
        by_letter = {row.cells[-1].cross.color: row for row in reversed(self.scored_rows)}
        self._rows_by_name = by_letter | {row.name: row for row in self.rows}
        self.cells = tuple(cell for row in self.rows for cell in row.cells)
        self.by_text = {str(cell.cross): cell for cell in self.cells}
        self.by_bit = {cell.bit: cell for cell in self.cells}
        self.all_cells = sum(self.by_bit)
        self.lock_cells = sum(row.lock_cells for row in self.rows)
        self.counter_names = tuple(counter.name for counter in self.counters)
        # A few hundred sets of legal cells cover most positions, so cache their action tuples.
        self.crosses_and_pass = functools.lru_cache(maxsize=1024)(self._crosses_and_pass)
        # On a cache miss, the tuple is joined from cached parts: one per color, one for extra rows.
        self._crosses_of_a_block = functools.lru_cache(maxsize=512)(self._crosses_in)
        self._blocks = [(zero << self._bits_per_color) - zero for zero in zeros]
        self._blocks.append(self.all_cells & ~sum(self._blocks))
        self.cells_in = functools.lru_cache(maxsize=1024)(self._cells_in)
        self.named_counters = functools.lru_cache(maxsize=256)(self._named_counters)
        self.in_reading_order = functools.lru_cache(maxsize=1024)(self._in_reading_order)

        require_unique("cell", (str(cell.cross) for cell in self.cells))
        require_unique("row", (row.name for row in self.rows))
        self.marks: dict[CellSet, list[str]] = {}
        for pair in marks:
            self._add_mark(pair)
        doubles = {self._declared_cell(cell, "doubles").bit for cell in double_cells}
        self.double_cells = sum(doubles) & ~self.lock_cells

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PrintedSheet) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self.layout.rows)

    def _content(self) -> tuple[object, ...]:
        return (
            self.layout,
            [*self.by_text],
            self.counters,
            self.marks,
            self.double_cells,
            self.lines,
        )

    def _rows(self, extra_rows: Sequence[ExtraRow]) -> Iterator[Row]:
        layout = self.layout
        for index, crosses in enumerate(layout.cells):
            places = ([*COLORS].index(c.color) * self._bits_per_color + c.number for c in crosses)
            yield _row(index, layout.row_names[index], crosses, places, layout.lock_cells)
        spare_places = itertools.count(len(COLORS) * self._bits_per_color)
        for index, extra in enumerate(extra_rows, len(layout.rows)):
            crosses = _read_extra_row(extra.cells)
            yield _row(index, crosses[0].color, crosses, spare_places, lock_cells=0)

    def _put_inside(self, extra: Row, after: str) -> None:
        """Insert an extra row's cells into a row of the layout, each behind its cell in `after`."""
        anchors, rows = read_row(after), self.layout.cells
        unlocking = (set(row[: -self.layout.lock_cells]) for row in rows)
        home = next((row for row, cells in enumerate(unlocking) if cells >= set(anchors)), None)
        if home is None or len(anchors) != len(extra.cells):
            raise OptionError(
                f"The row {extra.name} needs one cell to follow for each of its own, all in one "
                f"row and none a lock cell, not {brief(after)}."
            )
        line, self.lines[extra.index] = self.lines[home], []
        for cell, anchor in reversed([*zip(extra.cells, anchors, strict=True)]):
            line.insert([each.cross for each in line].index(anchor) + 1, cell)
        bits = [cell.bit for cell in line]
        for place, cell in enumerate(line):
            passes = sum(bits if cell.is_lock else bits[: place + 1])
            line[place] = attrs.evolve(cell, home_row=home, passes=passes)
        moved = {cell.bit: cell for cell in line}
        self.rows = tuple(
            attrs.evolve(row, cells=tuple(moved.get(cell.bit, cell) for cell in row.cells))
            for row in self.rows
        )

    def _drawing_order(self, extra_rows: Sequence[ExtraRow]) -> tuple[Row, ...]:
        last = len(self.scored_rows) - 1
        below = [
            last if extra.below is None else whole_number("below", extra.below, 0, last)
            for extra in extra_rows
        ]
        places = [*range(last + 1), *below]
        drawn = (row for row in self.rows if self.lines[row.index])
        return tuple(sorted(drawn, key=lambda row: places[row.index]))

    def _add_mark(self, pair: tuple[object, ...]) -> None:
        if len(pair) != 2:
            raise OptionError(f"marks must give a cell and its mark, not {brief(pair)}.")
        cross, mark = pair
        if not 1 <= len(str(mark)) <= 2:
            raise OptionError(f"A mark is one or two characters, not {brief(mark)}.")
        self.marks.setdefault(self._declared_cell(cross, "marks").bit, []).append(str(mark))

    def _declared_cell(self, cell: object, verb: str) -> Cell:
        try:
            return self.cell(cell)
        except (NotationError, IllegalActionError) as error:
            raise OptionError(f"A rule {verb} a cell that is not there. {error}") from None

    def white_sum_cells(self, dice: Roll) -> CellSet:
        """Return the white sum's bit in each color. Bits may be set for cells not on the sheet."""
        first, second = dice.white
        return self._zero_of_each_color << first + second

    def color_sum_cells(self, dice: Roll) -> CellSet:
        """Return the bits of all white-plus-color sums, including cells not on the sheet."""
        red, yellow, green, blue = self._bit_of_face
        faces = red[dice.red] | yellow[dice.yellow] | green[dice.green] | blue[dice.blue]
        first, second = dice.white
        return faces << first | faces << second

    def _cells_in(self, cells: CellSet) -> tuple[Cell, ...]:
        """Return a set's cells by color, then number."""
        found = []
        while cells:
            rest = cells & cells - 1
            found.append(self.by_bit[cells ^ rest])
            cells = rest
        return tuple(found)

    def _crosses_and_pass(self, cells: CellSet) -> tuple[Cross | Pass, ...]:
        crosses: tuple[Cross, ...] = ()
        for block in self._blocks:
            if part := cells & block:
                crosses += self._crosses_of_a_block(part)
        return (*crosses, PASS)

    def _crosses_in(self, cells: CellSet) -> tuple[Cross, ...]:
        return tuple([cell.cross for cell in self.cells_in(cells)])

    def _named_counters(self, values: tuple[int, ...]) -> Mapping[str, int]:
        return MappingProxyType(dict(zip(self.counter_names, values, strict=True)))

    def _in_reading_order(self, cells: CellSet) -> tuple[Cross, ...]:
        return tuple([cell.cross for cell in self.cells if cell.bit & cells])

    def cell(self, cell: object) -> Cell:
        """Find a cell that is given as a `Cross` or as text."""
        if type(cell) is str and (found := self.by_text.get(cell)):
            return found
        if type(cell) is Cross and (found := self.by_text.get(text_of(cell))):
            return found
        if not isinstance(cell, (Cross, str)):
            message = f"{brief(cell)} is not a cell; give a Cross, or text such as 'R7'."
            raise IllegalActionError("not-an-action", message)
        if found := self.by_text.get(str(cell)):
            return found
        if isinstance(cell, Cross):
            raise IllegalActionError("not-an-action", self.why_missing(cell), {"cell": str(cell)})
        cross = Cross.parse(cell)
        if found := self.by_text.get(str(cross)):
            return found
        raise NotationError(self.why_missing(cross), code="unknown-cell", details=cell_facts(cross))

    def why_missing(self, cross: Cross) -> str:
        """Return the error message for a cell that is not on the sheet."""
        numbers = [cell.cross.number for cell in self.cells if cell.cross.color == cross.color]
        if numbers:
            known = f"its {cross.color} cells lie between {min(numbers)} and {max(numbers)}"
        else:
            colors = dict.fromkeys(cell.cross.color for cell in self.cells)
            known = f"its cells start with {listing(colors)}"
        return f"The sheet has no cell {cross}; {known}."

    def row(self, row: object) -> Row:
        """Find a row that is given by its number, its name or its color's letter."""
        if type(row) is int and 0 <= row < len(self.rows):  # A fast path, as bots call this often.
            return self.rows[row]
        if isinstance(row, str):
            if row in self._rows_by_name:
                return self._rows_by_name[row]
            for each in self.rows:
                if row.strip().lower() == each.name.lower():
                    return each
            for each in self.scored_rows:
                if row.strip().upper() == each.cells[-1].cross.color:
                    return each
        elif (index := as_int(row)) is not None and 0 <= index < len(self.rows):
            return self.rows[index]
        names = listing(repr(each.name) for each in self.rows)
        raise OptionError(f"A row is {names}, or 0 to {len(self.rows) - 1}, not {brief(row)}.")


def _row(
    index: int, name: str, crosses: Sequence[Cross], places: Iterator[int], lock_cells: int
) -> Row:
    bits = [1 << next(places) for _ in crosses]
    first_lock = len(crosses) - lock_cells
    cells = tuple(
        Cell(
            cross=cross,
            bit=bits[column],
            row=index,
            home_row=index,
            column=column,
            is_lock=column >= first_lock,
            passes=sum(bits if column >= first_lock else bits[: column + 1]),
        )
        for column, cross in enumerate(crosses)
    )
    return Row(
        index=index, name=name, cells=cells, all_cells=sum(bits), lock_cells=sum(bits[first_lock:])
    )


def _read_extra_row(text: str) -> tuple[Cross, ...]:
    naming = "An extra row's cells start with up to three letters, other than W, R, Y, G or B."
    try:
        cells = read_row(text)
    except OptionError as error:
        raise OptionError(f"{error} {naming}") from None
    if colored := [cell for cell in cells if cell.color in COLORS]:
        raise OptionError(f"{colored[0]} belongs in the layout. {naming}")
    return cells
