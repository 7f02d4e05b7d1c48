"""Proportions and means with 95% confidence intervals, for matches, playtests and reviews.

Each end of an interval comes from adding one imaginary observation to the sample, as extreme as the
data could be. The mean of the enlarged sample is then taken to follow the beta distribution that
has its mean and variance. For wins and losses this is the Clopper-Pearson interval. Unlike a normal
interval, it stays wide when a small sample happens to show little variation.
`python -m tests.benchmarks.coverage` measures how often the intervals hold the truth.
"""

import math
from collections import Counter
from collections.abc import Iterable
from statistics import NormalDist
from typing import final

import attrs

_Z = NormalDist().inv_cdf(0.975)
# A mean has no known limits, so fewer observations say too little about how extreme one can be.
_FEWEST_FOR_A_MEAN = 10
# The imaginary observation lies this many standard deviations, divided by the sample's size, beyond
# the most extreme real one. Simulations of skewed scores chose the number.
_REACH = 20


@final
@attrs.frozen
class Figure:
    """A measured value with its 95% confidence interval.

    Attributes:
        value: The measured value.
        low: The interval's lower end, or `-math.inf` if the games were too few to give one.
        high: The interval's upper end, or `math.inf` if the games were too few to give one.
    """

    value: float
    low: float
    high: float

    @property
    def interval(self) -> tuple[float, float] | None:
        """`(low, high)`, or `None` if the games were too few to give an interval."""
        return (self.low, self.high) if math.isfinite(self.high - self.low) else None

    def excludes(self, value: float) -> bool:
        """Return whether `value` is outside the interval, so that the difference is significant."""
        return not self.low <= value <= self.high


class Sample:
    """Independent observations, from which `sum(totals) / sum(weights)` is estimated.

    An observation may cover several dependent events. For the wins in a round of six games, its
    total is the number of wins and its weight is 6.
    """

    def __init__(self, values: Iterable[float] = ()) -> None:
        self.total: float = 0
        self.weight: float = 0
        # Equal observations are stored once, so memory does not grow with the number of games.
        self._evidence = Counter[tuple[float, float]]()
        for value in values:
            self.add(value)

    def add(self, total: float, weight: float = 1, *, is_evidence: bool = True) -> None:
        """Add an observation.

        If `is_evidence` is false, the observation counts in the value but not in the interval. That
        is right for a copy of an earlier observation, and for an incomplete round.
        """
        self.total += total
        self.weight += weight
        if weight and is_evidence:
            self._evidence[total, weight] += 1

    def proportion(self, lowest: float = 0.0) -> Figure:
        """Return the estimate for observations from `lowest` to 1. The sample must not be empty."""
        if not self._evidence:
            return Figure(self.total / self.weight, lowest, 1.0)
        return self._between(lowest, 1.0)

    def mean(self, *, scale: float = 0.0) -> Figure:
        """Return the estimate for unbounded observations. The sample must not be empty.

        `scale` is the typical size of a deviation that may be too rare to be in the sample. Without
        it, a sample that never varies has no interval.
        """
        value, count = self.total / self.weight, self._evidence.total()
        deviation = max(self.deviation(), scale)
        if count < _FEWEST_FOR_A_MEAN or not deviation:
            return Figure(value, -math.inf, math.inf)
        extremes = [total / weight for total, weight in self._evidence]
        extremes += [value - 2 * scale, value + 2 * scale]
        reach = _REACH * deviation / count
        return self._between(min(extremes) - reach, max(extremes) + reach)

    def deviation(self) -> float:
        """Return the standard deviation of the observations, ignoring their weights."""
        values = [(total / weight, times) for (total, weight), times in self._evidence.items()]
        if len({value for value, _ in values}) < 2:
            return 0.0
        count = self._evidence.total()
        mean = math.fsum(value * times for value, times in values) / count
        squares = math.fsum((value - mean) ** 2 * times for value, times in values)
        return math.sqrt(squares / (count - 1))

    def _between(self, lowest: float, highest: float) -> Figure:
        value, span = self.total / self.weight, highest - lowest
        low = lowest + span * self._lower_end(lowest, highest)
        high = highest - span * self._lower_end(highest, lowest)
        # Observations that are not evidence can move the value out of the interval.
        return Figure(value, min(low, value), max(high, value))

    def _lower_end(self, zero: float, one: float) -> float:
        """Return the interval's lower end, on a scale where `zero` is 0 and `one` is 1."""
        scaled = [
            ((total / weight - zero) / (one - zero), weight, times)
            for (total, weight), times in self._evidence.items()
        ]
        scaled.append((0.0, max(weight for _, weight in self._evidence), 1))
        count = self._evidence.total() + 1
        weights = math.fsum(weight * times for _, weight, times in scaled)
        mean = math.fsum(value * weight * times for value, weight, times in scaled) / weights
        if mean <= 0:
            return 0.0
        squares = math.fsum(((v - mean) * weight) ** 2 * times for v, weight, times in scaled)
        variance = squares / weights**2 * count / (count + 1)
        size = mean * (1 - mean) / variance - 1
        return _beta_lower_quantile(mean * size, (1 - mean) * size)


def _beta_lower_quantile(a: float, b: float) -> float:
    """Return the 2.5% quantile of a beta distribution, by Paulson's cube-root approximation."""
    if min(a, b) < 2 / 3:  # The approximation fails here, and 0 is always a safe lower end.
        return 0.0
    of_a, of_b = 1 / (9 * a), 1 / (9 * b)
    # The cube root of the F ratio solves: square * root**2 - 2 * linear * root + constant = 0.
    square, constant = (1 - of_b) ** 2 - _Z**2 * of_b, (1 - of_a) ** 2 - _Z**2 * of_a
    linear = (1 - of_a) * (1 - of_b)
    odds = a / b * (constant / (linear + math.sqrt(linear**2 - square * constant))) ** 3
    return odds / (1 + odds)
