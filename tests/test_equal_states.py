"""Equal values behave alike, and a game answers only for states that it could have."""

import copy
import random

import pytest

from tabletop_rules import Outcome, load, playout
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Counter, Qwixx, Rule, Series
from tests.helpers import GREEN_5, RED_5, assert_refused, pickled, play, quixo_at, qwixx_at


@pytest.mark.parametrize("base", [None, "qwixx-challenge"])
@pytest.mark.parametrize("copied", ["state", "game"])
@pytest.mark.parametrize("duplicate", [pickled, copy.deepcopy])
def test_a_swap_is_spent_on_a_copied_state_or_game(duplicate, copied, base):
    game = load(base, base="qwixx-x-change") if base else load("qwixx-x-change")
    state = play(game, game.initial_state(), "3 4 1 1 1 1")
    game, state = (duplicate(game), state) if copied == "game" else (game, duplicate(state))
    assert play(game, state, "R4").sheets[0].counters["swaps"] == 4


def test_a_swap_is_spent_in_a_second_equal_game():
    first, second = load("qwixx-x-change"), load("qwixx-x-change")
    state = play(first, first.initial_state(), "3 4 1 1 1 1")
    assert play(second, state, "R4").sheets[0].counters["swaps"] == 4


class ScoresBySeat(Rule):
    def score_count(self, tally):
        return tally.seat


class ScoresByPlayers(Rule):
    def counters(self, setup):
        yield Counter("company", 1, start=1, points=setup.players)


def test_sheets_that_score_differently_are_not_equal():
    first, second = Qwixx(rules=[ScoresBySeat()]).initial_state().sheets
    assert (first.score, second.score, first == second) == (0, 4, False)
    two, three = (Qwixx(players=n, rules=[ScoresByPlayers()]).initial_state() for n in (2, 3))
    assert two.sheets[0] != three.sheets[0]


def test_without_rules_the_seat_makes_no_difference():
    assert len({*Qwixx(players=3).initial_state().sheets, *Qwixx().initial_state().sheets}) == 1


def test_a_state_of_other_players_or_another_sheet():
    for other in (Qwixx(players=5), load("qwixx-longo"), load("qwixx-x-change")):
        assert_refused(Qwixx(), playout(other, random.Random(1)))
        assert_refused(Series(Qwixx()), Series(other).initial_state())
    for other in (Quixo(size=4), load("quixo-teams")):
        assert_refused(Quixo(), other.initial_state())


def test_a_turn_that_this_ending_would_not_play_out():
    game = Qwixx()
    state = qwixx_at(game, RED_5, f"{GREEN_5} G2", closed=[2])
    state = play(game, state, "6 6 1 1 1", "R12")
    assert play(Qwixx(ending="immediate"), state, "pass").phase == "over"
    assert_refused(Qwixx(ending="immediate"), play(game, state, "pass"))


def test_a_finished_series_in_a_longer_one():
    state = playout(Series(Qwixx(), games=1), random.Random(1))
    assert_refused(Series(Qwixx(), games=3), state)


def test_a_move_count_that_this_game_could_not_have():
    state = quixo_at(Quixo(move_limit=100), moves=20)
    assert_refused(Quixo(move_limit=10), state)
    assert_refused(Quixo(), state)


def test_each_move_limit_gives_its_own_verdict():
    short, long = Quixo(move_limit=20), Quixo(move_limit=100)
    assert short.outcome(quixo_at(long, moves=20)).reason == "move-limit"
    assert short.actions(quixo_at(long, moves=20)) == ()
    assert long.outcome(quixo_at(short, moves=20)) is None
    assert long.dump_state(play(long, quixo_at(short, moves=20), "a1-e1"))["moves"] == 21


def test_each_judge_gives_its_own_verdict():
    plain = Quixo()
    endless = Quixo(judge=lambda position: None)
    misere = Quixo(judge=lambda position: Outcome(winners=position.opponents, reason="own-line"))
    won = quixo_at(plain, "XXXXX", turn=1)
    assert (misere.outcome(won).winners, endless.to_act(won)) == ((1,), 1)
    assert "(O) to move" in endless.render_text(won)
    assert plain.outcome(pickled(quixo_at(endless, "XXXXX", turn=1))).winners == (0,)
