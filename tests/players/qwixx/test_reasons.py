import attrs

from tabletop_rules.bots import QwixxBot
from tabletop_rules.qwixx import PASS, Ask, CrossNext, Question, Qwixx, TurnRule
from tests.helpers import after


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
