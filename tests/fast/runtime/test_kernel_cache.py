"""Trouble with the machine code on disk costs time, and never a result."""

import collections
import errno
import os
import sys

import numba
import pytest
from numba.core.dispatcher import Dispatcher

from tabletop_rules import fast
from tabletop_rules.fast.runtime.compiled import kernel
from tabletop_rules.fast.runtime.kernel_cache import fingerprint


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


HELPERS = """
import numpy as np
from numba.extending import intrinsic
from tabletop_rules.fast.runtime.compiled import inlined, kernel

NUMBER, UNUSED = 1, 0
TABLE = np.array([10])
CELL = np.dtype([("value", np.uint8)])
WRITTEN = 10_000

def write(context, builder, signature, arguments):
    return context.get_constant(signature.return_type, WRITTEN)

@intrinsic
def written(typing_context):
    return numba.int64(), write

@inlined
def helper(extra=0):
    return NUMBER + extra

@kernel
def other_kernel():
    return 1000

def unused():
    "Nothing calls this."
"""
READER = """
@kernel
def read(wide):
    def inner():
        return TABLE[0]

    cell = np.zeros(1, CELL)[0]
    cell.value = wide
    return helper() + inner() + cell.value + other_kernel() + written()
"""


def read_in_new_modules(folder, helpers):
    """Load a kernel that imports all it uses. Return its result, and whether it came from disk."""
    names = {"numba": numba, "__name__": __name__}
    for name, source in [("helpers.py", helpers), ("reader.py", READER)]:
        (folder / name).write_text(source)
        names = names.copy()
        exec(compile(source, folder / name, "exec"), names)
    return names["read"](256), bool(names["read"].stats.cache_hits)


def test_an_edit_to_anything_that_is_compiled_in_is_noticed(folder):
    helpers = HELPERS
    assert read_in_new_modules(folder, helpers) == (11_011, False)
    for old, new, result in [
        ("= 1, 0", "= 2, 0", 11_012),
        ("[10]", "[20]", 11_022),
        ("uint8", "uint16", 11_278),
        ("extra=0", "extra=1", 11_279),
        ("+ extra", "- extra", 11_277),
        ("return 1000", "return 2000", 12_277),
        ("10_000", "20_000", 22_277),
    ]:
        helpers = helpers.replace(old, new)
        assert read_in_new_modules(folder, helpers) == (result, False)


def test_other_edits_compile_nothing(folder):
    read_in_new_modules(folder, HELPERS)
    edited = "# A new line.\n" + HELPERS.replace("= 1, 0", "= 1, 5").replace("Nothing", "Nobody")
    assert read_in_new_modules(folder, edited) == (11_011, True)


def left_of(pair):
    return pair.left


def test_a_named_tuple_whose_fields_are_swapped_is_noticed(folder, monkeypatch):
    results = []
    for fields in ("left right", "right left"):
        pair = collections.namedtuple("Pair", fields)
        monkeypatch.setitem(globals(), "Pair", pair)
        results.append(kernel(left_of)(pair(1, 2)))
    assert results == [1, 2]


def through_a_module(number):
    return number + errno.ENOSPC


def test_a_kernel_without_a_fingerprint_runs_uncached(folder):
    assert kernel(through_a_module)(0) == errno.ENOSPC
    assert list(folder.rglob("*.nb?")) == []


def test_every_kernel_of_the_library_has_a_fingerprint_of_its_own():
    modules = [module for name, module in sys.modules.items() if name.startswith(fast.__name__)]
    values = [value for module in modules for value in vars(module).values()]
    kernels = {value for value in values if isinstance(value, Dispatcher)}
    assert len(set(map(fingerprint, kernels))) == len(kernels) > 50
