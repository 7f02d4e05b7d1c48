import pytest
from hypothesis import given

from tabletop_rules import OptionError, load
from tabletop_rules.qwixx import Layout, Qwixx
from tabletop_rules.testing import playthroughs
from tabletop_rules_variants import LONGO, MIXX_COLORS, MIXX_NUMBERS, BigPoints
from tests.helpers import RED_5, choices, message, play, qwixx_at, refusal

GAME = load("qwixx-big-points", players=1)
FIVE = "2 3 1 1 1 1"


def test_bonus_rows_go_left_to_right():
    state = play(GAME, qwixx_at(GAME, "R5 Y7 RY7"), FIVE)
    assert refusal(play, GAME, state, "RY5") == (
        "already-passed: RY5 was skipped; choose a cell right of RY7."
    )


def test_the_white_sum_reaches_a_bonus_cell_beside_a_cross():
    state = play(GAME, qwixx_at(GAME, "Y5"), FIVE)
    assert choices(GAME, state) == "R5 G5 B5 RY5 pass"
    assert refusal(play, GAME, state, "GB5") == "no-neighbor: GB5 needs a cross on G5 or B5 first."
    assert refusal(play, GAME, state, "RY6").startswith("not-rolled")
    sheet = play(GAME, state, "RY5", "pass").sheets[0]
    assert (sheet.row_scores, sheet.penalties) == ((1, 3, 0, 0), 0)
    assert choices(GAME, play(GAME, qwixx_at(GAME, "B5"), FIVE)) == "R5 Y5 G5 GB5 pass"


def test_the_color_phase_needs_the_die_of_a_crossed_neighbor():
    state = play(GAME, qwixx_at(GAME, "R5 Y6 G4"), "W1 W1 R4 Y6 G1 B3", "pass")
    assert choices(GAME, state) == "Y7 B4 RY5 pass"
    assert refusal(play, GAME, state, "RY2").startswith("not-rolled")
    assert refusal(play, GAME, state, "GB4") == (
        "no-neighbor: With these dice, GB4 needs a cross on B4 first."
    )


def test_the_neighbor_may_have_been_crossed_in_the_same_turn():
    assert play(GAME, GAME.initial_state(), "W2 W3 R1 Y1 G1 B3", "B5", "GB5").sheets[0].score == 4


def test_a_closed_neighbor_row_still_gives_the_white_sum_and_still_scores():
    state = play(GAME, qwixx_at(GAME, f"{RED_5} R12", closed=[0]), "W2 W3 Y6 G6 B6")
    assert "RY" not in choices(GAME, play(GAME, state, "pass"))
    assert play(GAME, state, "RY5").sheets[0].row_scores == (36, 1, 0, 0)


def test_a_bonus_cross_does_not_count_toward_a_lock():
    state = play(GAME, qwixx_at(GAME, "R2 R3 R4 R5 RY2 RY3"), "6 6 1 1 1 1")
    assert refusal(play, GAME, state, "R12").endswith("you have 4.")


def test_a_row_scores_at_most_15_crosses():
    crosses = " ".join(f"{row}{number}" for row in ("R", "RY") for number in range(2, 12))
    assert qwixx_at(GAME, crosses).sheets[0].row_scores == (120, 55, 0, 0)
    assert GAME.score_range == (-20, 480)


def test_the_bonus_rows_lie_between_their_neighbors():
    rows = [line.split()[:2] for line in GAME.render_text(GAME.initial_state()).splitlines()[1:7]]
    assert [" ".join(row) for row in rows] == [
        "red 2",
        "RY 2",
        "yellow 2",
        "green 12",
        "GB 12",
        "blue 12",
    ]


def test_it_fits_other_sheets_whose_numbers_line_up():
    assert Qwixx(layout=LONGO, rules=[BigPoints()]).action_count == 6 * 15 + 1
    game = Qwixx(layout=MIXX_COLORS, rules=[BigPoints()])
    assert "RY5" in choices(game, play(game, qwixx_at(game, "G5"), FIVE))


@pytest.mark.parametrize(
    "rows",
    [
        LONGO.rows[:2],
        [*LONGO.rows[:3], MIXX_NUMBERS.rows[3]],
        [MIXX_NUMBERS.rows[0], *LONGO.rows[1:]],
    ],
)
def test_it_refuses_other_sheets(rows):
    assert message(OptionError, Qwixx, layout=Layout(rows, sides=8), rules=[BigPoints()]) == (
        "Big Points needs two pairs of rows whose numbers line up."
    )


@given(playthroughs(load("qwixx-big-points")))
def test_every_bonus_cross_has_a_crossed_neighbor_and_scores_in_both_rows(played):
    for sheet in (sheet for state in played.states[::5] for sheet in state.sheets):
        for bonus in (*sheet.crossed_cells("RY"), *sheet.crossed_cells("GB")):
            assert any(sheet.is_crossed(f"{color}{bonus.number}") for color in bonus.color)
        counts = [min(15, sheet.crosses(c) + sheet.crosses(p)) for p in ("RY", "GB") for c in p]
        assert list(sheet.row_scores) == [sum(range(count + 1)) for count in counts]
