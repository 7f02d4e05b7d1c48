import copy
import pickle
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.wrappers import TimeLimit
from gymnasium.wrappers import vector as wrappers

from tabletop_rules import BotError, IllegalActionError, OptionError
from tabletop_rules.adapters import gymnasium_env, vector_env
from tabletop_rules.bots import QwixxBot, QwixxExpert, RandomBot
from tests.helpers import message, refusal

MODES = list(AutoresetMode)
PASS = 44


def first(game, state, seat, rng):
    return game.actions(state)[0]


def at_random(rng, masks):
    return (rng.random(masks.shape) * masks).argmax(axis=1)


def play(env, steps, seed=1):
    """Yield what each step of masked random play returns."""
    rng = np.random.default_rng(1)
    _, info = env.reset(seed=seed)
    for _ in range(steps):
        *arrays, info = env.step(at_random(rng, info["action_mask"]))
        yield *arrays, info


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("seat", "steps"), [(0, None), (1, None), (0, 4)])
def test_it_steps_as_gymnasiums_own_vector_of_single_environments(mode, seat, steps):
    arguments = {"options": {"size": 3}, "seat": seat, "opponents": first, "max_moves": 9}
    ours = vector_env(
        "quixo", num_envs=5, autoreset_mode=mode, max_episode_steps=steps, **arguments
    )
    singles = [lambda: TimeLimit(gymnasium_env("quixo", **arguments), steps or 99)] * 5
    theirs = SyncVectorEnv(singles, autoreset_mode=mode)
    assert isinstance(ours, VectorEnv)
    assert ours.metadata["autoreset_mode"] is ours.autoreset_mode is mode
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    (observations, info), (expected, _) = ours.reset(seed=1), theirs.reset(seed=1)
    np.testing.assert_array_equal(observations, expected)

    rng, endings = np.random.default_rng(1), set()
    for _ in range(80):
        # Now and then a game ignores its mask.
        actions = at_random(rng, info["action_mask"] | (rng.random((5, 1)) < 0.1))
        (*arrays, info), (*expected, their_info) = ours.step(actions), theirs.step(actions)
        np.testing.assert_equal(arrays, expected)
        assert info.keys() == their_info.keys()
        for key in info.keys() & {"_illegal", "_final_obs", "_final_info"}:
            np.testing.assert_array_equal(info[key], their_info[key])
        np.testing.assert_equal(*(list(each.get("final_obs", ())) for each in (info, their_info)))
        masks, ended = their_info["action_mask"], arrays[2] | arrays[3]
        if mode is not AutoresetMode.SAME_STEP:
            masks[ended] = mode is AutoresetMode.NEXT_STEP
        np.testing.assert_array_equal(info["action_mask"], masks)
        np.testing.assert_array_equal(info["action_mask"], ours.action_masks())
        endings |= {*zip(*arrays[1:], strict=True)}
        if mode is AutoresetMode.DISABLED and ended.any():
            observations, info = ours.reset(options={"reset_mask": ended})
            expected, _ = theirs.reset(options={"reset_mask": ended})
            np.testing.assert_array_equal(observations, expected)
    assert endings >= {(0, False, False), (-1, True, False), (0, False, True)}
    assert (1, True, bool(steps)) in endings


def test_without_autoreset_a_game_that_has_ended_must_be_reset():
    env = vector_env("quixo", num_envs=2, autoreset_mode="Disabled")
    env.reset(seed=1)
    before, *_ = env.step([0, PASS])
    assert refusal(env.step, env.action_masks().argmax(axis=1)).startswith("game-over: Game 1 ")
    after, info = env.reset(options={"reset_mask": [False, True]})
    np.testing.assert_array_equal(after[0], before[0])
    assert not env.step(info["action_mask"].argmax(axis=1))[2].any()


