"""What text and SVG share in showing a view's pieces, and the words for a screen reader."""

import string
from collections.abc import Iterator, Sequence

from tabletop_rules.drawing.cards import Card, CardGroup
from tabletop_rules.drawing.page import View
from tabletop_rules.drawing.wording import with_names


def letter_of(color: str | None) -> str:
    """Return a color's letter, or nothing."""
    return (color or "")[:1].upper()


def die_letter(place: int) -> str:
    """Return a die's letter. After `z` come numbers."""
    return string.ascii_lowercase[place] if place < 26 else str(place + 1)


def card_group(piece: View, names: Sequence[str]) -> CardGroup:
    """Return a group of cards as it is shown."""
    cards = [
        Card(
            item["label"],
            None if item["face_down"] else letter_of(item["color"]),
            item["name"] or spoken(item, names),
            item["action"],
        )
        for item in piece["cards"]
    ]
    return with_names("A title", piece["title"], names), cards


def spoken(item: View, names: Sequence[str]) -> str:
    """Say what an item shows."""
    owner = None if item["seat"] is None else names[item["seat"]]
    words = ["face-down" if item["face_down"] else item["color"], item["label"], owner]
    return " ".join(filter(None, words)) or "empty"


def described(piece: View, names: Sequence[str]) -> Iterator[str]:
    """Yield sentences that tell all that a piece shows, except its buttons."""

    def each_of(items: Sequence[View]) -> str:
        return ", ".join(spoken(item, names) for item in items) or "none"

    match piece["kind"]:
        case "grid":
            if piece["columns"]:
                yield f"Columns: {each_of(piece['columns'])}."
            for number, row in enumerate(piece["rows"], 1):
                yield f"Row {number}: {each_of(row)}."
        case "dice":
            faces = ("rolling" if face is None else str(face) for face in piece["faces"])
            yield f"Dice: {', '.join(faces)}."
        case "cards":
            yield f"{card_group(piece, names)[0]}: {each_of(piece['cards'])}."
        case "scores":
            for row in piece["rows"]:
                entries = zip(names, row["items"], strict=True)
                yield f"{row['title']}: {', '.join(f'{n} {spoken(i, names)}' for n, i in entries)}."
        case "note":
            yield with_names("A note", piece["text"], names)
