"""Converts `CardsState` to and from JSON data, and validates loaded states.

The data includes hidden colors, so do not send it to players.
"""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any, TypeVar, cast

from attrs import fields_dict

from tabletop_rules import InvalidStateError
from tabletop_rules.authoring import (
    brief,
    fields_of,
    items_of,
    one_of,
    seats_starting_at,
    true_or_false,
    whole_number,
)
from tabletop_rules.qwixx import ROWS_TO_END, Sheet
from tabletop_rules_variants.cards import legality
from tabletop_rules_variants.cards.model import (
    CELLS,
    DEALT,
    FULL_DISPLAY,
    FULL_HAND,
    LONGEST_PLAY,
    PHASES,
    Cards,
    CardsState,
    Phase,
    in_order,
)
from tabletop_rules_variants.cards.turn import reason_to_end

T = TypeVar("T")
_list = partial(items_of, error=InvalidStateError)


def dump(state: CardsState) -> dict[str, Any]:
    """Return `state` as JSON data."""
    return {
        "active": state.active,
        "phase": state.phase,
        "sheets": [sheet.dump() for sheet in state.sheets],
        "hands": [list(map(str, hand)) for hand in state.hands],
        "display": list(map(str, state.display)),
        "top": str(state.top) if state.top else None,
        "pile": list(map(str, state.pile)),
        "laid": list(map(str, state.laid)),
        "played": list(map(str, state.played)),
        "reshuffles": [list(map(str, cards)) for cards in state.reshuffles],
        "waiting": list(state.waiting),
        "crossed_number": state.crossed_number,
        "run": list(map(str, state.run)),
    }


def load(data: object, players: int, deck: Cards) -> CardsState:
    """Build a state from JSON data, validating each field. `check` tests that the fields agree."""
    stored = fields_of("The state", data, list(fields_dict(CardsState)))
    cards, cells = {str(card): card for card in deck}, {str(cell): cell for cell in CELLS}

    def seat(name: str, value: object) -> int:
        return whole_number(name, value, 0, players - 1, InvalidStateError)

    def group(name: str, value: object) -> Cards:
        return in_order(*_named(name, value, cards, "card"))

    hands = _list("hands", stored["hands"], count=players)
    return CardsState(
        active=seat("active", stored["active"]),
        phase=cast("Phase", one_of("phase", stored["phase"], PHASES, InvalidStateError)),
        sheets=tuple(map(Sheet.load, _list("sheets", stored["sheets"], count=players))),
        hands=tuple(group("A hand", hand) for hand in hands),
        display=_named("display", stored["display"], cards, "card"),
        top=None if stored["top"] is None else group("top", [stored["top"]])[0],
        pile=group("pile", stored["pile"]),
        laid=group("laid", stored["laid"]),
        played=group("played", stored["played"]),
        reshuffles=tuple(
            group("A reshuffle", each) for each in _list("reshuffles", stored["reshuffles"])
        ),
        waiting=tuple(seat("A waiting seat", each) for each in _list("waiting", stored["waiting"])),
        crossed_number=true_or_false("crossed_number", stored["crossed_number"], InvalidStateError),
        run=_named("run", stored["run"], cells, "cell"),
    )


def _named(name: str, value: object, known: Mapping[str, T], kind: str) -> tuple[T, ...]:
    texts = _list(name, value)
    for text in texts:
        if not isinstance(text, str) or text not in known:
            raise InvalidStateError(f"{name} holds {brief(text)}, which is not a {kind}.")
    return tuple(known[text] for text in texts)


def check(state: CardsState, deck: Cards, ends_at_once: bool) -> None:
    """Raise `InvalidStateError` if a state contradicts itself."""
    _check_deck(state, deck)
    if state.phase == "deal":
        _check_deal(state)
    else:
        _check_hands(state)
        _check_table(state)
    _check_number(state)
    _check_play(state)
    _check_ending(state, ends_at_once)


def _require(holds: object, problem: str) -> None:
    if not holds:
        raise InvalidStateError(problem)


def _check_deck(state: CardsState, deck: Cards) -> None:
    copies = Counter(state.cards)
    for card in deck:
        _require(
            copies[card] == 1, f"The card {card} must be there once, not {copies[card]} times."
        )
    for cards in state.reshuffles:
        _require(cards and len(set(cards)) == len(cards), "A reshuffle is empty or repeats a card.")
    if state.reshuffles:
        in_pile = {*state.pile, state.top} - {None}
        _require(in_pile <= {*state.reshuffles[-1]}, "The pile must come from the last reshuffle.")


