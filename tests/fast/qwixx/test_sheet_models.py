"""Training for games with rules."""

import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

from tabletop_rules import UnsupportedError, fast, load, playout
from tabletop_rules.bots import QwixxBot, QwixxExpert, playtest, run_match
from tabletop_rules.fast.qwixx.expert.sheet_training import (
    Learner,
    self_play,
    train_sheet_model,
    usual_games,
)
from tabletop_rules.players.qwixx.expert.bot import expert_of
from tabletop_rules.players.qwixx.expert.sheets.identity import signatures
from tabletop_rules.players.qwixx.expert.sheets.model import SheetModel
from tabletop_rules.qwixx import Qwixx, TurnRule
from tests.helpers import message
from tests.qwixx.rules.table_rules import CostlyLocks, OnBoard

STRANGERS = Qwixx(rules=[OnBoard(), CostlyLocks()])


def test_a_strangers_game_is_learned_saved_and_repeated_by_its_seed(tmp_path):
    expert = fast.train_qwixx_expert(STRANGERS, 4)
    with ThreadPoolExecutor(2) as pool:
        assert fast.train_qwixx_expert(STRANGERS, 4, executor=pool) == expert
    expert.save(tmp_path / "mine.json")
    loaded, state = (
        QwixxExpert.load(tmp_path / "mine.json"),
        playout(STRANGERS, random.Random(1), max_moves=9),
    )
    assert loaded.win_chance(STRANGERS, state, 0) == expert.win_chance(STRANGERS, state, 0)
    assert "not learned" in message(UnsupportedError, loaded.win_chance, Qwixx(), state, 0)


@pytest.mark.slow
def test_other_processes_give_the_same_expert_for_several_sizes_of_table():
    arguments = {"game": "qwixx-connected-steps", "games": 40, "players": [2, 3]}
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        expert = fast.train_qwixx_expert(**arguments, executor=pool)
    assert (
        expert
        == fast.train_qwixx_expert(**arguments)
        != fast.train_qwixx_expert(**arguments, seed=1)
    )
    assert run_match(load("qwixx-connected-steps", players=3), [expert], games=1).games == 1


def test_the_learner_and_the_player_work_out_the_same_chances():
    game, learner = load("qwixx-bonus-b", players=3), Learner(np.random.default_rng(1))

    def model():
        return SheetModel(game.layout, (3,), signatures(game)[:1], learner.inputs, learner.weights)

    learner.keep([self_play(model(), game, ["1", "2"])])
    for _ in range(100):
        learner.learn(1)
    kept = learner._kept[3]
    [chances] = learner._forecast(kept.inputs[:1], kept.scores[:1]).chances
    played = [
        expert_of([model()]).win_chance(game, game.initial_state(), seat) for seat in range(3)
    ]
    assert played == pytest.approx(chances, abs=1e-3)
    assert max(played) - min(played) > 3e-3


class Pairs(TurnRule):
    """Half of a pair scores nothing, so QwixxBot sees no reason to cross it."""

    def marks(self, setup):
        return [("R9", "p"), ("Y9", "p")]

    def score_lines(self, sheet):
        yield "pair", 60 * (sheet.is_crossed("R9") and sheet.is_crossed("Y9"))


@pytest.mark.slow
def test_it_learns_what_the_plain_bot_cannot_see():
    game = Qwixx(rules=[Pairs()])
    result = run_match(game, [fast.train_qwixx_expert(game, 400), QwixxBot()], games=300, seed=1)
    assert result.standings[0].win_interval[0] > 0.5


def test_left_out_the_games_are_fewer_where_they_are_slower():
    games = [load("qwixx-bonus-a"), load("qwixx-bonus-a", players=4), load("qwixx-characters")]
    assert [usual_games([game]) for game in games] == [6000, 3000, 1200]


def test_a_small_model_of_a_layout_does_not_compile():
    small = expert_of([train_sheet_model([load("qwixx-longo")], 1, 1, None, progress=False)])
    assert "only in Python" in message(
        UnsupportedError, fast.playouts, "qwixx-longo", 1, bots=[small] * 2
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", ["qwixx-mixx-colors", "qwixx-mixx-numbers", "qwixx-longo"])
def test_the_experts_of_mixx_and_longo_compile_and_beat_the_plain_bot(name):
    for players in range(2, 9):
        bots = [QwixxBot()] * (players - 1) + [QwixxExpert()]
        winners = fast.playouts(
            load(name, players=players), 1500 // (players - 1), bots=bots, seed=1
        ).winners
        assert winners[:, -1].mean() > 1 / players


@pytest.mark.slow
def test_a_compiled_playtest_agrees_with_one_in_python():
    compiled, plain = (playtest("qwixx", bot=QwixxBot(), games=n, seed=1) for n in (1000, 199))
    assert set(compiled.endings) == {"rows-locked", "penalties"}
    for name in ("score", "moves", "ends by penalties"):
        ours, theirs = compiled.figures[name], plain.figures[name]
        assert ours.low < theirs.high
        assert theirs.low < ours.high
