import json
from xml.etree import ElementTree

import pytest

from tabletop_rules import Record
from tests.helpers import Race, registered
from tests.studies.planted import Planted

BOT = "--bot tests.studies.planted:never_folds --seed 1 --workers 1"


@pytest.fixture(autouse=True)
def _planted():
    with registered("planted", Planted):
        yield


def test_the_summary_shows_the_bias_and_the_dead_option(command):
    out = command(f"playtest planted -o faces=7 --against planted --games 400 {BOT} --svg p.svg")
    lines = out.splitlines()
    assert lines[0] == "400 games of planted (faces=7) and of planted by never_folds, seed 1."
    assert [line.split("  ")[0] for line in lines if line.endswith("*")][:2] == [
        "Seat 0 wins",
        "Seat 1 wins",
    ]
    assert {"Never offered (1): joker", "Dead, as good as never taken (1): fold"} <= set(lines)
    assert {"Who wins", "Final scores", "fold"} <= set(
        ElementTree.parse("p.svg").getroot().itertext()
    )


def test_json_has_every_figure(command):
    found = json.loads(command(f"playtest planted --against planted --games 9 --json {BOT}"))
    assert found["differences"]["score"] == {"value": 0, "low": None, "high": None}
    assert (found["endings"], found["baseline"]["games"]) == ({"die": 9}, 9)


@pytest.mark.parametrize("game", ["qwixx-characters -p 8 --against qwixx", "qwixx -p 1", "quixo"])
def test_the_summary_fits_a_screen(command, game):
    lines = command(f"playtest {game} --bot random --games 3 --seed 1 --workers 1").splitlines()
    assert len(lines) < 24
    assert max(len(line) for line in lines[1:] if not line.startswith("Skill")) <= 80


def test_left_out_the_number_of_games_fits_the_time(command, monkeypatch):
    monkeypatch.setattr("tabletop_rules.cli.playtest._SECONDS", 1e-6)
    monkeypatch.setattr("tabletop_rules.cli.playtest._TRIAL_SECONDS", 0.01)
    assert command(f"playtest planted {BOT.replace('--seed 1', '')}").startswith(
        "4 games of planted"
    )


def test_a_match_can_keep_its_records(command, tmp_path):
    command("match quixo random -o size=3 --games 10 --records games")
    records = [Record.open(path) for path in sorted((tmp_path / "games").iterdir())]
    assert [list(each.states())[-1].lines != () for each in records] == [True] * 10
    assert "not empty" in command("match quixo random --records games", fails=True)


def test_a_seed_alone_decides_the_result(command):
    with registered("race", Race):
        line = "playtest race --bot random --seed 1 --workers 1 --json"
        assert json.loads(command(line))["games"] == 200


def test_the_report_names_the_options_and_the_games_that_were_cut_off(command):
    line = "playtest quixo-pie -o size=4 --against quixo --bot random --games 9 --max-moves 25"
    heading, cut_off, *rest = command(f"{line} --seed 1 --workers 1").splitlines()
    assert heading.startswith("9 games of quixo-pie (size=4) and of quixo (size=4) by")
    assert cut_off.startswith("Cut off, and won by nobody:")
    assert any(line.startswith("Moves if finished") for line in rest)
