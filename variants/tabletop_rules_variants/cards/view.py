"""A state as a viewer sees it, in the shape that Qwixx's pictures are drawn from."""

from collections.abc import Iterable
from typing import Any

from tabletop_rules_variants.cards.actions import TAKES, Action, Play
from tabletop_rules_variants.cards.deck import Card, seen
from tabletop_rules_variants.cards.state import FULL_HAND, CardsState

View = dict[str, Any]


def table_view(state: CardsState, basic: View) -> View:
    """Return the cards and the sheets."""
    sheets = [_sheet(state, seat, basic) for seat in range(len(state.sheets))]
    display = [
        _card(card, False, take, basic) for card, take in zip(state.display, TAKES, strict=False)
    ]
    top = [seen(state.top, False) | {"action": None}] if state.top else []
    view = {
        "scores": [sheet["score"] for sheet in sheets],
        "active": state.active,
        "phase": state.phase,
        "number": state.number,
        "pile_size": len(state.pile) + len(top),
        "reshuffles": [list(map(str, cards)) for cards in state.reshuffles],
        "run": list(map(str, state.run)),
        "active_crossed": state.active_crossed,
        "pass_costs_penalty": bool(state.laid) and not state.active_crossed,
        "cards": [
            {"name": "pile", "title": "Pile", "cards": top},
            {"name": "display", "title": "Display", "cards": display},
            {"name": "in-play", "title": "In play", "cards": _face_up(state.laid)},
            {"name": "played", "title": "Played", "cards": _face_up(state.played)},
        ],
        "sheets": sheets,
    }
    if state.phase == "over":
        return view
    status, code, facts = _status(state, basic["viewer"])
    return view | {"status": status, "coded_status": {"code": code, "facts": facts}}


def _sheet(state: CardsState, seat: int, basic: View) -> View:
    is_own = seat == basic["viewer"]
    sheet = state.sheets[seat].view()
    # A lone sheet offers all that it would take; here the cards decide.
    del sheet["actions"]
    for row in sheet["rows"]:
        for cell in row["cells"]:
            cell["action"] = cell["cell"] if is_own and cell["cell"] in basic["actions"] else None
    hand = [_card(card, is_own, Play(card), basic) for card in state.hands[seat]]
    return sheet | {"seat": seat, "hand": {"name": "hand", "title": "Hand", "cards": hand}}


def _card(card: Card, face_up: bool, action: Action, basic: View) -> View:
    text = str(action)
    return seen(card, face_up) | {"action": text if text in basic["actions"] else None}


def _face_up(cards: Iterable[Card]) -> list[View]:
    return [seen(card, True) | {"action": None} for card in cards]


def _status(state: CardsState, viewer: int | None) -> tuple[str, str, View]:
    """Return the sentence that says what happens next, with its code and its facts."""
    active, facts = f"{{{state.active}}}", {"seat": state.active}
    if state.phase == "deal":
        return "The cards are being dealt.", "deal", {}
    if state.phase == "fill":
        return "The next card of the pile is to be drawn.", "fill", {}
    if state.phase == "take":
        missing = FULL_HAND - len(state.hands[state.active])
        return f"{active} to take {missing} from the display.", "take", facts | {"count": missing}
    if state.phase == "number":
        *others, last = (f"{{{seat}}}" for seat in state.waiting)
        waiting = f"{', '.join(others)} and {last}" if others else last
        sentence = f"Anyone may cross the pile's {state.number}: waiting for {waiting}."
        return sentence, "number", {"number": state.number}
    if not state.laid:
        return f"{active} to play one to three cards of a color.", "play", facts
    choices = "cross another" if state.run else "add a card, cross a played number"
    sentence = f"{active} to {choices}, or pass."
    if viewer in (None, state.active):
        sentence += " A pass is free." if state.active_crossed else " A pass costs a penalty."
    return sentence, "play-on", facts
