"""Formats a `Playtest` as a one-screen text summary, or as an SVG page of plots."""

import math
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import counted
from tabletop_rules.drawing.page import GAP, MARGIN, Page
from tabletop_rules.drawing.svg import MUTED, PAPER
from tabletop_rules.studies.playtests.count import Playtest, Usage
from tabletop_rules.studies.reviews.report import round_step
from tabletop_rules.studies.statistics import Figure

_WIDTH = 80
_MOST_ENDINGS, _MOST_USAGES = 3, 4
# An option is "dead" if the whole interval of its take rate is below _RARE, or below _RARE_IF_NEVER
# if it was never taken. It is "forced" if the same holds for the rate at which it was declined.
_RARE, _RARE_IF_NEVER = 0.02, 0.1

_PLOT_WIDTH = 720
_LEFT, _RIGHT = 170, 540
_OURS, _BASE, _GRID = "#0072b2", "#d55e00", "#dedcd4"
_LINE, _BARS_HEIGHT = 22, 80
_MOST_PLOTTED = 24

# A row of a plot: its label, the tested game's figure and the baseline's figure.
Row = tuple[str, Figure | None, Figure | None]


def is_a_share(name: str) -> bool:
    """Return whether the figure called `name` is a proportion of games, as opposed to a mean."""
    return name not in ("score", "margin", "moves")


def written(figure: Figure | None, *, as_share: bool, sign: str = "") -> str:
    """Format a figure with its interval, as in `52.0% (48.9 to 55.1)`."""
    if figure is None:
        return "-"
    scale, unit = (100, "%") if as_share else (1, "")
    value, low, high = (scale * each for each in (figure.value, figure.low, figure.high))
    return f"{value:{sign}.1f}{unit} ({low:.1f} to {high:.1f})"


def heading(found: Playtest, name: str, against: str | None) -> str:
    """Return the report's first line: the number of games, their names, the bot and the seed."""
    each = f" and of {against}" if against else ""
    return f"{counted(found.games, 'game')} of {name}{each} by {found.bot}, seed {found.seed}."


def skill_line(found: Playtest) -> str | None:
    """Return a sentence on how often the bot beat a weaker one, or `None` if not measured."""
    if found.skill is None or found.skill_bots is None:
        return None
    strong, weak = found.skill_bots
    return f"Skill: {strong} wins {written(found.skill, as_share=True)} against {weak}."


def summary(found: Playtest, name: str, against: str | None) -> Iterator[tuple[str, str]]:
    """Yield the lines of the text report as `(text, Rich style)` pairs."""
    yield heading(found, name, against), "bold"
    columns = ["With 95% intervals", "This game", *(["Base", "Change"] if against else [])]
    yield _row(*columns), "bold"
    for figure in _figures_to_list(found):
        as_share = is_a_share(figure)
        cells = [written(found.figures.get(figure), as_share=as_share)]
        if found.baseline is not None:
            base, change = found.baseline.figures.get(figure), found.differences.get(figure)
            star = " *" if change and change.excludes(0) else ""
            cells.append(written(base, as_share=as_share).partition(" ")[0])
            cells.append(written(change, as_share=as_share, sign="+").replace("%", "") + star)
        yield _row(figure.capitalize(), *cells), ""
    if any(change.excludes(0) for change in found.differences.values()):
        yield "* is more than chance, though about 1 figure in 20 gets one by chance.", ""
    if skill := skill_line(found):
        yield skill, ""
    yield from _usage_lines(found.usage)


def _row(*cells: str) -> str:
    widths = (21, 24, 7, 0)
    return " ".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=False)).rstrip()


