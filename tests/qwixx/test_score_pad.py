import copy
import functools
import pickle

import pytest

from tabletop_rules import NotationError, OptionError, load
from tabletop_rules.qwixx import CLASSIC, Cross, Qwixx, ReadOnlySheet, Rule, Sheet
from tabletop_rules_variants import LONGO, BigPoints, Chains, XChange
from tests.helpers import RED_5, crossed, message, qwixx_at, refusal


def pad(crosses, sheet=None):
    return functools.reduce(Sheet.cross, crosses.split(), sheet or Sheet())


def test_a_sheet_is_immutable_and_equal_to_the_same_sheet_in_a_game():
    blank = Sheet()
    sheet = blank.cross("red 7").cross(Cross("B", 9))
    assert (crossed(blank), crossed(sheet), sheet.layout) == ("", "R7 B9", CLASSIC)
    assert {sheet} == {qwixx_at(Qwixx(), "", "R7 B9").sheets[1]}
    assert sheet == pickle.loads(pickle.dumps(sheet)) == copy.deepcopy(sheet)
    assert blank != Sheet(LONGO) != Sheet(LONGO, [XChange()])


@pytest.mark.parametrize(
    ("count", "points"), list(enumerate([0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55]))
)
def test_row_scores(count, points):
    sheet = pad(" ".join(f"Y{number + 2}" for number in range(count)))
    assert (sheet.row_scores, sheet.score) == ((0, points, 0, 0), points)


def test_a_full_row_scores_78():
    sheet = pad(" ".join(f"G{number}" for number in range(12, 1, -1)))
    assert (sheet.crosses("green"), sheet.score, sheet.closed_rows) == (12, 78, (2,))
    assert (sheet.is_locked(2), sheet.is_locked(1), sheet.open_cells(2)) == (True, False, ())


def test_a_lock_leaves_no_cell_of_its_row_open():
    assert pad("R2 R3 R4 R5 R6 R7 R15", Sheet(LONGO)).open_cells("red") == ()


def test_reading_a_row():
    sheet = pad("B12 B4")
    assert [sheet.crosses(row) for row in (3, "blue", " Blue ", "b", "B", 0, "r")] == [2] * 5 + [
        0
    ] * 2
    assert sheet.crossed_cells("blue") == (Cross("B", 12), Cross("B", 4))
    assert sheet.open_cells("blue") == (Cross("B", 3), Cross("B", 2))
    assert (sheet.is_crossed("B4"), sheet.is_crossed("B5"), len(sheet.open_cells())) == (
        True,
        False,
        35,
    )


@pytest.mark.parametrize("row", [4, -1, "purple", None, True])
def test_an_unknown_row(row):
    assert message(OptionError, Sheet().crosses, row) == (
        f"A row is 'red', 'yellow', 'green' or 'blue', or 0 to 3, not {row!r}."
    )


def test_the_games_rules_and_messages_apply():
    assert refusal(pad, "R7 R5") == "already-passed: Red 5 was skipped; choose a cell right of R7."
    assert refusal(pad, "R2 R12") == (
        "too-few-to-lock: Red 12 locks the row and needs 5 crosses there first; you have 1."
    )
    assert refusal(Sheet().cross, 7) == (
        "not-an-action: 7 is not a cell; give a Cross, or text such as 'R7'."
    )
    assert refusal(Sheet().cross, Cross("R", 13)).startswith(
        "not-an-action: The sheet has no cell R13"
    )
    assert message(NotationError, pad, "R13").startswith("The sheet has no cell R13")
    assert (
        message(NotationError, pad, "?")
        == "'?' is not a cell; write a color and a number, as in R7."
    )


def test_a_row_that_someone_else_closed():
    sheet = pad(RED_5).take_penalty().close_row("red").close_row(0).close_row("blue")
    assert (sheet.closed_rows, sheet.is_locked("red"), sheet.score) == ((0, 3), False, 10)
    assert refusal(sheet.cross, "R12").startswith("row-closed")
    assert sheet.cross("Y2").closed_rows == (0, 3)


def test_the_fourth_penalty_ends_the_sheet():
    sheet = pad("R7").take_penalty().take_penalty().take_penalty().take_penalty()
    assert (sheet.penalties, sheet.score) == (4, -19)
    over = "game-over: The game is over: every penalty box is full."
    assert refusal(sheet.take_penalty) == refusal(sheet.cross, "R8") == over


def test_a_pad_follows_a_variants_rules():
    assert crossed(pad("R6", Sheet(rules=[Chains()]))) == "R6 Y6"
    assert pad("R8", Sheet(rules=[XChange()])).counters == {"swaps": 0}
    sheet = load("qwixx-big-points").initial_state().sheets[0]
    assert (sheet.row_names[3:], sheet.row_of("GB4"), sheet.row_of("Y4")) == (
        ("blue", "RY", "GB"),
        5,
        1,
    )
    assert pad("Y5 RY5", sheet).row_scores == (1, 3, 0, 0)
    assert refusal(pad, "RY5", sheet) == "no-neighbor: RY5 needs a cross on R5 or Y5 first."
    assert message(OptionError, Sheet(rules=[BigPoints()]).close_row, "ry") == (
        "RY is an extra row, and those never close."
    )


def test_repr():
    assert repr(Sheet(rules=[XChange()]).cross("R3").close_row(1)) == (
        "Sheet(crossed='R3', penalties=0, closed_rows=(1,), counters={'swaps': 0})"
    )


def test_a_row_still_closes_on_a_sheet_whose_penalties_are_full():
    sheet = Sheet().take_penalty().take_penalty().take_penalty().take_penalty()
    assert sheet.close_row("red").closed_rows == (0,)


def test_a_hook_gets_a_read_only_sheet_that_can_be_made_a_score_pad():
    seen = []

    class Looks(Rule):
        def notes(self, turn):
            seen.append(turn.sheet)
            return ()

    sheet = Sheet(rules=[Looks()]).cross("R3")
    sheet.view()
    assert (type(seen[-1]), seen[-1], hash(seen[-1])) == (ReadOnlySheet, sheet, hash(sheet))
    assert Sheet.copy_of(seen[-1]).cross("R4") == sheet.cross("R4")
