import collections
import itertools
import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts
from open_spiel.python.observation import make_observation

from tabletop_rules import CHANCE
from tabletop_rules.adapters import gymnasium_env, openspiel_game, pettingzoo_env
from tests.concealed import Deal, Guess, Peeker

PRIVATE = pyspiel.PrivateInfoType


def test_an_opponent_guesses_at_chance_level():
    env, losses = gymnasium_env(Guess(peeks=1), opponents=Peeker()), 0
    for seed in range(300):
        env.reset(seed=seed)
        losses += env.step(env.game.encode_action("peek"))[1] == -1
    assert 75 <= losses <= 125


def test_an_opponent_cannot_reach_the_generator_that_deals():
    class Peeks:
        def __init__(self, seed):
            self.seed = seed

        def choose(self, game, state, seat, rng):
            rng.seed(self.seed)
            return "peek"

    def deals(bots_seed):
        env = gymnasium_env(Guess(cards=9, peeks=1), seat=1, opponents=Peeks(bots_seed))
        return [(env.reset(seed=seed), env.game_state)[1] for seed in range(10)]

    assert deals(1) == deals(2)


@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
def test_an_environment_shows_only_what_its_viewer_knows(mode):
    def shown(make, hands):
        env = make(Guess(), render_mode=mode)
        told = env.reset(seed=1, options={"start": Deal(hands)}) or env.last()
        return np.asarray(env.render()).tobytes(), repr(told)

    assert shown(gymnasium_env, (0, 1)) == shown(gymnasium_env, (0, 2))
    assert shown(gymnasium_env, (0, 1))[0] != shown(gymnasium_env, (3, 1))[0]
    assert shown(pettingzoo_env, (0, 1)) == shown(pettingzoo_env, (0, 2))
    assert shown(pettingzoo_env, (0, 1))[0] == shown(pettingzoo_env, (3, 2))[0]


def _bare():
    """Return the guessing game without views, events or drawings of its own."""
    left_out = ("view", "events", "render", "__")
    members = {name: v for name, v in vars(Guess).items() if not name.startswith(left_out)}
    return type("Bare", (), members | {"cards": 4, "peeks": 2})()


def test_a_game_without_a_drawing_does_not_print_its_state():
    env, texts = gymnasium_env(_bare(), render_mode="ansi"), set()
    for card in (1, 2):
        env.reset(options={"start": Deal((0, card))})
        texts.add(env.render())
    assert len(texts) == 1


def _histories(state, moves=()):
    """Yield every state, with the actor and the text of each whole move that led to it."""
    yield state, moves
    game, before = state.get_game().problem.game, state.game_state
    for action in state.legal_actions():
        chance = state.is_chance_node()
        text = game.actions(before)[action] if chance else game.decode_action(action)
        yield from _histories(state.child(action), (*moves, (game.to_act(before), text)))


def _known(state, moves, viewer):
    """Say by the rules, and with no view or event, what a viewer knows."""
    known = []
    for number, (actor, text) in enumerate(moves):
        owner = number if number < 2 else moves[number - 1][0]
        known.append("a card" if actor is CHANCE and owner != viewer else text)
    return (*known, state.game_state.winner)


def _observer(game, public, private, recall):
    kind = pyspiel.IIGObservationType(public, recall, private)
    return make_observation(game, kind)


def _same_partition(pairs):
    pairs = set(pairs)
    return len(pairs) == len({a for a, _ in pairs}) == len({b for _, b in pairs})


def test_information_states_are_equal_exactly_when_a_seat_cannot_tell_histories_apart():
    game = openspiel_game(Guess(peeks=2))
    assert game.get_type().information == pyspiel.GameType.Information.IMPERFECT_INFORMATION
    histories = list(_histories(game.new_initial_state()))
    assert len(histories) == 857
    for seat in (0, 1):
        assert _same_partition(
            (state.information_state_string(seat), _known(state, moves, seat))
            for state, moves in histories
        )
    public = _observer(game, True, PRIVATE.NONE, recall=True)
    assert _same_partition(
        (public.string_from(state, 0), _known(state, moves, None)) for state, moves in histories
    )


def test_a_game_without_views_has_information_states_from_its_observations():
    histories = _histories(openspiel_game(_bare()).new_initial_state())
    assert _same_partition(
        (state.information_state_string(0), _known(state, moves, 0))
        for state, moves in histories
        if state.current_player() == 0
    )


