"""The result of a playtest, and its display as a one-screen summary or a page of plots."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, final

import attrs

from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import counted
from tabletop_rules.drawing.page import GAP, Page
from tabletop_rules.drawing.svg import MUTED
from tabletop_rules.studies.display import LINE_HEIGHT, Row, plot_histogram, plot_shares, written
from tabletop_rules.studies.matches.report import Standing
from tabletop_rules.studies.statistics import Figure

_WIDTH = 80
_MOST_ENDINGS, _MOST_USAGES = 3, 4
# An option is "dead" if the whole interval of its take rate is below _RARE, or below _RARE_IF_NEVER
# if it was never taken. It is "forced" if the same holds for the rate at which it was declined.
_RARE, _RARE_IF_NEVER = 0.02, 0.1

_PLOT_WIDTH = 720
_MOST_PLOTTED = 24


@final
@attrs.frozen(kw_only=True)
class Usage:
    """How often one choice, cell or event came up in a playtest.

    Attributes:
        kind: Whether this is a choice, a cell or an event.
        name: The notation of the choice or cell, or the event's kind.
        offered: The mean number of decisions per game in which it was legal. `None` for an event.
        taken: The mean number of times per game that it was played, or that the event happened.
        rate: Times taken divided by times offered, or `None` if it was never offered.
    """

    kind: Literal["choice", "cell", "event"]
    name: str
    offered: Figure | None
    taken: Figure | None
    rate: Figure | None


@final
@attrs.frozen(kw_only=True)
class Playtest:
    """The result of [`playtest`][tabletop_rules.bots.playtest].

    A statistic is `None`, or missing from `figures`, if there were too few games to compute it.

    Attributes:
        bot: The name of the bot that played every seat. Another bot may give other figures.
        games: The games played, finished or not.
        seed: The seed that was used. Pass it to `playtest` to reproduce this result.
        by_seat: Each seat's results, as in a `MatchResult`.
        endings: The number of games for each `Outcome.reason`. Games in `cut_off` are left out.
        cut_off: The number of games stopped by `max_moves`, or by a position recurring five times.
        figures: Statistics by name. `seat N wins` (with ties split), `ties` and `draws` are
            proportions of the finished games. `unfinished` and `ends by REASON` are proportions of
            all games. `score`, `margin` (first place minus second) and `moves` are means.
        usage: Counts of choices, cells and events. For Qwixx and Quixo, only those of added rules.
        skill: The win rate of `skill_bots[0]` when all its opponents are `skill_bots[1]`.
        skill_bots: The names of the stronger and the weaker bot that measured `skill`.
        baseline: The playtest of the baseline game, by the same bot and without `skill`.
        differences: This game's figure minus the baseline's, by the same names as `figures`.
        score_counts: How often each final score came up.
        move_counts: The number of finished games of each length in moves, rolls included.
    """

    bot: str
    games: int
    seed: int
    by_seat: tuple[Standing, ...] = attrs.field(repr=False)
    endings: Mapping[str, int]
    cut_off: int
    figures: Mapping[str, Figure] = attrs.field(repr=False)
    usage: tuple[Usage, ...] = attrs.field(repr=False)
    skill: Figure | None = attrs.field(default=None, repr=False)
    skill_bots: tuple[str, str] | None = attrs.field(default=None, repr=False)
    baseline: "Playtest | None" = attrs.field(default=None, repr=False)
    differences: Mapping[str, Figure] = attrs.field(factory=dict, repr=False)
    score_counts: Mapping[float, int] = attrs.field(repr=False)
    move_counts: Mapping[int, int] = attrs.field(repr=False)


def is_a_share(name: str) -> bool:
    """Return whether the figure called `name` is a proportion of games, as opposed to a mean."""
    return name not in ("score", "margin", "moves")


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
    page.text_size, page.line_height = 14, LINE_HEIGHT
    page.paragraph(heading(found, name, against), font_weight="bold")
    key = " Filled is this game, and hollow is the base game." if base else ""
    page.paragraph(f"A line is a 95% interval.{key}", fill=MUTED)
    theirs = base.figures if base else {}

    def rows(*starts: str) -> list[Row]:
        names = (each for each in {**found.figures, **theirs} if each.startswith(starts))
        return [(each, found.figures.get(each), theirs.get(each)) for each in names]

    plot_shares(page, "Who wins", rows("seat ", "ties", "draws"))
    plot_shares(page, "How games end", rows("ends by ", "unfinished"))
    plot_histogram(page, "Final scores", found.score_counts, base.score_counts if base else {})
    plot_histogram(page, "Moves in a game", found.move_counts, base.move_counts if base else {})
    options = sorted(
        (u for u in found.usage if u.rate), key=lambda u: u.rate.value if u.rate else 0
    )
    title = "How often an offer is taken"
    if len(options) > _MOST_PLOTTED:
        title += f": the least and the most of {len(options)}"
        options[_MOST_PLOTTED // 2 : -_MOST_PLOTTED // 2] = []
    plot_shares(page, title, [(each.name, each.rate, None) for each in options])
    if skill := skill_line(found):
        page.y += GAP
        page.paragraph(skill)
    return page.finished(printable(f"Playtest of {name}"))
