"""At one keyboard, a hand is shown only to the person who holds it."""

import pytest

from tabletop_rules import Record, Table
from tests.helpers import registered
from tests.testing.games import HighCard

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


CARDS = "play qwixx-cards --seed 1 --name Zoë --name Kai --bot Kai=random --save g"


def test_undo_says_that_a_card_was_seen(command):
    said = "Took back Zoë's take first. That may have shown something hidden to Zoë."
    assert said in " ".join(command(CARDS, "take first", "undo").split())
    command("play --save g", "take first")
    assert said in " ".join(command("play --save g", "undo").split())


def test_undo_says_who_saw_a_card_that_was_played(command):
    two = "play qwixx-cards --seed 1 --name Zoë --name Kai --save g"
    command(two, "", "take first", "p", "", "p")
    card = Table.resume(Record.open("g")).actions(0)[0]
    assert "hidden to Kai." in command("play --save g", "", str(card), "undo")


def test_undo_does_not_name_a_play_that_may_be_secret(command):
    assert "Took back Zoë's last play." in command(PLAY, "", "stay", "", "undo")
