"""Qwixx states as SVG. Every color is also named or lettered, so it is never the only cue."""

from collections.abc import Sequence

from tabletop_rules._support.svg import INK, MUTED, Picture, text_width
from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import counted
from tabletop_rules.qwixx.formats import text
from tabletop_rules.qwixx.model.actions import Roll
from tabletop_rules.qwixx.model.printed import Cell, Row
from tabletop_rules.qwixx.model.sheet import sheet_of
from tabletop_rules.qwixx.model.sheet_data import SheetData
from tabletop_rules.qwixx.model.state import Position

_CELL = 40
_MARGIN = 16
_LEFT = _MARGIN + 60
_RIGHT = 104  # Room for the lock and the row's score.
# For each color: its ink, and its fill.
_COLORS = {
    "W": (INK, "#ffffff"),
    "R": ("#a8261c", "#fbd3cd"),
    "Y": ("#7a5c00", "#fdeea3"),
    "G": ("#1a6334", "#c9ebcf"),
    "B": ("#1c4c9e", "#cddff9"),
}
_EXTRA = ("#4a3f68", "#ebe7f4")


def draw(position: Position, names: Sequence[str], top: Sequence[str] = ()) -> str:
    """Draw the status and the dice, then every sheet."""
    longest = max(len(row.cells) for sheet in position.sheets for row in sheet.referee.printed.rows)
    width = _LEFT + max(longest, 7) * _CELL + _RIGHT
    picture = Picture()
    status = text.status(position, names)
    y = 4
    for line in (*top, status):
        picture.text(_MARGIN, y + 18, line, 15, room=width - 2 * _MARGIN)
        y += 26
    y += 8
    if position.dice:
        _dice(picture, position.dice, y)
        y += 56
    for counter, value in text.shared_counters(position):
        if counter.labels:
            y = _track(
                picture,
                text.title(counter),
                counter.labels,
                value,
                y,
                width - _MARGIN,
                counter.colors,
            )
        else:
            picture.text(_MARGIN, y + 9, f"{text.title(counter)}: {value} of {counter.maximum}", 13)
            y += 26
    for seat, name in enumerate(names):
        y = _sheet(picture, position, seat, text.heading(position, seat, name), y, width)
    return picture.document(width, y, f"Qwixx. {status}")


def _dice(picture: Picture, dice: Roll, y: int) -> None:
    faces = [*(("W", face) for face in dice.white), *dice.colored.items()]
    for place, (color, face) in enumerate(faces):
        ink, fill = _COLORS[color]
        x = _MARGIN + place * 52
        picture.box(x, y, 44, 44, rx=10, fill=fill, stroke=ink, stroke_width=2)
        picture.text(
            x + 24, y + 25, str(face), 22, fill=ink, font_weight="bold", text_anchor="middle"
        )
        picture.text(x + 5, y + 10, color, 9, fill=ink)


def _sheet(
    picture: Picture, position: Position, seat: int, heading: str, y: int, width: int
) -> int:
    sheet, right = position.sheets[seat], width - _MARGIN
    picture.stroke(f"M{_MARGIN} {y}H{right}", "#d5d3ca", 1)
    picture.text(_MARGIN, y + 20, heading, 16, room=width - 160, font_weight="bold")
    picture.text(
        right,
        y + 20,
        counted(sheet_of(sheet).score, "point"),
        16,
        font_weight="bold",
        text_anchor="end",
    )
    y += 38
    for row in sheet.referee.printed.drawn_rows:
        _row(picture, sheet, row, y, right)
        y += _CELL
    y += 6
    layout = sheet.referee.printed.layout
    picture.text(
        right, y + 12, str(-sheet.penalties * layout.penalty_points), 15, text_anchor="end"
    )
    y = _track(picture, "penalties", [""] * layout.penalties, sheet.penalties, y, right - 40)
    for name, points in text.added_points(sheet):
        picture.text(_MARGIN, y + 9, name, 13, room=right - _MARGIN - 50, fill=MUTED)
        picture.text(right, y + 9, str(points), 15, text_anchor="end")
        y += 22
    for counter, spent in zip(sheet.referee.printed.counters, sheet.counters, strict=True):
        if counter.labels:
            y = _track(
                picture, text.title(counter), counter.labels, spent, y, right, counter.colors
            )
    for note in text.notes(position, seat):
        picture.text(_MARGIN, y + 9, note, 13, room=right - _MARGIN, fill=MUTED)
        y += 22
    return y + 8


