import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop_rules import CHANCE, OptionError, UnsupportedError, load, playout
from tabletop_rules.bots import MctsBot, QuixoBot, QwixxBot, RandomBot
from tabletop_rules.core.generic import actions_for, traits_of, waiting_for
from tabletop_rules.quixo import Quixo
from tabletop_rules.testing import reachable_states
from tests.effort import effort
from tests.helpers import GAMES, QWIXX_GAMES, Race, message, refusal
from tests.players.choosing import choice


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=effort(quick=2, thorough=8))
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
