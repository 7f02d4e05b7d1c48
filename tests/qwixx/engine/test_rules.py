import collections
import itertools
import random

import pytest

from tabletop_rules import CHANCE, InvalidStateError, OptionError, Outcome, load
from tabletop_rules.qwixx import PASS, Cross, Phase, Qwixx, Roll, roll_for_first
from tests.helpers import (
    BLUE_5,
    GREEN_5,
    RED_5,
    YELLOW_5,
    choices,
    message,
    play,
    qwixx_at,
    refusal,
)

GAME = Qwixx()
START = GAME.initial_state()
SEVEN = "W3 W4 R2 Y5 G1 B6"
TWELVE = "W6 W6 R1 Y6 G1 B1"
GREEN_LOCKED = f"{GREEN_5} G2"


def test_two_players_may_lock_one_row_and_both_earn_the_locks_cross():
    state = play(GAME, qwixx_at(GAME, RED_5, RED_5), TWELVE, "R12")
    assert state.closed_rows == ()
    state = play(GAME, state, "R12")
    assert state.closed_rows == (0,)
    assert [sheet.crosses("red") for sheet in state.sheets] == [7, 7]


def test_a_lock_needs_five_crosses():
    state = play(GAME, qwixx_at(GAME, "R2 R3 R4 R5"), TWELVE)
    assert refusal(play, GAME, state, "R12") == (
        "too-few-to-lock: Red 12 locks the row and needs 5 crosses there first; you have 4."
    )
    assert play(GAME, qwixx_at(GAME, RED_5), TWELVE, "R12").sheets[0].score == 28


def test_anothers_lock_earns_me_nothing():
    state = play(GAME, qwixx_at(GAME, RED_5, "R2 R3 R4"), TWELVE, "R12", "pass")
    assert state.sheets[1].score == 6
    assert state.sheets[1].closed_rows == (0,)


@pytest.mark.parametrize(("ending", "more"), [("immediate", []), ("finish-turn", ["pass"])])
def test_the_game_can_end_with_three_rows_closed(ending, more):
    game = Qwixx(ending=ending)
    state = qwixx_at(game, f"{RED_5} {GREEN_LOCKED}", YELLOW_5, closed=[2])
    state = play(game, state, "W6 W6 R1 Y1 B1", "R12", "Y12", *more)
    assert state.closed_rows == (0, 1, 2)
    assert game.outcome(state) == Outcome(winners=[0], scores=[56, 28], reason="rows-locked")


@pytest.mark.parametrize("ending", ["immediate", "finish-turn"])
def test_the_others_still_get_the_white_sum_that_made_the_second_lock(ending):
    game = Qwixx(ending=ending)
    state = play(game, qwixx_at(game, f"{RED_5} {GREEN_LOCKED}", closed=[2]), "6 6 1 1 1", "R12")
    assert (game.to_act(state), choices(game, state)) == (1, "B12 pass")


def second_lock_after_the_active_player_passed(game):
    state = qwixx_at(game, YELLOW_5, f"{RED_5} {GREEN_LOCKED}", closed=[2], penalties=[3])
    return play(game, state, "W6 W6 R1 Y6 B1", "pass", "R12")


def test_the_immediate_ending_has_no_color_phase_and_no_penalty():
    game = Qwixx(ending="immediate")
    state = second_lock_after_the_active_player_passed(game)
    assert (state.phase, state.active, state.dice, state.sheets[0].penalties) == (
        "over",
        0,
        None,
        3,
    )
    assert (game.to_act(state), game.actions(state), game.waiting_for(state)) == (None, (), ())


def test_the_default_ending_plays_the_turn_out():
    state = second_lock_after_the_active_player_passed(GAME)
    assert play(GAME, state, "Y12").closed_rows == (0, 1, 2)
    penalized = play(GAME, state, "pass")
    assert penalized.sheets[0].penalties == 4
    assert GAME.outcome(penalized).reason == "rows-locked"


@pytest.mark.parametrize(
    ("answers", "penalties"),
    [
        ("pass pass pass", [1, 0]),
        ("pass R7 pass", [1, 0]),
        ("R7 pass pass", [0, 0]),
        ("pass pass R5", [0, 0]),
    ],
)
def test_only_an_active_player_who_crossed_nothing_takes_a_penalty(answers, penalties):
    state = play(GAME, START, SEVEN, *answers.split())
    assert [sheet.penalties for sheet in state.sheets] == penalties
    assert (state.active, GAME.to_act(state), state.dice) == (1, CHANCE, None)


