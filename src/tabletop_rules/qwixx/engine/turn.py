"""The course of a turn. `play` takes one action, and carries on until somebody must act again."""

from collections.abc import Callable
from typing import Final

from tabletop_rules.core.passing import Pass
from tabletop_rules.core.protocols import CHANCE, Chance
from tabletop_rules.qwixx.engine import effects, ending, legality
from tabletop_rules.qwixx.engine.refusals import refusal
from tabletop_rules.qwixx.engine.rulebook import Rulebook
from tabletop_rules.qwixx.model.actions import COLORS, Cross, Roll
from tabletop_rules.qwixx.model.phase import Stage
from tabletop_rules.qwixx.model.state import Position

# Looking a member up on its enum takes as long as a small function call.
_ROLL, _AFTER_ROLL, _WHITE = Stage.ROLL, Stage.AFTER_ROLL, Stage.WHITE
_AFTER_WHITE, _END_OF_TURN = Stage.AFTER_WHITE, Stage.END_OF_TURN
_ROLLER: Final = (CHANCE,)


def play(book: Rulebook, before: Position, actor: int | Chance, action: object) -> Position:
    """Return the position after an action by an actor that is waited for."""
    position = before.copy()
    if actor is CHANCE:
        _take_roll(book, position, action)
    else:
        take_answer(book, before, position, actor, action)
        _stop_waiting_for(position, actor)
    while not position.waiting and position.outcome is None:
        _carry_on(book, position)
    return position


def _take_roll(book: Rulebook, position: Position, roll: object) -> None:
    if type(roll) is not Roll or roll not in book.rolls[position.closed_rows]:
        raise refusal(book, position, CHANCE, roll)
    position.dice, position.waiting, position.stage = roll, (), _AFTER_ROLL


def take_answer(
    book: Rulebook, before: Position, position: Position, seat: int, action: object
) -> None:
    """Check a seat's action against `before`, and make it on its copy `position`."""
    if type(action) is Pass:
        return
    rules = book.seats[seat]
    cell = rules.printed.by_text.get(str(action)) if type(action) is Cross else None
    legal, offered_by = legality.legal_cells(rules, before, seat)
    if cell is None or not cell.bit & legal:
        raise refusal(book, before, seat, action)
    effects.cross(rules, position, seat, cell, offered_by.get(cell.bit))
    if seat == position.active:
        position.active_crossed = True
    if position.sheets[seat].pending:
        effects.resolve(rules, position, seat)


def _stop_waiting_for(position: Position, seat: int) -> None:
    waiting = position.waiting
    place = waiting.index(seat)
    position.waiting = waiting[:place] + waiting[place + 1 :] if place else waiting[1:]
    if position.stage is _WHITE and not position.waiting:
        position.stage = _AFTER_WHITE


def _carry_on(book: Rulebook, position: Position) -> None:
    """Take the next step of a turn in which nobody is waited for."""
    if position.locked_rows != position.closed_rows:
        _close_locked_rows(book, position)
    if position.stage is _END_OF_TURN:
        _pass_the_dice(book, position)
    elif book.ends_at_once and ending.reason_to_end(book, position):
        position.stage = _END_OF_TURN
    else:
        position.stage, begin = _NEXT_STAGE[position.stage]
        begin(book, position)


def _close_locked_rows(book: Rulebook, position: Position) -> None:
    """Close the locked rows for everyone, and take their dice away."""
    closed = position.closed_rows = position.locked_rows
    for seat in range(book.players):
        position.sheet_to_change(seat).close_rows(closed)
    if dice := position.dice:
        in_play = book.rolls[closed].colors
        faces = {COLORS[color]: face for color, face in dice.colored.items() if color in in_play}
        position.dice = Roll(dice.white, **faces)


def _begin_white_phase(book: Rulebook, position: Position) -> None:
    assert position.dice is not None
    position.waiting = book.answering_order[position.active]
    position.rolled = book.seats[0].printed.white_sum_cells(position.dice)


def _begin_color_phase(book: Rulebook, position: Position) -> None:
    assert position.dice is not None
    position.waiting = (position.active,)
    position.rolled = book.seats[0].printed.color_sum_cells(position.dice)


def _give_any_penalty(book: Rulebook, position: Position) -> None:
    if not position.active_crossed:
        effects.take_penalty(position, position.active)


def _end_the_turn(book: Rulebook, position: Position) -> None:
    """Nothing happens here in the base game."""


def _pass_the_dice(book: Rulebook, position: Position) -> None:
    """Start the next seat's turn, unless this one was the last."""
    position.dice, position.active_crossed, position.rolled = None, False, 0
    if reason := ending.reason_to_end(book, position):
        ending.finish(position, reason)
    else:
        position.active = (position.active + 1) % book.players
        position.stage, position.waiting = _ROLL, _ROLLER


# The stage that follows each, and what happens as it begins.
_NEXT_STAGE: Final[dict[Stage, tuple[Stage, Callable[[Rulebook, Position], None]]]] = {
    Stage.AFTER_ROLL: (Stage.WHITE, _begin_white_phase),
    Stage.AFTER_WHITE: (Stage.COLOR, _begin_color_phase),
    Stage.COLOR: (Stage.PENALTY, _give_any_penalty),
    Stage.PENALTY: (Stage.END_OF_TURN, _end_the_turn),
}
