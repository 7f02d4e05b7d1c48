import pytest

from tabletop_rules import fast
from tabletop_rules.fast.quixo import solver
from tabletop_rules.quixo import Quixo

SMALL_QUIXO = Quixo(size=3)


@pytest.fixture
def solves(tmp_path, monkeypatch):
    """Use an empty cache, and count the solves."""
    calls, solve = [], solver._solve
    monkeypatch.setenv("TABLETOP_RULES_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(solver, "_solve", lambda *a: calls.append(a) or solve(*a))
    return calls


@pytest.mark.parametrize(
    "damage",
    [lambda b: b[:-1], lambda b: b"", lambda b: b + b"!", lambda b: b[:900] + b"\xff" + b[901:]],
)
def test_a_damaged_cache_is_rebuilt(tmp_path, solves, damage):
    counts = fast.solve_quixo(SMALL_QUIXO).counts
    assert (fast.solve_quixo(Quixo(size=3, first_player=1)).counts, len(solves)) == (counts, 1)
    [path] = (tmp_path / "cache").iterdir()
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert (fast.solve_quixo(SMALL_QUIXO).counts, len(solves), path.read_bytes()) == (
        counts,
        2,
        whole,
    )


def test_a_cache_that_cannot_be_written_only_warns(tmp_path, solves):
    (tmp_path / "cache").touch()
    with pytest.warns(RuntimeWarning, match="could not be cached"):
        assert fast.solve_quixo(SMALL_QUIXO).counts == (12_748, 6_935, 0)


def test_without_a_home_folder_nothing_is_cached(tmp_path, monkeypatch):
    def no_such_user(user):
        raise KeyError(user)

    monkeypatch.setattr(pytest.importorskip("pwd"), "getpwuid", no_such_user)
    for variable in ("HOME", "XDG_CACHE_HOME", "TABLETOP_RULES_CACHE"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.chdir(tmp_path)
    with pytest.warns(RuntimeWarning, match="no home folder"):
        assert fast.solve_quixo(SMALL_QUIXO).counts == (12_748, 6_935, 0)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("progress", [True, False])
def test_a_terminal_gets_a_progress_bar(solves, monkeypatch, capsys, progress):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    fast.solve_quixo(SMALL_QUIXO, progress=progress)
    assert ("Solving quixo-3x3" in capsys.readouterr().err) == progress
