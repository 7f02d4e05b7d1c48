"""The result of a match."""

from typing import final

import attrs

from tabletop_rules.studies.matches.play import PlayedGame


@final
@attrs.frozen(kw_only=True)
class Standing:
    """One bot's or seat's results over the finished games. Intervals are at 95% confidence.

    Attributes:
        name: The bot's or seat's name. Bots that share a name get a number after it.
        wins: Games in which at least one of the bot's seats was among the winners.
        draws: Games that nobody won.
        losses: The other finished games.
        win_rate: `wins` divided by the number of finished games, or `None` if no game finished.
        win_interval: The Wilson interval of `win_rate`.
        mean_score: The mean final score, or `None` if no game had scores.
        score_interval: The normal interval of `mean_score`, or `None` with fewer than two scores.
    """

    name: str
    wins: int
    draws: int
    losses: int
    win_rate: float | None
    win_interval: tuple[float, float] | None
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
            are left out of the standings.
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
