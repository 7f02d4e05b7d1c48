import copy
import gc
import math
import pickle
import threading
import tracemalloc

import numpy as np
import pytest
from numba.core import event

from tabletop_rules import CHANCE, IllegalActionError, OptionError, UnsupportedError, fast, load
from tabletop_rules.quixo import Move, Quixo
from tabletop_rules.qwixx import Qwixx
from tests.effort import slow_except
from tests.fast.batch.stepping import legal_ids, observed, played, random_ids, states_of
from tests.fast.games import QUIXO_GAMES, QWIXX_GAMES
from tests.helpers import Race, wrapper_of

CHECKED = {
    "the rule": load("qwixx-bonus-a"),
    "single game": load("qwixx-challenge"),
    "repetitions": Quixo(size=3, repetitions=2),
    "seatings": Quixo(size=3, seating="XOZ"),
    "the rule Pie": load("quixo-pie", size=3),
}
BOTH_ENGINES = ["quixo", "qwixx", "qwixx-bonus-a"]


def follows(game, state, later):
    """Return whether rolls alone lead from one state to the other."""
    if game.to_act(state) is not CHANCE:
        return state == later
    if type(game) is Qwixx and not game.rules:
        return game.apply(state, later.dice) == later
    return game.to_act(later) is not CHANCE


def prove(game, size, steps, max_moves=1000, reward="win"):
    """Check every array of every step against the game's own methods. Return the endings."""
    batch = fast.Batch(game, size, seed=1, max_moves=max_moves, reward=reward)
    rng, moves, endings = np.random.default_rng(1), [0] * size, []
    states = states_of(batch)
    for _ in range(steps):
        for index, state in enumerate(states):
            assert batch.seats[index] == game.to_act(state)
            assert np.array_equal(
                batch.observations[index], observed(game, state, game.to_act(state))
            )
            assert np.flatnonzero(batch.masks[index]).tolist() == legal_ids(game, state)
        ids = random_ids(batch.masks, rng)
        rewards, terminated, truncated = batch.step(ids)
        before, states = states, states_of(batch)
        for index, state in enumerate(before):
            after = game.apply(state, game.decode_action(ids[index]))
            outcome = game.outcome(after)
            moves[index] += 1
            paid, scores = [0] * game.players, [0] * game.players
            if outcome is not None:
                scores = list(outcome.scores or scores)
                if reward == "score":
                    paid = scores
                elif outcome.winners:
                    paid = [1 if seat in outcome.winners else -1 for seat in range(game.players)]
            cut_off = moves[index] == max_moves if outcome is None else outcome.truncated
            assert terminated[index] == (outcome is not None and not cut_off)
            assert truncated[index] == cut_off
            assert rewards[index].tolist() == paid
            if game.score_range is None:
                assert batch.final_scores is None
            else:
                assert batch.final_scores[index].tolist() == scores
            final = batch.final_observations[index]
            if outcome is None and not cut_off:
                assert not final.any()
                assert follows(game, after, states[index])
            else:
                if game.to_act(after) is not CHANCE:  # Those that roll have a test of their own.
                    assert np.array_equal(final, observed(game, after, game.to_act(state)))
                assert follows(game, game.initial_state(), states[index])
                endings.append("max_moves" if outcome is None else outcome.reason)
                moves[index] = 0
    return batch, endings


@pytest.mark.parametrize(
    "game",
    slow_except(QUIXO_GAMES + QWIXX_GAMES, Quixo(), Qwixx(), QUIXO_GAMES[-1], QWIXX_GAMES[-1]),
    ids=lambda game: repr(game)[:40],
)
def test_a_compiled_batch_equals_the_checked_game_at_every_step(game):
    batch, endings = prove(game, size=3, steps=130, max_moves=120)
    assert (batch.compiled, batch.why_not_compiled) == (True, None)
    assert endings


def test_every_ending_of_quixo_is_reached():
    _, endings = prove(Quixo(size=3, move_limit=10), size=20, steps=30)
    assert set(endings) == {"line", "opponent-line", "move-limit"}


def test_a_team_player_without_a_cube_passes():
    game = load("quixo-teams", size=3)
    batch, rng, passes = fast.Batch(game, 500, seed=1), np.random.default_rng(1), 0
    for _ in range(20):
        stuck = {index: batch.state(index) for index in np.flatnonzero(batch.masks[:, -1])}
        assert (batch.masks[list(stuck)].sum(axis=1) == 1).all()
        batch.step(random_ids(batch.masks, rng))
        for index, state in stuck.items():
            [only] = game.actions(state)
            assert batch.state(index) == game.apply(state, only)
            passes += 1
    assert passes


