import pytest

from tabletop_rules import (
    OptionError,
    PluginError,
    Record,
    RecordError,
    UnknownGameError,
    available,
    load,
    register,
    unregister,
)
from tabletop_rules.cli.app import run
from tabletop_rules.core import registry
from tabletop_rules.core.options import options_of
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Qwixx
from tests.helpers import Race, message, registered


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Put a real distribution, with one entry point, on the path."""

    def add(distribution, name, source):
        module = distribution.replace("-", "_")
        info = tmp_path / f"{module}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(
            f"Metadata-Version: 2.1\nName: {distribution}\nVersion: 1.0\n"
        )
        (info / "entry_points.txt").write_text(f"[tabletop_rules.games]\n{name} = {module}:make\n")
        (tmp_path / f"{module}.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)
        registry._plugins.cache_clear()
        return info

    yield add
    registry._plugins.cache_clear()


def test_the_shipped_games():
    variants = ["big-points", "bonus-a", "bonus-b", "challenge", "characters", "combined"]
    variants += ["connected-chain", "connected-steps", "double-a", "double-b", "longo"]
    variants += ["mixx-colors", "mixx-numbers", "x-change"]
    shipped = {"quixo", "quixo-teams", "qwixx", *(f"qwixx-{variant}" for variant in variants)}
    assert shipped <= set(available())
    assert available() == sorted(available())


@pytest.mark.parametrize("name", ["QWIXX_Longo", " qwixx  longo "])
def test_case_underscores_and_spaces_are_alike(name):
    assert load(name) == load("qwixx-longo")


def test_an_unknown_name_suggests_the_nearest():
    assert message(UnknownGameError, load, "qwix-longo") == (
        "There is no game named 'qwix-longo'. Did you mean 'qwixx-longo'?"
    )
    assert "The games are quixo, " in message(UnknownGameError, load, "chess")
    assert "name is text" in message(OptionError, load, None)


def test_an_unknown_option_suggests_the_nearest():
    assert message(OptionError, load, "qwixx-longo", player=3) == (
        "qwixx-longo has no option 'player'. Did you mean 'players'?"
    )
    assert message(OptionError, load, "quixo", name=3) == (
        "quixo has no option 'name'. Its options include size, first_player, move_limit, "
        "repetitions and seating."
    )
    assert "has no option 'layout'" in message(OptionError, load, "qwixx-longo", layout=1)
    assert "has no option" in message(OptionError, load, "qwixx", **{"it's\n": 1})


def test_an_option_that_a_factory_fixes_is_not_offered():
    with registered("small", lambda **options: Quixo(size=3, **options)):
        assert message(OptionError, load, "small", size=4) == (
            "small has no option 'size'. Its options include first_player, move_limit, "
            "repetitions and seating."
        )
        assert "size" not in options_of(registry.factory_of("small"))


def test_a_factorys_own_bug_is_not_taken_for_a_bad_option():
    def factory(goal=9):
        return Race(gaol=int(goal))

    with registered("race", factory):
        assert "failed to make its game: TypeError" in message(PluginError, load, "race", goal=3)
        assert "refused the options" in message(OptionError, load, "race", goal="far")


def test_register_and_unregister():
    with registered("My Race", Race):
        assert ("my-race" in available(), load("my_race", goal=3)) == (True, Race(3))
        assert "replace=True" in message(PluginError, register, "my-race", Race)
    assert "my-race" not in available()
    assert "not a name given by register" in message(UnknownGameError, unregister, "qwixx")
    assert "function or class" in message(OptionError, register, "race", Race())


def test_a_replaced_game_comes_back():
    register("quixo", Race, replace=True)
    try:
        assert load("quixo") == Race()
    finally:
        unregister("quixo")
    assert load("quixo") == Quixo()


@pytest.mark.parametrize(
    ("distribution", "source", "problem"),
    [
        ("no-import", "import not_there", "failed to import: ModuleNotFoundError"),
        ("exits", "raise SystemExit(3)", "failed to import: SystemExit"),
        ("not-callable", "make = 3", "names 3, not a function or class"),
        ("not-a-game", "make = dict", "made {}, which is not a game: it lacks players, "),
    ],
)
def test_a_broken_plugin_fails_only_its_own_name(install, distribution, source, problem, capsys):
    install(distribution, "Broken_Game", source)
    assert "broken-game" in available()
    assert f"'broken-game' from {distribution} {problem}" in message(
        PluginError, load, "broken-game"
    )
    assert load("qwixx-longo").players == 2
    assert run(["list"]) == 0
    assert "broken-game (broken)" in capsys.readouterr().out


def test_two_distributions_that_claim_one_name(install):
    for distribution in ("one-race", "other-race"):
        install(distribution, "race", "from tests.helpers import Race as make")
    assert message(PluginError, load, "race") == (
        "The name 'race' is claimed by one-race and other-race; uninstall all but one."
    )


RACE = "from tests.helpers import Race as make"


@pytest.mark.parametrize("damage", [b"[console_scripts]\nno equals sign\n", b"[a]\n\xff = a:b\n"])
def test_damaged_metadata_is_named_and_the_base_games_still_work(install, damage, capsys):
    (install("unrelated", "x", "") / "entry_points.txt").write_bytes(damage)
    assert "has damaged metadata" in message(PluginError, load, "qwixx-longo")
    assert "has damaged metadata" in message(PluginError, available)
    assert (load("qwixx"), load("quixo")) == (Qwixx(), Quixo())
    assert run(["match", "qwixx", "auto", "random", "--games", "2", "--workers", "1"]) == 0


@pytest.mark.parametrize(
    ("name", "option", "is_offered"),
    [
        ("qwixx", "layout", True),
        ("qwixx-longo", "layout", False),
        ("quixo", "seating", True),
        ("quixo-teams", "seating", False),
        ("quixo", "judge", False),
    ],
)
def test_layout_and_seating_are_offered_unless_a_variant_fixes_them(name, option, is_offered):
    assert (option in message(OptionError, load, name, zzz=1)) == is_offered


@pytest.fixture
def later_name(install):
    """Hide this project's metadata behind a copy that ships `later`."""
    info = install("tabletop-rules", "later", "")
    (info / "entry_points.txt").write_text(
        "[tabletop_rules.games]\nlater = tabletop_rules.quixo:Quixo\n"
    )


