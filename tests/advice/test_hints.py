import json
import random

import pytest

from tabletop_rules import IllegalActionError, OptionError, Outcome, Table, load, quixo
from tabletop_rules.advice.hints import hint_lines
from tabletop_rules.bots import Advice, QuixoBot, QwixxBot, QwixxExpert, hint
from tabletop_rules.players.basic import bot_from
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import PASS
from tests.helpers import SHIPPED, after


def lines_of(bot, game, state, seat):
    return hint_lines(bot, hint(Table(game, start=state, manual_dice=True), seat, bot))


def test_an_experts_hint_prices_the_worse_options():
    game = load("qwixx")
    lines = lines_of(QwixxExpert(), game, after(game, "W1 W1 R2 Y6 G3 B3"), 0)
    assert (lines[0], "skips nothing" in lines[1]) == ("Hint from QwixxExpert:", True)
    assert [line.endswith("% of a win)") for line in lines[1:]] == [False, True, True]


def test_a_hint_never_shows_the_marker():
    game = load("qwixx", layout={"penalties": 1})
    state = after(game, "W1 W1 R2 Y6 G3 B3", "pass", "R2")
    lines = lines_of(QwixxBot(), game, state, 0)
    assert lines[-1].endswith(". pass: leads to a penalty; ends the game with a loss")


def test_a_quixo_hint_says_why():
    game = load("quixo", size=3)
    state = after(game, "a1-c1", "a3-c3", "a1-c1", "a3-c3")
    heading, advice = lines_of(QuixoBot(), game, state, 0)
    assert (heading, advice.endswith(": wins in 1.")) == ("Hint from QuixoBot:", True)


def test_of_many_options_only_the_best_are_shown():
    game = load("qwixx-characters")
    lines = lines_of(QwixxBot(), game, after(game, "342516"), 0)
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
    lines = lines_of(Fixed(added), game, after(game, "a1-e1"), 1)
    assert lines[1:] == [f"Try {added}."]


@pytest.mark.parametrize("name", ["qwixx-duel", "qwixx-cards"])
def test_a_bot_that_only_ranks_gives_its_reasons_and_sees_no_hidden_card(name):
    class Ranker:
        def rank(self, game, state, seat):
            seen.append(state)
            return [Advice(action, 0, "I like it") for action in game.actions(state)]

    table, seen = Table(name, seed=1), []
    lines = lines_of(bot_from(Ranker()), table.game, table.state, 0)
    assert lines[:2] == ["Hint from Ranker:", f"1. {table.actions(0)[0]}: I like it"]
    assert (seen[0] == table.state) == (name == "qwixx-duel")


def test_a_hint_is_the_same_whatever_the_hidden_cards_are():
    class Cheat:
        def rank(self, game, state, seat):
            return [Advice(game.actions(state)[0], 0, str(state))]

    table = Table("qwixx-cards", seed=1)
    other_deal = table.game.redeal(table.state, 0, random.Random(5))
    assert other_deal != table.state
    assert hint(table, 0, Cheat()) == hint(Table("qwixx-cards", start=other_deal), 0, Cheat())


def test_only_a_seat_that_is_asked_gets_a_hint():
    table = Table("quixo")
    with pytest.raises(IllegalActionError, match="not the turn of seat 1"):
        hint(table, 1, QuixoBot())
    with pytest.raises(OptionError, match="seat"):
        hint(table, 2, QuixoBot())
    table.end(Outcome(winners=[], reason="agreed"))
    with pytest.raises(IllegalActionError, match="game is over"):
        hint(table, 0, QuixoBot())


@pytest.mark.parametrize(
    "name", [name for name in SHIPPED if "-cards" not in name and "-duel" not in name]
)
def test_every_point_of_a_reason_has_a_code_and_facts(name):
    table, rng = Table(name, seed=2), random.Random(2)
    bot = QwixxBot() if name.startswith("qwixx") else QuixoBot(nodes=50)
    for _ in range(25):
        if table.outcome:
            break
        seat = table.waiting_for[0]
        for advice in hint(table, seat, bot):
            codes = [advice.code, *(point["code"] for point in advice.facts.get("also", ()))]
            assert len([*filter(None, codes)]) == len([*filter(None, advice.reason.split("; "))])
            assert json.loads(json.dumps(advice.facts)) == advice.facts
        table.play(seat, rng.choice(table.actions(seat)))


def test_the_facts_are_those_of_the_sentence():
    game = load("qwixx")
    table = Table(game, start=after(game, "W1 W1 R2 Y6 G3 B3"))
    best = hint(table, 0, QwixxBot())[0]
    then = {"code": "then", "facts": {"actions": ["R3"]}}
    assert (best.reason, best.code) == ("skips nothing; then R3", "skips")
    assert best.facts == {"count": 0, "likely": [], "also": [then]}
