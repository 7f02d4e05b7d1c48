import os
import signal
import subprocess
import sys

import pytest
from prompt_toolkit.application import Application, create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from tabletop_rules import Record
from tabletop_rules.cli import keyboard
from tabletop_rules.cli.answers import named_answers
from tabletop_rules.cli.line_editor import LineEditor
from tabletop_rules.errors import NotationError

THREE = "play qwixx --name Zoë --name Noor --name Kai --real-dice --save g"
QUICK_WIN = ["a1-c1", "a3-c3", "a1-c1", "a3-c3", "a1-c1"]


def plays():
    return [move for move in Record.open("g").moves if isinstance(move[0], int)]


def is_action(text):
    return text in ("p", "pass", "R7", "G7", "red 7", "reroll red", "reroll red, blue")


@pytest.fixture
def terminal(command, monkeypatch):
    """Run a command whose prompt is the line editor, and press some keys."""

    def call(line, keys):
        with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
            pipe.send_text(keys + "\x04")
            monkeypatch.setattr(keyboard, "_open_prompt", LineEditor)
            return command(line)

    return call


@pytest.mark.parametrize(
    ("line", "answers"),
    [
        ("ann G7, ZOË pass", [(0, "G7"), (3, "pass")]),
        ("Ann Lee red 7,Lee, Jr. p", [(1, "red 7"), (2, "p")]),
        ("G7, 3: p", [(0, "G7"), (3, "p")]),
        ("Zoë reroll red, blue", [(3, "reroll red, blue")]),
        ("zoe G7; ann p", [(3, "G7"), (0, "p")]),
        ("Zoë reroll red, bleu", [(3, "reroll red, bleu")]),
        ("Zoë R7, G7", [(3, "R7, G7")]),
        ("cross G7", []),
    ],
)
def test_a_line_is_split_at_names(line, answers):
    assert named_answers(line, ["Ann", "Ann Lee", "Lee, Jr.", "Zoë"], 0, is_action) == (answers, [])


def test_an_accent_matters_where_it_tells_two_names_apart():
    assert named_answers("zoë p, ZOE G7", ["Zoe", "Zoë"], 0, is_action)[0] == [(1, "p"), (0, "G7")]


@pytest.mark.parametrize(
    ("line", "seats", "complaint"),
    [
        ("Oma R7, Jurgn p, Anna G7", [0, 2], "'Jurgn' is not a player. Did you mean 'Jürgen'?"),
        ("Jurgn p, Oma R7", [0], "'Jurgn' is not a player."),
        ("R7, Jurgn: red 7", [0], "'Jurgn' is not a player."),
        ("Jurgn p", [], "'Jurgn' is not a player."),
        ("Oma R7, Jurgn R13", [0], "'Jurgn' is not a player."),
        ("Oma R7; Old Bob p", [0], "'Old Bob' is not a player; the players are Oma, Jürgen and"),
        ("Oma R7, 3 p", [0], "'3' is not a player;"),
        ("Oma R7, Anna", [0], "Anna: The answer is missing."),
    ],
)
def test_an_unknown_name_is_named_and_the_other_answers_stand(command, line, seats, complaint):
    three = "play qwixx --name Oma --name Jürgen --name Anna --real-dice --save g"
    out = command(three, "342516", line)
    assert [seat for seat, _ in plays()] == seats
    assert complaint in out
    assert "Qwixx action" not in out


@pytest.mark.parametrize(("line", "cause"), [("Kai p", "seat's number"), ("0 p, 0 p", "twice")])
def test_an_unclear_line_is_refused(line, cause):
    with pytest.raises(NotationError, match=cause):
        named_answers(line, ["Kai", "Kai"], 0, is_action)


def test_players_answer_in_any_order_on_one_line(command):
    out = command(THREE, "342516", "kai p, Noor G7", "p", "p", "3,4,2,5,1,6")
    assert plays() == [(2, "pass"), (1, "G7"), (0, "pass"), (0, "pass")]
    assert "Zoë takes a penalty.\n" in out
    assert "Noor rolls W3 W4 R2 Y5 G1 B6.\n" in out


def test_a_refused_answer_leaves_the_others_standing(command):
    out = command(THREE, "342516", "Noor G7, Kai R8, Zoë p")
    assert (plays(), "\nKai: " in out) == ([(1, "G7"), (0, "pass")], True)


def test_no_seat_is_guessed_from_a_wrong_number(command):
    assert "the players are Seat 0 and Seat 1" in command("play qwixx --seed 1", "Seat 5 p")


def test_an_answer_never_slips_into_the_next_phase(command):
    out = command(THREE, "342516", "Zoë p, Noor p", "Kai p, Zoë p")
    assert (len(plays()), "Zoë: No answer is due" in out) == (3, True)


def test_a_move_comes_before_a_name(command):
    out = command(
        "play qwixx --name Kai --name Red --real-dice --save g", "342516", "red 8", "red 7"
    )
    assert (plays(), "Red 8 was not rolled" in out) == ([(0, "R7")], True)


def test_a_bot_is_seated_by_name_and_resumes(command):
    assert "Kai: A bot plays" in command(f"{THREE} --bot kai=auto", "342516", "Kai p")
    command("play --save g --bot Noor=random", "p")
    assert [seat for seat, _ in plays()] == [0, 1, 2]


