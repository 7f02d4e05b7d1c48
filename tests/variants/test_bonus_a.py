import pytest

from tabletop_rules import OptionError, load
from tests.helpers import GREEN_5, crossed, message, play, qwixx_at
from tests.variants.playing import marked, sheets_of

GAME = load("qwixx-bonus-a")
PAD = GAME.initial_state().sheets[0]
BOXES = ["R3", "R6", "R9", "Y5", "Y8", "Y11", "G11", "G7", "G4", "B10", "B8", "B5"]


@pytest.mark.parametrize(
    ("cells", "expected", "spent"),
    [("R3", "R3 R4", 1), ("R2 Y5", "R2 R3 Y5 Y6", 2), ("R4", "R4", 0), ("R11 Y5", "R11 Y5", 1)],
    ids=["a box", "a forced box", "no box", "a lost cross"],
)
def test_a_box_spends_a_field(cells, expected, spent):
    sheet = marked(PAD, cells)
    assert (crossed(sheet), sheet.counters["bar"], sheet.question) == (expected, spent, None)


@pytest.mark.parametrize(("spent", "cell"), list(enumerate("RYGBGRBYRYBG")))
def test_the_bars_colors(spent, cell):
    sheet = qwixx_at(GAME, "", counters={"bar": spent}).sheets[0].cross("G7")
    forced = {"R": "R2", "Y": "Y2", "G": "G6", "B": "B12"}[cell]
    assert set(crossed(sheet).split()) == {"G7", forced}


@pytest.mark.parametrize(("spent", "expected", "after"), [(4, "R2 Y5", 6), (11, "Y5", 12)])
def test_a_closed_rows_field_is_skipped(spent, expected, after):
    state = qwixx_at(GAME, "", f"{GREEN_5} G2", closed=[2], counters={"bar": spent})
    sheet = play(GAME, state, "2 3 1 1 1", "Y5").sheets[0]
    assert (crossed(sheet), sheet.counters["bar"]) == (expected, after)


def test_a_row_locked_by_another_is_open_until_the_white_phase_ends():
    state = qwixx_at(GAME, "", "R2 R4 R5 R7 R11", active=1)
    state = play(GAME, state, "2 3 1 1 1 1", "Y5", "Y5")
    assert (crossed(state.sheets[0]), state.sheets[1].is_locked("red")) == ("R2 Y5", True)


@pytest.mark.parametrize(("ending", "over"), [("finish-turn", False), ("immediate", True)])
def test_a_forced_lock_ends_the_game(ending, over):
    game = load("qwixx-bonus-a", ending=ending)
    state = qwixx_at(game, "R2 R4 R5 R7 R11", f"{GREEN_5} G2", closed=[2])
    state = play(game, state, "2 3 1 1 1", "Y5", "pass")
    assert (game.outcome(state) is not None) == over
    assert game.outcome(state if over else play(game, state, "pass")).reason == "rows-locked"


def test_it_needs_four_rows():
    text = message(
        OptionError, load, "qwixx-bonus-a", layout=["R2 R3 R4 R5 R6 R7", "B7 B6 B5 B4 B3 B2"]
    )
    assert "needs a red, a yellow" in text


def test_each_box_spends_a_field_and_only_closed_rows_spend_more():
    for sheet in sheets_of(load("qwixx-bonus-a", players=8), seeds=2):
        boxes = sum(map(sheet.is_crossed, BOXES))
        assert sheet.counters["bar"] >= boxes
        assert sheet.closed_rows or sheet.counters["bar"] == boxes


@pytest.mark.parametrize(
    "sheet", [PAD.close_row("red"), qwixx_at(GAME, "R2 R3 R4 R5 R6 R12", closed=[0]).sheets[0]]
)
def test_a_closed_rows_fields_are_struck_out(sheet):
    [bar] = sheet.view()["tracks"]
    assert [place for place, box in enumerate(bar["boxes"]) if box["spent"]] == [0, 5, 8]
    assert bar["value"] == 0
