import random

from tabletop_rules import OptionError, load, perft, playout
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


def test_bad_arguments():
    assert "is not a game" in message(OptionError, playout, "qwixx", random.Random())
    assert "the class Race" in message(OptionError, perft, Race, 1)
    assert "rng must be" in message(OptionError, playout, Race(), 7)
    assert "depth must be" in message(OptionError, perft, Race(), -1)
    assert "max_moves must be" in message(OptionError, playout, Race(), random, max_moves=1.5)
