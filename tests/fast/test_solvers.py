import functools
import pickle
import random
import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop_rules import CHANCE, InvalidStateError, OptionError, UnsupportedError, fast, load
from tabletop_rules.bots import QuixoBot, RandomBot, run_match
from tabletop_rules.fast.quixo import solver
from tabletop_rules.fast.qwixx.solver.positions import LOCKED, Positions, members
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import CLASSIC, Layout, Qwixx
from tabletop_rules.testing import reachable_states
from tests.fast.test_playouts import Misere
from tests.helpers import RED_5, Race, message, play, qwixx_at, refusal

SMALL_QUIXO = Quixo(size=3)
SMALL_SHEETS = {
    "mirrored": Layout(
        ["R2 R4", "Y2 Y4", "G4 G2", "B4 B2"], sides=2, crosses_to_lock=1, penalties=2
    ),
    "mixed": Layout(["R2 B3 R4", "Y3 R3 Y2", "B4 B2"], sides=2, crosses_to_lock=1, penalties=2),
    "two-locks": Layout(
        ["R2 R3 R4 R5", "Y5 Y6 Y4"], sides=3, lock_cells=2, crosses_to_lock=1, penalty_points=1
    ),
}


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


@pytest.mark.parametrize("ending", ["immediate", "finish-turn"])
@pytest.mark.parametrize("sheet", SMALL_SHEETS)
def test_qwixx_values_equal_a_brute_force_search_of_the_checked_engine(sheet, ending):
    game = Qwixx(players=1, layout=SMALL_SHEETS[sheet], ending=ending)
    solution, values = fast.solve_qwixx(game), {}

    def value(state):
        if state not in values:
            after = [value(game.apply(state, action)) for action in game.actions(state)]
            best = statistics.fmean if game.to_act(state) is CHANCE else max
            values[state] = best(after) if after else state.sheets[0].score
        return values[state]

    value(game.initial_state())
    for number, (state, expected) in enumerate(values.items()):
        if state.phase == "roll" or number % 20 == 0:
            assert solution.expected_score(state) == pytest.approx(expected, abs=1e-9)


def test_the_classic_sheet_has_5455128_positions():
    positions = Positions(CLASSIC)
    locks = (members(positions.top) == LOCKED).sum(axis=1)
    unfinished = np.tril(locks[:, None] + locks < 2).sum()
    assert (positions.mirrored, unfinished * CLASSIC.penalties) == (True, 5_455_128)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ending", "mean"), [("immediate", 115.483126), ("finish-turn", 115.910815)]
)
def test_solitaire_qwixx(ending, mean):
    game = Qwixx(players=1, ending=ending)
    solution = fast.solve_qwixx(game)
    assert solution.expected_score(game.initial_state()) == pytest.approx(mean, abs=1e-6)
    played = run_match(game, [solution], games=5000, seed=1).standings[0]
    assert played.mean_score == pytest.approx(mean, abs=1.3)  # About three standard errors.
    state = qwixx_at(game, f"{RED_5} Y3 G12 G9 B4", penalties=[2])
    after = [solution.expected_score(game.apply(state, roll)) for roll in game.actions(state)]
    assert solution.expected_score(state) == pytest.approx(statistics.fmean(after), abs=1e-9)


SMALL_QWIXX = Qwixx(players=1, layout=SMALL_SHEETS["two-locks"])


@given(st.data())
def test_the_cost_of_each_choice(data):
    game, solution = SMALL_QWIXX, fast.solve_qwixx(SMALL_QWIXX)
    state = data.draw(reachable_states(game))
    if game.to_act(state) != 0:
        assert refusal(solution.costs, state).startswith(("not-your-turn", "game-over"))
        return
    costs, best = solution.costs(state), solution.expected_score(state)
    assert costs == {
        a: best - solution.expected_score(game.apply(state, a)) for a in game.actions(state)
    }
    assert list(costs.values()) == sorted(costs.values())
    assert costs[solution.choose(game, state, 0, random.Random())] == 0


