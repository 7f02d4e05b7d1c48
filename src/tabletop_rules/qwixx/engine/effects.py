"""Changes to a sheet, and the effects with which rules react to them.

A counter changes at once, so that the next rule sees the new value. Every other effect joins the
end of its seat's queue, `pending`. In the white phase, effects that reach beyond the seat's own
sheet wait in `held` until every seat has answered.
"""

from collections.abc import Sequence
from typing import Any

from tabletop_rules.core.events import Event
from tabletop_rules.core.passing import Pass
from tabletop_rules.errors import PluginError
from tabletop_rules.qwixx.engine import events, legality
from tabletop_rules.qwixx.engine.position import QwixxPosition, context
from tabletop_rules.qwixx.engine.rulebook import seat_of
from tabletop_rules.qwixx.engine.seat_rules import Asker, Reaction, SeatRules
from tabletop_rules.qwixx.model import effects
from tabletop_rules.qwixx.model.actions import Cross, with_face
from tabletop_rules.qwixx.model.effects import AddToCounter, Effect, SetCounter
from tabletop_rules.qwixx.model.phase import Stage
from tabletop_rules.qwixx.model.printed import Cell
from tabletop_rules.qwixx.model.sheet import SheetData, can_lock, read_only
from tabletop_rules.qwixx.rules.contexts import Closing, Crossing, Decision, Turn
from tabletop_rules.qwixx.rules.rule import Rule
from tabletop_rules.rule_parts.counter import Counter, count_event
from tabletop_rules.rule_parts.values import Announce, Choice

# Aliases for speed: looking up an enum member is slow.
_AFTER_ROLL, _WHITE, _SCORE_PAD = Stage.AFTER_ROLL, Stage.WHITE, Stage.SCORE_PAD
_ON_COUNTERS = (SetCounter, AddToCounter)
_BEYOND_OWN_SHEET = (
    *(effects.TurnDie, effects.Reroll, effects.ColorPhase, effects.SkipColorPhase),
    *(effects.ToSeat, effects.NameWinners, effects.EndGame),
)
MAX_EFFECTS = 10_000  # Far more than a sheet has cells, so only a loop gets here.


def cross(
    rules: SeatRules,
    position: QwixxPosition,
    seat: int,
    cell: Cell,
    offered_by: Rule | None = None,
    forced: bool = False,
) -> None:
    """Make a cross that is known to be allowed."""
    position.sheet_to_change(seat).add_cross(cell)
    if cell.is_lock:
        position.locked_rows |= 1 << cell.row
    if position.log is not None:
        position.log.append(events.cross_event(seat, cell.cross, forced=forced))
        if cell.is_lock:
            position.log.append(events.lock_event(seat, cell.row, layout=rules.printed.layout))
    if rules.after_cross:
        react(rules, position, seat, rules.after_cross, Crossing, cell.cross, offered_by, forced)


def take_penalty(rules: SeatRules, position: QwixxPosition, seat: int) -> None:
    """Fill a penalty box and call the `after_penalty` hooks. Do nothing if all boxes are full."""
    if position.sheets[seat].penalties == rules.printed.layout.penalties:
        return
    position.sheet_to_change(seat).penalties += 1
    if position.log is not None:
        position.log.append(events.penalty_event(seat))
    react(rules, position, seat, rules.after_penalty)


def close_row(rules: SeatRules, position: QwixxPosition, seat: int, row: int) -> None:
    """Call a seat's `after_close` hooks for a row that was just closed on its sheet."""
    react(rules, position, seat, rules.after_close, Closing, row)


def answer(
    rules: SeatRules,
    position: QwixxPosition,
    seat: int,
    asker: Asker,
    action: Cross | Choice | Pass,
) -> None:
    """Call `after_answer` on the rule that asked. Its effects go to the front of the queue."""
    queue = position.sheets[seat].pending
    if queue:
        position.sheet_to_change(seat).pending = ()
    given = action.text if isinstance(action, Choice) else action
    react(rules, position, seat, asker.after_answer, Decision, asker.question, given)
    if queue:
        position.sheet_to_change(seat).pending += queue


def react(
    rules: SeatRules,
    position: QwixxPosition,
    seat: int,
    reactions: Sequence[Reaction],
    kind: type[Turn] = Turn,
    *own_fields: Any,
) -> None:
    """Call each hook with a new context of class `kind`, and apply or queue its effects."""
    for reaction in reactions:
        for effect in list(reaction(context(kind, position, seat, *own_fields))):
            if not isinstance(effect, Announce):
                _submit(rules, position, seat, effect)
            elif position.log is not None:
                position.log.append(Event(effect.kind, seat, effect.data, sentence=effect.sentence))


def concerns_everyone(rules: SeatRules, effect: Effect) -> bool:
    """Return whether an effect reaches beyond its seat's own sheet."""
    if isinstance(effect, _ON_COUNTERS):
        return effect.name not in rules.printed.counter_names
    return isinstance(effect, _BEYOND_OWN_SHEET)


def detached_sheet(sheet: SheetData) -> SheetData:
    """Return a copy of a sheet for use as a score pad.

    Queued effects are dropped, unless a question is open. Then those on the sheet itself remain.
    """
    rules, sheet = seat_of(sheet).rules, sheet.copy()
    pending = sheet.pending if read_only(sheet).question else ()
    sheet.pending = tuple(effect for effect in pending if not concerns_everyone(rules, effect))
    sheet.held = ()
    return sheet


