import pytest

from tabletop_rules import load
from tabletop_rules.players.quixo import reason_for
from tabletop_rules.qwixx import PASS
from tests.helpers import after


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ([], "a1-c1", "takes the corner c1"),
        ([], "b1-b3", "starts a line on file b"),
        (["a1-c1", "a3-c3"], "a1-c1", "makes 2 of 3 on rank 1; gains a cube"),
        (["a1-c1", "a3-c3"], "c1-a1", "moves a cube without gaining one"),
        (["a1-c1", "a2-a3", "a1-c1"], "c3-a3", "loses in 2"),
        (["a1-c1", "a2-a3", "a1-c1"], "c3-c1", "stops a line on rank 1;"),
    ],
)
def test_what_a_quixo_move_does(moves, move, reason):
    game = load("quixo", size=3)
    state = after(game, *moves)
    assert reason_for(game, state, game.parse_action(state, move)).startswith(reason)


def test_a_forced_quixo_pass_says_why():
    game = load("quixo-teams", size=3)
    state = game.load_state({"board": ["323", "2.2", "323"], "turn": 0})
    assert reason_for(game, state, PASS) == "no cube may be taken"