def test_a_solution_pickles_small_and_plays_only_its_game(solution):
    qwixx = fast.solve_qwixx(SMALL_QWIXX)
    for bot, game in ((solution, SMALL_QUIXO), (qwixx, SMALL_QWIXX)):
        assert len(pickle.dumps(bot)) < 2000
        match = functools.partial(run_match, game, games=4, seed=1)
        assert match([pickle.loads(pickle.dumps(bot))]) == match([bot]) != match([RandomBot()])
    other = Qwixx(players=1, layout=SMALL_QWIXX.layout, ending="immediate")
    state = play(other, other.initial_state(), "1 1 1 1")
    assert "it is for" in message(UnsupportedError, qwixx.choose, other, state, 0, random)
    start = Quixo().initial_state()
    assert "it is for" in message(UnsupportedError, solution.choose, Quixo(), start, 0, random)


@pytest.mark.parametrize(
    ("solve", "game", "why"),
    [
        (fast.solve_quixo, Quixo(), "847,288,609,443 boards are too many"),
        (fast.solve_quixo, load("quixo-teams", size=3), "two players"),
        (fast.solve_quixo, Misere(size=3), "overrides outcome"),
        (fast.solve_quixo, Qwixx(), "not a single game of Quixo"),
        (fast.solve_qwixx, Qwixx(), "only solitaire"),
        (fast.solve_qwixx, load("qwixx-longo", players=1), "too large"),
        (fast.solve_qwixx, load("qwixx-mixx-colors", players=1), "too large"),
        (fast.solve_qwixx, load("qwixx-big-points", players=1), "not the rule BigPoints"),
        (fast.solve_qwixx, Race(), "not a single game of Qwixx"),
    ],
)
def test_what_cannot_be_solved_is_refused(solve, game, why):
    assert why in message(UnsupportedError, solve, game)


@pytest.fixture
def solves(tmp_path, monkeypatch):
    """Use an empty cache, and count the solves."""
    calls, solve = [], solver._solve
    monkeypatch.setenv("TABLETOP_RULES_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(solver, "_solve", lambda *a: calls.append(a) or solve(*a))
    return calls


@pytest.mark.parametrize(
    "damage",
    [lambda b: b[:-1], lambda b: b"", lambda b: b + b"!", lambda b: b[:900] + b"\xff" + b[901:]],
)
def test_a_damaged_cache_is_rebuilt(tmp_path, solves, damage):
    counts = fast.solve_quixo(SMALL_QUIXO).counts
    assert (fast.solve_quixo(Quixo(size=3, first_player=1)).counts, len(solves)) == (counts, 1)
    [path] = (tmp_path / "cache").iterdir()
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert (fast.solve_quixo(SMALL_QUIXO).counts, len(solves), path.read_bytes()) == (
        counts,
        2,
        whole,
    )


def test_a_cache_that_cannot_be_written_only_warns(tmp_path, solves):
    (tmp_path / "cache").touch()
    with pytest.warns(RuntimeWarning, match="could not be cached"):
        assert fast.solve_quixo(SMALL_QUIXO).counts == (12_748, 6_935, 0)


def test_without_a_home_folder_nothing_is_cached(tmp_path, monkeypatch):
    def no_such_user(user):
        raise KeyError(user)

    monkeypatch.setattr(pytest.importorskip("pwd"), "getpwuid", no_such_user)
    for variable in ("HOME", "XDG_CACHE_HOME", "TABLETOP_RULES_CACHE"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.chdir(tmp_path)
    with pytest.warns(RuntimeWarning, match="no home folder"):
        assert fast.solve_quixo(SMALL_QUIXO).counts == (12_748, 6_935, 0)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("progress", [True, False])
def test_a_terminal_gets_a_progress_bar(solves, monkeypatch, capsys, progress):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    fast.solve_quixo(SMALL_QUIXO, progress=progress)
    assert ("Solving quixo-3x3" in capsys.readouterr().err) == progress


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
