"""The expert and its training take 20 s to compile, so most tests that run them are slow."""

import functools
import random

import numpy as np
import pytest

from tabletop_rules import OptionError, UnsupportedError, fast, load
from tabletop_rules.bots import QwixxBot, QwixxExpert, RandomBot
from tabletop_rules.fast.qwixx.expert.training import row_symmetries
from tabletop_rules.qwixx import CLASSIC, Layout, Qwixx
from tests.effort import slow_except
from tests.fast.games import OWN_SHEET, SHORT_SHEET
from tests.fast.replays import replay

EXPERT = QwixxExpert()


@functools.cache
def trained(layout, games=3000):
    return fast.train_qwixx_expert(Qwixx(layout=layout), games, players=[2, 3])


def share_of_wins(game, bot, rival, games):
    """Seat a bot in each place in turn, with the same dice, among copies of its rival."""
    shares = []
    for seat in range(game.players):
        bots = [bot if each == seat else rival for each in range(game.players)]
        winners = fast.playouts(game, games // game.players, bots=bots, seed=1).winners
        shares.append((winners[:, seat] / winners.sum(axis=1)).mean())
    return np.mean(shares)


@pytest.mark.parametrize("ending", ["finish-turn", "immediate"])
@pytest.mark.parametrize("players", slow_except([2, 4], 2))
def test_the_compiled_expert_chooses_as_the_python_expert_does(players, ending):
    bots = [EXPERT, EXPERT, QwixxBot(), RandomBot()][:players]
    replay(Qwixx(players=players, ending=ending, first_player=1), bots, games=4)


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["finish-turn", "immediate"])
@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("layout", [SHORT_SHEET, OWN_SHEET], ids=["short", "own"])
def test_they_agree_where_rows_lock_and_games_end(layout, players, ending):
    game = Qwixx(players=players, ending=ending, layout=layout)
    replay(game, [trained(layout)] * players, games=12 if layout is SHORT_SHEET else 2)


@pytest.mark.slow
def test_each_seat_plays_by_its_own_network():
    game, good, poor = Qwixx(layout=SHORT_SHEET), trained(SHORT_SHEET), trained(SHORT_SHEET, 1)
    replay(game, [poor, good], games=5)
    assert share_of_wins(game, good, poor, 2000) > 0.6


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["finish-turn", "immediate"])
def test_the_shipped_expert_beats_qwixx_bot(ending):
    assert share_of_wins(Qwixx(ending=ending), EXPERT, QwixxBot(), 10_000) > 0.555


@pytest.mark.slow
@pytest.mark.parametrize("players", range(3, 9))
def test_it_takes_more_than_its_share_at_a_larger_table(players):
    assert share_of_wins(Qwixx(players=players), EXPERT, QwixxBot(), 1200) > 1.1 / players


@pytest.mark.slow
def test_a_seed_gives_one_result_on_any_number_of_threads():
    results = [
        fast.playouts("qwixx", 5100, bots=[EXPERT, RandomBot()], seed=3, threads=threads)
        for threads in (1, 2)
    ]
    assert results[0] == results[1]


def test_playouts_refuse_a_game_that_the_expert_has_not_learned():
    with pytest.raises(UnsupportedError, match="has not learned this layout"):
        fast.playouts(Qwixx(layout=SHORT_SHEET), 1, bots=[EXPERT, EXPERT])
    with pytest.raises(UnsupportedError, match="not know the rule"):
        fast.playouts("qwixx-x-change", 1, bots=[EXPERT, EXPERT])
    with pytest.raises(UnsupportedError, match="it plays only Qwixx"):
        fast.playouts("quixo", 1, bots=[EXPERT, EXPERT])


@pytest.mark.slow
@pytest.mark.every_python
def test_a_seed_trains_the_same_expert_and_another_seed_does_not():
    game = Qwixx(layout=SHORT_SHEET)
    first, again, other = (fast.train_qwixx_expert(game, 50, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.slow
def test_a_trained_expert_is_saved_whole(tmp_path):
    expert = trained(OWN_SHEET)
    expert.save(tmp_path / "own.json")
    assert QwixxExpert.load(tmp_path / "own.json") == expert


@pytest.mark.slow
def test_a_trained_expert_refuses_a_table_that_it_has_not_learned():
    game = Qwixx(players=4, layout=SHORT_SHEET)
    with pytest.raises(UnsupportedError, match="only for 2 or 3 players"):
        trained(SHORT_SHEET).choose(game, game.initial_state(), 0, random.Random(0))


@pytest.mark.slow
def test_training_shows_a_bar_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    fast.train_qwixx_expert(Qwixx(layout=SHORT_SHEET), 10, progress=False)
    assert "Training" not in capsys.readouterr().err
    fast.train_qwixx_expert(Qwixx(layout=SHORT_SHEET), 10)
    assert "Training" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("game", "arguments", "error", "why"),
    [
        ("quixo", {}, UnsupportedError, "not a single game of Qwixx"),
        ("qwixx-challenge", {}, UnsupportedError, "not a single game of Qwixx"),
        (Qwixx(players=1), {}, UnsupportedError, "solitaire has no rival"),
        ("qwixx", {"games": 0}, OptionError, "games must be"),
        ("qwixx", {"games": 10**400}, OptionError, "games must be"),
        ("qwixx", {"players": []}, OptionError, "players is empty"),
        ("qwixx", {"players": 3}, OptionError, "players must be a list"),
        ("qwixx", {"players": [1]}, OptionError, "from 2 to 8, not 1"),
    ],
)
def test_training_refuses_with_the_cause(game, arguments, error, why):
    with pytest.raises(error, match=why):
        fast.train_qwixx_expert(game, **arguments)


@pytest.mark.parametrize(
    ("layout", "count"),
    [
        (CLASSIC, 8),
        (load("qwixx-longo").layout, 8),
        (load("qwixx-mixx-numbers").layout, 1),
        (SHORT_SHEET, 2),
        # The red and yellow rows look alike, but only the red die serves another row.
        (Layout(["R2 R3 R4", "Y2 Y3 Y4", "B2 R5 B4"], sides=3, crosses_to_lock=1), 1),
    ],
)
def test_only_true_symmetries_are_used(layout, count):
    assert len(row_symmetries(layout)) == count
