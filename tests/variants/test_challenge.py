import pytest

from tabletop_rules import CHANCE, InvalidStateError, OptionError, Outcome, load
from tabletop_rules.qwixx import PASS, Cross, Qwixx, Series
from tests.helpers import GREEN_5, message, play, qwixx_at, refusal

GAME = load("qwixx-challenge", players=3, first_player=1)
ROLL = "3 4 2 5 1 6"


def pass_until(state, done):
    while not done(state):
        state = play(GAME, state, ROLL if GAME.to_act(state) is CHANCE else "pass")
    return state


SECOND = pass_until(play(GAME, GAME.initial_state(), ROLL, "pass", "R7"), lambda s: s.played == 1)
THIRD = pass_until(SECOND, lambda state: state.played == 2)
END = pass_until(THIRD, GAME.outcome)


def test_each_game_has_fresh_sheets_and_the_next_starter():
    assert [state.active for state in (GAME.initial_state(), SECOND, THIRD)] == [1, 2, 0]
    assert SECOND.sheets == GAME.initial_state().sheets
    assert (SECOND.banked, GAME.outcome(SECOND), SECOND.phase) == ((-15, -20, -14), None, "roll")


def test_the_totals_decide():
    assert GAME.outcome(END) == Outcome(
        winners=[2], scores=[-50, -50, -49], reason="series-complete"
    )
    assert (END.played, GAME.actions(END), GAME.to_act(END)) == (2, (), None)
    assert refusal(GAME.apply, END, PASS).startswith("game-over")


def test_a_series_state_reads_like_the_game_in_progress():
    state = GAME.apply_for(play(GAME, SECOND, ROLL, "Y7"), 1, Cross("R", 7))
    assert (str(state.dice), state.active_crossed, state.closed_rows) == (
        "W3 W4 R2 Y5 G1 B6",
        True,
        (),
    )
    assert (state.totals, GAME.waiting_for(state), GAME.actions_for(state, 1)) == (
        (-15, -19, -13),
        (0,),
        (),
    )
    assert len(GAME.actions_for(state, 0)) == 5


def test_the_last_state_of_a_series_loads():
    assert GAME.load_state(GAME.dump_state(END)) == END


def test_rows_open_again_in_the_next_game():
    series = Series(Qwixx(players=1))
    last_turn = qwixx_at(series.game, f"{GREEN_5} G2", closed=[2], penalties=[3])
    state = series.load_state(
        {"played": 0, "banked": [0], "current": series.game.dump_state(last_turn)}
    )
    state = play(series, state, "1 1 1 1 1", "pass", "pass")
    assert (state.banked, state.closed_rows, len(series.actions(state))) == ((8,), (), 6**6)


def test_pictures_show_the_standing_and_the_series_result():
    lines = GAME.render_text(END, names=["A", "B", "C"]).splitlines()
    assert lines[0] == "Game 3 of 3. Totals: A -50, B -50, C -49"
    assert lines[1].startswith("A: -20 points ")
    assert lines[-1].startswith("The last game is played. C wins, ")
    assert ">Game 2 of 3. Totals: A -15, B -20, C -14<" in GAME.render_svg(
        SECOND, names=["A", "B", "C"]
    )


def test_the_observation_adds_the_totals_and_the_progress():
    values = GAME.observe(SECOND, 2)
    assert values[:-4] == GAME.game.observe(SECOND.current, 2)
    assert values[-4:] == [46 / 996, 45 / 996, 40 / 996, 1 / 3]
    assert (GAME.score_range, GAME.observation_shape) == ((-60, 936), (len(values),))
    assert (GAME.action_count, GAME.encode_action(PASS), GAME.decode_action(44)) == (45, 44, PASS)


def test_any_single_qwixx_game_can_be_the_base():
    options = {"players": 1, "lucky_numbers": [[5, 8]]}
    game = load("qwixx-challenge", games=100, base="Qwixx Longo", **options)
    assert game == Series(load("qwixx-longo", **options), games=100)
    assert load("qwixx-challenge", games=1) == Series(Qwixx(), games=1)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"games": 0}, "games must be a whole number from 1 to 100, not 0."),
        ({"base": 3}, "base must be the name of a Qwixx game, not 3."),
        ({"base": "quixo"}, "base must be a single game of Qwixx, and 'quixo' is not."),
        (
            {"base": "qwixx-challenge"},
            "base must be a single game of Qwixx, and 'qwixx-challenge' is not.",
        ),
        (
            {"base": "qwix"},
            "base must be the name of a Qwixx game. There is no game named 'qwix'. Did you mean "
            "'qwixx'?",
        ),
        ({"player": 3}, "qwixx has no option 'player'. Did you mean 'players'?"),
    ],
)
def test_bad_options(options, expected):
    assert message(OptionError, load, "qwixx-challenge", **options) == expected


def test_a_series_needs_a_qwixx_game():
    assert (
        message(OptionError, Series, "quixo")
        == "A series repeats a single Qwixx game, not 'quixo'."
    )


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"played": 3}, "played must be a whole number from 0 to 2, not 3."),
        ({"banked": 0}, "banked must be a list, not 0."),
        ({"banked": [0]}, "banked must hold 3 totals, not 1."),
        (
            {"banked": [0, 0, -41]},
            "Each of banked must be a whole number from -40 to 624, not -41.",
        ),
        ({"played": 1, "banked": [0] * 3}, "Only the last game of a series is stored as 'over'."),
        (
            {"x": 1},
            "A series' state has the unknown key 'x'; its keys are 'played', 'banked' and "
            "'current'.",
        ),
    ],
)
def test_bad_states(changes, expected):
    assert message(InvalidStateError, GAME.load_state, GAME.dump_state(END) | changes) == expected


def test_a_state_of_a_longer_series_is_refused():
    shorter = Series(GAME.game, games=2)
    assert message(InvalidStateError, shorter.actions, THIRD).startswith("SeriesState(")
