import json
import os
import re
import signal
import subprocess
from xml.etree import ElementTree

import attrs
import pytest

from tabletop_rules import Record, Table
from tabletop_rules.bots import QwixxBot, RandomBot, run_match
from tests.cli.running import COMMAND, FINISHED, moves
from tests.helpers import GAMES, Race, registered
from tests.testing.games import Lenient


def test_demo_plays_both_games(command):
    out = command("demo --seed 1")
    assert (out.count(" wins"), "penalties [" in out, "a  b  c  d  e" in out) == (2, True, True)


def test_list_shows_summaries_options_and_distributions(command):
    out = command("list")
    assert all(f"{name} (" in out for name in GAMES)
    assert (
        "qwixx-longo (tabletop-rules)\n  Qwixx with eight-sided dice and rows to 16.\n"
        '  options: players=2 first_player=0 ending="finish-turn" lucky_numbers=null\n'
    ) in out
    assert " layout=<JSON>" in out
    assert " seating=<JSON>" in out
    assert max(map(len, out.splitlines())) <= 80


def test_list_speaks_to_players(command):
    assert "`" not in command("list")


def test_list_shows_all_of_a_summary_that_takes_two_lines(command):
    def race():
        """Run to the goal,
        and get there first.

        More for authors.
        """
        return Race(4)

    with registered("race", race):
        assert "  Run to the goal, and get there first.\n  options" in command("list")


def test_list_shows_an_option_whose_default_is_a_tuple(command):
    with registered("race", lambda goals=(4, 9): Race(goals[0])):
        assert "options: goals=[4, 9]\n" in command("list")


@pytest.mark.parametrize("columns", ["0", "00", "²"])
@pytest.mark.parametrize("line", ["list", "play quixo", "match quixo random --games 1 --seed 1"])
def test_a_width_that_makes_no_sense_is_ignored(command, monkeypatch, line, columns):
    monkeypatch.delenv("COLUMNS")
    usual = command(line)
    monkeypatch.setenv("COLUMNS", columns)
    assert command(line) == usual


def test_a_stray_end_of_file_is_an_error_and_no_interrupt(command):
    class Truncated(Race):
        def initial_state(self):
            raise EOFError("Ran out of input")

    with registered("truncated", Truncated):
        line = command("play truncated", fails=True)
    assert "EOFError in initial_state" in line
    assert line.endswith("Ran out of input\n")


def test_help_and_version(command):
    assert "replay" in command("")
    assert command("--version") == "tabletop-rules 0.4.0\n"


def test_check(command):
    with registered("race", Race), registered("lenient", Lenient):
        assert "race keeps all 14 laws.\nCovered 20 games" in command("check race -o goal=4")
        assert "unlisted-actions-are-refused" in command("check lenient", fails=True)


def test_a_plugins_bug_is_one_line_that_points_at_it_and_blames_no_bot(command):
    class Buggy(Race):
        def actions(self, state):
            return super().actions(state) if state[2] else {}["oops"]

    with registered("buggy", Buggy):
        for line in ("play buggy", "match buggy random"):
            assert command(line, fails=True).startswith(
                "tabletop-rules: KeyError in actions (test_"
            )


def test_a_typo_or_illegal_move_is_explained_and_asked_again(command, tmp_path):
    typed = ["a1-c1", "hello", "b2-b3", "", "help", "c1-a1", "a3-c3", "undo", "hint", "show"]
    out = command(
        "play quixo -o size=3 --name [b]Zoë --name Kai", *typed, "a3 c3", "a1c1", "a3c3", "a1c1"
    )
    for expected in ("'hello' is not", "b2 is an inner", "c1 shows X", "'s a3-c3.", "Try "):
        assert expected in out
    assert "20 choices, such as a1-c1, " in out
    assert out.endswith("A line is complete. [b]Zoë wins.\n")
    assert list(tmp_path.iterdir()) == []


def test_one_example_of_a_teams_choices_points_at_the_partner(command):
    assert ":partner" in command("play quixo-teams")


def test_end_of_input_loses_nothing(command):
    assert "Saved" not in command("play qwixx", "quit")
    assert "--save quixo-1.json" in command("play quixo", "a1-e1")
    assert "--save quixo-2.json" in command("play quixo", "a1-a5", "quit")
    command("play --save quixo-1.json", "a5-e5")
    assert (moves("quixo-1.json"), moves("quixo-2.json")) == (["a1-e1", "a5-e5"], ["a1-a5"])


