"""One sheet as JSON data."""

from collections.abc import Collection, Mapping
from typing import Any

import attrs

from tabletop_rules._support.validation import fields_of, items_of, one_of, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import InvalidStateError, NotationError, TabletopError
from tabletop_rules.qwixx.engine.effects import out_of_its_game
from tabletop_rules.qwixx.engine.rulebook import seat_of
from tabletop_rules.qwixx.engine.seat_rules import SeatRules
from tabletop_rules.qwixx.model import effects
from tabletop_rules.qwixx.model.effects import AddToCounter, Effect, SetCounter
from tabletop_rules.qwixx.model.printed import Cell, PrintedSheet, rows_in
from tabletop_rules.qwixx.model.sheet import read_only
from tabletop_rules.qwixx.model.sheet_data import SheetData

_EFFECTS: dict[str, type] = {
    "force": effects.Force,
    "cross-next": effects.CrossNext,
    "cross-again": effects.CrossAgain,
    "set-counter": SetCounter,
    "add-to-counter": AddToCounter,
    "ask": effects.Ask,
    "turn-die": effects.TurnDie,
    "reroll": effects.Reroll,
    "color-phase": effects.ColorPhase,
    "skip-color-phase": effects.SkipColorPhase,
    "strike-out": effects.StrikeOut,
    "take-penalty": effects.TakePenalty,
    "to-seat": effects.ToSeat,
    "name-winners": effects.NameWinners,
    "end-game": effects.EndGame,
}
_EFFECT_NAMES = {kind: name for name, kind in _EFFECTS.items()}


def require(holds: bool, message: str) -> None:
    """Refuse stored data that does not meet a condition."""
    if not holds:
        raise InvalidStateError(message)


def dump_sheet(data: SheetData) -> dict[str, Any]:
    """Write a sheet, without the rows that others closed."""
    sheet = read_only(data)
    stored = {"crossed": list(map(str, sheet.crossed_cells())), "penalties": sheet.penalties}
    if sheet.counters:
        stored["counters"] = dict(sheet.counters)
    if twice := [cell for cell in sheet.crossed_cells() if sheet.times_crossed(cell) == 2]:
        stored["twice"] = list(map(str, twice))
    if data.struck:
        stored["struck"] = list(map(str, data.owner.printed.in_reading_order(data.struck)))
    for key, queue in (("pending", data.pending), ("held", data.held)):
        if queue:
            stored[key] = list(map(_dump_effect, queue))
    return stored


def _dump_effect(effect: Effect) -> dict[str, Any]:
    name = _EFFECT_NAMES[type(effect)]
    if isinstance(effect, effects.ToSeat):
        return {"effect": name, "seat": effect.seat, "given": _dump_effect(effect.effect)}
    fields = attrs.asdict(effect, filter=lambda field, value: value or not field.kw_only)
    return {"effect": name} | {k: list(v) if isinstance(v, tuple) else v for k, v in fields.items()}


def dump_lone_sheet(sheet: SheetData) -> dict[str, Any]:
    """Write a sheet that stands alone, and so has to remember its closed rows itself."""
    alone = out_of_its_game(sheet)
    return dump_sheet(alone) | {"closed_rows": list(rows_in(sheet.closed_rows))}


def load_lone_sheet(blank: SheetData, data: object) -> SheetData:
    """Read a sheet that stands alone."""
    require(isinstance(data, Mapping), f"A sheet must be a JSON object, not {brief(data)}.")
    assert isinstance(data, Mapping)
    entries = {key: value for key, value in data.items() if key != "closed_rows"}
    sheet = load_sheet(blank, entries, "The sheet")
    last_row = len(blank.owner.printed.scored_rows) - 1
    for row in items_of("closed_rows", data.get("closed_rows", []), InvalidStateError):
        sheet.close_rows(1 << whole_number("A closed row", row, 0, last_row, InvalidStateError))
    # A question is not asked for its answers: without the game's dice it may have none.
    is_whole = out_of_its_game(sheet) == sheet
    require(is_whole, "The sheet has effects that do not wait for an answer.")
    return sheet


def load_sheet(blank: SheetData, data: object, name: str) -> SheetData:
    """Fill in a copy of a seat's blank sheet. Errors call it by a name."""
    book, rules, sheet = seat_of(blank).book, seat_of(blank).rules, blank.copy()
    printed = rules.printed
    keys = ["crossed", "penalties", *(["counters"] if printed.counters else [])]
    optional = ["twice", "struck", "pending", "held"] if book.has_effects else []
    fields = fields_of(name, data, keys, optional)
    for cell in _cells(printed, name, "crossed", fields["crossed"]):
        sheet.add_cross(cell)
    for cell in _cells(printed, name, "twice", fields.get("twice", [])):
        has_room = bool(cell.bit & sheet.crossed & printed.double_cells)
        require(has_room, f"{name} cannot have a second cross in {cell.cross}.")
        sheet.add_cross(cell)
    for cell in _cells(printed, name, "struck", fields.get("struck", [])):
        require(not cell.bit & sheet.crossed, f"{name} has {cell.cross} both crossed and struck.")
        sheet.strike_out(cell)
    sheet.pending = _effects(rules, f"{name}'s pending", fields.get("pending", []))
    sheet.held = _effects(rules, f"{name}'s held", fields.get("held", []))

    def count(key: str, value: object, most: int) -> int:
        return whole_number(f"{name}'s {key}", value, 0, most, InvalidStateError)

    values = fields_of(f"{name}'s counters", fields.get("counters", {}), printed.counter_names)
    sheet.counters = tuple(count(c.name, values[c.name], c.maximum) for c in printed.counters)
    sheet.penalties = count("penalties", fields["penalties"], printed.layout.penalties)
    _check_sheet_locks(rules, name, sheet)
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


def _effects(rules: SeatRules, name: str, data: object) -> tuple[Effect, ...]:
    queue = []
    for stored in items_of(name, data, InvalidStateError):
        effect = _effect(f"An effect in {name}", stored, _EFFECTS)
        try:
            queue.append(rules.effect_checker.checked(effect))
        except TabletopError as error:
            raise InvalidStateError(f"{name} has a bad effect. {error}") from None
    return tuple(queue)


def _effect(name: str, stored: Any, kinds: Collection[str]) -> Any:
    """Read an effect, whose fields are yet to be checked."""
    written = stored.get("effect") if isinstance(stored, Mapping) else None
    kind = _EFFECTS[one_of(name, written, kinds, InvalidStateError)]
    if kind is effects.ToSeat:
        fields_of(name, stored, ["effect", "seat", "given"])
        return kind(
            stored["seat"], _effect(name, stored["given"], [k for k in kinds if k != written])
        )
    required = [field.name for field in attrs.fields(kind) if not field.kw_only]
    optional = [field.name for field in attrs.fields(kind) if field.kw_only]
    fields_of(name, stored, ["effect", *required], optional)
    return kind(**{key: value for key, value in stored.items() if key != "effect"})


def _check_sheet_locks(rules: SeatRules, name: str, sheet: SheetData) -> None:
    needed = rules.printed.layout.crosses_to_lock
    for row in rules.printed.scored_rows:
        if locks := sheet.crossed & row.lock_cells:
            lock = f"{name} locks the {row.name} row"
            require(locks.bit_count() == 1, f"{lock} twice.")
            # A rule's count may have been another when the row was locked.
            earlier = sheet.crosses_in_cells(row) - 1
            enough = earlier >= needed or bool(rules.lock_count)
            require(enough, f"{lock} with {earlier} crosses, not {needed}.")
