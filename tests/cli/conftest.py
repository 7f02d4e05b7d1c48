import io
import sys

import pytest

from tabletop_rules.cli.app import run


@pytest.fixture(autouse=True)
def _no_compiled_bots(monkeypatch):
    """Make `auto`, `hint` and `review` the same whatever is installed or cached."""
    monkeypatch.setitem(sys.modules, "tabletop_rules.advice.compiled", None)


@pytest.fixture(scope="session")
def bytecode(tmp_path_factory):
    return tmp_path_factory.mktemp("bytecode")


@pytest.fixture(autouse=True)
def _processes_share_bytecode(monkeypatch, bytecode):
    """Without bytecode, as in many containers, compiling takes half of each command's start."""
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(bytecode))
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Run a command in an empty folder. Return its output, or its one line if it must fail."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.setenv("COLUMNS", "80")

    def call(line, *typed, fails=False):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{each}\n" for each in typed)))
        status = run(line.split() if isinstance(line, str) else line)
        out, err = capsys.readouterr()
        assert (status != 0, err.count("\n")) == (fails, fails), err
        assert "\x1b" not in out + err
        return err if fails else out

    return call
