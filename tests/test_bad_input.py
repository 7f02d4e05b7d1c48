"""Numbers from NumPy are numbers, and other slips get the library's own errors."""

import math
import random

import pytest

from tabletop_rules import (
    IllegalActionError,
    InvalidStateError,
    OptionError,
    Outcome,
    PluginError,
    Table,
    Traits,
    UnsupportedError,
    load,
    perft,
    playout,
)
from tabletop_rules.bots import MctsBot, QuixoBot, QwixxBot, RandomBot, run_match
from tabletop_rules.core.options import options_of
from tabletop_rules.core.registry import factory_of
from tabletop_rules.qwixx import Counter, Qwixx, Rule, draw_blank_svg
from tabletop_rules.testing import check_game
from tests.helpers import SHIPPED, Race, message, play
from tests.qwixx.custom_rules import rule_with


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
        game.view(state, viewer=0), draw_blank_svg(state.sheets[0])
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


class Shuffle(Race):
    """One chance move that picks an order of 52 cards."""

    def actions(self, state):
        return range(math.factorial(52)) if state[2] else super().actions(state)


@pytest.mark.parametrize(
    "use",
    [
        Table,
        lambda game: playout(game, random.Random(0)),
        lambda game: perft(game, 1),
        lambda game: run_match(game, [RandomBot()] * 2, games=1),
        lambda game: MctsBot(simulations=9).choose(game, (0, 0, False), 0, random.Random(0)),
    ],
)
def test_more_rolls_than_python_can_count(use):
    assert "several chance moves" in message(UnsupportedError, use, Shuffle())


def test_the_kit_says_that_there_are_too_many_rolls():
    assert "several chance moves" in message(AssertionError, check_game, Shuffle(), max_examples=1)


def places_in(data):
    """Yield each list or object in some JSON data with a key of it, the first item of a list."""
    for key in data if isinstance(data, dict) else range(min(len(data), 1)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places_in(data[key])


@pytest.mark.parametrize("name", SHIPPED)
def test_a_number_too_long_to_print_in_a_state_an_action_or_an_option(name):
    game, huge = load(name), 10**5000
    state = playout(game, random.Random(0), max_moves=20)
    stored = game.dump_state(state)
    for holder, key in places_in(stored):
        kept = holder[key]
        for holder[key] in (huge, [huge], {huge: huge}):
            message(InvalidStateError, game.load_state, stored)
        holder[key] = kept
    message(IllegalActionError, game.apply, state, huge)
    for option in options_of(factory_of(name)).keys() - {"move_limit", "repetitions", "games"}:
        for value in (huge, [huge] * 2, [[huge]]):
            assert "4300 digits" not in message(OptionError, load, name, **{option: value})


def test_a_number_too_long_to_print_in_a_value():
    message(OptionError, Outcome, winners=10**5000, reason="won")
    message(OptionError, Traits, teams=[10**5000])


def test_a_list_that_is_too_long_to_hold():
    assert "is too long" in message(OptionError, Qwixx, rules=range(10**15))
