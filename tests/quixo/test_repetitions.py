"""The house rule that makes a repeated position a draw."""

import collections
import gc
import json
import random
import tracemalloc

import pytest

from tabletop_rules import InvalidStateError, OptionError, Outcome, load
from tabletop_rules.bots import QuixoBot
from tabletop_rules.quixo import Quixo
from tabletop_rules.testing import check_game
from tests.helpers import assert_refused, message, pickled, play, quixo_at

GAME = Quixo(repetitions=3)
OPENING = ["a1-e1", "a5-e5"]
THERE_AND_BACK = ["e1-a1", "e5-a5", "a1-e1", "a5-e5"]
DRAW = Outcome(winners=[], reason="repetition")


def after(rounds, *more, game=GAME):
    return play(game, game.initial_state(), *OPENING, *THERE_AND_BACK * rounds, *more)


def test_the_third_occurrence_is_a_draw():
    assert GAME.outcome(after(1, *THERE_AND_BACK[:3])) is None
    assert (GAME.outcome(after(2)), GAME.actions(after(2))) == (DRAW, ())
    assert "This position has occurred 2 times." in GAME.render_text(after(1))
    assert [GAME.observe(after(rounds), 0)[54:] for rounds in range(3)] == [[0], [0.5], [1]]


def test_a_repetition_comes_before_the_move_limit():
    game = Quixo(repetitions=3, move_limit=10)
    assert game.outcome(after(2, game=game)) == DRAW


def test_only_what_can_come_back_is_kept():
    assert len(GAME.dump_state(after(1))["history"]) == 4
    assert set(GAME.dump_state(after(1, "c1-c5"))) == {"board", "turn"}
    assert after(2, game=Quixo()) == after(0, game=Quixo())
    assert after(1) != after(0)


@pytest.mark.parametrize("repetitions", [2, 3])
@pytest.mark.parametrize(
    "seating", ["XO", "XOZ", "XOX", {"symbols": "XOXO", "blank_first_round": True}]
)
def test_draws_agree_with_a_count_of_every_position(seating, repetitions):
    # With no judge to end it, every game runs into a repetition.
    options = {"size": 3, "seating": seating, "judge": lambda position: None}
    game, plain = Quixo(repetitions=repetitions, **options), Quixo(**options)
    rng = random.Random(1)
    for _ in range(4):
        state, twin = game.initial_state(), plain.initial_state()
        seen = collections.Counter([twin])
        while seen[twin] < repetitions:
            action = rng.choice(game.actions(state)[:2])
            state, twin = game.apply(state, action), plain.apply(twin, action)
            seen[twin] += 1
        assert game.outcome(state) == DRAW
        loaded = game.load_state(json.loads(json.dumps(game.dump_state(state))))
        assert (loaded, game.outcome(loaded)) == (state, DRAW)


def test_a_stored_history_is_in_any_order_and_still_counts():
    data = GAME.dump_state(after(1))
    loaded = GAME.load_state(data | {"history": data["history"][::-1]})
    assert {loaded} == {after(1)}
    assert GAME.outcome(play(GAME, loaded, *THERE_AND_BACK)) == DRAW


POSITION = {"board": ["X....", *["....."] * 4], "turn": 1}


@pytest.mark.parametrize(
    ("history", "why"),
    [
        ("many", "history must be a list"),
        ([POSITION, 3], "history[1]: A position must be a JSON object"),
        ([POSITION | {"turn": 2}], "history[0]: turn must be a whole number from 0 to 1"),
        ([POSITION | {"board": ["X"]}], "history[0]: board must have 5 rows"),
        ([POSITION | {"board": ["O....", *["....."] * 4]}], "as many cubes of each symbol"),
        ([POSITION] * 3, "holds one position 3 times"),
    ],
)
def test_a_bad_history_is_refused(history, why):
    assert why in message(InvalidStateError, quixo_at, GAME, "X....", history=history)


def test_the_first_round_has_no_history():
    game = Quixo(repetitions=3, seating={"blank_first_round": True})
    assert "first round" in message(
        InvalidStateError, quixo_at, game, "X....", history=[POSITION], blank_turns=1
    )


def test_a_history_that_this_game_could_not_have():
    assert_refused(Quixo(), after(1))
    assert_refused(Quixo(repetitions=2), after(1, "e1-a1"))
    assert "does not count" in message(
        InvalidStateError, Quixo().load_state, GAME.dump_state(after(1))
    )


def test_each_game_gives_its_own_verdict():
    assert Quixo(repetitions=2).outcome(after(1)) == DRAW
    assert Quixo(repetitions=4).outcome(after(2)) is None
    assert GAME.outcome(pickled(after(2))) == DRAW
    assert GAME.outcome(play(GAME, after(5, game=Quixo()), *THERE_AND_BACK)) is None


@pytest.mark.parametrize("repetitions", [1, True, "3", 2.5])
def test_a_bad_count_is_refused(repetitions):
    assert "repetitions must be a whole number of at least 2" in message(
        OptionError, Quixo, repetitions=repetitions
    )


def test_the_bot_takes_a_draw_when_all_else_loses():
    game, plain = Quixo(size=3, repetitions=2), Quixo(size=3)
    state = quixo_at(game, "OO.", "O..", "X..")
    escape = game.parse_action(state, "a1-c1")
    assert QuixoBot(nodes=2000).choose(game, state, 0, random.Random(1)) != escape
    repeated = plain.dump_state(plain.apply(state, escape))
    state = game.load_state(game.dump_state(state) | {"history": [repeated]})
    assert QuixoBot(nodes=2000).choose(game, state, 0, random.Random(1)) == escape


@pytest.mark.parametrize("name", ["quixo", "quixo-teams"])
def test_the_laws_hold(name):
    check_game(load(name, size=3, repetitions=2), max_examples=3, max_moves=40)


def test_the_states_of_a_long_game_take_memory_in_proportion_to_its_length():
    game, rng = Quixo(size=7, repetitions=99, judge=lambda position: None), random.Random(1)
    states = [quixo_at(game, *["XOXOXOX", "OXOXOXO"] * 3, "XOXOXOX")]

    def bytes_for_500_moves():
        gc.collect()  # Tuples that Python keeps for reuse would not be counted.
        tracemalloc.start()
        for _ in range(500):
            states.append(game.apply(states[-1], rng.choice(game.actions(states[-1]))))
        size, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size

    first, *_, last = (bytes_for_500_moves() for _ in range(4))
    assert last < 1.5 * first
    assert pickled(states[-1]) == game.load_state(game.dump_state(states[-1])) == states[-1]
