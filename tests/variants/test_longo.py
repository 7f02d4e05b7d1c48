import pytest

from tabletop_rules import OptionError, load
from tests.helpers import choices, message, play, qwixx_at, refusal

GAME = load("qwixx-longo")
LUCKY = load("qwixx-longo", lucky_numbers=[[5, 8], [6, 11]])
SIX = "R2 R3 R4 R5 R6 R7"
FIVE = "2 3 1 1 1 1"


@pytest.mark.parametrize(("roll", "cell"), [("7 8 1 1 1 1", "R15"), ("8 8 1 1 1 1", "R16")])
def test_either_of_the_last_two_cells_locks_after_six_crosses(roll, cell):
    state = play(GAME, qwixx_at(GAME, SIX, SIX[3:]), roll, cell)
    assert refusal(play, GAME, state, cell).endswith("needs 6 crosses there first; you have 5.")
    state = play(GAME, state, "pass")
    assert (state.closed_rows, state.sheets[0].score) == ((0,), 36)


def test_eight_sided_dice_and_scores_to_120():
    assert len(GAME.actions(GAME.initial_state())) == 8**6
    row = [f"R{number}" for number in range(2, 16)]
    scores = [
        qwixx_at(GAME, " ".join(row[skip:]), closed=[0]).sheets[0].score for skip in (2, 1, 0)
    ]
    assert (scores, GAME.score_range) == ([91, 105, 120], (-20, 480))


def test_a_lucky_number_offers_the_next_cell_of_each_emptiest_row():
    state = play(LUCKY, qwixx_at(LUCKY, "R2 R3 Y9 G16 G15 B12"), FIVE)
    assert choices(LUCKY, state) == "R5 Y10 G5 B5 B11 pass"
    assert refusal(play, LUCKY, state, "R4") == (
        "not-rolled: Red 4 was not rolled: the white dice make 5. A lucky number gives only the "
        "next cell of an open row with the fewest crosses."
    )
    assert refusal(play, LUCKY, state, "R2").endswith("choose a cell right of R3.")
    state = play(LUCKY, state, "Y10")
    assert choices(LUCKY, state) == "R5 Y5 G5 B5 pass"
    assert refusal(play, LUCKY, state, "R2").endswith("the white dice make 5.")
    state = play(LUCKY, state, "pass")
    assert choices(LUCKY, state) == "R4 G4 B4 pass"
    assert play(LUCKY, state, "pass").sheets[0].penalties == 0


def test_a_lucky_cross_that_is_also_the_white_sum_is_listed_once():
    assert choices(LUCKY, play(LUCKY, qwixx_at(LUCKY, "R4 Y8 Y9 G5 G4 B5 B4"), FIVE)) == "R5 pass"


def test_closed_rows_are_left_out_of_the_fewest():
    state = qwixx_at(LUCKY, "Y9 G5 G4 B5 B4", f"{SIX} R16", closed=[0])
    assert choices(LUCKY, play(LUCKY, state, "2 3 1 1 1")) == "Y10 pass"


def test_a_lucky_cross_can_lock():
    others = "Y2 Y3 Y4 Y5 Y6 Y7 Y8 G10 G9 G8 G7 G6 G5 G4 B10 B9 B8 B7 B6 B5 B4"
    state = play(LUCKY, qwixx_at(LUCKY, f"R2 R3 R4 R5 R6 R14 {others}"), FIVE)
    assert choices(LUCKY, state) == "R15 pass"
    assert play(LUCKY, state, "R15", "pass").closed_rows == (0,)


def test_a_row_whose_next_cell_cannot_be_crossed_offers_nothing():
    assert choices(LUCKY, play(LUCKY, qwixx_at(LUCKY, "R14 Y8 Y9 G5 G4 B5 B4"), FIVE)) == "pass"


def test_the_numbers_are_printed_on_each_sheet():
    lines = LUCKY.render_text(LUCKY.initial_state()).splitlines()
    assert [line for line in lines if "lucky" in line] == [
        "  lucky numbers: 5 and 8",
        "  lucky numbers: 6 and 11",
    ]


SHAPE = "lucky_numbers must be a list of pairs, as in [[5, 8], [6, 11]], not {}."
RANGE = "Seat 1's lucky_numbers must be two different numbers from 2 to 16."


@pytest.mark.parametrize(
    ("pairs", "expected"),
    [
        *((bad, SHAPE.format(bad)) for bad in (5, [5, 8], [[5, 8, 9]], [[5, "8"]], [[5, True]])),
        ([[5, 8]], "lucky_numbers needs a pair for each of 2 seats, not 1."),
        *(([[2, 16], bad], RANGE) for bad in ([7, 7], [1, 7], [17, 7])),
    ],
)
def test_bad_lucky_numbers(pairs, expected):
    assert message(OptionError, load, "qwixx-longo", lucky_numbers=pairs) == expected
