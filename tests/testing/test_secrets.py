"""The kit catches each way in which a game can give a secret away."""

import pytest

from tabletop_rules.testing import check_game
from tests.concealed import Boxes, LoudShowdown, Showdown
from tests.helpers import message
from tests.testing.games import HighCard


def test_a_game_that_keeps_its_secrets_passes():
    assert check_game(HighCard()) is None


@pytest.mark.parametrize(
    ("leak", "law", "what"),
    [
        ("actions", "redeals-show-nothing", "legal actions"),
        ("view", "redeals-show-nothing", "the view"),
        ("spectator", "redeals-show-nothing", "spectator's view"),
        ("observation", "redeals-show-nothing", "observation"),
        ("text", "redeals-show-nothing", "the text"),
        ("picture", "redeals-show-nothing", "the picture"),
        ("refusals", "redeals-show-nothing", "refusals"),
        ("details", "redeals-show-nothing", "refusals"),
        ("events", "events-show-nothing", "give away"),
        ("sentence", "events-show-nothing", "give away"),
        ("bets", "events-show-nothing", "give away"),
        ("redeal", "redeals-draw-anew", "the real state"),
    ],
)
def test_a_leak_is_caught(leak, law, what):
    report = message(AssertionError, check_game, HighCard(leak))
    assert f"breaks the law '{law}'" in report
    assert what in report


@pytest.mark.parametrize(
    ("claims", "what"), [("always", "a redeal changes"), ("if empty", "a secret decides")]
)
def test_a_false_claim_that_a_play_shows_nothing_is_caught(claims, what):
    check_game(Boxes(), max_examples=3)
    report = message(AssertionError, check_game, Boxes(claims))
    assert ("'harmless-plays-show-nothing'" in report, what in report) == (True, True)


def test_an_event_that_tells_a_sealed_choice_is_caught():
    check_game(Showdown())
    assert "'events-show-nothing'" in message(AssertionError, check_game, LoudShowdown())
