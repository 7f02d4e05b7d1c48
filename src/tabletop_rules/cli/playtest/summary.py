"""A playtest as text that fits a screen."""

import textwrap
from collections.abc import Iterator, Sequence

from tabletop_rules._support.wording import counted
from tabletop_rules.bots import Figure, Playtest, Usage

_WIDTH = 80
_MOST_ENDINGS, _MOST_USAGES = 3, 4
# An option is dead if its whole interval lies this near to 0, or the second if it was never taken.
# The same near 1 makes it forced.
_SELDOM, _SELDOM_IF_NEVER = 0.02, 0.1


def is_a_share(name: str) -> bool:
    """Return whether a figure is a share of the games."""
    return name not in ("score", "margin", "moves")


def written(figure: Figure | None, *, as_share: bool, sign: str = "") -> str:
    """Write a figure with its interval."""
    if figure is None:
        return "-"
    scale, unit = (100, "%") if as_share else (1, "")
    value, low, high = (scale * each for each in (figure.value, figure.low, figure.high))
    return f"{value:{sign}.1f}{unit} ({low:.1f} to {high:.1f})"


def heading(found: Playtest, name: str, against: str | None) -> str:
    """Say what was played, and by whom."""
    each = f" and of {against}" if against else ""
    return f"{counted(found.games, 'game')} of {name}{each} by {found.bot}, seed {found.seed}."


def skill_line(found: Playtest) -> str | None:
    """Say how much skill matters."""
    if found.skill is None or found.skill_bots is None:
        return None
    strong, weak = found.skill_bots
    return f"Skill: {strong} wins {written(found.skill, as_share=True)} against {weak}."


def summary(found: Playtest, name: str, against: str | None) -> Iterator[tuple[str, str]]:
    """Yield each paragraph with its style."""
    yield heading(found, name, against), "bold"
    columns = ["With 95% intervals", "This game", *(["Base", "Change"] if against else [])]
    yield _row(*columns), "bold"
    for figure in _worth_showing(found):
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
    yield from _usage(found.usage)


def _row(*cells: str) -> str:
    widths = (21, 24, 7, 0)
    return " ".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=False)).rstrip()


def _worth_showing(found: Playtest) -> list[str]:
    """Leave out what never happened, the rarer endings, and at a large table the middle seats."""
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


def _usage(usages: Sequence[Usage]) -> Iterator[tuple[str, str]]:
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
        _SELDOM if usage.rate.value else _SELDOM_IF_NEVER
    )


def _is_forced(usage: Usage) -> bool:
    return usage.rate is not None and 1 - usage.rate.low < (
        _SELDOM if usage.rate.value < 1 else _SELDOM_IF_NEVER
    )
