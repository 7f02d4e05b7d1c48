"""The pieces with which a game's author describes a picture, and their conversion to JSON data."""

import itertools
import string
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, TypeAlias, final

import attrs

from tabletop_rules._support.validation import one_of, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.drawing.page import COLOR_NAMES
from tabletop_rules.errors import OptionError

_MAX_TOGGLES = 8  # The SVG has a group for every subset of the dice, so it grows exponentially.


def die_letter(place: int) -> str:
    """Return the label of the die at index `place`: `a` to `z`, then `27`, `28` and so on."""
    return string.ascii_lowercase[place] if place < 26 else str(place + 1)


def _label(label: object) -> str:
    return "" if label is None else str(label)


COLOR_LETTERS = {name: letter for letter, name in COLOR_NAMES.items()} | {
    "black": "K",
    "white": "W",
}
SHAPES = ("circle", "square", "triangle", "diamond")


def _color(color: str | None) -> str | None:
    return color if color is None else one_of("color", color, list(COLOR_LETTERS))


def _shape(shape: str | None) -> str | None:
    return shape if shape is None else one_of("shape", shape, SHAPES)


def _size(size: str | None) -> str | None:
    return size if size is None else one_of("size", size, ("small", "large"))


@final
@attrs.frozen
class Item:
    """A cell, card, score or button. If it has only a label, you can pass the label instead.

    An item with a `seat`, a `shape` or a `size`, or that is `hollow`, is drawn as a token. In the
    text of any item or piece, `{0}`, `{1}` and so on are replaced by the names of those seats.

    Attributes:
        label: The text on the item.
        action: The action that a click plays. It is ignored unless it is legal for the viewer.
        seat: In a grid, the seat whose token is drawn on the cell.
        color: `"red"`, `"yellow"`, `"green"`, `"blue"`, `"black"` or `"white"`.
        name: The item's name for screen readers. By default, a cell is named by its position.
        face_down: Whether a card shows its back. Its label is still shown, and its color is not.
        shape: A token's shape: `"circle"`, `"square"`, `"triangle"` or `"diamond"`.
        size: A token's size: `"small"` or `"large"`.
        hollow: Whether a token has a hole in it.
    """

    label: str = attrs.field(default="", converter=_label)
    action: object = None
    seat: int | None = attrs.field(default=None, kw_only=True)
    color: str | None = attrs.field(default=None, converter=_color, kw_only=True)
    name: str | None = attrs.field(default=None, kw_only=True)
    face_down: bool = attrs.field(default=False, kw_only=True)
    shape: str | None = attrs.field(default=None, converter=_shape, kw_only=True)
    size: str | None = attrs.field(default=None, converter=_size, kw_only=True)
    hollow: bool = attrs.field(default=False, kw_only=True)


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
        row_labels: An item to the left of each row, from the top.
    """

    rows: tuple[tuple[Item, ...], ...] = attrs.field(converter=_rows)
    columns: tuple[Item, ...] = attrs.field(default=(), converter=_items, kw_only=True)
    row_labels: tuple[Item, ...] = attrs.field(default=(), converter=_items, kw_only=True)


@final
@attrs.frozen
class DiceTray:
    """A line of dice, labelled `a`, `b`, `c` and so on.

    Attributes:
        faces: The number on each die, or `None` for a die that has yet to be rolled.
        action_for: A function that takes the indices of the selected dice and returns the action
            for that selection. If given, players click dice to select them, and then confirm.
        title: A heading, such as whose dice these are.
        face_down: Whether the dice are hidden. The view then holds none of their faces.
    """

    faces: tuple[int | None, ...] = attrs.field(converter=_faces)
    action_for: Callable[[tuple[int, ...]], object] | None = None
    title: str = attrs.field(default="", converter=_label, kw_only=True)
    face_down: bool = attrs.field(default=False, kw_only=True)


@final
@attrs.frozen
class Cards:
    """A group of cards, such as a hand or a pile.

    Attributes:
        title: The group's heading.
        cards: An item for each card.
    """

    title: str
    cards: tuple[Item, ...] = attrs.field(converter=_items)


@final
@attrs.frozen
class ScoreTable:
    """A table with a column for each seat.

    Attributes:
        rows: Maps each row's title to its items, one for each seat.
    """

    rows: dict[str, tuple[Item, ...]] = attrs.field(converter=_titled_rows)


@final
@attrs.frozen
class Buttons:
    """Buttons with labels of your own. A button is shown only while its action is legal.

    Attributes:
        items: An `Item` with a label and an action for each button.
    """

    items: tuple[Item, ...] = attrs.field(converter=_items)


@final
@attrs.frozen
class Note:
    """A sentence to show among the other pieces.

    Attributes:
        text: The sentence.
    """

    text: str


Piece: TypeAlias = Grid | DiceTray | Cards | ScoreTable | Buttons | Note
"""Anything that `WithPictures.pieces` may yield."""


def written_piece(piece: Piece, legal: Collection[str], players: int) -> dict[str, Any]:
    """Return `piece` as JSON data, leaving out any action that is not in `legal`."""

    def row(items: Sequence[Item]) -> list[dict[str, Any]]:
        return [_written_item(item, legal, players) for item in items]

    match piece:
        case Grid():
            if len(piece.row_labels) not in (0, len(piece.rows)):
                raise OptionError(f"A Grid of {len(piece.rows)} rows needs as many row_labels.")
            labels = {"columns": row(piece.columns), "row_labels": row(piece.row_labels)}
            return {"kind": "grid", "rows": [*map(row, piece.rows)], **labels}
        case DiceTray():
            return {
                "kind": "dice",
                "title": piece.title,
                "faces": [None] * len(piece.faces) if piece.face_down else piece.faces,
                "face_down": piece.face_down,
                "choices": _choices(piece, legal),
            }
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
    token = {"shape": item.shape or "circle", "size": item.size, "hollow": item.hollow}
    is_shaped = (item.shape or item.size or item.hollow) and not item.face_down
    return {
        "label": item.label,
        "action": action if action in legal else None,
        "seat": None if item.seat is None else whole_number("seat", item.seat, 0, players - 1),
        "color": None if item.face_down else item.color,
        "name": item.name,
        "face_down": item.face_down,
        "token": token if is_shaped else None,
    }


def _choices(tray: DiceTray, legal: Collection[str]) -> list[dict[str, Any]]:
    if tray.action_for is None:
        return []
    count = whole_number("The number of dice to toggle", len(tray.faces), 0, _MAX_TOGGLES)
    sizes = range(1, count + 1) if legal else ()
    selections = (some for size in sizes for some in itertools.combinations(range(count), size))
    choices = ({"dice": some, "action": str(tray.action_for(some))} for some in selections)
    return [choice for choice in choices if choice["action"] in legal]
