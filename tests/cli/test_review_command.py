import json
from xml.etree import ElementTree

import pytest

from tabletop_rules import CHANCE, Outcome, Record
from tabletop_rules.studies.reviews import estimate

BLUNDER = [(CHANCE, "W1 W1 R2 Y6 G3 B3"), (1, "pass"), (0, "R2"), (0, "B4")]
SVG = "{http://www.w3.org/2000/svg}"


def test_the_report_and_the_plot_keep_names_as_text(command):
    names = ["[b]<Zoë>&", "K\x1b[2Jai"]
    Record(game="qwixx", moves=BLUNDER, meta={"names": names}).save("g")
    out = command("review g --svg chances.svg --advisor qwixx")
    for expected in (
        "qwixx: 4 moves. The game is unfinished.\nEstimated by QwixxBot. Costs are in chance",
        "[b]<Zoë>&: 1 of 2 choices cost nothing.\n  Turn 1, color phase (move 4), after W1 W1 R2 ",
        "Y6 G3 B3: B4 cost ",
        "%. Better was R3: skips nothing.",
        "Chances from here: [b]<Zoë>& ",
    ):
        assert expected in out
    picture = ElementTree.parse("chances.svg").getroot()
    assert {"[b]<Zoë>&", "K\\x1b[2Jai", "100%"} <= set(picture.itertext())
    lines = [path.get("d") for path in picture.iter(f"{SVG}path") if "L" in path.get("d")]
    assert [line.count("L") for line in lines] == [5, 5]
    piped = ElementTree.fromstring(command("review g --svg - --advisor qwixx"))
    assert list(piped.itertext()) == list(picture.itertext())


def test_top_and_advisor_and_a_hosts_ending(command):
    moves = [BLUNDER[0], (0, "pass"), (1, "R2"), (0, "B4")]
    Record(game="qwixx", moves=moves, ending=Outcome(winners=[1], reason="resigned")).save("g")
    assert "The game is given up. Seat 1 wins.\nEstimated by QwixxExpert." in command("review g")
    assert command("review g --advisor qwixx").count("Better was") == 2
    assert command("review g --advisor qwixx --top 1").count("Better was") == 1


@pytest.mark.parametrize("moves", [[], [BLUNDER[0], *BLUNDER[2:]]])
def test_solitaire_is_in_points(command, monkeypatch, moves):
    monkeypatch.setattr(estimate, "_SAMPLE_GAMES", 1)
    Record(game="qwixx", options={"players": 1}, moves=moves).save("g")
    out = command("review g --svg score.svg")
    assert ("Expected score from here" in out, "%" in out) == (True, False)
    assert "Expected final score" in set(ElementTree.parse("score.svg").getroot().itertext())


def test_bad_files_and_games_are_refused_and_nothing_is_lost(command, tmp_path):
    Record(game="qwixx").save("g")
    Record(game="qwixx-cards").save("cards")
    Record(game="qwixx", moves=[(0, "R2")]).save("illegal")
    (tmp_path / "notes").write_text("my notes")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for line, expected in {
        "missing": "No such file",
        "notes": "not JSON",
        "illegal": "Move 1 (",
        "g --advisor random": "cannot say what a choice costs",
        "g --svg g": "is the record itself",
        "g --svg cards": "holds a record",
        "g --top 0": "--top",
    }.items():
        assert expected in command(f"review {line}", fails=True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.slow
def test_the_expert_plays_and_auto_takes_the_next_best(command):
    def entered(line):
        printed = json.loads(command(f"match {line} --games 2 --seed 1 --json"))
        return [each["name"] for each in printed["standings"]]

    assert entered("qwixx expert random --workers 2") == entered("qwixx auto random")
    assert entered("qwixx-challenge auto random")[0] == "QwixxBot"
    assert "QwixxExpert cannot play" in command("match qwixx-challenge expert", fails=True)
    assert "experts for Qwixx and Quixo" in command("match qwixx-duel expert", fails=True)
    assert "Hint from QwixxExpert:\n1. " in command("play qwixx --bot 1=expert", "hint")
