import pytest

from tabletop_rules import load
from tabletop_rules.bots import QwixxBot, RandomBot, run_match
from tabletop_rules.qwixx import PASS, Cross, Qwixx
from tests.helpers import GREEN_5, QWIXX_GAMES, RED_5, play, qwixx_at
from tests.players.choosing import choice

QWIXX = Qwixx()


@pytest.mark.slow
def test_qwixx_bots_solitaire_mean():
    assert (
        run_match(Qwixx(players=1), [QwixxBot()], games=200, seed=1).standings[0].mean_score > 105
    )


@pytest.mark.parametrize("games", [1, pytest.param(6, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", QWIXX_GAMES)
def test_qwixx_bot_beats_random_play_at_every_variant(name, games):
    result = run_match(name, [QwixxBot(), RandomBot()], games=games, seed=1)
    assert result.standings[0].wins == games


def test_qwixx_bot_plans_both_crosses_together():
    state = play(QWIXX, QWIXX.initial_state(), "W1 W2 R1 Y6 G1 B1")
    advice = QwixxBot().rank(QWIXX, state, 0)
    assert {each.action for each in advice} == set(QWIXX.actions(state))
    assert [each.cost for each in advice] == sorted(each.cost for each in advice)
    reasons = {str(each.action): each.reason for each in advice}
    assert choice(QwixxBot(), QWIXX, state) == advice[0].action != Cross("R", 3)
    assert reasons["Y3"] == "skips 1 cell; then R2"
    assert reasons["G3"].startswith("skips 9 cells, with the likely 8, 7 and 6")


RICH = f"R2 R3 R4 R5 Y2 Y3 Y4 Y5 {GREEN_5} G7 G6 G5 B12 B11 B10 B9 B8 B7 B6"


NEAR_LOCK = f"{RED_5} {GREEN_5} G2"


@pytest.mark.parametrize("ending", ["immediate", "finish-turn"])
@pytest.mark.parametrize("active", [0, 1])
@pytest.mark.parametrize(("rival", "locks"), [("", True), (RICH, False)])
def test_qwixx_bot_ends_only_a_game_that_it_wins(ending, active, rival, locks):
    game = Qwixx(ending=ending)
    state = play(game, qwixx_at(game, NEAR_LOCK, rival, closed=[2], active=active), "6 6 1 1 1")
    reasons = {each.action: each.reason for each in QwixxBot().rank(game, state, 0)}
    assert (choice(QwixxBot(), game, state) == Cross("R", 12)) == locks
    assert reasons[Cross("R", 12)].endswith("with a win" if locks else "with a loss")


def test_qwixx_bot_takes_a_bad_cross_before_a_losing_fourth_penalty():
    state = play(QWIXX, qwixx_at(QWIXX, penalties=[3]), "W5 W6 R6 Y6 G1 B1", "pass", "pass")
    assert choice(QwixxBot(), QWIXX, state) is not PASS


def test_in_a_series_only_the_last_game_decides():
    series = load("qwixx-challenge", games=2)
    current = QWIXX.dump_state(play(QWIXX, qwixx_at(QWIXX, NEAR_LOCK, closed=[2]), "6 6 1 1 1"))

    def lock(played, banked):
        state = series.load_state({"played": played, "banked": banked, "current": current})
        return next(a.reason for a in QwixxBot().rank(series, state, 0) if str(a.action) == "R12")

    assert lock(0, [0, 0]).endswith("ends the game")
    assert lock(1, [0, 0]).endswith("with a win")
    assert lock(1, [0, 100]).endswith("with a loss")
