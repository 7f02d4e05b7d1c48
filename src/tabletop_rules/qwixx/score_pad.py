"""`Sheet`: one player's sheet, which also works without a game, as a score pad for real dice.

A sheet is checked by the same engine as a game is. Each method puts the sheet in a position that
has no turn and no dice, plays there, and takes the sheet out again.
"""

from collections.abc import Sequence
from typing import Any, final

import attrs

from tabletop_rules._support.text import printable
from tabletop_rules._support.validation import whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.core.passing import PASS
from tabletop_rules.errors import IllegalActionError, OptionError
from tabletop_rules.qwixx.drawing import svg, text
from tabletop_rules.qwixx.engine import effects, legality, turn
from tabletop_rules.qwixx.engine.position import QwixxPosition
from tabletop_rules.qwixx.engine.rulebook import Seat, rulebook_of, seat_of
from tabletop_rules.qwixx.model.actions import Cross, QwixxAction, Roll
from tabletop_rules.qwixx.model.layout import CLASSIC, Layout
from tabletop_rules.qwixx.model.notation import parse
from tabletop_rules.qwixx.model.phase import Stage
from tabletop_rules.qwixx.model.sheet import ReadOnlySheet, SheetData, data_of, set_data
from tabletop_rules.qwixx.rules.checks import as_rules
from tabletop_rules.qwixx.storage import dump_lone_sheet, load_lone_sheet
from tabletop_rules.qwixx.views import sheet_view

_NO_ACTIVE_SEAT = -1
_new = object.__new__


