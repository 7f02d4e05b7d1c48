import pytest

from tabletop_rules import OptionError, load
from tabletop_rules.qwixx import Sheet
from tabletop_rules_variants import Steps
from tests.helpers import message
from tests.variants.playing import careful_game, marked, points, row_counts

STEPS = [
    "Y2 G11 B10 G9 Y6 R7 Y8 G5 B4 G3 Y12",
    "B12 G11 Y4 R5 Y6 G7 B6 G5 Y10 R11 Y12",
    "G12 B11 G10 Y5 R6 Y7 G6 B5 G4 Y11 R12",
    "Y2 R3 Y4 G9 B8 G7 Y8 R9 Y10 G3 B2",
    "R2 Y3 G10 B9 G8 Y7 R8 Y9 G4 B3 G2",
]


def test_steps_score_as_a_fifth_row():
    assert marked(Sheet(rules=[Steps("A")]), "Y2 Y6 R7 G11 G10").score == 17


def test_a_locks_extra_cross_is_no_step():
    assert marked(Sheet(rules=[Steps("A")]), "Y3 Y4 Y5 Y7 Y9 Y12").score == 28 + 1


def test_chosen_sheets():
    sheets = load("qwixx-connected-steps", sheets=["C", "A"]).initial_state().sheets
    assert [sheet.cross("G12").score for sheet in sheets] == [2, 1]


@pytest.mark.parametrize("name", ["qwixx-connected-steps", "qwixx-connected-chain"])
@pytest.mark.parametrize("sheets", ["AB", ["A"], ["A", "F"], ["A", None], ["A", []]])
def test_bad_sheets(name, sheets):
    assert "sheets" in message(OptionError, load, name, sheets=sheets)


def test_a_bad_letter_for_the_rule():
    assert "from A to E" in message(OptionError, Sheet, rules=[Steps("F")])


@pytest.mark.parametrize("seed", range(3))
def test_play_is_unchanged_and_scores_equal_a_recount(seed):
    steps = careful_game(load("qwixx-connected-steps", players=8), seed)
    plain = careful_game(load("qwixx", players=8), seed)
    assert [step[1:] for step in steps] == [step[1:] for step in plain]
    for state, _, _ in steps[::-10]:
        for seat, sheet in enumerate(state.sheets):
            rows = [*row_counts(sheet), sum(map(sheet.is_crossed, STEPS[seat % 5].split()))]
            assert sheet.score == sum(map(points, rows)) - 5 * sheet.penalties
