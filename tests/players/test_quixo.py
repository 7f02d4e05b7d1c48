import random

import pytest

from tabletop_rules import OptionError, load
from tabletop_rules.bots import QuixoBot
from tabletop_rules.quixo import Quixo, Seating
from tests.helpers import message, quixo_at
from tests.players.choosing import choice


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


def test_more_seconds_than_a_float_holds():
    assert "a huge number" in message(OptionError, QuixoBot, seconds=10**400)
