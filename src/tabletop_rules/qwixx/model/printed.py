"""A layout and its rules, worked into tables: the blank form that every sheet is a copy of.

A set of cells is an integer. A colored cell's bit is `color's shift + number`, wherever the cell
is printed, so the cells that a roll reaches are found by shifting. Extra cells follow.
"""

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import attrs

from tabletop_rules._support.validation import as_int, seats_from, whole_number
from tabletop_rules._support.wording import brief, listing
from tabletop_rules.errors import IllegalActionError, NotationError, OptionError, PluginError
from tabletop_rules.qwixx.model.actions import COLORS, Cross, Roll
from tabletop_rules.qwixx.model.dice import Rolls, rolls_of
from tabletop_rules.qwixx.model.layout import Layout, read_row
from tabletop_rules.qwixx.rules.checks import check_fit, collect, one_or_many, overriding
from tabletop_rules.qwixx.rules.rule import Counter, ExtraRow, Rule, Setup


@attrs.frozen
class Cell:
    """A cell and its place on the sheet."""

    cross: Cross
    index: int  # In reading order, extra rows last. This is its action id.
    bit: int
    row: int
    column: int
    is_lock: bool
    spends: int  # The cells that can no longer be chosen once it is crossed.


@attrs.frozen(cache_hash=True)
class Row:
    """A row of the layout, or an extra one."""

    index: int
    name: str
    cells: tuple[Cell, ...]
    bits: int
    lock_bits: int


