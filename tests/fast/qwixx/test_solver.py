import functools
import pickle
import random
import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop_rules import CHANCE, UnsupportedError, fast, load
from tabletop_rules.bots import RandomBot, run_match
from tabletop_rules.fast.qwixx.solver import LOCKED, Positions, members
from tabletop_rules.qwixx import CLASSIC, Layout, Qwixx
from tabletop_rules.testing import reachable_states
from tests.effort import slow_except
from tests.helpers import RED_5, Race, message, play, qwixx_at, refusal

SMALL_SHEETS = {
    "mirrored": Layout(
        ["R2 R4", "Y2 Y4", "G4 G2", "B4 B2"], sides=2, crosses_to_lock=1, penalties=2
    ),
    "mixed": Layout(["R2 B3 R4", "Y3 R3 Y2", "B4 B2"], sides=2, crosses_to_lock=1, penalties=2),
    "two-locks": Layout(
        ["R2 R3 R4 R5", "Y5 Y6 Y4"], sides=3, lock_cells=2, crosses_to_lock=1, penalty_points=1
    ),
}
SMALL_QWIXX = Qwixx(players=1, layout=SMALL_SHEETS["two-locks"])


@pytest.mark.parametrize("ending", ["immediate", "finish-turn"])
@pytest.mark.parametrize("sheet", slow_except(SMALL_SHEETS, "mirrored"))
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


def test_a_solution_pickles_small_and_plays_only_its_game():
    solution = fast.solve_qwixx(SMALL_QWIXX)
    assert len(pickle.dumps(solution)) < 2000
    match = functools.partial(run_match, SMALL_QWIXX, games=4, seed=1)
    assert (
        match([pickle.loads(pickle.dumps(solution))]) == match([solution]) != match([RandomBot()])
    )
    other = Qwixx(players=1, layout=SMALL_QWIXX.layout, ending="immediate")
    state = play(other, other.initial_state(), "1 1 1 1")
    assert "it is for" in message(UnsupportedError, solution.choose, other, state, 0, random)


@pytest.mark.parametrize(
    ("game", "why"),
    [
        (Qwixx(), "only solitaire"),
        (load("qwixx-longo", players=1), "too large"),
        (load("qwixx-mixx-colors", players=1), "too large"),
        (load("qwixx-big-points", players=1), "not know the rule BigPoints"),
        (Race(), "not a single game of Qwixx"),
    ],
)
def test_what_cannot_be_solved_is_refused(game, why):
    assert why in message(UnsupportedError, fast.solve_qwixx, game)