def _figures_to_list(found: Playtest) -> list[str]:
    """Return the figures to list, omitting zeros, rare endings and a big table's average seats."""
    reports = [found, *filter(None, [found.baseline])]
    names = dict.fromkeys(name for each in reports for name, f in each.figures.items() if f.value)
    seats = [name for name in found.figures if name.startswith("seat ")]
    by_share = sorted(seats, key=lambda name: found.figures[name].value)
    shown = {*seats[:1], *by_share[:1], *by_share[-1:]} if len(seats) > 4 else {*seats}
    endings = [name for name in names if name.startswith("ends by ")]
    rest = [name for name in names if name not in endings and not name.startswith("seat ")]
    return [
        *(name for name in seats if name in shown and len(seats) > 1),
        *rest,
        *endings[:_MOST_ENDINGS],
    ]


def _usage_lines(usages: Sequence[Usage]) -> Iterator[tuple[str, str]]:
    options = [each for each in usages if each.kind != "event"]
    notable = {
        "Never offered": [each for each in options if each.rate is None],
        "Dead, as good as never taken": [each for each in options if _is_dead(each)],
        "Forced, as good as always taken": [each for each in options if _is_forced(each)],
    }
    for title, some in notable.items():
        if some:
            line = f"{title} ({len(some)}): {', '.join(each.name for each in some)}"
            yield textwrap.shorten(line, _WIDTH, placeholder=" ..."), "yellow"
    seen = [each for each in usages if each.taken and each.taken.value]
    commonest = sorted(seen, key=lambda each: -each.taken.value if each.taken else 0)
    if commonest:
        rest = len(usages) - len(commonest[:_MOST_USAGES])
        title = f"Own rules ({rest} more)" if rest else "Own rules"
        yield _row(title, "Times a game", "Taken when offered"), "bold"
    for each in commonest[:_MOST_USAGES]:
        rate = written(each.rate, as_share=True) if each.rate else ""
        yield _row(f"{each.kind} {each.name}", written(each.taken, as_share=False), rate), ""


def _is_dead(usage: Usage) -> bool:
    return usage.rate is not None and usage.rate.high < (
        _RARE if usage.rate.value else _RARE_IF_NEVER
    )


def _is_forced(usage: Usage) -> bool:
    return usage.rate is not None and 1 - usage.rate.low < (
        _RARE if usage.rate.value < 1 else _RARE_IF_NEVER
    )


def plots(found: Playtest, name: str, against: str | None) -> str:
    """Return an SVG page that plots wins, endings, scores, game lengths and the use of options."""
    page, base = Page(_PLOT_WIDTH), found.baseline
    page.text_size, page.line_height = 14, _LINE
    page.paragraph(heading(found, name, against), font_weight="bold")
    key = " Filled is this game, and hollow is the base game." if base else ""
    page.paragraph(f"A line is a 95% interval.{key}", fill=MUTED)
    theirs = base.figures if base else {}

    def rows(*starts: str) -> list[Row]:
        names = (each for each in {**found.figures, **theirs} if each.startswith(starts))
        return [(each, found.figures.get(each), theirs.get(each)) for each in names]

    _plot_shares(page, "Who wins", rows("seat ", "ties", "draws"))
    _plot_shares(page, "How games end", rows("ends by ", "unfinished"))
    _histogram(page, "Final scores", found.score_counts, base.score_counts if base else {})
    _histogram(page, "Moves in a game", found.move_counts, base.move_counts if base else {})
    options = sorted(
        (u for u in found.usage if u.rate), key=lambda u: u.rate.value if u.rate else 0
    )
    title = "How often an offer is taken"
    if len(options) > _MOST_PLOTTED:
        title += f": the least and the most of {len(options)}"
        options[_MOST_PLOTTED // 2 : -_MOST_PLOTTED // 2] = []
    _plot_shares(page, title, [(each.name, each.rate, None) for each in options])
    if skill := skill_line(found):
        page.y += GAP
        page.paragraph(skill)
    return page.finished(printable(f"Playtest of {name}"))


def _title(page: Page, title: str) -> None:
    page.y += 2 * GAP
    page.paragraph(title, font_weight="bold")


def _plot_shares(page: Page, title: str, rows: Sequence[Row]) -> None:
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
