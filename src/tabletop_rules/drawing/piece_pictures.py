"""Draws the pieces in a view as plain text, as SVG and as sentences for a screen reader."""

import textwrap
from collections.abc import Collection, Iterator, Sequence
from contextlib import nullcontext

from tabletop_rules._support.text import isolated, printable
from tabletop_rules.core.events import Event, view_with_names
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
    draw_hidden_dice,
    draw_key_line,
    draw_labelled_token,
    draw_shaped_token,
    token_letter,
    with_prefix,
)
from tabletop_rules.drawing.page import GAP, MARGIN, WHITE, Page, View, plain_status, shades
from tabletop_rules.drawing.pieces import COLOR_LETTERS, die_letter
from tabletop_rules.drawing.svg import INK, MUTED

_TOKENS_IN_A_ROW = 5


def letter_of(color: str | None) -> str:
    """Return a color's capital letter, or `""` for `None`."""
    return COLOR_LETTERS[color] if color else ""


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
    return piece["title"], cards


def spoken(item: View, names: Sequence[str]) -> str:
    """Return an item's color, label and owner as words for a screen reader."""
    owner = None if item["seat"] is None else names[item["seat"]]
    words = ["face-down" if item["face_down"] else "", *_looks(item), item["label"], owner]
    return " ".join(filter(None, words)) or "empty"


def _looks(item: View) -> list[str]:
    """Return an item's size, color, "hollow" and shape. Each is `""` if it does not apply."""
    token = item["token"] or {"size": None, "hollow": False, "shape": ""}
    return [token["size"] or "", item["color"] or "", "hollow" * token["hollow"], token["shape"]]


def _as_grids(pieces: Sequence[View]) -> Iterator[View]:
    """Yield the pieces, with each group of cards that has shaped tokens as a note and a grid."""
    for piece in pieces:
        if piece["kind"] != "cards" or not any(item["token"] for item in piece["cards"]):
            yield piece
            continue
        items = piece["cards"]
        rows = [
            items[start : start + _TOKENS_IN_A_ROW]
            for start in range(0, len(items), _TOKENS_IN_A_ROW)
        ]
        yield {"kind": "note", "text": piece["title"]}
        yield {"kind": "grid", "rows": rows, "columns": [], "row_labels": []}


def _labelled_rows(grid: View) -> list[list[View | None]]:
    """Return the line of column labels and then the rows, each starting with any row label."""
    lines = [grid["columns"], *grid["rows"]]
    if not grid["row_labels"]:
        return lines
    labels = zip([None, *grid["row_labels"]], lines, strict=True)
    return [[label, *line] if line or label else [] for label, line in labels]


def described(piece: View, names: Sequence[str]) -> Iterator[str]:
    """Yield sentences that describe a piece for a screen reader. Buttons are left out."""

    def each_of(items: Sequence[View]) -> str:
        return ", ".join(spoken(item, names) for item in items) or "none"

    match piece["kind"]:
        case "grid":
            if piece["columns"]:
                yield f"Columns: {each_of(piece['columns'])}."
            for number, row in enumerate(piece["rows"], 1):
                label = (
                    spoken(piece["row_labels"][number - 1], names)
                    if piece["row_labels"]
                    else number
                )
                yield f"Row {label}: {each_of(row)}."
        case "dice":
            faces = ", ".join("rolling" if face is None else str(face) for face in piece["faces"])
            hidden = f"{len(piece['faces'])} face down"
            yield f"{piece['title'] or 'Dice'}: {hidden if piece['face_down'] else faces}."
        case "cards":
            yield f"{card_group(piece, names)[0]}: {each_of(piece['cards'])}."
        case "scores":
            for row in piece["rows"]:
                entries = zip(names, row["items"], strict=True)
                yield f"{row['title']}: {', '.join(f'{n} {spoken(i, names)}' for n, i in entries)}."
        case "note":
            yield piece["text"]


_WIDTH = 80


def draw_text(view: View, names: Sequence[str]) -> str:
    """Draw the view as plain text: every piece, and then the status line."""
    view = view_with_names(view, names)
    lines = [line for piece in _as_grids(view["pieces"]) for line in _lines(piece, names)]
    lines.append(plain_status(view, names))
    return isolated("\n".join(printable(line.rstrip()) for line in lines))


def _lines(piece: View, names: Sequence[str]) -> Iterator[str]:
    match piece["kind"]:
        case "grid":
            yield from _grid_lines(piece, names)
        case "dice":
            faces = ("?" if face is None else face for face in piece["faces"])
            dice = [f"{die_letter(n)}={face}" for n, face in enumerate(faces)]
            shown = ["[#]"] * len(dice) if piece["face_down"] else dice
            yield f"{piece['title'] or 'Dice'}: {'  '.join(shown)}"
        case "cards":
            yield from card_lines([card_group(piece, names)], _WIDTH)
        case "scores":
            table = [["", *names], *([r["title"], *map(_score, r["items"])] for r in piece["rows"])]
            first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
            for title, *entries in table:
                yield "  ".join([title.ljust(first), *map(str.rjust, entries, widths)])
        case "note":
            yield from textwrap.wrap(piece["text"], _WIDTH)


