"""At one keyboard, a hand is shown only to the person who holds it."""

import pytest

from tabletop_rules import Record
from tests.helpers import registered
from tests.testing.test_secrets import HighCard

PLAY = "play high-card --seed 1 --name Zoë --name Kai --save g"


@pytest.fixture(autouse=True)
def _game():
    with registered("high-card", HighCard):
        yield


def hands():
    """Return each hand as the plain view of its holder writes it."""
    first, second = (text for _, text in Record.open("g").moves[:2])
    return f"cards: [{first}, null]", f"cards: [null, {second}]"


def test_the_keyboard_is_passed_on_before_each_hand(command):
    before, zoes, kais = command(PLAY, "", "stay", "", "raise").split("Pass the keyboard to ")
    assert (zoes[:3], kais[:3]) == ("Zoë", "Kai")
    assert [[hand in part for hand in hands()] for part in (before, zoes, kais)] == [
        [False, False],
        [True, False],
        [False, True],
    ]


def test_no_hand_is_shown_until_enter_is_pressed(command):
    out = command(PLAY, "stay", "show", "quit")
    assert not any(hand in out for hand in hands())
    assert len(Record.open("g").moves) == 2


def test_one_person_keeps_the_keyboard_and_never_sees_the_bots_hand(command):
    out = command(f"{PLAY} --bot Kai=random", "hint", "stay")
    assert ("Pass the keyboard" in out, *(hand in out for hand in hands())) == (False, True, False)


def test_nobody_answers_for_another_seat(command):
    assert "Each player answers at their own prompt" in command(PLAY, "", "Kai stay")


def test_a_seat_is_told_its_own_secret_events_after_the_handover(command):
    class Whispering(HighCard):
        def events(self, state, actor, action, *, viewer=None):
            events = super().events(state, actor, action, viewer=viewer)
            whisper = type(events[0])("whisper", viewer, sentence="Psst, {seat}.")
            return [whisper, *events] if state == ((), ()) and viewer is not None else events

    with registered("whispering", Whispering):
        out = command(PLAY.replace("high-card", "whispering"), "", "stay", "", "show")
    assert [part.count("Psst") for part in out.split("Pass the keyboard to ")] == [0, 1, 1]
