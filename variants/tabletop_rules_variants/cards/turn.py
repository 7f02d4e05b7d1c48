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
        return _take(state, state.display[action.place])
    if isinstance(action, Play):
        return _lay(state, action.card)
    assert not isinstance(actor, Chance)
    cell = action if isinstance(action, Cross) else None
    if state.phase == "number":
        return _answer_number(state, actor, cell, ends_at_once)
    return _cross_in_run(state, cell) if cell else _end_turn(state)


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
    state = evolve(state, pile=without(state.pile, card))
    if (seat := next_to_be_dealt(state)) is not None:
        return _give(state, seat, card)
    if len(state.display) < FULL_DISPLAY:
        return _reshuffle_if_empty(evolve(state, display=(*state.display, card)))
    if state.phase == "deal":
        return evolve(state, top=card, phase="take")
    everyone = tuple(seats_starting_at(state.active, len(state.hands)))
    return evolve(state, top=card, phase="number", waiting=everyone)


def _take(state: CardsState, card: Card) -> CardsState:
    state = _give(evolve(state, display=without(state.display, card)), state.active, card)
    if len(state.hands[state.active]) < FULL_HAND:
        return state
    # Filling the display starts with the pile's top card, which has been drawn already.
    assert state.top is not None
    state = evolve(state, display=(*state.display, state.top), top=None, phase="fill")
    return _reshuffle_if_empty(state)


def _reshuffle_if_empty(state: CardsState) -> CardsState:
    if state.pile:
        return state
    return evolve(state, pile=state.played, played=(), reshuffles=(*state.reshuffles, state.played))


def _answer_number(
    state: CardsState, seat: int, cell: Cross | None, ends_at_once: bool
) -> CardsState:
    if cell:
        crossed_number = state.crossed_number or seat == state.active
        state = _with_sheet(state, seat, state.sheets[seat].cross(cell))
        state = evolve(state, crossed_number=crossed_number)
    if waiting := tuple(other for other in state.waiting if other != seat):
        return evolve(state, waiting=waiting)
    if ends_at_once and reason_to_end(state.sheets):
        return evolve(state, waiting=(), phase="over", crossed_number=False)
    return evolve(state, waiting=(), phase="play")


def _lay(state: CardsState, card: Card) -> CardsState:
    hands = _replaced(state.hands, state.active, without(state.hands[state.active], card))
    return evolve(state, hands=hands, laid=in_order(*state.laid, card))


def _cross_in_run(state: CardsState, cell: Cross) -> CardsState:
    sheet = state.sheets[state.active].cross(cell)
    state = evolve(_with_sheet(state, state.active, sheet), run=(*state.run, cell))
    # Everybody can see whether the laid cards allow another cross, so no pass is needed.
    return state if next_crosses(sheet, state.laid, state.run) else _end_turn(state)


def _end_turn(state: CardsState) -> CardsState:
    if not state.active_crossed:
        state = _with_sheet(state, state.active, state.sheets[state.active].take_penalty())
    played = in_order(*state.played, *state.laid)
    state = evolve(state, played=played, laid=(), run=(), crossed_number=False)
    if reason_to_end(state.sheets):
        return evolve(state, phase="over")
    return evolve(state, phase="take", active=(state.active + 1) % len(state.hands))


def _give(state: CardsState, seat: int, card: Card) -> CardsState:
    return evolve(state, hands=_replaced(state.hands, seat, in_order(*state.hands[seat], card)))


def _with_sheet(state: CardsState, seat: int, sheet: Sheet) -> CardsState:
    return evolve(state, sheets=_replaced(state.sheets, seat, sheet))


def _replaced(items: tuple[T, ...], seat: int, item: T) -> tuple[T, ...]:
    return (*items[:seat], item, *items[seat + 1 :])