@pytest.mark.parametrize(
    "stop",
    [
        signal.SIGINT,
        pytest.param(signal.SIGTERM, marks=pytest.mark.slow),
        pytest.param(signal.SIGHUP, marks=pytest.mark.slow),
    ],
)
def test_an_interrupt_loses_nothing(tmp_path, stop):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A child would inherit a signal that `&` or `nohup` ignores, but it inherits no handler.
    before = signal.signal(stop, signal.default_int_handler)
    try:
        process = subprocess.Popen([*COMMAND, "play", "quixo"], cwd=tmp_path, **pipes)
    finally:
        signal.signal(stop, before)
    with process:
        process.stdin.write(b"a1-e1\n")
        process.stdin.flush()
        assert any(b"(O) to move" in line for line in process.stdout)
        process.send_signal(stop)
        assert (process.wait(30), process.stderr.read()) == (130, b"")
    assert moves(tmp_path / "quixo-1.json") == ["a1-e1"]


def test_a_resumed_game_goes_on_as_if_unbroken(command):
    start = "play qwixx -p 3 --seed 4 --bot 1=auto --bot 2=random --save"
    command(f"{start} whole.json", *["pass"] * 6)
    assert "--save parts.json --seed 4" in command(f"{start} parts.json", "pass")
    command("play --save parts.json --seed 4", *["pass"] * 5)
    assert Record.open("parts.json") == Record.open("whole.json")


def test_real_dice_are_remembered_and_hints_have_reasons(command):
    assert "The roll lacks blue" in command(
        "play qwixx --real-dice --save g", "W1 W1 R2 Y5 G1", "hint"
    )
    out = command("play qwixx --save g --advisor qwixx", "1 1 2 6 3 3", "hint")
    assert "Hint from QwixxBot:\n1. R2: skips nothing; then R3" in out


def test_undo_takes_back_the_bots_replies_too(command):
    out = command("play quixo --seed 1 --bot 0=random --save g", "undo", "a3-e3", "undo")
    assert "Nothing has been played" in out
    assert ("Took back Seat 1's a3-e3." in out, len(moves("g"))) == (True, 1)


def test_the_perfect_bot_plays_and_advises(command):
    assert "Seat 0 wins" in command("play quixo -o size=3 --bot 0=perfect --bot 1=auto")
    assert ": wins in 7\n" in command("play quixo -o size=3 --advisor perfect", "hint")
    assert "perfect " in command("match quixo perfect random -o size=3 --games 4")


@pytest.mark.slow
def test_the_perfect_advisor_prices_each_choice(command):
    out = command("play qwixx -p 1 --real-dice --advisor perfect", "1 1 2 6 3 3", "hint")
    assert ("R2: best" in out, "pass: costs " in out) == (True, True)


def test_a_save_that_starts_to_fail_is_made_elsewhere(command, monkeypatch):
    replace = os.replace

    def full_disk(draft, path):
        if path.name == "g" and path.exists():
            raise OSError(28, "No space left on device")
        replace(draft, path)

    monkeypatch.setattr(os, "replace", full_disk)
    assert "Cannot save to g: No space" in command("play quixo --save g", "a1-e1")
    assert moves("quixo-1.json") == ["a1-e1"]