@final
@attrs.frozen(init=False, repr=False, eq=False)
class Sheet(ReadOnlySheet):
    """One player's sheet: part of a game's state, or on its own a score pad for real dice.

    A sheet is immutable: `cross`, `take_penalty` and `close_row` return a new one. A cell is
    given as a `Cross` or as text. A row is given by its number from 0, its name (`"red"`) or its
    letter; extra rows follow the layout's. An unknown row raises `OptionError`. An unknown cell
    raises `NotationError` if given as text, and `IllegalActionError` as a `Cross`.

    Args:
        layout: What is printed on the sheet.
        rules: Further rules. Those about the dice have no effect on a sheet that is used alone.

    Examples:
        >>> from tabletop_rules.qwixx import Sheet
        >>> sheet = Sheet().cross("red 3").cross("R5").take_penalty().close_row("blue")
        >>> sheet.crosses("red"), sheet.row_scores, sheet.score
        (2, (3, 0, 0, 0), -2)
    """

    def __init__(self, layout: Layout = CLASSIC, rules: Sequence[Any] = ()) -> None:
        book = rulebook_of(layout, as_rules(rules), players=1, ends_at_once=False)
        set_data(self, Seat(book, 0).blank_sheet())

    @staticmethod
    def copy_of(sheet: ReadOnlySheet) -> "Sheet":
        """Convert a hook's `ReadOnlySheet` to an equal `Sheet`, on which you can try out crosses.

        Raises:
            OptionError: `sheet` is not a sheet.
        """
        if not isinstance(sheet, ReadOnlySheet):
            raise OptionError(f"sheet must be a sheet, not {brief(sheet)}.")
        return sheet_of(data_of(sheet))

    @property
    def answers(self) -> tuple[QwixxAction, ...]:
        """The legal answers to `question`. In a game, ask the game for the actions instead."""
        if self.question is None:
            return ()
        return tuple(legality.actions(self._seat.book, self._as_position(), self._seat.seat))

    def cross(self, cell: Cross | str, *, white_sum: int | None = None) -> "Sheet":
        """Return the sheet with `cell` crossed, along with any crosses that rules then force.

        Args:
            cell: The cell.
            white_sum: The sum of the white dice, to check the cross against. The cell must have
                that number, or be offered by a rule for that sum, which may use up a resource
                such as a swap. By default, no dice are checked.

        Raises:
            NotationError: The text is not a cell of this sheet.
            IllegalActionError: The rules forbid the cross.
            OptionError: Two dice cannot make `white_sum`.
        """
        found = self._printed.cell(cell)
        self._require_unfinished()
        position = self._as_position()
        if white_sum is None:
            position.rolled = found.bit
        else:
            total = whole_number("white_sum", white_sum, 2, 2 * self.layout.sides)
            position.dice = Roll((total // 2, total - total // 2))
            position.stage, position.active = Stage.WHITE, self._seat.seat
            position.rolled = self._printed.white_sum_cells(position.dice)
        return self._after(position, found.cross)

    def answer(self, answer: QwixxAction | str) -> "Sheet":
        """Return the sheet after an answer to its `question`, given as an action or as text.

        Raises:
            NotationError: The text is not an action of this sheet's rules.
            IllegalActionError: Nothing is being asked, or that is not among the `answers`.
        """
        book = self._seat.book
        if isinstance(answer, str):
            answer = parse(book.printed, book.rolls[0], book.choices, answer)
        if self.question is None:
            raise IllegalActionError("wrong-phase", "Nothing is being asked.", {"phase": None})
        return self._after(self._as_position(), answer)

    def take_penalty(self) -> "Sheet":
        """Return the sheet with one more penalty.

        Raises:
            IllegalActionError: Every penalty box is full (`game-over`).
        """
        self._require_unfinished()
        rules, seat, position = self._seat.rules, self._seat.seat, self._as_position()
        effects.take_penalty(rules, position, seat)
        effects.resolve(rules, position, seat)
        return sheet_of(position.sheets[seat])

    def close_row(self, row: int | str) -> "Sheet":
        """Return the sheet with a row closed by someone else's lock.

        If you lock the row in the same white phase, cross your cell first.

        Raises:
            OptionError: The layout has no such row.
        """
        index = self._scored_row(row).index
        rules, seat, position = self._seat.rules, self._seat.seat, self._as_position()
        if index not in self.closed_rows:
            position.sheet_to_change(seat).close_rows(1 << index)
            effects.close_row(rules, position, seat, index)
            effects.resolve(rules, position, seat)
        return sheet_of(position.sheets[seat])

    def dump(self) -> dict[str, Any]:
        """Return the player's entries as JSON data. The layout and the rules are not included."""
        return dump_lone_sheet(self._data)

    @staticmethod
    def load(data: Any, *, like: "Sheet | None" = None) -> "Sheet":
        """Return the sheet that `dump` wrote.

        Args:
            data: The JSON data.
            like: Any sheet with the same layout and rules, if those are not the base game's.

        Raises:
            InvalidStateError: The data is malformed, or does not fit that sheet.
        """
        if not isinstance(like, ReadOnlySheet | None):
            raise OptionError(f"like must be a Sheet or None, not {brief(like)}.")
        blank = seat_of(data_of(like or Sheet())).blank_sheet()
        return sheet_of(load_lone_sheet(blank, data))

    def view(self) -> dict[str, Any]:
        """Describe the sheet as a game's view does. Its `actions` are those that are legal now."""
        actions = list(map(str, self._possible_actions()))
        view = sheet_view(self._seat.book, self._as_position(), self._seat.seat, actions)
        return view | {"actions": actions}

    def render_text(self, *, name: str = "Score") -> str:
        """Draw the sheet as plain text, under a heading."""
        return text.draw_sheet(self.view(), printable(str(name)))

    def render_svg(self, *, name: str = "Score") -> str:
        """Draw the sheet as an SVG document. Each legal action carries `data-action`."""
        return svg.draw_sheet(self.view(), printable(str(name)))

    def _repr_svg_(self) -> str:
        return self.render_svg()

    @property
    def _seat(self) -> Seat:
        return seat_of(self._data)

    def _as_position(self) -> QwixxPosition:
        """Return a position without dice or an active seat, with this sheet in every seat."""
        book = self._seat.book
        sheets = (effects.detached_sheet(self._data),) * book.players
        waiting = (self._seat.seat,)
        return QwixxPosition(
            book, sheets, _NO_ACTIVE_SEAT, Stage.SCORE_PAD, waiting, shared=book.shared_at_start
        )

    def _after(self, before: QwixxPosition, action: object) -> "Sheet":
        """Return the sheet after `action` and its effects. `before` comes from `_as_position`."""
        position, seat = before.copy(), self._seat.seat
        turn.take_action(self._seat.book, before, position, seat, action)
        effects.resolve(self._seat.rules, position, seat)
        data = position.sheet_to_change(seat)
        data.held = ()
        return sheet_of(data)

    def _possible_actions(self) -> Sequence[QwixxAction]:
        """Return the answers to a question, or else every cell that some roll would allow."""
        if self.penalties == self.layout.penalties or self.question:
            return self.answers
        position = self._as_position()
        position.rolled = self._printed.all_cells
        return [
            a for a in legality.actions(self._seat.book, position, self._seat.seat) if a is not PASS
        ]

    def _require_unfinished(self) -> None:
        if self.penalties == self.layout.penalties:
            raise IllegalActionError("game-over", "The game is over: every penalty box is full.")


def sheet_of(data: SheetData) -> Sheet:
    """Wrap a sheet's data in a `Sheet`. The constructor makes only blank sheets."""
    sheet = _new(Sheet)
    set_data(sheet, data)
    return sheet
