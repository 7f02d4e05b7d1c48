import os
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tabletop_rules import Record
from tabletop_rules._support.files import write_atomically

OLD, NEW = Record(game="qwixx"), Record(game="quixo")
NOBODY = 65534
as_root = pytest.mark.skipif(getattr(os, "geteuid", lambda: 1)() != 0, reason="needs root")


@pytest.fixture
def path(tmp_path):
    OLD.save(tmp_path / "game.json")
    return tmp_path / "game.json"


def python(code, folder):
    return subprocess.run([sys.executable, "-c", code], cwd=folder, check=False).returncode


def killed_saving(path):
    status = python(
        "import os; from tabletop_rules import Record\n"
        "os.fsync = lambda descriptor: os.kill(os.getpid(), 9)\n"
        f"Record(game='quixo').save({path.name!r})",
        path.parent,
    )
    return status == -signal.SIGKILL


def test_a_read_only_file_is_refused(path):
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="game.json"):
        NEW.save(path)
    assert (Record.open(path), list(path.parent.iterdir())) == (OLD, [path])


@as_root
def test_the_owner_and_group_stay(path):
    os.chown(path, NOBODY, NOBODY - 1)
    path.chmod(0o640)
    NEW.save(path)
    found = path.stat()
    assert (found.st_uid, found.st_gid, stat.S_IMODE(found.st_mode)) == (NOBODY, NOBODY - 1, 0o640)
    assert Record.open(path) == NEW


def test_a_later_save_clears_what_killed_saves_left(path):
    (path.parent / ".notes.tmp").write_text("mine")
    assert all(killed_saving(path) for _ in range(2))
    assert Record.open(path) == OLD
    NEW.save(path)
    assert sorted(os.listdir(path.parent)) == [".notes.tmp", "game.json"]


@as_root
def test_what_root_left_does_not_stop_the_folders_owner(path):
    for each in (path, path.parent):
        os.chown(each, NOBODY, NOBODY)
    assert killed_saving(path)
    (left,) = set(path.parent.iterdir()) - {path}
    assert (left.stat().st_uid, left.stat().st_mode) == (NOBODY, path.parent.stat().st_mode)


@as_root
def test_in_a_public_folder_only_the_owners_drafts_are_joined(path):
    path.parent.chmod(0o1777)
    assert killed_saving(path)
    (left,) = set(path.parent.iterdir()) - {path}
    os.chown(left, NOBODY, NOBODY)
    with pytest.raises(OSError, match="is in the way"):
        NEW.save(path)
    os.chown(path, NOBODY, NOBODY)
    NEW.save(path)
    assert (Record.open(path), list(path.parent.iterdir())) == (NEW, [path])


def test_a_link_in_place_of_the_drafts_is_not_followed(path):
    assert killed_saving(path)
    (left,) = set(path.parent.iterdir()) - {path}
    elsewhere = left.rename(path.parent / "elsewhere")
    left.symlink_to(elsewhere)
    with pytest.raises(OSError, match="is in the way"):
        NEW.save(path)
    assert (Record.open(path), len(os.listdir(elsewhere))) == (OLD, 1)


def test_a_save_between_the_check_and_the_write_is_checked_too(path):
    seen = []

    def check():
        seen.append(Record.open(path))
        if len(seen) == 1:
            NEW.save(path)

    write_atomically(path, b"last", check=check)
    assert (seen, path.read_bytes()) == ([OLD, NEW], b"last")


def test_writers_that_check_lose_no_update(tmp_path):
    path = tmp_path / "count"
    path.write_bytes(b"")

    def add_one(_):
        before = path.read_bytes()

        def unchanged():
            if path.read_bytes() != before:
                raise LookupError

        try:
            write_atomically(path, before, b"x", check=unchanged)
        except LookupError:
            return 0
        return 1

    with ThreadPoolExecutor(6) as pool:
        written = sum(pool.map(add_one, range(150)))
    assert (len(path.read_bytes()), os.listdir(tmp_path)) == (written, ["count"])
    assert written > 0


def test_saves_at_the_same_moment_all_succeed(path):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(NEW.save, [path] * 60))
    assert (Record.open(path), list(path.parent.iterdir())) == (NEW, [path])


def test_saving_needs_nothing_that_only_unix_has(path):
    code = (
        "import os, sys; sys.modules['fcntl'] = None\n"
        "del os.chown, os.fchown, os.fchmod, os.link, os.geteuid, os.O_NOFOLLOW\n"
        "from tabletop_rules import Record; Record(game='quixo').save('game.json')"
    )
    assert (python(code, path.parent), Record.open(path)) == (0, NEW)


def test_the_longest_name_can_be_saved(tmp_path):
    NEW.save(tmp_path / ("g" * 255))
    assert Record.open(tmp_path / ("g" * 255)) == NEW