def test_an_observation_forgets_the_order_that_an_information_state_recalls():
    game = openspiel_game(Guess(peeks=2))
    one, other = game.new_initial_state(), game.new_initial_state()
    for state, first in ((one, 0), (other, 1)):
        for action in (0, 0, 4, first, 4, 0, 4, 0):
            state.apply_action(action)
    assert one.observation_string(0) == other.observation_string(0)
    assert one.information_state_string(0) != other.information_state_string(0)


@pytest.mark.parametrize("recall", [False, True])
@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize(
    ("private", "seats"), [(PRIVATE.NONE, 0), (PRIVATE.SINGLE_PLAYER, 1), (PRIVATE.ALL_PLAYERS, 2)]
)
def test_each_observer_sees_the_hands_that_it_asks_for(private, seats, public, recall):
    game = openspiel_game(Guess())
    observer, pairs = _observer(game, public, private, recall), []
    for hands in itertools.permutations(range(4), 2):
        state = game.new_initial_state(Deal(hands))
        observer.set_from(state, 0)
        text = observer.string_from(state, 0)
        assert ("waiting_for" in text) == public
        pairs.append(((text, observer.tensor.tobytes()), hands[:seats]))
    assert _same_partition(pairs)


def test_the_parts_of_a_hidden_draw_leave_no_trace():
    first = openspiel_game(Guess(cards=40)).new_initial_state()
    for halfway in (first.child(0), first.child(7)):
        assert halfway.game_state == first.game_state
        assert str(halfway) == str(first)
        assert halfway.information_state_string(1) == first.information_state_string(1)
        assert halfway.observation_string(1) == first.observation_string(1)


def test_a_resampled_state_keeps_what_the_seat_knows_and_nothing_else():
    game, samples = openspiel_game(Guess(cards=5, peeks=1)), collections.defaultdict(set)
    for state, _ in _histories(game.new_initial_state()):
        if state.current_player() != 0:
            continue
        twin = state.resample_from_infostate(0, lambda: 0.5)
        assert twin.information_state_string(0) == state.information_state_string(0)
        told = (twin.game_state, twin.information_state_string(1), twin.history_str())
        samples[state.information_state_string(0)].add(told)
    assert {len(told) for told in samples.values()} == {1}
    state, rng = game.new_initial_state(Deal((0, 1))), random.Random(1)
    hands = {state.resample_from_infostate(0, rng.random).game_state.hands for _ in range(50)}
    assert hands == {(0, 1), (0, 2), (0, 3), (0, 4)}


def test_openspiels_own_suite():
    game = openspiel_game(Guess(peeks=2))
    pyspiel.random_sim_test(game, num_sims=10, serialize=True, verbose=False)


@pytest.mark.parametrize("name", [Guess(peeks=1), "qwixx-cards"], ids=["guess", "cards"])
def test_openspiels_ismcts_plays(name):
    game, rng = openspiel_game(name, max_moves=10), np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2, 8, random_state=rng)
    state = game.new_initial_state()
    while not state.is_terminal():
        action = rng.choice(state.legal_actions()) if state.is_chance_node() else bot.step(state)
        assert action in state.legal_actions()
        state.apply_action(action)


def _after(state, action):
    """Play one of the game's own actions, through as many chance nodes as it takes."""
    game, before = state.get_game().problem.game, state.game_state
    if not state.is_chance_node():
        return state.child(game.encode_action(action))
    rest, index = len(game.actions(before)), game.actions(before).index(action)
    while state.game_state is before:
        rest //= len(state.chance_outcomes())
        outcome, index = divmod(index, rest)
        state = state.child(outcome)
    return state


@pytest.mark.slow
def test_swapping_two_cards_changes_an_information_state_once_the_seat_has_seen_one():
    game, rng = openspiel_game("qwixx-cards"), random.Random(1)
    rules, verdicts = game.problem.game, collections.Counter()
    for _ in range(8):
        one = other = game.new_initial_state()
        number = rng.randint(2, 12)
        draws = [draw for draw in rules.actions(one.game_state) if draw.card.number == number]
        pair = rng.sample(draws, 2)
        swap, seen = dict(zip(pair, pair[::-1], strict=True)), [False, False]
        for _ in range(40):
            action = rng.choice(rules.actions(one.game_state))
            if swap.get(action, action) not in rules.actions(other.game_state):
                break
            one, other = _after(one, action), _after(other, swap.get(action, action))
            now = one.game_state
            for seat in (0, 1):
                faces = {*now.hands[seat], *now.laid, *now.played}
                seen[seat] |= any(draw.card in faces for draw in pair)
                texts = {state.information_state_string(seat) for state in (one, other)}
                assert len(texts) == 1 + seen[seat]
                verdicts[seen[seat]] += now != other.game_state
    assert min(verdicts[True], verdicts[False]) > 20
