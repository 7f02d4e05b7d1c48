"""The card game's legal actions and errors. Neither depends on cards hidden from the actor.

A "play" is the one to three cards that the active player lays in a turn (`laid`). Its "run" is the
cells crossed with those cards.
"""

from tabletop_rules import CHANCE, Chance, IllegalActionError
from tabletop_rules.qwixx import CLASSIC, COLORS, PASS, Cross, Sheet
from tabletop_rules_variants.cards.model import (
    CELLS,
    DRAWS,
    JOKER,
    LONGEST_PLAY,
    NUMBERS,
    PLACES,
    TAKES,
    Action,
    Card,
    Cards,
    CardsState,
    Draw,
    Play,
    Take,
)

MOST_SKIPPED = 1
_CELLS_WITH = {number: [cell for cell in CELLS if cell.number == number] for number in NUMBERS}
_CELLS_OF = {color: Sheet().cells(color) for color in (*COLORS, None)}
_LOCK_CELLS = sum(Sheet().bit_of(row[-1]) for row in CLASSIC.cells)


def waiting_for(state: CardsState) -> tuple[int | Chance, ...]:
    """Return who may act."""
    if state.phase in ("deal", "fill"):
        return (CHANCE,)
    if state.phase in ("take", "play"):
        return (state.active,)
    return state.waiting


def actions_of(state: CardsState, actor: int | Chance) -> tuple[Action, ...]:
    """Return the legal actions of `actor`, who must be in `waiting_for(state)`."""
    if isinstance(actor, Chance):
        return tuple([DRAWS[card] for card in state.pile])
    if state.phase == "take":
        return TAKES[: len(state.display)]
    sheet = state.sheets[actor]
    if state.phase == "number":
        assert state.number is not None
        return (*(cell for cell in _CELLS_WITH[state.number] if may_cross(sheet, cell)), PASS)
    plays = [Play(card) for card in state.hands[actor] if may_join(state.laid, card)]
    if not state.laid:
        return tuple(plays)
    # Require a pass even if it is the only action. Passing automatically would reveal to the other
    # players that no card in the hand can be added.
    return (*([] if state.run else plays), *next_crosses(sheet, state.laid, state.run), PASS)


def may_cross(sheet: Sheet, cell: Cross) -> bool:
    """Return whether `cell` is open and, if it is a lock cell, whether its row can be locked."""
    _, _, open_cells = sheet.bitsets
    bit = sheet.bit_of(cell)
    return bit & open_cells != 0 and (not bit & _LOCK_CELLS or sheet.can_lock(cell.color))


def color_of(laid: Cards, run: tuple[Cross, ...] = ()) -> str | None:
    """Return the color of the laid cards. If all are jokers, it is `None` until the first cross."""
    colors = [card.color for card in laid if card.color != JOKER] + [cell.color for cell in run]
    return colors[0] if colors else None


def may_join(laid: Cards, card: Card) -> bool:
    """Return whether `card` may be added to the cards already laid in this turn."""
    fits = card.color == JOKER or color_of(laid) in (None, card.color)
    return fits and len(laid) < LONGEST_PLAY


def cells_of(laid: Cards, run: tuple[Cross, ...]) -> list[Cross]:
    """Return the cells that match the laid cards' color and numbers, in reading order."""
    color, numbers = color_of(laid, run), {card.number for card in laid}
    cells = _CELLS_OF[color]
    return [cell for cell in cells if cell.number in numbers]


def cells_skipped(run: tuple[Cross, ...]) -> int:
    """Count the uncrossed cells between the first and last crosses of `run`."""
    return abs(run[-1].number - run[0].number) + 1 - len(run)


def next_crosses(sheet: Sheet, laid: Cards, run: tuple[Cross, ...]) -> list[Cross]:
    """Return the cells that the laid cards allow next, after the crosses in `run`."""
    return [
        cell
        for cell in cells_of(laid, run)
        if cells_skipped((*run, cell)) <= MOST_SKIPPED and may_cross(sheet, cell)
    ]