def _submit(rules: SeatRules, position: QwixxPosition, seat: int, effect: Effect) -> None:
    if position.stage is _AFTER_ROLL and isinstance(effect, effects.ColorPhase):
        raise PluginError("A rule gave a ColorPhase before the white phase; use after_color.")
    if position.stage is _SCORE_PAD and concerns_everyone(rules, effect):
        return
    is_early = position.stage is _AFTER_ROLL and isinstance(effect, effects.SkipColorPhase)
    if is_early or (position.stage is _WHITE and concerns_everyone(rules, effect)):
        position.sheet_to_change(seat).held += (effect,)
    elif isinstance(effect, _ON_COUNTERS):
        _count(rules, position, seat, effect)
    else:
        position.sheet_to_change(seat).pending += (effect,)


def resolve(rules: SeatRules, position: QwixxPosition, seat: int) -> None:
    """Carry out a seat's queue, until it is empty or its first effect needs somebody to act."""
    for _ in range(MAX_EFFECTS):
        pending = position.sheets[seat].pending
        if not pending or needs_an_action(rules, position, seat):
            return
        if asker := legality.asker(rules, position.sheets[seat]):
            _, _, lone_choice = legality.known_offer(rules, position, seat)
            position.known_offer = None
            take_next_effect(position, seat)
            for choice in lone_choice.values():
                answer(rules, position, seat, asker, choice)
        else:
            _carry_out(rules, position, seat, take_next_effect(position, seat))
    raise endless_effects_error(pending[0])


def endless_effects_error(next_effect: Effect) -> PluginError:
    """Return the `PluginError` for effects that trigger each other forever."""
    return PluginError(f"The rules' effects never end; the next is {next_effect}.")


def take_next_effect(position: QwixxPosition, seat: int) -> Effect:
    """Remove the first effect from a seat's queue, and return it."""
    sheet = position.sheet_to_change(seat)
    effect, sheet.pending = sheet.pending[0], sheet.pending[1:]
    return effect


def needs_an_action(rules: SeatRules, position: QwixxPosition, seat: int) -> bool:
    """Return whether the first effect in a seat's queue has to wait for that seat or for a roll."""
    effect = position.sheets[seat].pending[0]
    if isinstance(effect, effects.Ask):
        cells, _, others = offer = legality.legal_offer(rules, position, seat)
        # Safe to cache: the position does not change until the question is answered.
        position.known_offer = seat, offer
        return bool(cells) or len(others) > 1 or "pass" in others
    if isinstance(effect, effects.Reroll):
        return position.dice is not None and not position.dice.faces.keys().isdisjoint(effect.dice)
    return isinstance(effect, effects.ColorPhase)


def _carry_out(rules: SeatRules, position: QwixxPosition, seat: int, effect: Effect) -> None:
    sheet, printed = position.sheets[seat], rules.printed
    match effect:
        case effects.Force(cell, own=own):
            _force(rules, position, seat, printed.cell(cell), own)
        case effects.CrossNext(row, own=own):
            cells = printed.row(row).cells
            if next_cell := next((cell for cell in cells if cell.bit & sheet.open), None):
                _force(rules, position, seat, next_cell, own)
        case effects.CrossAgain(cell):
            if printed.cell(cell).bit & sheet.crossed & ~sheet.crossed_twice:
                cross(rules, position, seat, printed.cell(cell), forced=True)
        case SetCounter() | AddToCounter():
            _count(rules, position, seat, effect)
        case effects.TurnDie(die, face):
            if position.dice is not None and die in position.dice.faces:
                position.dice = with_face(position.dice, die, face)
                if position.log is not None:
                    position.log.append(events.turn_event(seat, die, face))
        case effects.StrikeOut(cell):
            _strike_out(position, seat, printed.cell(cell))
        case effects.TakePenalty():
            take_penalty(rules, position, seat)
        case effects.SkipColorPhase() if position.stage is Stage.AFTER_WHITE:
            position.stage = Stage.AFTER_COLOR
            if position.log is not None:
                position.log.append(events.skip_event(position.active))
        case effects.ToSeat(other, given):
            _submit(position.rulebook.seats[other], position, other, given)
        case effects.NameWinners(seats):
            position.named_winners = tuple(seats)
        case effects.EndGame(reason):
            position.rules_ending = position.rules_ending or reason


def _force(rules: SeatRules, position: QwixxPosition, seat: int, cell: Cell, own: bool) -> None:
    sheet, row = position.sheets[seat], rules.printed.rows[cell.row]
    if cell.is_lock:
        possible = bool(sheet.open & cell.bit) and can_lock(sheet, row)
    else:
        possible = not (sheet.crossed | sheet.struck) & cell.bit
    if possible:
        position.active_crossed |= own and seat == position.active
        cross(rules, position, seat, cell, forced=True)


def _strike_out(position: QwixxPosition, seat: int, cell: Cell) -> None:
    sheet = position.sheets[seat]
    if position.log is not None and not (sheet.crossed | sheet.struck) & cell.bit:
        position.log.append(events.strike_event(seat, cell.cross))
    position.sheet_to_change(seat).strike_out(cell)


def _count(
    rules: SeatRules, position: QwixxPosition, seat: int, effect: SetCounter | AddToCounter
) -> None:
    is_shared = concerns_everyone(rules, effect)
    counters: Sequence[Counter] = (
        position.rulebook.shared_counters if is_shared else rules.printed.counters
    )
    values = list(position.shared if is_shared else position.sheets[seat].counters)
    place = [counter.name for counter in counters].index(effect.name)
    if isinstance(effect, SetCounter):
        value = effect.value
    else:
        value = min(max(values[place] + effect.amount, 0), counters[place].maximum)
    if position.log is not None and value != values[place] and counters[place].shown:
        position.log.append(count_event(seat, counters[place], value))
    values[place] = value
    if is_shared:
        position.shared = tuple(values)
    else:
        position.sheet_to_change(seat).counters = tuple(values)