def test_a_file_that_holds_something_else_is_not_overwritten(command, tmp_path):
    Table("quixo", meta={"tabletop-rules play": {"bots": ["1=os:getcwd"]}}).record.save("g")
    (tmp_path / "notes").write_text("my notes")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert "holds another game" in command("play qwixx --save g", fails=True)
    assert "holds another game" in command("play quixo -o size=4 --save g", fails=True)
    assert "name it again with --bot" in command("play --save g", fails=True)
    assert "not JSON" in command("play quixo --save notes", fails=True)
    assert "is the record itself" in command("replay g --svg g", fails=True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_game_with_only_the_six_members(command):
    with registered("race", Race):
        assert "Game over: goal." in command("play race --bot 1=auto --save g", "hint", *["1"] * 9)
        assert "Game over: goal." in command("replay g")
        assert "cannot be drawn" in command("replay g --svg -", fails=True)


def test_every_move_of_chance_is_announced(command):
    with registered("race", Race):
        out = command("play race --bot 1=random --seed 1 --save g", *["1"] * 9)
    tosses = [f"Chance plays {text}" for text in moves("g") if text in ("heads", "tails")]
    assert re.findall(r"Chance plays \w+", out) == tosses != []


def test_the_chance_of_a_game_with_secrets_is_not_announced(command):
    class Secret(Race):
        def redeal(self, state, seat, rng):
            return state

    with registered("secret", Secret):
        assert "Chance" not in command("play secret", *["1"] * 9)


class Shuttle(Race):
    """Goes back and forth between two positions, for as long as the players choose 1."""

    def initial_state(self):
        return (0, 0, False)

    def apply(self, state, action):
        return (0 if action == 1 else self.goal, 1 - state[1], False)


def test_only_a_game_between_bots_is_cut_off(command, tmp_path):
    (tmp_path / "my_shuttler.py").write_text(
        "class Bot:\n    left = 30\n    def choose(self, *_):\n"
        "        self.left -= 1\n        return 1 if self.left else 2\n"
    )
    line = "play shuttle --bot 1=my_shuttler:Bot --save"
    with registered("shuttle", Shuttle):
        assert "Cut off" in command(f"{line} bots --bot 0=my_shuttler:Bot")
        assert "Cut off" not in command(f"{line} person", *["1"] * 20)
    assert (len(moves("bots")), len(moves("person"))) == (11, 40)


def test_replay(command, tmp_path):
    assert " wins." in command(["replay", FINISHED])
    assert "After move 0:\n\n5  .  .  .  .  .\n" in command(["replay", FINISHED, "--move", "0"])
    assert "(O) to move" in command(["replay", FINISHED, "--move", "1"])
    command(["replay", FINISHED, "--svg", "end.svg"])
    piped = ElementTree.fromstring(command(["replay", FINISHED, "--svg", "-"]))
    assert list(piped.itertext()) == list(ElementTree.parse("end.svg").getroot().itertext())
    Record(game="quixo", moves=[(0, "a1-e1"), (1, "e1\x1b[2J")]).save("bad")
    assert "Move 2 (" in command("replay bad --move 1", fails=True)


def test_match_as_a_table_and_as_json(command):
    lines = command("match qwixx qwixx random --games 4 --seed 1").splitlines()
    assert (lines[2].split()[:4], lines[-1]) == (
        ["QwixxBot", "4", "0", "0"],
        "4 games, 0 cut off. Seed 1.",
    )
    result = run_match("qwixx", [QwixxBot(), RandomBot()], games=4, seed=1)
    printed = json.loads(command("match qwixx qwixx random --games 4 --seed 1 --json"))
    assert printed == json.loads(json.dumps(attrs.asdict(result)))


def test_match_takes_the_users_own_bot(command, tmp_path):
    (tmp_path / "my_passer.py").write_text(
        "class Passer:\n    name = '[red]mine'\n"
        "    def choose(self, game, state, seat, rng): return game.actions(state)[-1]\n"
        "ready = Passer()\n"
    )
    out = command("match qwixx my_passer:Passer my_passer:ready --games 2 --workers 2")
    assert "[red]mine 2" in out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("dance", "No such command"),
        ("play", "Give a game's NAME"),
        ("play qwix", "Did you mean 'qwixx'?"),
        ("play qwixx --seed x", "--seed"),
        ("play qwixx -o players", "KEY=VALUE"),
        ("play qwixx -p 3 -o players=3", "given twice"),
        ("play qwixx -o ending=soon", "ending must be"),
        ("play qwixx -p 2 --name Zoë", "names must be"),
        ("play qwixx --bot Kai=auto", "'Kai' is not one of the players"),
        ("play qwixx --bot auto", "SEAT=BOT"),
        ("play qwixx --bot 2=auto", "from 0 to 1"),
        ("play qwixx --bot 1=perfect", "only solitaire"),
        ("play qwixx --save no/such/file", "no/such/file: No such file"),
        ("replay missing.json", "missing.json: No such file"),
        ("match quixo clever random", "There is no bot named 'clever'"),
        ("match quixo no_module:Bot random", "ModuleNotFoundError"),
        ("match quixo math:pi random", "is not a bot"),
        ("match quixo qwixx random", "plays only Qwixx"),
    ],
)
def test_errors_are_one_line(command, line, cause):
    assert cause in command(line, fails=True)


@pytest.mark.parametrize(("more", "colored"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_color_and_a_terminal_without_unicode(more, colored):
    environment = {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | more
    environment |= {"FORCE_COLOR": "1", "TERM": "xterm", "PYTHONIOENCODING": "ascii"}
    arguments = ["replay", FINISHED.replace("quixo.record", "qwixx.record")]
    out = subprocess.check_output([*COMMAND, *arguments], env=environment)
    assert (b"\x1b[31m" in out, b"Zo\\xeb" in out) == (colored, True)
