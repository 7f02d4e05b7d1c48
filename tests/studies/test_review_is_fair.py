"""Reviews of small games, against their solutions by brute force."""

import pytest

from tabletop_rules import Record
from tabletop_rules.bots import Advice, QuixoBot, review
from tabletop_rules.errors import UnsupportedError
from tests.helpers import registered
from tests.studies.solved import TicTacToe, verdicts


def record_of(game, moves, **options):
    return Record(game=game, options=options, moves=[(n % 2, m) for n, m in enumerate(moves)])


def test_a_move_that_wins_by_force_is_not_blamed():
    found = review(record_of("quixo-pie", ["a2-a1", "a3-a1", "a3-c3"], size=3))
    assert (found.advisor, found.choices[-1].cost, found.prospects[-1]) == ("QuixoBot", 0, (1, 0))


class Backwards:
    """Is sure that the last free cell is by far the best."""

    def rank(self, game, state, seat):
        best, *rest = reversed(game.actions(state))
        return [Advice(best, 0, "last"), *(Advice(each, 0.5, "") for each in rest)]

    def win_chance(self, game, state, seat):
        return 0.7


def test_a_forced_result_overrides_any_advisor():
    with registered("noughts", TicTacToe):
        found = review(record_of("noughts", "0143"), Backwards())
    assert [(choice.cost, choice.best) for choice in found.choices] == [
        (0, 0),
        (0.5, 4),
        (0, 4),
        (0, 3),
    ]
    assert (found.prospects[0], found.prospects[2]) == ((0.5, 0.5), (1, 0))
    assert found.choices[2].reason == "wins by force"


@pytest.mark.slow
@pytest.mark.parametrize(("name", "options"), [("quixo-pie", {"size": 3}), ("noughts", {})])
def test_perfect_moves_go_free_and_thrown_wins_are_caught(name, options):
    with registered("noughts", TicTacToe):
        found = verdicts(name, options, games=20)
    assert found["perfect", True] <= found["perfect", False] / 99
    assert found["throws a win", True] > 9 * found["throws a win", False]


def test_quixobot_judges_teams_and_three_sides_but_no_other_game():
    for seating in ("XOXO", "XOZ"):
        record = Record(game="quixo", options={"seating": seating}, moves=[(0, "a1-a5")])
        chances, sides = review(record, QuixoBot(nodes=1)).prospects[-1], len(set(seating))
        assert chances == pytest.approx([1 / sides] * len(seating), abs=0.1)
    with pytest.raises(UnsupportedError, match="only Quixo"):
        review(Record(game="qwixx"), QuixoBot())
