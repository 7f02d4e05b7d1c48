import base64
import itertools
import json
import math
import pickle
import random
import struct
import subprocess
import sys
from importlib.resources import files

import pytest

from tabletop_rules import (
    CHANCE,
    IllegalActionError,
    InvalidStateError,
    OptionError,
    UnsupportedError,
    load,
)
from tabletop_rules.bots import QwixxExpert, RandomBot, run_match
from tabletop_rules.players.qwixx.expert.network import Estimator
from tabletop_rules.qwixx import PASS, Cross, Layout, Qwixx, Roll
from tests.helpers import GREEN_5, RED_5, ROOT, YELLOW_5, message, qwixx_at

EXPERT = QwixxExpert()
SHIPPED = files("tabletop_rules.players.qwixx.expert") / "networks.json"


def choice(game, state, seat):
    return str(EXPERT.choose(game, state, seat, random.Random(0)))


def states_of_a_game(game, seed):
    """Yield the states of a game with experts in the even seats, and random play in the others."""
    rng, state = random.Random(seed), game.initial_state()
    while (actor := game.to_act(state)) is not None:
        yield state
        if actor is CHANCE or actor % 2:
            state = game.apply(state, rng.choice(game.actions(state)))
        else:
            state = game.apply(state, EXPERT.choose(game, state, actor, rng))
    yield state


@pytest.mark.parametrize("ending", ["finish-turn", "immediate"])
@pytest.mark.parametrize(
    "players", [2, pytest.param(3, marks=pytest.mark.slow), pytest.param(8, marks=pytest.mark.slow)]
)
def test_it_ranks_every_option_of_every_waiting_seat(players, ending):
    game = Qwixx(players=players, ending=ending)
    for state in itertools.islice(states_of_a_game(game, seed=players), 40):
        for seat in set(game.waiting_for(state)[-2:]) - {CHANCE}:
            ranking = EXPERT.rank(game, state, seat)
            costs = [advice.cost for advice in ranking]
            assert {advice.action for advice in ranking} == set(game.actions_for(state, seat))
            assert costs == sorted(costs)
            assert 0 == costs[0] <= costs[-1] <= 1
            assert all(advice.reason for advice in ranking)
            assert str(ranking[0].action) == choice(game, state, seat)


@pytest.mark.parametrize("players", [2, pytest.param(3, marks=pytest.mark.slow)])
def test_the_chances_add_up_to_one_and_end_as_the_result(players):
    game = Qwixx(players=players)
    for state in states_of_a_game(game, seed=1):
        chances = [EXPERT.win_chance(game, state, seat) for seat in range(players)]
        assert sum(chances) == pytest.approx(1)
    assert chances == [seat in game.outcome(state).winners for seat in range(players)]


def test_winners_share_a_tie():
    game = Qwixx()
    state = qwixx_at(game, "R2 R3 R4 G12 G11", "Y2 Y3 B12", penalties=[3, 3])
    state = game.apply(state, Roll((1, 1), 1, 1, 1, 1))
    for _ in range(3):
        state = game.apply(state, PASS)
    assert game.outcome(state).winners == (0, 1)
    assert EXPERT.win_chance(game, state, 0) == 0.5


def test_a_better_sheet_has_the_better_chance():
    game = Qwixx()
    state = qwixx_at(game, f"{RED_5} G12 G11", "R9 Y10 G4")
    assert EXPERT.win_chance(game, state, 0) > 0.9


def test_it_takes_a_penalty_that_ends_the_game_with_a_win():
    game = Qwixx()
    state = qwixx_at(game, f"{RED_5} {YELLOW_5}", "G12 G11 B12 R2", penalties=[3])
    state = game.apply(state, Roll((3, 4), 6, 6, 1, 1))
    best = EXPERT.rank(game, state, 0)[0]
    assert (best.action, best.reason) == (PASS, "leads to a penalty; ends the game with a win")


def test_it_refuses_a_lock_that_ends_the_game_with_a_loss():
    game = Qwixx(ending="immediate")
    leader = f"{GREEN_5} G7 G2 Y2 Y3 Y4"
    state = qwixx_at(game, leader, f"{RED_5} B12 B11", closed=[2])
    state = game.apply(game.apply(state, Roll((6, 6), 1, 1, None, 1)), PASS)
    lock = next(each for each in EXPERT.rank(game, state, 1) if each.action == Cross("R", 12))
    assert lock.reason == "locks the red row; ends the game with a loss"
    assert choice(game, state, 1) != "R12"


def test_it_skips_many_cells_to_catch_up_with_a_rival_who_can_end_the_game():
    game = Qwixx()
    state = qwixx_at(game, f"{RED_5} Y2 Y3 Y4 Y5 G12 G11 B12", "B12 B11 B10 G12", penalties=[3])
    state = game.apply(game.apply(state, Roll((1, 2), 1, 1, 1, 1)), PASS)
    assert choice(game, state, 1) in ("G3", "B3")  # The rival would end with 9 points.


