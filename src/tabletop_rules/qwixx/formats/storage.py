"""Qwixx states as JSON data."""

from collections.abc import Mapping
from typing import Any

from tabletop_rules._support.validation import fields_of, flag, items_of, one_of, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.errors import InvalidStateError
from tabletop_rules.qwixx.engine import ending
from tabletop_rules.qwixx.engine.rulebook import Rulebook
from tabletop_rules.qwixx.formats.sheet_storage import dump_sheet, load_sheet, require
from tabletop_rules.qwixx.model.actions import COLORS, Roll
from tabletop_rules.qwixx.model.phase import PHASE_OF, Phase, Stage
from tabletop_rules.qwixx.model.printed import rows_in
from tabletop_rules.qwixx.model.state import Position

_KEYS = ("active", "phase", "dice", "waiting", "active_crossed", "closed_rows", "sheets")


def dump(position: Position) -> dict[str, Any]:
    """Write a state."""
    dice = position.dice
    return {
        "active": position.active,
        "phase": str(PHASE_OF[position.stage]),
        "dice": dice
        and {"white": [*dice.white], **{COLORS[c]: f for c, f in dice.colored.items()}},
        "waiting": [seat for seat in position.waiting if isinstance(seat, int)],
        "active_crossed": position.active_crossed,
        "closed_rows": list(rows_in(position.closed_rows)),
        "sheets": [dump_sheet(sheet) for sheet in position.sheets],
    }


def load(book: Rulebook, data: object) -> Position:
    """Read a state, and check that its fields agree."""
    fields = fields_of("A Qwixx state", data, _KEYS)
    position = _read(book, fields)
    _check_locks(book, position)
    _check_ending(book, position)
    if position.stage in (Stage.ROLL, Stage.OVER):
        _set_up_between_turns(book, position, fields["dice"])
    else:
        _set_up_in_a_turn(book, position, fields["dice"])
    return position


def _read(book: Rulebook, fields: Mapping[str, Any]) -> Position:
    """Read each field but the dice, on its own."""
    active = whole_number("active", fields["active"], 0, book.players - 1, InvalidStateError)
    phase = one_of("phase", fields["phase"], [each.value for each in Phase], InvalidStateError)
    active_crossed = flag("active_crossed", fields["active_crossed"], InvalidStateError)
    closed = sum(1 << row for row in _distinct(fields, "closed_rows", len(book.layout.rows)))
    waited_for = _distinct(fields, "waiting", book.players)
    stored = items_of("sheets", fields["sheets"], InvalidStateError)
    require(len(stored) == book.players, f"This game has {book.players} sheets, not {len(stored)}.")
    position = Position(
        rulebook=book,
        sheets=tuple(load_sheet(book, seat, each) for seat, each in enumerate(stored)),
        active=active,
        stage=Stage(phase),
        waiting=tuple(seat for seat in book.answering_order[active] if seat in waited_for),
        active_crossed=active_crossed,
        closed_rows=closed,
    )
    for sheet in position.sheets:
        position.locked_rows |= sheet.closed_rows
        sheet.close_rows(closed)
    return position


def _distinct(fields: Mapping[str, Any], key: str, count: int) -> set[int]:
    items = items_of(key, fields[key], InvalidStateError)
    found = {
        whole_number(f"Each of {key}", item, 0, count - 1, InvalidStateError) for item in items
    }
    require(len(found) == len(items), f"{key} holds a number twice: {brief(fields[key])}.")
    return found


def _check_locks(book: Rulebook, position: Position) -> None:
    names = book.layout.row_names
    for seat, sheet in enumerate(position.sheets):
        may_be_unclosed = position.stage is Stage.WHITE and seat not in position.waiting
        for row in rows_in(sheet.closed_rows & ~position.closed_rows):
            require(
                may_be_unclosed, f"Sheet {seat} locks the {names[row]} row, but it is not closed."
            )
    for row in rows_in(position.closed_rows & ~position.locked_rows):
        raise InvalidStateError(f"The {names[row]} row is closed, but no sheet locks it.")


def _check_ending(book: Rulebook, position: Position) -> None:
    if position.stage is Stage.OVER:
        message = "The phase is 'over', but neither closed rows nor penalties end the game."
        require(ending.reason_to_end(book, position) is not None, message)
        return
    is_full = any(sheet.penalties == book.layout.penalties for sheet in position.sheets)
    require(not is_full, "A sheet's penalties are full, so the phase must be 'over'.")
    plays_out = position.stage is Stage.COLOR and not book.ends_at_once
    enough_closed = position.closed_rows.bit_count() >= ending.ROWS_TO_END
    require(plays_out or not enough_closed, "Two rows are closed, so the phase must be 'over'.")


def _set_up_between_turns(book: Rulebook, position: Position, dice: object) -> None:
    require(
        dice is None and not position.waiting and not position.active_crossed,
        f"In the phase '{position.stage}', dice is null, waiting is empty and active_crossed is "
        "false.",
    )
    if reason := ending.reason_to_end(book, position):
        ending.finish(position, reason)
    else:
        position.waiting = (CHANCE,)


def _set_up_in_a_turn(book: Rulebook, position: Position, dice: object) -> None:
    active, waiting, crossed = position.active, position.waiting, position.active_crossed
    position.dice = _dice(book, position, dice)
    printed = book.seats[0].printed
    if position.stage is Stage.WHITE:
        require(bool(waiting), "In the white phase, waiting must hold at least one seat.")
        require(not (crossed and active in waiting), "active_crossed is true before its answer.")
        position.rolled = printed.white_sum_cells(position.dice)
    else:
        require(waiting == (active,), f"In the color phase, waiting must be [{active}].")
        position.rolled = printed.color_sum_cells(position.dice)
    has_a_cross = bool(position.sheets[active].crossed)
    require(has_a_cross or not crossed, "active_crossed is true without a cross.")


def _dice(book: Rulebook, position: Position, data: object) -> Roll:
    rolls = book.rolls[position.closed_rows]
    names = [COLORS[color] for color in rolls.colors]
    fields = fields_of("dice", data, ["white", *names])
    white = items_of("The white dice", fields["white"], InvalidStateError)
    require(len(white) == 2, f"There are 2 white dice, not {len(white)}.")

    def face(name: str, value: object) -> int:
        return whole_number(f"A {name} die", value, 1, rolls.sides, InvalidStateError)

    return Roll(tuple(face("white", w) for w in white), **{n: face(n, fields[n]) for n in names})
