"""Qwixx states as JSON data."""

from collections.abc import Mapping
from typing import Any

from tabletop_rules._support.validation import (
    fields_of,
    items_of,
    one_of,
    true_or_false,
    whole_number,
)
from tabletop_rules._support.wording import brief
from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.errors import InvalidStateError
from tabletop_rules.qwixx.engine import effects, ending, turn
from tabletop_rules.qwixx.engine.position import QwixxPosition
from tabletop_rules.qwixx.engine.rulebook import Rulebook
from tabletop_rules.qwixx.model.actions import COLORS, Roll
from tabletop_rules.qwixx.model.dice import Rolls
from tabletop_rules.qwixx.model.effects import SkipColorPhase
from tabletop_rules.qwixx.model.phase import PHASE_OF, Phase, Stage
from tabletop_rules.qwixx.model.printed import rows_in
from tabletop_rules.qwixx.storage.sheets import dump_sheet, load_sheet, require

_KEYS = ("active", "phase", "dice", "waiting", "active_crossed", "closed_rows", "sheets")


def dump(position: QwixxPosition) -> dict[str, Any]:
    """Write a state. The keys that only some rules need are left out where they say nothing."""
    dice, phase = position.dice, str(PHASE_OF[position.stage])
    stored: dict[str, Any] = {
        "active": position.active,
        "phase": phase,
        "dice": dice and dump_roll(dice),
        "waiting": [seat for seat in position.waiting if isinstance(seat, int)],
        "active_crossed": position.active_crossed,
        "closed_rows": list(rows_in(position.closed_rows)),
        "sheets": [dump_sheet(sheet) for sheet in position.sheets],
    }
    if position.stage != phase:
        stored["stage"] = str(position.stage)
    if position.shared:
        stored["shared"] = dict(position.shared_by_name())
    if position.rules_ending:
        stored["ending"] = position.rules_ending
    if position.named_winners is not None:
        stored["winners"] = list(position.named_winners)
    return stored


def load(start: QwixxPosition, data: object) -> QwixxPosition:
    """Read a state of the game that has this first position, and check that its fields agree."""
    book = start.rulebook
    required = [*_KEYS, *(["shared"] if book.shared_counters else [])]
    optional = ["stage", "ending", "winners"] if book.has_turn_rules else []
    fields = fields_of("A Qwixx state", data, required, optional)
    position = _read(start, fields)
    _check_locks(book, position)
    _check_ending(book, position)
    if position.stage in (Stage.ROLL, Stage.OVER):
        _set_up_between_turns(book, position, fields["dice"])
        return position
    position.dice = load_roll_among(book.rolls[position.closed_rows], fields["dice"])
    if position.stage is Stage.WHITE:
        _set_up_white_phase(book, position)
    else:
        _set_up_lone_decision(book, position)
    has_a_cross = bool(position.sheets[position.active].crossed)
    require(has_a_cross or not position.active_crossed, "active_crossed is true without a cross.")
    return position


def _read(start: QwixxPosition, fields: Mapping[str, Any]) -> QwixxPosition:
    """Read each field but the dice, on its own."""
    book = start.rulebook
    active = whole_number("active", fields["active"], 0, book.players - 1, InvalidStateError)
    stage = _stage(fields)
    active_crossed = true_or_false("active_crossed", fields["active_crossed"], InvalidStateError)
    closed = sum(1 << row for row in _distinct(fields, "closed_rows", len(book.layout.rows)))
    waited_for = _distinct(fields, "waiting", book.players)
    stored = items_of("sheets", fields["sheets"], InvalidStateError)
    require(len(stored) == book.players, f"This game has {book.players} sheets, not {len(stored)}.")
    reason = fields.get("ending")
    require(
        reason is None or (isinstance(reason, str) and reason != ""), "ending must be a reason."
    )
    position = QwixxPosition(
        rulebook=book,
        sheets=tuple(
            load_sheet(start.sheets[seat], each, f"Sheet {seat}")
            for seat, each in enumerate(stored)
        ),
        active=active,
        stage=stage,
        waiting=tuple(seat for seat in book.answering_order[active] if seat in waited_for),
        active_crossed=active_crossed,
        closed_rows=closed,
        shared=_shared(book, fields.get("shared", {})),
        rules_ending=reason,
    )
    if "winners" in fields:
        position.named_winners = tuple(sorted(_distinct(fields, "winners", book.players)))
    for sheet in position.sheets:
        position.locked_rows |= sheet.closed_rows
        sheet.close_rows(closed)
        is_early = stage is Stage.AFTER_ROLL and set(sheet.held) == {SkipColorPhase()}
        may_hold = is_early or stage is Stage.WHITE
        require(may_hold or not sheet.held, "Effects are held only in the white phase.")
    return position


def _stage(fields: Mapping[str, Any]) -> Stage:
    phase = one_of("phase", fields["phase"], [each.value for each in Phase], InvalidStateError)
    stages = [stage.value for stage in Stage if PHASE_OF[stage] == phase]
    return Stage(one_of("stage", fields.get("stage", phase), stages, InvalidStateError))


def _shared(book: Rulebook, data: object) -> tuple[int, ...]:
    values = fields_of("shared", data, [counter.name for counter in book.shared_counters])
    return tuple(
        whole_number(counter.name, values[counter.name], 0, counter.maximum, InvalidStateError)
        for counter in book.shared_counters
    )


def _distinct(fields: Mapping[str, Any], key: str, count: int) -> set[int]:
    items = items_of(key, fields[key], InvalidStateError)
    found = {
        whole_number(f"Each of {key}", item, 0, count - 1, InvalidStateError) for item in items
    }
    require(len(found) == len(items), f"{key} holds a number twice: {brief(fields[key])}.")
    return found