def _check_deal(state: CardsState) -> None:
    sizes = [len(state.hands[seat]) for seat in seats_starting_at(state.active, len(state.hands))]
    went_round = sizes == sorted(sizes, reverse=True) and sizes[0] <= min(sizes[-1] + 1, DEALT)
    _require(went_round, f"The deal goes round from the active seat, up to {DEALT} cards each.")
    room = FULL_DISPLAY if sizes[-1] == DEALT else 0
    _require(len(state.display) <= room, f"The display gets {FULL_DISPLAY} cards, after the hands.")
    has_begun = state.top or state.played or state.reshuffles
    is_blank = all(sheet == Sheet() for sheet in state.sheets)
    _require(is_blank and not has_begun, "In the deal the sheets are blank and nothing is played.")


def _check_hands(state: CardsState) -> None:
    for seat, hand in enumerate(state.hands):
        fewest, most = FULL_HAND - LONGEST_PLAY, DEALT
        if seat == state.active and state.phase == "over":
            most = FULL_HAND
        elif seat == state.active and state.phase != "take":
            fewest = most = FULL_HAND - len(state.laid)
        problem = f"Seat {seat} cannot hold {len(hand)} cards in the phase {state.phase!r}."
        _require(fewest <= len(hand) <= most, problem)


def _check_table(state: CardsState) -> None:
    fewest = FULL_DISPLAY
    if state.phase == "take":
        fewest -= len(state.hands[state.active]) - (FULL_HAND - LONGEST_PLAY)
    elif state.phase == "fill":
        fewest -= LONGEST_PLAY - 1
        _require(state.pile, "There is no card in the pile to draw.")
    problem = f"The display cannot hold {len(state.display)} cards in the phase {state.phase!r}."
    _require(fewest <= len(state.display) <= FULL_DISPLAY, problem)
    _require(
        (state.top is None) == (state.phase == "fill"),
        "After the deal, top is null in the phase 'fill' and in no other.",
    )


def _check_number(state: CardsState) -> None:
    is_asked = state.phase == "number"
    _require(bool(state.waiting) == is_asked, "Seats wait in the phase 'number' and in no other.")
    in_turn = [
        seat for seat in seats_starting_at(state.active, len(state.hands)) if seat in state.waiting
    ]
    _require(list(state.waiting) == in_turn, "waiting lists seats once, from the active one on.")
    if state.crossed_number:
        has_answered = state.phase in ("number", "play") and state.active not in state.waiting
        numbers = [cell.number for cell in state.sheets[state.active].crossed_cells()]
        problem = "crossed_number is true, but the active seat has not crossed the pile's number."
        _require(has_answered and state.number in numbers, problem)


def _check_play(state: CardsState) -> None:
    laid, run, sheet = state.laid, state.run, state.sheets[state.active]
    _require(state.phase == "play" or not laid, "Cards are laid only in the phase 'play'.")
    fit = all(legality.may_join(laid[:place], card) for place, card in enumerate(laid))
    _require(fit, f"laid holds at most {LONGEST_PLAY} cards, of one color.")
    if run:
        are_played = set(run) <= set(legality.cells_of(laid, run))
        are_last = sheet.crossed_cells(run[0].color)[-len(run) :] == run
        _require(are_played and are_last, "run must be laid cards, and the last crosses of a row.")
        goes_on = legality.next_crosses(sheet, laid, run)
        _require(goes_on, "No cross can follow this run, so the turn would be over.")


def _check_ending(state: CardsState, ends_at_once: bool) -> None:
    for seat, sheet in enumerate(state.sheets):
        are_locked = all(map(sheet.is_locked, sheet.closed_rows))
        _require(are_locked, f"Seat {seat} has a closed row that it did not lock.")
        if state.phase != "over":
            _require(sheet.penalties < sheet.layout.penalties, "The last penalty ends the game.")
            has_answered = state.phase == "number" and seat not in state.waiting
            may_be_last = has_answered or (state.phase == "play" and not ends_at_once)
            most = ROWS_TO_END if may_be_last else ROWS_TO_END - 1
            _require(len(sheet.closed_rows) <= most, f"The locks of seat {seat} end the game.")
    if state.phase == "over":
        _require(reason_to_end(state.sheets), "The game is over, but no sheet ends it.")
