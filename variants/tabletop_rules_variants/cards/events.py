"""What an action causes, as far as a viewer may know."""

from collections.abc import Iterator

from tabletop_rules import Chance, Event
from tabletop_rules.qwixx import Cross, cross_event, lock_event, pass_event, penalty_event
from tabletop_rules_variants.cards.actions import Action, Draw, Play, Take
from tabletop_rules_variants.cards.deck import Card, seen
from tabletop_rules_variants.cards.state import CardsState
from tabletop_rules_variants.cards.turn import next_to_be_dealt


def events_between(
    before: CardsState, actor: int | Chance, action: Action, after: CardsState, viewer: int | None
) -> Iterator[Event]:
    """Yield the events of the action that led from one state to the other, less `game-over`."""
    if isinstance(action, Draw):
        yield _drawn(before, action.card, after, viewer)
    elif isinstance(action, Take):
        yield _took(before, action.place, viewer)
        if before.top and not after.top:
            yield _displayed(before.top)
    elif isinstance(action, Play):
        sentence = f"{{seat}} plays the {action.card.name}."
        yield Event("laid", before.active, seen(action.card, True), sentence=sentence)
    else:
        assert not isinstance(actor, Chance)
        yield from _on_sheet(before, actor, action, after)
    if len(after.reshuffles) > len(before.reshuffles):
        count = len(after.pile)
        sentence = f"The {count} played cards are shuffled into a new pile."
        yield Event("reshuffled", None, {"cards": count}, sentence=sentence)


def _drawn(before: CardsState, card: Card, after: CardsState, viewer: int | None) -> Event:
    if (seat := next_to_be_dealt(before)) is not None:
        sentence = f"{{seat}} is dealt {_spoken(card, viewer == seat)}."
        return Event("dealt", seat, seen(card, viewer == seat), sentence=sentence)
    if not after.top:
        return _displayed(card)
    sentence = f"The pile shows {card.number}."
    return Event("pile-shows", None, {"number": card.number}, sentence=sentence)


def _displayed(card: Card) -> Event:
    sentence = f"The display gets {_spoken(card, False)}."
    return Event("displayed", None, {"number": card.number}, sentence=sentence)


def _took(before: CardsState, place: int, viewer: int | None) -> Event:
    card, is_holder = before.display[place], viewer == before.active
    sentence = f"{{seat}} takes {_spoken(card, is_holder)}."
    return Event("took", before.active, {"place": place} | seen(card, is_holder), sentence=sentence)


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


def _spoken(card: Card, face_up: bool) -> str:
    if face_up:
        return f"the {card.name}"
    return f"an {card.number}" if card.number in (8, 11) else f"a {card.number}"
