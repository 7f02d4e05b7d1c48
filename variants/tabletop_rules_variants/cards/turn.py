"""The state transitions of the card game, from the deal to the end."""

from collections.abc import Sequence
from typing import TypeVar

from attrs import evolve

from tabletop_rules import Chance
from tabletop_rules.authoring import seats_starting_at
from tabletop_rules.qwixx import ROWS_TO_END, Cross, Sheet
from tabletop_rules_variants.cards.legality import next_crosses
from tabletop_rules_variants.cards.model import (
    DEALT,
    FULL_DISPLAY,
    FULL_HAND,
    Action,
    Card,
    Cards,
    CardsState,
    Draw,
    Play,
    Take,
    in_order,
    without,
)

T = TypeVar("T")


def after(state: CardsState, actor: int | Chance, action: Action, ends_at_once: bool) -> CardsState:
    """Return the state after a legal action."""
    if isinstance(action, Draw):
        return _draw(state, action.card)
    if isinstance(action, Take):
        return _take(state, action.place)
    if isinstance(action, Play):
        return _lay(state, action.card)
    assert not isinstance(actor, Chance)
    cell = action if isinstance(action, Cross) else None
    if state.phase == "number":
        return _answer_number(state, actor, cell, ends_at_once)
    if cell:
        return _cross_in_run(state, cell)
    sheet = state.sheets[state.active]
    return _end_turn(state, sheet if state.active_crossed else sheet.take_penalty())


def reason_to_end(sheets: Sequence[Sheet]) -> str | None:
    """Return why the game ends with these sheets, or None if it goes on."""
    if any(len(sheet.closed_rows) >= ROWS_TO_END for sheet in sheets):
        return "rows-locked"
    if any(sheet.penalties == sheet.layout.penalties for sheet in sheets):
        return "penalties"
    return None


def next_to_be_dealt(state: CardsState) -> int | None:
    """Return the seat that is dealt the next card, or `None` once all hands are dealt."""
    if state.phase != "deal":
        return None
    seat = min(seats_starting_at(state.active, len(state.hands)), key=lambda s: len(state.hands[s]))
    return seat if len(state.hands[seat]) < DEALT else None


def _draw(state: CardsState, card: Card) -> CardsState:
    pile = without(state.pile, card)
    if (seat := next_to_be_dealt(state)) is not None:
        return evolve(state, pile=pile, hands=_hands_with(state, seat, card))
    if len(state.display) < FULL_DISPLAY:
        return _reshuffle_if_empty(evolve(state, pile=pile, display=(*state.display, card)))
    if state.phase == "deal":
        return evolve(state, pile=pile, top=card, phase="take")
    everyone = tuple(seats_starting_at(state.active, len(state.hands)))
    return evolve(state, pile=pile, top=card, phase="number", waiting=everyone)


def _take(state: CardsState, place: int) -> CardsState:
    hands = _hands_with(state, state.active, state.display[place])
    display = state.display[:place] + state.display[place + 1 :]
    if len(hands[state.active]) < FULL_HAND:
        return evolve(state, hands=hands, display=display)
    # Filling the display starts with the pile's top card, which has been drawn already.
    assert state.top is not None
    state = evolve(state, hands=hands, display=(*display, state.top), top=None, phase="fill")
    return _reshuffle_if_empty(state)


def _reshuffle_if_empty(state: CardsState) -> CardsState:
    if state.pile:
        return state
    return evolve(state, pile=state.played, played=(), reshuffles=(*state.reshuffles, state.played))


def _answer_number(
    state: CardsState, seat: int, cell: Cross | None, ends_at_once: bool
) -> CardsState:
    sheets = _replaced(state.sheets, seat, state.sheets[seat].cross(cell)) if cell else state.sheets
    waiting = tuple([other for other in state.waiting if other != seat])
    if not waiting and ends_at_once and reason_to_end(sheets):
        return evolve(state, sheets=sheets, waiting=(), phase="over", crossed_number=False)
    return evolve(
        state,
        sheets=sheets,
        waiting=waiting,
        phase="number" if waiting else "play",
        crossed_number=state.crossed_number or (cell is not None and seat == state.active),
    )


def _lay(state: CardsState, card: Card) -> CardsState:
    hands = _replaced(state.hands, state.active, without(state.hands[state.active], card))
    return evolve(state, hands=hands, laid=in_order(*state.laid, card))


def _cross_in_run(state: CardsState, cell: Cross) -> CardsState:
    sheet, run = state.sheets[state.active].cross(cell), (*state.run, cell)
    # Everybody can see whether the laid cards allow another cross, so no pass is needed.
    if not next_crosses(sheet, state.laid, run):
        return _end_turn(state, sheet)
    return evolve(state, sheets=_replaced(state.sheets, state.active, sheet), run=run)


def _end_turn(state: CardsState, active_sheet: Sheet) -> CardsState:
    sheets = _replaced(state.sheets, state.active, active_sheet)
    is_over = reason_to_end(sheets) is not None
    return evolve(
        state,
        sheets=sheets,
        played=in_order(*state.played, *state.laid),
        laid=(),
        run=(),
        crossed_number=False,
        phase="over" if is_over else "take",
        active=state.active if is_over else (state.active + 1) % len(sheets),
    )


def _hands_with(state: CardsState, seat: int, card: Card) -> tuple[Cards, ...]:
    return _replaced(state.hands, seat, in_order(*state.hands[seat], card))


def _replaced(items: tuple[T, ...], seat: int, item: T) -> tuple[T, ...]:
    return (*items[:seat], item, *items[seat + 1 :])
