"""The compiled Qwixx engine, step by step beside the checked one."""

import collections
import random

import numpy as np
import pytest

from tabletop_rules import CHANCE, load
from tabletop_rules.fast.batch.engine import (
    GOES_ON,
    NO_ACTION,
    OWN_SEAT,
    TERMINATED,
    TRUNCATED,
    Decisions,
    Results,
)
from tabletop_rules.fast.batch.qwixx import QwixxEngine
from tabletop_rules.fast.runtime.supported import NO_BOT, QWIXX_BOT, RANDOM_BOT, Lineup
from tabletop_rules.qwixx import PASS, Layout, Qwixx
from tests.effort import slow_except

# No yellow die, a number twice in a row, and two lock cells.
SMALL = Layout(
    ["R2 B3 R3 R4 R5", "G5 G4 R6 G3", "B2 B4 G6 B5 B6"],
    sides=3,
    lock_cells=2,
    crosses_to_lock=1,
    penalties=3,
    penalty_points=2,
)
LARGEST = Layout(
    [" ".join(f"{color}{number}" for number in range(2, 41)) for color in "RYGB"],
    sides=20,
    lock_cells=20,
    crosses_to_lock=0,
)
GAMES = {
    "classic": Qwixx(),
    "solitaire": Qwixx(players=1, ending="immediate"),
    "mixx-colors": load("qwixx-mixx-colors", players=3, ending="immediate"),
    "mixx-numbers": load("qwixx-mixx-numbers"),
    "longo": load("qwixx-longo"),
    "small": Qwixx(players=8, first_player=5, layout=SMALL),
    "small-immediate": Qwixx(players=4, layout=SMALL, ending="immediate"),
    "largest": Qwixx(layout=LARGEST),
}


def begun(game, size, max_moves=1000):
    engine = QwixxEngine(game, max_moves)
    engine.begin(size, np.uint64(1))
    return engine


def lineup(*kinds):
    return Lineup(np.array(kinds, np.int8), np.ones((len(kinds), 4)))


def observe(engine, game, size, observer=OWN_SEAT):
    seats = np.full(size, -9, np.int32)
    observations = np.full((size, *game.observation_shape), np.nan, np.float32)
    masks = np.ones((size, game.action_count), np.bool_)
    engine.observe(0, size, Decisions(seats, observations, masks), observer)
    return seats, observations, masks


def step(engine, game, ids, observer=OWN_SEAT, rows=None):
    size = len(ids)
    outputs = Results(
        np.zeros(size, np.int8),
        np.zeros((size, game.players), np.bool_),
        np.zeros((size, game.players), np.int32),
        np.zeros((size, *game.observation_shape), np.float32),
    )
    engine.step(*(rows or (0, size)), np.array(ids, np.int64), outputs, observer)
    return outputs


def seen(game, state, seat):
    return np.array(game.observe(state, seat), np.float32).tolist()


def toward_locks(game, state, rng):
    """Lock if possible, and otherwise skip few cells. Random play would end in penalties."""
    seat = game.to_act(state)

    def cost(action):
        if action is PASS:
            return 2.5 if seat != state.active or state.active_crossed else 4
        if game.layout.is_lock(action):
            return -9
        return state.sheets[seat].open_cells(game.layout.row_of(action)).index(action)

    return min(game.actions(state), key=lambda action: cost(action) + rng.random())


