"""A playtest as one page of plots."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from tabletop_rules._support.text import printable
from tabletop_rules.advice.reviews.chart import round_step
from tabletop_rules.bots import Figure, Playtest
from tabletop_rules.cli.playtest.summary import heading, skill_line, written
from tabletop_rules.drawing.page import GAP, MARGIN, Page
from tabletop_rules.drawing.svg import MUTED, PAPER

_WIDTH = 720
_LEFT, _RIGHT = 170, 540
_OURS, _BASE, _GRID = "#0072b2", "#d55e00", "#dedcd4"
_LINE, _BARS_HEIGHT = 22, 80
_MOST_USAGES = 24

# A label, this game's figure and the base game's.
Row = tuple[str, Figure | None, Figure | None]


def plots(found: Playtest, name: str, against: str | None) -> str:
    """Draw the shares with their intervals, the spread of scores and lengths, and the options."""
    page, base = Page(_WIDTH), found.baseline
    page.text_size, page.line_height = 14, _LINE
    page.paragraph(heading(found, name, against), font_weight="bold")
    key = " Filled is this game, and hollow is the base game." if base else ""
    page.paragraph(f"A line is a 95% interval.{key}", fill=MUTED)
    theirs = base.figures if base else {}

    def rows(*starts: str) -> list[Row]:
        names = (each for each in {**found.figures, **theirs} if each.startswith(starts))
        return [(each, found.figures.get(each), theirs.get(each)) for each in names]

    _shares(page, "Who wins", rows("seat ", "ties", "draws"))
    _shares(page, "How games end", rows("ends by ", "unfinished"))
    _histogram(page, "Final scores", found.score_counts, base.score_counts if base else {})
    _histogram(page, "Moves in a game", found.move_counts, base.move_counts if base else {})
    options = sorted(
        (u for u in found.usage if u.rate), key=lambda u: u.rate.value if u.rate else 0
    )
    title = "How often an offer is taken"
    if len(options) > _MOST_USAGES:
        title += f": the least and the most of {len(options)}"
        options[_MOST_USAGES // 2 : -_MOST_USAGES // 2] = []
    _shares(page, title, [(each.name, each.rate, None) for each in options])
    if skill := skill_line(found):
        page.y += GAP
        page.paragraph(skill)
    return page.finished(printable(f"Playtest of {name}"))


def _title(page: Page, title: str) -> None:
    page.y += 2 * GAP
    page.paragraph(title, font_weight="bold")


def _shares(page: Page, title: str, rows: Sequence[Row]) -> None:
    if not rows:
        return
    _title(page, title)

    def x(share: float) -> float:
        return round(_LEFT + share * (_RIGHT - _LEFT), 1)

    bottom = page.y + len(rows) * _LINE
    for quarter in range(5):
        page.stroke(f"M{x(quarter / 4):g} {page.y:g}V{bottom:g}", _GRID, 1)
        page.text(
            x(quarter / 4), bottom + 10, f"{25 * quarter}%", 12, fill=MUTED, text_anchor="middle"
        )
    for label, ours, theirs in rows:
        middle = page.y + _LINE / 2
        page.text(MARGIN, middle, printable(label), 13, room=_LEFT - 2 * MARGIN)
        page.text(_RIGHT + 2 * GAP, middle, written(ours, as_share=True), 13)
        for figure, color, fill, y in (
            (theirs, _BASE, PAPER, middle + 4),
            (ours, _OURS, _OURS, middle - 4 * bool(theirs)),
        ):
            if figure is not None:
                page.stroke(f"M{x(figure.low):g} {y:g}H{x(figure.high):g}", color)
                page.shape("circle", cx=x(figure.value), cy=y, r=3.5, fill=fill, stroke=color)
        page.y += _LINE
    page.y += _LINE


def _histogram(page: Page, title: str, ours: Mapping[Any, int], theirs: Mapping[Any, int]) -> None:
    if not ours:
        return
    _title(page, title)
    low, high = min([*ours, *theirs]), max([*ours, *theirs])
    step = round_step(high - low, most=40)
    first, count = math.floor(low / step), math.floor(high / step) - math.floor(low / step) + 1
    width, floor = (page.right - _LEFT) / count, page.y + _BARS_HEIGHT
    bins = [defaultdict[int, float](float) for _ in range(2)]
    for shares, counts in zip(bins, (ours, theirs), strict=True):
        for value, times in counts.items():
            shares[math.floor(value / step) - first] += times / sum(counts.values())
    tallest = max([*bins[0].values(), *bins[1].values()])
    looks: tuple[dict[str, object], ...] = (
        {"fill": _OURS, "fill_opacity": 0.6},
        {"fill": "none", "stroke": _BASE},
    )
    for shares, look in zip(bins, looks, strict=True):
        for place, share in shares.items():
            height = _BARS_HEIGHT * share / tallest
            page.box(_LEFT + place * width, floor - height, width - 1, height, rx=0, **look)
    page.text(_LEFT - GAP, page.y + 6, f"{tallest:.0%}", 12, fill=MUTED, text_anchor="end")
    page.stroke(f"M{_LEFT} {floor:g}H{page.right}", MUTED, 1)
    for place in range(0, count, round_step(count, most=8)):
        label = str((first + place) * step)
        page.text(_LEFT + place * width, floor + 12, label, 12, fill=MUTED, text_anchor="middle")
    page.y = floor + _LINE
