import contextlib
import functools
import json
import os
import signal
import subprocess
import sys
import time
import types

import pytest

from tabletop_rules import Record
from tabletop_rules.bots import RandomBot
from tabletop_rules.cli import workers
from tabletop_rules.cli.app import run
from tests.helpers import registered
from tests.studies.doubles import Circle, at_random

BOTS = """
import os, pathlib, threading, time

class Stuck:
    def choose(self, game, state, seat, rng):
        pathlib.Path(f"{os.getpid()}.playing").touch()
        time.sleep(100)

class Locked(Stuck):
    def __init__(self):
        self.lock = threading.Lock()

class Tires:
    def choose(self, game, state, seat, rng):
        if len(list(pathlib.Path("games").glob("*.json"))) >= 3:
            pathlib.Path(f"{os.getpid()}.playing").touch()
            time.sleep(100)
        return rng.choice(game.actions_for(state, seat))

class Dies:
    def choose(self, game, state, seat, rng):
        os._exit(1)
"""
# A background job inherits an ignored SIGINT, so ask for Python's usual handler.
MAIN = """
import multiprocessing, os, pathlib, signal, time

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    from tabletop_rules.cli import main
    main()
elif "SLOW_START" in os.environ:
    pathlib.Path(f"{os.getpid()}.starting").touch()
    time.sleep(100)
"""
posix = pytest.mark.skipif(os.name != "posix", reason="sends signals to a process group")


@contextlib.contextmanager
def match_with_workers(folder, bot, *more, **environment):
    (folder / "mine.py").write_text(BOTS)
    (folder / "main.py").write_text(MAIN)
    with subprocess.Popen(
        [
            sys.executable,
            "main.py",
            "match",
            "qwixx",
            f"mine:{bot}",
            "random",
            "--workers",
            "2",
            *more,
        ],
        cwd=folder,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def errors_of(process):
    """Workers share the command's pipes, so this returns only once they have all ended too."""
    return process.communicate(timeout=20)[1]


def wait_for_workers(folder, pattern, count=2):
    deadline = time.monotonic() + 60
    while len(list(folder.glob(pattern))) < count:
        assert time.monotonic() < deadline
        time.sleep(0.02)


@posix
@pytest.mark.parametrize(
    ("send", "name", "status"),
    [("killpg", "SIGINT", 130), pytest.param("kill", "SIGTERM", 143, marks=pytest.mark.slow)],
)
def test_a_signal_stops_the_match_and_its_workers_in_silence(tmp_path, send, name, status):
    with match_with_workers(tmp_path, "Stuck") as process:
        wait_for_workers(tmp_path, "*.playing")
        getattr(os, send)(process.pid, signal.Signals[name])
        assert (errors_of(process).strip(), process.returncode) == ("", status)


@posix
def test_a_stopped_match_has_saved_each_finished_game(tmp_path):
    with match_with_workers(tmp_path, "Tires", "--games", "5000", "--records", "games") as process:
        wait_for_workers(tmp_path, "*.playing")
        process.terminate()
        errors_of(process)
    saved = [Record.open(path) for path in (tmp_path / "games").iterdir()]
    assert (len(saved) >= 3, all(record.outcome for record in saved)) == (True, True)


def fails_in_the_third_game(game, state, seat, rng):
    if os.path.exists("games/2.json"):
        raise RuntimeError("tired")
    return at_random(game, state, seat, rng)


def test_records_outlast_a_bots_exception_and_are_never_replaced(command, tmp_path):
    (tmp_path / "games").mkdir()
    line = f"match qwixx {__name__}:fails_in_the_third_game --games 5 --records games"
    assert "tired" in command(line, fails=True)
    assert sorted(os.listdir("games")) == ["1.json", "2.json"]
    assert "not empty" in command(line, fails=True)


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    sizes = []
    monkeypatch.setattr(
        workers, "_Pool", lambda size, *_, **__: contextlib.nullcontext(sizes.append(size))
    )
    monkeypatch.setattr(workers, "sys", types.SimpleNamespace(platform="win32"))
    with workers.worker_pool(128):
        assert sizes == [61]


@posix
def test_ctrl_c_is_silent_while_the_workers_start(tmp_path):
    with match_with_workers(tmp_path, "Stuck", SLOW_START="1") as process:
        wait_for_workers(tmp_path, "*.starting", count=1)
        os.killpg(process.pid, signal.SIGINT)
        assert (errors_of(process).strip(), process.returncode) == ("", 130)


@posix
def test_workers_do_not_outlive_a_killed_match(tmp_path):
    with match_with_workers(tmp_path, "Stuck") as process:
        wait_for_workers(tmp_path, "*.playing")
        process.kill()
        assert "Traceback" not in errors_of(process)


@posix
@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("Locked", "Locked cannot be sent to another process"),
        pytest.param("Dies", "A worker process died", marks=pytest.mark.slow),
    ],
)
def test_a_bot_that_cannot_work_in_a_worker_is_one_line(tmp_path, bot, cause):
    with match_with_workers(tmp_path, bot) as process:
        (line,) = errors_of(process).splitlines()
    assert (cause in line, process.returncode) == (True, 1)
    assert list(tmp_path.glob("*.playing")) == []


@pytest.fixture
def printed(capsys, monkeypatch):
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.setenv("COLUMNS", "100")

    def call(line):
        assert run(["match", *line.split(), "--games", "6", "--seed", "1"]) == 0
        return capsys.readouterr().out

    return call


@pytest.mark.parametrize(("game", "seats"), [("qwixx -p 3", 3), ("quixo", 2), ("quixo-teams", 4)])
def test_one_bot_in_every_seat_gives_rows_by_seat(printed, game, seats):
    rows = json.loads(printed(f"{game} random --json"))["by_seat"]
    assert [row["name"] for row in rows] == [f"RandomBot in seat {n}" for n in range(seats)]
    assert min(row["wins"] for row in rows) < 6
    assert "RandomBot in seat 1" in printed(f"{game} random")


def test_fixed_seats(printed):
    result = json.loads(printed("qwixx qwixx random --fixed-seats --json"))
    assert [(row["name"], row["wins"]) for row in result["by_seat"]] == [
        ("QwixxBot in seat 0", 6),
        ("RandomBot in seat 1", 0),
    ]


def makes_a_bot(a=None, b=None, c=None, d=None):
    return RandomBot()


def makes_a_function():
    return at_random


@functools.wraps(at_random)
def decorated(*arguments):
    return at_random(*arguments)


@pytest.mark.parametrize(
    ("function", "name"),
    [
        ("at_random", "at_random"),
        ("decorated", "at_random"),
        ("makes_a_function", "at_random"),
        ("makes_a_bot", "RandomBot"),
    ],
)
def test_a_function_plays_or_makes_the_bot(printed, function, name):
    result = json.loads(printed(f"qwixx {__name__}:{function} qwixx --json"))
    assert result["standings"][0]["name"] == name


def test_solitaire_shows_scores_and_no_win_rate(printed):
    assert printed("qwixx -p 1 random").splitlines()[0].split() == ["Bot", "Mean", "score", "(95%)"]


def test_a_game_that_goes_round_in_circles_is_cut_off_on_request(printed):
    with registered("circle", Circle):
        assert "6 games, 0 cut off." in printed("circle random random")
        out = printed("circle random random --cut-off-repetition")
        assert "6 games, 6 cut off. They count as not won." in out


def test_random_openings(printed, tmp_path):
    printed(f"quixo random random --opening-moves 3 --records {tmp_path}")
    first, second, third = (Record.open(tmp_path / f"{n}.json").moves[:3] for n in (1, 2, 3))
    assert first == second != third
