from tests.cli.conftest import command as command


def test_training_never_replaces_a_file(command, tmp_path):
    (tmp_path / "mine.json").write_text("notes")
    assert "exists" in command("train qwixx-bonus-a mine.json", fails=True)
    assert "must end in .json" in command("train qwixx-bonus-a mine", fails=True)
    assert "No such file" in command("train qwixx-bonus-a no/mine.json", fails=True)


def test_an_expert_is_trained_saved_and_seated(command):
    game = 'qwixx-double-b -o doubles=["R3"]'
    assert "--bot 1=mine.json" in command(f"train {game} mine.json --games 2 --workers 1")
    assert "QwixxExpert" in command(f"match {game} mine.json random --games 1")
