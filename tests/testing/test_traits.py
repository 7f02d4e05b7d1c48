"""The kit holds a game to its traits, and to the order of refusals only if it promised that."""

import pytest

from tabletop_rules import IllegalActionError, Outcome, load
from tabletop_rules.bots import RandomBot
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Qwixx
from tabletop_rules.testing import check_game
from tabletop_rules.testing.checks import checks_for
from tests.helpers import SHIPPED, Race, message, wrapper_of
from tests.testing.games import with_traits


def crashing(game, state, seat, rng):
    raise KeyError("oops")


@pytest.mark.parametrize(
    ("players", "traits", "problem"),
    [
        (2, {"chance": False}, "chance is False, but CHANCE acts"),
        (2, {"teams": [[0, 2], [1, 3]]}, "must hold each seat once"),
        (4, {"teams": [[0, 2], [1, 3]]}, "split the team"),
        (3, {"zero_sum": True}, "zero_sum is True, but the winners are"),
        (2, {"bot": "clever"}, "'clever' is not a bot"),
        (2, {"bot": lambda *_: 7}, "in seat 0, chose 7, which is illegal"),
        (2, {"bot": crashing}, "raised KeyError in crashing"),
    ],
)
def test_a_false_trait_is_named(players, traits, problem):
    game = with_traits(Race, 9, players, **traits)
    assert problem in message(AssertionError, check_game, game, max_examples=2)


def test_true_traits_pass():
    assert check_game(with_traits(Race, zero_sum=True, bot=RandomBot()), max_examples=3) is None


def test_a_judge_of_quixo_may_let_one_partner_win_alone():
    def selfish(position):
        return Outcome(winners=[0], reason="mine") if position.state.lines else None

    game = Quixo(size=3, seating=load("quixo-teams").seating, judge=selfish)
    [check] = (check for check in checks_for(game) if check.name == "traits-are-true")
    assert check(game) is None


def is_held_to_the_order(game):
    return "refusals-come-in-order" in [check.name for check in checks_for(game)]


def test_every_shipped_game_is_held_to_the_order_of_refusals():
    assert [name for name in SHIPPED if not is_held_to_the_order(load(name))] == []


def test_a_wrapper_may_refuse_in_its_own_way():
    class Curt(wrapper_of(Qwixx)):
        def apply(self, state, action):
            if action not in self.actions(state):
                raise IllegalActionError("no", "No.")
            return self.game.apply(state, action)

    assert not is_held_to_the_order(Curt())
