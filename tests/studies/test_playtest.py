import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor

import attrs
import pytest

from tabletop_rules import (
    BotError,
    IllegalActionError,
    OptionError,
    UnsupportedError,
    load,
    quixo,
    qwixx,
)
from tabletop_rules.bots import QwixxBot, QwixxExpert, RandomBot, playtest
from tabletop_rules.studies.playtests.play import bot_for, full_name
from tests.authoring.games import TUTORIAL_GAMES
from tests.effort import effort
from tests.helpers import ROOT, SHIPPED, Race, message
from tests.studies.doubles import Circle, Pick, Says
from tests.studies.planted import Planted, never_folds


@pytest.fixture(autouse=True)
def _no_compiled_play(monkeypatch):
    monkeypatch.setitem(sys.modules, "tabletop_rules.advice.compiled", None)


def usage_in(found):
    return {each.name: each for each in found.usage}


def test_a_planted_bias_and_a_planted_dead_option_are_found():
    found = playtest(Planted(7), baseline=Planted(), games=effort(quick=150, thorough=600), seed=1)
    assert found.bot == "MctsBot(simulations=30)"
    assert found.figures["seat 0 wins"].low > 0.55
    assert found.differences["seat 0 wins"].low > 0
    assert not found.differences["moves"].excludes(0)
    usage = usage_in(found)
    assert (usage["fold"].offered.value, usage["fold"].rate.high < 0.05) == (2, True)
    assert (usage["joker"].offered.value, usage["joker"].rate) == (0, None)
    assert (usage["ten"].kind, usage["ten"].offered) == ("event", None)
    assert sum(found.endings.values()) == found.games == sum(s.wins for s in found.by_seat)


def test_skill_is_a_bot_against_a_weaker_one():
    found = playtest(Planted(), bot=never_folds, games=2000, seed=1)
    assert found.skill_bots == ("never_folds", "itself with 1 move in 5 at random")
    assert not found.skill.excludes(0.5 + 0.5 / 15)


def test_games_that_never_end_are_counted_apart():
    found = playtest(Circle(), bot=RandomBot(), games=5, seed=1, max_moves=30)
    assert (found.cut_off, found.endings, found.figures["unfinished"].value) == (5, {}, 1)
    assert (found.figures["seat 0 wins"].value, found.skill_cut_off) == (0, 3)


def test_a_mean_of_the_short_games_says_so_and_is_not_compared():
    found = playtest("qwixx", baseline="qwixx", bot=RandomBot(), games=20, seed=1, max_moves=55)
    assert 0 < found.cut_off < 20
    assert {"score if finished", "moves if finished"} <= found.figures.keys()
    assert not {"score", "moves"} & {*found.figures, *found.differences}
    wins = found.figures["seat 0 wins"].value + found.figures["seat 1 wins"].value
    assert wins == pytest.approx(1 - found.cut_off / 20)


def test_a_copy_of_a_game_adds_no_evidence():
    few, many = (playtest(Pick(), bot=Says((9, 1)), games=games, seed=1) for games in (1, 50))
    assert few.figures == many.figures


def test_the_baseline_gets_the_same_dice():
    found = playtest(Planted(7), baseline=Planted(), bot=never_folds, games=50, seed=1)
    assert found.score_counts == found.baseline.score_counts
    change, score = found.differences["score"], found.figures["score"]
    assert (change.value, change.high - change.low < score.high - score.low) == (0, True)


@pytest.mark.parametrize(
    ("game", "options", "base", "own", "expected"),
    [
        ("quixo-pie", {"size": 3}, "quixo", None, {"size": 3}),
        (load("quixo-pie", size=3), None, "quixo", None, {"size": 3}),
        ("quixo-pie", {"size": 3}, "quixo", {"size": 4}, {"size": 4}),
        ("quixo-teams", {"size": 4}, "quixo", None, {"size": 4}),
        ("quixo", {"size": 3}, "quixo", None, {}),
        ("quixo", {"size": 3}, "quixo", {"move_limit": 9}, {"size": 3, "move_limit": 9}),
        ("qwixx", {"players": 3, "ending": "immediate"}, "qwixx", None, {"players": 3}),
        ("qwixx-longo", {"ending": "immediate"}, "qwixx", None, {"ending": "immediate"}),
        ("qwixx", {"players": 3}, "qwixx-duel", None, {}),
    ],
)
def test_the_baseline_gets_the_options_that_it_shares(game, options, base, own, expected):
    found = playtest(
        game, options=options, baseline=base, baseline_options=own, bot=RandomBot(), games=1
    )
    assert (found.baseline.name, found.baseline.options) == (base, expected)


def test_a_trained_expert_leaves_the_baseline_to_one_that_knows_it():
    mine = QwixxExpert.load(ROOT / "variants/tabletop_rules_variants/experts/qwixx-x-change.json")
    found = playtest("qwixx-x-change", baseline="qwixx", bot=mine, games=1, seed=1)
    assert (found.bot, found.baseline.bot) == ("your QwixxExpert", "QwixxExpert")
    played = []
    for bot, base, error in ((mine, "quixo", UnsupportedError), (QwixxBot(), "quixo", BotError)):
        with pytest.raises(error):
            playtest("qwixx-x-change", baseline=base, bot=bot, on_game=lambda: played.append(1))
    assert played == []


