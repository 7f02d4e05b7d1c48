import pytest

from tabletop_rules import InvalidStateError, load
from tabletop_rules.qwixx import Qwixx
from tests.helpers import GREEN_5, RED_5, message, play, qwixx_at

GAME = Qwixx()


def sheet(crossed="", penalties=0, **more):
    return {"crossed": crossed.split(), "penalties": penalties, **more}


WHITE = {
    "active": 1,
    "phase": "white",
    "dice": {"white": [3, 4], "red": 2, "yellow": 5, "blue": 6},
    "waiting": [0],
    "active_crossed": True,
    "closed_rows": [2],
    "sheets": [sheet(f"{GREEN_5} G2", 1), sheet("R7")],
}
IDLE = {"dice": None, "waiting": [], "active_crossed": False}
TWO_LOCKS = {
    "closed_rows": [0, 2],
    "dice": {"white": [3, 4], "yellow": 5, "blue": 6},
    "sheets": [sheet(f"{RED_5} R12 {GREEN_5} G2"), sheet("R7")],
}


def test_the_stored_form():
    state = qwixx_at(GAME, f"{GREEN_5} G2", closed=[2], penalties=[1], active=1)
    state = play(GAME, state, "3 4 2 5 6", "R7")
    assert GAME.dump_state(state) == WHITE
    assert GAME.load_state(WHITE) == state
    for each in (state, play(GAME, state, "pass")):
        assert GAME.actions(GAME.load_state(GAME.dump_state(each))) == GAME.actions(each)


def dice(**changes):
    return {"dice": WHITE["dice"] | changes}


def second_sheet(*arguments, **more):
    return {"sheets": [WHITE["sheets"][0], sheet(*arguments, **more)]}


IN_ROLL = "In the phase 'roll', dice is null, waiting is empty and active_crossed is false."


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"active": 2}, "active must be a whole number from 0 to 1, not 2."),
        ({"phase": "x"}, "phase must be 'roll', 'white', 'color' or 'over', not 'x'."),
        ({"active_crossed": 1}, "active_crossed must be true or false, not 1."),
        ({"closed_rows": 2}, "closed_rows must be a list, not 2."),
        ({"closed_rows": [4]}, "Each of closed_rows must be a whole number from 0 to 3, not 4."),
        ({"closed_rows": [2, 2]}, "closed_rows holds a number twice: [2, 2]."),
        ({"closed_rows": []}, "Sheet 0 locks the green row, but it is not closed."),
        ({"closed_rows": [1, 2]}, "The yellow row is closed, but no sheet locks it."),
        ({"closed_rows": [0, 2]}, "The red row is closed, but no sheet locks it."),
        ({"waiting": [2]}, "Each of waiting must be a whole number from 0 to 1, not 2."),
        ({"waiting": []}, "In the white phase, waiting must hold at least one seat."),
        ({"waiting": [1]}, "active_crossed is true before its answer."),
        ({"phase": "color"}, "In the color phase, waiting must be [1]."),
        ({"phase": "roll", **IDLE, "waiting": [0]}, IN_ROLL),
        ({"phase": "roll", **IDLE, "active_crossed": True}, IN_ROLL),
        ({"phase": "roll", **IDLE, **dice()}, IN_ROLL),
        (
            {"phase": "over", **IDLE},
            "The phase is 'over', but neither closed rows nor penalties end the game.",
        ),
        (TWO_LOCKS, "Two rows are closed, so the phase must be 'over'."),
        ({"sheets": {}}, "sheets must be a list, not {}."),
        ({"sheets": [sheet()]}, "This game has 2 sheets, not 1."),
        ({"sheets": [1, 2]}, "Sheet 0 must be a JSON object, not 1."),
        (second_sheet(), "active_crossed is true without a cross."),
        (second_sheet("R7 R7"), "Sheet 1 has R7 twice."),
        (
            second_sheet("R1"),
            "Sheet 1 has a bad cell. The sheet has no cell R1; its R cells lie between 2 and 12.",
        ),
        (second_sheet("R2 R3 R4 R5 R12"), "Sheet 1 locks the red row with 4 crosses, not 5."),
        (second_sheet("R7", 5), "Sheet 1's penalties must be a whole number from 0 to 4, not 5."),
        (second_sheet("R7", 4), "A sheet's penalties are full, so the phase must be 'over'."),
        (
            second_sheet(counters={}),
            "Sheet 1 has the unknown key 'counters'; its keys are 'crossed' and 'penalties'.",
        ),
        (
            {"sheets": [{"crossed": [7], "penalties": 0}] * 2},
            "Sheet 0 has 7 for a cell; write it as 'R7'.",
        ),
        (
            {"sheets": [{"crossed": "R7", "penalties": 0}] * 2},
            "Sheet 0's crossed must be a list, not 'R7'.",
        ),
        ({"dice": None}, "dice must be a JSON object, not None."),
        (
            dice(green=1),
            "dice has the unknown key 'green'; its keys are 'white', 'red', 'yellow' and 'blue'.",
        ),
        (dice(white=3), "The white dice must be a list, not 3."),
        (dice(white=[3]), "There are 2 white dice, not 1."),
        (dice(white=[0, 1]), "A white die must be a whole number from 1 to 6, not 0."),
        (dice(red=7), "A red die must be a whole number from 1 to 6, not 7."),
    ],
)
def test_bad_states(changes, expected):
    assert message(InvalidStateError, GAME.load_state, WHITE | changes) == expected


def test_a_missing_key_is_named():
    assert (
        message(InvalidStateError, GAME.load_state, {}) == "A Qwixx state lacks the key 'active'."
    )


def test_a_lock_waits_to_close_its_row_only_in_the_white_phase():
    pending = WHITE | second_sheet(f"{RED_5} R12")
    assert GAME.load_state(pending).closed_rows == (2,)
    green = WHITE | {
        "closed_rows": [],
        "dice": WHITE["dice"] | {"green": 1},
        "sheets": WHITE["sheets"][::-1],
    }
    assert play(GAME, GAME.load_state(green), "pass").closed_rows == (2,)
    late = pending | {"phase": "color", "active": 0}
    assert "but it is not closed" in message(InvalidStateError, GAME.load_state, late)


def test_only_the_default_ending_has_a_color_phase_after_the_second_lock():
    data = WHITE | TWO_LOCKS | {"phase": "color", "waiting": [1]}
    assert GAME.outcome(GAME.load_state(data)) is None
    assert "must be 'over'" in message(
        InvalidStateError, Qwixx(ending="immediate").load_state, data
    )


def test_a_row_cannot_be_locked_twice():
    crosses = f"{RED_5} R7 R15 R16"
    assert message(InvalidStateError, qwixx_at, load("qwixx-longo"), crosses, closed=[0]) == (
        "Sheet 0 locks the red row twice."
    )


@pytest.mark.parametrize(
    ("counters", "expected"),
    [
        ({"swaps": 10}, "Sheet 0's swaps must be a whole number from 0 to 9, not 10."),
        ({"x": 1}, "Sheet 0's counters has the unknown key 'x'; its keys are 'swaps'."),
    ],
)
def test_counters_are_checked(counters, expected):
    game = load("qwixx-x-change")
    assert message(InvalidStateError, qwixx_at, game, counters=counters) == expected
