import numpy as np
import pytest

from tabletop_rules import BotError, IllegalActionError, OptionError, UnsupportedError
from tabletop_rules.bots import QwixxBot, QwixxExpert, RandomBot
from tests.fast.batch.stepping import PythonRandom, legal_ids, observed, random_ids, seated


@pytest.mark.parametrize("bot", [RandomBot(), PythonRandom()])
@pytest.mark.parametrize(
    ("name", "options", "seat"),
    [("quixo", {"size": 3}, 1), ("quixo-teams", {"size": 3}, 2), ("qwixx", {"players": 3}, 1)],
)
def test_every_game_waits_for_the_learner(name, options, seat, bot):
    game, batch = seated(name, options, seat, bot)
    assert batch.compiled == isinstance(bot, RandomBot)
    rng, paid = np.random.default_rng(1), set()
    for _ in range(60):
        for index in range(6):
            state = batch.state(index)
            assert game.to_act(state) == seat
            assert np.array_equal(batch.observations[index], observed(game, state, seat))
            assert np.flatnonzero(batch.masks[index]).tolist() == legal_ids(game, state)
        result = batch.step(random_ids(batch.masks, rng))
        assert np.array_equal(result.rewards != 0, result.terminated)
        assert np.array_equal(result.final_observations.any(axis=1), result.terminated)
        paid.update(result.rewards.tolist())
    assert paid == {-1, 0, 1}


@pytest.mark.parametrize("bot", [RandomBot(), PythonRandom()])
def test_an_ending_on_the_opponents_move_is_told_from_the_learners_side(bot):
    game, batch = seated("quixo", {"size": 3}, 0, bot, size=10)
    rng, seen = np.random.default_rng(1), 0
    for _ in range(15):
        ids = random_ids(batch.masks, rng)
        states = [game.apply(batch.state(i), game.decode_action(ids[i])) for i in range(10)]
        result = batch.step(ids)
        for index in np.flatnonzero(result.terminated):
            replies = [game.apply(states[index], move) for move in game.actions(states[index])]
            final = result.final_observations[index]
            ends = [end for end in replies if np.array_equal(final, observed(game, end, 0))]
            seen += bool(ends)
            winners = game.outcome(ends[0] if replies else states[index]).winners
            assert result.rewards[index] == (1 if winners == (0,) else -1)
    assert seen


@pytest.mark.parametrize("name", ["quixo", "qwixx"])
def test_compiled_opponents_do_not_depend_on_threads(name):
    one, three = (seated(name, None, 1, RandomBot(), threads=count)[1] for count in (1, 3))
    for _ in range(40):
        for batch in (one, three):
            batch.step(batch.masks.argmax(axis=1))
        assert np.array_equal(one.observations, three.observations)
    assert len(np.unique(one.observations, axis=0)) > 1


@pytest.mark.parametrize("bot", [RandomBot(), PythonRandom()])
def test_chosen_games_are_reset_and_illegal_ids_may_forfeit(bot):
    game, batch = seated("quixo", None, 0, bot, size=3)
    batch.step(batch.masks.argmax(axis=1))
    kept = batch.state(1)
    batch.reset(np.array([True, False, True]))
    assert [batch.state(i) for i in range(3)] == [game.initial_state(), kept, game.initial_state()]

    ids = np.array([0, game.action_count - 1, 0])
    assert {i: error.code for i, error in batch.errors_for(ids).items()} == {1: "cannot-pass"}
    with pytest.raises(IllegalActionError, match="Game 1"):
        batch.step(ids)
    result = batch.step(ids, forfeit_illegal=True)
    assert result.rewards.tolist() == [0, -1, 0]
    assert result.terminated.tolist() == [False, True, False]
    assert np.array_equal(result.final_observations[1], observed(game, kept, 0))
    assert batch.state(1) == game.initial_state()


def test_a_compiled_qwixx_bot_beats_a_random_learner():
    _, batch = seated("qwixx", None, 0, QwixxBot(), size=20)
    rng = np.random.default_rng(1)
    paid = np.array([batch.step(random_ids(batch.masks, rng)).rewards for _ in range(60)])
    assert batch.compiled
    assert (paid == -1).sum() > 10 * (paid == 1).sum()


def test_a_learner_that_never_acts_is_an_error():
    with pytest.raises(UnsupportedError, match="Seat 1 never gets to act"):
        seated("quixo", None, 1, RandomBot(), max_moves=1)


def test_after_a_bot_fails_the_games_must_be_reset():
    bot = PythonRandom()
    _, batch = seated("quixo", None, 0, bot, size=2)
    bot.broken = True
    with pytest.raises(BotError) as caught:
        batch.step([0, 0])
    assert len(caught.value.moves) == 1
    bot.broken = False
    with pytest.raises(IllegalActionError, match="reset"):
        batch.step([0, 0])
    batch.reset()
    assert not batch.step([0, 0]).terminated.any()


def test_an_expert_opponent_plays_in_python():
    _, batch = seated("qwixx", {}, 1, QwixxExpert(), size=1)
    assert "cannot seat a QwixxExpert" in batch.why_not_compiled


@pytest.mark.parametrize("mask", [[True, [False]], [True], [[True, True]], True, [1, 0], "ab"])
def test_a_reset_mask_of_the_wrong_form_is_refused_and_changes_nothing(mask):
    _, batch = seated("quixo", None, 0, RandomBot(), size=2)
    batch.step([0, 0])
    before = batch.observations
    with pytest.raises(OptionError, match="reset_mask must hold one bool for each of the 2"):
        batch.reset(mask)
    assert batch.observations is before
