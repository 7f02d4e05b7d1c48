"""The views and events of the Qwixx card game."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from tabletop_rules.types.common import Coded, GameOver, Passed, TableKeys, View
from tabletop_rules.types.qwixx import Crossed, Locked, Penalty, SheetView


class NumberData(TypedDict):
    number: int


class CardData(NumberData):
    color: Literal["R", "Y", "G", "B", "joker"] | None


class CardView(CardData):
    action: str | None


class CardGroup(TypedDict):
    name: str
    title: str
    cards: list[CardView]


class SheetWithHand(SheetView):
    hand: CardGroup


class CardsView(View):
    """A view of the card game."""

    active: int
    phase: Literal["deal", "take", "fill", "number", "play", "over"]
    number: int | None
    pile_size: int
    reshuffles: list[list[str]]
    run: list[str]
    active_crossed: bool
    pass_costs_penalty: bool
    cards: list[CardGroup]
    sheets: list[SheetWithHand]
    status: NotRequired[str]
    coded_status: NotRequired[Coded]


class CardsTableView(CardsView, TableKeys):
    """The result of `Table.view` for the Qwixx card game."""


class TookData(CardData):
    place: int


class ReshuffledData(TypedDict):
    cards: int


class Dealt(TypedDict):
    kind: Literal["dealt"]
    seat: int
    data: CardData


class Displayed(TypedDict):
    kind: Literal["displayed"]
    seat: None
    data: NumberData


class PileShows(TypedDict):
    kind: Literal["pile-shows"]
    seat: None
    data: NumberData


class Took(TypedDict):
    kind: Literal["took"]
    seat: int
    data: TookData


class Laid(TypedDict):
    kind: Literal["laid"]
    seat: int
    data: CardData


class Reshuffled(TypedDict):
    kind: Literal["reshuffled"]
    seat: None
    data: ReshuffledData


CardsEvent: TypeAlias = (
    Dealt
    | Displayed
    | PileShows
    | Took
    | Laid
    | Reshuffled
    | Crossed
    | Passed
    | Penalty
    | Locked
    | GameOver
)
"""An event of the card game."""
