"""Episodes that start from a given state."""

import json
import pickle

import pyspiel
import pytest

from tabletop_rules import InvalidStateError, UnsupportedError, load
from tabletop_rules.adapters import gymnasium_env, openspiel_game, pettingzoo_env
from tests.helpers import GAMES, message

QUIXO = load("quixo")
STORED = {"board": ["XXXX.", ".....", ".....", ".....", "O.OOO"], "turn": 0}
START = QUIXO.load_state(STORED)
WIN = QUIXO.parse_action(START, "e5-a5")
FINISHED = QUIXO.load_state({"board": ["XXXXX", ".....", ".....", ".....", "O.OOO"], "turn": 1})
both = pytest.mark.parametrize("make", [pettingzoo_env, gymnasium_env])


def after_some_moves(game):
    state, moves = game.initial_state(), 0
    while moves < 4 or game.to_act(state) != 0:
        state, moves = game.apply(state, game.actions(state)[-1]), moves + 1
    return state


@pytest.mark.parametrize("name", GAMES)
def test_every_game_starts_from_a_state_or_its_stored_form(name):
    game = load(name)
    state = after_some_moves(game)
    stored = game.dump_state(state)
    for env in (pettingzoo_env(name), gymnasium_env(name)):
        for start in (state, stored):
            env.reset(seed=1, options={"start": start})
            assert env.game_state == state
    for start in (state, stored, json.dumps(stored)):
        assert openspiel_game(name).new_initial_state(start).game_state == state


@both
def test_a_start_holds_for_one_episode(make):
    env = make("quixo")
    env.reset(options={"start": STORED})
    env.reset()
    assert env.game_state == QUIXO.initial_state()


def test_the_seat_to_act_comes_from_the_start():
    options = {"start": {**STORED, "turn": 1}}
    env = pettingzoo_env("quixo")
    env.reset(options=options)
    assert env.agent_selection == "player_1"
    single = gymnasium_env("quixo", seat=1)
    single.reset(options=options)
    assert single.game_state == env.game_state


@both
@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ({"board": []}, "turn"),
        (5, "not a state"),
        (load("qwixx").initial_state(), "not a state"),
        (FINISHED, "already over"),
    ],
)
def test_a_bad_start_is_refused_and_the_episode_goes_on(make, start, cause):
    env = make("quixo")
    env.reset(options={"start": START})
    assert cause in message(InvalidStateError, env.reset, options={"start": start})
    env.step(QUIXO.encode_action(WIN))
    assert env.game_state == QUIXO.apply(START, WIN)


def test_a_start_from_which_your_seat_never_acts():
    env = gymnasium_env("quixo", seat=1, max_moves=1)
    assert "never gets to act" in message(UnsupportedError, env.reset, options={"start": START})


def test_an_openspiel_start_survives_cloning_and_serializing():
    game = openspiel_game("quixo")
    state = game.new_initial_state(json.dumps(STORED))
    state.apply_action(state.legal_actions()[0])
    _, read = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))
    for twin in (state.clone(), read, pickle.loads(pickle.dumps(state))):
        assert twin.game_state == state.game_state
        assert twin.information_state_string(0) == state.information_state_string(0)


def test_openspiel_tells_histories_from_different_starts_apart():
    game = openspiel_game("quixo")
    states = [game.new_initial_state(), game.new_initial_state(STORED)]
    action = QUIXO.encode_action(WIN)
    assert len({state.child(action).information_state_string(0) for state in states}) == 2


@pytest.mark.parametrize("text", ["", "X to move", "[" * 100_000, "5", "null"], ids=len)
def test_openspiel_refuses_text_that_is_no_stored_state(text):
    assert "JSON" in message(InvalidStateError, openspiel_game("quixo").new_initial_state, text)
