import pytest

from tabletop_rules import load
from tabletop_rules.bots import MctsBot, RandomBot, run_match
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Qwixx
from tests.helpers import Race


@pytest.mark.parametrize(
    ("game", "least"),
    [(Race(), 13), (Quixo(size=3), 18), (load("quixo-teams", size=3), 17)],
    ids=repr,
)
def test_mcts_beats_random_play(game, least):
    result = run_match(game, [MctsBot(simulations=100), RandomBot()], games=20, seed=1)
    assert result.standings[0].wins >= least


def test_mcts_plays_solitaire_for_the_score():
    game = Qwixx(players=1)
    assert run_match(game, [MctsBot(simulations=40)], games=3, seed=1).standings[0].mean_score > 25
