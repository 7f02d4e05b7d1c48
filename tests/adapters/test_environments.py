import copy
import pickle
import random

import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from tabletop_rules import BotError, IllegalActionError, OptionError, UnsupportedError
from tabletop_rules.adapters import gymnasium_env, pettingzoo_env
from tabletop_rules.bots import QuixoBot, QwixxBot, RandomBot
from tabletop_rules.quixo import Quixo
from tests.effort import slow_except
from tests.helpers import GAMES, Race, message, refusal

# The suites advise against dict observations, which action masks need, and against blank boards.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


class Faulty:
    def choose(self, game, state, seat, rng):
        raise ValueError("Out of ideas.")


def finish(env, seed=1):
    """Play an AEC episode, and return each agent's last (reward, terminated, truncated)."""
    rng, results = random.Random(seed), {}
    for agent in env.agent_iter():
        observation, *results[agent], _ = env.last()
        legal = observation["action_mask"].nonzero()[0]
        assert bool(len(legal)) != any(results[agent][1:])
        env.step(rng.choice(legal) if len(legal) else None)
    return [tuple(results[agent]) for agent in env.possible_agents]


def finish_alone(env):
    rng = random.Random(1)
    while True:
        _, *result, _ = env.step(rng.choice(env.action_masks().nonzero()[0]))
        if any(result):
            return tuple(result)


@pytest.mark.parametrize("name", GAMES)
def test_pettingzoos_own_suites(name):
    api_test(pettingzoo_env(name), num_cycles=200)
    seed_test(lambda: pettingzoo_env(name), num_cycles=50)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", slow_except(GAMES, "qwixx", "quixo"))
def test_gymnasiums_own_suite(name):
    check_env(gymnasium_env(name))
    check_env(gymnasium_env(name, seat=1))


@pytest.mark.parametrize(
    ("name", "options", "reward"),
    [
        ("quixo-teams", {}, None),
        ("qwixx", {}, None),
        ("qwixx", {}, "score"),
        ("qwixx", {"players": 1}, None),
    ],
)
def test_rewards(name, options, reward):
    env = pettingzoo_env(name, options, reward=reward)
    env.reset(seed=1)
    results = finish(env)
    outcome = env.game.outcome(env.game_state)
    wins = [1 if seat in outcome.winners else -1 for seat in range(env.game.players)]
    assert results == [(r, True, False) for r in (outcome.scores if reward or options else wins)]
    assert refusal(env.step, None).startswith("game-over")


@pytest.mark.parametrize("arguments", [{"max_moves": 3}, {"options": {"move_limit": 3}}])
def test_a_move_limit_is_truncation(arguments):
    env = pettingzoo_env("quixo", **arguments)
    env.reset()
    assert finish(env) == [(0, False, True)] * 2
    single = gymnasium_env("quixo", **arguments)
    single.reset()
    assert finish_alone(single) == (0, False, True)
    assert refusal(single.step, 0).startswith("game-over")


def test_observations_and_masks_are_the_games_own():
    env = pettingzoo_env("qwixx")
    assert (
        refusal(env.step, 0)
        == refusal(env.last)
        == "not-started: There is no game yet; call reset() first."
    )
    env.reset(seed=2, options={"unknown": 1})
    game, state = env.game, env.game_state
    first, second = env.observe("player_0"), env.observe("player_1")
    assert [game.decode_action(i) for i in first["action_mask"].nonzero()[0]] == [
        *game.actions(state)
    ]
    assert (second["action_mask"].sum(), list(second["observation"])) == (0, game.observe(state, 1))
    assert refusal(env.step, 99).startswith("not-an-action")
    assert env.game_state is state
    env.reset(seed=3)
    assert env.game_state != state


@pytest.mark.parametrize("name", ["quixo-teams", "qwixx", "qwixx-cards"])
def test_the_global_state_is_every_agents_observation(name):
    env = pettingzoo_env(name, max_moves=5)
    assert refusal(env.state).startswith("not-started")
    env.reset(seed=1)
    for _ in env.agent_iter():
        observations = [env.observe(agent)["observation"] for agent in env.possible_agents]
        assert np.array_equal(env.state(), np.concatenate(observations))
        assert env.state() in env.state_space
        mask = env.last()[0]["action_mask"]
        env.step(mask.argmax() if mask.any() else None)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_copies_carry_on_the_same_game(duplicate):
    env, single = pettingzoo_env("qwixx", reward="score"), gymnasium_env("qwixx", reward="score")
    for each, end in ((env, finish), (single, finish_alone)):
        each.reset(seed=1)
        each.step(np.int64(44))
        twin = duplicate(each)
        assert (end(twin), twin.game_state) == (end(each), each.game_state)


def test_an_illegal_action_ends_the_episode_or_raises():
    env = gymnasium_env("qwixx", {"players": 1})
    env.reset(seed=1)
    _, reward, terminated, truncated, info = env.step(10)
    assert (reward, terminated, truncated, info["action_mask"].any()) == (-20, True, False, False)
    assert "Red 12" in info["illegal"]
    env.reset()
    assert refusal(env.step, 44.0).startswith("not-an-action")
    strict = gymnasium_env(Quixo(), on_illegal="raise")
    strict.reset()
    assert refusal(strict.step, 44).startswith("cannot-pass")
    assert strict.step(0)[1:4] == (0, False, False)


