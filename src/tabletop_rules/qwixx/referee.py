"""What a `Sheet` asks of the engine, of storage and of drawing."""

from collections.abc import Sequence
from typing import Any

from tabletop_rules._support.text import printable
from tabletop_rules._support.validation import whole_number
from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.qwixx.drawing import svg, text
from tabletop_rules.qwixx.engine import effects, legality, scoring, turn
from tabletop_rules.qwixx.engine.position import QwixxPosition
from tabletop_rules.qwixx.engine.rulebook import Rulebook, rulebook_of
from tabletop_rules.qwixx.model.actions import QwixxAction, Roll
from tabletop_rules.qwixx.model.additions import Question
from tabletop_rules.qwixx.model.layout import Layout
from tabletop_rules.qwixx.model.notation import parse
from tabletop_rules.qwixx.model.phase import Stage
from tabletop_rules.qwixx.model.printed import Cell, Row
from tabletop_rules.qwixx.model.sheet_data import SheetData
from tabletop_rules.qwixx.rules.checks import as_rules
from tabletop_rules.qwixx.storage.sheets import dump_lone_sheet, load_lone_sheet
from tabletop_rules.qwixx.views.table import sheet_view

_NOBODY = -1


class Referee:
    """Applies the rules to a lone sheet, by putting it in a position with no turn and no dice."""

    def __init__(self, book: Rulebook, seat: int) -> None:
        self.book, self.seat, self.rules = book, seat, book.seats[seat]
        self.printed = self.rules.printed

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Referee) or self.rules != other.rules:
            return False
        # Only a rule can tell seats apart.
        return self.seat == other.seat or not self.rules.rules

    def __hash__(self) -> int:
        return len(self.printed.cells)

    def __reduce__(self) -> tuple[Any, ...]:
        return Referee, (self.book, self.seat)

    def lock_count(self, sheet: SheetData, row: Row) -> int:
        """Return how many crosses a row has toward its lock."""
        return scoring.lock_count(self.rules, self.seat, sheet, row)

    def can_lock(self, sheet: SheetData, row: Row) -> bool:
        """Return whether a row has enough crosses to be locked."""
        return scoring.can_lock(self.rules, self.seat, sheet, row)

    def score_count(self, sheet: SheetData, row: Row) -> int:
        """Return how many crosses a row scores."""
        return scoring.score_count(self.rules, self.seat, sheet, row)

    def score_lines(self, sheet: SheetData) -> list[tuple[str, int]]:
        """Return the name and points of each line of the score."""
        return scoring.score_lines(self.rules, self.seat, sheet)

    def question(self, sheet: SheetData) -> Question | None:
        """Return the question that the sheet's owner has to answer."""
        asker = legality.asker(self.rules, sheet)
        return asker.question if asker else None

    def answers(self, sheet: SheetData) -> Sequence[QwixxAction]:
        """Return what may be answered to that question."""
        if self.question(sheet) is None:
            return ()
        return legality.actions(self.book, self.alone(sheet), self.seat)

    def possible_actions(self, sheet: SheetData) -> Sequence[QwixxAction]:
        """Return the answers to a question, or else every cell that some roll would allow."""
        if sheet.penalties == self.printed.layout.penalties or self.question(sheet):
            return self.answers(sheet)
        position = self.alone(sheet)
        position.rolled = self.printed.all_cells
        return legality.actions(self.book, position, self.seat)[:-1]

    def cross(self, sheet: SheetData, cell: Cell, white_sum: int | None) -> SheetData:
        """Check a cross, against a white sum if one is given, and make it with all that follows."""
        self._require_unfinished(sheet)
        position = self.alone(sheet)
        if white_sum is None:
            position.rolled = cell.bit
        else:
            total = whole_number("white_sum", white_sum, 2, 2 * self.printed.layout.sides)
            position.dice = Roll((total // 2, total - total // 2))
            position.stage, position.active = Stage.WHITE, self.seat
            position.rolled = self.printed.white_sum_cells(position.dice)
        return self._after(position, cell.cross)

    def answer(self, sheet: SheetData, answer: object) -> SheetData:
        """Check an answer to the question, and take it with all that follows."""
        if isinstance(answer, str):
            answer = parse(self.book.printed, self.book.rolls[0], self.book.choices, answer)
        if self.question(sheet) is None:
            raise IllegalActionError("wrong-phase", "Nothing is being asked.", {"phase": None})
        return self._after(self.alone(sheet), answer)

    def take_penalty(self, sheet: SheetData) -> SheetData:
        """Add a penalty, with all that follows."""
        self._require_unfinished(sheet)
        position = self.alone(sheet)
        effects.take_penalty(self.rules, position, self.seat)
        effects.resolve(self.rules, position, self.seat)
        return position.sheets[self.seat]

    def close_row(self, sheet: SheetData, row: Row) -> SheetData:
        """Close a row, with all that follows."""
        position = self.alone(sheet)
        if not sheet.closed_rows >> row.index & 1:
            position.sheet_to_change(self.seat).close_rows(1 << row.index)
            effects.close_row(self.rules, position, self.seat, row.index)
            effects.resolve(self.rules, position, self.seat)
        return position.sheets[self.seat]

    def blank_sheet(self) -> SheetData:
        """Return the seat's sheet with nothing written on it."""
        counters = tuple(counter.start for counter in self.printed.counters)
        return SheetData(self, counters, open=self.printed.all_cells)

    def dump(self, sheet: SheetData) -> dict[str, Any]:
        """Write a sheet as JSON data."""
        return dump_lone_sheet(sheet)

    def load(self, data: object) -> SheetData:
        """Read what `dump` wrote."""
        return load_lone_sheet(self.blank_sheet(), data)

    def view(self, sheet: SheetData) -> dict[str, Any]:
        """Describe a sheet, with all that it would take as its actions."""
        actions = list(map(str, self.possible_actions(sheet)))
        return sheet_view(self.book, self.alone(sheet), self.seat, actions) | {"actions": actions}

    def text(self, sheet: SheetData, name: str) -> str:
        """Draw a sheet as text."""
        return text.draw_sheet(self.view(sheet), printable(name))

    def svg(self, sheet: SheetData, name: str) -> str:
        """Draw a sheet as SVG."""
        return svg.draw_sheet(self.view(sheet), printable(name))

    def out_of_its_game(self, sheet: SheetData) -> SheetData:
        """Return a copy of a sheet without the effects that concern the game it was taken from."""
        sheet = sheet.copy()
        pending = sheet.pending if self.question(sheet) else ()
        sheet.pending = tuple(e for e in pending if not effects.concerns_everyone(self.rules, e))
        sheet.held = ()
        return sheet

    def alone(self, sheet: SheetData) -> QwixxPosition:
        """Return a position in which only this seat's sheet is ever read."""
        book, sheets = self.book, (self.out_of_its_game(sheet),) * self.book.players
        shared = _shared_at_start(book)
        return QwixxPosition(book, sheets, _NOBODY, Stage.SCORE_PAD, (self.seat,), shared=shared)

    def _after(self, before: QwixxPosition, action: object) -> SheetData:
        position = before.copy()
        turn.take_action(self.book, before, position, self.seat, action)
        effects.resolve(self.rules, position, self.seat)
        sheet = position.sheet_to_change(self.seat)
        sheet.held = ()
        return sheet

    def _require_unfinished(self, sheet: SheetData) -> None:
        if sheet.penalties == self.printed.layout.penalties:
            raise IllegalActionError("game-over", "The game is over: every penalty box is full.")


def first_position(book: Rulebook, active: int) -> QwixxPosition:
    """Return the position before a game's first roll."""
    sheets = tuple(Referee(book, seat).blank_sheet() for seat in range(book.players))
    return QwixxPosition(
        book, sheets, active, Stage.ROLL, waiting=(CHANCE,), shared=_shared_at_start(book)
    )


def _shared_at_start(book: Rulebook) -> tuple[int, ...]:
    return tuple(counter.start for counter in book.shared_counters)


def referee_of_a_score_pad(layout: Layout, rules: Sequence[Any]) -> Referee:
    """Return the referee of a sheet that belongs to no game."""
    return Referee(rulebook_of(layout, as_rules(rules), 1, False), seat=0)
