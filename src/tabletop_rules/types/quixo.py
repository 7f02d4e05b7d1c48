"""The views and events of Quixo. Only games with added rules have a view's `NotRequired` keys."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from tabletop_rules.types.common import (
    Coded,
    Counted,
    NoData,
    OutcomeData,
    Passed,
    Played,
    TableKeys,
    Track,
    View,
)


class SeatView(TypedDict):
    symbol: str
    partner: int | None
    tracks: NotRequired[list[Track]]
    notes: NotRequired[list[str]]
    coded_notes: NotRequired[list[Coded]]


class End(TypedDict):
    cell: str
    seat: int
    action: str


class CubeView(TypedDict):
    """A cube of a Quixo board."""

    cell: str
    row: int
    column: int
    seat: int | None
    symbol: str | None
    ends: list[End]


class QuixoView(View):
    """A view of Quixo or of a variant."""

    size: int
    seats: list[SeatView]
    cubes: list[CubeView]
    lines: list[list[str]]
    turn: int
    moves: int
    blank_turns: int
    occurrences: int
    tracks: NotRequired[list[Track]]
    marked: NotRequired[list[str]]


class QuixoTableView(QuixoView, TableKeys):
    """The result of `Table.view` for Quixo."""


Slid = TypedDict("Slid", {"from": str, "to": str, "seat": int | None})


class MovedData(TypedDict):
    take: str
    put: str
    seat: int
    symbol: str
    slid: list[Slid]


class TurnedData(TypedDict):
    cell: str
    seat: int | None
    symbol: str | None


class ChoseData(TypedDict):
    choice: str


class GameOverData(OutcomeData):
    lines: NotRequired[list[list[str]]]
    marked: NotRequired[list[str]]


class Moved(TypedDict):
    kind: Literal["moved"]
    seat: int
    data: MovedData


class Turned(TypedDict):
    kind: Literal["turned"]
    seat: int
    data: TurnedData


class Chose(TypedDict):
    kind: Literal["chose"]
    seat: int
    data: ChoseData


class Next(TypedDict):
    kind: Literal["next"]
    seat: int
    data: NoData


class GameOver(TypedDict):
    kind: Literal["game-over"]
    seat: None
    data: GameOverData


QuixoEvent: TypeAlias = Moved | Passed | Played | Turned | Chose | Next | Counted | GameOver
"""An event of Quixo or of a variant."""
