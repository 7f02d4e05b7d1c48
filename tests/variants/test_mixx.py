import pytest

from tabletop_rules import load
from tabletop_rules_variants import MIXX_COLORS, MIXX_NUMBERS
from tests.helpers import QWIXX_GAMES, choices, play, qwixx_at, refusal

COLORS = load("qwixx-mixx-colors")
TOP_ROW = "Y2 Y3 Y4 B5 B6"


@pytest.mark.parametrize("layout", [MIXX_COLORS, MIXX_NUMBERS])
def test_each_color_and_number_occurs_once(layout):
    cells = sorted(str(cell) for row in layout.cells for cell in row)
    assert cells == sorted(f"{color}{number}" for color in "RYGB" for number in range(2, 13))


def test_scoring_and_locking_go_by_row():
    state = play(COLORS, qwixx_at(COLORS, TOP_ROW), "6 6 1 1 1 1", "R12", "pass")
    assert (state.sheets[0].row_scores, str(state.dice)) == ((28, 0, 0, 0), "W6 W6 Y1 G1 B1")
    assert refusal(play, COLORS, state, "B7").startswith("row-closed")
    assert refusal(play, COLORS, state, "R7") == (
        "not-rolled: Red 7 was not rolled: the red die is out of play."
    )


def test_a_removed_colors_other_cells_take_the_white_sum():
    state = play(COLORS, qwixx_at(COLORS, f"{TOP_ROW} R12", closed=[0]), "W3 W4 Y1 G1 B1")
    assert choices(COLORS, state) == "R7 Y7 G7 pass"


def test_mixed_numbers_run_left_to_right():
    game = load("qwixx-mixx-numbers", players=1)
    state = play(game, qwixx_at(game, "R10 R6 R2 R8 R3 Y5"), "5 6 1 1 1 1")
    assert choices(game, state) == "R11 Y11 G11 B11 pass"
    assert choices(game, play(game, state, "R11")) == "G6 G7 B6 B7 pass"


@pytest.mark.parametrize("name", QWIXX_GAMES)
def test_every_variant_takes_the_base_games_options(name):
    game = load(name, players=4, first_player=3, ending="immediate")
    assert (game.players, game.initial_state().active) == (4, 3)
    assert getattr(game, "game", game).ending == "immediate"
