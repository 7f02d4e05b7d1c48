"""Builds the errors for illegal actions. Legal play never runs this code, so it may be slow."""

from typing import Any

from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import brief, counted, listing
from tabletop_rules.core.generic import examples
from tabletop_rules.core.passing import Pass
from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.core.turns import as_actor, precondition_error
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.qwixx.engine import legality
from tabletop_rules.qwixx.engine.position import QwixxPosition, context
from tabletop_rules.qwixx.engine.rulebook import Rulebook
from tabletop_rules.qwixx.engine.seat_rules import SeatRules
from tabletop_rules.qwixx.model.actions import COLORS, Cross, Roll, spoken
from tabletop_rules.qwixx.model.phase import PHASE_OF, Stage
from tabletop_rules.qwixx.model.printed import Cell
from tabletop_rules.qwixx.model.sheet import can_lock, lock_count
from tabletop_rules.qwixx.rules.contexts import Refusal, Turn
from tabletop_rules.rule_parts.hooks import checked_error
from tabletop_rules.rule_parts.values import Choice


def refusal(
    book: Rulebook, position: QwixxPosition, seat: object, action: object
) -> IllegalActionError:
    """Return the error for an illegal action. It names the first rule that the action breaks."""
    if error := precondition_error(not_an_action(book, action), seat, position.waiting):
        return error
    actor = as_actor(seat)
    assert actor is not None
    if actor is CHANCE:
        if isinstance(action, Roll):
            return legality.rolls(book, position).refusal(action)
        return IllegalActionError(
            "wrong-phase", "The dice must be rolled first.", {"phase": "roll"}
        )
    rules = book.seats[actor]
    if not isinstance(action, Cross) and legality.asker(rules, position.sheets[actor]):
        return _not_offered(rules, position, actor, action)
    if isinstance(action, Pass) and (error := legality.pass_veto(rules, position, actor)):
        return error
    if not isinstance(action, Cross):
        phase = PHASE_OF[position.stage]
        problem = (
            "Nothing is being asked"
            if isinstance(action, Choice)
            else "The dice are already rolled"
        )
        message = f"{problem}; in the {phase} phase, cross a cell or pass."
        return IllegalActionError("wrong-phase", message, {"phase": phase and str(phase)})
    if str(action) not in rules.printed.by_text:
        return IllegalActionError(
            "not-an-action", rules.printed.why_missing(action), _named(action)
        )
    return _explained(rules, position, actor, rules.printed.cell(action))


def not_an_action(book: Rulebook, action: object) -> IllegalActionError | None:
    """Return an error if `action` could never be legal in this game, and otherwise None."""
    why = _why_not_an_action(book, action)
    return IllegalActionError("not-an-action", why, _named(action)) if why else None


def _named(action: object) -> dict[str, Any]:
    if isinstance(action, Cross):
        return {"cell": str(action)}
    can_be_written = isinstance(action, Roll) and isinstance(action.white, tuple | list)
    return {"action": str(action)} if can_be_written or isinstance(action, Choice | Pass) else {}


def _why_not_an_action(book: Rulebook, action: object) -> str | None:
    if isinstance(action, Cross):
        return None if str(action) in book.printed.by_text else book.printed.why_missing(action)
    if isinstance(action, Choice):
        return None if action in book.choices else f"This game has no choice {brief(action.text)}."
    if isinstance(action, Roll):
        if type(action.white) is tuple and all(
            type(face) is int for face in (*action.white, *action.colored.values())
        ):
            return None
        return f"A Roll holds a tuple of white faces, and each face is an int: {brief(action)}."
    if isinstance(action, Pass):
        return None
    return (
        f"{brief(action)} is not a Qwixx action; give a Roll, a Cross or PASS, or read text with "
        "parse_action."
    )


def _explained(
    rules: SeatRules, position: QwixxPosition, seat: int, cell: Cell
) -> IllegalActionError:
    """Return the error for an illegal cross, or its replacement from a rule's `explains` hook."""
    error = _why_not_cross(rules, position, seat, cell)
    facts = {"cell": str(cell.cross), "row": cell.home_row}
    so_far = context(Refusal, position, seat, cell.cross, error.code, error.message)
    for rule in rules.explains:
        if better := rule.explains(so_far):
            better = checked_error(rule, better)
            return _with_details(better, error.details if better.code == error.code else facts)
    return error


