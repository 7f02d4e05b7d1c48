"""Means, proportions and differences, each with a 95% confidence interval."""

import math
import statistics
from collections.abc import Sequence
from typing import final

import attrs

_Z = statistics.NormalDist().inv_cdf(0.975)


@final
@attrs.frozen
class Figure:
    """A measured value with its 95% confidence interval.

    Attributes:
        value: The measured value.
        low: The interval's lower end.
        high: The interval's upper end.
    """

    value: float
    low: float
    high: float

    def excludes(self, value: float) -> bool:
        """Return whether `value` is outside the interval, so that the difference is significant."""
        return not self.low <= value <= self.high


def share(parts: Sequence[float]) -> Figure | None:
    """Return the mean of values from 0 to 1 with its Wilson interval, or `None` for no values."""
    return Figure(statistics.fmean(parts), *wilson(sum(parts), len(parts))) if parts else None


def mean(values: Sequence[float]) -> Figure | None:
    """Return the mean with its confidence interval, or `None` for fewer than two values."""
    if (count := len(values)) < 2:
        return None
    # Approximates the quantile of Student's t, since a slow game yields only a small sample.
    t = _Z + (_Z**3 + _Z) / (4 * (count - 1)) + 2.9 / (count - 1) ** 2
    middle, margin = statistics.fmean(values), t * statistics.stdev(values) / math.sqrt(count)
    return Figure(middle, middle - margin, middle + margin)


def rate(taken: Sequence[int], offered: Sequence[int]) -> Figure | None:
    """Return `sum(taken) / sum(offered)`, or `None` without offers. Each item is one game's count.

    Offers within one game are correlated, so the interval uses a smaller, effective sample size.
    """
    if not (offers := sum(offered)):
        return None
    value, games = sum(taken) / offers, sum(map(bool, offered))
    spread = sum((own - value * of) ** 2 for own, of in zip(taken, offered, strict=True))
    size = min(value * (1 - value) * offers**2 / spread, offers) if spread > 1e-9 else games
    return Figure(value, *wilson(value * size, size))


def difference(ours: Figure, theirs: Figure) -> Figure:
    """Return `ours - theirs` for independent samples, with an interval by Newcombe's method."""
    value = ours.value - theirs.value
    below = math.hypot(ours.value - ours.low, theirs.high - theirs.value)
    above = math.hypot(ours.high - ours.value, theirs.value - theirs.low)
    return Figure(value, value - below, value + above)


def wilson(wins: float, games: float) -> tuple[float, float]:
    """Return the 95% Wilson score interval of the proportion `wins / games`."""
    center = (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return center - margin if wins else 0.0, center + margin if wins < games else 1.0
