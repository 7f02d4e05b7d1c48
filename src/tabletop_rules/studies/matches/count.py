"""The running totals of a match."""

import math
from collections.abc import Sequence
from fractions import Fraction
from statistics import NormalDist

from tabletop_rules.core.protocols import Outcome
from tabletop_rules.studies.matches.report import Standing
from tabletop_rules.studies.statistics import wilson

_Z = NormalDist().inv_cdf(0.975)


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
