import pickle
import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import mcts, minimax

from tabletop_rules import OptionError, UnsupportedError, load
from tabletop_rules.adapters import openspiel_game
from tabletop_rules.qwixx import Layout, Qwixx
from tests.effort import slow_except
from tests.helpers import GAMES, message, refusal

SMALL = Qwixx(layout=Layout(["R2 R3 R4", "B4 B3 B2"], sides=3, crosses_to_lock=1))


@pytest.mark.parametrize("name", slow_except(GAMES, "qwixx", "quixo"))
def test_openspiels_own_suite(name):
    pyspiel.random_sim_test(openspiel_game(name), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize(
    "arguments",
    [
        {"game": SMALL},
        {"game": "qwixx-longo", "options": {"players": 1, "lucky_numbers": [[5, 8]]}},
        {"game": "qwixx", "max_moves": 5, "reward": "score"},
        {"game": "quixo", "max_moves": 5},
    ],
)
def test_objects_options_and_limits_survive_serializing(arguments):
    game = openspiel_game(**arguments)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)
    for twin in (pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))):
        assert str(twin.new_initial_state()) == str(game.new_initial_state())


@pytest.mark.parametrize("name", GAMES)
def test_openspiels_mcts_plays(name):
    game, rng = openspiel_game(name, max_moves=12), np.random.RandomState(1)
    bot = mcts.MCTSBot(game, 2, 4, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    state, choices = game.new_initial_state(), 0
    while not state.is_terminal():
        choices += not state.is_chance_node()
        state.apply_action(
            rng.choice(state.legal_actions()) if state.is_chance_node() else bot.step(state)
        )
    assert choices == 12
    assert refusal(state.apply_action, 0).startswith("game-over")


def test_the_chance_nodes_give_each_roll_exactly_once():
    def rolls(state, chance):
        if not state.is_chance_node():
            return [(state.game_state.dice, pytest.approx(chance))]
        return [r for a, p in state.chance_outcomes() for r in rolls(state.child(a), chance * p)]

    expected = [(roll, 1 / 81) for roll in SMALL.actions(SMALL.initial_state())]
    assert rolls(openspiel_game(SMALL).new_initial_state(), 1) == expected


def test_observations_and_returns_are_the_games_own():
    game, rng = load("qwixx"), random.Random(1)
    state = openspiel_game("qwixx", reward="score").new_initial_state()
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    assert state.observation_tensor(1) == game.observe(state.game_state, 1)
    assert tuple(state.returns()) == game.outcome(state.game_state).scores


def test_openspiels_other_tools_take_it():
    environment = rl_environment.Environment(openspiel_game("qwixx"))
    assert len(environment.reset().observations["info_state"][0]) == 139
    game = openspiel_game("quixo", {"size": 3}, max_moves=2)
    assert minimax.alpha_beta_search(game)[0] == 0


@pytest.mark.parametrize("name", ["quixo", "qwixx-cards"])
def test_an_information_state_has_no_tensor_and_says_so(name):
    game = openspiel_game(name)
    state = game.new_initial_state()
    assert not game.get_type().provides_information_state_tensor
    for call in (
        lambda: state.information_state_tensor(0),
        lambda: state.clone().information_state_tensor(player=0),
        state.information_state_tensor,
        game.information_state_tensor_shape,
        state.get_game().information_state_tensor_size,
    ):
        assert "observation_tensor" in message(UnsupportedError, call)


@pytest.mark.parametrize("max_moves", [10**9, 2**31 - 1, 10**30])
@pytest.mark.parametrize(("name", "options"), [("qwixx", {}), ("quixo", {"size": 3})])
def test_a_huge_move_limit_fits_openspiels_integers(name, options, max_moves):
    game = openspiel_game(name, options, max_moves=max_moves)
    assert game.max_history_length() >= game.max_game_length() >= 10**9
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("options", ["players", "xff", "x7b"])
def test_a_game_string_with_bad_options(options):
    name = openspiel_game("qwixx").get_type().short_name
    assert "options must be" in message(OptionError, pyspiel.load_game, name, {"options": options})