def _grid_lines(grid: View, names: Sequence[str]) -> Iterator[str]:
    rows = [row for row in _labelled_rows(grid) if row]
    cells = [[("", "") if item is None else _cell(item) for item in row] for row in rows]
    width = max((len(text) for row in cells for cell in row for text in cell), default=0)
    items = [item for row in rows for item in row if item is not None]
    gap = "  " if any(item["token"] for item in items) else " "
    first_width = max(len(row[0][0]) for row in cells) if grid["row_labels"] else width
    for first, *rest in (line for row in cells for line in zip(*row, strict=True)):
        if first or any(rest):
            yield gap.join([first.rjust(first_width), *(text.rjust(width) for text in rest)])
    key = [f"{token_letter(seat)} = {name}" for seat, name in enumerate(names)]
    key *= any(item["seat"] is not None for item in items)
    colors = dict.fromkeys(item["color"] for item in items if item["color"] and not item["token"])
    if key := key + [f"{letter_of(color).lower()} = {color}" for color in colors]:
        yield ", ".join(key)


def _cell(item: View) -> tuple[str, str]:
    """Return a cell's two lines of text. Only a shaped token needs the second."""
    owner = "" if item["seat"] is None else token_letter(item["seat"])
    if item["token"]:
        size, color, hollow, shape = _looks(item)
        lines = ((owner, size, color), (hollow, shape, item["label"]))
        first, second = (" ".join(filter(None, words)) for words in lines)
        return (first, second) if first else (second, "")
    return with_prefix(owner + letter_of(item["color"]).lower(), item["label"]) or ".", ""


def _score(item: View) -> str:
    text = " ".join(filter(None, _cell(item))) if item["token"] else item["label"]
    return f"({text})" if item["action"] else text or "."


_MIN_WIDTH = 400
_SMALLEST_CELL = 32
_LARGEST_CELL = 54
_LINE = 34
_TITLES = 130
_SCORE_COLUMN = 56


def draw_svg(view: View, names: Sequence[str], events: Sequence[Event] = ()) -> str:
    """Draw the status line, every piece, and a button for each action that is on no piece."""
    view = view_with_names(view, names)
    pieces, status = list(_as_grids(view["pieces"])), plain_status(view, names)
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
    return max(1, *map(len, _labelled_rows(grid)))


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
            page.paragraph(piece["text"])
            page.y += GAP


def _grid(page: Page, grid: View, names: Sequence[str], marked: Collection[str]) -> None:
    size = min((page.right - MARGIN) // _columns_of(grid), _LARGEST_CELL)
    for number, row in enumerate(_labelled_rows(grid)):
        for index, item in enumerate(row):
            if item is None:
                continue
            column = index + (not grid["row_labels"])
            box = (MARGIN + index * size + 1, page.y + 1, size - 2, size - 2)
            name = f"{item['name'] or _place(grid, number, column)}, {spoken(item, names)}"
            _item(page, item, box, name, number and column)
            if item["name"] in marked:
                page.last_move_ring(*box)
        page.y += size if row else 0
    page.y += GAP
    if any(item["seat"] is not None for row in grid["rows"] for item in row):
        for seat, name in enumerate(names):
            draw_key_line(page, seat, name)
        page.y += GAP


def _place(grid: View, row: int, column: int) -> str:
    """Name a cell by its row and column. Both count from 1, and 0 is the line of labels."""

    def name(kind: str, labels: Sequence[View], number: int) -> str:
        label = labels[number - 1]["label"] if 0 < number <= len(labels) else ""
        return f"{kind} {label or number}" if number else ""

    parts = name("row", grid["row_labels"], row), name("column", grid["columns"], column)
    return ", ".join(filter(None, parts))


def _item(
    page: Page, item: View, box: tuple[float, float, float, float], name: str, has_frame: object
) -> None:
    """Draw a grid cell or a score. An item with an action is drawn as a button."""
    x, y, width, height = box
    action, label = item["action"], printable(item["label"])
    letter, radius = letter_of(item["color"]), 0.38 * min(width, height)
    ink, fill = shades(None if item["token"] else letter)
    middle = (x + width / 2, y + height / 2)
    with page.button(printable(f"{action}: {name}"), action=action) if action else nullcontext():
        if action:
            page.box(
                *box,
                fill=fill if letter and not item["token"] else WHITE,
                stroke=INK,
                stroke_width=2.5,
            )
        elif has_frame:
            page.box(*box, fill=fill, stroke=ink, stroke_width=0.6)
        # Black and white tokens differ in brightness, so only other colors need their letter.
        if letter and not (item["token"] and letter in "KW"):
            page.text(x + 3, y + 8, letter, 11, fill=ink)
        if item["token"]:
            owner = "" if item["seat"] is None else token_letter(item["seat"])
            color = letter or ("K" if item["seat"] in (None, 0, 2, 4, 6) else "W")
            draw_shaped_token(
                page, item["token"], color, with_prefix(owner, label), *middle, radius
            )
        elif item["seat"] is not None:
            draw_labelled_token(page, item["seat"], label, *middle, radius)
        elif label:
            page.text(*middle, label, page.text_size + 4, room=width - 4, text_anchor="middle")


def _dice(page: Page, tray: View) -> None:
    letters = list(map(die_letter, range(len(tray["faces"]))))
    dice = [
        {"name": letter, "color": "W", "letter": letter, "face": face, "rolling": face is None}
        for letter, face in zip(letters, tray["faces"], strict=True)
    ]
    if tray["title"]:
        page.paragraph(tray["title"])
    top = page.y
    if tray["face_down"]:
        draw_hidden_dice(page, len(dice), top)
    else:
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
