"""Figures with their intervals, at 95% confidence."""

import math
import statistics
from collections.abc import Sequence
from typing import final

import attrs

_Z = statistics.NormalDist().inv_cdf(0.975)


@final
@attrs.frozen
class Figure:
    """A measured value, and the interval that holds the true one 19 times in 20.

    Attributes:
        value: What was measured.
        low: The interval's lower end.
        high: Its upper end.
    """

    value: float
    low: float
    high: float

    def excludes(self, value: float) -> bool:
        """Return whether a value lies outside the interval, and so differs by more than chance."""
        return not self.low <= value <= self.high


def share(parts: Sequence[float]) -> Figure | None:
    """Return the mean of values from 0 to 1, or None if there are none."""
    return Figure(statistics.fmean(parts), *wilson(sum(parts), len(parts))) if parts else None


def mean(values: Sequence[float]) -> Figure | None:
    """Return the mean of some values, or None if they are too few for an interval."""
    if (count := len(values)) < 2:
        return None
    # Student's t, to a good approximation, since a slow game gives few values.
    reach = _Z + (_Z**3 + _Z) / (4 * (count - 1)) + 2.9 / (count - 1) ** 2
    middle, margin = statistics.fmean(values), reach * statistics.stdev(values) / math.sqrt(count)
    return Figure(middle, middle - margin, middle + margin)


def rate(taken: Sequence[int], offered: Sequence[int]) -> Figure | None:
    """Return the share of all offers that were taken, from the counts of each game.

    The offers of one game are much alike, so they count as fewer than they are.
    """
    if not (offers := sum(offered)):
        return None
    value, games = sum(taken) / offers, sum(map(bool, offered))
    spread = sum((own - value * of) ** 2 for own, of in zip(taken, offered, strict=True))
    worth = min(value * (1 - value) * offers**2 / spread, offers) if spread > 1e-9 else games
    return Figure(value, *wilson(value * worth, worth))


def difference(ours: Figure, theirs: Figure) -> Figure:
    """Return how much one figure exceeds another, from other games. This is Newcombe's method."""
    value = ours.value - theirs.value
    below = math.hypot(ours.value - ours.low, theirs.high - theirs.value)
    above = math.hypot(ours.high - ours.value, theirs.value - theirs.low)
    return Figure(value, value - below, value + above)


def wilson(wins: float, games: float) -> tuple[float, float]:
    """Return the Wilson interval of a share, at 95% confidence."""
    center = (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return center - margin if wins else 0.0, center + margin if wins < games else 1.0
