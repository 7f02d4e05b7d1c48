"""What a bot is given for its turn."""

import random

from tabletop_rules import load
from tabletop_rules.bots import RandomBot
from tabletop_rules.players.basic import take_turn
from tests.concealed import Deal, Guess


class Spy:
    def __init__(self):
        self.given = []

    def choose(self, game, state, seat, rng):
        self.given.append((state, rng))
        return RandomBot().choose(game, state, seat, rng)


def test_a_bot_gets_neither_the_deal_nor_the_hosts_generator():
    given = set()
    for card in (1, 2, 3):
        spy, rng = Spy(), random.Random(1)
        _, after = take_turn(spy, Guess(), Deal((0, card)), 0, rng, [])
        [(state, lent)] = spy.given
        assert after.hands == (0, card)
        assert lent is not rng
        given.add((state, lent.getstate(), rng.getstate()))
    assert len(given) == 1


def test_a_game_that_hides_nothing_gives_a_bot_its_own_state_and_generator():
    game, spy, rng = load("quixo"), Spy(), random.Random(1)
    action, _ = take_turn(spy, game, game.initial_state(), 0, rng, [])
    assert spy.given == [(game.initial_state(), rng)]
    assert action == random.Random(1).choice(game.actions(game.initial_state()))
