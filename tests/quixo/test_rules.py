import pytest

from tabletop_rules import InvalidStateError, NotationError, OptionError, Outcome, PluginError, load
from tabletop_rules.quixo import PASS, Move, Quixo, Seating
from tabletop_rules.quixo.tables import tables_of
from tabletop_rules.testing import check_game
from tests.effort import effort
from tests.helpers import choices, message, play, quixo_at, refusal
from tests.quixo.positions import SYMMETRIES, corners, turned, turned_move

GAME = Quixo()
START = GAME.initial_state()
BLANK = "....."
RING = [f"{x}{y}" for x in "abcde" for y in "12345" if x in "ae" or y in "15"]


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_making_both_lines_loses(symmetry):
    state = turned(GAME, quixo_at(GAME, "XXXXO", "OOOO."), symmetry)
    state = GAME.apply(state, turned_move(GAME, Move("e1", "e5"), symmetry))
    assert GAME.outcome(state) == Outcome(winners=[1], reason="opponent-line")
    assert len(state.lines) == 2


def test_a_push_slides_only_the_cubes_between():
    assert play(GAME, quixo_at(GAME, "O.XO."), "c5-e5").board[0] == "O.O.X"


@pytest.mark.parametrize("cell", RING)
def test_an_opponents_cube_cannot_be_taken(cell):
    rows = ["".join("O" if x + y == cell else "." for x in "abcde") for y in "54321"]
    state = quixo_at(GAME, *rows)
    for move in (move for move in GAME.actions(START) if move.take == cell):
        assert refusal(GAME.apply, state, move) == (
            f"opponent-cube: {cell} shows O; take a blank or a cube of yours."
        )


def test_with_o_on_one_corner_x_has_42_moves():
    assert len(GAME.actions(quixo_at(GAME, "O...."))) == 42


def test_the_cube_stands_where_it_was_pushed_in():
    state = play(GAME, START, "b5-b1")
    assert state.board == (BLANK, BLANK, BLANK, BLANK, ".X...")
    assert (state.owner("b1"), state.owner("b5"), state.turn, GAME.to_act(state)) == (0, None, 1, 1)


def test_the_ends_of_e4():
    assert {move.put for move in GAME.actions(START) if move.take == "e4"} == {"e5", "e1", "a4"}


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ([BLANK, "XXXXX"], "a4 b4 c4 d4 e4"),
        (["....X", "...X.", "..X..", ".X...", "X...."], "a1 b2 c3 d4 e5"),
    ],
)
def test_lines_that_are_easy_to_miss(rows, line):
    state = quixo_at(GAME, *rows, turn=1)
    assert GAME.outcome(state) == Outcome(winners=[0], reason="line")
    assert state.lines == (tuple(line.split()),)
    assert (GAME.to_act(state), GAME.actions(state), state.turn) == (None, (), 1)


def test_in_a_loaded_position_the_mover_is_the_seat_before_turn():
    assert GAME.outcome(quixo_at(GAME, "XXXXX")) == Outcome(winners=[0], reason="opponent-line")


def test_a_move_may_change_nothing_and_equal_positions_are_equal_states():
    state = quixo_at(GAME, "XX.OO")
    assert {play(GAME, state, "b5-a5", "d5-e5")} == {state}
    assert state != quixo_at(GAME, "XX.OO", turn=1)


def test_the_move_limit_draws_unless_the_last_move_decided():
    game = Quixo(move_limit=2, first_player=1)
    state = play(game, game.initial_state(), "a1-e1")
    assert (state.owner("e1"), game.outcome(state)) == (1, None)
    state = play(game, state, "a5-e5")
    assert game.outcome(state) == Outcome(winners=[], reason="move-limit", truncated=True)
    assert game.load_state(game.dump_state(state)) == state
    decided = play(game, quixo_at(game, "XXXX.", moves=1), "e1-e5")
    assert game.outcome(decided) == Outcome(winners=[0], reason="line")


OVER = quixo_at(GAME, "XXXXX")