@attrs.frozen
class NoRedSeven(qwixx.Rule):
    def forbids(self, crossing):
        return IllegalActionError("no", "No.") if str(crossing.cell) == "R7" else None


@attrs.frozen
class MustCross(qwixx.Rule):
    def forbids_pass(self, turn):
        return IllegalActionError("no", "No.")


@attrs.frozen
class Lenient(qwixx.Rule):
    def forbids(self, crossing):
        return None


@attrs.frozen
class NotFromA1(quixo.Rule):
    def forbids(self, play):
        return IllegalActionError("no", "No.") if play.action.take == "a1" else None


def test_bans_are_counted():
    game = qwixx.Qwixx(rules=[NoRedSeven(), qwixx.ForSeats([0], MustCross()), Lenient()])
    state = game.apply(game.initial_state(), qwixx.Roll((3, 4), 1, 1, 1, 1))
    assert game.bans(state, 0) == {qwixx.Cross("R", 7): NoRedSeven(), qwixx.PASS: MustCross()}
    assert list(game.bans(state, 1).values()) == [NoRedSeven()]
    usage = usage_in(playtest(game, bot=RandomBot(), games=6, seed=1))
    assert {name: each.taken.value > 0 for name, each in usage.items() if each.kind == "ban"} == {
        "NoRedSeven": True,
        "MustCross": True,
        "Lenient": False,
    }
    game = quixo.Quixo(size=3, move_limit=2, rules=[NotFromA1()])
    assert usage_in(playtest(game, bot=RandomBot(), games=3, seed=1))["NotFromA1"].taken.value == 2


def test_tie_breaks_are_counted():
    for numbers, share in (((4, 4), 1), ((4, 3), 0), ((0, 0), 0)):
        assert playtest(Pick(), bot=Says(numbers), games=1).figures["tie-breaks"].value == share


@pytest.mark.parametrize("name", ["quixo", "quixo-pie"])
def test_no_game_of_quixo_is_cut_off(name):
    assert playtest(name, games=effort(quick=3, thorough=20), seed=1).cut_off == 0


def test_ties_are_split_and_partners_share_a_win():
    figures = playtest("quixo-teams", bot=RandomBot(), games=6, seed=1).figures
    assert figures["seat 0 wins"] == figures["seat 2 wins"]
    assert figures["seat 0 wins"].value + figures["seat 1 wins"].value == pytest.approx(1)
    figures = playtest(load("qwixx", players=3), bot=RandomBot(), games=60, seed=1).figures
    assert sum(figures[f"seat {seat} wins"].value for seat in range(3)) == pytest.approx(1)
    assert figures["ties"].value > 0


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("qwixx", set()),
        ("qwixx-x-change", {"given by a rule", "counted"}),
        ("qwixx-lucky-15", {"L5", "L11", "L18", "L25", "skipped", "Lucky15"}),
        ("quixo-pie", {"swap"}),
    ],
)
def test_only_what_rules_add_is_counted(name, expected):
    bot = QwixxBot() if name.startswith("qwixx") else RandomBot()
    assert set(usage_in(playtest(name, bot=bot, games=4, seed=1))) - {"turned"} == expected


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["qwixx-bonus-a", "qwixx"], "QwixxExpert"),
        (["qwixx-challenge", "qwixx"], "QwixxBot"),
        (["quixo-pie", "quixo"], "QuixoBot(nodes=300) with 1 move in 10 at random"),
        (["qwixx-duel"], "DuelBot"),
        (["qwixx-duel", "qwixx"], "MctsBot(simulations=30)"),
    ],
)
def test_one_bot_covers_both_games(names, expected):
    assert full_name(bot_for([*map(load, names)])) == expected


@pytest.mark.parametrize("name", [*SHIPPED, *TUTORIAL_GAMES])
def test_it_works_on_any_game(name):
    game = TUTORIAL_GAMES[name]() if name in TUTORIAL_GAMES else name
    assert playtest(game, bot=RandomBot(), games=2, seed=1).figures["moves"].value > 5


def assert_as_without(executor):
    arguments = {"baseline": Race(), "bot": RandomBot(), "games": 40, "seed": 3}
    shared, alone = (playtest("qwixx-bonus-b", executor=e, **arguments) for e in (executor, None))
    assert attrs.asdict(shared) == attrs.asdict(alone)


@pytest.mark.slow
def test_any_executor_gives_the_same_report():
    from distributed import Client, LocalCluster

    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert_as_without(pool)
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, **loopback) as cluster, Client(cluster) as client:
        assert_as_without(client.get_executor())


@pytest.mark.parametrize(
    "arguments", [{"games": 0}, {"bot": "auto"}, {"executor": 2}, {"baseline": 7}, {"seed": "x"}]
)
def test_bad_arguments(arguments):
    assert message(OptionError, playtest, Planted(), **arguments)