@pytest.mark.parametrize(
    ("name", "opponent", "compiled"),
    [
        ("qwixx", RandomBot(), True),
        ("qwixx", QwixxBot(), True),
        ("quixo", RandomBot(), True),
        ("qwixx", first, False),
        ("qwixx-cards", RandomBot(), False),
    ],
)
def test_arrays_are_those_of_the_checked_state(name, opponent, compiled):
    env = vector_env(name, num_envs=2, seat=1, opponents=opponent, autoreset_mode="SameStep")
    game, episodes = env.game, 0
    for observations, _, terminated, _, info in play(env, 80):
        episodes += terminated.sum()
        for index in range(2):
            state = env.game_state(index)
            assert game.to_act(state) == 1
            np.testing.assert_allclose(observations[index], game.observe(state, 1), rtol=1e-6)
            legal = sorted(map(game.encode_action, game.actions(state)))
            assert info["action_mask"][index].nonzero()[0].tolist() == legal
    assert episodes > 0
    assert (env.compiled, env.why_not_compiled is None) == (compiled, compiled)


def test_the_expert_does_not_compile():
    env = vector_env("qwixx", num_envs=1, opponents=QwixxExpert())
    env.reset(seed=1)
    assert "QwixxExpert" in env.why_not_compiled


def test_a_seed_decides_the_games_on_any_number_of_threads():
    def games(seed, threads=1):
        env = vector_env("qwixx", num_envs=6, threads=threads)
        return np.array([*(step[0] for step in play(env, 40, seed)), env.reset()[0]])

    assert np.array_equal(games(1), games(1, threads=2))
    assert not np.array_equal(games(1), games(2))
    assert len(np.unique(games(1)[5], axis=0)) == 6


def test_a_copy_or_a_pickle_carries_on_the_same_games():
    env = vector_env("quixo", num_envs=3, max_moves=10)
    env.reset(seed=1)
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for _ in range(12):
        actions = env.action_masks().argmax(axis=1)
        expected = env.step(actions)
        for twin in twins:
            np.testing.assert_equal(twin.step(actions), expected)


def test_gymnasiums_wrappers_count_whole_episodes():
    env = vector_env("qwixx", {"players": 1}, num_envs=3)
    statistics = wrappers.RecordEpisodeStatistics(env)
    wrapped = wrappers.NormalizeObservation(statistics)
    wrapped.reset(seed=1)
    for _ in range(17):
        *_, info = wrapped.step(np.full(3, PASS))
    # Four penalties take eight passes, and the ninth step begins anew.
    assert (info["episode"]["r"].tolist(), info["episode"]["l"].tolist()) == ([-20] * 3, [8] * 3)
    assert statistics.episode_count == 6


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_infos_can_be_split_by_game(mode):
    env = wrappers.DictInfoToList(vector_env("quixo", num_envs=2, autoreset_mode=mode))
    env.reset(seed=1)
    *_, (goes_on, ended) = env.step([0, PASS])
    assert list(goes_on) == ["action_mask"]
    assert "Game 1 of" in ended.get("final_info", ended)["illegal"]


def test_an_illegal_action_ends_its_game_or_changes_nothing():
    ends, raises = (vector_env("quixo", num_envs=2, on_illegal=on) for on in ("end", "raise"))
    ends.reset(seed=1), raises.reset(seed=1)
    assert "not an action id" in message(IllegalActionError, ends.step, [0, 45])
    _, rewards, terminated, _, info = ends.step([0, PASS])
    assert (rewards.tolist(), terminated.tolist()) == ([0, -1], [False, True])
    assert info["illegal"].tolist() == [None, message(IllegalActionError, raises.step, [0, PASS])]
    assert raises.game_state(0) == raises.game.initial_state()


def test_a_start_and_a_partial_reset():
    env = vector_env("quixo", num_envs=2)
    start = {"board": ["X....", ".....", ".....", ".....", "....O"], "turn": 0}
    before, info = env.reset(seed=1, options={"start": start})
    assert env.game_state(1) == env.game.load_state(start)
    after, *_ = env.step(info["action_mask"].argmax(axis=1))
    observations, _ = env.reset(options={"reset_mask": np.array([True, False])})
    np.testing.assert_array_equal(observations, [before[0], after[1]])
    assert not np.array_equal(before, after)