def _with_details(error: IllegalActionError, details: dict[str, Any]) -> IllegalActionError:
    """Return a copy of a rule's error with `details` added, as the rule may reuse the original."""
    if type(error) is not IllegalActionError:
        return error
    return IllegalActionError(error.code, error.message, details | error.details)


def _why_not_cross(
    rules: SeatRules, position: QwixxPosition, seat: int, cell: Cell
) -> IllegalActionError:
    sheet, row, name = position.sheets[seat], rules.printed.rows[cell.home_row], spoken(cell.cross)
    facts = {"cell": str(cell.cross), "row": cell.home_row}
    if sheet.closed_rows >> row.index & 1:
        message = f"{name} is in the {row.name} row, which is closed; choose an open row."
        return IllegalActionError("row-closed", message, facts)
    if sheet.struck & cell.bit:
        return IllegalActionError("struck-out", f"{name} is struck out for good.", facts)
    turn = context(Turn, position, seat)
    if not legality.reachable_cells(rules, sheet, turn) & cell.bit:
        last = [each.cross for each in rules.printed.lines[row.index] if each.bit & sheet.crossed][
            -1
        ]
        crossed = bool(sheet.crossed & cell.bit)
        why = "is already crossed" if crossed else "was skipped"
        message = f"{name} {why}; choose a cell right of {last}."
        return IllegalActionError(
            "already-passed", message, facts | {"crossed": crossed, "last": str(last)}
        )
    on_offer, offered_by, _ = legality.offer(rules, position, seat, turn)
    if not on_offer & cell.bit and legality.asker(rules, sheet):
        return _not_offered(rules, position, seat, cell.cross)
    if not on_offer & cell.bit:
        return _not_rolled(rules, position, cell)
    if cell.is_lock and not can_lock(sheet, row):
        needed = rules.printed.layout.crosses_to_lock
        have = lock_count(sheet, row)
        crosses = counted(needed, "cross", "crosses")
        message = f"{name} locks the row and needs {crosses} there first; you have {have}."
        return IllegalActionError(
            "too-few-to-lock", message, facts | {"needed": needed, "have": have}
        )
    error = legality.veto(rules, position, seat, cell, offered_by.get(cell.bit))
    return _with_details(error, facts) if error else _not_rolled(rules, position, cell)


def _not_offered(
    rules: SeatRules, position: QwixxPosition, seat: int, action: object
) -> IllegalActionError:
    """Return the error for an action that is not a legal answer to the seat's open question."""
    asker = legality.asker(rules, position.sheets[seat])
    assert asker is not None
    answers = legality.actions(position.rulebook, position, seat)
    message = (
        f"'{action}' is not on offer. {printable(asker.question.prompt)} Try {examples(answers)}."
    )
    facts = {"question": asker.question.name, "answers": list(map(str, answers))}
    return IllegalActionError("not-offered", message, _named(action) | facts)


def _not_rolled(rules: SeatRules, position: QwixxPosition, cell: Cell) -> IllegalActionError:
    dice, color = position.dice, cell.cross.color
    sums: tuple[int, ...] = ()
    if dice is None or cell.row >= len(rules.printed.scored_rows):
        why = "these dice do not reach it"
    elif position.stage is Stage.WHITE:
        sums, why = (dice.white_sum,), f"the white dice make {dice.white_sum}"
    elif sums := dice.sums(color):
        why = f"a white die and the {COLORS[color]} die make {listing(sums)}"
    else:
        why = f"the {COLORS[color]} die is out of play"
    phase = PHASE_OF[position.stage]
    facts = {
        "cell": str(cell.cross),
        "row": cell.home_row,
        "phase": phase and str(phase),
        "sums": [*sums],
    }
    return IllegalActionError("not-rolled", f"{spoken(cell.cross)} was not rolled: {why}.", facts)