def _check_locks(book: Rulebook, position: QwixxPosition) -> None:
    names = book.layout.row_names
    for seat, sheet in enumerate(position.sheets):
        # Rows close once everyone has answered the white sum, and no effect is left.
        if position.stage is Stage.WHITE:
            may_be_unclosed = _has_answered(position, seat)
        else:
            may_be_unclosed = position.first_seat_with_effects() is not None
        for row in rows_in(sheet.closed_rows & ~position.closed_rows):
            require(
                may_be_unclosed, f"Sheet {seat} locks the {names[row]} row, but it is not closed."
            )
    for row in rows_in(position.closed_rows & ~position.locked_rows):
        raise InvalidStateError(f"The {names[row]} row is closed, but no sheet locks it.")


def _check_ending(book: Rulebook, position: QwixxPosition) -> None:
    if position.stage is Stage.OVER:
        message = "The phase is 'over', but neither closed rows nor penalties end the game."
        require(ending.reason_to_end(book, position) is not None, message)
        return
    is_full = any(sheet.penalties == book.layout.penalties for sheet in position.sheets)
    has_effects = position.first_seat_with_effects() is not None
    # A rule can end the game, lock a row or give a penalty at any moment of a turn.
    is_under_way = (
        position.stage is not Stage.ROLL if book.has_turn_rules else position.stage is Stage.COLOR
    )
    may_be_full = book.has_turn_rules and is_under_way
    require(
        may_be_full or not is_full, "A sheet's penalties are full, so the phase must be 'over'."
    )
    in_effects = has_effects and position.stage is not Stage.WHITE
    if not (is_under_way and (in_effects or not book.ends_at_once)):
        enough_closed = position.closed_rows.bit_count() >= ending.ROWS_TO_END
        require(not enough_closed, "Two rows are closed, so the phase must be 'over'.")
        require(
            not position.rules_ending, "A rule has ended the game, so the phase must be 'over'."
        )


def _set_up_between_turns(book: Rulebook, position: QwixxPosition, dice: object) -> None:
    require(
        dice is None and not position.waiting and not position.active_crossed,
        f"In the phase '{position.stage}', dice is null, waiting is empty and active_crossed is "
        "false.",
    )
    require(position.first_seat_with_effects() is None, "No effect is pending between turns.")
    if reason := ending.reason_to_end(book, position):
        ending.finish(position, reason)
    else:
        position.waiting = (CHANCE,)


def _set_up_white_phase(book: Rulebook, position: QwixxPosition) -> None:
    assert position.dice is not None
    position.rolled = book.printed.white_sum_cells(position.dice)
    require(bool(position.waiting), "In the white phase, waiting must hold at least one seat.")
    active = position.active
    # A question after the roll may have been answered with a cross.
    may_have_crossed = _has_answered(position, active) or book.reacts_to_rolls
    problem = "active_crossed is true before its answer."
    require(may_have_crossed or not position.active_crossed, problem)
    for seat, (rules, sheet) in enumerate(zip(book.seats, position.sheets, strict=True)):
        if not sheet.pending:
            continue
        is_own = not any(effects.concerns_everyone(rules, effect) for effect in sheet.pending)
        require(is_own, f"Sheet {seat} has pending effects that would be held in the white phase.")
        require(seat in position.waiting, f"Sheet {seat} has pending effects, but is not waiting.")
        _require_a_halt(book, position, seat)


def _set_up_lone_decision(book: Rulebook, position: QwixxPosition) -> None:
    """Outside the white phase, a turn halts only for the color phase or for an effect."""
    stored_waiting, seat = position.waiting, position.first_seat_with_effects()
    if seat is None:
        require(
            position.stage is Stage.COLOR, f"The stage '{position.stage}' needs a pending effect."
        )
        turn.wait_for(book, position, position.active)
    else:
        _require_a_halt(book, position, seat)
        turn.resolve_effects(book, position, seat)
    seats = [actor for actor in position.waiting if actor is not CHANCE]
    phase = PHASE_OF[position.stage]
    require(list(stored_waiting) == seats, f"In the {phase} phase, waiting must be {seats}.")


def _require_a_halt(book: Rulebook, position: QwixxPosition, seat: int) -> None:
    halts = effects.needs_an_action(book.seats[seat], position, seat)
    require(halts, f"Sheet {seat}'s first pending effect waits for nobody.")


def _has_answered(position: QwixxPosition, seat: int) -> bool:
    """Return whether a seat has answered the white sum, though it may have a question open."""
    return seat not in position.waiting or bool(position.sheets[seat].pending)


def dump_roll(roll: Roll) -> dict[str, Any]:
    """Write a roll as JSON data, as the `dice` of a stored Qwixx state. `load_roll` reads it."""
    return {"white": [*roll.white], **{COLORS[color]: face for color, face in roll.colored.items()}}


def load_roll_among(rolls: Rolls, data: object) -> Roll:
    """Read a stored roll, which must have just the dice that are in play."""
    names = [COLORS[color] for color in rolls.colors]
    fields = fields_of("dice", data, ["white", *names])
    white = items_of("The white dice", fields["white"], InvalidStateError)
    require(len(white) == 2, f"There are 2 white dice, not {len(white)}.")

    def face(name: str, value: object) -> int:
        return whole_number(f"A {name} die", value, 1, rolls.sides, InvalidStateError)

    return Roll(tuple(face("white", w) for w in white), **{n: face(n, fields[n]) for n in names})
