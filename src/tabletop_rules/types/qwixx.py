"""The views and events of Qwixx and its sheet variants."""

from typing import Literal, TypeAlias, TypedDict

from tabletop_rules.types.common import (
    Coded,
    Color,
    Counted,
    GameOver,
    NoData,
    Passed,
    TableKeys,
    Track,
    View,
)


class Die(TypedDict):
    name: str
    color: Literal["W", "R", "Y", "G", "B"]
    face: int
    rolling: bool


class PrintedCell(TypedDict):
    cell: str
    number: int
    label: str
    color: Color | None
    status: Literal["open", "crossed", "lost"]
    locks: bool
    action: str | None


class CellView(PrintedCell):
    """A cell of a Qwixx sheet."""

    crosses: int
    marks: list[str]


class PrintedRow(TypedDict):
    row: int
    name: str
    color: Color | None
    status: Literal["open", "closed", "locked"]


class RowView(PrintedRow):
    """A row of a Qwixx sheet."""

    points: int | None
    cells: list[CellView]


class ScoreLine(TypedDict):
    name: str
    points: int


class Penalties(TypedDict):
    taken: int
    boxes: int


class OpenQuestion(TypedDict):
    name: str
    prompt: str


class SheetView(TypedDict):
    """One player's Qwixx sheet."""

    seat: int
    score: int
    score_lines: list[ScoreLine]
    rows: list[RowView]
    penalties: Penalties
    tracks: list[Track]
    notes: list[str]
    coded_notes: list[Coded]
    question: OpenQuestion | None


class SeriesView(TypedDict):
    game: int
    games: int
    banked: list[int]


class TurnView(View):
    active: int
    phase: Literal["roll", "white", "color", "over"]
    dice: list[Die]
    white_sum: int | None
    pass_costs_penalty: bool


class QwixxView(TurnView):
    """A view of Qwixx or of a sheet variant."""

    pass_forbidden: bool
    active_crossed: bool
    tracks: list[Track]
    sheets: list[SheetView]
    series: SeriesView | None


class QwixxTableView(QwixxView, TableKeys):
    """The result of `Table.view` for Qwixx."""


class RolledData(TypedDict):
    roll: str
    dice: dict[str, int]
    active: int
    again: bool


class CellData(TypedDict):
    cell: str
    color: str
    number: int


class CrossedData(CellData):
    forced: bool


class RowData(TypedDict):
    row: int


class TurnedData(TypedDict):
    die: str
    face: int


class ChoseData(TypedDict):
    question: str
    choice: str


class SkippedData(TypedDict):
    phase: Literal["color"]


class BonusData(TypedDict):
    bonus: str
    pair: list[str]


class GameFinishedData(TypedDict):
    game: int
    scores: list[int]
    sheets: list[SheetView]


class Rolled(TypedDict):
    kind: Literal["rolled"]
    seat: None
    data: RolledData


class Crossed(TypedDict):
    kind: Literal["crossed"]
    seat: int
    data: CrossedData


class Struck(TypedDict):
    kind: Literal["struck"]
    seat: int
    data: CellData


class Penalty(TypedDict):
    kind: Literal["penalty"]
    seat: int
    data: NoData


class Locked(TypedDict):
    kind: Literal["locked"]
    seat: int
    data: RowData


class Closed(TypedDict):
    kind: Literal["closed"]
    seat: None
    data: RowData


class Turned(TypedDict):
    kind: Literal["turned"]
    seat: int
    data: TurnedData


class Chose(TypedDict):
    kind: Literal["chose"]
    seat: int
    data: ChoseData


class Skipped(TypedDict):
    kind: Literal["skipped"]
    seat: int
    data: SkippedData


class Bonus(TypedDict):
    kind: Literal["bonus"]
    seat: int
    data: BonusData


class GameFinished(TypedDict):
    kind: Literal["game-finished"]
    seat: None
    data: GameFinishedData


QwixxEvent: TypeAlias = (
    Rolled
    | Crossed
    | Struck
    | Passed
    | Penalty
    | Locked
    | Closed
    | Turned
    | Chose
    | Skipped
    | Counted
    | Bonus
    | GameFinished
    | GameOver
)
"""An event of Qwixx or of a shipped sheet variant."""
