import pytest
from hypothesis import given

from tabletop_rules import OptionError, load
from tabletop_rules.quixo import Quixo
from tabletop_rules.testing import playthroughs
from tabletop_rules_variants import Pie
from tests.helpers import after, choices, message, refusal

GAME = load("quixo-pie", size=3)


@pytest.mark.parametrize("first", [0, 1])
def test_the_cube_changes_hands_and_the_first_player_moves_next(first):
    game = load("quixo-pie", first_player=first)
    state = after(game, "a1-e1", "Swap")
    assert (state.owner("e1"), state.turn) == (1 - first, first)
    assert "swap" not in choices(game, state)


@pytest.mark.parametrize("moves", ["", "a1-c1 swap", "a1-c1 a3-c3", "a1-c1 a3-c3 c1-a1"])
def test_a_swap_at_any_other_time_is_refused(moves):
    assert refusal(after, GAME, *moves.split(), "swap").startswith("not-offered: Only the second")


def test_its_options():
    assert "no option 'seating'" in message(OptionError, load, "quixo-pie", seating="XOZ")
    assert "two players" in message(OptionError, Quixo, seating="XOZ", rules=[Pie()])
    game = load("quixo-pie", move_limit=2, repetitions=3)
    assert game.outcome(after(game, "a1-e1", "swap")).reason == "move-limit"


@given(playthroughs(GAME, max_moves=20))
def test_it_is_plain_quixo_but_for_the_second_action(played):
    plain = Quixo(size=3)
    for number, state in enumerate(played.states):
        same = plain.load_state(GAME.dump_state(state))
        assert choices(GAME, state) == choices(plain, same) + " swap" * (number == 1)
        assert GAME.outcome(state) == plain.outcome(same)