_EXPECTED = {
    "deal": "the cards are being dealt",
    "fill": "a card is to be drawn from the pile",
    "take": "take a card from the display, as in take first",
    "number": "cross the number on the pile, or pass",
    "play": "play cards from your hand, as in play R7, and then cross or pass",
}


def explain(state: CardsState, actor: int | Chance, action: Action) -> IllegalActionError:
    """Return the error for an illegal action. `actor` must be in `waiting_for(state)`."""
    if isinstance(actor, Chance):
        if isinstance(action, Draw):
            message = f"The {action.card.name} is not in the pile."
            return IllegalActionError("not-in-pile", message, {"card": str(action.card)})
    elif state.phase == "take" and isinstance(action, Take):
        place, left = PLACES[action.place], len(state.display)
        message = f"The display has no {place} card; it holds {left}."
        return IllegalActionError("not-in-display", message, {"place": action.place, "cards": left})
    elif state.phase == "number" and isinstance(action, Cross):
        return _why_not_number(state, actor, action)
    elif state.phase == "play" and isinstance(action, Play):
        return _why_not_card(state, action.card)
    elif state.phase == "play" and not isinstance(action, Draw | Take):
        if state.laid and isinstance(action, Cross):
            return _why_not_in_run(state, action)
        message = "You must play a card before you cross or pass, as in play R7."
        return IllegalActionError("must-play", message, {"action": str(action)})
    message = f"'{action}' does not fit now: {_EXPECTED[state.phase]}."
    return IllegalActionError("wrong-phase", message, {"action": str(action), "phase": state.phase})


def _why_not_card(state: CardsState, card: Card) -> IllegalActionError:
    facts = {"card": str(card)}
    if card not in state.hands[state.active]:
        return IllegalActionError("not-in-hand", f"You do not hold the {card.name}.", facts)
    if state.run:
        message = "No card may be added to a play after its first cross."
        return IllegalActionError("already-crossing", message, facts)
    if len(state.laid) == LONGEST_PLAY:
        message = f"A play has at most {LONGEST_PLAY} cards; cross or pass."
        return IllegalActionError("too-many-cards", message, facts | {"most": LONGEST_PLAY})
    color = str(color_of(state.laid))
    message = f"The {card.name} does not fit: the cards of this play are {COLORS[color]}."
    return IllegalActionError("wrong-color", message, facts | {"color": color})


def _why_not_number(state: CardsState, seat: int, cell: Cross) -> IllegalActionError:
    if cell.number == state.number:
        return _error_from_sheet(state, seat, cell)
    message = f"{cell} is not on offer: the number on the pile is {state.number}."
    return IllegalActionError("not-on-pile", message, {"cell": str(cell), "number": state.number})


def _why_not_in_run(state: CardsState, cell: Cross) -> IllegalActionError:
    cells = cells_of(state.laid, state.run)
    if cell not in cells:
        names = [str(each) for each in cells]
        message = f"{cell} was not played: your cards stand for {', '.join(names)}."
        return IllegalActionError("not-played", message, {"cell": str(cell), "cells": names})
    if not may_cross(state.sheets[state.active], cell):
        return _error_from_sheet(state, state.active, cell)
    skipped, most = cells_skipped((*state.run, cell)), MOST_SKIPPED
    message = f"{cell} would skip {skipped} cells since {state.run[0]}; a play may skip {most}."
    facts = {"cell": str(cell), "first": str(state.run[0]), "skipped": skipped, "most": most}
    return IllegalActionError("gap-too-wide", message, facts)


def _error_from_sheet(state: CardsState, seat: int, cell: Cross) -> IllegalActionError:
    try:
        state.sheets[seat].cross(cell)
    except IllegalActionError as error:
        return error
    raise AssertionError(f"The sheet takes {cell}, which was not listed.")
