import collections
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop_rules import CHANCE
from tabletop_rules.qwixx import Qwixx
from tabletop_rules.testing import playthroughs
from tests.effort import effort
from tests.qwixx.plain_model import Model


@pytest.mark.parametrize("ending", ["finish-turn", "immediate"])
@pytest.mark.parametrize("players", effort(quick=[2], thorough=[1, 2, 3, 5]))
def test_the_engine_plays_as_the_plain_model_does(players, ending):
    game = Qwixx(players=players, first_player=players // 2, ending=ending)
    reasons = collections.Counter()

    @settings(max_examples=60)
    @given(st.data())
    def side_by_side(data):
        play, model = (
            data.draw(playthroughs(game, max_moves=600)),
            Model(players, players // 2, ending),
        )
        for (actor, action), state in zip(play.moves, play.states[1:], strict=True):
            model.roll(str(action)) if actor is CHANCE else model.choose(actor, str(action))
            assert (state.phase, state.active) == (model.phase, model.active)
            assert {"RYGB"[row] for row in state.closed_rows} == model.closed
            assert [s.score for s in state.sheets] == [model.score(s) for s in range(players)]
            assert [seat for seat in game.waiting_for(state) if seat is not CHANCE] == model.waiting
            for seat in model.waiting:
                assert set(map(str, game.actions_for(state, seat))) == model.choices(seat)
        scores = [model.score(seat) for seat in range(players)]
        assert play.outcome.reason == model.reason
        assert play.outcome.scores == tuple(scores)
        assert play.outcome.winners == tuple(s for s in range(players) if scores[s] == max(scores))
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
