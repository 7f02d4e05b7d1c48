"""One player's sheet."""

from collections import deque
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, final

import attrs

from tabletop_rules._support.validation import whole_number
from tabletop_rules._support.wording import brief, counted
from tabletop_rules.errors import IllegalActionError, OptionError, PluginError
from tabletop_rules.qwixx.model.actions import Cross, spoken
from tabletop_rules.qwixx.model.layout import CLASSIC, Layout
from tabletop_rules.qwixx.model.printed import Cell, Form, Row, form_of
from tabletop_rules.qwixx.rules.checks import as_rules, checked_count, checked_error
from tabletop_rules.qwixx.rules.rule import Crossing, Refusal, Rule, Tally, Turn


def points(crosses: int) -> int:
    """Return what a row with so many crosses scores."""
    return crosses * (crosses + 1) // 2


def rows_in(rows: int) -> tuple[int, ...]:
    """Return the row numbers in a set of rows."""
    return tuple(row for row in range(rows.bit_length()) if rows >> row & 1)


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

    _form: Form
    _seat: int  # 0 on every sheet without rules, since only a rule can tell seats apart.
    _crossed: int
    # The cells that lie right of their row's crosses, in rows that are not closed.
    _open: int = attrs.field(eq=False)
    _closed: int
    _counters: tuple[int, ...]
    penalties: int
    """The number of penalties taken."""

    def __init__(self, layout: Layout = CLASSIC, rules: Sequence[Rule] = ()) -> None:
        form = form_of(layout, as_rules(rules), 1)
        self.__attrs_init__(
            form, 0, 0, form.everything, 0, tuple(c.start for c in form.counters), 0
        )

    def __repr__(self) -> str:
        crossed = " ".join(map(str, self.crossed_cells()))
        rest = {"closed_rows": self.closed_rows, "counters": dict(self.counters)}
        shown = "".join(f", {name}={value}" for name, value in rest.items() if value)
        return f"Sheet(crossed={crossed!r}, penalties={self.penalties}{shown})"

    @property
    def layout(self) -> Layout:
        """What is printed on the sheet, without any extra rows."""
        return self._form.layout

    @property
    def row_names(self) -> tuple[str, ...]:
        """The name of each row: the layout's, then any extra ones."""
        return tuple(row.name for row in self._form.rows)

    @property
    def closed_rows(self) -> tuple[int, ...]:
        """The rows that this player has locked or that others have closed, in order."""
        return rows_in(self._closed)

    @property
    def counters(self) -> Mapping[str, int]:
        """The rules' counters, by name. Read-only."""
        names = (counter.name for counter in self._form.counters)
        return MappingProxyType(dict(zip(names, self._counters, strict=True)))

    @property
    def row_scores(self) -> tuple[int, ...]:
        """The score of each row of the layout."""
        return tuple([points(self._score_count(row)) for row in self._form.scored_rows])

    @property
    def score(self) -> int:
        """The total so far: the rows, and any counters' points, less the penalties."""
        total = sum(self.row_scores) - self.penalties * self._form.layout.penalty_points
        for counter, value in zip(self._form.counters, self._counters, strict=True):
            total += counter.points * value
        return total

    def crosses(self, row: int | str) -> int:
        """Return the number of crosses in a row, with the one that a lock earns."""
        return self._crosses(self._form.row(row))

    def crossed_cells(self, row: int | str | None = None) -> tuple[Cross, ...]:
        """Return the crossed cells of a row or of the whole sheet, in reading order."""
        return self._select(self._crossed, row)

    def open_cells(self, row: int | str | None = None) -> tuple[Cross, ...]:
        """Return the cells right of the crosses, in reading order. A closed row has none."""
        return self._select(self._open, row)

    def row_of(self, cell: Cross | str) -> int:
        """Return the row that holds a cell, which may be an extra row."""
        return self._form.cell(cell).row

    def is_crossed(self, cell: Cross | str) -> bool:
        """Return whether a cell is crossed."""
        return bool(self._crossed & self._form.cell(cell).bit)

    def is_locked(self, row: int | str) -> bool:
        """Return whether this player locked a row."""
        return bool(self._crossed & self._form.row(row).lock_bits)

    def cross(self, cell: Cross | str) -> "Sheet":
        """Return the sheet with a cell crossed, and any that it forces. No dice are checked.

        Raises:
            NotationError: The text is not a cell of this sheet.
            IllegalActionError: The rules forbid the cross.
        """
        found = self._form.cell(cell)
        self._require_unfinished()
        turn = Turn(self, self._seat, False, None, None)
        if error := self._out_of_reach(found) or self._objection(found, turn, None):
            raise self._explained(error, found, turn)
        return self._with_consequences(found, turn, None)

    def take_penalty(self) -> "Sheet":
        """Return the sheet with one more penalty.

        Raises:
            IllegalActionError: Every penalty box is full (`game-over`).
        """
        self._require_unfinished()
        return self._penalized()

    def close_row(self, row: int | str) -> "Sheet":
        """Return the sheet with a row closed by someone else's lock.

        If you lock the row in the same white phase, cross your cell first.

        Raises:
            OptionError: The layout has no such row.
        """
        found = self._form.row(row)
        if not found.lock_bits:
            raise OptionError(f"{found.name} is an extra row, and those never close.")
        return self._closing(1 << found.index)

    def _select(self, bits: int, row: int | str | None) -> tuple[Cross, ...]:
        cells = self._form.cells if row is None else self._form.row(row).cells
        return tuple(cell.cross for cell in cells if cell.bit & bits)

    def _crosses(self, row: Row) -> int:
        return (self._crossed & row.bits).bit_count() + bool(self._crossed & row.lock_bits)

    def _score_count(self, row: Row) -> int:
        crosses = self._crosses(row)
        for rule in self._form.counting_scores:
            crosses = checked_count(
                rule, rule.score_count(Tally(self, self._seat, row.index, crosses))
            )
        return max(crosses, 0)

    def _lock_count(self, row: int) -> int:
        crosses = (self._crossed & self._form.rows[row].bits).bit_count()
        for rule in self._form.counting_locks:
            crosses = checked_count(rule, rule.lock_count(Tally(self, self._seat, row, crosses)))
        return crosses

    def _may_lock(self, row: int) -> bool:
        return self._lock_count(row) >= self._form.layout.crosses_to_lock

    def _require_unfinished(self) -> None:
        if self.penalties == self.layout.penalties:
            raise IllegalActionError("game-over", "The game is over: every penalty box is full.")

    def _out_of_reach(self, cell: Cell) -> IllegalActionError | None:
        """Return the refusal of a cell that no roll could give."""
        row, name = self._form.rows[cell.row], spoken(cell.cross)
        if self._closed >> cell.row & 1:
            message = f"{name} is in the {row.name} row, which is closed; choose an open row."
            return IllegalActionError("row-closed", message)
        if self._open & cell.bit:
            return None
        last = self.crossed_cells(cell.row)[-1]
        why = "is already crossed" if self._crossed & cell.bit else "was skipped"
        return IllegalActionError("already-passed", f"{name} {why}; choose a cell right of {last}.")

    def _objection(
        self, cell: Cell, turn: Turn, offered_by: Rule | None
    ) -> IllegalActionError | None:
        """Return the refusal of an open cell that the dice allow."""
        if cell.is_lock and not self._may_lock(cell.row):
            needed = counted(self.layout.crosses_to_lock, "cross", "crosses")
            return IllegalActionError(
                "too-few-to-lock",
                f"{spoken(cell.cross)} locks the row and needs {needed} there first; "
                f"you have {self._lock_count(cell.row)}.",
            )
        for rule in self._form.forbidding:
            if error := rule.forbids(self._crossing(cell, turn, offered_by, forced=False)):
                return checked_error(rule, error)
        return None

    def _explained(self, error: IllegalActionError, cell: Cell, turn: Turn) -> IllegalActionError:
        for rule in self._form.rules:
            context = (self, turn.seat, turn.is_active, turn.phase, turn.dice)
            if better := rule.explains(Refusal(*context, cell.cross, error.code, error.message)):
                return checked_error(rule, better)
        return error

    def _crossing(self, cell: Cell, turn: Turn, offered_by: Rule | None, forced: bool) -> Crossing:
        return Crossing(
            self, turn.seat, turn.is_active, turn.phase, turn.dice, cell.cross, offered_by, forced
        )

    def _with_consequences(self, cell: Cell, turn: Turn, offered_by: Rule | None) -> "Sheet":
        """Make a legal cross, update the counters, and follow the forced crosses to their end."""
        form, sheet = self._form, self
        pending = deque([(cell, offered_by, False)])
        while pending:
            cell, offered_by, forced = pending.popleft()
            if forced and not sheet._may_be_forced(cell):
                continue
            sheet = sheet._marked(cell)
            for rule in form.updating:
                values = rule.updates(sheet._crossing(cell, turn, offered_by, forced))
                sheet = sheet._counting(rule, values) if values else sheet
            for rule in form.forcing:
                caused = rule.forces(sheet._crossing(cell, turn, offered_by, forced))
                pending += [(each, None, True) for each in form.cells_from(rule, caused)]
        return sheet

    def _may_be_forced(self, cell: Cell) -> bool:
        if cell.is_lock:
            return bool(self._open & cell.bit) and self._may_lock(cell.row)
        return not self._crossed & cell.bit

    def _marked(self, cell: Cell) -> "Sheet":
        crossed, still_open = self._crossed | cell.bit, self._open & ~cell.spends
        closed = self._closed | cell.is_lock << cell.row
        return _made(
            self._form, self._seat, crossed, still_open, closed, self._counters, self.penalties
        )

    def _penalized(self) -> "Sheet":
        rest = (self._crossed, self._open, self._closed, self._counters, self.penalties + 1)
        return _made(self._form, self._seat, *rest)

    def _closing(self, rows: int) -> "Sheet":
        closed = self._closed | rows
        return filled(self._form, self._seat, self._crossed, closed, self._counters, self.penalties)

    def _counting(self, rule: Rule, values: Mapping[str, int]) -> "Sheet":
        culprit = f"The rule {type(rule).__name__}"
        counters = dict(self.counters)
        if not isinstance(values, Mapping) or not values.keys() <= counters.keys():
            raise PluginError(f"{culprit} set {brief(values)}, but the counters are {[*counters]}.")
        counters.update(values)
        checked = tuple(
            whole_number(
                f"{culprit} is at fault: {c.name}", counters[c.name], 0, c.maximum, PluginError
            )
            for c in self._form.counters
        )
        rest = (self._crossed, self._open, self._closed, checked, self.penalties)
        return _made(self._form, self._seat, *rest)


def _made(*fields: Any) -> Sheet:
    """Make a sheet from its fields. The public constructor makes only blank ones."""
    sheet = object.__new__(Sheet)
    sheet.__attrs_init__(*fields)
    return sheet


def filled(
    form: Form, seat: int, crossed: int, closed: int, counters: tuple[int, ...], penalties: int
) -> Sheet:
    """Return the sheet that has these marks, taking them on trust."""
    spent = sum(form.rows[row].bits for row in rows_in(closed))
    for cell in form.cells_in(crossed):
        spent |= cell.spends
    still_open = form.everything & ~spent
    return _made(form, seat if form.rules else 0, crossed, still_open, closed, counters, penalties)