def test_the_chosen_opponents_play():
    env = gymnasium_env("quixo", seat=1, opponents=QuixoBot(nodes=1))
    env.reset(seed=1)
    assert finish_alone(env) == (-1, True, False)
    faulty = gymnasium_env("qwixx", {"players": 3}, seat=1, opponents=[QwixxBot(), Faulty()])
    faulty.reset(seed=1)
    assert "Faulty, in seat 2" in message(BotError, finish_alone, faulty)


def test_rendering(capsys):
    env = pettingzoo_env("quixo", render_mode="ansi")
    env.reset()
    gymnasium_env("quixo", render_mode="human").reset()
    assert capsys.readouterr().out.strip() == env.render() == env.game.render_text(env.game_state)


@pytest.mark.skipif(not hasattr(pettingzoo, "make"), reason="This PettingZoo has no registry.")
def test_pettingzoos_make():
    pettingzoo.register("aec", "tests/quixo-v0", pettingzoo_env, kwargs={"game": "quixo"})
    env = pettingzoo.make("aec", "tests/quixo-v0", max_cycles=2)
    env.reset()
    assert (env.game, finish(env)) == (Quixo(), [(0, False, True)] * 2)


@pytest.mark.parametrize(
    ("name", "limits", "moves"),
    [
        ("quixo", {"max_cycles": 2}, 4),
        ("quixo-teams", {"max_cycles": 2}, 8),
        ("quixo", {"max_cycles": 2, "max_moves": 3}, 3),
    ],
)
def test_a_cycle_is_a_move_for_each_agent(name, limits, moves):
    env, played = pettingzoo_env(name, **limits), 0
    env.reset()
    while not any(env.truncations.values()):
        env.step(env.last()[0]["action_mask"].argmax())
        played += 1
    assert played == moves
    assert "max_cycles must be" in message(OptionError, pettingzoo_env, name, max_cycles=0)


@pytest.mark.filterwarnings("ignore:.*ERROR")
def test_an_illegal_action_in_another_process_raises_the_same_error():
    envs = gymnasium.vector.AsyncVectorEnv([lambda: gymnasium_env("quixo", on_illegal="raise")])
    try:
        envs.reset(seed=1)
        with pytest.raises(IllegalActionError) as caught:
            envs.step([44])
    finally:
        envs.close(terminate=True)
    assert caught.value.code == "cannot-pass"


def test_a_spec_survives_json():
    options = {"players": 3}
    env = gymnasium_env("qwixx", options, seat=np.int64(1), max_moves=np.int64(9), reward="score")
    options.clear()
    twin = gymnasium.make(EnvSpec.from_json(env.spec.to_json())).unwrapped
    for each in (env, twin):
        each.reset(seed=1)
    assert (finish_alone(twin), twin.game_state) == (finish_alone(env), env.game_state)
    assert twin.spec.kwargs == env.spec.kwargs


def test_a_spec_keeps_a_game_object_and_its_bots():
    env = gymnasium_env(Quixo(size=4), seat=1, opponents=QuixoBot(nodes=1))
    twin = gymnasium.make(env.spec)
    assert np.array_equal(twin.reset(seed=1)[0], env.reset(seed=1)[0])


@pytest.mark.filterwarnings("error")
def test_gymnasiums_make():
    gymnasium.register(
        "tests/Quixo-v0", "tabletop_rules.adapters:gymnasium_env", kwargs={"game": "quixo"}
    )
    assert gymnasium.make("tests/Quixo-v0").reset(seed=1)[1]["action_mask"].sum() == 44
    for source in ("tests/Quixo-v0", gymnasium_env("quixo").spec, gymnasium_env(Quixo()).spec):
        env = gymnasium.make(source, render_mode="ansi_list")
        env.reset(seed=1)
        env.step(0)
        states = Quixo().initial_state(), env.unwrapped.game_state
        assert env.render() == [Quixo().render_text(state) for state in states]


@pytest.mark.parametrize(
    ("error", "game", "arguments", "cause"),
    [
        (UnsupportedError, Race(), {}, "not Encodable"),
        (UnsupportedError, "quixo", {"reward": "score"}, "has no scores"),
        (OptionError, "quixo", {"reward": "points"}, "reward must be"),
        (OptionError, "quixo", {"max_moves": None}, "max_moves must be"),
        (OptionError, "quixo", {"render_mode": "video"}, "render_mode must be"),
        (OptionError, "quixo", {"seat": 2}, "seat must be"),
        (OptionError, "quixo", {"on_illegal": "ignore"}, "on_illegal must be"),
        (OptionError, "quixo", {"opponents": [RandomBot()] * 2}, "a list of 1, not 2"),
        (OptionError, "quixo", {"opponents": "random"}, "is not a bot"),
    ],
)
def test_bad_arguments(error, game, arguments, cause):
    assert cause in message(error, gymnasium_env, game, **arguments)