@pytest.mark.parametrize("why", CHECKED)
def test_other_games_run_through_the_checked_engine(why):
    batch, endings = prove(CHECKED[why], size=2, steps=45, max_moves=40)
    assert not batch.compiled
    assert why in batch.why_not_compiled
    assert endings


@pytest.mark.parametrize("name", ["qwixx-duel", "qwixx-cards"])
def test_whole_games_of_other_authors_run_too(name):
    batch, endings = prove(load(name), size=2, steps=45, max_moves=40)
    assert not batch.compiled
    assert endings


@pytest.mark.parametrize("name", ["qwixx", "qwixx-bonus-a"])
@pytest.mark.parametrize("max_moves", [2, 3, 10**30])
def test_scores_are_paid_unless_the_game_is_cut_off(name, max_moves):
    _, endings = prove(load(name), size=2, steps=90, max_moves=max_moves, reward="score")
    assert endings
    assert ("max_moves" in endings) == (max_moves < 10)


@pytest.mark.parametrize("name", ["qwixx", "qwixx-bonus-a"])
def test_a_game_that_is_cut_off_is_seen_after_its_roll_as_in_the_adapters(name):
    short, long = (fast.Batch(name, 1, seed=1, max_moves=moves) for moves in (3, 4))
    for _ in range(3):
        seat, ids = long.seats[0], long.masks.argmax(axis=1)
        short.step(ids), long.step(ids)
    assert long.state(0).active == 1
    assert np.array_equal(short.final_observations[0], observed(long.game, long.state(0), seat))


def test_one_player_is_paid_the_score_by_default():
    batch = fast.Batch("qwixx", 5, {"players": 1}, seed=1)
    passes = np.full(5, batch.game.encode_action(batch.game.parse_action(batch.state(0), "pass")))
    paid = sum(batch.step(passes)[0] for _ in range(8))
    assert paid.tolist() == [[-20]] * 5


@pytest.mark.parametrize("name", BOTH_ENGINES)
def test_a_seed_decides_the_games_on_any_number_of_threads(name):
    first = fast.Batch(name, 7)
    expected = played(first)
    for threads in (3, 20):
        assert played(fast.Batch(name, 7, seed=first.seed, threads=threads)) == expected


@pytest.mark.parametrize("name", ["qwixx", "qwixx-bonus-a"])
def test_each_seed_and_each_game_has_its_own_dice(name):
    rolls = [state.dice for seed in (1, 2) for state in states_of(fast.Batch(name, 5, seed=seed))]
    assert len(set(rolls)) == 10


@pytest.mark.parametrize("name", BOTH_ENGINES)
def test_copies_and_pickles_carry_on(name):
    batch = fast.Batch(name, 3, seed=1, threads=2)
    played(batch, 5)
    twins = [copy.deepcopy(batch), pickle.loads(pickle.dumps(batch))]
    with event.install_recorder("numba:compile") as compilations:
        assert {played(twin, 20) for twin in twins} == {played(batch, 20)}
    assert compilations.buffer == []


@pytest.mark.parametrize("name", BOTH_ENGINES)
@pytest.mark.parametrize("fault", ["masked", -1, 10_000, -(2**63)])
def test_an_illegal_id_is_refused_and_changes_nothing(name, fault):
    batch, twin = fast.Batch(name, 4, seed=1), fast.Batch(name, 4, seed=1)
    ids = batch.masks.argmax(axis=1)
    ids[2] = batch.masks[2].argmin() if fault == "masked" else fault
    with pytest.raises(IllegalActionError) as rule:
        batch.game.apply(batch.state(2), batch.game.decode_action(ids[2]))
    batch.masks[:] = True
    with pytest.raises(IllegalActionError, match="Game 2 of the batch") as caught:
        batch.step(ids)
    assert caught.value.code == rule.value.code
    assert caught.value.details == {**rule.value.details, "index": 2, "action_id": ids[2]}
    batch.masks[:] = twin.masks
    assert played(batch, 10) == played(twin, 10)


def test_ids_may_be_a_list_or_any_array_of_whole_numbers():
    batch = fast.Batch("quixo", 2)
    first = batch.game.encode_action(Move("a1", "e1"))
    batch.step([first, first])
    batch.step(np.repeat(batch.masks.argmax(axis=1), 2).astype(np.uint8)[::2])
    assert batch.seats.tolist() == [0, 0]
    with pytest.raises(IllegalActionError, match=str(2**64 - 1)):
        batch.step(np.full(2, 2**64 - 1, np.uint64))