def test_a_decision_asks_the_network_a_few_dozen_times_at_most(monkeypatch):
    calls, real = [], Estimator.chance
    monkeypatch.setattr(Estimator, "chance", lambda *given: calls.append(1) or real(*given))
    game = Qwixx(players=8)
    state = game.apply(game.initial_state(), Roll((3, 4), 2, 3, 4, 5))
    for seat in (0, 1):
        calls.clear()
        choice(game, state, seat)
        assert 0 < len(calls) <= 30


def test_it_beats_random_play_in_a_match():
    result = run_match("qwixx", [EXPERT, RandomBot()], games=10, seed=1)
    assert (result.standings[0].name, result.standings[0].wins) == ("QwixxExpert", 10)


@pytest.mark.parametrize(
    ("game", "why"),
    [
        (load("quixo"), "it is not a single game of Qwixx"),
        (load("qwixx-challenge"), "it is not a single game of Qwixx"),
        (Qwixx(layout={"penalties": 3}), "it has not learned this layout; try QwixxBot, or train"),
        (load("qwixx-double-b", doubles=["R3"]), "it has not learned these rules"),
        (Qwixx(players=1), "for solitaire, try fast.solve_qwixx"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_other_games_are_refused_with_the_reason(game, why):
    state = game.initial_state()
    assert why in message(UnsupportedError, EXPERT.choose, game, state, 0, random.Random(0))
    assert why in message(UnsupportedError, EXPERT.rank, game, state, 0)
    assert why in message(UnsupportedError, EXPERT.win_chance, game, state, 0)


def test_bad_arguments_are_refused():
    game, state = Qwixx(), Qwixx().initial_state()
    assert "from 0 to 1, not 2" in message(OptionError, EXPERT.win_chance, game, state, 2)
    assert message(InvalidStateError, EXPERT.win_chance, Qwixx(players=3), state, 0)
    assert message(IllegalActionError, EXPERT.rank, game, state, 0)
    assert "rng must be" in message(OptionError, EXPERT.choose, game, state, 0, None)
    assert "path must be" in message(OptionError, QwixxExpert.load, 3)


def test_the_shipped_weights_are_small_and_stay_out_of_a_pickle():
    assert len(SHIPPED.read_bytes()) < 1_000_000
    assert len(pickle.dumps(EXPERT)) < 200
    assert pickle.loads(pickle.dumps(EXPERT)) == EXPERT


def test_it_plays_without_numpy():
    program = """
import random, sys
sys.modules["numpy"] = None
from tabletop_rules.bots import QwixxExpert, run_match
print(run_match("qwixx", [QwixxExpert()], games=1, seed=1).games)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("1\n", "")


def test_a_saved_expert_gives_the_same_chances(tmp_path):
    EXPERT.save(tmp_path / "expert.json")
    loaded = pickle.loads(pickle.dumps(QwixxExpert.load(str(tmp_path / "expert.json"))))
    game = Qwixx(players=3)
    state = qwixx_at(game, RED_5, "Y3", "B9")
    assert loaded.win_chance(game, state, 1) == EXPERT.win_chance(game, state, 1)


def test_a_file_of_format_1_gives_the_chances_that_it_gave():
    expert = QwixxExpert.load(ROOT / "tests" / "fixtures" / "expert" / "format-1.json")
    layout = Layout(["R2 R3 R4", "B4 B3 B2"], sides=2, crosses_to_lock=1, penalties=2)
    game = Qwixx(layout=layout)
    assert expert.win_chance(game, game.initial_state(), 0) == pytest.approx(0.5554675697598073)


def with_network(**changes):
    data = json.loads(SHIPPED.read_bytes())
    return json.dumps({**data, "networks": [{**data["networks"][0], **changes}]})


def with_a_nan():
    weights = base64.b64decode(json.loads(SHIPPED.read_bytes())["networks"][0]["weights"])
    return with_network(
        weights=base64.b64encode(struct.pack("<e", math.nan) + weights[2:]).decode()
    )


DAMAGED = {
    "it is not JSON": lambda: SHIPPED.read_text()[:5000],
    "it must be a JSON object": lambda: "[]",
    "its format is 4": lambda: '{"format": 4, "nets": []}',
    "it has no network": lambda: '{"format": 1, "networks": []}',
    "weights are not base64": lambda: with_network(weights=[1, 2]),
    "has 3 weights, but needs": lambda: with_network(weights="AAAAAAAA"),
    "from 2 to 8, not 9": lambda: with_network(players=[9]),
    "layout lacks the key": lambda: with_network(layout={}),
    "must be lists of texts": lambda: with_network(rules=[1], inputs=[]),
    "not a finite number": with_a_nan,
}


@pytest.mark.parametrize("why", DAMAGED)
def test_a_damaged_file_is_refused_with_the_cause(tmp_path, why):
    (tmp_path / "bad.json").write_text(DAMAGED[why]())
    text = message(OptionError, QwixxExpert.load, tmp_path / "bad.json")
    assert "bad.json is not a saved QwixxExpert" in text
    assert why in text
