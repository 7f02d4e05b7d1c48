"""Which games the kit plays, how long they may be, and how it reports and shrinks a failure."""

import os
import subprocess
import sys
import unittest

import hypothesis
import pytest
from hypothesis import HealthCheck, given, settings

from tabletop_rules.testing import check_game, playthroughs, reachable_states
from tests.helpers import ROOT, Race, message
from tests.testing.games import Marathon, WideMarathon


def test_a_long_game_is_checked_to_its_end():
    places = []
    invariants = [lambda game, state: places.append(state[0])]
    check_game(Marathon(goal=6000), invariants=invariants, max_examples=1, max_moves=6000)
    assert places == list(range(6001))


@pytest.mark.slow
def test_a_fault_late_in_a_long_game_is_found():
    invariants = [lambda game, state: state[0] < 5000]
    effort = {"max_examples": 1, "max_moves": 6000}
    report = message(AssertionError, check_game, Marathon(6000), invariants=invariants, **effort)
    assert report.count("(0, '0')") == 5000


@pytest.mark.parametrize("game", [Marathon(goal=6000), WideMarathon(goal=6000)])
def test_the_strategies_play_long_games(game):
    endings = set()

    @settings(max_examples=5, suppress_health_check=[HealthCheck.too_slow])
    @given(playthroughs(game, max_moves=6000), reachable_states(game, max_moves=6000))
    def play(played, state):
        assert len(played.moves) == 6000
        assert played.outcome is not None
        assert 0 <= state[0] <= 6000
        endings.add(played.moves[-50:])

    play()
    assert len(endings) > 1


PRINT_THE_GAMES = """
from tabletop_rules.testing import check_game
from tests.testing.games import WideMarathon
check_game(WideMarathon(goal=30), invariants=[lambda game, state: print(state)])
"""


@pytest.mark.slow
def test_an_unrelated_module_does_not_change_the_games(tmp_path):
    (tmp_path / "unrelated.py").write_text(f"NUMBERS = {list(range(1000, 90_000, 997))}")
    path = os.pathsep.join([str(ROOT), os.environ.get("PYTHONPATH", "")])

    def games_after(line):
        command = [sys.executable, "-c", line + PRINT_THE_GAMES]
        environment = os.environ | {"PYTHONPATH": path}
        return subprocess.check_output(command, cwd=tmp_path, env=environment).splitlines()

    assert games_after("") == games_after("import unrelated")


def states_seen(**effort):
    seen = []
    check_game(Race(), invariants=[lambda game, state: seen.append(state)], **effort)
    return seen


def test_the_seed_decides_the_games():
    assert states_seen(seed=1) == states_seen(seed=1) != states_seen(seed=2)


def test_as_many_games_are_played_as_asked_for():
    assert states_seen(max_examples=7).count(Race().initial_state()) == 7


def test_a_failure_shrinks_to_the_moves_that_matter():
    def no_high_action_late(game, state):
        return state[0] < 4 or state[2] < 1000

    report = message(AssertionError, check_game, WideMarathon(), invariants=[no_high_action_late])
    assert report.endswith("moves = [(0, '0'), (0, '0'), (0, '0'), (0, '1000')]")


def once_late(act):
    def stays_early(game, state):
        if state[0] >= 3:
            act()

    return [stays_early]


def expect_an_error():
    with pytest.raises(KeyError):
        pass


def fail_in_a_group():
    raise BaseExceptionGroup("several", [pytest.fail.Exception("too far")])


FAILURES = [
    (lambda: pytest.fail("too far"), "too far"),
    (expect_an_error, "DID NOT RAISE"),
    (lambda: sys.exit("too far"), "too far"),
    (fail_in_a_group, "several"),
]


@pytest.mark.parametrize(("fail", "words"), FAILURES)
def test_any_way_of_failing_is_reported_with_the_law_and_the_moves(fail, words):
    report = message(AssertionError, check_game, Race(), invariants=once_late(fail))
    assert "breaks the law 'stays_early'" in report
    assert words in report
    assert report.endswith("moves = [(CHANCE, 'heads'), (0, '2')]")


@pytest.mark.parametrize(("fail", "words"), FAILURES)
def test_the_strategies_add_the_invariant_and_the_moves_to_any_failure(fail, words):
    @given(playthroughs(Race(), invariants=once_late(fail)))
    def play(played):
        pass

    with pytest.raises(BaseException, match=rf"(?s){words}.*'stays_early'.*moves = \[\(CHANCE"):
        play()


@pytest.mark.parametrize(
    "stop",
    [
        KeyboardInterrupt,
        unittest.SkipTest,
        pytest.skip.Exception,
        pytest.xfail.Exception,
        pytest.exit.Exception,
    ],
)
def test_an_interrupt_or_a_skip_is_not_a_failure(stop):
    def act():
        raise stop("enough")

    with pytest.raises(stop):
        check_game(Race(), invariants=once_late(act))


def test_an_invariant_may_use_assume_and_note():
    finished = []

    def picky(game, state):
        hypothesis.note(state)
        hypothesis.assume(state[0] != 4)
        finished.append(game.outcome(state) is not None)

    check_game(Race(), invariants=[picky], max_examples=5)
    assert sum(finished) == 5


def test_an_invariant_that_assumes_away_every_game_fails():
    invariants = [lambda game, state: hypothesis.assume(False)]
    assert "assume" in message(AssertionError, check_game, Race(), invariants=invariants)
