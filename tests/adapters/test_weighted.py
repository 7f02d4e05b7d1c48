import collections

import pytest

from tabletop_rules import adapters
from tests.authoring.weighted_game import BETS


@pytest.mark.parametrize(("game", "likeliest", "chance"), BETS)
def test_openspiel_gets_the_true_probabilities(game, likeliest, chance):
    start, odds = adapters.openspiel_game(game).new_initial_state(), collections.defaultdict(list)
    start.apply_action(game.encode_action(f"on {likeliest}"))
    for state, probability in (queue := [(start, 1.0)]):
        if state.is_terminal():
            odds[state.returns()[0] > 0].append(probability)
        else:
            queue += [(state.child(n), probability * p) for n, p in state.chance_outcomes()]
    assert odds[True] == [pytest.approx(chance, abs=1e-5)]
    assert sum(odds[False]) == pytest.approx(1 - chance, abs=1e-5)


@pytest.mark.parametrize(("game", "likeliest", "chance"), BETS)
def test_gymnasium_gets_the_odds(game, likeliest, chance):
    env, wins = adapters.gymnasium_env(game), 0
    for seed in range(400):
        env.reset(seed=seed)
        wins += env.step(game.encode_action(f"on {likeliest}"))[1] > 0
    assert wins / 400 == pytest.approx(chance, abs=0.06)
