"""The course of a turn: from the roll, through both phases, to the next seat or the end."""

from collections.abc import Sequence
from typing import Final

from tabletop_rules.core.protocols import CHANCE, Outcome
from tabletop_rules.qwixx.model.actions import COLORS, Roll
from tabletop_rules.qwixx.model.dice import Phase
from tabletop_rules.qwixx.model.printed import Form
from tabletop_rules.qwixx.model.sheet import Sheet
from tabletop_rules.qwixx.model.state import QwixxState

# Looking a member up on its enum takes as long as a small function call.
ROLL, WHITE, COLOR, OVER = Phase
ROWS_TO_END: Final = 2
_ROLLER: Final = (CHANCE,)


def before_roll(sheets: tuple[Sheet, ...], active: int, closed: int) -> QwixxState:
    """Return the state at the start of a turn."""
    return QwixxState(sheets, active, ROLL, None, False, _ROLLER, closed, 0, None)


def after_roll(form: Form, state: QwixxState, roll: Roll) -> QwixxState:
    """Open the white phase."""
    active = state.active
    everyone = form.answering_order[active]
    reach = form.white_reach(roll)
    return QwixxState(
        state.sheets, active, WHITE, roll, False, everyone, state._closed, reach, None
    )


def after_white(
    form: Form, state: QwixxState, seat: int, sheet: Sheet, ends_at_once: bool
) -> QwixxState:
    """Take one seat's answer to the white sum: its sheet, crossed or not."""
    sheets, active, dice, closed = state.sheets, state.active, state.dice, state._closed
    crossed = state.active_crossed
    if sheet is not sheets[seat]:
        sheets = _replaced(sheets, seat, sheet)
        crossed = crossed or seat == active
    waiting = state._waiting
    if len(waiting) > 1:
        place = waiting.index(seat)
        waiting = waiting[:place] + waiting[place + 1 :] if place else waiting[1:]
        return QwixxState(sheets, active, WHITE, dice, crossed, waiting, closed, state._reach, None)

    assert dice is not None
    for each in sheets:
        closed |= each._closed
    if closed != state._closed:
        sheets = tuple(each._closing(closed) for each in sheets)
        if ends_at_once and closed.bit_count() >= ROWS_TO_END:
            return finished(sheets, active, closed)
        in_play = form.rolls[closed].colors
        dice = Roll(dice.white, **{COLORS[c]: f for c, f in dice.colored.items() if c in in_play})
    reach = form.color_reach(dice)
    return QwixxState(sheets, active, COLOR, dice, crossed, (active,), closed, reach, None)


def after_color(form: Form, state: QwixxState, sheet: Sheet) -> QwixxState:
    """Take the active player's answer in the color phase, and end the turn."""
    sheets, active, closed = state.sheets, state.active, sheet._closed
    if sheet is sheets[active] and not state.active_crossed:
        sheet = sheet._penalized()
    if sheet is not sheets[active]:
        sheets = _replaced(sheets, active, sheet)
    if closed != state._closed:
        sheets = tuple(each._closing(closed) for each in sheets)
    if closed.bit_count() >= ROWS_TO_END or sheet.penalties == form.layout.penalties:
        return finished(sheets, active, closed)
    return before_roll(sheets, (active + 1) % len(sheets), closed)


def _replaced(sheets: tuple[Sheet, ...], seat: int, sheet: Sheet) -> tuple[Sheet, ...]:
    changed = list(sheets)
    changed[seat] = sheet
    return tuple(changed)


def finished(sheets: tuple[Sheet, ...], active: int, closed: int) -> QwixxState:
    """Return the final state."""
    reason = "rows-locked" if closed.bit_count() >= ROWS_TO_END else "penalties"
    outcome = top_score_wins([sheet.score for sheet in sheets], reason)
    return QwixxState(sheets, active, OVER, None, False, (), closed, 0, outcome)


def top_score_wins(scores: Sequence[int], reason: str) -> Outcome:
    """Return the outcome in which every seat with the top score wins."""
    top = max(scores)
    winners = [seat for seat, score in enumerate(scores) if score == top]
    return Outcome(winners=winners, scores=scores, reason=reason)
