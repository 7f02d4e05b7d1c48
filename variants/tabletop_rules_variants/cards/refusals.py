"""Why an action is illegal, told only from what its actor may know."""

from tabletop_rules import Chance, IllegalActionError
from tabletop_rules.qwixx import COLORS, Cross
from tabletop_rules_variants.cards import legality
from tabletop_rules_variants.cards.actions import PLACES, Action, Draw, Play, Take
from tabletop_rules_variants.cards.deck import Card
from tabletop_rules_variants.cards.state import LONGEST_PLAY, CardsState

_EXPECTED = {
    "deal": "the cards are being dealt",
    "fill": "a card is to be drawn from the pile",
    "take": "take a card from the display, as in take first",
    "number": "cross the number on the pile, or pass",
    "play": "play cards from your hand, as in play R7, and then cross or pass",
}


def explain(state: CardsState, actor: int | Chance, action: Action) -> IllegalActionError:
    """Return the refusal of an illegal action by an actor that is waited for."""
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
    color = str(legality.color_of(state.laid))
    message = f"The {card.name} does not fit: the cards of this play are {COLORS[color]}."
    return IllegalActionError("wrong-color", message, facts | {"color": color})


def _why_not_number(state: CardsState, seat: int, cell: Cross) -> IllegalActionError:
    if cell.number == state.number:
        return _sheets_refusal(state, seat, cell)
    message = f"{cell} is not on offer: the number on the pile is {state.number}."
    return IllegalActionError("not-on-pile", message, {"cell": str(cell), "number": state.number})


def _why_not_in_run(state: CardsState, cell: Cross) -> IllegalActionError:
    cells = legality.cells_of(state.laid, state.run)
    if cell not in cells:
        names = [str(each) for each in cells]
        message = f"{cell} was not played: your cards stand for {', '.join(names)}."
        return IllegalActionError("not-played", message, {"cell": str(cell), "cells": names})
    if not legality.may_cross(state.sheets[state.active], cell):
        return _sheets_refusal(state, state.active, cell)
    skipped, most = legality.skipped((*state.run, cell)), legality.MOST_SKIPPED
    message = f"{cell} would skip {skipped} cells since {state.run[0]}; a play may skip {most}."
    facts = {"cell": str(cell), "first": str(state.run[0]), "skipped": skipped, "most": most}
    return IllegalActionError("gap-too-wide", message, facts)


def _sheets_refusal(state: CardsState, seat: int, cell: Cross) -> IllegalActionError:
    try:
        state.sheets[seat].cross(cell)
    except IllegalActionError as error:
        return error
    raise AssertionError(f"The sheet takes {cell}, which was not listed.")
