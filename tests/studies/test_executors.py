"""Matches whose games are played by other threads, processes or machines."""

import functools
import multiprocessing
import subprocess
import sys
import threading
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import attrs
import pytest

from tabletop_rules import BotError, OptionError, load
from tabletop_rules.bots import QwixxBot, RandomBot, run_match
from tests.helpers import Race, message
from tests.studies.doubles import Circle, Faulty, NotesSeats, Pick, Says, at_random

BOTS = [QwixxBot(), RandomBot(), RandomBot()]
GAME = load("qwixx-x-change", players=3)


def assert_as_without(executor):
    for game, bots, games in ((GAME, BOTS, 7), (Race(), [RandomBot(), at_random], 700)):
        match = functools.partial(run_match, game, bots, games=games, seed=4, keep_games=True)
        assert attrs.asdict(match(executor=executor)) == attrs.asdict(match())
    with pytest.raises(BotError, match="ZeroDivisionError") as caught:
        run_match("qwixx", [Faulty(True)], seed=1, executor=executor)
    assert (caught.value.bot, len(caught.value.moves)) == ("Faulty", 6)


@pytest.mark.parametrize("workers", [1, pytest.param(3, marks=pytest.mark.slow)])
def test_a_process_pool_gives_the_same_result(workers):
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        assert_as_without(pool)


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_result():
    # Imported here, or every run would pay a second for it while collecting.
    from distributed import Client, LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        Client(cluster) as client,
    ):
        assert_as_without(client.get_executor())


@pytest.mark.slow
def test_memory_does_not_grow_with_the_games():
    def peak(games):
        tracemalloc.start()
        try:
            with ThreadPoolExecutor(1) as pool:
                run_match(Pick(1), [Says((1,))], games=games, seed=1, executor=pool)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(25_000) < 2_000_000


class CannotBeUnpickled(RandomBot):
    def __reduce__(self):
        return int, ("not a number",)


class NoProcesses(ProcessPoolExecutor):
    def submit(self, *arguments):
        pytest.fail("A game was sent to a worker.")


def test_what_cannot_reach_another_process_is_refused_before_any_game():
    locked, circle = NotesSeats({threading.Lock()}), Circle()
    circle.lock = threading.Lock()
    with NoProcesses(1) as pool:
        for game, bot, name in [
            (Race(), locked, "NotesSeats"),
            (Race(), CannotBeUnpickled(), "CannotBeUnpickled"),
            (circle, RandomBot(), "The game"),
        ]:
            refused = message(OptionError, run_match, game, [bot], executor=pool)
            assert refused.startswith(f"{name} cannot be sent to another process")
    with ThreadPoolExecutor(1) as threads:
        assert run_match(Race(), [locked], games=1, executor=threads).games == 1


SPAWNS = """
import multiprocessing, os
from concurrent.futures import ProcessPoolExecutor
from tabletop_rules import TabletopError, bots

def mine(game, state, seat, rng):
    return rng.choice(game.actions(state))

with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), {}) as pool:
    try:
        bots.run_match("quixo", [mine], executor=pool)
    except TabletopError as error:
        print(type(error).__name__, error)
"""


@pytest.mark.parametrize(
    ("pool_arguments", "start", "cause"),
    [
        ("", "OptionError mine cannot be sent", "'mine'"),
        ("os._exit, [1]", "TabletopError A worker process died", "__main__"),
    ],
)
def test_a_pool_that_breaks_gives_our_error_with_the_cause(pool_arguments, start, cause):
    program = SPAWNS.format(pool_arguments)
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout.startswith(start), cause in done.stdout) == (True, True), done.stderr
