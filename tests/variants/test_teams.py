from tabletop_rules import OptionError, Outcome, load
from tabletop_rules.quixo import PASS
from tests.helpers import message, play, quixo_at, refusal
from tests.quixo.positions import BLOCKED

GAME = load("quixo-teams")


def test_a_player_with_no_cube_to_take_passes():
    state = quixo_at(GAME, *BLOCKED, turn=1)
    assert GAME.actions(state) == (PASS,)
    after = GAME.apply(state, PASS)
    assert (after.board, after.turn) == (BLOCKED, 2)
    assert refusal(GAME.apply, after, PASS).startswith("cannot-pass")
    assert refusal(GAME.apply, state, None).startswith("not-an-action")


def test_a_pass_counts_toward_the_move_limit():
    game = load("quixo-teams", move_limit=1)
    assert game.outcome(game.apply(quixo_at(game, *BLOCKED, turn=1), PASS)).truncated


def test_the_mover_points_the_cube_and_pushed_cubes_keep_their_direction():
    state = quixo_at(GAME, "23.10")
    assert play(GAME, state, "e5-a5").board[0] == "023.1"
    assert play(GAME, state, "e5-a5:partner").board[0] == "223.1"


def test_only_the_player_that_a_cube_points_at_may_take_it():
    state = quixo_at(GAME, "23...", blank_turns=2)
    assert refusal(play, GAME, state, "a5-a5") == (
        "partner-cube: a5 points at your partner; take a blank or a cube that points at you."
    )
    assert refusal(play, GAME, state, "b5-a5").startswith("opponent-cube: b5 shows O")


def test_the_first_four_turns_take_blanks():
    opening = ("a1-a5:partner", "e1-e5:partner")
    state = play(GAME, GAME.initial_state(), *opening)
    assert refusal(play, GAME, state, "a5-a5") == (
        "first-round: a5 is marked, and in the first round only blanks may be taken."
    )
    state = play(GAME, state, "c1-c5:partner")
    assert refusal(play, GAME, state, "e5-e1").startswith("first-round")
    assert play(GAME, state, "b1-b5", "c5-c1").owner("c1") == 0
    free = load("quixo-teams", blank_first_round=False)
    assert play(free, free.initial_state(), *opening, "a5-a1").owner("a1") == 2


def test_lines_count_symbols_and_both_partners_win():
    state = play(GAME, quixo_at(GAME, "1313.", turn=3), "e1-e5")
    assert GAME.outcome(state) == Outcome(winners=[1, 3], reason="line")
    assert len(state.lines) == 1


def test_the_option_is_a_bool():
    assert message(OptionError, load, "quixo-teams", blank_first_round=1) == (
        "blank_first_round must be true or false, not 1."
    )
