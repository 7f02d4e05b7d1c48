import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor

import attrs
import pytest

from tabletop_rules import OptionError, load
from tabletop_rules.bots import QwixxBot, RandomBot, playtest
from tabletop_rules.studies.playtests.play import bot_for, full_name
from tests.authoring.games import TUTORIAL_GAMES
from tests.effort import effort
from tests.helpers import SHIPPED, Race, message
from tests.studies.doubles import Circle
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


def test_its_intervals_cover_the_truth_about_as_often_as_they_claim():
    runs, covered = effort(quick=60, thorough=400), []
    for seed in range(runs):
        found = playtest(Planted(7), baseline=Planted(), bot=never_folds, games=40, seed=seed)
        usage = usage_in(found)
        truths = [
            (found.figures["seat 0 wins"], 0.7),
            (found.figures["score"], 2.75),
            (found.figures["margin"], 5.5),
            (found.differences["seat 0 wins"], 0.2),
            (found.differences["score"], 0),
            (usage["left"].rate, 0.8),
            (usage["left"].taken, 1.6),
            (usage["ten"].taken if "ten" in usage else None, 0.1),  # It may never happen.
        ]
        covered.append([bool(figure) and not figure.excludes(truth) for figure, truth in truths])
    shares = [sum(column) / runs for column in zip(*covered, strict=True)]
    assert min(shares) >= effort(quick=0.86, thorough=0.91)
    assert 0.93 <= sum(shares) / len(shares) <= 0.97


def test_skill_is_a_bot_against_a_weaker_one():
    found = playtest(Planted(), bot=never_folds, games=2000, seed=1)
    assert found.skill_bots == ("never_folds", "itself with 1 move in 5 at random")
    assert not found.skill.excludes(0.5 + 0.5 / 15)


def test_games_that_never_end_are_counted_apart():
    found = playtest(Circle(), bot=RandomBot(), games=5, seed=1, max_moves=30)
    assert (found.cut_off, found.endings, found.figures["unfinished"].value) == (5, {}, 1)
    assert "seat 0 wins" not in found.figures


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
        ("qwixx-lucky-15", {"L5", "L11", "L18", "L25", "skipped"}),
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


def test_most_games_of_quixo_come_to_an_end():
    assert playtest("quixo", games=4, seed=1).cut_off <= 1
