import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop_rules import CHANCE, OptionError, UnsupportedError, load, playout
from tabletop_rules.bots import MctsBot, QuixoBot, QwixxBot, RandomBot, run_match
from tabletop_rules.core.generic import actions_for, traits_of, waiting_for
from tabletop_rules.quixo import Quixo, Seating
from tabletop_rules.qwixx import PASS, Cross, Qwixx
from tabletop_rules.testing import reachable_states
from tests.helpers import (
    GAMES,
    GREEN_5,
    QWIXX_GAMES,
    RED_5,
    Race,
    message,
    play,
    quixo_at,
    qwixx_at,
    refusal,
)

QWIXX = Qwixx()


def choice(bot, game, state, seat=0):
    return bot.choose(game, state, seat, random.Random(1))


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=8)
@given(data=st.data())
def test_bots_choose_legally_and_repeatably_for_any_seat_waited_for(name, data):
    game = load(name)
    state = data.draw(reachable_states(game))
    if name in QWIXX_GAMES:
        special = QwixxBot()
    elif isinstance(game, Quixo):
        special = QuixoBot(nodes=300)
    else:
        special = traits_of(game).bot or RandomBot()
    for seat in set(waiting_for(game, state)) - {CHANCE}:
        legal = actions_for(game, state, seat)
        for bot in (RandomBot(), MctsBot(simulations=3), special):
            assert choice(bot, game, state, seat) == choice(bot, game, state, seat) in legal


@pytest.mark.parametrize(
    ("bot", "name"),
    [(RandomBot(), "quixo"), (MctsBot(), "qwixx"), (QwixxBot(), "qwixx"), (QuixoBot(), "quixo")],
)
def test_a_seat_that_is_not_waited_for_is_refused(bot, name):
    game = load(name)
    assert refusal(choice, bot, game, game.initial_state(), 1).startswith("not-your-turn")
    assert "rng must be" in message(OptionError, bot.choose, game, game.initial_state(), 0, None)
    assert refusal(choice, bot, game, playout(game, random.Random(1))).startswith("game-over")


def test_a_specialist_refuses_other_games():
    assert "only Quixo" in message(UnsupportedError, choice, QuixoBot(), Race(), (0, 0, False))
    assert "only Qwixx" in message(UnsupportedError, choice, QwixxBot(), Race(), (0, 0, False))


@pytest.mark.parametrize("make", [MctsBot, QuixoBot])
@pytest.mark.parametrize("seconds", [0, "1", True, float("inf")])
def test_a_bad_budget(make, seconds):
    assert "seconds must be" in message(OptionError, make, seconds=seconds)


@pytest.mark.parametrize("make", [MctsBot, QuixoBot])
def test_a_time_budget_gives_a_legal_move(make):
    game = Quixo()
    assert choice(make(seconds=0.001), game, game.initial_state()) in game.actions(
        game.initial_state()
    )


@pytest.mark.parametrize(
    ("game", "least"),
    [(Race(), 13), (Quixo(size=3), 18), (load("quixo-teams", size=3), 17)],
    ids=repr,
)
def test_mcts_beats_random_play(game, least):
    result = run_match(game, [MctsBot(simulations=100), RandomBot()], games=20, seed=1)
    assert result.standings[0].wins >= least


def test_mcts_plays_solitaire_for_the_score():
    game = Qwixx(players=1)
    assert run_match(game, [MctsBot(simulations=40)], games=3, seed=1).standings[0].mean_score > 25


@pytest.mark.parametrize("game", [Quixo(), Quixo(size=4), load("quixo-teams")], ids=repr)
def test_quixo_bot_never_misses_a_win_or_gives_one_away(game):
    def result(state, seat):
        outcome = game.outcome(state)
        return 0 if outcome is None else 1 if seat in outcome.winners else -1

    def foresight(state, action):
        after = game.apply(state, action)
        replies = (result(game.apply(after, a), state.turn) for a in game.actions(after))
        return result(after, state.turn) or -(-1 in replies)

    rng, seen = random.Random(1), set()
    for _ in range(10):
        states = [game.initial_state()]
        while game.outcome(states[-1]) is None:
            states.append(game.apply(states[-1], rng.choice(game.actions(states[-1]))))
        for state in states[-7:-1]:
            values = {action: foresight(state, action) for action in game.actions(state)}
            seen.add((min(values.values()), max(values.values())))
            for nodes in (1, 1500):
                assert values[choice(QuixoBot(nodes=nodes), game, state, state.turn)] == max(
                    values.values()
                )
    assert {(-1, 0), (-1, 1)} <= seen


def test_quixo_bot_wins_3x3_in_seven_moves_and_plays_other_seatings():
    game = Quixo(size=3, move_limit=7)
    state = game.initial_state()
    while game.outcome(state) is None:
        state = game.apply(state, choice(QuixoBot(nodes=200_000), game, state, state.turn))
    assert game.outcome(state).winners == (0,)
    three = Quixo(seating=Seating("XOZ"))
    state = quixo_at(three, "ZZZZ.", turn=2)
    assert three.outcome(three.apply(state, choice(QuixoBot(), three, state, 2))).winners == (2,)


def test_qwixx_bots_solitaire_mean():
    assert (
        run_match(Qwixx(players=1), [QwixxBot()], games=200, seed=1).standings[0].mean_score > 105
    )


@pytest.mark.parametrize("name", QWIXX_GAMES)
def test_qwixx_bot_beats_random_play_at_every_variant(name):
    assert run_match(name, [QwixxBot(), RandomBot()], games=6, seed=1).standings[0].wins == 6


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


def test_the_quixo_bot_searches_through_an_action_that_a_subclass_adds():
    class Waiting(Quixo):
        def actions(self, state):
            actions = super().actions(state)
            return actions and (*actions, "wait")

        def apply(self, state, action):
            return state if action == "wait" else super().apply(state, action)

    game = Waiting(size=3)
    state = game.initial_state()
    assert QuixoBot(nodes=1).choose(game, state, 0, random.Random(1)) in game.actions(state)


def test_more_seconds_than_a_float_holds():
    assert "a huge number" in message(OptionError, QuixoBot, seconds=10**400)
