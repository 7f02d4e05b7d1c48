import random
import sys

import attrs
import pytest

from tabletop_rules import load
from tabletop_rules.advice.hints import hint
from tabletop_rules.advice.strongest import strongest
from tabletop_rules.bots import QuixoBot, QwixxBot, QwixxExpert
from tabletop_rules.players.basic import name_of
from tabletop_rules.players.quixo.reasons import reason_for
from tabletop_rules.players.ranking import percentage
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import PASS, Ask, CrossNext, Question, Qwixx, TurnRule


def after(game, *moves):
    state = game.initial_state()
    for text in moves:
        state = game.apply(state, game.parse_action(state, text))
    return state


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("qwixx", {"players": 5, "ending": "immediate"}, "QwixxExpert"),
        ("qwixx", {"players": 1}, "QwixxBot"),
        ("qwixx-longo", {}, "QwixxBot"),
        ("qwixx-challenge", {}, "QwixxBot"),
        ("qwixx-duel", {}, "DuelBot"),
        ("quixo", {}, "QuixoBot"),
    ],
)
def test_the_strongest_bot_without_compiled_ones(name, options, expected, monkeypatch):
    monkeypatch.setitem(sys.modules, "tabletop_rules.advice.compiled", None)
    assert name_of(strongest(load(name, **options))) == expected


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


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ([], "a1-c1", "gains a cube"),
        (["a1-c1", "a3-c3"], "a1-c1", "makes 2 of 3 on rank 1; gains a cube"),
        (["a1-c1", "a3-c3"], "c1-a1", "moves a cube without gaining one"),
        (["a1-c1", "a2-a3", "a1-c1"], "c3-a3", "loses in 2"),
        (["a1-c1", "a2-a3", "a1-c1"], "c3-c1", "stops a line on rank 1;"),
    ],
)
def test_what_a_quixo_move_does(moves, move, reason):
    game = load("quixo", size=3)
    state = after(game, *moves)
    assert reason_for(game, state, game.parse_action(state, move)).startswith(reason)


def test_rounding_makes_nothing_certain():
    written = [percentage(each) for each in (0, 1e-5, 0.1234, 1 - 1e-5, 1)]
    assert written == ["0%", "<0.1%", "12.3%", ">99.9%", "100%"]


def test_of_many_options_only_the_best_are_shown():
    game = load("qwixx-characters")
    lines = hint(QwixxBot(), game, after(game, "342516"), 0, random.Random(0))
    assert [line[:2] for line in lines[1:]] == ["1.", "2.", "3."]


class Fixed:
    def __init__(self, action):
        self.action = action

    def choose(self, game, state, seat, rng):
        return self.action


@pytest.mark.parametrize("added", ["swap", PASS])
def test_an_action_that_a_quixo_subclass_adds_gets_no_false_reason(added):
    class WithMore(Quixo):
        def actions(self, state):
            return [*super().actions(state), added]

        def apply(self, state, action):
            if action != added:
                return super().apply(state, action)
            return self.load_state(self.dump_state(state) | {"turn": 1 - state.turn})

    game = WithMore()
    lines = hint(Fixed(added), game, after(game, "a1-e1"), 1, random.Random(0))
    assert lines[1:] == [f"Try {added}."]


def test_a_forced_quixo_pass_says_why():
    game = load("quixo-teams", size=3)
    state = game.load_state({"board": ["323", "2.2", "323"], "turn": 0})
    assert reason_for(game, state, PASS) == "no cube may be taken"


def reasons_by_action(game, state, seat=0):
    return {str(each.action): each.reason for each in QwixxBot().rank(game, state, seat)}


def test_an_action_that_a_qwixx_subclass_adds_is_told_by_what_it_does():
    class WithGrab(Qwixx):
        def actions(self, state):
            return [*super().actions(state), *["grab"] * (state.phase == "white")]

        def apply(self, state, action):
            return super().apply(state, super().actions(state)[0] if action == "grab" else action)

    game = WithGrab(players=1)
    assert reasons_by_action(game, after(game, "342516"))["grab"].startswith("crosses R7")


class Gift(TurnRule):
    def questions(self, setup):
        yield Question("gift", "Wait?", ["wait"])

    def after_roll(self, turn):
        yield Ask("gift")

    def answers(self, decision):
        return ["wait", PASS]

    def after_answer(self, decision):
        if decision.answer is PASS:
            yield CrossNext("red")


def test_an_answer_to_a_rule_is_told_by_what_it_does():
    game = Qwixx(players=1, rules=[Gift()])
    reasons = reasons_by_action(game, after(game, "342516"))
    assert "crosses R2" in reasons["pass"]
    assert "crosses R2" not in reasons["wait"]


def test_no_win_is_promised_where_a_subclass_decides_the_winner():
    class LowestWins(Qwixx):
        def outcome(self, state):
            outcome = super().outcome(state)
            return outcome and attrs.evolve(outcome, winners=[1 - outcome.winners[0]])

    game = LowestWins(layout={"penalties": 1})
    state = after(game, "W1 W1 R2 Y6 G3 B3", "pass", "R2")
    assert reasons_by_action(game, state)["pass"] == "leads to a penalty; ends the game"
