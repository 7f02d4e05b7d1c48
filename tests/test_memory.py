"""Memory does not grow with the number of games played."""

import gc
import multiprocessing
import random
import tracemalloc
from concurrent.futures import ProcessPoolExecutor

import pytest

from tabletop_rules import load, playout

GAMES = 600


def growth_once_warm(name):
    game, rng = load(name), random.Random(1)

    def after_more_games():
        for _ in range(GAMES):
            playout(game, rng)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    warm = after_more_games()
    return after_more_games() - warm


@pytest.mark.slow
@pytest.mark.parametrize("name", ["quixo", "qwixx"])
def test_memory_stays_flat(name):
    # In a new process, since tracemalloc does not see older memory being freed: a bounded cache
    # that other tests had filled would seem to grow as it replaced its entries.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(growth_once_warm, name).result() < 16 * GAMES
