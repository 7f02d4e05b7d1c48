import random
import tracemalloc

import pytest

from tabletop_rules import CHANCE, IllegalActionError, NotationError, OptionError, Table
from tabletop_rules.authoring import Dice, Reroll, Throw, Weighted, rerolls
from tabletop_rules.authoring.dice import read_throw
from tabletop_rules.bots import MctsBot, run_match
from tabletop_rules.testing import check_game
from tests.authoring.games import FiveDice
from tests.authoring.weighted_game import BETS, Bet
from tests.helpers import message


def test_it_is_the_list_that_it_stands_for():
    weighted, listed = Weighted({"a": 2, "b": 0, "c": 1, "d": 3}), list("aacddd")
    assert [weighted[n] for n in range(-6, 6)] == listed * 2
    assert (list(weighted), weighted[1:4], weighted.count("d")) == (listed, listed[1:4], 3)
    assert ["a" in weighted, "b" in weighted, [] in weighted] == [True, False, False]
    assert weighted == Weighted({"a": 2, "c": 1, "d": 3}) != Weighted({"c": 1, "a": 2, "d": 3})
    with pytest.raises(IndexError):
        weighted[6]


@pytest.mark.parametrize("weights", [["a"], {"a": 0.5}, {"a": -1}, {"a": True}])
def test_bad_weights(weights):
    assert "weight" in message(OptionError, Weighted, weights)


@pytest.mark.parametrize(("game", "likeliest", "chance"), BETS)
def test_tables_matches_and_searches_get_the_odds(game, likeliest, chance):
    check_game(game, max_examples=3)
    bet = f"on {likeliest}"
    assert MctsBot().choose(game, (), 0, random.Random(1)) == bet
    wins = run_match(game, [lambda *_: bet], games=600, seed=1).by_seat[0].win_rate
    rolled = [Table(game, seed=seed).play(0, bet)[-1][1] for seed in range(600)]
    share = list(map(str, rolled)).count(likeliest) / 600
    assert (wins, share) == pytest.approx((chance, chance), abs=0.05)


def test_huge_weights_cost_no_memory_and_are_named_once():
    table = Table(Bet(Weighted({"miss": 10**15, "hit": 1})), manual_dice=True)
    tracemalloc.start()
    table.play(0, "on hit")
    refusal = message(NotationError, table.play, CHANCE, "?")
    table.play(CHANCE, "HIT")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (refusal.endswith("Try miss or hit."), table.outcome.winners) == (True, (0,))
    assert peak < 1_000_000


def test_dice_with_their_own_faces():
    dice = Dice(2, faces=(0, -1, 0, 12), kept=[0, None])
    assert (dice.sides, len(dice), len(dice.distinct)) == (4, 4, 3)
    assert [read_throw(dice, text) for text in ("-1", "0,12")] == [Throw([0, -1]), Throw([0, 12])]
    game = BETS[2][0]
    assert "faces are -1 and 0" in message(IllegalActionError, game.apply, ("x",), Throw([1, 0]))
    for arguments in ({"faces": "ab"}, {"faces": [0.5]}, {"faces": [1], "sides": 8}):
        assert "faces" in message(OptionError, Dice, 1, **arguments)


def test_rerolls_in_another_order_are_suggested():
    assert (len(rerolls(5)), rerolls(2)[-1]) == (31, Reroll((0, 1)))
    table = Table(FiveDice(), seed=1)
    assert "Did you mean 'reroll a c'?" in message(NotationError, table.play, 0, "reroll c a")
