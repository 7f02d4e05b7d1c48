"""Events, views, observations and redeals: the code that decides what each player can know.

Two facts about every card are public: its number, and whether it came from the initial shuffle or
from a particular reshuffle. A player cannot tell two hidden cards apart if both facts match.
"""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from attrs import evolve

from tabletop_rules import Chance, Event
from tabletop_rules.authoring import listing, seats_starting_at
from tabletop_rules.qwixx import Cross, cross_event, lock_event, pass_event, penalty_event
from tabletop_rules_variants.cards.model import (
    CELLS,
    FULL_DISPLAY,
    FULL_HAND,
    NUMBERS,
    PHASES,
    TAKES,
    Action,
    Card,
    Cards,
    CardsState,
    Draw,
    Play,
    Take,
    card_view,
    in_order,
)
from tabletop_rules_variants.cards.turn import next_to_be_dealt


def shows_nothing(state: CardsState, seat: int, action: Action, viewer: int) -> bool:
    """Return whether `viewer` learns no hidden color when `seat` takes this action.

    Taking a card reveals its color to the taker. Playing a card reveals it to everyone else.
    """
    return not isinstance(action, Take if viewer == seat else Play)


def redeal(state: CardsState, seat: int, rng: random.Random) -> CardsState:
    """Return the state with the cards that a seat cannot tell apart shuffled among themselves."""
    shuffle_of = {card: nth for nth, cards in enumerate(state.reshuffles, 1) for card in cards}

    def back(card: Card) -> tuple[int, int]:
        return card.number, shuffle_of.get(card, 0)

    known = {*state.hands[seat], *state.laid, *state.played}
    alike: dict[tuple[int, int], list[Card]] = defaultdict(list)
    # Sort before shuffling, so that the result does not depend on the cards' real positions.
    for card in in_order(*set(state.cards) - known):
        alike[back(card)].append(card)
    for cards in alike.values():
        rng.shuffle(cards)

    def redrawn(cards: Cards) -> Cards:
        return tuple(alike[back(card)].pop() for card in cards)

    hands = tuple(
        hand if holder == seat else in_order(*redrawn(hand))
        for holder, hand in enumerate(state.hands)
    )
    display = redrawn(state.display)
    top = redrawn((state.top,))[0] if state.top else None
    return evolve(state, hands=hands, display=display, top=top, pile=in_order(*redrawn(state.pile)))


def events_between(
    before: CardsState, actor: int | Chance, action: Action, after: CardsState, viewer: int | None
) -> Iterator[Event]:
    """Yield the events of the action that led from `before` to `after`, except `game-over`."""
    if isinstance(action, Draw):
        yield _drawn(before, action.card, after, viewer)
    elif isinstance(action, Take):
        yield _took(before, action.place, viewer)
        if before.top and not after.top:
            yield _displayed(before.top)
    elif isinstance(action, Play):
        sentence = f"{{seat}} plays the {action.card.name}."
        yield Event("laid", before.active, card_view(action.card, True), sentence=sentence)
    else:
        assert not isinstance(actor, Chance)
        yield from _on_sheet(before, actor, action, after)
    if len(after.reshuffles) > len(before.reshuffles):
        count = len(after.pile)
        sentence = f"The {count} played cards are shuffled into a new pile."
        yield Event("reshuffled", None, {"cards": count}, sentence=sentence)


def _drawn(before: CardsState, card: Card, after: CardsState, viewer: int | None) -> Event:
    if (seat := next_to_be_dealt(before)) is not None:
        sentence = f"{{seat}} is dealt {_card_phrase(card, viewer == seat)}."
        return Event("dealt", seat, card_view(card, viewer == seat), sentence=sentence)
    if not after.top:
        return _displayed(card)
    sentence = f"The pile shows {card.number}."
    return Event("pile-shows", None, {"number": card.number}, sentence=sentence)


def _displayed(card: Card) -> Event:
    sentence = f"The display gets {_card_phrase(card, False)}."
    return Event("displayed", None, {"number": card.number}, sentence=sentence)


def _took(before: CardsState, place: int, viewer: int | None) -> Event:
    card, is_holder = before.display[place], viewer == before.active
    sentence = f"{{seat}} takes {_card_phrase(card, is_holder)}."
    return Event(
        "took", before.active, {"place": place} | card_view(card, is_holder), sentence=sentence
    )


def _on_sheet(before: CardsState, seat: int, action: Action, after: CardsState) -> Iterator[Event]:
    sheet = after.sheets[seat]
    if isinstance(action, Cross):
        yield cross_event(seat, action)
        if sheet.is_locked(action.color):
            yield lock_event(seat, sheet.row_of(action))
    else:
        yield pass_event(seat)
    if sheet.penalties > before.sheets[seat].penalties:
        yield penalty_event(seat)


