import builtins
import glob
import os
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tabletop_rules import CHANCE, Record, Table
from tabletop_rules.cli.saving import ChangedElsewhereError, SaveFile
from tests.cli.running import COMMAND, FINISHED, moves

MINE = "class Mine:\n    def choose(self, game, state, seat, rng): return game.actions(state)[-1]\n"
FOUR = ["a1-e1", "a5-e5", "a2-e2", "a4-e4"]


def saved(path, *texts):
    Record(game="quixo", moves=[(n % 2, text) for n, text in enumerate(texts)]).save(path)


def resume_line(out):
    return out.rpartition("Resume with: ")[2].removesuffix("\n")


@pytest.fixture
def typing(monkeypatch):
    """Type some lines. A function among them is what happens elsewhere meanwhile."""

    def script(*steps):
        left = iter(steps)

        def ask(prompt):
            for step in left:
                if isinstance(step, str):
                    return step
                step()
            raise EOFError

        monkeypatch.setattr(builtins, "input", ask)

    return script


def second_terminal(*typed):
    line = [*COMMAND, "play", "--save", "g.json"]
    return lambda: subprocess.run(line, input="\n".join(typed).encode(), capture_output=True)


def test_closing_an_idle_terminal_keeps_the_moves_of_another(command, typing):
    typing(second_terminal(*FOUR))
    out = command("play quixo --save g.json")
    assert (moves("g.json"), glob.glob("*")) == (FOUR, ["g.json"])
    assert "g.json was changed elsewhere" in out


def test_two_terminals_that_play_on_both_keep_their_game(command, typing):
    on_disk = []
    typing(second_terminal(*FOUR), "b1-b5", lambda: on_disk.extend(moves("quixo-1.json")), "c1-c5")
    out = command("play quixo --save g.json")
    assert (moves("g.json"), moves("quixo-1.json")) == (FOUR, ["b1-b5", "c1-c5"])
    assert (on_disk, resume_line(out)) == (["b1-b5"], "tabletop-rules play --save quixo-1.json")


@pytest.mark.parametrize("other", [Record(game="qwixx").to_json(), "my notes", ""])
def test_saved_moves_that_were_overwritten_are_saved_again(command, typing, other):
    typing("a1-e1", lambda: Path("g.json").write_text(other))
    command("play quixo --save g.json")
    assert (Path("g.json").read_text(), moves("quixo-1.json")) == (other, ["a1-e1"])


def test_a_deleted_file_is_written_again(command, typing):
    typing("a1-e1", lambda: os.remove("g.json"))
    command("play quixo --save g.json")
    assert (moves("g.json"), glob.glob("*")) == (["a1-e1"], ["g.json"])


def test_a_file_made_read_only_is_left_alone(command, typing):
    typing("a1-e1", lambda: os.chmod("g.json", 0o444), "a5-e5")
    assert "Cannot save to g.json: Permission denied" in command("play quixo --save g.json")
    assert (moves("g.json"), moves("quixo-1.json")) == (FOUR[:1], FOUR[:2])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [Record(game="quixo").to_json(), '\n {"format": 99, "moves": ['])
def test_a_picture_never_replaces_a_record(command, text, encoding):
    Path("b.svg").write_text(text, encoding)
    assert "holds a record" in command(["replay", FINISHED, "--svg", "b.svg"], fails=True)
    assert Path("b.svg").read_text(encoding) == text


def test_a_picture_replaces_an_empty_file_or_a_picture(command):
    Path("b").touch()
    command(["replay", FINISHED, "--svg", "b"])
    last = Path("b").read_bytes()
    command(["replay", FINISHED, "--svg", "b", "--move", "0"])
    assert b"" != last != Path("b").read_bytes()


def test_naming_one_bot_again_keeps_the_others(command):
    def seated():
        return Record.open("g").meta["tabletop-rules play"]["bots"]

    Path("my_seated.py").write_text(MINE)
    command("play qwixx -p 3 --bot 1=auto --bot 2=my_seated:Mine --save g")
    command("play --save g --bot 2=my_seated:Mine")
    assert seated() == ["1=auto", "2=my_seated:Mine"]
    assert "Seat 2 was played by" in command("play --save g --bot 1=random", fails=True)
    command("play --save g --bot 2=none")
    assert seated() == ["1=auto"]