def test_locks_and_finished_games_are_announced(command):
    rolls = [f"{white}1111" for white in ("11", "12", "13", "14", "15", "66")]
    crosses = ["R2", "R3", "R4", "R5", "R6", "R12"]
    typed = [line for turn in zip(rolls, crosses, "pppppp", strict=True) for line in turn]
    assert "Kai locks the red row." in command("play qwixx --name Kai --real-dice", *typed)
    out = command("play qwixx-challenge --name Kai --seed 1", *"p" * 8)
    assert "[X][X][X][X]" in out.partition("Game 1 is finished: Kai -20.")[2]
    assert "A line is complete" not in out


def test_many_choices_are_listed_on_request(command):
    assert "44 choices, such as" in (out := command("play quixo"))
    assert "b1-a1" not in out
    assert "b1-a1" in command("play quixo", "choices")


def test_a_question_shows_its_prompt_and_p_is_refused_as_a_pass_is(command):
    line = "play qwixx-characters --seed 1"
    out = command(line, "p")
    assert "Keep the dice, or roll some again?" in out
    assert "64 choices, such as keep" in out
    assert out == command(line, "pass")


def test_a_slip_that_ended_the_game_is_undone(command):
    out = command("play quixo -o size=3 --save g", *QUICK_WIN, "undo")
    assert ("A line is complete" in out, len(plays()), Record.open("g").outcome) == (True, 4, None)


def test_an_open_pipe_is_not_waited_for_at_the_end(tmp_path):
    line = [sys.executable, "-m", "tabletop_rules.cli", "play", "quixo", "-o", "size=3"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    with subprocess.Popen(line, cwd=tmp_path, **pipes) as process:
        os.write(process.stdin.fileno(), "\n".join([*QUICK_WIN, ""]).encode())
        assert process.wait(60) == 0


def test_resigning_is_saved_replayed_and_undone(command):
    result = "The game is given up. Zoë wins."
    assert result in command("play quixo --name Zoë --name Kai --save g", "a1-e1", "resign")
    assert result in command("replay g")
    assert result not in command("replay g --move 0")
    command("play --save g", "undo")
    assert (plays(), Record.open("g").outcome) == ([(0, "a1-e1")], None)


def test_names_are_drawn_though_the_record_cannot_keep_them(command):
    Record(game="quixo", meta=["mine"]).save("g")
    assert "Zoë (X) to move" in command("play --save g --name Zoë --name Kai")


def test_three_players_cannot_resign(command):
    out = command(THREE, "342516", "resign")
    assert "two sides" in out
    assert ("Type quit" in out, "end(" in out, Record.open("g").outcome) == (True, False, None)


def test_nobody_resigns_at_the_prompt_for_the_dice(command):
    assert "Enter this first" in command("play qwixx --real-dice", "resign")


def test_replay_lists_the_moves_as_move_counts_them(command):
    command(THREE, "342516", "Noor G7", "p")
    out = command("replay g --moves --move 2")
    assert out.startswith("1. Chance: W3 W4 R2 Y5 G1 B6\n2. Noor: G7\nqwixx: 3 moves")


def test_a_terminal_completes_names_and_choices(terminal):
    terminal(THREE, "342516\rnoor g\t\rpa\t\r")
    assert plays() == [(1, "G7"), (0, "pass")]


def test_three_sheets_fit_a_small_terminal_with_the_news_under_them(terminal):
    out = terminal("play qwixx --name Zoë --name Noor --name Kai --seed 1", "p\rp\rp\rp\r")
    screen = out.split("\n\n")[-2].splitlines()
    assert len(screen) < 24
    assert max(map(len, screen)) <= 80
    assert sum("penalties" in line for line in screen) == 3
    assert "takes a penalty" in " ".join(screen[15:])


def test_a_terminal_offers_undo_at_the_end(terminal):
    terminal("play quixo -o size=3 --save g", "\r".join([*QUICK_WIN, "udno", "undo", ""]))
    assert len(plays()) == 4


@pytest.mark.parametrize("pasted", ["a1-e1\ra5-e5", "a1-e1\r\n\r\n a5-e5\n", "\na1-e1\na5-e5\n"])
def test_each_pasted_line_is_a_move(terminal, pasted):
    terminal("play quixo --save g", f"\x1b[200~{pasted}\x1b[201~\r")
    assert plays() == [(0, "a1-e1"), (1, "a5-e5")]


def test_ctrl_z_suspends(terminal, monkeypatch):
    suspended = []
    monkeypatch.setattr(Application, "suspend_to_background", lambda app: suspended.append(app))
    terminal("play quixo --save g", "a1-\x1ae1\r")
    assert (len(suspended), plays()) == (int(hasattr(signal, "SIGTSTP")), [(0, "a1-e1")])


def test_play_goes_on_after_a_hint_that_fails(command):
    out = command("play quixo --advisor qwixx --save g", "hint", "a1-e1")
    assert ("QwixxBot plays only Qwixx" in out, plays()) == (True, [(0, "a1-e1")])


def test_undo_says_when_a_roll_was_seen(command):
    said = "The roll after it was seen, and will come again."
    assert said not in command("play qwixx -p 1 --seed 1", "p", "undo")
    assert said in command("play qwixx -p 1 --seed 1", "p", "p", "undo")
