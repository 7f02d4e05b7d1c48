"""The course of a turn. `play` takes one action, and carries on until somebody must act again."""

import itertools
from collections.abc import Callable
from typing import Final

from tabletop_rules.core.events import Event
from tabletop_rules.core.passing import PASS, Pass
from tabletop_rules.core.protocols import CHANCE, Chance
from tabletop_rules.qwixx.engine import effects, ending, events, legality
from tabletop_rules.qwixx.engine.position import QwixxPosition
from tabletop_rules.qwixx.engine.refusals import refusal
from tabletop_rules.qwixx.engine.rulebook import Rulebook
from tabletop_rules.qwixx.model.actions import COLORS, Cross, Roll, text_of
from tabletop_rules.qwixx.model.effects import Reroll
from tabletop_rules.qwixx.model.phase import Stage
from tabletop_rules.qwixx.model.printed import rows_in
from tabletop_rules.rule_parts.values import Choice

# Aliases for speed: looking up an enum member is slow.
_ROLL, _AFTER_ROLL, _WHITE = Stage.ROLL, Stage.AFTER_ROLL, Stage.WHITE
_AFTER_WHITE, _END_OF_TURN = Stage.AFTER_WHITE, Stage.END_OF_TURN
_ONLY_CHANCE: Final = (CHANCE,)


def play(
    book: Rulebook,
    before: QwixxPosition,
    actor: int | Chance,
    action: object,
    log: list[Event] | None = None,
) -> QwixxPosition:
    """Return the position after `actor`, who must be in `before.waiting`, plays `action`.

    Events are appended to `log`, if one is given.
    """
    position = before.copy()
    if log is not None:
        position.log = log
        if isinstance(action, Pass) and isinstance(actor, int):
            log.append(events.pass_event(actor))
    if actor is CHANCE:
        _take_roll(book, before, position, action)
    else:
        # A pass changes no sheet, unless a rule reacts to passes or may forbid them.
        if action is not PASS or book.reacts_to_passes or before.sheets[actor].pending:
            take_action(book, before, position, actor, action)
        if position.stage is _WHITE:
            _note_white_answer(book, position, actor)
        else:
            position.waiting = ()
    if not position.waiting:
        _advance(book, position)
    return position


def _take_roll(
    book: Rulebook, before: QwixxPosition, position: QwixxPosition, roll: object
) -> None:
    if type(roll) is not Roll or roll not in legality.rolls(book, before):
        raise refusal(book, position, CHANCE, roll)
    if position.log is not None:
        position.log.append(
            events.roll_event(position.active, roll, again=position.dice is not None)
        )
    position.dice, position.waiting = roll, ()
    if position.stage is _ROLL:
        if book.reacts_to_rolls:
            position.stage = _AFTER_ROLL
            _call_for_each_seat(book, position, "after_roll")
        else:
            position.stage = _WHITE
            _begin_white_phase(book, position)
    elif (seat := position.first_seat_with_effects()) is not None:
        effects.take_next_effect(position, seat)  # Remove the Reroll that asked for this roll.


def take_action(
    book: Rulebook, before: QwixxPosition, position: QwixxPosition, seat: int, action: object
) -> None:
    """Validate a seat's action against `before`, and apply it to `position`, a copy of `before`.

    The effects that it causes are left in the seat's queue.
    """
    rules, sheet = book.seats[seat], before.sheets[seat]
    asker = None
    if sheet.pending:  # The action responds to the first queued effect: an Ask or a ColorPhase.
        asker = legality.asker(rules, sheet)
        effects.take_next_effect(position, seat)

    if type(action) is Cross:
        cell = rules.printed.by_text.get(text_of(action))
        legal_cells, offered_by, _ = legality.known_offer(rules, before, seat)
        if cell is None or not cell.bit & legal_cells:
            raise refusal(book, before, seat, action)
        effects.cross(rules, position, seat, cell, offered_by.get(cell.bit))
        if seat == position.active:
            position.active_crossed = True
    elif type(action) is Pass and asker is None:
        if rules.forbids_pass and PASS not in legality.actions(book, before, seat):
            raise refusal(book, before, seat, action)
        if rules.after_pass:
            effects.react(rules, position, seat, rules.after_pass)
    else:
        _, _, others = legality.known_offer(rules, before, seat)
        if not isinstance(action, (Choice, Pass)) or others.get(str(action)) != action:
            raise refusal(book, before, seat, action)

    if asker is not None:
        if position.log is not None and isinstance(action, Choice):
            position.log.append(events.choice_event(seat, asker.question, action))
        effects.answer(rules, position, seat, asker, action)


def _note_white_answer(book: Rulebook, position: QwixxPosition, seat: int) -> None:
    waiting = position.waiting
    if position.sheets[seat].pending:
        effects.resolve(book.seats[seat], position, seat)
    if position.sheets[seat].pending:
        # The seat now has a question to answer, so it stays in `waiting`.
        position.waiting = tuple(s for s in book.answering_order[position.active] if s in waiting)
    elif len(waiting) > 1:
        place = waiting.index(seat)
        position.waiting = waiting[:place] + waiting[place + 1 :] if place else waiting[1:]
    else:
        position.waiting, position.stage = (), _AFTER_WHITE
        if book.has_effects:
            _release_held_effects(position)


def _release_held_effects(position: QwixxPosition) -> None:
    for seat, before in enumerate(position.sheets):
        if before.held:
            sheet = position.sheet_to_change(seat)
            sheet.pending, sheet.held = sheet.held, ()