class Form:
    """The cells, rows, counters and rolls of one layout with its rules."""

    def __init__(
        self, layout: Layout, rules: tuple[Rule, ...], players: int, ends_at_once: bool
    ) -> None:
        self.ends_at_once = ends_at_once
        self.layout, self.rules, self.players = layout, rules, players
        self.answering_order = [tuple(seats_from(active, players)) for active in range(players)]
        setup = Setup(layout, players)
        for rule in rules:
            check_fit(rule, setup)

        extras = collect(rules, "extra_rows", setup, ExtraRow)
        self._stride = 2 * layout.sides + 1
        self._each_color = sum(1 << color * self._stride for color in range(len(COLORS)))
        self.rows = tuple(self._rows(extras))
        self.scored_rows = self.rows[: len(layout.rows)]
        self.drawn_rows = self._drawing_order(extras)
        self.cells = tuple(cell for row in self.rows for cell in row.cells)
        self.by_text = {str(cell.cross): cell for cell in self.cells}
        self.by_bit = {cell.bit: cell for cell in self.cells}
        # A few hundred sets of legal cells make up most of play.
        self.crosses_in = functools.lru_cache(maxsize=1024)(self._crosses_in)
        self.everything = sum(self.by_bit)
        self.lock_bits = sum(row.lock_bits for row in self.rows)
        # Indexed by the set of closed rows.
        self.rolls = tuple(map(self._rolls, range(1 << len(layout.rows))))

        self.counters: tuple[Counter, ...] = collect(rules, "counters", setup, Counter)
        _refuse_repeats("counter", (counter.name for counter in self.counters))
        _refuse_repeats("cell", (str(cell.cross) for cell in self.cells))
        _refuse_repeats("row", (row.name for row in self.rows))
        self.marks: dict[int, list[str]] = {}
        for pair in collect(rules, "marks", setup, tuple):
            if len(pair) != 2:
                raise OptionError(f"marks must give a cell and its mark, not {brief(pair)}.")
            cross, mark = pair
            if not 1 <= len(str(mark)) <= 2:
                raise OptionError(f"A mark is one or two characters, not {brief(mark)}.")
            try:
                self.marks.setdefault(self.cell(cross).bit, []).append(str(mark))
            except (NotationError, IllegalActionError) as error:
                raise OptionError(f"A rule marks a cell that is not there. {error}") from None

        self.offering = overriding(rules, "offers")
        self.forbidding = overriding(rules, "forbids")
        self.updating = overriding(rules, "updates")
        self.forcing = overriding(rules, "forces")
        self.counting_locks = overriding(rules, "lock_count")
        self.counting_scores = overriding(rules, "score_count")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Form) and self._printed() == other._printed()

    def _printed(self) -> tuple[object, ...]:
        # Rules may print other things for another number of players.
        return self.layout, self.rules, self.counters, self.marks, [*self.by_text]

    def __hash__(self) -> int:
        return hash(self.layout.rows)

    def __reduce__(self) -> tuple[Any, ...]:
        return form_of, (self.layout, self.rules, self.players, self.ends_at_once)

    def __deepcopy__(self, memo: object) -> "Form":
        return self

    def _rows(self, extras: Sequence[ExtraRow]) -> Iterator[Row]:
        indexes = itertools.count()
        spare_bits = itertools.count(len(COLORS) * self._stride)
        printed = [*self.layout.cells, *(_read_extra_row(extra.cells) for extra in extras)]
        for row, crosses in enumerate(printed):
            if row < len(self.layout.rows):
                name, first_lock = self.layout.row_names[row], len(crosses) - self.layout.lock_cells
                bits = [1 << "RYGB".index(c.color) * self._stride + c.number for c in crosses]
            else:
                name, first_lock = crosses[0].color, len(crosses)
                bits = [1 << next(spare_bits) for _ in crosses]
            cells = []
            for column, (cross, bit) in enumerate(zip(crosses, bits, strict=True)):
                is_lock = column >= first_lock
                spends = sum(bits if is_lock else bits[: column + 1])
                cells.append(Cell(cross, next(indexes), bit, row, column, is_lock, spends))
            yield Row(row, name, tuple(cells), sum(bits), sum(bits[first_lock:]))

    def _drawing_order(self, extras: Sequence[ExtraRow]) -> tuple[Row, ...]:
        last = len(self.scored_rows) - 1
        below = [
            last if e.below is None else whole_number("below", e.below, 0, last) for e in extras
        ]
        places = [*range(last + 1), *below]
        return tuple(sorted(self.rows, key=lambda row: places[row.index]))

    def _rolls(self, closed: int) -> Rolls:
        printed = {cross.color for row in self.layout.cells for cross in row}
        removed = {row[-1].color for i, row in enumerate(self.layout.cells) if closed >> i & 1}
        return rolls_of(self.layout.sides, "".join(c for c in COLORS if c in printed - removed))

    def white_reach(self, dice: Roll) -> int:
        """Return the cells that the white sum reaches. Bits of no cell may be set too."""
        first, second = dice.white
        return self._each_color << first + second

    def color_reach(self, dice: Roll) -> int:
        """Return the cells that a white die and a colored die reach, likewise."""
        faces = 0
        for face in (dice.blue, dice.green, dice.yellow, dice.red):
            faces = faces << self._stride | (1 << face if face else 0)
        first, second = dice.white
        return faces << first | faces << second

    def cells_in(self, bits: int) -> list[Cell]:
        """Return a set's cells by color, then number."""
        cells = []
        while bits:
            rest = bits & bits - 1
            cells.append(self.by_bit[bits ^ rest])
            bits = rest
        return cells

    def _crosses_in(self, bits: int) -> tuple[Cross, ...]:
        return tuple([cell.cross for cell in self.cells_in(bits)])

    def cell(self, cell: object) -> Cell:
        """Find a cell that is given as a `Cross` or as text."""
        if isinstance(cell, str):
            found = self.by_text.get(cell) or self.by_text.get(str(Cross.parse(cell)))
            if found is None:
                raise NotationError(self.lacks(Cross.parse(cell)))
            return found
        if not isinstance(cell, Cross):
            message = f"{brief(cell)} is not a cell; give a Cross, or text such as 'R7'."
            raise IllegalActionError("not-an-action", message)
        if cell._text not in self.by_text:
            raise IllegalActionError("not-an-action", self.lacks(cell))
        return self.by_text[cell._text]

    def lacks(self, cross: Cross) -> str:
        """Say that the sheet does not have a cell."""
        numbers = [cell.cross.number for cell in self.cells if cell.cross.color == cross.color]
        if numbers:
            known = f"its {cross.color} cells lie between {min(numbers)} and {max(numbers)}"
        else:
            colors = dict.fromkeys(cell.cross.color for cell in self.cells)
            known = f"its cells start with {listing(colors)}"
        return f"The sheet has no cell {cross}; {known}."

    def cells_from(self, rule: Rule, cells: Iterable[Cross | str] | None) -> Iterator[Cell]:
        """Find the cells that a hook returned. Sums may run off the sheet, but text is a typo."""
        for cell in one_or_many(cells):
            if isinstance(cell, Cross) and cell._text not in self.by_text:
                continue
            try:
                yield self.cell(cell)
            except (NotationError, IllegalActionError) as error:
                raise PluginError(
                    f"The rule {type(rule).__name__} gave a bad cell. {error}"
                ) from None

    def row(self, row: object) -> Row:
        """Find a row that is given by its number, its name or its color's letter."""
        if isinstance(row, str):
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


_shared_form = functools.lru_cache(maxsize=32)(Form)


def form_of(
    layout: Layout, rules: tuple[Rule, ...], players: int, ends_at_once: bool = False
) -> Form:
    """Return a form. Games without rules share theirs; a rule need not be hashable."""
    if not isinstance(layout, Layout):
        raise OptionError(f"layout must be a Layout, not {brief(layout)}.")
    return (Form if rules else _shared_form)(layout, rules, players, ends_at_once)


def _read_extra_row(text: str) -> tuple[Cross, ...]:
    naming = "An extra row's cells start with up to three letters, other than W, R, Y, G or B."
    try:
        cells = read_row(text)
    except OptionError as error:
        raise OptionError(f"{error} {naming}") from None
    if colored := [cell for cell in cells if cell.color in COLORS]:
        raise OptionError(f"{colored[0]} belongs in the layout. {naming}")
    return cells


def _refuse_repeats(kind: str, names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise OptionError(f"The rules give the sheet a second {kind} named {name}.")
        seen.add(name)
