import pytest

from tabletop_rules import load
from tabletop_rules.bots import QwixxExpert
from tabletop_rules.studies.playtests.play import compiled_player, match_of


@pytest.mark.slow
def test_compiled_games_get_the_dice_of_the_python_games():
    match = match_of(load("qwixx", players=3), [QwixxExpert()], seed=1, max_moves=None)
    compiled = list(compiled_player(match)(20))
    # The two versions of the expert round differently, which can sway a close choice.
    assert sum(game == match.play(number) for number, game in enumerate(compiled)) >= 15
    assert "rows-locked" in {game.outcome.reason for game in compiled}
