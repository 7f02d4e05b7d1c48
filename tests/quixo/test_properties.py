import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop_rules import load, perft
from tabletop_rules.quixo import Quixo
from tabletop_rules.testing import playthroughs, reachable_states
from tests.effort import effort
from tests.quixo.model import Model
from tests.quixo.positions import SYMMETRIES, turned, turned_move


@pytest.mark.parametrize("size", range(3, 9))
@pytest.mark.parametrize("name", ["quixo", "quixo-teams"])
def test_the_engine_plays_as_the_plain_model_does(name, size):
    game, rng = load(name, size=size), random.Random(size)
    for _ in range(effort(quick=100, thorough=400) // size**2):
        state, model = game.initial_state(), Model(size, game.players, 4 * (game.players == 4))
        while model.result() is None:
            assert sorted(map(str, game.actions(state))) == model.moves()
            action = rng.choice(game.actions(state))
            state = game.apply(state, action)
            model.play(str(action))
            assert (state.board, state.turn) == (model.board(), model.turn)
        assert (game.outcome(state).winners, game.outcome(state).reason) == model.result()


@pytest.mark.parametrize("game", [Quixo(), Quixo(size=4), load("quixo-teams")], ids=repr)
@given(data=st.data())
def test_quixo_commutes_with_rotation_and_reflection(game, data):
    state, symmetry = data.draw(reachable_states(game)), data.draw(st.sampled_from(SYMMETRIES))
    image = turned(game, state, symmetry)
    assert game.outcome(image) == game.outcome(state)
    assert set(game.actions(image)) == {turned_move(game, m, symmetry) for m in game.actions(state)}
    for move in game.actions(state)[::3]:
        after = game.apply(image, turned_move(game, move, symmetry))
        assert after == turned(game, game.apply(state, move), symmetry)


@pytest.mark.parametrize("name", ["quixo", "quixo-teams"])
@given(data=st.data())
def test_marked_cubes_never_grow_fewer(name, data):
    play = data.draw(playthroughs(load(name)))
    blanks = ["".join(state.board).count(".") for state in play.states]
    assert {before - after for before, after in itertools.pairwise(blanks)} <= {0, 1}


PERFT = [
    (Quixo(), [1, 44, 1_836, 76_596, 3_018_100, 118_928_388]),
    (Quixo(size=3), [1, 20, 356, 6_332, 99_648, 1_572_096, 20_919_432]),
    (load("quixo-teams"), [1, 88, 7_344, 577_760, 42_603_328]),
    (load("quixo-teams", blank_first_round=False), [1, 88, 7_344, 595_264, 45_403_712]),
]


@pytest.mark.parametrize(("game", "counts"), PERFT, ids=["5x5", "3x3", "teams", "teams-free"])
def test_perft(game, counts):
    assert [perft(game, depth) for depth in range(len(counts) - 1)] == counts[:-1]


def sequences(game, depth):
    """Perft that goes deeper by merging equal states."""
    ways = {game.initial_state(): 1}
    for _ in range(depth - 1):
        following = {}
        for state, count in ways.items():
            for action in game.actions(state):
                after = game.apply(state, action)
                following[after] = following.get(after, 0) + count
        ways = following
    return sum(count * len(game.actions(state)) for state, count in ways.items())


@pytest.mark.parametrize(("game", "counts"), PERFT, ids=["5x5", "3x3", "teams", "teams-free"])
def test_deeper_perft(game, counts):
    assert sequences(game, len(counts) - 1) == counts[-1]


@pytest.mark.slow
def test_perft_6():
    assert sequences(Quixo(), 6) == 4_422_929_160


def test_the_3x3_game_has_32027_reachable_states():
    game = Quixo(size=3)
    seen = frontier = {game.initial_state()}
    while frontier:
        frontier = {game.apply(state, a) for state in frontier for a in game.actions(state)} - seen
        seen |= frontier
    assert len(seen) == 32_027


def test_random_play_has_the_reference_means():
    game, rng, games = Quixo(), random.Random(1), 3000
    moves = first_wins = 0
    for _ in range(games):
        state = game.initial_state()
        while (outcome := game.outcome(state)) is None:
            state, moves = game.apply(state, rng.choice(game.actions(state))), moves + 1
        first_wins += outcome.winners == (0,)
    assert moves / games == pytest.approx(46.99, abs=1)
    assert first_wins / games == pytest.approx(0.529, abs=0.03)