def _row(picture: Picture, sheet: SheetData, row: Row, y: int, right: int) -> None:
    middle = y + _CELL // 2
    ink, _ = _COLORS[row.cells[-1].cross.color] if row.lock_cells else _EXTRA
    picture.text(_MARGIN, middle, row.name, 14, fill=ink)
    for cell in row.cells:
        _cell(picture, sheet, row, cell, _LEFT + cell.column * _CELL + _CELL // 2, middle)
    if row.lock_cells:
        _lock(picture, sheet, row.index, right - 66, middle, ink)
        picture.text(
            right, middle, str(sheet_of(sheet).row_scores[row.index]), 15, text_anchor="end"
        )


def _cell(picture: Picture, sheet: SheetData, row: Row, cell: Cell, x: int, y: int) -> None:
    ink, fill = _COLORS[cell.cross.color] if row.lock_cells else _EXTRA
    crossed = sheet.crossed & cell.bit
    lost = not crossed and not sheet.open & cell.bit
    shade = {"opacity": 0.5} if lost else {}
    edge = {"stroke": ink, "stroke_width": 2.5 if cell.is_lock else 0.6}
    picture.box(x - 18, y - 18, 36, 36, rx=6 if row.lock_cells else 18, fill=fill, **edge, **shade)
    label = text.label(row, cell)
    picture.text(
        x, y, label, 16, room=30, fill=ink, font_weight="bold", text_anchor="middle", **shade
    )
    if crossed:
        picture.cross(x, y, 12, width=2.5)
        if sheet.crossed_twice & cell.bit:
            picture.cross(x - 12, y + 12, 4, width=2)
    elif lost:
        picture.stroke(f"M{x - 15} {y}h30", MUTED)
    if marks := sheet.referee.printed.marks.get(cell.bit):
        picture.shape("circle", cx=x + 13, cy=y - 13, r=7.5, fill=INK)
        mark = printable("".join(marks))
        picture.text(x + 13, y - 13, mark, 10, room=13, fill="#ffffff", text_anchor="middle")


def _lock(picture: Picture, sheet: SheetData, row: int, x: int, y: int, ink: str) -> None:
    """Draw a padlock: open, shut by someone else, or shut and crossed for the one who locked."""
    closed = row in sheet_of(sheet).closed_rows
    shackle = (
        f"M{x - 6} {y - 3}v-4a6 6 0 0 1 12 0v4"
        if closed
        else f"M{x + 6} {y - 3}v-5a5 5 0 0 1 10 0v2"
    )
    picture.stroke(shackle, ink)
    picture.box(
        x - 10, y - 3, 20, 16, rx=3, fill=ink if closed else "none", stroke=ink, stroke_width=2
    )
    if sheet_of(sheet).is_locked(row):
        picture.cross(x, y + 5, 4.5, "#ffffff", 2.5)


def _track(
    picture: Picture,
    name: str,
    labels: Sequence[str],
    spent: int,
    y: int,
    right: int,
    colors: Sequence[str | None] = (),
) -> int:
    """Draw a line of boxes, wrapped if it is long, and return the y below it."""
    picture.text(_MARGIN, y + 12, printable(name), 12, room=_LEFT - _MARGIN, fill=MUTED)
    x = _LEFT + 2.0
    for place, label in enumerate(map(printable, labels)):
        width = max(24, text_width(label, 12) + 12)
        if place and x + width > right:
            x, y = _LEFT + 2, y + 30
        _, fill = _COLORS[(colors[place] if colors else None) or "W"]
        picture.box(x, y, width, 24, rx=4, fill=fill, stroke=MUTED)
        if label:
            ink = MUTED if place < spent else INK
            picture.text(x + width / 2, y + 12, label, 12, fill=ink, text_anchor="middle")
        if place < spent:
            picture.cross(x + width / 2, y + 12, 8, width=2)
        x += width + 5
    return y + 30
