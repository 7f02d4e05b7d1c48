import pytest
from hypothesis import given

from tabletop_rules import OptionError, load
from tabletop_rules.qwixx import Layout, Qwixx, Sheet
from tabletop_rules.testing import playthroughs
from tabletop_rules_variants import Chains
from tests.helpers import YELLOW_5, choices, crossed, message, play, qwixx_at, refusal

GAME = load("qwixx-connected-chain")
SHEET_A = [pair.split("-") for pair in ["R6-Y6", "R11-Y11", "Y3-G11", "Y8-G6", "G9-B9", "G4-B4"]]
SIX = "3 3 1 1 1 1"


@pytest.mark.parametrize("pair", SHEET_A)
def test_either_end_crosses_the_other(pair):
    assert {crossed(Sheet(rules=[Chains()]).cross(end)) for end in pair} == {" ".join(pair)}


def test_the_forced_cross_may_lie_left_of_a_cross():
    state = play(GAME, qwixx_at(GAME, "Y9"), SIX, "R6")
    assert (crossed(state.sheets[0]), crossed(state.sheets[1])) == ("R6 Y6 Y9", "")
    assert str(state.sheets[0].open_cells("yellow")[0]) == "Y10"


def test_the_forced_cross_may_lie_in_a_closed_row():
    state = play(GAME, qwixx_at(GAME, "", f"{YELLOW_5} Y12", closed=[1]), "3 3 1 1 1", "R6")
    assert state.sheets[0].row_scores == (1, 1, 0, 0)


def test_the_forced_cross_loses_cells_and_counts_toward_a_lock():
    state = play(GAME, GAME.initial_state(), SIX, "R6", "pass")
    assert refusal(play, GAME, state, "Y4").startswith("already-passed")
    state = play(GAME, qwixx_at(GAME, "Y2 Y4 Y5 Y7"), "W5 W6 R1 Y6 G1 B1", "R11", "pass")
    assert "Y12" in choices(GAME, state)


def test_other_chains():
    game = load("qwixx-connected-chain", chains=[["red 6", "b3"], ("G5", "G7")])
    assert crossed(play(game, game.initial_state(), SIX, "R6").sheets[0]) == "R6 B3"
    assert "\nMarks: a=R6,B3  b=G7,G5\n" in game.render_text(game.initial_state())
    none = load("qwixx-connected-chain", chains=[])
    assert crossed(play(none, none.initial_state(), SIX, "R6").sheets[0]) == "R6"


def test_marks_start_again_after_52_chains():
    rows = [[f"{color}{number}" for number in range(2, 31)] for color in "RYGB"]
    pairs = [(rows[top][i], rows[top + 1][i]) for top in (0, 2) for i in range(27)]
    game = Qwixx(layout=Layout([" ".join(row) for row in rows], sides=15), rules=[Chains(pairs)])
    assert "a=R2,Y2,G27,B27" in game.render_text(game.initial_state()).split()


@pytest.mark.parametrize(
    ("chains", "expected"),
    [
        (
            ["R4", "Y4"],
            """chains must be a list of pairs, as in [["R4", "Y4"]], not ['R4', 'Y4'].""",
        ),
        ([["R4", "?"]], "In chains, '?' is not a cell; write a color and a number, as in R7."),
        ([["R4", "Y13"]], "The sheet has no cell Y13."),
        ([["R4", "G2"]], "G2 locks its row, so it cannot be in chains."),
        ([["R4", "r4"]], "R4 is in chains twice; a cell can be chained once."),
        ([["R4", "Y4"], ["Y4", "G4"]], "Y4 is in chains twice; a cell can be chained once."),
    ],
)
def test_bad_chains(chains, expected):
    assert message(OptionError, load, "qwixx-connected-chain", chains=chains) == expected


@given(playthroughs(GAME))
def test_both_ends_of_a_chain_are_crossed_or_neither(played):
    for sheet in (sheet for state in played.states for sheet in state.sheets):
        assert all(sheet.is_crossed(one) == sheet.is_crossed(other) for one, other in SHEET_A)


@pytest.mark.parametrize(
    ("letter", "chains"),
    [
        ("A", "R6-Y6 R11-Y11 Y3-G11 Y8-G6 G9-B9 G4-B4"),
        ("B", "R4-Y4 R9-Y9 Y6-G8 Y11-G3 G11-B11 G6-B6"),
        ("C", "R3-Y3 R8-Y8 Y6-G8 Y11-G3 G10-B10 G5-B5"),
        ("D", "R5-Y5 R10-Y10 Y3-G11 Y8-G6 G8-B8 G3-B3"),
        ("E", "R6-Y6 R9-Y9 Y3-G11 Y11-G3 G9-B9 G6-B6"),
    ],
)
def test_lettered_sheets(letter, chains):
    game = load("qwixx-connected-chain", players=8, sheets=[*"AAAAAAA", letter])
    pad = game.initial_state().sheets[7]
    results = {crossed(pad.cross(cell)) for cell in pad.cells() if not pad.layout.is_lock(cell)}
    assert {cells.replace(" ", "-") for cells in results if " " in cells} == set(chains.split())


def test_each_seat_plays_its_own_sheet():
    game = load("qwixx-connected-chain", sheets=["A", "B"])
    state = play(game, game.initial_state(), SIX, "Y6", "Y6")
    assert [*map(crossed, state.sheets)] == ["R6 Y6", "Y6 G8"]


def test_chains_and_sheets_exclude_each_other():
    text = message(OptionError, load, "qwixx-connected-chain", chains=[], sheets=["A", "B"])
    assert "not both" in text
