import pytest

from tabletop_rules import OptionError, Outcome
from tabletop_rules.qwixx import CLASSIC, Cross, Layout, Qwixx
from tests.helpers import choices, message, play, refusal

ROWS = ["R2 R3 R4 R5 R6 R7", "B7 B6 B5 B4 B3 B2"]


def test_a_layout_is_equal_however_it_is_spelled():
    assert Layout([" r2  R3 R4 R5 R6 red7", ROWS[1]]) == Layout(tuple(ROWS))
    assert repr(Layout(ROWS, sides=4)) == f"Layout(rows={tuple(ROWS)}, sides=4)"


def test_reading_a_layout():
    assert CLASSIC.row_names == ("red", "yellow", "green", "blue")
    assert (CLASSIC.row_of("G5"), CLASSIC.row_of(Cross("R", 2))) == (2, 0)
    assert [CLASSIC.is_lock(cell) for cell in ("G2", "G3", "R2")] == [True, False, False]
    assert message(OptionError, CLASSIC.row_of, "G1") == "The sheet has no cell G1."
    assert message(OptionError, CLASSIC.row_of, "G").startswith("'G' is not a cell")


@pytest.mark.parametrize(
    ("rows", "options", "expected"),
    [
        (ROWS[0], {}, "rows must be a list, not 'R2 R3 R4 R5 R6 R7'."),
        ([ROWS[0], ""], {}, "A row is a text of cells, such as 'R2 R3 R4', not ''."),
        ([["R2"]], {}, "A row is a text of cells, such as 'R2 R3 R4', not ['R2']."),
        (
            ["R2 R"],
            {},
            "In the row 'R2 R', 'R' is not a cell; write a color and a number, as in R7.",
        ),
        (["R2 P3"], {}, "The cell P3 has no die; use the color R, Y, G or B."),
        (["R1"], {}, "The cell R1 can never be rolled: two dice of 6 sides make 2 to 12."),
        (ROWS, {"sides": 3}, "The cell R7 can never be rolled: two dice of 3 sides make 2 to 6."),
        (["R2 R3", "R3"], {}, "The cell R3 is on the sheet twice; each may appear once."),
        (ROWS[:1], {}, "A sheet has 2 to 4 rows, not 1."),
        (["R2", "Y2", "G2", "B2", "R3"], {}, "A sheet has 2 to 4 rows, not 5."),
        (
            ROWS,
            {"lock_cells": 2},
            "The row that ends in R7 has 6 cells, too few for crosses_to_lock=5 and lock_cells=2.",
        ),
        (
            [ROWS[0], "B7 B6 B5 B4 B3 R9"],
            {},
            "R7 and R9 both end a row. Each lock removes a different die, so end each row in a "
            "different color.",
        ),
        (ROWS, {"sides": 21}, "sides must be a whole number from 2 to 20, not 21."),
        (ROWS, {"lock_cells": 0}, "lock_cells must be a whole number of at least 1, not 0."),
        (
            ROWS,
            {"crosses_to_lock": -1},
            "crosses_to_lock must be a whole number of at least 0, not -1.",
        ),
        (ROWS, {"penalties": 0}, "penalties must be a whole number from 1 to 20, not 0."),
        (
            ROWS,
            {"penalty_points": -5},
            "penalty_points must be a whole number from 0 to 100, not -5.",
        ),
    ],
)
def test_a_bad_layout_is_refused(rows, options, expected):
    assert message(OptionError, Layout, rows, **options) == expected


def test_an_integer_of_another_type_becomes_an_int():
    class Eight:
        def __index__(self):
            return 8

    assert Layout(ROWS, sides=Eight()) == Layout(ROWS, sides=8)


def test_a_row_takes_its_name_and_its_die_from_its_last_cell_alone():
    game = Qwixx(players=1, layout=Layout(["Y2 G3 R4", "R3 Y3 G4"], crosses_to_lock=1))
    state = play(game, game.initial_state(), "W1 W1 R3 Y1 G1", "Y2", "R4")
    assert (state.sheets[0].crosses("R"), str(game.actions(state)[0])) == (3, "W1 W1 Y1 G1")
    assert choices(game, play(game, state, "W3 W3 Y6 G6", "pass")) == "pass"


def test_every_number_of_a_layout_takes_effect():
    layout = Layout(ROWS, sides=4, lock_cells=2, crosses_to_lock=1, penalties=1, penalty_points=7)
    game = Qwixx(players=1, layout=layout)
    start = game.initial_state()
    assert len(game.actions(start)) == 4**4
    assert choices(game, play(game, start, "4 4 1 1")) == "pass"
    assert refusal(play, game, start, "3 3 1 1", "R6") == (
        "too-few-to-lock: Red 6 locks the row and needs 1 cross there first; you have 0."
    )
    state = play(game, start, "1 2 4 1", "R3", "R6", "1 1 1", "pass", "pass")
    assert game.outcome(state) == Outcome(winners=[0], scores=[6 - 7], reason="penalties")
    assert game.score_range == (-7, 42)
