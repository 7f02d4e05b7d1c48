"""Trouble with the machine code on disk costs time, and never a result."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import pytest

import tabletop_rules
from tabletop_rules.fast.runtime.compiled import kernel


def double(number):
    return 2 * number


def first_call(number=21):
    """Call a kernel as a new process would. Return its result, and whether it came from disk."""
    compiled = kernel(double)
    return compiled(number), bool(compiled.stats.cache_hits)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return tmp_path


def fill_the_disk(monkeypatch, suffix):
    replace = os.replace

    def replace_unless_full(source, target):
        if str(target).endswith(suffix):
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(source, target)

    monkeypatch.setattr(os, "replace", replace_unless_full)


@pytest.mark.parametrize("suffix", [".nbi", ".nbc"])
@pytest.mark.parametrize(
    "damage",
    [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: bytes(len(b))],
    ids=["empty", "cut short", "zeros"],
)
def test_a_damaged_file_is_compiled_and_written_again(folder, suffix, damage):
    first_call()
    [path] = folder.rglob(f"*{suffix}")
    path.write_bytes(damage(path.read_bytes()))
    assert [first_call(), first_call()] == [(42, False), (42, True)]


def test_damage_that_still_unpickles_is_noticed(folder):
    first_call()
    [path] = folder.rglob("*.nbc")
    path.write_bytes(path.read_bytes().replace(b"double", b"dabble"))
    assert first_call() == (42, False)


@pytest.mark.parametrize("suffix", [".nbi", ".nbc"])
def test_a_full_disk_is_no_error(folder, monkeypatch, suffix):
    fill_the_disk(monkeypatch, suffix)
    assert [first_call(), first_call()] == [(42, False)] * 2


def test_an_index_that_points_at_other_code_is_not_believed(folder, monkeypatch):
    first_call(21)
    [index] = folder.rglob("*.nbi")
    index.unlink()
    # The new index is written, but the code for whole numbers stays in the file that it names.
    fill_the_disk(monkeypatch, ".nbc")
    assert [first_call(0.25), first_call(0.25)] == [(0.5, False)] * 2


def test_with_nowhere_to_write_it_runs_uncached(folder, monkeypatch):
    def refuse(path, **_):
        raise PermissionError(errno.EACCES, "Permission denied", path)

    monkeypatch.setattr(os, "makedirs", refuse)
    assert [first_call(), first_call()] == [(42, False)] * 2


def test_without_a_home_folder_none_is_made_up(tmp_path, monkeypatch):
    def no_such_user(user):
        raise KeyError(user)

    def refuse_the_package(path, **options):
        if path.endswith("__pycache__"):
            raise PermissionError(errno.EACCES, "Permission denied", path)
        makedirs(path, **options)

    makedirs = os.makedirs
    monkeypatch.setattr(os, "makedirs", refuse_the_package)
    monkeypatch.setattr(pytest.importorskip("pwd"), "getpwuid", no_such_user)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    for variable in ("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.chdir(tmp_path)
    assert (first_call(), list(tmp_path.iterdir())) == ((42, False), [])


def test_a_change_to_any_source_file_is_noticed(tmp_path):
    package = tmp_path / "tabletop_rules"
    source = Path(tabletop_rules.__file__).parent
    shutil.copytree(source, package, ignore=shutil.ignore_patterns("__pycache__"))
    (package / "fast" / "reader.py").write_text(
        "from tabletop_rules.fast.runtime.compiled import kernel\n"
        "from tabletop_rules.qwixx.constant import NUMBER\n"
        "read = kernel(lambda: NUMBER)\n"
    )

    def read_after_writing(number):
        (package / "qwixx" / "constant.py").write_text(f"NUMBER = {number}\n")
        code = "from tabletop_rules.fast.reader import read; print(read())"
        return int(subprocess.check_output([sys.executable, "-B", "-c", code], cwd=tmp_path))

    assert [read_after_writing(1), read_after_writing(2)] == [1, 2]
