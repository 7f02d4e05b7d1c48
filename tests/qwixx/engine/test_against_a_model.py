import collections
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop_rules.qwixx import Qwixx
from tabletop_rules.testing import playthroughs
from tests.effort import effort
from tests.qwixx.plain_model import Model, play_alongside


@pytest.mark.parametrize("ending", ["finish-turn", "immediate"])
@pytest.mark.parametrize("players", effort(quick=[2], thorough=[1, 2, 3, 5]))
def test_the_engine_plays_as_the_plain_model_does(players, ending):
    game = Qwixx(players=players, first_player=players // 2, ending=ending)
    reasons = collections.Counter()

    @settings(max_examples=60)
    @given(st.data())
    def side_by_side(data):
        model = Model(players, players // 2, ending)
        play_alongside(model, game, data.draw(playthroughs(game, max_moves=600)))
        reasons[model.reason] += 1

    side_by_side()
    assert reasons["rows-locked"] >= 3
    assert reasons["penalties"] >= 3


def test_random_play_has_the_reference_means():
    game, rng, games = Qwixx(), random.Random(1), 2000
    turns = total = 0
    for _ in range(games):
        state = game.initial_state()
        while (outcome := game.outcome(state)) is None:
            turns += state.phase == "roll"
            state = game.apply(state, rng.choice(game.actions(state)))
        total += sum(outcome.scores) / 2
    assert total / games == pytest.approx(4.43, abs=0.5)
    assert turns / games == pytest.approx(16.42, abs=0.25)
