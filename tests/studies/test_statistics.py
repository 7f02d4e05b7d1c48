import math
import random

import pytest

from tabletop_rules.studies.statistics import Sample
from tests.effort import effort
from tests.studies import known


@pytest.mark.parametrize("games", effort(quick=[2, 5, 20], thorough=[2, 4, 5, 10, 20, 60]))
@pytest.mark.parametrize("study", [known.matches, known.playtests])
def test_each_interval_holds_the_truth_93_times_in_100(study, games):
    found = known.coverage(study, games, runs=effort(quick=60, thorough=300))
    assert len(found) >= 4
    assert {name: share for name, share in found.items() if share < 0.93} == {}


def of_wins(wins, games):
    return Sample([1] * wins + [0] * (games - wins)).proportion()


@pytest.mark.parametrize("games", [1, 2, 3, 4, 7, 10, 25, 100])
def test_the_exact_coverage_of_wins_and_losses_is_95_in_100(games):
    figures = [of_wins(wins, games) for wins in range(games + 1)]
    for truth in (step / 200 for step in range(201)):
        held = sum(
            math.comb(games, wins) * truth**wins * (1 - truth) ** (games - wins)
            for wins, figure in enumerate(figures)
            if not figure.excludes(truth)
        )
        assert held >= 0.949


@pytest.mark.parametrize(
    ("wins", "games", "exact"),
    [(0, 10, (0, 0.3085)), (5, 10, (0.1871, 0.8129)), (9, 40, (0.1084, 0.3845))],
)
def test_wins_and_losses_get_the_clopper_pearson_interval(wins, games, exact):
    assert of_wins(wins, games).interval == pytest.approx(exact, abs=0.002)


def test_a_large_sample_gets_nearly_the_normal_interval():
    rng = random.Random(1)
    found = Sample(rng.gauss(10**9, 20) for _ in range(4000)).mean()
    assert 1 < (found.high - found.low) / (2 * 1.96 * 20 / 4000**0.5) < 1.06


@pytest.mark.parametrize("values", [range(9), [0.1] * 50])
def test_a_mean_of_few_or_equal_values_has_no_interval(values):
    found = Sample(values).mean()
    assert (found.interval, found.excludes(10**6)) == (None, False)