@pytest.mark.parametrize(
    ("state", "action", "expected"),
    [
        (
            OVER,
            "a1-e1",
            "not-an-action: 'a1-e1' is not a Quixo action; give a Move, or read text with "
            "parse_action.",
        ),
        (
            START,
            Move("a1", "f1"),
            "not-an-action: The board has no cell f1; it runs from a1 to e5.",
        ),
        (
            START,
            Move("a6", "a1"),
            "not-an-action: The board has no cell a6; it runs from a1 to e5.",
        ),
        (START, Move("a1", "e1", True), "not-an-action: You have no partner to point the cube at."),
        (OVER, Move("a1", "e1"), "game-over: The game is over, so nothing more can be played."),
        (OVER, PASS, "game-over: The game is over, so nothing more can be played."),
        (START, PASS, "cannot-pass: You cannot pass while there is a cube to take."),
        (START, Move("c3", "c3"), "inner-cube: c3 is an inner cube; take one from the edge."),
        (
            quixo_at(GAME, "X...."),
            Move("a5", "a5"),
            "same-place: The cube cannot go back to a5; push it in at a1 or e5.",
        ),
        (
            START,
            Move("b1", "c1"),
            "not-an-end: c1 is not an end of b1's row or column; push it in at a1, e1 or b5.",
        ),
    ],
)
def test_refusals(state, action, expected):
    assert refusal(GAME.apply, state, action) == expected


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ((0, "a1"), "A move names cells such as 'a1', not 0."),
        (("a1", "E1"), "A move names cells such as 'a1', not 'E1'."),
        (("a1", "e1", 1), "A move's partner is True or False, not 1."),
    ],
)
def test_a_move_that_no_board_could_have(arguments, expected):
    assert refusal(Move, *arguments) == f"not-an-action: {expected}"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"size": 2}, "size must be a whole number from 3 to 8, not 2."),
        ({"size": 5.0}, "size must be a whole number from 3 to 8, not 5.0."),
        ({"first_player": 2}, "first_player must be a whole number from 0 to 1, not 2."),
        ({"move_limit": 0}, "move_limit must be a whole number of at least 1, not 0."),
        ({"judge": 1}, "judge must be a function, not 1."),
    ],
)
def test_bad_options(options, expected):
    assert message(OptionError, Quixo, **options) == expected


def test_bad_seatings():
    for symbols in ("X", "xo", 4, "ABCDEFGHI"):
        assert message(OptionError, Seating, symbols) == (
            "A seating is a capital letter for each of 2 to 8 seats, such as 'XOXO', "
            f"not {symbols!r}."
        )
    for symbols in ("XX", "XOXX"):
        assert message(OptionError, Seating, symbols) == (
            f"A seating needs two or more symbols, with at most two seats for each, "
            f"not {symbols!r}."
        )
    assert (
        message(OptionError, Seating().team, 2) == "seat must be a whole number from 0 to 1, not 2."
    )


def test_an_unknown_cell_has_no_owner():
    for cell in ("f1", [1]):
        assert message(NotationError, START.owner, cell) == (
            f"{cell!r} is not a cell; they run from a1 to e5."
        )


@pytest.mark.parametrize("other", [Quixo(size=4), load("quixo-teams")], ids=repr)
def test_a_state_of_another_game_is_refused(other):
    assert "not a state of this game" in message(
        InvalidStateError, other.apply, START, Move("a1", "a4")
    )
    assert "not a state of this game" in message(InvalidStateError, other.actions, START)


def test_a_state_outlives_the_cache_of_tables():
    tables_of.cache_clear()
    game = Quixo()
    assert game.apply(START, game.actions(START)[0]) == GAME.apply(START, Move("a1", "e1"))


def test_a_judge_sees_every_move_and_replaces_the_lines():
    game = Quixo(size=3, judge=corners)
    assert game.outcome(play(game, quixo_at(game, "...", "XX."), "c2-a2")) is None
    state = play(game, quixo_at(game, "..X"), "b1-a1")
    assert game.outcome(state) == Outcome(winners=[0], reason="corners of XO")
    check_game(game, max_examples=3, max_moves=effort(quick=12, thorough=40))


@pytest.mark.parametrize("answer", [False, Outcome(winners=[0, 2], reason="x")])
def test_a_judge_that_answers_nonsense(answer):
    game = Quixo(judge=lambda position: answer)
    assert message(PluginError, play, game, START, "a1-e1").startswith(
        f"A judge must return None or an Outcome whose winners are seats, not {repr(answer)[:5]}"
    )


def test_a_judges_other_mistakes():
    game = Quixo(judge=lambda position: position.has_line(2))
    assert message(OptionError, play, game, START, "a1-e1") == (
        "seat must be a whole number from 0 to 1, not 2."
    )
    assert "list of seats" in message(OptionError, Outcome, winners=0, reason="x")


def test_three_symbols():
    game = Quixo(seating=Seating("XOZ"))
    state = play(game, quixo_at(game, "OOOOZ", "ZZZZ."), "e1-e5")
    assert game.outcome(state) == Outcome(winners=[2], reason="opponent-line")
    check_game(game, max_examples=3, max_moves=effort(quick=12, thorough=300))


def test_two_against_one():
    game = Quixo(size=3, seating=Seating("XOX"))
    state = play(game, game.initial_state(), "a1-c1:partner")
    assert (state.owner("c1"), "partner" in choices(game, state)) == (2, False)
    assert refusal(play, game, state, "a1-a3:partner").startswith("not-an-action")
    check_game(game, max_examples=3, max_moves=effort(quick=12, thorough=300))


def test_reprs_read_in_the_games_words():
    game = load("quixo-teams", size=3, move_limit=9)
    assert repr(GAME) == "Quixo(size=5)"
    assert repr(play(game, game.initial_state(), "a1-a3")) == (
        "QuixoState(board=('0..', '...', '...'), turn=1, moves=1, blank_turns=3)"
    )
    assert repr(quixo_at(Quixo(size=3))) == "QuixoState(board=('...', '...', '...'), turn=0)"
