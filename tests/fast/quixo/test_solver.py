import functools
import pickle
import random

import pytest

from tabletop_rules import InvalidStateError, OptionError, UnsupportedError, fast, load
from tabletop_rules.bots import QuixoBot, RandomBot, run_match
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Qwixx
from tests.helpers import message, play

SMALL_QUIXO = Quixo(size=3)


@pytest.fixture(scope="module")
def solution():
    return fast.solve_quixo(SMALL_QUIXO)


def test_quixo_3x3(solution):
    start = SMALL_QUIXO.initial_state()
    assert (solution.counts, solution.value(start), solution.depth(start)) == (
        (12_748, 6_935, 0),
        1,
        7,
    )


def assert_follows_from_its_moves(game, solution, state):
    value, depth = solution.value(state), solution.depth(state)
    if outcome := game.outcome(state):
        sign = 1 if state.turn in outcome.winners else -1
        assert (value, depth) == ((sign, 0) if outcome.winners else (0, None))
        return
    after = [game.apply(state, action) for action in game.actions(state)]
    assert value == max(-solution.value(each) for each in after)
    depths = [solution.depth(each) for each in after if solution.value(each) == -value]
    assert depth == (None if value == 0 else 1 + (min if value == 1 else max)(depths))
    chosen = game.apply(state, solution.choose(game, state, state.turn, random.Random(1)))
    assert (solution.value(chosen), solution.depth(chosen)) == (-value, depth and depth - 1)


@pytest.mark.parametrize("limit", [None, 6, 7])
def test_quixo_values_follow_from_the_checked_engine(limit):
    game = Quixo(size=3, move_limit=limit)
    solution, rng = fast.solve_quixo(game), random.Random(1)
    assert solution.value(game.initial_state()) == (limit != 6)
    for _ in range(40):
        state = game.initial_state()
        while actions := game.actions(state):
            state = game.apply(state, rng.choice(actions))
            assert_follows_from_its_moves(game, solution, state)


@pytest.mark.slow
def test_quixo_4x4():
    game = Quixo(size=4)
    solution, start = fast.solve_quixo(game), game.initial_state()
    assert solution.counts == (26_434_489, 15_003_736, 1_608_496)
    assert (solution.value(start), solution.depth(start)) == (1, 21)
    rng = random.Random(1)
    for _ in range(2000):
        board = ["".join(rng.choices("XO.", k=4)) for _ in range(4)]
        state = game.load_state({"board": board, "turn": rng.randrange(2)})
        assert_follows_from_its_moves(game, solution, state)
    result = run_match(game, [solution, QuixoBot(nodes=500)], games=1, seed=1)
    assert result.standings[0].wins == 1


def test_the_perfect_quixo_bot_names_a_bad_rng():
    choose, start = fast.solve_quixo(SMALL_QUIXO).choose, SMALL_QUIXO.initial_state()
    assert "rng must be" in message(OptionError, choose, SMALL_QUIXO, start, 0, None)


def test_a_quixo_solution_values_a_state_of_any_move_limit():
    solution, limited = fast.solve_quixo(SMALL_QUIXO), Quixo(size=3, move_limit=2)
    state = play(limited, limited.initial_state(), "a1-a3")
    same_board = play(SMALL_QUIXO, SMALL_QUIXO.initial_state(), "a1-a3")
    assert (solution.value(state), solution.depth(state)) == (-1, solution.depth(same_board))
    assert "not a state of this game" in message(
        InvalidStateError, solution.value, Quixo().initial_state()
    )


def test_compiled_code_gives_no_answer_where_repetitions_count():
    game, solution = Quixo(size=3, repetitions=3), fast.solve_quixo(SMALL_QUIXO)
    state = play(game, game.initial_state(), "a1-c1", "a3-c3", "c1-a1")
    why = "does not count repetitions"
    assert why in message(UnsupportedError, fast.solve_quixo, game)
    assert why in message(UnsupportedError, fast.playouts, game, 1)
    assert why in message(UnsupportedError, solution.choose, game, state, 1, random.Random(1))
    assert why in message(InvalidStateError, solution.value, state)
    assert why in message(InvalidStateError, fast.playouts, SMALL_QUIXO, 1, state=state)


def test_a_solution_pickles_small_and_plays_only_its_game(solution):
    assert len(pickle.dumps(solution)) < 2000
    match = functools.partial(run_match, SMALL_QUIXO, games=4, seed=1)
    assert (
        match([pickle.loads(pickle.dumps(solution))]) == match([solution]) != match([RandomBot()])
    )
    start = Quixo().initial_state()
    assert "it is for" in message(UnsupportedError, solution.choose, Quixo(), start, 0, random)


@pytest.mark.parametrize(
    ("game", "why"),
    [
        (Quixo(), "847,288,609,443 boards are too many"),
        (load("quixo-teams", size=3), "two players"),
        (load("quixo-pie", size=3), "the rule Pie"),
        (Qwixx(), "not a single game of Quixo"),
    ],
)
def test_what_cannot_be_solved_is_refused(game, why):
    assert why in message(UnsupportedError, fast.solve_quixo, game)
