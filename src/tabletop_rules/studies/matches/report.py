"""The result of a match, and its display as a table and a plot."""

from typing import Any, final

import attrs

from tabletop_rules._support.wording import counted
from tabletop_rules.studies.display import as_html, plot_shares, report_page
from tabletop_rules.studies.matches.play import PlayedGame
from tabletop_rules.studies.statistics import Figure


@final
@attrs.frozen(kw_only=True)
class Standing:
    """One bot's or seat's results. Intervals are at 95% confidence, and come from whole rounds.

    Attributes:
        name: The bot's or seat's name. Bots that share a name get a number after it.
        wins: Games in which at least one of the bot's seats was among the winners.
        draws: Games that nobody won.
        losses: The other finished games.
        win_rate: `wins` divided by the number of games played, including any that were cut off.
        win_interval: The interval of `win_rate`.
        mean_score: The mean final score, or `None` if no game had scores or any was cut off.
        score_interval: The interval of `mean_score`, or `None` if there were fewer than ten
            rounds or the score never varied.
    """

    name: str
    wins: int
    draws: int
    losses: int
    win_rate: float
    win_interval: tuple[float, float]
    mean_score: float | None
    score_interval: tuple[float, float] | None


@final
@attrs.frozen(kw_only=True)
class MatchResult:
    """The result of `run_match`. Results compare by value, ignoring `by_game`.

    Attributes:
        games: The games played, finished or not.
        draws: Finished games that nobody won.
        cut_off: Games stopped by `max_moves`, by repetition or by the game's own move limit. They
            are neither wins, draws nor losses, but they count in each `win_rate`.
        seed: The seed that was used. Pass it to `run_match` to reproduce this result.
        standings: Each bot's results, in the order that the bots were given.
        by_seat: Each seat's results, whichever bots sat there.
        by_game: Every game in order, if `keep_games` or `keep_records` was set; otherwise empty.
    """

    games: int
    draws: int
    cut_off: int
    seed: int
    standings: tuple[Standing, ...]
    by_seat: tuple[Standing, ...] = attrs.field(default=(), repr=False)
    by_game: tuple[PlayedGame, ...] = attrs.field(default=(), eq=False, repr=False)

    def rows(self) -> list[dict[str, Any]]:
        """Return a flat dict for each bot, for `pandas.DataFrame` or `csv.DictWriter`.

        The keys are those of `Standing`, with each interval as a `_low` and a `_high` key, and also
        `games` and `cut_off`.
        """
        return [_row(each, self) for each in self.standings]

    def _repr_html_(self) -> str:
        # A bot that fills every seat only beats itself, so its results are shown by seat.
        shown = self.by_seat if len(self.standings) == 1 else self.standings
        page = report_page(footnote(self))
        rates = [(each.name, Figure(each.win_rate, *each.win_interval), None) for each in shown]
        plot_shares(page, "Win rate", rates)
        return as_html(page.finished("Match"), [_row(each, self) for each in shown])


def _row(standing: Standing, result: MatchResult) -> dict[str, Any]:
    score_low, score_high = standing.score_interval or (None, None)
    return {
        "name": standing.name,
        "games": result.games,
        "wins": standing.wins,
        "draws": standing.draws,
        "losses": standing.losses,
        "cut_off": result.cut_off,
        "win_rate": standing.win_rate,
        "win_low": standing.win_interval[0],
        "win_high": standing.win_interval[1],
        "mean_score": standing.mean_score,
        "score_low": score_low,
        "score_high": score_high,
    }


def footnote(result: MatchResult) -> str:
    """Return a sentence or two on the number of games, those that were cut off, and the seed."""
    effect = " They count as not won." if result.cut_off else ""
    return f"{counted(result.games, 'game')}, {result.cut_off} cut off.{effect} Seed {result.seed}."