def _advance(book: Rulebook, position: QwixxPosition) -> None:
    """Advance through the turn's stages until someone must act or the game is over."""
    next_stage = _NEXT_STAGE if book.acts_after_color else _NEXT_STAGE_STRAIGHT_TO_THE_END
    rounds = 0
    while not position.waiting:
        if book.has_effects and (seat := position.first_seat_with_effects()) is not None:
            if (rounds := rounds + 1) > effects.MAX_EFFECTS:
                raise effects.endless_effects_error(position.sheets[seat].pending[0])
            resolve_effects(book, position, seat)
        elif position.locked_rows != position.closed_rows:
            _close_locked_rows(book, position)
        elif position.stage is _END_OF_TURN:
            _start_next_turn(book, position)
            return
        elif book.ends_at_once and ending.reason_to_end(book, position):
            position.stage = _END_OF_TURN
            _end_the_turn(book, position)
        else:
            position.stage, begin = next_stage[position.stage]
            begin(book, position)


def resolve_effects(book: Rulebook, position: QwixxPosition, seat: int) -> None:
    """Outside the white phase, run a seat's effects until one needs an action or a roll."""
    effects.resolve(book.seats[seat], position, seat)
    # A ToSeat may have queued an effect for an earlier seat, which then goes first.
    if (pending := position.sheets[seat].pending) and position.first_seat_with_effects() == seat:
        wait_for(book, position, CHANCE if isinstance(pending[0], Reroll) else seat)


def _close_locked_rows(book: Rulebook, position: QwixxPosition) -> None:
    """Close the locked rows for everyone, and take their dice away."""
    newly_closed = position.locked_rows & ~position.closed_rows
    position.closed_rows = position.locked_rows
    for seat in range(book.players):
        position.sheet_to_change(seat).close_rows(newly_closed)
    if position.log is not None:
        position.log += [
            events.close_event(row, layout=book.layout) for row in rows_in(newly_closed)
        ]
    if dice := position.dice:
        in_play = book.rolls[position.closed_rows].colors
        faces = {COLORS[color]: face for color, face in dice.colored.items() if color in in_play}
        position.dice = Roll(dice.white, **faces)
    for row, seat in itertools.product(
        rows_in(newly_closed), book.answering_order[position.active]
    ):
        effects.close_row(book.seats[seat], position, seat, row)


def _call_for_each_seat(book: Rulebook, position: QwixxPosition, hook: str) -> None:
    for seat in book.answering_order[position.active]:
        rules = book.seats[seat]
        if reactions := getattr(rules, hook):
            effects.react(rules, position, seat, reactions)


def _begin_white_phase(book: Rulebook, position: QwixxPosition) -> None:
    assert position.dice is not None
    position.waiting = book.answering_order[position.active]
    position.rolled = book.printed.white_sum_cells(position.dice)


def _begin_color_phase(book: Rulebook, position: QwixxPosition) -> None:
    wait_for(book, position, position.active)


def wait_for(book: Rulebook, position: QwixxPosition, actor: int | Chance) -> None:
    """Make `actor` the only one to act, and set `rolled` to the cells of the color sums."""
    assert position.dice is not None
    position.waiting = (actor,)
    position.rolled = book.printed.color_sum_cells(position.dice)


def _end_color_phase(book: Rulebook, position: QwixxPosition) -> None:
    rules = book.seats[position.active]
    effects.react(rules, position, position.active, rules.after_color)


def _call_before_penalty(book: Rulebook, position: QwixxPosition) -> None:
    if not position.active_crossed:
        rules = book.seats[position.active]
        effects.react(rules, position, position.active, rules.before_penalty)


def _give_any_penalty(book: Rulebook, position: QwixxPosition) -> None:
    if not position.active_crossed:
        effects.take_penalty(book.seats[position.active], position, position.active)


def _end_the_turn(book: Rulebook, position: QwixxPosition) -> None:
    _call_for_each_seat(book, position, "after_turn")


def _start_next_turn(book: Rulebook, position: QwixxPosition) -> None:
    """Start the next seat's turn, unless this one was the last."""
    position.dice, position.active_crossed, position.rolled = None, False, 0
    if reason := ending.reason_to_end(book, position):
        ending.finish(position, reason)
    else:
        position.active = (position.active + 1) % book.players
        position.stage, position.waiting = _ROLL, _ONLY_CHANCE


def pass_costs_a_penalty(book: Rulebook, position: QwixxPosition) -> bool:
    """Return whether the active player may pass now, and would take a penalty for that."""
    active = position.active
    if position.active_crossed or position.stage is _WHITE or position.waiting != (active,):
        return False
    if PASS not in legality.actions(book, position, active):
        return False
    after = play(book, position, active, PASS)
    return after.sheets[active].penalties > position.sheets[active].penalties


# Maps a stage to the next stage and the function to call on entering it.
_NEXT_STAGE: Final[dict[Stage, tuple[Stage, Callable[[Rulebook, QwixxPosition], None]]]] = {
    Stage.AFTER_ROLL: (Stage.WHITE, _begin_white_phase),
    Stage.AFTER_WHITE: (Stage.COLOR, _begin_color_phase),
    Stage.COLOR: (Stage.AFTER_COLOR, _end_color_phase),
    Stage.AFTER_COLOR: (Stage.BEFORE_PENALTY, _call_before_penalty),
    Stage.BEFORE_PENALTY: (Stage.PENALTY, _give_any_penalty),
    Stage.PENALTY: (Stage.END_OF_TURN, _end_the_turn),
}
# A shortcut for games in which no rule has a hook between the color phase and the turn's end.
_NEXT_STAGE_STRAIGHT_TO_THE_END: Final = _NEXT_STAGE | {
    Stage.COLOR: (Stage.END_OF_TURN, _give_any_penalty)
}
