"""What is too large gets our own error."""

import math

import pytest

from tabletop_rules import CHANCE, OptionError, UnsupportedError
from tabletop_rules.adapters import gymnasium_env, openspiel_game, pettingzoo_env, vector_env
from tests.concealed import Guess
from tests.helpers import message


class Shuffled(Guess):
    def actions(self, state):
        return range(math.factorial(52)) if self.to_act(state) is CHANCE else super().actions(state)


@pytest.mark.parametrize(
    "begin",
    [
        lambda game: pettingzoo_env(game).reset(),
        lambda game: gymnasium_env(game).reset(),
        lambda game: vector_env(game, num_envs=2).reset(),
        lambda game: openspiel_game(game).new_initial_state().chance_outcomes(),
        lambda game: openspiel_game(game).new_initial_state().apply_action(0),
    ],
    ids=["pettingzoo", "gymnasium", "vector", "openspiel-list", "openspiel-apply"],
)
def test_a_whole_shuffle_in_one_chance_move(begin):
    assert "Split that" in message(UnsupportedError, begin, Shuffled())


@pytest.mark.parametrize("count", [10**9, 10**30])
def test_more_games_than_fit_in_memory(count):
    assert message(OptionError, vector_env, "qwixx", num_envs=count).startswith("num_envs ")
