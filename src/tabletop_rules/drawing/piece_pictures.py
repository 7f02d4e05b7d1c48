"""Draws the pieces in a view as plain text, as SVG and as sentences for a screen reader."""

import textwrap
from collections.abc import Collection, Iterator, Sequence
from contextlib import nullcontext

from tabletop_rules._support.text import isolated, printable
from tabletop_rules.core.events import Event
from tabletop_rules.drawing.components import (
    DIE,
    Card,
    CardGroup,
    DiceChoice,
    card_lines,
    die_left,
    draw_cards,
    draw_dice,
    draw_dice_choice,
    draw_key_line,
    draw_labelled_token,
    token_letter,
)
from tabletop_rules.drawing.page import (
    GAP,
    MARGIN,
    WHITE,
    Page,
    View,
    plain_status,
    shades,
    with_names,
)
from tabletop_rules.drawing.pieces import die_letter
from tabletop_rules.drawing.svg import INK, MUTED


def letter_of(color: str | None) -> str:
    """Return a color's capital initial, or `""` for `None`."""
    return (color or "")[:1].upper()


def card_group(piece: View, names: Sequence[str]) -> CardGroup:
    """Convert a `"cards"` piece of a view to the title and `Card`s to draw."""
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
    """Return an item's color, label and owner as words for a screen reader."""
    owner = None if item["seat"] is None else names[item["seat"]]
    words = ["face-down" if item["face_down"] else item["color"], item["label"], owner]
    return " ".join(filter(None, words)) or "empty"


def described(piece: View, names: Sequence[str]) -> Iterator[str]:
    """Yield sentences that describe a piece for a screen reader. Buttons are left out."""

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


_WIDTH = 80


def draw_text(view: View, names: Sequence[str]) -> str:
    """Draw the view as plain text: every piece, and then the status line."""
    lines = [line for piece in view["pieces"] for line in _lines(piece, names)]
    lines.append(plain_status(view, names))
    return isolated("\n".join(printable(line.rstrip()) for line in lines))


def _lines(piece: View, names: Sequence[str]) -> Iterator[str]:
    match piece["kind"]:
        case "grid":
            rows = [row for row in (piece["columns"], *piece["rows"]) if row]
            cells = [list(map(_cell, row)) for row in rows]
            width = max((len(cell) for row in cells for cell in row), default=0)
            yield from (" ".join(cell.rjust(width) for cell in row) for row in cells)
            if any(item["seat"] is not None for row in rows for item in row):
                yield ", ".join(f"{token_letter(seat)} = {name}" for seat, name in enumerate(names))
        case "dice":
            faces = ("?" if face is None else face for face in piece["faces"])
            yield "Dice: " + "  ".join(f"{die_letter(n)}={face}" for n, face in enumerate(faces))
        case "cards":
            yield from card_lines([card_group(piece, names)], _WIDTH)
        case "scores":
            table = [["", *names], *([r["title"], *map(_score, r["items"])] for r in piece["rows"])]
            first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
            for title, *entries in table:
                yield "  ".join([title.ljust(first), *map(str.rjust, entries, widths)])
        case "note":
            yield from textwrap.wrap(with_names("A note", piece["text"], names), _WIDTH)


def _cell(item: View) -> str:
    token = "" if item["seat"] is None else token_letter(item["seat"])
    return f"{token}{letter_of(item['color']).lower()}{item['label']}" or "."


def _score(item: View) -> str:
    return f"({item['label']})" if item["action"] else item["label"] or "."


_MIN_WIDTH = 400
_SMALLEST_CELL = 32
_LARGEST_CELL = 54
_LINE = 34
_TITLES = 130
_SCORE_COLUMN = 56


def draw_svg(view: View, names: Sequence[str], events: Sequence[Event] = ()) -> str:
    """Draw the status line, every piece, and a button for each action that is on no piece."""
    pieces, status = view["pieces"], plain_status(view, names)
    page = Page(max([_MIN_WIDTH, *(_width_for(piece, len(names)) for piece in pieces)]))
    page.paragraph(status)
    page.y += GAP
    marked = [event.data["cell"] for event in events if "cell" in event.data]
    for piece in pieces:
        _draw_piece(page, piece, names, marked)
    page.action_buttons([action for action in view["actions"] if action not in page.actions])
    sentences = (sentence for piece in pieces for sentence in described(piece, names))
    if view["actions"]:
        has_dice = any(piece["kind"] == "dice" and piece["choices"] for piece in pieces)
        instructions = f"Choose something with a thick edge{', or some dice' if has_dice else ''}."
        return page.finished(instructions, printable(" ".join([status, *sentences])))
    return page.finished(status, printable(" ".join(sentences)))


