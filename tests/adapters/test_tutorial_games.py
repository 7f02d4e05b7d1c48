"""The tutorial's games run in all three adapters."""

import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

from tabletop_rules.adapters import gymnasium_env, openspiel_game, pettingzoo_env
from tests.authoring.games import TUTORIAL_GAMES
from tests.helpers import registered

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(params=TUTORIAL_GAMES)
def name(request):
    with registered(request.param, TUTORIAL_GAMES[request.param]):
        yield request.param


def test_pettingzoo(name):
    api_test(pettingzoo_env(name), num_cycles=50)


def test_gymnasium(name):
    check_env(gymnasium_env(name), skip_render_check=True)


def test_openspiel(name):
    pyspiel.random_sim_test(openspiel_game(name), num_sims=1, serialize=False, verbose=False)