def test_a_second_lock_in_the_color_phase_ends_the_game():
    state = qwixx_at(GAME, f"{RED_5} {GREEN_LOCKED}", closed=[2])
    assert (
        GAME.outcome(play(GAME, state, "1 6 6 1 1", "pass", "pass", "R12")).reason == "rows-locked"
    )


def test_the_next_seat_becomes_active():
    game = Qwixx(players=3)
    assert play(game, game.initial_state(), SEVEN, *["pass"] * 4).active == 1


def test_the_fourth_penalty_counts_and_ends_the_game():
    state = play(GAME, qwixx_at(GAME, penalties=[3]), SEVEN, "pass", "pass", "pass")
    assert GAME.outcome(state) == Outcome(winners=[1], scores=[-20, 0], reason="penalties")


def test_all_with_the_top_score_win():
    game = Qwixx(players=3)
    state = play(game, qwixx_at(game, penalties=[3]), SEVEN, *["pass"] * 4)
    assert game.outcome(state).winners == (1, 2)


def test_rows_of_4_3_8_and_7_crosses_and_two_penalties_score_70():
    rows = f"R2 R3 R4 R5 Y2 Y3 Y4 {GREEN_5} G7 G6 G5 {BLUE_5} B7 B6"
    assert qwixx_at(GAME, rows, penalties=[2]).sheets[0].score == 70


def test_the_white_cross_counts_toward_a_lock_in_the_color_phase():
    state = play(GAME, qwixx_at(GAME, "R2 R3 R4 R5"), "W1 W6 R6 Y1 G1 B1", "R7", "pass", "R12")
    assert (state.closed_rows, state.sheets[1].closed_rows) == ((0,), (0,))


def test_a_row_closed_in_the_white_phase_loses_its_die_at_once():
    state = play(GAME, qwixx_at(GAME, "", RED_5), TWELVE, "pass", "R12")
    assert str(state.dice) == "W6 W6 Y6 G1 B1"
    assert choices(GAME, state) == "G7 B7 pass"
    assert len(GAME.actions(play(GAME, state, "G7"))) == 6**5


def test_the_white_phase_asks_the_active_player_first_and_takes_any_order():
    game = Qwixx(players=4, first_player=2)
    rolled = play(game, game.initial_state(), SEVEN)
    assert game.waiting_for(rolled) == (2, 3, 0, 1)
    assert game.waiting_for(game.apply_for(rolled, 0, PASS)) == (2, 3, 1)
    assert game.actions_for(game.apply_for(rolled, 0, PASS), 0) == ()
    ends = set()
    for order in itertools.permutations(enumerate([Cross("R", 7), PASS, Cross("B", 7), PASS])):
        state = rolled
        for seat, action in order:
            state = game.apply_for(state, seat, action)
        ends.add(state)
    assert [(state.phase, state.active_crossed) for state in ends] == [(Phase.COLOR, True)]


def test_every_seat_answers_even_if_it_can_only_pass():
    state = play(GAME, qwixx_at(GAME, "", "R11 Y11 G3 B3"), SEVEN, "pass")
    assert (GAME.to_act(state), GAME.actions(state)) == (1, (PASS,))


WHITE = play(GAME, qwixx_at(GAME, "R4 R8", GREEN_LOCKED, closed=[2]), "W3 W4 R2 Y5 B6")
COLOR = play(GAME, WHITE, "pass", "pass")
ROLLING = play(GAME, COLOR, "Y8")
OVER = play(GAME, qwixx_at(GAME, penalties=[3]), SEVEN, "pass", "pass", "pass")


