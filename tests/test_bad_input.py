"""Numbers from NumPy are numbers, and other slips get the library's own errors."""

import random

import pytest

from tabletop_rules import OptionError, PluginError, Traits, load, playout
from tabletop_rules.bots import MctsBot, QuixoBot, QwixxBot, RandomBot, run_match
from tabletop_rules.qwixx import Counter, Qwixx, Rule
from tests.helpers import Race, message, play
from tests.qwixx.test_hooks import rule_with


@pytest.mark.parametrize(
    ("name", "options"),
    [("qwixx-challenge", {"games": 3}), ("quixo", {"first_player": 1, "move_limit": 9})],
)
def test_options_from_numpy(name, options):
    np = pytest.importorskip("numpy")
    game = load(name, **{key: np.uint8(value) for key, value in options.items()})
    assert repr(game) == repr(load(name, **options))
    assert game.outcome(playout(game, random.Random(1)))


def test_counters_and_budgets_from_numpy():
    np = pytest.importorskip("numpy")
    counter = Counter("a", np.uint8(200), start=np.uint8(100), points=np.int8(100))
    game = Qwixx(rules=[rule_with(counters=lambda setup: counter)])
    assert game.initial_state().sheets[0].score == 10_000
    assert repr(QuixoBot(nodes=np.uint8(9))) == repr(QuixoBot(nodes=9))
    assert repr(MctsBot(simulations=np.uint8(9))) == repr(MctsBot(simulations=9))


@pytest.mark.parametrize("bot", [RandomBot(), MctsBot(), QwixxBot()])
def test_a_bot_that_is_given_no_game(bot):
    assert "None is not a game" in message(OptionError, bot.choose, None, 0, 0, random.Random())


@pytest.mark.parametrize("hook", [name for name in vars(Rule) if not name.startswith("_")])
def test_a_hook_that_returns_a_bare_number(hook):
    def use_every_hook():
        wrong = 5.5 if hook.endswith("_count") else 5
        game = Qwixx(players=1, rules=[rule_with(**{hook: lambda context: wrong})])
        state = play(game, game.initial_state(), "6 6 1 1 1 1")
        game.actions(state)
        state = play(game, state, "G12")
        game.render_text(state)
        play(game, state, "R2")

    assert "Custom" in message((PluginError, OptionError), use_every_hook)


def test_a_mark_that_is_not_a_pair():
    rule = rule_with(marks=lambda setup: [("R2", "a", "b")])
    assert "a cell and its mark" in message(OptionError, Qwixx, rules=[rule])


def test_teams_that_are_not_the_seats():
    class Lopsided(Race):
        traits = Traits(teams=[[0], [2]])

    assert "each seat once" in message(PluginError, run_match, Lopsided(), [RandomBot()] * 2)
    assert "lists of seats" in message(OptionError, Traits, teams=[0, 1])
