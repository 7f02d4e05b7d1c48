import itertools

import pytest
from hypothesis import given

from tabletop_rules import load
from tabletop_rules.qwixx import Cross, Qwixx
from tabletop_rules.testing import playthroughs
from tabletop_rules_variants import BigPoints, XChange
from tests.helpers import RED_5, choices, play, qwixx_at, refusal

GAME = load("qwixx-x-change")
TRACK = ["8/5", "9/7", "11/3", "7/4", "10/3", "8/6", "10/5", "11/9", "6/4"]
SEVEN = "3 4 1 1 1 1"


def swaps(state):
    return [sheet.counters["swaps"] for sheet in state.sheets]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("place", "swap"), list(enumerate(TRACK)))
def test_each_swap_works_both_ways_and_spends_those_before_it(place, swap, order):
    rolled, other = map(int, swap.split("/")[::order])
    roll = f"{rolled // 2} {rolled - rolled // 2} 1 1 1 1"
    state = play(GAME, qwixx_at(GAME, counters={"swaps": place}), roll, f"G{other}")
    assert (swaps(state), state.sheets[0].score) == ([place + 1, 0], 1)


def test_a_swap_affects_only_its_player_and_only_the_white_phase():
    state = play(GAME, GAME.initial_state(), SEVEN)
    assert choices(GAME, state) == "R4 R7 R9 Y4 Y7 Y9 G4 G7 G9 B4 B7 B9 pass"
    state = play(GAME, state, "R4", "R7")
    assert (swaps(state), choices(GAME, state)) == ([4, 0], "R5 Y4 Y5 G4 G5 B4 B5 pass")
    assert swaps(play(GAME, state, "Y4")) == [4, 0]


def test_a_skipped_swap_is_lost():
    state = play(GAME, qwixx_at(GAME, "Y9", counters={"swaps": 3}), SEVEN)
    assert choices(GAME, state) == "R4 R7 G4 G7 B4 B7 pass"
    assert refusal(play, GAME, state, "R9") == (
        "not-rolled: Red 9 was not rolled: the white dice make 7. Your swap 9/7 is spent or was "
        "skipped."
    )
    assert refusal(play, GAME, state, "R8").endswith("the white dice make 7.")
    assert refusal(play, GAME, state, "Y9").endswith("right of Y9.")
    assert "  swaps: -- -- -- 7/4 10/3 8/6 10/5 11/9 6/4\n" in GAME.render_text(state)


def test_no_swap_reaches_a_closed_row():
    state = play(GAME, qwixx_at(GAME, "", f"{RED_5} R12", closed=[0]), "3 4 1 1 1")
    assert refusal(play, GAME, state, "R9").startswith("row-closed")


@given(playthroughs(GAME))
def test_the_track_moves_exactly_when_another_number_is_crossed(played):
    steps = zip(played.moves, itertools.pairwise(played.states), strict=True)
    for (seat, action), (before, after) in steps:
        expected = swaps(before)
        if (
            before.phase == "white"
            and isinstance(action, Cross)
            and action.number != before.dice.white_sum
        ):
            high, low = sorted([action.number, before.dice.white_sum], reverse=True)
            expected[seat] = TRACK.index(f"{high}/{low}", expected[seat]) + 1
        assert swaps(after) == expected


def test_no_swap_is_blamed_for_a_cell_that_no_swap_could_give():
    game = Qwixx(rules=[XChange(), BigPoints()])
    for swaps in (0, 9):
        state = play(game, qwixx_at(game, counters={"swaps": swaps}), "4 4 1 1 1 1")
        assert refusal(play, game, state, "RY5") == (
            "not-rolled: RY5 was not rolled: these dice do not reach it."
        )
