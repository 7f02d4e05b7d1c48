import io
import sys

import pytest

from tabletop_rules.cli.app import run


@pytest.fixture(autouse=True)
def _no_compiled_bots(monkeypatch):
    """Make `auto`, `hint` and `review` the same whatever is installed."""
    monkeypatch.setitem(sys.modules, "tabletop_rules.advice.compiled", None)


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
