"""`TypedDict`s of views, events and errors, for type checkers. Opt in with `typing.cast`.

Each event type is a union that you narrow by testing `kind`. Added rules may emit other kinds.
"""

from tabletop_rules.types.cards import CardsEvent, CardsTableView, CardsView
from tabletop_rules.types.common import CommonEvent, ErrorData, Poll, TableView, View
from tabletop_rules.types.duel import DuelEvent, DuelTableView, DuelView
from tabletop_rules.types.quixo import CubeView, QuixoEvent, QuixoTableView, QuixoView
from tabletop_rules.types.qwixx import (
    CellView,
    QwixxEvent,
    QwixxTableView,
    QwixxView,
    RowView,
    SheetView,
)

__all__ = [
    "CardsEvent",
    "CardsTableView",
    "CardsView",
    "CellView",
    "CommonEvent",
    "CubeView",
    "DuelEvent",
    "DuelTableView",
    "DuelView",
    "ErrorData",
    "Poll",
    "QuixoEvent",
    "QuixoTableView",
    "QuixoView",
    "QwixxEvent",
    "QwixxTableView",
    "QwixxView",
    "RowView",
    "SheetView",
    "TableView",
    "View",
]
