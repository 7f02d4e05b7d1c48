"""Three people keep score at one keyboard, with little typing."""

import pytest

from tests.cli.running import moves

NAMES = ["Zoë", "Mary Ann", "Kai"]
PLAY = ["play", "qwixx", "--real-dice", "--save", "g", *(f"--name={name}" for name in NAMES)]


@pytest.mark.parametrize(
    ("line", "answers"),
    [
        ("rest", ["pass"] * 3),
        ("Kai R7, rest", ["R7", "pass", "pass"]),
        ("G7 REST", ["G7", "pass", "pass"]),
        ("Kai R9, rest", ["pass", "pass"]),
        ("Zoe Y7, Kia R7, rest", ["Y7"]),
    ],
)
def test_one_word_passes_for_those_who_have_not_answered(command, line, answers):
    command(PLAY, "342516", line)
    assert moves("g")[1:] == answers


def test_a_named_undo_takes_back_that_players_answer_alone(command):
    out = command(PLAY, "342516", "mary ann R7, Kai G7", "Mary  Ann: undo", "Zoë undo")
    assert ("Took back Mary Ann's R7." in out, moves("g")[1:]) == (True, ["G7"])
    assert "You have played nothing" in out
    out = command("play --save g", "undo", "undo")
    assert "Took back Kai's G7." in out
    assert "Took back the roll W3 W4 R2 Y5 G1 B6." in out


def test_a_named_hint_is_for_that_player(command):
    def hints(*lines):
        out = command([word for word in PLAY if word not in ("--save", "g")], "112516", *lines)
        return out.partition("Hint from")[2].partition("Zoë>")[0], out

    assert "then" in hints("hint")[0]
    theirs, _ = hints("Mary Ann hint")
    assert ("1. R2" in theirs or "1. Y2" in theirs, "then" in theirs) == (True, False)
    assert "No answer is due from Kai." in hints("Kai p", "Kai hint")[1]


@pytest.mark.parametrize(("rows", "order"), [(24, NAMES), (15, ["Mary Ann", "Kai", "Zoë"])])
def test_sheets_keep_their_order_if_they_fit(command, monkeypatch, rows, order):
    monkeypatch.setenv("LINES", str(rows))
    last_picture = command(PLAY, "342516").rpartition("Dice>")[2]
    headings = [line for line in last_picture.splitlines() if "penalties" in line]
    assert [line.partition(":")[0].removesuffix(" (active)") for line in headings] == order


def test_the_roll_prompt_shows_the_short_form(command):
    assert "as in: 342516 for W3 W4 R2 Y5 G1 B6\n" in command(PLAY)