def test_the_resume_command_runs_as_pasted(tmp_path):
    name = "Zoë's long evening " * 4
    (tmp_path / "mine.py").write_text(MINE)
    terminal = {"FORCE_COLOR": "1", "COLUMNS": "40", "PATH": os.defpath}
    how = {"cwd": tmp_path, "env": os.environ | terminal, "text": True}
    start = [*COMMAND, "play", "quixo", "--bot", "1=mine:Mine", "--advisor", "random", "--save"]
    line = resume_line(subprocess.check_output([*start, name], input="a1-e1", **how))
    assert ("\n" in line, "--advisor random" in line) == (False, True)
    subprocess.check_output(["bash", "-c", line], input="a3-e3", **how)
    assert len(moves(tmp_path / name)) == 4


def test_the_resume_command_names_a_program_that_is_not_on_the_path(command, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["tools/tabletop-rules"])
    assert resume_line(command("play quixo --save g")) == "tools/tabletop-rules play --save g"


def test_the_resume_command_holds_what_the_file_cannot(command):
    Table("qwixx", meta=["not a dict"], manual_dice=True).record.save("g")
    line = "play --save g --bot 1=auto --name A --name B"
    assert shlex.split(resume_line(command(line)))[1:] == line.split()


@pytest.mark.parametrize("save", ["", "--save g"])
def test_the_work_of_a_game_between_bots_is_linear(command, monkeypatch, save):
    record, written = Table.record.fget, []

    def counted(table):
        written.extend((made := record(table)).moves)
        return made

    monkeypatch.setattr(Table, "record", property(counted))
    monkeypatch.setattr(time, "monotonic", lambda: 0.0)
    out = command(f"play qwixx-challenge -o games=5 --bot 0=random --bot 1=random --seed 1 {save}")
    assert " win" in out
    assert len(written) <= 3 * len(re.findall(" (crosses|passes)", out))
    assert not save or Record.open("g").outcome is not None


def test_a_slow_game_between_bots_is_saved_as_it_goes(command, monkeypatch):
    Path("my_watcher.py").write_text(
        "from tabletop_rules import Record\n"
        "class Watcher:\n"
        "    def choose(self, game, state, seat, rng):\n"
        "        print('on disk:', len(Record.open('g').moves))\n"
        "        return rng.choice(game.actions(state))\n"
    )
    seconds = iter(range(0, 10**9, 5))
    monkeypatch.setattr(time, "monotonic", lambda: next(seconds))
    out = command("play quixo -o size=3 --bot 0=my_watcher:Watcher --bot 1=random --save g")
    assert "on disk: 4\n" in out


@pytest.mark.parametrize("meta", [{}, ["not an object"]])
def test_resuming_never_rolls_for_a_table_with_real_dice(command, meta):
    table = Table("qwixx", {"players": 1}, manual_dice=True, meta=meta)
    table.play(CHANCE, "342516")
    table.record.save("g")
    assert "Dice>" in command("play --save g", "R7", "pass")
    assert len(Record.open("g").moves) == 3


def test_real_dice_are_read_from_the_settings_of_an_older_file(command):
    meta = {"tabletop-rules play": {"bots": [], "real_dice": True}}
    Record(game="qwixx", options={"players": 1}, moves=[(CHANCE, "342516")], meta=meta).save("g")
    assert "Dice>" in command("play --save g", "R7", "pass")
    assert Record.open("g").manual_dice


def test_terminals_that_save_one_file_at_once_lose_no_move(tmp_path):
    path = tmp_path / "game.json"
    Record(game="quixo").save(path)

    def add_a_move(_):
        file = SaveFile(path, path.read_bytes())
        moves = Record.from_json(file.content).moves
        try:
            file.write(Record(game="quixo", moves=[*moves, (0, "a1-e1")]))
        except ChangedElsewhereError:
            return 0
        return 1

    with ThreadPoolExecutor(6) as pool:
        saved = sum(pool.map(add_a_move, range(60)))
    assert len(Record.open(path).moves) == saved > 0
