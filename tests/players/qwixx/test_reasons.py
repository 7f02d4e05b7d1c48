from tabletop_rules.bots import QwixxBot
from tabletop_rules.qwixx import PASS, Ask, CrossNext, Question, Qwixx, TurnRule
from tests.helpers import after


def reasons_by_action(game, state, seat=0):
    return {str(each.action): each.reason for each in QwixxBot().rank(game, state, seat)}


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