def _card_phrase(card: Card, face_up: bool) -> str:
    if face_up:
        return f"the {card.name}"
    return f"an {card.number}" if card.number in (8, 11) else f"a {card.number}"


View = dict[str, Any]


def table_view(state: CardsState, basic: View) -> View:
    """Return the keys that this game adds to the `basic` view, such as the cards and sheets."""
    sheets = [_sheet(state, seat, basic) for seat in range(len(state.sheets))]
    display = [
        _card(card, False, take, basic) for card, take in zip(state.display, TAKES, strict=False)
    ]
    top = [card_view(state.top, False) | {"action": None}] if state.top else []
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
    if basic["actions"]:
        view["prompt"] = _prompt(state, basic["actions"])
    if state.phase == "over":
        return view
    status, code, facts = _status(state, basic["viewer"])
    return view | {"status": status, "coded_status": {"code": code, "facts": facts}}


def _sheet(state: CardsState, seat: int, basic: View) -> View:
    is_own = seat == basic["viewer"]
    sheet = state.sheets[seat].view()
    # `Sheet.view` lists every cross that a score pad allows. Use the game's legal actions instead.
    del sheet["actions"]
    for row in sheet["rows"]:
        for cell in row["cells"]:
            cell["action"] = cell["cell"] if is_own and cell["cell"] in basic["actions"] else None
    hand = [_card(card, is_own, Play(card), basic) for card in state.hands[seat]]
    return sheet | {"seat": seat, "hand": {"name": "hand", "title": "Hand", "cards": hand}}


def _card(card: Card, face_up: bool, action: Action, basic: View) -> View:
    text = str(action)
    return card_view(card, face_up) | {"action": text if text in basic["actions"] else None}


def _face_up(cards: Iterable[Card]) -> list[View]:
    return [card_view(card, True) | {"action": None} for card in cards]


def _prompt(state: CardsState, actions: list[str]) -> str:
    """Tell the viewer, who has these legal actions, what they are asked."""
    if state.phase == "take":
        missing = FULL_HAND - len(state.hands[state.active])
        return (
            f"Take a card from the display, {missing} more to fill your hand. Its back shows its "
            "number, and only you will see its color."
        )
    cells = [str(cell) for cell in CELLS if str(cell) in actions]
    if state.phase == "number":
        if not cells:
            return f"The pile shows {state.number}. You can cross nothing, so pass."
        return f"The pile shows {state.number}: cross {listing(cells)}, or pass."
    if not state.laid:
        return (
            "Play a card from your hand. You may add up to two more of its color, and then cross "
            "their numbers, skipping at most one cell between them."
        )
    options = [f"cross {listing(cells)}"] if cells else []
    if len(actions) > len(cells) + 1:
        options.append("play another card of that color")
    to_pass = "pass" if state.active_crossed else "pass and take a penalty"
    if not options:
        return f"You can cross nothing, so {to_pass}."
    return f"You may {', or '.join([*options, to_pass])}."


def _status(state: CardsState, viewer: int | None) -> tuple[str, str, View]:
    """Return the status line as `(sentence, code, facts)`. Clients can translate the last two."""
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


def observation(state: CardsState, seat: int, deck: Cards) -> list[float]:
    """Encode what `seat` can see as values from 0 to 1.

    The order is: each player's sheet and card numbers, starting with `seat`; the numbers on the
    display and the pile; the cards whose colors `seat` knows; and the progress of the turn.
    """
    values: list[float] = []
    for other in seats_starting_at(seat, len(state.sheets)):
        sheet, numbers = state.sheets[other], [card.number for card in state.hands[other]]
        values += _flags(CELLS, set(sheet.crossed_cells()))
        values += [numbers.count(number) / FULL_HAND for number in NUMBERS]
        values.append(sheet.penalties / sheet.layout.penalties)
        values += [float(other == state.active), float(other in state.waiting)]
    for place in range(FULL_DISPLAY):
        values += _flags(NUMBERS, [card.number for card in state.display[place : place + 1]])
    values += _flags(NUMBERS, [state.number])
    last_reshuffle = state.reshuffles[-1] if state.reshuffles else ()
    for cards in (state.hands[seat], state.laid, state.played, last_reshuffle):
        values += _flags(deck, set(cards))
    values += _flags(NUMBERS, [cell.number for cell in state.run])
    values += _flags("RYGB", [cell.color for cell in state.run])
    values += _flags(PHASES, [state.phase])
    return [*values, float(state.active_crossed), len(state.pile) / len(deck)]


def _flags(among: Iterable[Card | Cross | int | str], present: Collection[object]) -> list[float]:
    return [1.0 if each in present else 0.0 for each in among]
