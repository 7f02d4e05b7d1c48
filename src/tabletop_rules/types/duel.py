"""The views and events of Qwixx Duel."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from tabletop_rules.types.common import Coded, GameOver, Passed, TableKeys
from tabletop_rules.types.qwixx import (
    CellData,
    Closed,
    Locked,
    Penalties,
    Penalty,
    PrintedCell,
    PrintedRow,
    Rolled,
    TurnView,
)


class Tokens(TypedDict):
    seat: int
    count: int


class BoardCell(PrintedCell):
    tokens: Tokens | None


class BoardRow(PrintedRow):
    lock_token: int | None
    seat_points: list[int]
    cells: list[BoardCell]


class BoardPenalties(Penalties):
    seats: list[int]


class Board(TypedDict):
    seat: None
    rows: list[BoardRow]
    penalties: BoardPenalties


class Player(TypedDict):
    seat: int
    score: int
    supply: int
    notes: list[str]
    coded_notes: list[Coded]


class DuelView(TurnView):
    """A view of Duel."""

    white_cell: str | None
    sheets: list[Board]
    players: list[Player]
    status: NotRequired[str]
    coded_status: NotRequired[Coded]


class DuelTableView(DuelView, TableKeys):
    """The result of `Table.view` for Qwixx Duel."""


class PlacedData(CellData):
    count: int


class KnockedOffData(CellData):
    by: int


class Placed(TypedDict):
    kind: Literal["placed"]
    seat: int
    data: PlacedData


class KnockedOff(TypedDict):
    kind: Literal["knocked-off"]
    seat: int
    data: KnockedOffData


DuelEvent: TypeAlias = Rolled | Placed | KnockedOff | Passed | Penalty | Locked | Closed | GameOver
"""An event of Duel."""
