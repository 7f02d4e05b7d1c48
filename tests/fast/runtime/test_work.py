"""Long calls are cut short enough for Ctrl-C, and how they are cut changes no result."""

import threading

import numpy as np
import pytest

from tabletop_rules import fast
from tabletop_rules.bots import QwixxBot, QwixxExpert
from tabletop_rules.fast import simulation
from tabletop_rules.fast.quixo import solver
from tabletop_rules.fast.qwixx import bot as compiled_bot
from tabletop_rules.fast.qwixx.expert import training
from tabletop_rules.fast.runtime.work import share_out
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Qwixx
from tests.fast.batch.stepping import played
from tests.fast.games import SHORT_SHEET


@pytest.fixture(autouse=True)
def four_cores(monkeypatch):
    monkeypatch.setattr("tabletop_rules.fast.runtime.work.cores", lambda: 4)


@pytest.mark.parametrize("threads", [1, 3, 1000])
def test_each_item_is_in_one_share(threads):
    items, workers = [], set()

    def work(first, stop):
        assert stop - first <= 3
        items.extend(range(first, stop))
        workers.add(threading.current_thread())

    share_out(work, 100, 3, threads)
    assert sorted(items) == list(range(100))
    assert len(workers - {threading.current_thread()}) <= 4


@pytest.mark.parametrize("threads", [1, 3])
def test_an_interrupt_ends_work_that_would_never_finish(threads):
    def work(first, stop):
        if stop > 100:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        share_out(work, 10**15, 1, threads)


def test_a_failure_on_any_one_thread_stops_the_others():
    def work(first, stop):
        if first == 100_000:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        share_out(work, 10**15, 1, 4)


def test_the_first_call_which_compiles_is_on_the_thread_that_gets_ctrl_c():
    callers = []
    share_out(lambda first, stop: callers.append(threading.current_thread()), 9, 1, 2)
    assert callers[0] is threading.current_thread()


@pytest.mark.parametrize(("bot", "most"), [(QwixxBot(), 500), (QwixxExpert(), 10)])
def test_slow_bots_play_few_games_in_a_call(monkeypatch, bot, most):
    games = []
    monkeypatch.setattr(compiled_bot, "play", lambda *arguments: games.append(len(arguments[-2])))
    fast.playouts("qwixx", 2000, bots=[bot, QwixxBot()])
    assert sum(games) == 2000
    assert max(games) <= most


@pytest.mark.slow
def test_the_cut_does_not_change_playouts(monkeypatch):
    bots = [QwixxExpert(), QwixxBot()]
    expected = fast.playouts("qwixx", 20, bots=bots, seed=1)
    monkeypatch.setattr(simulation, "_EXPERT_CHUNK", 3)
    assert fast.playouts("qwixx", 20, bots=bots, seed=1, threads=2) == expected


@pytest.mark.slow
def test_the_cut_does_not_change_training(monkeypatch):
    game = Qwixx(layout=SHORT_SHEET)
    monkeypatch.setattr(training, "_FEWEST_ROUNDS", 4)
    expected = fast.train_qwixx_expert(game, 20)
    monkeypatch.setattr(training, "_GAMES_IN_A_CALL", 2)
    assert fast.train_qwixx_expert(game, 20) == expected


def test_the_cut_does_not_change_a_quixo_solution(monkeypatch, tmp_path):
    counts = set()
    for share in (7, 512):
        monkeypatch.setenv("TABLETOP_RULES_CACHE", str(tmp_path / str(share)))
        monkeypatch.setattr(solver, "_CHUNK_SIZE", share)
        solution = fast.solve_quixo(game := Quixo(size=3))
        counts.add((solution.counts, solution.depth(game.initial_state())))
    assert len(counts) == 1


@pytest.mark.parametrize("name", ["quixo", "qwixx"])
def test_the_cut_does_not_change_a_batch(monkeypatch, name):
    whole = fast.Batch(name, 11, seed=1)
    for module in ("engine", "qwixx"):
        monkeypatch.setattr(f"tabletop_rules.fast.batch.{module}.GAMES_IN_A_CALL", 2)
    cut = fast.Batch(name, 11, seed=1, threads=2)
    assert np.array_equal(cut.observations, whole.observations)
    assert played(cut) == played(whole)
