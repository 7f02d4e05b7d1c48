import random

import numpy as np
import pytest

from tabletop_rules import OptionError, UnsupportedError, fast, load
from tabletop_rules.bots import MctsBot, QwixxBot, RandomBot
from tabletop_rules.fast.simulation import run
from tabletop_rules.qwixx import Qwixx
from tests.effort import slow_except
from tests.fast.games import OWN_SHEET, SHORT_SHEET
from tests.fast.replays import decoded, replay
from tests.helpers import GREEN_5, RED_5, YELLOW_5, message, play, qwixx_at

USUAL = QwixxBot()
WEIGHED = [
    QwixxBot(weights={"race_to_lock": 3, "many_crosses": 0.5, "avoid_gaps": 0.7, "likely_sums": 2}),
    QwixxBot(weights={"many_crosses": 10}),
    *(QwixxBot(weights={strategy: 0}) for strategy in USUAL.weights),
]
GAMES = [
    Qwixx(),
    Qwixx(players=1),
    Qwixx(players=1, ending="immediate"),
    Qwixx(players=8, first_player=3, ending="immediate"),
    load("qwixx-mixx-colors", players=3),
    load("qwixx-mixx-numbers"),
    load("qwixx-longo"),
    Qwixx(layout=OWN_SHEET),
]


@pytest.mark.parametrize(
    "game", slow_except(GAMES, GAMES[0], GAMES[-1]), ids=lambda game: repr(game)[:60]
)
def test_the_compiled_bot_chooses_as_the_python_bot_does(game):
    replay(game, [USUAL] * game.players, 4)
    for first in range(0, len(WEIGHED), game.players):
        replay(game, ([*WEIGHED, RandomBot()] * 2)[first:][: game.players], 2)


@pytest.mark.parametrize("ending", ["immediate", "finish-turn"])
@pytest.mark.parametrize("players", slow_except([1, 2, 4], 2))
def test_they_agree_where_rows_lock_and_games_end(players, ending):
    game = Qwixx(players=players, layout=SHORT_SHEET, ending=ending)
    replay(game, [WEIGHED[0], USUAL, RandomBot(), USUAL][:players], 60)


def test_they_agree_after_answers_out_of_order():
    game = Qwixx(players=4)
    ready = f"{RED_5} R11 {YELLOW_5} Y11 {GREEN_5} G3"
    start = play(game, qwixx_at(game, ready, ready, ready, ready), "6 6 6 6 1 1")
    replay(game, [USUAL] * 4, 5, game.apply_for(start, 2, game.parse_action(start, "R12")))


def test_ties_are_broken_evenly():
    game = Qwixx(players=1)
    start = play(game, game.initial_state(), "1 1 6 6 6 6")
    tied = {str(USUAL.choose(game, start, 0, random.Random(seed))) for seed in range(20)}
    log = np.zeros((1000, 2000), np.int64)
    run(game, len(log), 1, start, 1, log, [USUAL])
    codes, counts = np.unique(log[:, 0], return_counts=True)
    assert {str(decoded(game, start, code)) for code in codes} == tied == {"R2", "Y2"}
    assert counts.min() > 450


def test_a_seed_gives_one_result_on_any_number_of_threads():
    bots = [USUAL, RandomBot()]
    result = fast.playouts("qwixx", 10_001, bots=bots)
    assert result == fast.playouts("qwixx", 10_001, bots=bots, seed=result.seed, threads=3)
    assert result.winners[:, 0].mean() > 0.95


@pytest.mark.parametrize("name", ["qwixx", "quixo"])
def test_random_bots_play_the_random_playouts(name):
    with_bots = fast.playouts(name, 50, bots=[RandomBot()] * 2, seed=1)
    assert with_bots == fast.playouts(load(name), 50, seed=1)


class Renamed(QwixxBot):
    name = "Mine"


class Timid(QwixxBot):
    def choose(self, game, state, seat, rng):
        return game.actions_for(state, seat)[-1]


def test_a_subclass_that_chooses_alike_is_played():
    results = [fast.playouts("qwixx", 9, bots=[bot] * 2, seed=1) for bot in (Renamed(), USUAL)]
    assert results[0] == results[1]


@pytest.mark.parametrize(
    ("name", "bot", "why"),
    [
        ("qwixx", Timid(), "in seat 1: it overrides choose of QwixxBot"),
        ("qwixx", MctsBot(), "only RandomBot, QwixxBot and QwixxExpert compile"),
        ("qwixx", QwixxBot, "only RandomBot, QwixxBot and QwixxExpert compile"),
        ("quixo", USUAL, "it plays only Qwixx"),
        ("qwixx-x-change", USUAL, "not know the rule XChange"),
    ],
)
def test_what_does_not_compile_is_refused(name, bot, why):
    assert why in message(UnsupportedError, fast.playouts, name, 1, bots=[RandomBot(), bot])


def test_each_seat_needs_a_bot():
    assert "each seat: 2, not 1" in message(OptionError, fast.playouts, "qwixx", 1, bots=[USUAL])
    assert "bots must be a list" in message(OptionError, fast.playouts, "qwixx", 1, bots=USUAL)
