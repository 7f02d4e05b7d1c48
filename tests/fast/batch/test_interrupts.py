import copy
import pickle
import threading
import time

import numpy as np
import pytest

from tabletop_rules import IllegalActionError, fast
from tabletop_rules.bots import RandomBot
from tabletop_rules.fast.batch.engine import Threads
from tabletop_rules.fast.batch.quixo import QuixoEngine
from tabletop_rules.fast.batch.seat import SeatBatch
from tests.fast.batch.stepping import PythonRandom, legal_ids, observed, seated, states_of
from tests.interrupts import interrupt, interrupted

# A game, its options and the threads. Counting repetitions takes the checked engine.
ENGINES = [
    ("qwixx", {}, 1),
    ("quixo", {"size": 3}, 2),
    ("quixo", {"size": 3, "repetitions": 3}, 1),
]


def step(batch):
    return batch.step(batch.masks.argmax(axis=1))


def assert_arrays_match(game, batch, states):
    for index, state in enumerate(states):
        assert np.flatnonzero(batch.masks[index]).tolist() == legal_ids(game, state)
        assert np.array_equal(batch.observations[index], observed(game, state, game.to_act(state)))


@pytest.mark.parametrize(("name", "options", "threads"), ENGINES)
def test_a_batch_carries_on_after_an_interrupted_step(name, options, threads):
    original = fast.Batch(name, 2, options, seed=1, threads=threads)
    step(original)
    for batch in interrupted(lambda: copy.deepcopy(original), step):
        states = states_of(batch)
        assert batch.seats.tolist() == [*map(batch.game.to_act, states)]
        assert_arrays_match(batch.game, batch, states)


def test_ids_are_checked_against_the_games_even_if_no_array_was_read_since():
    original = fast.Batch("quixo", 1, seed=1)
    game, ids = original.game, original.masks.argmax(axis=1)
    start, cube = original.state(0), game.decode_action(ids[0]).put
    theft = next(game.encode_action(move) for move in game.actions(start) if move.take == cube)
    refused = 0
    for batch in interrupted(lambda: copy.deepcopy(original), lambda batch: batch.step(ids)):
        if batch.state(0) != start:
            with pytest.raises(IllegalActionError):
                batch.step([theft])
            refused += 1
    assert refused


def test_an_interrupted_step_leaves_nothing_behind_for_later_endings():
    def pass_turn(batch):
        return batch.step([batch.game.action_count - 1] * 2)

    # Eight passes end solitaire with four penalties, and any other game is cut off then.
    original = fast.Batch("qwixx", 2, {"players": 1}, seed=1, max_moves=8)
    for _ in range(7):
        pass_turn(original)
    for batch in interrupted(lambda: copy.deepcopy(original), pass_turn):
        for _ in range(9):
            rewards, _, truncated = step(batch)
            assert not rewards[truncated].any()


def test_an_interrupted_step_does_not_show_the_endings_of_the_step_before():
    original = fast.Batch("quixo", 1, seed=1, max_moves=2)
    step(original), step(original)
    start = original.state(0)
    assert original.final_observations.any()
    for batch in interrupted(lambda: copy.deepcopy(original), step):
        assert batch.state(0) == start or not batch.final_observations.any()


def forfeit(batch):
    batch.step(batch.masks.argmin(axis=1), forfeit_illegal=True)


def reset_one(batch):
    batch.reset(np.array([True, False]))


@pytest.mark.parametrize(
    ("act", "bot", "threads"),
    [
        (step, RandomBot(), 2),
        (step, PythonRandom(), 1),
        (forfeit, RandomBot(), 1),
        (reset_one, RandomBot(), 1),
        (SeatBatch.reset, PythonRandom(), 1),
    ],
)
def test_a_seat_batch_is_right_or_refuses_until_a_full_reset(act, bot, threads):
    game, original = seated("quixo", {"size": 3}, 1, bot, size=2, threads=threads)
    step(original)
    refused = 0
    for batch in interrupted(lambda: copy.deepcopy(original), act):
        try:
            batch.errors_for([0, 0])
        except IllegalActionError:
            refused += 1
            for use in (
                lambda batch: batch.masks,
                lambda batch: batch.observations,
                lambda batch: batch.step([0, 0]),
                reset_one,
            ):
                with pytest.raises(IllegalActionError, match="reset") as caught:
                    use(batch)
                assert caught.value.code == "not-started"
            batch.reset()
        states = [batch.state(index) for index in range(2)]
        assert [*map(game.to_act, states)] == [1, 1]
        assert_arrays_match(game, batch, states)
    assert refused


def test_work_that_an_interrupt_left_running_comes_before_any_other():
    main, log, may_finish = threading.current_thread(), [], threading.Event()

    def slow(first, stop):
        if threading.current_thread() is main:
            raise KeyboardInterrupt
        may_finish.wait(10)
        log.append("slow")

    def quick(first, stop):
        if threading.current_thread() is main:
            may_finish.set()
        else:
            log.append("quick")

    threads = Threads(2, 2)
    with pytest.raises(KeyboardInterrupt):
        threads.run(slow)
    threads.run(quick)
    assert log == ["slow", "quick"]


@pytest.mark.parametrize("look", [lambda batch: batch.state(1), pickle.dumps])
def test_no_game_is_read_while_a_thread_may_still_step_it(monkeypatch, look):
    main, log = threading.current_thread(), []

    def slow_step(*arguments):
        if threading.current_thread() is main:
            raise KeyboardInterrupt
        time.sleep(0.05)
        log.append("stepped")

    batch = fast.Batch("quixo", 2, threads=2)
    monkeypatch.setattr(QuixoEngine, "step", slow_step)
    with pytest.raises(KeyboardInterrupt):
        step(batch)
    look(batch)
    assert log == ["stepped"]


def test_threads_outlast_an_interrupt_inside_the_standard_library():
    batch = fast.Batch("quixo", 3, {"size": 3}, seed=1, threads=3)
    standard_library, moment = threading.__file__.removesuffix("threading.py"), 0
    places = ["fast", threading.__file__, f"{standard_library}concurrent"]
    step(batch)
    while interrupt(lambda: step(batch), moment, places):
        assert_arrays_match(batch.game, batch, states_of(batch))
        moment += 1
    assert moment


def test_a_failure_in_another_thread_is_raised():
    with pytest.raises(ZeroDivisionError):
        Threads(2, 2).run(lambda first, stop: 1 / (1 - first))
