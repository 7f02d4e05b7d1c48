"""Qwixx states as JSON data."""

from collections.abc import Mapping
from typing import Any

from tabletop_rules._support.validation import fields_of, flag, items_of, one_of, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import InvalidStateError, NotationError
from tabletop_rules.qwixx.engine import turn as flow
from tabletop_rules.qwixx.model.actions import COLORS, Roll
from tabletop_rules.qwixx.model.dice import Phase
from tabletop_rules.qwixx.model.printed import Form
from tabletop_rules.qwixx.model.sheet import Sheet, filled, rows_in
from tabletop_rules.qwixx.model.state import QwixxState

_KEYS = ("active", "phase", "dice", "waiting", "active_crossed", "closed_rows", "sheets")


def dump(state: QwixxState) -> dict[str, Any]:
    """Write a state."""
    dice = state.dice
    return {
        "active": state.active,
        "phase": state.phase.value,
        "dice": dice
        and {"white": [*dice.white], **{COLORS[c]: f for c, f in dice.colored.items()}},
        "waiting": [seat for seat in state._waiting if isinstance(seat, int)],
        "active_crossed": state.active_crossed,
        "closed_rows": list(state.closed_rows),
        "sheets": [
            {"crossed": [str(cell) for cell in sheet.crossed_cells()], "penalties": sheet.penalties}
            | ({"counters": dict(sheet.counters)} if sheet.counters else {})
            for sheet in state.sheets
        ],
    }


def load(form: Form, ends_at_once: bool, data: object) -> QwixxState:
    """Read a state, and check that its fields agree."""
    fields = fields_of("A Qwixx state", data, _KEYS)
    active = whole_number("active", fields["active"], 0, form.players - 1, InvalidStateError)
    phase = Phase(one_of("phase", fields["phase"], [p.value for p in Phase], InvalidStateError))
    crossed = flag("active_crossed", fields["active_crossed"], InvalidStateError)
    closed = sum(1 << row for row in _distinct(fields, "closed_rows", len(form.scored_rows)))
    waited = _distinct(fields, "waiting", form.players)
    waiting = tuple(seat for seat in form.answering_order[active] if seat in waited)
    stored = items_of("sheets", fields["sheets"], InvalidStateError)
    _require(
        len(stored) == form.players, f"This game has {form.players} sheets, not {len(stored)}."
    )
    sheets = tuple(_sheet(form, seat, closed, each) for seat, each in enumerate(stored))

    _check_locks(form, sheets, closed, phase, waiting)
    _check_ending(form, sheets, closed, phase, ends_at_once)
    if phase in (Phase.ROLL, Phase.OVER):
        _require(
            fields["dice"] is None and not waiting and not crossed,
            f"In the phase '{phase}', dice is null, waiting is empty and active_crossed is false.",
        )
        return (flow.before_roll if phase is Phase.ROLL else flow.finished)(sheets, active, closed)

    dice = _dice(form, closed, fields["dice"])
    if phase is Phase.WHITE:
        _require(bool(waiting), "In the white phase, waiting must hold at least one seat.")
        _require(not (crossed and active in waiting), "active_crossed is true before its answer.")
    else:
        _require(waiting == (active,), f"In the color phase, waiting must be [{active}].")
    _require(
        not crossed or bool(sheets[active]._crossed), "active_crossed is true without a cross."
    )
    reach = form.white_reach(dice) if phase is Phase.WHITE else form.color_reach(dice)
    return QwixxState(sheets, active, phase, dice, crossed, waiting, closed, reach, None)


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise InvalidStateError(message)


def _distinct(fields: Mapping[str, Any], key: str, count: int) -> set[int]:
    items = items_of(key, fields[key], InvalidStateError)
    found = {
        whole_number(f"Each of {key}", item, 0, count - 1, InvalidStateError) for item in items
    }
    _require(len(found) == len(items), f"{key} holds a number twice: {brief(fields[key])}.")
    return found


def _sheet(form: Form, seat: int, closed: int, data: object) -> Sheet:
    name = f"Sheet {seat}"
    fields = fields_of(name, data, ["crossed", "penalties", *["counters"] * bool(form.counters)])
    crossed = 0
    for text in items_of(f"{name}'s crossed", fields["crossed"], InvalidStateError):
        _require(isinstance(text, str), f"{name} has {brief(text)} for a cell; write it as 'R7'.")
        try:
            cell = form.cell(text)
        except NotationError as error:
            raise InvalidStateError(f"{name} has a bad cell. {error}") from None
        _require(not crossed & cell.bit, f"{name} has {cell.cross} twice.")
        crossed |= cell.bit
        closed |= cell.is_lock << cell.row

    def count(key: str, value: object, most: int) -> int:
        return whole_number(f"{name}'s {key}", value, 0, most, InvalidStateError)

    names = [counter.name for counter in form.counters]
    values = fields_of(f"{name}'s counters", fields.get("counters", {}), names)
    counters = tuple(count(c.name, values[c.name], c.maximum) for c in form.counters)
    penalties = count("penalties", fields["penalties"], form.layout.penalties)
    return filled(form, seat, crossed, closed, counters, penalties)


def _check_locks(
    form: Form, sheets: tuple[Sheet, ...], closed: int, phase: Phase, waiting: tuple[int, ...]
) -> None:
    locked = 0
    for seat, sheet in enumerate(sheets):
        has_answered = phase is Phase.WHITE and seat not in waiting
        for cell in form.cells_in(sheet._crossed & form.lock_bits):
            row = form.rows[cell.row]
            lock = f"Sheet {seat} locks the {row.name} row"
            _require(sheet._crossed & row.lock_bits == cell.bit, f"{lock} twice.")
            _require(has_answered or bool(closed >> cell.row & 1), f"{lock}, but it is not closed.")
            # A rule's count may have been another when the row was locked.
            earlier = (sheet._crossed & row.bits).bit_count() - 1
            enough = earlier >= form.layout.crosses_to_lock or bool(form.counting_locks)
            _require(enough, f"{lock} with {earlier} crosses, not {form.layout.crosses_to_lock}.")
            locked |= 1 << cell.row
    if unlocked := rows_in(closed & ~locked):
        name = form.rows[unlocked[0]].name
        raise InvalidStateError(f"The {name} row is closed, but no sheet locks it.")


def _check_ending(
    form: Form, sheets: tuple[Sheet, ...], closed: int, phase: Phase, ends_at_once: bool
) -> None:
    by_rows = closed.bit_count() >= flow.ROWS_TO_END
    by_penalties = any(sheet.penalties == form.layout.penalties for sheet in sheets)
    if phase is Phase.OVER:
        message = "The phase is 'over', but neither closed rows nor penalties end the game."
        _require(by_rows or by_penalties, message)
        return
    plays_out = phase is Phase.COLOR and not ends_at_once
    _require(not by_penalties, "A sheet's penalties are full, so the phase must be 'over'.")
    _require(not by_rows or plays_out, "Two rows are closed, so the phase must be 'over'.")


def _dice(form: Form, closed: int, data: object) -> Roll:
    rolls = form.rolls[closed]
    names = [COLORS[color] for color in rolls.colors]
    fields = fields_of("dice", data, ["white", *names])
    white = items_of("The white dice", fields["white"], InvalidStateError)
    _require(len(white) == 2, f"There are 2 white dice, not {len(white)}.")

    def face(name: str, value: object) -> int:
        return whole_number(f"A {name} die", value, 1, rolls.sides, InvalidStateError)

    return Roll(tuple(face("white", w) for w in white), **{n: face(n, fields[n]) for n in names})
