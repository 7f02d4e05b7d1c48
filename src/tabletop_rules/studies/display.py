"""Text and plots that the reports of matches, playtests and reviews share."""

import html
import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tabletop_rules._support.text import printable
from tabletop_rules.drawing.page import GAP, MARGIN, Page
from tabletop_rules.drawing.svg import MUTED, PAPER
from tabletop_rules.studies.statistics import Figure

GRID = "#dedcd4"
_LINE_HEIGHT = 22
_PAGE_WIDTH = 720
_LEFT, _RIGHT = 170, 540
_OURS, _BASE = "#0072b2", "#d55e00"
_BARS_HEIGHT = 80

# A row of a plot: its label, the tested game's figure and the baseline's figure.
Row = tuple[str, Figure | None, Figure | None]


def written(figure: Figure | None, *, as_share: bool, sign: str = "") -> str:
    """Format a figure with its interval, as in `52.0% (48.9 to 55.1)`."""
    if figure is None:
        return "-"
    scale, unit = (100, "%") if as_share else (1, "")
    value, low, high = (scale * each for each in (figure.value, figure.low, figure.high))
    interval = f" ({low:.1f} to {high:.1f})" if figure.interval else ""
    return f"{value:{sign}.1f}{unit}{interval}"


def as_html(svg: str, rows: Sequence[Mapping[str, Any]]) -> str:
    """Return a plot and a table of `rows` as HTML, for a notebook."""

    def line(tag: str, cells: Iterable[object]) -> str:
        texts = ("" if c is None else f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells)
        return (
            "<tr>" + "".join(f"<{tag}>{html.escape(printable(t))}</{tag}>" for t in texts) + "</tr>"
        )

    lines = [*(line("th", row) for row in rows[:1]), *(line("td", row.values()) for row in rows)]
    # These classes stop Jupyter from reading a name with dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{svg}<table>{"".join(lines)}</table></div>'


def report_page(heading: str, key: str = "") -> Page:
    """Return a page for plots, with a heading and a key that explains the plots' marks."""
    page = Page(_PAGE_WIDTH)
    page.text_size, page.line_height = 14, _LINE_HEIGHT
    page.paragraph(heading, font_weight="bold")
    page.paragraph(f"A line is a 95% interval. {key}".strip(), fill=MUTED)
    return page


def _title(page: Page, title: str) -> None:
    page.y += 2 * GAP
    page.paragraph(title, font_weight="bold")


def plot_shares(page: Page, title: str, rows: Sequence[Row]) -> None:
    """Add a plot of proportions with their intervals to `page`."""
    if not rows:
        return
    _title(page, title)

    def x(share: float) -> float:
        return round(_LEFT + share * (_RIGHT - _LEFT), 1)

    bottom = page.y + len(rows) * _LINE_HEIGHT
    for quarter in range(5):
        page.stroke(f"M{x(quarter / 4):g} {page.y:g}V{bottom:g}", GRID, 1)
        page.text(
            x(quarter / 4), bottom + 10, f"{25 * quarter}%", 12, fill=MUTED, text_anchor="middle"
        )
    for label, ours, theirs in rows:
        middle = page.y + _LINE_HEIGHT / 2
        page.text(MARGIN, middle, printable(label), 13, room=_LEFT - 2 * MARGIN)
        page.text(_RIGHT + 2 * GAP, middle, written(ours, as_share=True), 13)
        for figure, color, fill, y in (
            (theirs, _BASE, PAPER, middle + 4),
            (ours, _OURS, _OURS, middle - 4 * bool(theirs)),
        ):
            if figure is not None:
                page.stroke(f"M{x(figure.low):g} {y:g}H{x(figure.high):g}", color)
                page.shape("circle", cx=x(figure.value), cy=y, r=3.5, fill=fill, stroke=color)
        page.y += _LINE_HEIGHT
    page.y += _LINE_HEIGHT


def plot_histogram(
    page: Page, title: str, ours: Mapping[Any, int], theirs: Mapping[Any, int]
) -> None:
    """Add a histogram to `page`. `ours` and `theirs`, the baseline, map values to counts."""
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
    page.y = floor + _LINE_HEIGHT


def round_step(span: float, most: int) -> int:
    """Return the smallest step of 1, 2, 5, 10, 20 and so on with `step * most >= span`."""
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * most >= span))
