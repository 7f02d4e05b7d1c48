import pickle

import pytest

from tabletop_rules import OptionError, load
from tabletop_rules.bots import QwixxBot, RandomBot, run_match
from tabletop_rules.qwixx import Layout, Qwixx
from tests.helpers import message, play, qwixx_at

STRATEGIES = list(QwixxBot().weights)


def costs(game, sheet, roll, **weights):
    """Return what each option costs seat 1, which has no color phase to plan."""
    state = play(game, qwixx_at(game, "", sheet), roll)
    ranked = QwixxBot(weights=weights).rank(game, state, 1)
    return {str(advice.action): advice.cost for advice in ranked}


def test_without_avoid_gaps_a_skipped_cell_costs_nothing():
    usual = costs(Qwixx(), "", "1 2 1 1 1 1")
    assert usual["G3"] > usual["R3"] + 5
    off = costs(Qwixx(), "", "1 2 1 1 1 1", avoid_gaps=0)
    assert off["G3"] == pytest.approx(off["R3"])


def test_without_many_crosses_a_cross_is_worth_the_same_in_every_row():
    position = (Qwixx(), "R2 R3 R4 R5 Y5", "3 3 1 1 1 1")
    usual = costs(*position, race_to_lock=0)
    assert usual["Y6"] > usual["R6"] + 1
    off = costs(*position, race_to_lock=0, many_crosses=0)
    assert off["Y6"] == pytest.approx(off["R6"])


def test_without_likely_sums_every_skipped_cell_costs_the_same():
    layout = Layout(["R7 R4 R5 R6 R2 R3 R12", "Y2 Y4 Y5 Y6 Y7 Y3 Y12"], crosses_to_lock=2)
    position = (Qwixx(layout=layout), "", "2 2 1 1")
    usual = costs(*position)
    assert usual["R4"] > usual["Y4"] + 1
    off = costs(*position, likely_sums=0)
    assert off["R4"] == pytest.approx(off["Y4"])


def test_without_race_to_lock_it_does_not_matter_how_near_a_lock_is():
    near, far = (Qwixx(layout=Layout(Qwixx().layout.rows, crosses_to_lock=n)) for n in (5, 9))
    position = ("R2 R3 R4 R8", "5 5 1 1 1 1")
    assert costs(near, *position) != pytest.approx(costs(far, *position))
    assert costs(near, *position, race_to_lock=0) == costs(far, *position, race_to_lock=0)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_weights_count_in_games_with_rules(strategy):
    position = (load("qwixx-connected-steps"), "R2 R3 R4", "3 3 1 1 1 1")
    assert costs(*position, **{strategy: 0}) != pytest.approx(costs(*position))


def test_a_bot_with_weights_is_a_value():
    given = {"likely_sums": 0.5, "race_to_lock": 0}
    bot = QwixxBot(weights=given)
    given.clear()
    assert bot.weights == {
        "race_to_lock": 0,
        "many_crosses": 1,
        "avoid_gaps": 1,
        "likely_sums": 0.5,
    }
    assert repr(bot) == "QwixxBot(weights={'race_to_lock': 0.0, 'likely_sums': 0.5})"
    assert len({bot, pickle.loads(pickle.dumps(bot)), QwixxBot(weights=bot.weights)}) == 1
    assert bot != QwixxBot() == QwixxBot(weights=dict.fromkeys(STRATEGIES, 1))
    assert repr(QwixxBot()) == "QwixxBot()"


def test_results_name_the_weights():
    bots = [QwixxBot(), QwixxBot(weights={"avoid_gaps": 0}), RandomBot()]
    result = run_match(Qwixx(players=3), bots, games=1, seed=1)
    names = [standing.name for standing in result.standings]
    assert names == ["QwixxBot", "QwixxBot(avoid_gaps=0)", "RandomBot"]


@pytest.mark.parametrize("weight", [-1, 11, 10**400, float("nan"), float("inf"), True, "1", None])
def test_a_bad_weight(weight):
    said = message(OptionError, QwixxBot, weights={"avoid_gaps": weight})
    assert "avoid_gaps must be a number from 0 to 10" in said


def test_bad_weights():
    assert "'avoid_gaps' and" in message(OptionError, QwixxBot, weights={"gaps": 1})
    assert "must be a dict" in message(OptionError, QwixxBot, weights=[1, 1, 1, 1])
