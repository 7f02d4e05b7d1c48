"""The result of a playtest, and its display as a one-screen summary or a page of plots."""

import json
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, final

import attrs

from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import counted
from tabletop_rules.drawing.page import GAP
from tabletop_rules.studies.display import (
    Row,
    as_html,
    plot_histogram,
    plot_shares,
    report_page,
    written,
)
from tabletop_rules.studies.matches.report import Standing
from tabletop_rules.studies.statistics import Figure

_WIDTH = 80
_MOST_ENDINGS, _MOST_USAGES = 3, 4
# An option is "dead" if the whole interval of its take rate is below _RARE, or below _RARE_IF_NEVER
# if it was never taken. It is "forced" if the same holds for the rate at which it was declined.
_RARE, _RARE_IF_NEVER = 0.02, 0.1

_MOST_PLOTTED = 24


@final
@attrs.frozen(kw_only=True)
class Usage:
    """How often one choice, cell, event or ban came up in a playtest.

    Attributes:
        kind: Whether this is a choice, a cell, an event, or a rule's ban on some actions.
        name: The notation of the choice or cell, the event's kind, or the rule's class.
        offered: The mean number of decisions per game in which a choice or cell was legal.
        taken: The mean number of times per game that it was played, that the event happened, or
            that the ban took an option from a player.
        rate: Times taken divided by times offered, or `None` if it was never offered.
    """

    kind: Literal["choice", "cell", "event", "ban"]
    name: str
    offered: Figure | None
    taken: Figure
    rate: Figure | None


@final
@attrs.frozen(kw_only=True)
class Playtest:
    """The result of [`playtest`][tabletop_rules.bots.playtest].

    Attributes:
        name: The game's name, or the name of its class.
        options: The options that the game was given, or that it shares with the other game.
        bot: The name of the bot that played every seat. Another bot may give other figures.
        games: The games played, finished or not.
        seed: The seed that was used. Pass it to `playtest` to reproduce this result.
        by_seat: Each seat's results, as in a `MatchResult`.
        endings: The number of games for each `Outcome.reason`. Games in `cut_off` are left out.
        cut_off: The number of games that were stopped before they ended.
        figures: Statistics by name. `seat N wins` (with ties split), `ties`, `tie-breaks` (a loser
            had the winner's score), `draws`, `unfinished` and `ends by REASON` are proportions of
            all games. `score`, `margin` (first place minus second) and `moves` are means. A mean
            that leaves some games out is named `score if finished` or `score if scored`, and has
            no difference.
        usage: Counts of choices, cells, events and bans. For Qwixx and Quixo, only those of rules.
        skill: The win rate of `skill_bots[0]` when all its opponents are `skill_bots[1]`.
        skill_bots: The names of the stronger and the weaker bot that measured `skill`.
        skill_cut_off: How many games of that match were cut off. They count as draws.
        baseline: The playtest of the baseline game, with the same dice and without `skill`.
        differences: This game's figure minus the baseline's, by the same names as `figures`. Each
            interval comes from pairs of games that had the same dice.
        score_counts: How often each final score came up.
        move_counts: The number of finished games of each length in moves, rolls included.
    """

    name: str = attrs.field(default="", repr=False)
    options: Mapping[str, Any] = attrs.field(factory=dict, repr=False)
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
    skill_cut_off: int = attrs.field(default=0, repr=False)
    baseline: "Playtest | None" = attrs.field(default=None, repr=False)
    differences: Mapping[str, Figure] = attrs.field(factory=dict, repr=False)
    score_counts: Mapping[float, int] = attrs.field(repr=False)
    move_counts: Mapping[int, int] = attrs.field(repr=False)

    def rows(self) -> list[dict[str, Any]]:
        """Return a flat dict for each figure, for `pandas.DataFrame` or `csv.DictWriter`.

        The keys are `figure`, `value`, `low` and `high`. With a baseline there are also `baseline`,
        `difference`, `difference_low` and `difference_high`. After `figures` come `skill`, and
        each `usage` under names such as `"choice swap rate"`. A missing number is `None`.
        """
        ours, theirs = _named_figures(self), _named_figures(self.baseline) if self.baseline else {}
        rows = []
        for name in {**ours, **theirs}:
            value, low, high = _numbers(ours.get(name))
            row = {"figure": name, "value": value, "low": low, "high": high}
            if self.baseline is not None:
                row["baseline"] = _numbers(theirs.get(name))[0]
                change, low, high = _numbers(self.differences.get(name))
                row |= {"difference": change, "difference_low": low, "difference_high": high}
            rows.append(row)
        return rows

    def _repr_html_(self) -> str:
        return as_html(plots(self), self.rows())


