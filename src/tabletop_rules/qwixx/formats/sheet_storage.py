"""One sheet as JSON data."""

from typing import Any

from tabletop_rules._support.validation import fields_of, items_of, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import InvalidStateError, NotationError
from tabletop_rules.qwixx.engine.pad import blank_sheet
from tabletop_rules.qwixx.engine.rulebook import Rulebook, SeatRules
from tabletop_rules.qwixx.model.printed import Cell, PrintedSheet
from tabletop_rules.qwixx.model.sheet import sheet_of
from tabletop_rules.qwixx.model.sheet_data import SheetData


def require(holds: bool, message: str) -> None:
    """Refuse stored data that does not meet a condition."""
    if not holds:
        raise InvalidStateError(message)


def dump_sheet(data: SheetData) -> dict[str, Any]:
    """Write a sheet, without the rows that others closed."""
    sheet = sheet_of(data)
    stored = {"crossed": list(map(str, sheet.crossed_cells())), "penalties": sheet.penalties}
    if sheet.counters:
        stored["counters"] = dict(sheet.counters)
    return stored


def load_sheet(book: Rulebook, seat: int, data: object) -> SheetData:
    """Read a seat's sheet."""
    name, rules, sheet = f"Sheet {seat}", book.seats[seat], blank_sheet(book, seat)
    printed = rules.printed
    keys = ["crossed", "penalties", *(["counters"] if printed.counters else [])]
    fields = fields_of(name, data, keys)
    for cell in _cells(printed, name, "crossed", fields["crossed"]):
        sheet.add_cross(cell)

    def count(key: str, value: object, most: int) -> int:
        return whole_number(f"{name}'s {key}", value, 0, most, InvalidStateError)

    values = fields_of(f"{name}'s counters", fields.get("counters", {}), printed.counter_names)
    sheet.counters = tuple(count(c.name, values[c.name], c.maximum) for c in printed.counters)
    sheet.penalties = count("penalties", fields["penalties"], printed.layout.penalties)
    _check_locks(rules, name, sheet)
    return sheet


def _cells(printed: PrintedSheet, name: str, key: str, data: object) -> list[Cell]:
    cells: list[Cell] = []
    for text in items_of(f"{name}'s {key}", data, InvalidStateError):
        require(isinstance(text, str), f"{name} has {brief(text)} for a cell; write it as 'R7'.")
        try:
            cell = printed.cell(text)
        except NotationError as error:
            raise InvalidStateError(f"{name} has a bad cell. {error}") from None
        require(all(cell is not other for other in cells), f"{name} has {cell.cross} twice.")
        cells.append(cell)
    return cells


def _check_locks(rules: SeatRules, name: str, sheet: SheetData) -> None:
    needed = rules.printed.layout.crosses_to_lock
    for row in rules.printed.scored_rows:
        if locks := sheet.crossed & row.lock_cells:
            lock = f"{name} locks the {row.name} row"
            require(locks.bit_count() == 1, f"{lock} twice.")
            # A rule's count may have been another when the row was locked.
            earlier = sheet.crosses_in_cells(row) - 1
            enough = earlier >= needed or bool(rules.lock_count)
            require(enough, f"{lock} with {earlier} crosses, not {needed}.")