@pytest.mark.parametrize(
    ("state", "action", "expected"),
    [
        (
            OVER,
            "R7",
            "not-an-action: 'R7' is not a Qwixx action; give a Roll, a Cross or PASS, or read "
            "text with parse_action.",
        ),
        (
            WHITE,
            Cross("R", 13),
            "not-an-action: The sheet has no cell R13; its R cells lie between 2 and 12.",
        ),
        (
            WHITE,
            Cross("RY", 7),
            "not-an-action: The sheet has no cell RY7; its cells start with R, Y, G or B.",
        ),
        (
            START,
            Roll([1, 2], 1, 1, 1, 1),
            "not-an-action: A Roll holds a tuple of white faces, and each face is an int: "
            "Roll(white=[1, 2], red=1, yellow=1, green=1, blue=1).",
        ),
        (
            OVER,
            Cross("R", 1),
            "not-an-action: The sheet has no cell R1; its R cells lie between 2 and 12.",
        ),
        (OVER, PASS, "game-over: The game is over, so nothing more can be played."),
        (START, PASS, "wrong-phase: The dice must be rolled first."),
        (START, Cross("R", 7), "wrong-phase: The dice must be rolled first."),
        (
            COLOR,
            Roll((1, 1)),
            "wrong-phase: The dice are already rolled; in the color phase, cross a cell or pass.",
        ),
        (START, Roll((1,), 1, 1, 1, 1), "bad-roll: A roll has 2 white dice, not 1."),
        (
            START,
            Roll((1, 1), 1, 1),
            "bad-roll: The roll lacks green and blue; roll every die in play.",
        ),
        (
            ROLLING,
            Roll((1, 1), 1, 1, 1, 1),
            "bad-roll: The green die is out of play; leave it out of the roll.",
        ),
        (START, Roll((1, 1), 1, 7, 1, 1), "bad-roll: No die shows 7; the faces run from 1 to 6."),
        (
            ROLLING,
            Roll((1, 0), 1, 1, None, 1),
            "bad-roll: No die shows 0; the faces run from 1 to 6.",
        ),
        (
            WHITE,
            Cross("G", 3),
            "row-closed: Green 3 is in the green row, which is closed; choose an open row.",
        ),
        (
            WHITE,
            Cross("R", 4),
            "already-passed: Red 4 is already crossed; choose a cell right of R8.",
        ),
        (WHITE, Cross("R", 7), "already-passed: Red 7 was skipped; choose a cell right of R8."),
        (WHITE, Cross("R", 12), "not-rolled: Red 12 was not rolled: the white dice make 7."),
        (
            COLOR,
            Cross("B", 7),
            "not-rolled: Blue 7 was not rolled: a white die and the blue die make 9 or 10.",
        ),
    ],
)
def test_refusals(state, action, expected):
    assert refusal(GAME.apply, state, action) == expected
    assert action not in GAME.actions(state)


def test_a_roll_that_cannot_be_written_is_still_refused():
    assert refusal(GAME.apply, START, Roll(None, 1, 1, 1, 1)).startswith("not-an-action")


@pytest.mark.parametrize("face", [True, 1.0, "1", [1]])
@pytest.mark.parametrize("die", range(6))
def test_a_face_must_be_an_int(die, face):
    faces = [1] * die + [face] + [1] * (5 - die)
    assert refusal(GAME.apply, START, Roll(tuple(faces[:2]), *faces[2:])).startswith(
        "not-an-action"
    )


@pytest.mark.parametrize("die", range(6))
def test_every_die_is_checked(die):
    faces = [1] * die + [7] + [1] * (5 - die)
    assert Roll(tuple(faces[:2]), *faces[2:]) not in GAME.actions(START)


@pytest.mark.parametrize(
    ("state", "seat", "expected"),
    [
        (START, 0, "It is not the turn of seat 0; the game waits for a roll."),
        (WHITE, CHANCE, "It is not time to roll; the game waits for seat 0 and seat 1."),
        (
            WHITE,
            True,
            "A seat is a whole number or CHANCE, not True; the game waits for seat 0 and seat 1.",
        ),
        (COLOR, 1, "It is not the turn of seat 1; the game waits for seat 0."),
    ],
)
def test_a_seat_that_is_not_waited_for_is_refused(state, seat, expected):
    assert refusal(GAME.apply_for, state, seat, PASS) == f"not-your-turn: {expected}"
    assert GAME.actions_for(state, seat) == ()


def test_a_refusal_is_about_the_seat_that_played():
    assert refusal(GAME.apply_for, WHITE, 1, Cross("R", 4)).startswith("not-rolled")
    assert refusal(GAME.apply_for, COLOR, 1, Cross("R", 4)).startswith("not-your-turn")
    assert refusal(GAME.apply_for, OVER, 1, PASS).startswith("game-over")
    assert refusal(GAME.apply_for, COLOR, 1, None).startswith("not-an-action: None")