def test_render_draws_every_game(capsys):
    env = vector_env("qwixx", num_envs=2, render_mode="ansi")
    env.reset(seed=1)
    texts = tuple(env.game.render_text(env.game_state(index)) for index in range(2))
    assert env.render() == texts
    vector_env("qwixx", num_envs=2, render_mode="human").reset(seed=1)
    assert capsys.readouterr().out == "".join(f"{text}\n\n" for text in texts)


@pytest.mark.parametrize("mode", ["NextStep", "Disabled"])
@pytest.mark.parametrize(
    ("game", "arguments"),
    [
        ("quixo", {"options": {"size": 3}, "seat": 1}),
        ("quixo", {"options": {"size": 3}, "opponents": first}),
        ("quixo", {"max_episode_steps": 3}),
        ("qwixx", {}),
        ("qwixx", {"max_moves": 7}),
    ],
)
def test_render_draws_the_end_that_the_step_returned(mode, game, arguments):
    env = vector_env(game, num_envs=3, render_mode="ansi", autoreset_mode=mode, **arguments)
    env._view.draw = lambda state: state
    seat, rng, wins = arguments.get("seat", 0), np.random.default_rng(1), []
    env.reset(seed=1)
    for _ in range(60):
        # The first game ignores its mask, and so is often forfeited.
        actions = at_random(rng, env.action_masks() | [[True], [False], [False]])
        observations, rewards, terminated, truncated, _ = env.step(actions)
        states = env.render()
        drawn = [env.game.observe(state, seat) for state in states]
        np.testing.assert_allclose(drawn, observations, rtol=1e-6)
        for index in np.flatnonzero((terminated | truncated)[1:]) + 1:
            outcome = env.game.outcome(states[index])
            wins.append((outcome is not None and seat in outcome.winners, rewards[index] == 1))
        if mode == "Disabled":
            env.reset(options={"reset_mask": terminated | truncated})
    assert wins
    assert all(shown == paid for shown, paid in wins)


def test_it_is_a_vector_entry_point(monkeypatch):
    spec = gymnasium.envs.registration.EnvSpec(
        "many-v0", vector_entry_point=vector_env, max_episode_steps=2
    )
    monkeypatch.setitem(gymnasium.registry, spec.id, spec)
    env = gymnasium.make_vec(spec.id, 3, game="quixo")
    for each in (env, gymnasium.make_vec(env.spec)):
        assert [step[3].sum() for step in play(each, 5)] == [0, 3, 0, 0, 3]


@pytest.mark.parametrize(
    "wrong",
    [
        {"num_envs": 0},
        {"seat": 2},
        {"opponents": []},
        {"on_illegal": "skip"},
        {"render_mode": "svg"},
        {"autoreset_mode": "Never"},
        {"max_episode_steps": 0},
        {"threads": 0},
    ],
    ids=lambda wrong: next(iter(wrong)),
)
def test_bad_arguments(wrong):
    error = message(OptionError, vector_env, "quixo", **{"num_envs": 2} | wrong)
    assert error.startswith(f"{next(iter(wrong))} must be")


def test_bad_calls():
    env = vector_env("quixo", num_envs=2, opponents=lambda game, state, seat, rng: 1 / 0)
    assert "call reset() first" in message(IllegalActionError, env.step, [0, 0])
    assert "seed must be" in message(OptionError, env.reset, seed=[1, 2])
    env.reset()
    assert "each of the 2 games" in message(OptionError, env.step, [0])
    for mask in ([0, 1], [True], [True, [False]]):
        error = message(OptionError, env.reset, options={"reset_mask": mask})
        assert error.startswith("reset_mask must")
    assert "ZeroDivisionError" in message(BotError, env.step, [0, 0])


@pytest.mark.parametrize(("module", "extra"), [("gymnasium", "rl"), ("numba", "fast")])
def test_a_missing_extra_is_named(monkeypatch, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=f"'{extra}' extra"):
        vector_env("quixo", num_envs=2)
