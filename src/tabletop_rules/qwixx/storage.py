"""Converts Qwixx states, sheets and rolls to JSON data, and loads and validates that data."""

from collections.abc import Collection, Mapping
from typing import Any

import attrs

from tabletop_rules._support.validation import (
    fields_of,
    items_of,
    one_of,
    true_or_false,
    whole_number,
)
from tabletop_rules._support.wording import brief
from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.errors import InvalidStateError, NotationError, TabletopError
from tabletop_rules.qwixx.engine import ending, turn
from tabletop_rules.qwixx.engine.effects import concerns_everyone, detached_sheet, needs_an_action
from tabletop_rules.qwixx.engine.position import QwixxPosition
from tabletop_rules.qwixx.engine.rulebook import Rulebook, seat_of
from tabletop_rules.qwixx.engine.seat_rules import SeatRules
from tabletop_rules.qwixx.model import effects
from tabletop_rules.qwixx.model.actions import COLORS, Roll
from tabletop_rules.qwixx.model.dice import Rolls
from tabletop_rules.qwixx.model.effects import AddToCounter, Effect, SetCounter, SkipColorPhase
from tabletop_rules.qwixx.model.phase import PHASE_OF, Phase, Stage
from tabletop_rules.qwixx.model.printed import Cell, PrintedSheet, rows_in
from tabletop_rules.qwixx.model.sheet import SheetData, read_only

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
_KEYS = ("active", "phase", "dice", "waiting", "active_crossed", "closed_rows", "sheets")


def require(holds: bool, message: str) -> None:
    """Raise `InvalidStateError` with `message` unless `holds` is true."""
    if not holds:
        raise InvalidStateError(message)


def dump_sheet(data: SheetData) -> dict[str, Any]:
    """Return a sheet as JSON data. Closed rows are left out, as the state stores them."""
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
    """Return a score pad as JSON data, including its closed rows."""
    alone = detached_sheet(sheet)
    return dump_sheet(alone) | {"closed_rows": list(rows_in(sheet.closed_rows))}


def load_lone_sheet(blank: SheetData, data: object) -> SheetData:
    """Load the result of `dump_lone_sheet` into a copy of `blank`."""
    require(isinstance(data, Mapping), f"A sheet must be a JSON object, not {brief(data)}.")
    assert isinstance(data, Mapping)
    entries = {key: value for key, value in data.items() if key != "closed_rows"}
    sheet = load_sheet(blank, entries, "The sheet")
    last_row = len(blank.owner.printed.scored_rows) - 1
    for row in items_of("closed_rows", data.get("closed_rows", []), InvalidStateError):
        sheet.close_rows(1 << whole_number("A closed row", row, 0, last_row, InvalidStateError))
    # Do not require an open question to have legal answers: without dice, it may have none.
    is_whole = detached_sheet(sheet) == sheet
    require(is_whole, "The sheet has effects that do not wait for an answer.")
    return sheet


def load_sheet(blank: SheetData, data: object, name: str) -> SheetData:
    """Load `data` into a copy of `blank`. Error messages refer to the sheet as `name`."""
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
    """Build an effect from JSON data. The caller must still validate its field values."""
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
            # Skip this check under a `lock_count` hook, whose result may have changed since.
            earlier = sheet.crosses_in_cells(row) - 1
            enough = earlier >= needed or bool(rules.lock_count)
            require(enough, f"{lock} with {earlier} crosses, not {needed}.")


def dump(position: QwixxPosition) -> dict[str, Any]:
    """Return a position as JSON data. Keys that only rules need are omitted when unused."""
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
    """Load a position, and check that it is consistent. `start` is the game's first position."""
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
        _set_up_single_actor(book, position)
    has_a_cross = bool(position.sheets[position.active].crossed)
    require(has_a_cross or not position.active_crossed, "active_crossed is true without a cross.")
    return position


def _read(start: QwixxPosition, fields: Mapping[str, Any]) -> QwixxPosition:
    """Load every field except the dice. `load` then checks the fields against each other."""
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
        is_own = not any(concerns_everyone(rules, effect) for effect in sheet.pending)
        require(is_own, f"Sheet {seat} has pending effects that would be held in the white phase.")
        require(seat in position.waiting, f"Sheet {seat} has pending effects, but is not waiting.")
        _require_blocking_effect(book, position, seat)


def _set_up_single_actor(book: Rulebook, position: QwixxPosition) -> None:
    """Set who acts outside the white phase: the active seat, or whoever an effect waits for."""
    stored_waiting, seat = position.waiting, position.first_seat_with_effects()
    if seat is None:
        require(
            position.stage is Stage.COLOR, f"The stage '{position.stage}' needs a pending effect."
        )
        turn.wait_for(book, position, position.active)
    else:
        _require_blocking_effect(book, position, seat)
        turn.resolve_effects(book, position, seat)
    seats = [actor for actor in position.waiting if actor is not CHANCE]
    phase = PHASE_OF[position.stage]
    require(list(stored_waiting) == seats, f"In the {phase} phase, waiting must be {seats}.")


def _require_blocking_effect(book: Rulebook, position: QwixxPosition, seat: int) -> None:
    halts = needs_an_action(book.seats[seat], position, seat)
    require(halts, f"Sheet {seat}'s first pending effect waits for nobody.")


def _has_answered(position: QwixxPosition, seat: int) -> bool:
    """Return whether a seat has crossed or passed in the white phase. A question may be open."""
    return seat not in position.waiting or bool(position.sheets[seat].pending)


def dump_roll(roll: Roll) -> dict[str, Any]:
    """Return a roll as JSON data, in the format of a stored state's `dice`. See `load_roll`."""
    return {"white": [*roll.white], **{COLORS[color]: face for color, face in roll.colored.items()}}


def load_roll_among(rolls: Rolls, data: object) -> Roll:
    """Load a stored roll. Raise `InvalidStateError` unless it has exactly the dice of `rolls`."""
    names = [COLORS[color] for color in rolls.colors]
    fields = fields_of("dice", data, ["white", *names])
    white = items_of("The white dice", fields["white"], InvalidStateError)
    require(len(white) == 2, f"There are 2 white dice, not {len(white)}.")

    def face(name: str, value: object) -> int:
        return whole_number(f"A {name} die", value, 1, rolls.sides, InvalidStateError)

    return Roll(tuple(face("white", w) for w in white), **{n: face(n, fields[n]) for n in names})
