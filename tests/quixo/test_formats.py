import pytest

from tabletop_rules import InvalidStateError, NotationError, load
from tabletop_rules.quixo import PASS, Move, Quixo
from tests.helpers import choices, message, play, quixo_at, refusal

GAME, SMALL, TEAMS = Quixo(), Quixo(size=3), load("quixo-teams", size=3, move_limit=10)
START = GAME.initial_state()


@pytest.mark.parametrize(
    "text", ["a1-e1", "A1 E1", "a1e1", "a1–e1", "a1->e1", "a1 → e1", "\u00a0a1 - e1 ", "ａ１－ｅ１"]
)
def test_spellings(text):
    assert GAME.parse_action(START, text) == Move("a1", "e1")


def test_text_that_breaks_a_rule_still_parses():
    assert [GAME.parse_action(START, text) for text in ("c3-c5", "Pass")] == [
        Move("c3", "c5"),
        PASS,
    ]


@pytest.mark.parametrize("text", ["a1-c1:partner", "A1 C1 Partner", "a1c1 : partner"])
def test_partner_spellings(text):
    assert TEAMS.parse_action(TEAMS.initial_state(), text) == Move("a1", "c1", partner=True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a1-f1", "The board has no cell f1; it runs from a1 to e5."),
        ("a10-a1", "The board has no cell a10; it runs from a1 to e5."),
        ("a1-e1:partner", "This game has no partners; write a1-e1."),
        (
            "a1",
            "'a1' is not a Quixo move; write the cell to take and the cell to push it in at, as "
            "in a1-e1.",
        ),
    ],
)
def test_text_that_is_no_action(text, expected):
    assert message(NotationError, GAME.parse_action, START, text) == expected


def test_the_stored_form():
    data = {"board": ["XXXXO", "OOOO.", ".....", ".....", "....."], "turn": 0}
    assert GAME.dump_state(GAME.load_state(data)) == data
    assert TEAMS.dump_state(play(TEAMS, TEAMS.initial_state(), "a1-c1:partner")) == {
        "board": ["...", "...", "..2"],
        "turn": 1,
        "moves": 1,
        "blank_turns": 3,
    }


def test_without_the_optional_keys_the_first_round_is_over_and_no_moves_are_counted():
    assert TEAMS.dump_state(play(TEAMS, quixo_at(TEAMS, "0.."), "a3-c3"))["moves"] == 1


@pytest.mark.parametrize(
    ("game", "changes", "expected"),
    [
        (SMALL, {"board": "..."}, "board must be a list, not '...'."),
        (SMALL, {"board": ["..."]}, "board must have 3 rows, not 1."),
        (SMALL, {"board": ["...", "..", "...."]}, "A row must be a text of 3 cubes, not '..'."),
        (SMALL, {"board": [[1, 2, 3]] * 3}, "A row must be a text of 3 cubes, not [1, 2, 3]."),
        (SMALL, {"board": ["..0"] * 3}, "The cube on c3 must be '.', 'X' or 'O', not '0'."),
        (SMALL, {"turn": 2}, "turn must be a whole number from 0 to 1, not 2."),
        (SMALL, {"moves": 1}, "The state counts moves, but this game has no move_limit."),
        (SMALL, {"blank_turns": 1}, "blank_turns must be a whole number from 0 to 0, not 1."),
        (SMALL, {"moves": None}, "moves must be a whole number from 0 to 0, not None."),
        (TEAMS, {"moves": 11}, "moves must be a whole number from 0 to 10, not 11."),
        (
            SMALL,
            {"x": 1},
            "A Quixo state has the unknown key 'x'; its keys are 'board', 'turn', 'moves', "
            "'blank_turns' and 'history'.",
        ),
    ],
)
def test_bad_states(game, changes, expected):
    data = {"board": ["..."] * 3, "turn": 0} | changes
    assert message(InvalidStateError, game.load_state, data) == expected


def test_text_marks_the_line():
    assert SMALL.render_text(quixo_at(SMALL, "XXX", "O.O", turn=1), names=["Zoë", "Kai"]) == (
        "3 [X][X][X]\n2  O  .  O\n1  .  .  .\n   a  b  c\n"
        "X: Zoë  O: Kai\nA line is complete. Zoë wins."
    )


def test_text_shows_where_team_cubes_point():
    assert TEAMS.render_text(quixo_at(TEAMS, "2.1", turn=3, blank_turns=1)).splitlines()[::5] == [
        "3  X2  .   O1",
        "Seat 3 (O) to move, taking a blank.",
    ]


def test_the_order_of_actions_and_their_ids():
    assert choices(SMALL, SMALL.initial_state()).startswith("a1-c1 a1-a3 b1-a1 b1-c1 b1-b3 c1-a1 ")
    assert [GAME.encode_action(move) for move in GAME.actions(START)] == list(range(44))
    assert (GAME.action_count, GAME.decode_action(44), GAME.encode_action(PASS)) == (45, PASS, 44)
    assert (TEAMS.action_count, str(TEAMS.decode_action(20))) == (41, "a1-c1:partner")
    assert refusal(GAME.encode_action, "pass") == (
        "not-an-action: 'pass' is never legal in this game, so it has no id."
    )
    assert refusal(GAME.decode_action, -1).startswith("not-an-action")


def test_the_observation_layout():
    values = TEAMS.observe(quixo_at(TEAMS, "..0", "3..", ".1.", turn=2, moves=5, blank_turns=1), 1)
    expected = {1: 1, 18 + 3: 1, 27 + 8: 1, 36 + 1: 1, 40: 0.25, 41: 0.5}
    assert {i: value for i, value in enumerate(values) if value} == expected
    assert (TEAMS.observation_shape, len(values), GAME.score_range) == ((42,), 42, None)
    assert GAME.observe(START, 1) == [0] * 50 + [0, 1, 0, 0]


def test_only_the_winners_line_is_marked():
    game = Quixo()
    state = play(game, quixo_at(game, "XXXXO", "OOOO."), "e1-e5")
    assert game.render_text(state).splitlines()[:2] == ["5  X  X  X  X  X", "4 [O][O][O][O][O]"]
    assert game.render_svg(state).count("#ffe28a") == 5


def test_pictures_count_the_moves_toward_a_limit():
    game = Quixo(move_limit=9)
    assert game.render_text(quixo_at(game, moves=3)).endswith("to move. Moves so far: 3.")
