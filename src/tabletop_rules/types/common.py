"""What the views, events and refusals of every game have."""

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
    scores: list[float] | None
    outcome: OutcomeData | None


class TableKeys(TypedDict):
    ticket: str | None
    cursor: str
    can_undo: bool


class TableView(View, TableKeys):
    """A table's view of any game, with its `ticket`, `cursor` and `can_undo`."""


class PolledEvent(TypedDict):
    kind: str
    seat: int | None
    data: dict[str, Any]
    text: str


class Poll(TableView):
    """What `Table.poll` returns in any game: a table's view, with `events` and `restarted`."""

    events: list[PolledEvent]
    restarted: bool


class ErrorData(TypedDict):
    """A refusal or a typo, as a server sends it: the error's three attributes."""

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
"""The events of a game that has none of its own."""
