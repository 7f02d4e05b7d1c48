import pytest

from tabletop_rules import OptionError, load
from tests.helpers import choices, message, play, qwixx_at, refusal
from tests.variants.playing import marked, points, row_counts, sheets_of

A, B = load("qwixx-double-a"), load("qwixx-double-b")
PAD_A, PAD_B = A.initial_state().sheets[0], B.initial_state().sheets[0]
DOUBLES = "R3 R5 R9 R11 Y3 Y5 Y9 Y11 G10 G8 G6 G4 B10 B8 B6 B4"


def test_only_the_rightmost_cross_is_made_again_and_only_once():
    state = qwixx_at(A, "R3 R4")
    assert refusal(play, A, state, "1 2 1 1 1 1", "R3").startswith("already-passed")
    state = play(A, state, "2 2 2 1 1 1", "R4", "pass")
    assert state.sheets[0].times_crossed("R4") == 2
    assert "R4" not in choices(A, state)
    assert play(A, state, "pass").sheets[0].penalties == 0


def test_both_crosses_in_one_turn_need_the_rows_die():
    state = play(A, A.initial_state(), "2 2 2 1 1 1", "R4", "pass", "R4")
    assert state.sheets[0].times_crossed("R4") == 2
    assert "R4" not in choices(A, play(A, A.initial_state(), "2 2 1 2 1 1", "R4", "pass"))


def test_a_passive_seat_crosses_again_but_nobody_in_a_closed_row():
    assert "R4" in choices(A, play(A, qwixx_at(A, "", "R4"), "2 2 1 1 1 1", "pass"))
    assert refusal(PAD_A.cross("R4").close_row("red").cross, "R4").startswith("row-")


@pytest.mark.parametrize(
    ("pad", "six", "seventh"), [(PAD_A, "R2 R2 R3 R3 R4 R4", "R5"), (PAD_B, "R3 R5 R9", "R10")]
)
def test_a_lock_needs_seven(pad, six, seventh):
    sheet = marked(pad, six)
    assert refusal(sheet.cross, "R12").startswith("too-few-to-lock")
    assert marked(sheet, f"{seventh} R12").score == 45


def test_double_cells_lock():
    assert marked(PAD_B, "R3 R5 R6 R9 R12").score == 45


def test_a_row_scores_at_most_sixteen():
    twice = marked(PAD_A, " ".join(f"R{n} R{n}" for n in range(2, 12)))
    assert (twice.score, twice.cross("R12").score) == (136, 136)
    assert marked(PAD_B, " ".join(f"R{n}" for n in range(2, 13))).score == 136


def test_other_doubles():
    pad = load("qwixx-double-b", doubles=["green 9"]).initial_state().sheets[0]
    assert marked(pad, "G9 R3").row_scores == (1, 0, 3, 0)


@pytest.mark.parametrize(
    ("doubles", "expected"),
    [
        ("R3", "must be a list"),
        (["?"], "In doubles"),
        ([3], "In doubles"),
        (["R12"], "locks its row"),
        (["R13"], "no cell R13"),
    ],
)
def test_bad_doubles(doubles, expected):
    assert expected in message(OptionError, load, "qwixx-double-b", doubles=doubles)


@pytest.mark.parametrize("name", ["qwixx-double-a", "qwixx-double-b"])
def test_scores_equal_a_recount(name):
    for sheet in sheets_of(load(name, players=8), seeds=2):
        counts = row_counts(sheet)
        assert sheet.score == sum(points(min(n, 16)) for n in counts) - 5 * sheet.penalties
        assert all(n >= 9 for row, n in enumerate(counts) if sheet.is_locked(row))
        if name == "qwixx-double-b":
            for cell in sheet.crossed_cells():
                assert sheet.times_crossed(cell) == 1 + (str(cell) in DOUBLES.split())


@pytest.mark.parametrize("name", ["qwixx-double-a", "qwixx-double-b"])
def test_each_player_may_choose_a_sheet(name):
    b, a = load(name, sheets=["B", "A"]).initial_state().sheets
    assert (b.cross("R3").times_crossed("R3"), a.cross("R3").times_crossed("R3")) == (2, 1)
    assert marked(a, "R4 R4").times_crossed("R4") == 2
    assert refusal(marked, b, "R4 R4").startswith("already-passed")
    assert "one of 'A', 'B', not 'C'" in message(OptionError, load, name, sheets=["A", "C"])
