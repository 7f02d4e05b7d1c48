"""States as JSON data. They hold every color, so they are the host's."""

from collections.abc import Mapping
from functools import partial
from typing import Any, TypeVar, cast

from attrs import fields_dict

from tabletop_rules import InvalidStateError
from tabletop_rules.authoring import brief, fields_of, items_of, one_of, true_or_false, whole_number
from tabletop_rules.qwixx import Sheet
from tabletop_rules_variants.cards.actions import CELLS
from tabletop_rules_variants.cards.deck import Cards, in_order
from tabletop_rules_variants.cards.state import PHASES, CardsState, Phase

T = TypeVar("T")
_list = partial(items_of, error=InvalidStateError)


def dump(state: CardsState) -> dict[str, Any]:
    """Write a state."""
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
    """Read a state's fields, each on its own. Whether they agree is not checked here."""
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