TAKEN_OVER = "Here 'later' comes from {}, and hides the game of that name in tabletop-rules."


def test_a_strangers_entry_point_takes_over_a_later_name(later_name, install, capsys):
    assert (load("later"), registry.takeover_notice("later")) == (Quixo(), "")
    install("my-race", "Later", RACE)
    assert load("later") == Race()
    assert "is taken" in message(PluginError, register, "later", Race)
    assert run(["list"]) == 0
    listed = " ".join(capsys.readouterr().out.split())
    assert "later (my-race)" in listed
    assert (TAKEN_OVER.format("my-race") in listed, listed.count("hides")) == (True, 1)


def test_register_takes_over_a_later_name_once(later_name):
    with registered("later", Race):
        assert load("later") == Race()
        assert "is taken" in message(PluginError, register, "later", Race)
    assert load("later") == Quixo()


def test_two_strangers_still_clash_over_a_later_name(later_name, install):
    install("one-race", "later", RACE)
    install("other-race", "later", RACE)
    assert "claimed by one-race and other-race;" in message(PluginError, load, "later")


@pytest.mark.parametrize(
    "fields",
    [
        {"moves": [(0, "a1-e1")]},
        {"options": {"size": 4}},
        {"start": Quixo().dump_state(Quixo().initial_state())},
    ],
)
def test_a_replay_that_fails_under_a_name_taken_over_says_so(later_name, fields):
    record = Record(game="later", **{"moves": [], **fields})
    assert list(record.states())
    with registered("later", Race):
        failure = message(RecordError, list, record.states())
    assert failure.endswith(TAKEN_OVER.format("this process"))


def test_no_entry_point_overrides_a_base_game(install):
    install("impostor", "qwixx", "from tests.helpers import Race as make")
    assert load("qwixx") == Qwixx()


@pytest.mark.parametrize("name", ["../x", "a\\b", "a\x1bb", "a\nb", "a\u202eb"])
def test_a_name_that_could_leave_a_folder_or_steer_a_screen_is_refused(name):
    assert "no slash or control character" in message(OptionError, register, name, Race)
