"""A sheet to print and fill in with a pen."""

import textwrap
from collections.abc import Sequence

from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import counted
from tabletop_rules.drawing.page import GAP, MARGIN, WHITE, Page, View
from tabletop_rules.drawing.svg import INK, MUTED
from tabletop_rules.qwixx.drawing.svg_rows import draw_boxes, draw_row, page_width
from tabletop_rules.qwixx.drawing.wording import described_sheet
from tabletop_rules.qwixx.engine.ending import ROWS_TO_END
from tabletop_rules.qwixx.engine.rulebook import seat_of
from tabletop_rules.qwixx.model.layout import Layout
from tabletop_rules.qwixx.model.sheet import data_of, row_points
from tabletop_rules.qwixx.score_pad import Sheet
from tabletop_rules.rule_parts.hooks import checked_sentences

_TITLE_WIDTH = 62
_SUM_HEIGHT = 36
_SMALL = 12
_LETTER_WIDTH = 5.6  # On average, at that size.
_MAX_BOXES = 24  # A counter with more values gets a line to write on.
_MAX_CROSSES_TO_TRY = 500


def draw(sheet: Sheet, title: str, notes: Sequence[str], write_in: Sequence[str]) -> str:
    """Draw a sheet's rows and tracks, the scoring table, boxes for the sums, and the rules."""
    view = sheet.view()
    page = Page(page_width(view["rows"], point_columns=0))
    page.text(page.right, page.y + 14, printable(title), _SMALL, fill=MUTED, text_anchor="end")
    for label in ("Name", *write_in):
        _line_to_write_on(page, label)
    rules = seat_of(data_of(sheet)).rules
    doubles = {str(cell.cross) for cell in rules.printed.cells_in(rules.printed.double_cells)}
    for row in view["rows"]:
        cells = [
            cell | {"action": None, "second_box": cell["cell"] in doubles} for cell in row["cells"]
        ]
        draw_row(page, row | {"points": None, "cells": cells}, (), False, point_columns=0)
    for track in view["tracks"]:
        if track["boxes"] or track["maximum"] <= _MAX_BOXES:
            draw_boxes(page, track["title"], track["boxes"] or _boxes(track["maximum"]), None)
        else:
            _line_to_write_on(page, track["title"])
    cost = sheet.layout.penalty_points
    draw_boxes(page, f"penalties, -{cost} each", _boxes(view["penalties"]["boxes"]), None)
    for note in view["notes"]:
        page.paragraph(note)
    full = _filled_in(sheet)
    _scoring_table(page, max(row["points"] or 0 for row in full.view()["rows"]))
    names = [name for each in (sheet, full) for name, _ in each.score_lines]
    _sums(page, [*dict.fromkeys(names), "total"])
    legends = (checked_sentences(rule, "legend", rule.legend(rules.setup)) for rule in rules.rules)
    _small_print(page, [_basic_rules(sheet.layout), " ".join(notes), *map(" ".join, legends)])
    return page.finished(printable(title), described_sheet(view, "A blank sheet"))


def _small_print(page: Page, paragraphs: Sequence[str]) -> None:
    """Write paragraphs in full lines. `Page.paragraph` would leave half of the paper empty."""
    room = page.right - MARGIN
    page.y += GAP
    for paragraph in paragraphs:
        for line in textwrap.wrap(printable(paragraph), int(room / _LETTER_WIDTH)):
            page.text(MARGIN, page.y + _SMALL / 2, line, _SMALL, room=room)
            page.y += _SMALL + 2


def _basic_rules(layout: Layout) -> str:
    locks = "last cell" if layout.lock_cells == 1 else f"last {layout.lock_cells} cells"
    needed = counted(layout.crosses_to_lock, "cross", "crosses")
    return (
        f"Cross from left to right; skipped cells are lost. With {needed} in a row you may lock it "
        f"on its {locks}, and the padlock counts as one more cross. The game ends when "
        f"{ROWS_TO_END} rows are closed on one sheet, or at a player's last penalty."
    )


def _boxes(count: int) -> list[View]:
    return [{"label": "", "color": None, "spent": False}] * count


def _line_to_write_on(page: Page, title: str) -> None:
    page.text(MARGIN, page.y + 14, printable(title), page.text_size)
    page.stroke(f"M{MARGIN} {page.y + 24:g}H{page.width * 0.6:g}", MUTED, 0.8)
    page.y += 34


def _filled_in(sheet: Sheet) -> Sheet:
    """Return the sheet with every possible cross, to find its top row score and score lines."""
    for _ in range(_MAX_CROSSES_TO_TRY):
        cells = [cell for row in sheet.view()["rows"] for cell in row["cells"] if cell["action"]]
        if sheet.question and sheet.answers:
            sheet = sheet.answer(sheet.answers[0])
        elif cells:
            # Crossing a lock cell closes its row, so cross lock cells last.
            sheet = sheet.cross(min(cells, key=lambda cell: cell["locks"])["action"])
        else:
            break
    return sheet


def _scoring_table(page: Page, most_points: int) -> None:
    counts = [n for n in range(1, most_points + 1) if row_points(n) <= most_points] or [1]
    width = (page.right - MARGIN - _TITLE_WIDTH) / len(counts)
    page.y += 2
    for title, numbers in (("crosses", counts), ("points", map(row_points, counts))):
        page.text(MARGIN, page.y + 9, title, _SMALL)
        for place, number in enumerate(numbers):
            x = MARGIN + _TITLE_WIDTH + place * width
            page.box(x, page.y, width, 18, rx=0, fill="none", stroke=MUTED, stroke_width=0.5)
            middle = (x + width / 2, page.y + 9)
            page.text(*middle, str(number), _SMALL, room=width - 2, text_anchor="middle")
        page.y += 18
    page.y += GAP + 2


def _sums(page: Page, names: list[str]) -> None:
    width = (page.right - MARGIN + GAP) / len(names)
    for place, name in enumerate(names):
        x, weight = MARGIN + place * width, 2 if place == len(names) - 1 else 0.8
        page.box(x, page.y, width - GAP, _SUM_HEIGHT, fill=WHITE, stroke=INK, stroke_width=weight)
        for line, words in enumerate(printable(name).split(" ", 1)):
            under = (x + (width - GAP) / 2, page.y + _SUM_HEIGHT + 9 + line * _SMALL)
            page.text(*under, words, _SMALL, room=width + GAP, text_anchor="middle")
    page.y += _SUM_HEIGHT + 14 + _SMALL * any(" " in name for name in names)
