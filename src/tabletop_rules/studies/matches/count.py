"""The results of a match, and the running totals that they come from."""

import math
from collections.abc import Sequence
from fractions import Fraction
from statistics import NormalDist
from typing import final

import attrs

from tabletop_rules.core.protocols import Outcome
from tabletop_rules.studies.matches.play import PlayedGame
from tabletop_rules.studies.statistics import wilson

_Z = NormalDist().inv_cdf(0.975)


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


class Totals:
    """Running totals for each bot. Scores are summed as fractions, to avoid rounding errors."""

    def __init__(self, bots: int) -> None:
        self.games = self.draws = self.cut_off = self.scored = 0
        self.wins = [0] * bots
        self.scores = [Fraction()] * bots
        self.squares = [Fraction()] * bots

    def add(self, outcome: Outcome | None, bot_at: Sequence[int]) -> None:
        """Add one game to the totals. `bot_at[seat]` is the index of the bot in that seat."""
        self.games += 1
        if outcome is None or outcome.truncated:
            self.cut_off += 1
            return
        self.draws += not outcome.winners
        for bot in {bot_at[seat] for seat in outcome.winners}:
            self.wins[bot] += 1
        if outcome.scores is not None:
            self.scored += 1
            for bot in range(len(self.wins)):
                own = [
                    Fraction(n) for n, at in zip(outcome.scores, bot_at, strict=True) if at == bot
                ]
                self.scores[bot] += sum(own, Fraction()) / len(own)
                self.squares[bot] += (sum(own, Fraction()) / len(own)) ** 2

    def standings(self, names: Sequence[str]) -> tuple[Standing, ...]:
        """Return the standings so far."""
        return tuple(self._standing(bot, name) for bot, name in enumerate(names))

    def _standing(self, bot: int, name: str) -> Standing:
        finished, wins, scored = self.games - self.cut_off, self.wins[bot], self.scored
        mean = self.scores[bot] / max(scored, 1)
        score_interval = None
        if scored > 1:
            variance = (self.squares[bot] - scored * mean**2) / (scored - 1)
            margin = _Z * math.sqrt(variance / scored)
            score_interval = (float(mean) - margin, float(mean) + margin)
        return Standing(
            name=name,
            wins=wins,
            draws=self.draws,
            losses=finished - wins - self.draws,
            win_rate=wins / finished if finished else None,
            win_interval=wilson(wins, finished) if finished else None,
            mean_score=float(mean) if scored else None,
            score_interval=score_interval,
        )
