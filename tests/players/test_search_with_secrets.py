import random

import attrs
import pytest

from tabletop_rules import Outcome
from tabletop_rules.bots import MctsBot, run_match
from tests.concealed import Deal, Guess, Peeker


@pytest.mark.parametrize(
    "bot",
    [Peeker(), pytest.param(MctsBot(simulations=20), marks=pytest.mark.slow)],
    ids=["peeker", "mcts"],
)
def test_guessing_in_a_match_is_at_chance_level(bot):
    result = run_match(Guess(), [bot], games=300, seed=1)
    assert 75 <= result.by_seat[0].wins <= 125


@pytest.mark.parametrize("seed", range(10))
def test_mcts_given_the_true_state_plays_the_same_whatever_is_hidden(seed):
    bot, game = MctsBot(simulations=30), Guess(cards=5, peeks=1)
    choices = {bot.choose(game, Deal((0, card)), 0, random.Random(seed)) for card in (1, 2, 3, 4)}
    assert len(choices) == 1


def test_mcts_takes_a_win_that_it_can_deduce():
    state = Deal((0, 2), seen=((1, 3), (1, 3)))
    for seed in range(5):
        chosen = MctsBot(simulations=1).choose(Guess(peeks=2), state, 0, random.Random(seed))
        assert chosen == "guess 2"


class Solo(Guess):
    """Seat 0 keeps the turn after a peek."""

    def apply(self, state, action):
        return attrs.evolve(super().apply(state, action), turn=0)


class Costly(Solo):
    """A right guess after a peek only draws."""

    def outcome(self, state):
        if state.winner == 0 and state.seen[0]:
            return Outcome(winners=[], reason="peeked")
        return super().outcome(state)


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_mcts_values_a_peek_by_what_it_will_see_and_no_more(seed):
    def choice(game):
        return MctsBot(simulations=1000).choose(game, Deal((0, 1)), 0, random.Random(seed))

    # A guess is worth 1/2 now and 1 after the peek, but only to a search that reads the card.
    assert choice(Solo(cards=3, peeks=1)) == "peek"
    # A guess is worth 1/3 now and 1/4 after the peek, or 1/2 to a search that sees the other hand.
    assert choice(Costly(cards=4, peeks=1)) != "peek"
