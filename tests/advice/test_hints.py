import random

import pytest

from tabletop_rules import Table, load, quixo
from tabletop_rules.advice.hints import hint
from tabletop_rules.bots import Advice, QuixoBot, QwixxBot, QwixxExpert
from tabletop_rules.players.basic import bot_from
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import PASS
from tests.helpers import after


def test_an_experts_hint_prices_the_worse_options():
    game = load("qwixx")
    lines = hint(QwixxExpert(), game, after(game, "W1 W1 R2 Y6 G3 B3"), 0, random.Random(0))
    assert (lines[0], "skips nothing" in lines[1]) == ("Hint from QwixxExpert:", True)
    assert [line.endswith("% of a win)") for line in lines[1:]] == [False, True, True]


def test_a_hint_never_shows_the_marker():
    game = load("qwixx", layout={"penalties": 1})
    state = after(game, "W1 W1 R2 Y6 G3 B3", "pass", "R2")
    lines = hint(QwixxBot(), game, state, 0, random.Random(0))
    assert lines[-1].endswith(". pass: leads to a penalty; ends the game with a loss")


def test_a_quixo_hint_says_why():
    game = load("quixo", size=3)
    state = after(game, "a1-c1", "a3-c3", "a1-c1", "a3-c3")
    heading, advice = hint(QuixoBot(), game, state, 0, random.Random(0))
    assert (heading, advice.endswith(": wins in 1.")) == ("Hint from QuixoBot:", True)


def test_of_many_options_only_the_best_are_shown():
    game = load("qwixx-characters")
    lines = hint(QwixxBot(), game, after(game, "342516"), 0, random.Random(0))
    assert [line[:2] for line in lines[1:]] == ["1.", "2.", "3."]


class Fixed:
    def __init__(self, action):
        self.action = action

    def choose(self, game, state, seat, rng):
        return self.action


@pytest.mark.parametrize("added", [quixo.Choice("swap"), PASS])
def test_an_action_that_a_quixo_rule_adds_gets_no_false_reason(added):
    class More(quixo.Rule):
        def choices(self, setup):
            yield "swap"

        def offers(self, turn):
            return ["swap", PASS]

    game = Quixo(rules=[More()])
    lines = hint(Fixed(added), game, after(game, "a1-e1"), 1, random.Random(0))
    assert lines[1:] == [f"Try {added}."]


@pytest.mark.parametrize("name", ["qwixx-duel", "qwixx-cards"])
def test_a_bot_that_only_ranks_gives_its_reasons_and_sees_no_hidden_card(name):
    class Ranker:
        def rank(self, game, state, seat):
            seen.append(state)
            return [Advice(action, 0, "I like it") for action in game.actions(state)]

    table, seen = Table(name, seed=1), []
    lines = hint(bot_from(Ranker()), table.game, table.state, 0, random.Random(0))
    assert lines[:2] == ["Hint from Ranker:", f"1. {table.actions(0)[0]}: I like it"]
    assert (seen[0] == table.state) == (name == "qwixx-duel")
