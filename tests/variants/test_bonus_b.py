import itertools

import pytest

from tabletop_rules import IllegalActionError, load
from tests.helpers import RED_5, choices, crossed, play, qwixx_at
from tests.variants.playing import marked, points, row_counts, sheets_of

GAME = load("qwixx-bonus-b")
PAD = GAME.initial_state().sheets[0]
ELEVEN = "5 6 1 1 1 1"


def sheet_with(cells, penalties=0):
    return qwixx_at(GAME, cells, penalties=[penalties]).sheets[0]


@pytest.mark.parametrize(
    ("before", "cell", "after"),
    [
        ("R5 Y7", "B7", "R5 R6 Y7 Y8 G12 B7 B6"),
        ("R2 Y2 G12 G9 B12 B11", "Y11", "R2 R3 R4 Y2 Y11 G12 G9 B12 B11"),
        # The first forced cross, B7, earns four more. They wait for the second, B6.
        ("R2 R3 Y7 G12 G9 B8", "Y11", "R2 R3 R4 Y7 Y11 G12 G9 G8 B8 B7 B6 B5"),
        # G9 earns two more. They wait for B6, which leaves red alone with the fewest.
        ("R2 Y7 Y8 Y11 G12 G10 B12", "B7", "R2 R3 R4 R5 Y7 Y8 Y11 G12 G10 G9 B12 B7 B6"),
    ],
)
def test_further_crosses(before, cell, after):
    sheet = sheet_with(before).cross(cell)
    assert (crossed(sheet), sheet.question) == (after, None)


def test_a_score_pad_asks_about_a_tie_even_if_the_crosses_would_be_lost():
    sheet = marked(PAD, "R11 G9 B12 Y11")
    assert sheet.question.name == "two-crosses"
    assert [*map(str, sheet.answers)] == ["row red", "row yellow", "row green", "row blue"]
    assert crossed(sheet.answer("row red")) == "R11 Y11 G9 B12"
    assert crossed(sheet.answer("row green")) == "R11 Y11 G9 G8 G7 B12"
    with pytest.raises(IllegalActionError):
        sheet.cross("B5")


def test_a_closed_row_gets_no_crosses():
    assert crossed(marked(PAD.close_row("red"), "G9 Y11")) == "Y11 G9 B12 B11"
    assert crossed(marked(PAD.close_row("red"), "Y7 B7")) == "Y7 Y8 G12 B7 B6"


def test_others_answer_while_a_seat_chooses():
    asked = play(GAME, qwixx_at(GAME, "G9", "G9"), ELEVEN, "Y11")
    assert (GAME.waiting_for(asked), choices(GAME, asked)) == ((0, 1), "row red row blue")
    assert GAME.load_state(GAME.dump_state(asked)) == asked
    expected = play(GAME, asked, "row red", "Y11", "row blue")
    for place in range(3):
        moves = [(1, "Y11"), (1, "row blue")]
        moves.insert(place, (0, "row red"))
        state = asked
        for seat, text in moves:
            state = GAME.apply_for(state, seat, GAME.parse_action(state, text))
        assert state == expected
    for wrong in ("pass", "row green", "R11"):
        with pytest.raises(IllegalActionError):
            play(GAME, asked, wrong)


@pytest.mark.parametrize(
    ("red", "yellow", "score"),
    [
        ("R2 R3 R4 R5", "Y2", 70),
        ("R2 R3 R4 R8", "Y2", 76),
        ("R2 R3 R6 R8", "Y2", 89),
        ("R2 R3 R6 R8", "Y3", 99),
    ],
)
def test_points(red, yellow, score):
    rest = "Y4 Y5 G12 G11 G10 G9 G8 G7 G6 G5 B12 B11 B10 B9 B8 B6 B4"
    assert sheet_with(f"{red} {yellow} {rest}", penalties=2).score == score


def test_the_doubled_row_is_found_anew():
    sheet = marked(PAD, "R8 B10 Y2")
    assert (sheet.score, sheet.close_row("green").score) == (3, 3)
    assert sheet.cross("G12").score == 4 + 1
    assert marked(sheet, "G12 G11 R9 B9").close_row("yellow").score == 10 + 1


def test_the_fourth_forgiven_penalty_ends_the_game():
    state = play(GAME, qwixx_at(GAME, "Y3 G5", penalties=[3]), ELEVEN, "pass", "pass", "pass")
    assert (GAME.outcome(state).reason, GAME.outcome(state).scores) == ("penalties", (2, 0))


@pytest.mark.parametrize("ending", ["finish-turn", "immediate"])
def test_a_question_is_answered_before_the_game_ends(ending):
    game = load("qwixx-bonus-b", ending=ending)
    sheets = "Y2 Y3 Y4 Y5 Y6 G12 G11 G10 G9 G8 G3 B12 B11 B10 B9 B8 B3", f"{RED_5} R12"
    state = play(game, qwixx_at(game, *sheets, closed=[0]), "5 6 1 1 1", "Y11")
    assert choices(game, state) == "row yellow row green row blue"
    state = play(game, state, "row green", "pass")
    assert (game.outcome(state) is not None) == (ending == "immediate")
    assert state.sheets[0].is_locked("green")


def test_scores_equal_a_recount():
    pairs = [("R8", "B10"), ("R6", "B4"), ("Y3", "G5")]
    seen = set()
    game = load("qwixx-bonus-b", players=8)
    # Blind play seldom completes a pair, so some sheets start with a half of each.
    for sheet in sheets_of(game, seeds=3, start=qwixx_at(game, *["R6 Y3 B10 B5"] * 4, "B10")):
        earned = double, thirteen, forgiven = [all(map(sheet.is_crossed, pair)) for pair in pairs]
        rows = [*map(points, row_counts(sheet))]
        bonuses = double * min(rows) + thirteen * 13
        assert sheet.score == sum(rows) + bonuses - (0 if forgiven else 5 * sheet.penalties)
        seen.update(itertools.compress(pairs, earned))
    assert seen == set(pairs)


@pytest.mark.parametrize(
    ("cells", "notes"),
    [
        ("R8 Y2 G12", []),
        ("R2 R8 Y2 Y4 B12 B10 G12", ["The green row scores double"]),
        ("R8 B10 Y2 Y4 G12 G11", ["The red row scores double"]),
    ],
)
def test_the_view_says_which_row_is_doubled(cells, notes):
    assert marked(PAD, cells).view()["notes"] == notes