def follow(game, size, steps, observer=OWN_SEAT):
    """Compare everything at every step, taking only the dice from the engine. Count the endings."""
    engine, rng = begun(game, size), random.Random(1)
    states, endings = [game.initial_state()] * size, collections.Counter()
    for _ in range(steps):
        seats, observations, masks = observe(engine, game, size, observer)
        for index, state in enumerate(states):
            actual = engine.state(index)
            if game.to_act(state) is CHANCE:
                states[index] = game.apply(state, actual.dice)
            expected = states[index]
            assert actual == expected
            assert seats[index] == game.to_act(expected)
            viewer = seats[index] if observer == OWN_SEAT else observer
            assert observations[index].tolist() == seen(game, expected, int(viewer))
            legal = sorted(map(game.encode_action, game.actions(expected)))
            assert masks[index].nonzero()[0].tolist() == legal

        actions = [toward_locks(game, state, rng) for state in states]
        ids = [game.encode_action(action) for action in actions]
        ended, winners, scores, finals = step(engine, game, ids, observer)
        for index, action in enumerate(actions):
            state = states[index] = game.apply(states[index], action)
            if outcome := game.outcome(state):
                assert ended[index] == TERMINATED
                assert tuple(winners[index].nonzero()[0]) == outcome.winners
                assert tuple(scores[index]) == outcome.scores
                viewer = seats[index] if observer == OWN_SEAT else observer
                assert finals[index].tolist() == seen(game, state, int(viewer))
                endings[outcome.reason] += 1
                states[index] = game.initial_state()
            else:
                assert ended[index] == GOES_ON
                assert not any(output[index].any() for output in (winners, scores, finals))
    return endings


@pytest.mark.parametrize("name", slow_except(GAMES, "classic", "small-immediate"))
def test_every_step_equals_the_checked_engine(name):
    steps = 150 if name.startswith(("small", "largest")) else 500
    assert follow(GAMES[name], size=3, steps=steps)["rows-locked"] > 0


@pytest.mark.parametrize("max_moves", [1, 3, 4])
def test_a_game_is_cut_off_at_max_moves(max_moves):
    game = Qwixx()
    engine, uncut = (begun(game, 1, limit) for limit in (max_moves, 1000))
    passing = [game.encode_action(PASS)]
    for _ in range(max_moves):
        seat = game.to_act(uncut.state(0))
        step(uncut, game, passing)
        _, winners, scores, finals = step(engine, game, passing)
    assert finals[0].tolist() == seen(game, uncut.state(0), seat)
    assert not winners.any()
    assert not scores.any()
    next_game = [step(engine, game, passing)[0][0] for _ in range(max_moves)]
    assert next_game == [GOES_ON] * (max_moves - 1) + [TRUNCATED]


def test_one_seat_can_observe_throughout():
    assert follow(Qwixx(players=3, layout=SMALL), 2, 60, observer=1).total() > 0


def test_only_the_chosen_games_change():
    game = Qwixx()
    engine, passing = begun(game, 4), game.encode_action(PASS)
    before = [engine.state(index) for index in range(4)]
    step(engine, game, [passing, NO_ACTION, passing, passing], rows=(1, 3))
    assert [engine.state(i) == before[i] for i in range(4)] == [True, True, False, True]
    step(engine, game, [passing, passing, NO_ACTION, passing])
    engine.restart(0, 3, np.array([False, True, False, True]))
    assert observe(engine, game, 4)[0].tolist() == [1, 0, 1, 1]


def test_a_random_bot_chooses_uniformly_and_only_for_its_seat():
    game, size = Qwixx(), 5000
    engine, ids = begun(game, size), np.full(size, NO_ACTION, np.int64)
    engine.choose(0, size, lineup(NO_BOT, RANDOM_BOT), ids)
    assert (ids == NO_ACTION).all()
    engine.choose(0, size, lineup(RANDOM_BOT, NO_BOT), ids)
    masks = observe(engine, game, size)[2]
    assert masks[np.arange(size), ids].all()
    places = masks.cumsum(axis=1)[np.arange(size), ids][masks.sum(axis=1) == 5]
    assert np.bincount(places)[1:] / len(places) == pytest.approx([0.2] * 5, abs=0.02)


def test_qwixx_bot_beats_a_random_bot_and_leaves_other_seats_alone():
    game, size = Qwixx(players=3), 50
    engine, wins = begun(game, size), np.zeros(3)
    for _ in range(200):
        seats, _, masks = observe(engine, game, size)
        ids = np.full(size, NO_ACTION, np.int64)
        engine.choose(0, size, lineup(RANDOM_BOT, QWIXX_BOT, NO_BOT), ids)
        assert ((ids == NO_ACTION) == (seats == 2)).all()
        ids[seats == 2] = game.encode_action(PASS)
        assert masks[np.arange(size), ids].all()
        wins += step(engine, game, ids)[1].sum(axis=0)
    assert wins[1] > 0.9 * wins.sum() > size
