import os
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tabletop_rules import Record
from tabletop_rules._support.files import write_new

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


def test_a_killed_save_leaves_the_old_file_whole(path):
    assert killed_saving(path)
    assert Record.open(path) == OLD


def test_a_new_file_has_the_users_usual_mode(tmp_path):
    (tmp_path / "usual").touch()
    NEW.save(tmp_path / "saved")
    assert (tmp_path / "saved").stat().st_mode == (tmp_path / "usual").stat().st_mode


def test_of_several_writers_of_a_new_file_one_succeeds(tmp_path):
    def write(number):
        try:
            write_new(tmp_path / "new", b"%d" % number)
        except FileExistsError:
            return None
        return b"%d" % number

    with ThreadPoolExecutor(6) as pool:
        written = [content for content in pool.map(write, range(30)) if content]
    assert written == [(tmp_path / "new").read_bytes()]