def _width_for(piece: View, players: int) -> int:
    match piece["kind"]:
        case "grid":
            return 2 * MARGIN + _columns_of(piece) * _SMALLEST_CELL
        case "dice":
            return die_left(len(piece["faces"])) + MARGIN
        case "scores":
            return 2 * MARGIN + _TITLES + players * _SCORE_COLUMN
    return 0


def _columns_of(grid: View) -> int:
    return max(1, *map(len, (grid["columns"], *grid["rows"])))


def _draw_piece(page: Page, piece: View, names: Sequence[str], marked: Collection[str]) -> None:
    match piece["kind"]:
        case "grid":
            _grid(page, piece, names, marked)
        case "dice":
            _dice(page, piece)
        case "cards":
            draw_cards(page, [card_group(piece, names)])
        case "scores":
            _scores(page, piece, names, marked)
        case "buttons":
            labels = {item["action"]: item["label"] or item["action"] for item in piece["items"]}
            page.action_buttons(labels, labels)
        case "note":
            page.paragraph(with_names("A note", piece["text"], names))
            page.y += GAP


def _grid(page: Page, grid: View, names: Sequence[str], marked: Collection[str]) -> None:
    size = min((page.right - MARGIN) // _columns_of(grid), _LARGEST_CELL)
    for number, row in enumerate((grid["columns"], *grid["rows"])):
        for column, item in enumerate(row):
            place = f"row {number}, column {column + 1}" if number else f"column {column + 1}"
            box = (MARGIN + column * size + 1, page.y + 1, size - 2, size - 2)
            _item(page, item, box, f"{item['name'] or place}, {spoken(item, names)}", number)
            if item["name"] in marked:
                page.last_move_ring(*box)
        page.y += size if row else 0
    page.y += GAP
    if any(item["seat"] is not None for row in grid["rows"] for item in row):
        for seat, name in enumerate(names):
            draw_key_line(page, seat, name)
        page.y += GAP


def _item(
    page: Page, item: View, box: tuple[float, float, float, float], name: str, has_frame: object
) -> None:
    """Draw a grid cell or a score. An item with an action is drawn as a button."""
    x, y, width, height = box
    action, label = item["action"], printable(item["label"])
    ink, fill = shades(letter_of(item["color"]))
    middle = (x + width / 2, y + height / 2)
    with page.button(printable(f"{action}: {name}"), action=action) if action else nullcontext():
        if action:
            page.box(*box, fill=fill if item["color"] else WHITE, stroke=INK, stroke_width=2.5)
        elif has_frame:
            page.box(*box, fill=fill, stroke=ink, stroke_width=0.6)
        if item["color"]:
            page.text(x + 3, y + 8, letter_of(item["color"]), 11, fill=ink)
        if item["seat"] is not None:
            draw_labelled_token(page, item["seat"], label, *middle, 0.38 * min(width, height))
        elif label:
            page.text(*middle, label, page.text_size + 4, room=width - 4, text_anchor="middle")


def _dice(page: Page, tray: View) -> None:
    letters = list(map(die_letter, range(len(tray["faces"]))))
    dice = [
        {"name": letter, "color": "W", "letter": letter, "face": face, "rolling": face is None}
        for letter, face in zip(letters, tray["faces"], strict=True)
    ]
    top = page.y
    draw_dice(page, dice, top)
    page.y += DIE + GAP
    if choices := tray["choices"]:
        actions = {frozenset(letters[n] for n in c["dice"]): c["action"] for c in choices}
        verbs = {action.partition(" ")[0] for action in actions.values()}
        verb = verbs.pop() if len(verbs) == 1 else ""
        draw_dice_choice(page, DiceChoice(verb, actions), dice, top)


def _scores(page: Page, table: View, names: Sequence[str], marked: Collection[str]) -> None:
    width = min((page.right - MARGIN - _TITLES) // len(names), 2 * _SCORE_COLUMN)
    lefts = [page.right - (len(names) - seat) * width for seat in range(len(names))]
    for left, name in zip(lefts, names, strict=True):
        style = {"font_weight": "bold", "text_anchor": "middle"}
        page.text(left + width / 2, page.y + 12, name, page.text_size, room=width - 4, **style)
    page.y += 26
    for row in table["rows"]:
        title = printable(row["title"])
        page.stroke(f"M{MARGIN} {page.y:g}H{page.right}", MUTED, 0.5)
        page.text(MARGIN, page.y + _LINE / 2, title, page.text_size, room=lefts[0] - MARGIN - GAP)
        for left, item in zip(lefts, row["items"], strict=True):
            box = (left + 2, page.y + 2, width - 4, _LINE - 4)
            _item(page, item, box, f"{item['name'] or title}, {spoken(item, names)}", False)
            if item["name"] in marked:
                page.last_move_ring(*box)
        page.y += _LINE
    page.y += GAP
