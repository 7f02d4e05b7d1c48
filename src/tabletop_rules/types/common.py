"""The view, event and error types that all games share."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

Color: TypeAlias = Literal["R", "Y", "G", "B"]


class OutcomeData(TypedDict):
    winners: list[int]
    scores: list[float] | None
    reason: str
    truncated: bool
    sentence: NotRequired[str]


class View(TypedDict):
    """The view of any game."""

    viewer: int | None
    waiting_for: list[int | Literal["chance"]]
    actions: list[str]
    prompt: str
    scores: list[float] | None
    outcome: OutcomeData | None


class TableKeys(TypedDict):
    ticket: str | None
    cursor: str
    can_undo: bool


class TableView(View, TableKeys):
    """The result of `Table.view`: a game's view, plus `ticket`, `cursor` and `can_undo`."""


class PolledEvent(TypedDict):
    kind: str
    seat: int | None
    data: dict[str, Any]
    text: str


class Poll(TableView):
    """The result of `Table.poll` in any game: a `TableView`, plus `events` and `restarted`."""

    events: list[PolledEvent]
    restarted: bool


class ErrorData(TypedDict):
    """The error for an illegal or mistyped action, as a server sends it to a client."""

    code: str
    message: str
    details: dict[str, Any]


class Coded(TypedDict):
    code: str | None
    facts: dict[str, Any]


class TrackBox(TypedDict):
    label: str
    color: Color | None
    spent: bool
    points: NotRequired[int | None]


class Track(TypedDict):
    name: str
    title: str
    value: int
    maximum: int
    points: int | None
    boxes: list[TrackBox]
    pawns: NotRequired[list[int | None]]


class NoData(TypedDict):
    pass


class PlayedData(TypedDict):
    action: str | None


class CountedData(TypedDict):
    counter: str
    value: int


class Played(TypedDict):
    kind: Literal["played"]
    seat: int | None
    data: PlayedData


class Passed(TypedDict):
    kind: Literal["passed"]
    seat: int
    data: NoData


class Counted(TypedDict):
    kind: Literal["counted"]
    seat: int | None
    data: CountedData


class GameOver(TypedDict):
    kind: Literal["game-over"]
    seat: None
    data: OutcomeData


CommonEvent: TypeAlias = Played | GameOver
"""An event of a game that defines no event kinds of its own."""