def _named_figures(found: Playtest) -> dict[str, Figure]:
    named = {**found.figures, "skill": found.skill}
    for each in found.usage:
        parts = {"offered": each.offered, "taken": each.taken, "rate": each.rate}
        named |= {f"{each.kind} {each.name} {part}": figure for part, figure in parts.items()}
    return {name: figure for name, figure in named.items() if figure is not None}


def _numbers(figure: Figure | None) -> tuple[float | None, ...]:
    return (None,) * 3 if figure is None else (figure.value, *(figure.interval or (None, None)))


def is_a_share(name: str) -> bool:
    """Return whether the figure called `name` is a proportion of games, as opposed to a mean."""
    return not name.startswith(("score", "margin", "moves"))


def heading(found: Playtest) -> str:
    """Return the report's first line: the games with their options, the bots and the seed."""
    text = f"{counted(found.games, 'game')} of {_name_with_options(found)}"
    if (base := found.baseline) is not None:
        own_bot = "" if base.bot == found.bot else f" by {found.bot}"
        text += f"{own_bot} and of {_name_with_options(base)}"
    return f"{text} by {(base or found).bot}, seed {found.seed}."


def _name_with_options(found: Playtest) -> str:
    pairs = (
        f"{key}={json.dumps(value, default=repr, ensure_ascii=False)}"
        for key, value in found.options.items()
    )
    return f"{found.name} ({', '.join(pairs)})" if found.options else found.name


def _cut_off_lines(found: Playtest) -> Iterator[str]:
    for each in filter(None, (found, found.baseline)):
        if count := round(each.figures["unfinished"].value * each.games):
            yield f"Cut off, and won by nobody: {counted(count, 'game')} of {each.name}."


def skill_line(found: Playtest) -> str | None:
    """Return a sentence on how often the bot beat a weaker one, or `None` if not measured."""
    if found.skill is None or found.skill_bots is None:
        return None
    strong, weak = found.skill_bots
    cut_off = f" {found.skill_cut_off} cut off, as draws." if found.skill_cut_off else ""
    return f"Skill: {strong} wins {written(found.skill, as_share=True)} against {weak}.{cut_off}"


def summary(found: Playtest) -> Iterator[tuple[str, str]]:
    """Yield the lines of the text report as `(text, Rich style)` pairs."""
    yield heading(found), "bold"
    yield from ((line, "yellow") for line in _cut_off_lines(found))
    columns = ["With 95% intervals", "This game", *(["Base", "Change"] if found.baseline else [])]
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
    options = [each for each in usages if each.offered is not None]
    notable = {
        "Never offered": [each for each in options if each.rate is None],
        "Bans that never mattered": [u for u in usages if u.kind == "ban" and not u.taken.value],
        "Dead, as good as never taken": [each for each in options if _is_dead(each)],
        "Forced, as good as always taken": [each for each in options if _is_forced(each)],
    }
    for title, some in notable.items():
        if some:
            line = f"{title} ({len(some)}): {', '.join(each.name for each in some)}"
            yield textwrap.shorten(line, _WIDTH, placeholder=" ..."), "yellow"
    seen = [each for each in usages if each.taken.value]
    commonest = sorted(seen, key=lambda each: (each.kind != "ban", -each.taken.value))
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


def plots(found: Playtest) -> str:
    """Return an SVG page that plots wins, endings, scores, game lengths and the use of options."""
    base = found.baseline
    key = "Filled is this game, and hollow is the base game." if base else ""
    page = report_page(heading(found), key)
    for line in _cut_off_lines(found):
        page.paragraph(line)
    theirs = base.figures if base else {}

    def rows(*starts: str) -> list[Row]:
        names = (each for each in {**found.figures, **theirs} if each.startswith(starts))
        return [(each, found.figures.get(each), theirs.get(each)) for each in names]

    plot_shares(page, "Who wins", rows("seat ", "ties", "tie-breaks", "draws"))
    plot_shares(page, "How games end", rows("ends by ", "unfinished"))
    only = " (finished games only)" if any(_cut_off_lines(found)) else ""
    plot_histogram(
        page, f"Final scores{only}", found.score_counts, base.score_counts if base else {}
    )
    plot_histogram(
        page, f"Moves in a game{only}", found.move_counts, base.move_counts if base else {}
    )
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
    return page.finished(printable(f"Playtest of {found.name}"))
