"""What an author puts on the table, and how that is written into a view."""

import itertools
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, TypeAlias, final

import attrs

from tabletop_rules._support.validation import one_of, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.drawing.page import COLOR_NAMES
from tabletop_rules.errors import OptionError

_MOST_TOGGLES = 8  # A picture holds a step for every selection.


def _label(label: object) -> str:
    return "" if label is None else str(label)


def _color(color: str | None) -> str | None:
    return color if color is None else one_of("color", color, list(COLOR_NAMES.values()))


@final
@attrs.frozen
class Item:
    """A cell, card, score or button. Where a label is all it has, give just the label.

    Attributes:
        label: What is written on it.
        action: What a click on it plays, while that is legal for the viewer.
        seat: In a grid, whose token lies on it.
        color: `"red"`, `"yellow"`, `"green"` or `"blue"`.
        name: What a screen reader calls it, if not by its place.
        face_down: Whether a card shows its back. Its label is still shown, and its color is not.
    """

    label: str = attrs.field(default="", converter=_label)
    action: object = None
    seat: int | None = attrs.field(default=None, kw_only=True)
    color: str | None = attrs.field(default=None, converter=_color, kw_only=True)
    name: str | None = attrs.field(default=None, kw_only=True)
    face_down: bool = attrs.field(default=False, kw_only=True)


def _items(items: Iterable[object]) -> tuple[Item, ...]:
    if not isinstance(items, Iterable):
        raise OptionError(f"A row of items is a list, not {brief(items)}.")
    return tuple(each if isinstance(each, Item) else Item(each) for each in items)


def _rows(rows: Iterable[Iterable[object]]) -> tuple[tuple[Item, ...], ...]:
    return tuple(map(_items, rows))


def _titled_rows(rows: Mapping[str, Iterable[object]]) -> dict[str, tuple[Item, ...]]:
    return {str(title): _items(items) for title, items in rows.items()}


def _faces(faces: Iterable[int | None]) -> tuple[int | None, ...]:
    return tuple(faces)


@final
@attrs.frozen
class Grid:
    """A board of cells.

    Attributes:
        rows: The items of each row, from the top.
        columns: An item above each column, such as its number.
    """

    rows: tuple[tuple[Item, ...], ...] = attrs.field(converter=_rows)
    columns: tuple[Item, ...] = attrs.field(default=(), converter=_items, kw_only=True)


@final
@attrs.frozen
class DiceTray:
    """A line of dice, which are lettered from `a` on.

    Attributes:
        faces: What each die shows, or `None` while it is to be rolled.
        action_for: Given the places of some dice, from 0, it returns the action that chooses them.
            The dice are then toggles, with one button to confirm.
    """

    faces: tuple[int | None, ...] = attrs.field(converter=_faces)
    action_for: Callable[[tuple[int, ...]], object] | None = None


@final
@attrs.frozen
class Cards:
    """A group of cards, such as a hand or a pile.

    Attributes:
        title: What the group is. `{0}`, `{1}` and so on stand for seats' names.
        cards: An item for each card.
    """

    title: str
    cards: tuple[Item, ...] = attrs.field(converter=_items)


@final
@attrs.frozen
class ScoreTable:
    """A table with a column for each seat.

    Attributes:
        rows: For the title of each line, an item for each seat.
    """

    rows: dict[str, tuple[Item, ...]] = attrs.field(converter=_titled_rows)


@final
@attrs.frozen
class Buttons:
    """Buttons with labels of your own. One whose action is not legal is left out.

    Attributes:
        items: A label and an action for each.
    """

    items: tuple[Item, ...] = attrs.field(converter=_items)


@final
@attrs.frozen
class Note:
    """A sentence.

    Attributes:
        text: What it says. `{0}`, `{1}` and so on stand for seats' names.
    """

    text: str


Piece: TypeAlias = Grid | DiceTray | Cards | ScoreTable | Buttons | Note
"""Anything that `WithPictures.pieces` may yield."""


def written_piece(piece: Piece, legal: Collection[str], players: int) -> dict[str, Any]:
    """Write a piece as JSON data, with only those of its actions that are legal."""

    def row(items: Sequence[Item]) -> list[dict[str, Any]]:
        return [_written_item(item, legal, players) for item in items]

    match piece:
        case Grid():
            return {"kind": "grid", "rows": [*map(row, piece.rows)], "columns": row(piece.columns)}
        case DiceTray():
            return {"kind": "dice", "faces": piece.faces, "choices": _choices(piece, legal)}
        case Cards():
            return {"kind": "cards", "title": piece.title, "cards": row(piece.cards)}
        case ScoreTable():
            if any(len(items) != players for items in piece.rows.values()):
                raise OptionError(f"Each row of a ScoreTable has {players} items, one for a seat.")
            rows = [{"title": title, "items": row(items)} for title, items in piece.rows.items()]
            return {"kind": "scores", "rows": rows}
        case Buttons():
            return {"kind": "buttons", "items": [it for it in row(piece.items) if it["action"]]}
        case Note():
            return {"kind": "note", "text": piece.text}
    raise OptionError(f"{brief(piece)} is not a piece, such as a Grid or a Note.")


def _written_item(item: Item, legal: Collection[str], players: int) -> dict[str, Any]:
    action = None if item.action is None else str(item.action)
    return {
        "label": item.label,
        "action": action if action in legal else None,
        "seat": None if item.seat is None else whole_number("seat", item.seat, 0, players - 1),
        "color": None if item.face_down else item.color,
        "name": item.name,
        "face_down": item.face_down,
    }


def _choices(tray: DiceTray, legal: Collection[str]) -> list[dict[str, Any]]:
    if tray.action_for is None:
        return []
    count = whole_number("The number of dice to toggle", len(tray.faces), 0, _MOST_TOGGLES)
    sizes = range(1, count + 1) if legal else ()
    selections = (some for size in sizes for some in itertools.combinations(range(count), size))
    choices = ({"dice": some, "action": str(tray.action_for(some))} for some in selections)
    return [choice for choice in choices if choice["action"] in legal]