@pytest.mark.parametrize(
    ("ids", "words"),
    [
        ([0], r"shape is \(1,\)"),
        ([[0], [0]], r"shape is \(2, 1\)"),
        (0, r"shape is \(\)"),
        ([0.0, 1.0], "dtype is float64"),
        ([True, False], "dtype is bool"),
        (["a1-e1", "a1-e1"], "dtype is <U5"),
        ([0, None], "dtype is object"),
        ([0, 10**30], "dtype is object"),
        ([0, [0, 1]], "one whole number for each"),
        (range(10**15), "not range"),
        (range(10**30), "not range"),
        ([range(10**15)] * 2, "one whole number for each"),
    ],
)
def test_ids_of_the_wrong_form_are_refused(ids, words):
    with pytest.raises(OptionError, match=words):
        fast.Batch("quixo", 2).step(ids)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"size": 0}, OptionError, "size"),
        ({"size": 10**15}, OptionError, "do not fit"),
        ({"size": 10**5000}, OptionError, "do not fit"),
        ({"game": "qwixx-bonus-a", "size": 10**12}, OptionError, "do not fit"),
        ({"threads": 0}, OptionError, "threads"),
        ({"seed": "x"}, OptionError, "seed"),
        ({"max_moves": 0}, OptionError, "max_moves"),
        ({"reward": "score"}, UnsupportedError, "no scores"),
        ({"game": Race()}, UnsupportedError, "Encodable"),
    ],
)
def test_bad_arguments_are_refused(arguments, error, words):
    with pytest.raises(error, match=words):
        fast.Batch(**{"game": "quixo", "size": 2, **arguments})


@pytest.fixture
def small_memory(monkeypatch):
    """A machine that grants any number of arrays, but none of over a megabyte."""
    empty = np.empty

    def small_empty(shape, dtype):
        if np.prod(shape) * np.dtype(dtype).itemsize > 10**6:
            raise MemoryError
        return empty(shape, dtype)

    for name in BOTH_ENGINES:
        fast.Batch(name, 1)  # Numba must compile with NumPy's own function.
    monkeypatch.setattr(np, "empty", small_empty)


@pytest.mark.usefixtures("small_memory")
@pytest.mark.parametrize(("name", "size"), [("quixo", 4000), ("qwixx", 1500), ("qwixx-duel", 400)])
def test_a_batch_is_refused_if_its_parts_fit_only_one_by_one(name, size):
    assert fast.Batch(name, size // 10).size == size // 10
    with pytest.raises(OptionError, match=f"{size} games do not fit"):
        fast.Batch(name, size)


class Shuffled(wrapper_of(Quixo)):
    def to_act(self, state):
        return CHANCE

    def actions(self, state):
        return range(math.factorial(52))


def test_a_chance_move_with_too_many_outcomes_to_count_is_refused():
    with pytest.raises(UnsupportedError, match="several chance moves"):
        fast.Batch(Shuffled(), 1)


@pytest.mark.parametrize("index", [-1, 2, 0.0])
def test_a_state_needs_the_index_of_a_game(index):
    with pytest.raises(OptionError, match="from 0 to 1"):
        fast.Batch("quixo", 2).state(index)


@pytest.mark.parametrize("name", BOTH_ENGINES)
def test_arrays_belong_to_the_caller(name):
    batch, twin = (fast.Batch(name, 3, seed=1, max_moves=4) for _ in range(2))
    given = []
    for _ in range(10):
        ids = twin.masks.argmax(axis=1)
        ours, theirs = (
            (*each.step(ids), each.seats, each.observations, each.masks, each.final_observations)
            for each in (batch, twin)
        )
        assert all(map(np.array_equal, ours, theirs))
        for array in ours:
            array[:] = 1
        given += ours
    assert all((array == 1).all() for array in given)


@pytest.mark.parametrize("name", ["quixo", "qwixx"])
def test_memory_is_in_proportion_to_the_size_and_flat_over_time(name):
    def held(size, steps):
        tracemalloc.start()
        try:
            batch = fast.Batch(name, size, seed=1)
            for _ in range(steps):
                batch.step(batch.masks.argmax(axis=1))
            gc.collect()
            return tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()

    held(1, 1)  # Compiles.
    small = held(1000, 1)
    assert held(1000, 200) < 1.2 * small
    assert 3 * small < held(4000, 1) < 4.2 * small


def test_threads_end_with_their_batch():
    before = set(threading.enumerate())
    batch = fast.Batch("quixo", 4, threads=3)
    started = set(threading.enumerate()) - before
    assert started
    del batch
    for thread in started:
        thread.join(10)
        assert not thread.is_alive()
