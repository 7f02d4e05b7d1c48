"""After Ctrl-C at any moment, an environment is as before the call, as after it, or refuses."""

import copy

import numpy as np
import pytest

from tabletop_rules import BotError, IllegalActionError
from tabletop_rules.adapters import gymnasium_env, pettingzoo_env, vector_env
from tests.helpers import message, refusal
from tests.interrupts import interrupted

# Without dice or random bots, a call that was cut short has used up no chance.
GAME = {"game": "quixo", "options": {"size": 3}}
REFUSAL = "not-started: The last step or reset did not finish; call reset() first."
PASS = 20


def first(game, state, seat, rng):
    return game.actions(state)[0]


def check(env, act, sequel):
    """`sequel` plays on, and returns all that it saw."""
    done, fresh = copy.deepcopy(env), copy.deepcopy(env)
    act(done)
    fresh.reset(seed=1)
    before, after, anew = sequel(copy.deepcopy(env)), sequel(done), sequel(fresh)
    assert before != after
    for cut in interrupted(lambda: copy.deepcopy(env), act, within=["adapters"]):
        try:
            seen = sequel(cut)
        except IllegalActionError:
            assert refusal(sequel, cut) == REFUSAL
            cut.reset(seed=1)
            assert sequel(cut) == anew
        else:
            assert seen in (before, after)


def aec_step(env):
    observation, reward, terminated, truncated, _ = env.last()
    seen = env.agent_selection, env.game_state, reward, terminated, truncated
    env.step(None if terminated or truncated else observation["action_mask"].argmax())
    return seen


def aec_sequel(env):
    env.observe("player_0")
    return [aec_step(env) for _ in env.agent_iter(9)]


def reset(env):
    env.reset(seed=1)


@pytest.mark.parametrize(("played", "act"), [*((n, aec_step) for n in range(4)), (2, reset)])
def test_pettingzoo(played, act):
    env = pettingzoo_env(**GAME, max_moves=2)
    env.reset(seed=1)
    for _ in range(played):
        aec_step(env)
    check(env, act, aec_sequel)


def single_sequel(env):
    seen = [env.game_state]
    while (mask := env.action_masks()).any():
        seen.append((env.step(mask.argmax())[1:4], env.game_state))
    return seen


@pytest.mark.parametrize(
    ("max_moves", "act"),
    [
        (4, lambda env: env.step(env.action_masks().argmax())),
        (5, lambda env: env.step(env.action_masks().argmax())),
        (5, lambda env: env.step(PASS)),
        (5, reset),
    ],
    ids=["last-step", "step", "illegal", "reset"],
)
def test_gymnasium(max_moves, act):
    env = gymnasium_env(**GAME, max_moves=max_moves, opponents=first)
    env.reset(seed=1)
    env.step(0)
    check(env, act, single_sequel)


def test_a_step_in_which_a_bot_failed_does_not_count():
    answers = iter([None, *[first] * 9])
    env = gymnasium_env(**GAME, max_moves=3, opponents=lambda *given: next(answers)(*given))
    env.reset(seed=1)
    message(BotError, env.step, 0)
    assert env.step(0)[1:4] == (0, False, False)


def vector_sequel(env):
    seen = []
    for _ in range(3):
        masks = env.action_masks()
        if not masks.any(axis=1).all():
            masks = env.reset(options={"reset_mask": ~masks.any(axis=1)})[1]["action_mask"]
        seen += [array.tolist() for array in (masks, *env.step(masks.argmax(axis=1))[:4])]
    return seen


@pytest.mark.parametrize(
    ("mode", "act"),
    [
        ("NextStep", lambda env: env.step(env.action_masks().argmax(axis=1))),
        ("SameStep", lambda env: env.step(env.action_masks().argmax(axis=1))),
        ("Disabled", lambda env: env.reset(options={"reset_mask": [True, True]})),
        ("NextStep", reset),
    ],
    ids=["next-step", "same-step", "reset-some", "reset"],
)
def test_vector(mode, act):
    env = vector_env(**GAME, num_envs=2, opponents=first, autoreset_mode=mode, max_episode_steps=2)
    env.reset(seed=1)
    env.step([0, PASS])
    check(env, act, vector_sequel)


def test_a_vector_step_that_did_not_finish_needs_every_game_reset():
    env = vector_env(**GAME, num_envs=2, opponents=lambda game, state, seat, rng: None)
    observations, _ = env.reset(seed=1)
    message(BotError, env.step, [0, 0])
    assert refusal(env.step, [0, 0]) == refusal(env.action_masks) == REFUSAL
    assert refusal(lambda: env.reset(options={"reset_mask": [True, False]})) == REFUSAL
    assert np.array_equal(env.reset(options={"reset_mask": [True, True]})[0], observations)


def test_a_refused_action_leaves_an_environment_ready():
    vector, aec = vector_env(**GAME, num_envs=1), pettingzoo_env(**GAME, max_moves=1)
    vector.reset(seed=1), aec.reset(seed=1), aec.step(0)
    assert refusal(vector.step, [99]).startswith("not-an-action")
    assert "None" in message(ValueError, aec.step, 0)
    assert vector.action_masks().any()
    assert len(aec_sequel(aec)) == 2
