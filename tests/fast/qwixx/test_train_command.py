import shutil
import signal
from pathlib import Path

import pytest

from tabletop_rules import fast
from tabletop_rules.cli.app import run
from tests.cli.conftest import command as command


@pytest.fixture(autouse=True)
def _a_short_test_match(monkeypatch):
    monkeypatch.setattr("tabletop_rules.cli.train._TEST_GAMES", 2)


def test_an_expert_is_not_called_stronger_without_evidence(command):
    assert "may be weaker than QwixxBot" in command(TRAIN)


@pytest.mark.slow
def test_an_expert_that_is_weaker_than_the_plain_bot_is_called_so(command, monkeypatch):
    monkeypatch.setattr("tabletop_rules.cli.train._TEST_GAMES", 100)
    out = command("train qwixx mine.json --games 2 --workers 1")
    assert ("In 100 games against QwixxBot" in out, "It is weaker" in out) == (True, True)


def test_training_never_replaces_a_file(command, tmp_path):
    (tmp_path / "mine.json").write_text("notes")
    assert "exists" in command("train qwixx-bonus-a mine.json", fails=True)
    assert "must end in .json" in command("train qwixx-bonus-a mine", fails=True)
    assert "No such file" in command("train qwixx-bonus-a no/mine.json", fails=True)


def test_an_expert_is_trained_saved_and_seated(command):
    game = 'qwixx-double-b -o doubles=["R3"]'
    assert "--bot 1=mine.json" in command(f"train {game} mine.json --games 2 --workers 1")
    assert "QwixxExpert" in command(f"match {game} mine.json random --games 1")


@pytest.fixture
def after_first_round(monkeypatch):
    """Give a function that makes something happen in the middle of training."""
    real = fast.train_qwixx_expert

    def arrange(happening):
        def train(*arguments, on_round, **keywords):
            def then(*told):
                on_round(*told)
                happening()

            return real(*arguments, on_round=then, **keywords)

        monkeypatch.setattr(fast, "train_qwixx_expert", train)

    return arrange


TRAIN = "train qwixx-x-change mine.json --games 2 --workers 1"


def test_a_file_that_appears_meanwhile_is_kept_and_so_is_the_expert(command, after_first_round):
    after_first_round(lambda: Path("mine.json").write_text("notes"))
    assert "--bot 1=mine-1.json" in command(TRAIN)
    assert Path("mine.json").read_text() == "notes"
    assert "QwixxExpert" in command("match qwixx-x-change mine-1.json random --games 1")


def test_if_the_folder_fails_meanwhile_the_expert_is_saved_elsewhere(command, after_first_round):
    Path("gone").mkdir()
    after_first_round(lambda: shutil.rmtree("gone", ignore_errors=True))
    out = command(TRAIN.replace("mine", "gone/mine"))
    assert ("Cannot save to gone/mine.json" in out, Path("mine-1.json").exists()) == (True, True)


@pytest.mark.parametrize("game", ["qwixx-x-change", pytest.param("qwixx", marks=pytest.mark.slow)])
def test_an_interrupt_keeps_what_was_learned(command, after_first_round, game, capsys):
    after_first_round(lambda: signal.default_int_handler(signal.SIGINT, None))
    assert run(TRAIN.replace("qwixx-x-change", game).split()) == 130
    assert "1 game as mine-unfinished.json" in capsys.readouterr().out
    assert "QwixxExpert" in command(f"match {game} mine-unfinished.json random --games 1")
    assert not Path("mine.json").exists()
