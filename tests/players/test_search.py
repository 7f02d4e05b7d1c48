import random

import attrs
import pytest

from tabletop_rules import CHANCE, Outcome, load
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


@attrs.frozen
class TieOrWin:
    """Seat 0 ties all seats at once, or wins after `delay` more moves unless a die shows 1."""

    players: int
    delay: int

    def initial_state(self):
        return ()

    def to_act(self, moves):
        return None if self.outcome(moves) else CHANCE if moves else 0

    def actions(self, moves):
        return () if self.outcome(moves) else range(1, 7) if moves else ("tie", "win")

    def apply(self, moves, action):
        return (*moves, action)

    def outcome(self, moves):
        if moves == ("tie",):
            return Outcome(winners=range(self.players), reason="tie")
        if len(moves) > self.delay:
            return Outcome(winners=[int(moves[-1] == 1)], reason="die")
        return None


class HiddenTieOrWin(TieOrWin):
    def view(self, moves, *, viewer=None):
        return {}

    def redeal(self, moves, seat, rng):
        return moves


@pytest.mark.parametrize("kind", [TieOrWin, HiddenTieOrWin])
@pytest.mark.parametrize(("players", "delay"), [(2, 0), (2, 1), (3, 1)])
def test_mcts_takes_a_tie_for_its_share(kind, players, delay):
    game = kind(players, delay)
    assert {MctsBot().choose(game, (), 0, random.Random(seed)) for seed in range(6)} == {"win"}
