"""The tutorial's games run in the command."""

import pytest

from tests.authoring.games import TUTORIAL_GAMES
from tests.helpers import Race, registered


@pytest.mark.parametrize(
    ("name", "typed", "told"),
    [("four-in-a-row", "4", "drops into 4."), ("five-dice", "Reroll A B", "The dice show")],
)
def test_a_person_plays_a_bot(command, name, typed, told):
    with registered(name, TUTORIAL_GAMES[name]):
        assert told in command(f"play {name} --bot 1=random --seed 1", typed, "quit")
        assert " win" in command(f"play {name} --bot 0=random --bot 1=random --seed 1")
        assert "keeps all" in command(f"check {name} --examples 1")


def test_check_warns_of_a_protocol_that_is_nearly_there(command):
    with registered("mine", type("Mine", (Race,), {"dump_state": lambda self, state: 0})):
        said = command("check mine --examples 1")
    assert said.startswith("Warning: Mine is nearly Storable, but it lacks load_state.")
