import random

from hypothesis import given, settings

from tabletop_rules import OptionError, load, perft, playout
from tabletop_rules.qwixx import Series
from tabletop_rules.testing import playthroughs, reachable_states
from tests.helpers import Race, message


def test_playout_runs_to_the_end_or_the_cap():
    game = load("qwixx")
    assert game.outcome(playout(game, random.Random(1))) is not None
    rolled = playout(game, random.Random(1), max_moves=1)
    assert rolled.phase == "white"
    assert playout(game, random.Random(1), state=rolled, max_moves=0) is rolled


def test_perft_does_not_extend_finished_games():
    assert [perft(Race(), depth, state=(7, 0, False)) for depth in range(5)] == [1, 2, 2, 4, 0]
    assert perft(load("qwixx"), 1) == 46_656


def test_a_name_stands_for_its_game():
    assert playout("qwixx", random.Random(1)) == playout(load("qwixx"), random.Random(1))
    assert perft("quixo", 1) == 44
    assert Series("qwixx-longo", games=2) == Series(load("qwixx-longo"), games=2)
    assert "single Qwixx game, not 'quixo'" in message(OptionError, Series, "quixo")


@settings(max_examples=3)
@given(playthroughs("quixo", max_moves=2), reachable_states("quixo", max_moves=0))
def test_the_strategies_take_a_name(play, state):
    assert play.states[0] == state == load("quixo").initial_state()


def test_bad_arguments():
    assert "is not a game" in message(OptionError, playout, None, random.Random())
    assert "the class Race" in message(OptionError, perft, Race, 1)
    assert "rng must be" in message(OptionError, playout, Race(), 7)
    assert "depth must be" in message(OptionError, perft, Race(), -1)
    assert "max_moves must be" in message(OptionError, playout, Race(), random, max_moves=1.5)
