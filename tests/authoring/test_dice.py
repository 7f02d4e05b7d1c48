import itertools

import pytest

from tabletop_rules import IllegalActionError, NotationError, OptionError
from tabletop_rules.authoring import Dice, Throw
from tests.authoring.games import FiveDice
from tests.helpers import after, message


def test_indexing_iteration_and_membership_agree():
    dice = Dice(3, 4, kept=[None, 2, None])
    expected = [Throw([a, 2, c]) for a in range(1, 5) for c in range(1, 5)]
    assert list(dice) == [dice[n] for n in range(len(dice))] == expected
    assert (dice[-1], dice[1:3]) == (expected[-1], expected[1:3])
    every = map(Throw, itertools.product(range(6), repeat=3))
    assert [throw for throw in every if throw in dice] == expected


def test_many_dice_are_never_listed():
    dice = Dice(14, 20)
    assert (len(dice), dice[-1]) == (20**14, Throw([20] * 14))
    assert dice[len(dice) // 2] in dice


@pytest.mark.parametrize(
    ("arguments", "keywords", "problem"),
    [
        ([0], {}, "number must be"),
        ([2, 1.5], {}, "sides must be"),
        ([2], {"kept": [1]}, "kept must have 2"),
        ([1], {"kept": [7]}, "on the dice, and 7 is not"),
    ],
)
def test_bad_dice(arguments, keywords, problem):
    assert problem in message(OptionError, Dice, *arguments, **keywords)


@pytest.mark.parametrize("text", ["6 2 6 4 5", "62645", " 6,2, 6 4 5", "66", "6 6"])
def test_a_reroll_is_typed_with_or_without_the_kept_dice(text):
    game = FiveDice()
    state = after(game, "1 2 3 4 5", "reroll ac")
    assert game.parse_action(state, text) == Throw([6, 2, 6, 4, 5])


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("1 2 3", {"problem": "count", "needed": 5, "have": 3}),
        ("7 2 3 4 5", {"problem": "face", "die": 0, "face": 7, "sides": 6}),
        ("1 1 3 4 5", {"problem": "kept", "die": 1, "face": 2}),
    ],
)
def test_a_bad_roll_is_explained(text, details):
    game = FiveDice()
    with pytest.raises(IllegalActionError) as caught:
        after(game, "1 2 3 4 5", "reroll ac", text)
    assert (caught.value.code, caught.value.details) == ("bad-roll", details)


def test_what_is_no_roll_shows_how_to_write_one():
    assert "as in 1 1 1 1 1" in message(NotationError, after, FiveDice(), "one two")
