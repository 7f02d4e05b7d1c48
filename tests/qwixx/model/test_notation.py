import pytest

from tabletop_rules import NotationError
from tabletop_rules.qwixx import (
    PASS,
    Ask,
    Choice,
    Cross,
    Question,
    Qwixx,
    Roll,
    TurnRule,
    read_action,
)
from tests.helpers import GREEN_5, message, play, qwixx_at

GAME = Qwixx()
START = GAME.initial_state()
ROLL = Roll((3, 4), 2, 5, 1, 6)


@pytest.mark.parametrize(
    ("text", "action"),
    [
        *((t, Cross("R", 7)) for t in ["R7", "r7", "red 7", "7 Red", "7r", " R\u00a07\n", "Ｒ７"]),
        *((t, PASS) for t in ["pass", " PASS ", "ｐａｓｓ"]),
        ("W3 W4 R2 Y5 G1 B6", ROLL),
        ("b6, g1,y5, w3 r2 w4", ROLL),
        ("white 3 white 4 red 2 yellow 5 green 1 blue 6", ROLL),
        ("3 4 2 5 1 6", ROLL),
        ("3,4,2,5,1,6", ROLL),
        ("342516", ROLL),
        ("W4 W3 R2 Y5 G1 B6", Roll((4, 3), 2, 5, 1, 6)),
        ("W3 W4 R7", Roll((3, 4), red=7)),
        ("R1 Y2", Roll((), 1, 2)),
        ("W3", Roll((3,))),
    ],
)
def test_spellings(text, action):
    assert GAME.parse_action(START, text) == action


def test_bare_numbers_leave_out_a_removed_die():
    state = qwixx_at(GAME, f"{GREEN_5} G2", closed=[2])
    assert GAME.parse_action(state, "3 4 2 5 6") == Roll((3, 4), 2, 5, None, 6)
    assert GAME.parse_action(state, "34256") == Roll((3, 4), 2, 5, None, 6)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("R13", "The sheet has no cell R13; its R cells lie between 2 and 12."),
        ("P7", "The sheet has no cell P7; its cells start with R, Y, G or B."),
        ("purple 7", "'purple 7' is not a cell; write a color and a number, as in R7."),
        ("W1 W2 R3 R4", "The red die is given twice; a roll has it once."),
        ("W1 W2 W3", "A third white die is given; a roll has two."),
        ("W1 Q2", "No die is called 'q'; they are W, R, Y, G and B."),
        (
            "7",
            "A cell needs its color, as in R7, and a roll needs 6 numbers "
            "(white, white, red, yellow, green, blue), not 1.",
        ),
        (
            "",
            "'' is not a Qwixx action; write a cell such as R2, a roll such as "
            "W1 W1 R1 Y1 G1 B1, or pass.",
        ),
        (7, "An action's notation is text, not 7."),
    ],
)
def test_text_that_is_no_action(text, expected):
    assert message(NotationError, GAME.parse_action, START, text) == expected


def test_dice_with_other_text_around_them_are_not_read():
    assert "is not a Qwixx action" in message(NotationError, GAME.parse_action, START, "W1 W2 R3!")


def test_a_long_text_is_refused_briefly():
    assert len(message(NotationError, GAME.parse_action, START, "R" + "1" * 10_000)) < 100


class Moves(TurnRule):
    def questions(self, setup):
        yield Question("far", "How far?", ["move 1", "move 2", "move 6"])

    def after_roll(self, turn):
        if turn.is_active:
            yield Ask("far")

    def answers(self, decision):
        return ["move 1", "move 2"]


@pytest.mark.parametrize("text", ["move 3", "3", "left", "mvoe 1", "move 1 move 2", "go 1"])
def test_a_wrong_answer_is_told_the_choices_on_offer(text):
    game = Qwixx(rules=[Moves()])
    asked = play(game, game.initial_state(), "342516")
    said = message(NotationError, game.parse_action, asked, text)
    assert said.startswith(f"{text!r} is not on offer. How far? Try move 1 or move 2.")


@pytest.mark.parametrize("text", ["move 3", "mvoe 1", "3 move", "move"])
def test_text_like_a_choice_is_not_taken_for_a_cell(text):
    said = message(NotationError, read_action, text, choices=[Choice("move 1"), Choice("move 2")])
    assert said.startswith(f"{text!r} is not a choice; try move 1 or move 2.")


def test_a_wrong_cell_is_not_taken_for_a_choice():
    said = message(NotationError, read_action, "red 13", choices=[Choice("red row")])
    assert said.startswith("The sheet has no cell R13")
