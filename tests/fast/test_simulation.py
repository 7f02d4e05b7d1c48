import collections
import functools
import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop_rules import InvalidStateError, OptionError, UnsupportedError, fast, load
from tabletop_rules.fast.simulation import run
from tabletop_rules.quixo import Quixo, Seating
from tabletop_rules.qwixx import PASS, Qwixx
from tabletop_rules.testing import playthroughs
from tests.effort import slow_except
from tests.fast.games import QUIXO_GAMES, QWIXX_GAMES
from tests.fast.replays import decoded
from tests.helpers import GREEN_5, RED_5, YELLOW_5, Race, message, play, quixo_at, qwixx_at
from tests.quixo.positions import BLOCKED, corners


def replayed(game, start, games, seed=1):
    """Replay the kernel's games through apply. Return each (state, action), and the outcomes."""
    log = np.zeros((games, 1500), np.int64)
    result = run(game, games, seed, start, 1, log)
    assert result == fast.playouts(game, games, seed=seed, state=start)
    steps, outcomes = [], []
    for number in range(games):
        state = start
        for code in log[number, : result.lengths[number]]:
            steps.append((state, decoded(game, state, code)))
            state = game.apply(*steps[-1])
        outcomes.append(outcome := game.outcome(state))
        assert tuple(result.winners[number].nonzero()[0]) == outcome.winners
        assert (None if result.scores is None else tuple(result.scores[number])) == outcome.scores
    return steps, outcomes


@pytest.mark.parametrize("game", QWIXX_GAMES + QUIXO_GAMES, ids=lambda game: repr(game)[:60])
@pytest.mark.parametrize("examples", slow_except([2, 10], 2))
def test_kernel_games_replay_through_apply_from_any_state(game, examples):
    @settings(max_examples=examples)
    @given(data=st.data())
    def check(data):
        states = data.draw(playthroughs(game)).states
        for start in (states[0], data.draw(st.sampled_from(states)), *states[-8:]):
            assert len(replayed(game, start, 5, seed=len(states))[1]) == 5

    check()


@pytest.mark.parametrize("ending", ["immediate", "finish-turn"])
def test_kernel_games_replay_from_near_locks(ending):
    game = Qwixx(players=3, ending=ending)
    ready = f"{RED_5} R11 {YELLOW_5} Y11 {GREEN_5} G3"
    start = play(game, qwixx_at(game, ready, ready, ready), "6 6 6 6 1 1", "R12")
    _, outcomes = replayed(game, start, 400)
    reasons = collections.Counter(outcome.reason for outcome in outcomes)
    assert reasons["rows-locked"] > 200
    assert reasons["penalties"] > 0


def test_a_blocked_player_passes():
    game = load("quixo-teams")
    steps, _ = replayed(game, quixo_at(game, *BLOCKED, turn=1), 20)
    assert steps[0][1] is PASS


CLASSIC, TEAMS = Qwixx(), load("quixo-teams")


@pytest.mark.parametrize(
    ("game", "start"),
    [
        (Quixo(), quixo_at(Quixo(), "OX.OO", "O...X")),
        (TEAMS, quixo_at(TEAMS, "012.3", "2...0", turn=2)),
        (CLASSIC, play(CLASSIC, qwixx_at(CLASSIC, RED_5), "6 6 1 1 1 1")),
        (CLASSIC, play(CLASSIC, qwixx_at(CLASSIC, RED_5), "5 6 6 2 3 4", "pass", "pass")),
        (CLASSIC, play(CLASSIC, qwixx_at(CLASSIC, "Y9"), "2 2 6 2 3 4", "pass", "pass")),
    ],
)
def test_the_kernels_choose_uniformly_among_exactly_the_legal_actions(game, start):
    legal = game.actions(start)
    log = np.zeros((1000 * len(legal), 1 if isinstance(game, Quixo) else 200), np.int64)
    run(game, len(log), 1, start, 1, log)
    counts = collections.Counter(map(functools.partial(decoded, game, start), log[:, 0]))
    assert set(counts) == set(legal)
    assert all(880 < count < 1120 for count in counts.values())


@pytest.mark.slow
def test_the_reference_means():
    quixo = fast.playouts(Quixo(), 2_000_000, seed=1, threads=2)
    assert quixo.lengths.mean() == pytest.approx(46.99, abs=0.05)
    assert quixo.winners[:, 0].mean() == pytest.approx(0.529, abs=0.0015)
    qwixx = fast.playouts(Qwixx(), 2_000_000, seed=1, threads=2)
    assert qwixx.scores.mean() == pytest.approx(4.43, abs=0.025)
    assert qwixx.lengths.mean() / 4 == pytest.approx(16.42, abs=0.015)


@pytest.mark.parametrize("game", [Quixo(size=3), Qwixx()], ids=repr)
def test_a_seed_gives_one_result_on_any_number_of_threads(game):
    result = fast.playouts(game, 120_001)
    assert result == fast.playouts(game, 120_001, seed=result.seed, threads=3)
    assert not np.array_equal(result.lengths[:50_000], result.lengths[50_000:100_000])
    assert not np.array_equal(result.lengths, fast.playouts(game, 120_001, seed=-1).lengths)
    assert fast.playouts(game, 0).winners.shape == (0, 2)


@pytest.mark.slow
def test_compilation_is_cached_on_disk(tmp_path):
    code = (
        "from tabletop_rules import fast, load; fast.playouts(load('quixo'), 1)\n"
        "print(len(fast.quixo.kernel.play.stats.cache_hits))"
    )
    command, environment = (
        [sys.executable, "-c", code],
        os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)},
    )
    assert [subprocess.check_output(command, env=environment) for _ in range(2)] == [b"0\n", b"1\n"]


@pytest.mark.parametrize(
    ("game", "why"),
    [
        (load("qwixx-x-change"), "not know the rule XChange"),
        (load("qwixx-longo", lucky_numbers=[[5, 8], [6, 9]]), "not know the rule LuckyNumbers"),
        (load("qwixx-challenge"), "not a single game of Qwixx or Quixo"),
        (Race(), "not a single game of Qwixx or Quixo"),
        (Quixo(judge=corners), "only the standard judge"),
        (Quixo(seating=Seating("XXOO")), "only the seatings XO and XOXO"),
        (load("quixo-pie"), "does not know the rule Pie"),
    ],
)
def test_rules_that_the_kernels_do_not_know_are_refused(game, why):
    assert why in message(UnsupportedError, fast.playouts, game, 1)


@pytest.mark.parametrize("games", [10**15, 2**63 - 1, 10**30])
def test_more_games_than_memory_holds(games):
    assert "do not fit in memory" in message(OptionError, fast.playouts, Qwixx(), games)


def test_bad_arguments():
    assert "not a game" in message(OptionError, fast.playouts, 5, 1)
    assert "games must be" in message(OptionError, fast.playouts, Quixo(), 1e6)
    assert "threads must be" in message(OptionError, fast.playouts, Quixo(), 1, threads=0)
    other = Quixo(size=3).initial_state()
    assert "not a state" in message(InvalidStateError, fast.playouts, Quixo(), 1, state=other)
