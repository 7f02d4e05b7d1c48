"""QwixxBot plays what rules add to a turn."""

import random

import attrs
import pytest

from tabletop_rules import CHANCE, load
from tabletop_rules.bots import QwixxBot
from tabletop_rules.qwixx import (
    COLORS,
    PASS,
    AddToCounter,
    Ask,
    ColorPhase,
    Counter,
    Cross,
    EndGame,
    ExtraRow,
    Question,
    Qwixx,
    Reroll,
    Rule,
    TurnRule,
)
from tests.helpers import after

COINS = Counter("coins", 9)


class DoubleInExtraRows(Rule):
    def extra_rows(self, setup):
        for color, row in zip(COLORS, setup.layout.cells, strict=True):
            yield ExtraRow(" ".join(f"{color * 2}{cell.number}" for cell in row[:-1]))

    def offers(self, turn):
        for row in turn.sheet.open_rows:
            for last in turn.sheet.crossed_cells(row)[-1:]:
                sums = [turn.white_sum] if turn.white_sum else turn.dice.sums(last.color)
                if last.number in sums:
                    yield Cross(last.color * 2, last.number)

    def score_count(self, tally):
        return tally.crosses + tally.sheet.crosses(tally.row + 4)


@attrs.frozen
class Offer(TurnRule):
    """Offers some effects to each seat at the end of a turn."""

    effects: tuple
    counter: Counter = COINS

    def counters(self, setup):
        yield self.counter

    def questions(self, setup):
        yield Question("offer", "Take it?", ["take", "leave"])

    def after_turn(self, turn):
        yield Ask("offer")

    def after_answer(self, decision):
        return self.effects if decision.answer == "take" else ()


def decisions(game, games):
    """Yield each state, seat and ranking of games that the bot plays."""
    rng = random.Random(1)
    for _ in range(games):
        state = game.initial_state()
        while (seat := game.to_act(state)) is not None:
            if seat is CHANCE:
                state = game.apply(state, rng.choice(game.actions(state)))
                continue
            ranking = QwixxBot().rank(game, state, seat)
            yield state, seat, ranking
            state = game.apply(state, ranking[0].action)


@pytest.mark.parametrize(
    "name", ["bonus-a", "bonus-b", "double-b", "connected-steps", "characters"]
)
def test_every_option_has_a_reason(name):
    game = load(f"qwixx-{name}", players=5 if name == "characters" else 2)
    for state, seat, ranking in decisions(game, 1):
        assert {advice.action for advice in ranking} == set(game.actions_for(state, seat))
        assert all(advice.reason for advice in ranking)


@pytest.mark.parametrize(
    "game",
    [
        load("qwixx-double-a"),
        pytest.param(Qwixx(rules=[DoubleInExtraRows()]), marks=pytest.mark.slow),
    ],
)
def test_it_hardly_ever_passes_up_a_second_cross(game):
    passed = []
    for state, seat, ranking in decisions(game, 3):
        crosses = [advice.action for advice in ranking if advice.action != PASS]
        if any(c.color not in COLORS or state.sheets[seat].is_crossed(c) for c in crosses):
            passed.append(ranking[0].action == PASS)
    assert len(passed) > 30
    assert sum(passed) <= len(passed) / 20


@pytest.mark.parametrize(
    ("roll", "keeps"), [("W3 W4 R3 Y3 G3 B3", False), ("W1 W1 R1 Y1 G1 B1", True)]
)
def test_it_rolls_again_only_what_can_be_bettered(roll, keeps):
    game = load("qwixx-characters", players=1)
    ranking = QwixxBot().rank(game, after(game, roll), 0)
    costs = {str(advice.action): advice.cost for advice in ranking}
    assert (costs["keep"] < 1e-9) == keeps
    assert (costs["keep"] < costs["reroll white1 white2"]) == keeps


def test_it_turns_a_die_to_skip_less():
    game = load("qwixx-characters", players=1, characters=["tina-turner"])
    state = after(game, "W1 W1 R2 Y6 G1 B1", "R2", "R3", "W1 W4 R6 Y6 G1 B1")
    best = QwixxBot().rank(game, state, 0)[0]
    assert str(best.action) == "turn white2"
    assert best.reason.startswith("makes white2 a 3; then ")


@pytest.mark.parametrize(
    ("rule", "best"),
    [
        (Offer((AddToCounter("coins"),), Counter("coins", 9, points=1)), "take"),
        (Offer((AddToCounter("coins"),), Counter("coins", 9, worth=2)), "take"),
        (Offer((AddToCounter("coins"),), Counter("coins", 9, worth=-2)), "leave"),
        (Offer((AddToCounter("coins"),), Counter("coins", 9, worth=-2, shared=True)), "leave"),
        (Offer((Reroll(["yellow"]), ColorPhase())), "take"),
        (Offer((EndGame("stopped"),)), "leave"),
    ],
)
def test_it_weighs_an_offer_by_what_follows(rule, best):
    game = Qwixx(players=1, rules=[rule])
    first, second = QwixxBot().rank(game, after(game, "W1 W1 R1 Y6 G1 B1", "R2", "pass"), 0)
    assert str(first.action) == best
    assert second.cost > 0


def test_it_uses_a_rules_ending_only_to_win():
    game = Qwixx(rules=[Offer((EndGame("stopped"),))])
    moves = ("W1 W1 R1 Y6 G1 B1", "R2", "pass", "pass")
    assert str(QwixxBot().rank(game, after(game, *moves), 0)[0].action) == "take"
    assert str(QwixxBot().rank(game, after(game, *moves, "leave"), 1)[0].action) == "leave"