def test_the_rolls_are_a_lazy_sequence_in_a_fixed_order():
    rolls = GAME.actions(START)
    listed = list(rolls)
    assert len(rolls) == len(set(listed)) == 46_656
    assert [str(rolls[i]) for i in (0, 1, 36, 1296, -1)] == [
        "W1 W1 R1 Y1 G1 B1",
        "W1 W1 R1 Y1 G1 B2",
        "W1 W1 R1 Y2 G1 B1",
        "W1 W2 R1 Y1 G1 B1",
        "W6 W6 R6 Y6 G6 B6",
    ]
    assert rolls[5::997] == listed[5::997]
    assert all(roll in rolls for roll in listed[::7])
    for index in (46_656, -46_657):
        with pytest.raises(IndexError):
            rolls[index]
    fewer = GAME.actions(ROLLING)
    assert fewer[::11] == list(fewer)[::11]


def test_the_first_six_starts():
    rng = random.Random(1)
    starts = collections.Counter(roll_for_first(3, rng) for _ in range(9100))
    assert [starts[seat] for seat in range(3)] == pytest.approx([3600, 3000, 2500], abs=130)
    assert roll_for_first(1, rng) == 0
    assert message(OptionError, roll_for_first, 9, rng) == (
        "players must be a whole number from 1 to 8, not 9."
    )
    assert message(OptionError, roll_for_first, 2, 7) == "rng must be a random.Random, not 7."


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"players": 0}, "players must be a whole number from 1 to 8, not 0."),
        ({"players": "2"}, "players must be a whole number from 1 to 8, not '2'."),
        ({"players": True}, "players must be a whole number from 1 to 8, not True."),
        ({"first_player": 2}, "first_player must be a whole number from 0 to 1, not 2."),
        ({"ending": "now"}, "ending must be 'finish-turn' or 'immediate', not 'now'."),
        ({"layout": ["R2"]}, "A sheet has 2 to 4 rows, not 1."),
        ({"rules": "x"}, "rules must be a list, not 'x'."),
        ({"rules": [1]}, "Each rule must be an instance of Rule, not 1."),
    ],
)
def test_bad_options(options, expected):
    assert message(OptionError, Qwixx, **options) == expected


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (("W", 3), "A cell's color is 'R', 'Y', 'G', 'B' or an extra row's letters, not 'W'."),
        ((7, "R"), "A cell's color is 'R', 'Y', 'G', 'B' or an extra row's letters, not 7."),
        (("R", "7"), "A cell's number is a whole number from -99 to 99, not '7'."),
        (("R", 100), "A cell's number is a whole number from -99 to 99, not 100."),
        (("R", -100), "A cell's number is a whole number from -99 to 99, not -100."),
    ],
)
def test_a_cross_that_no_sheet_could_have(arguments, expected):
    assert refusal(Cross, *arguments) == f"not-an-action: {expected}"


def test_the_sums_of_a_roll():
    roll = Roll((3, 3), red=2, blue=6)
    assert [roll.sums(color) for color in ("R", "blue", "G", "RY")] == [(5,), (9,), (), ()]


def test_a_bad_face_is_named_when_the_red_die_is_out():
    state = qwixx_at(GAME, f"{RED_5} R12", closed=[0])
    assert refusal(GAME.apply, state, Roll((1, 1), None, 1, 1, 9)).startswith(
        "bad-roll: No die shows 9"
    )


def test_crosses_at_the_limits():
    assert [str(Cross("red", 0)), str(Cross("ABC", 99))] == ["R0", "ABC99"]


@pytest.mark.parametrize("other", [Qwixx(players=3), load("qwixx-longo"), load("qwixx-x-change")])
def test_a_state_of_another_game_is_refused(other):
    assert "is not a state of this game" in message(InvalidStateError, other.apply, WHITE, PASS)


def test_reprs_read_in_the_games_words():
    assert repr(GAME) == "Qwixx(players=2)"
    assert repr(Qwixx(ending="immediate")) == "Qwixx(players=2, ending='immediate')"
    assert repr(COLOR) == (
        "QwixxState(active=0, phase='color', dice='W3 W4 R2 Y5 B6', waiting=(0,), "
        "active_crossed=False, closed_rows=(2,), sheets=(Sheet(crossed='R4 R8', penalties=0, "
        "closed_rows=(2,)), Sheet(crossed='G12 G11 G10 G9 G8 G2', penalties=0, closed_rows=(2,))))"
    )
    assert repr(START).startswith("QwixxState(active=0, phase='roll', waiting=(CHANCE,), ")
