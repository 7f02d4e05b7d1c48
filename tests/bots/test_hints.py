import random
import sys

import pytest

from tabletop_rules import load
from tabletop_rules.bots import QuixoBot, QwixxBot, QwixxExpert
from tabletop_rules.bots.advisors import percentage
from tabletop_rules.bots.basic import name_of
from tabletop_rules.bots.hints import hint
from tabletop_rules.bots.quixo_hints import reason_for
from tabletop_rules.bots.strongest import strongest


def after(game, *moves):
    state = game.initial_state()
    for text in moves:
        state = game.apply(state, game.parse_action(state, text))
    return state


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("qwixx", {"players": 5, "ending": "immediate"}, "QwixxExpert"),
        ("qwixx", {"players": 1}, "QwixxBot"),
        ("qwixx-longo", {}, "QwixxBot"),
        ("qwixx-challenge", {}, "QwixxBot"),
        ("qwixx-duel", {}, "DuelBot"),
        ("quixo", {}, "QuixoBot"),
    ],
)
def test_the_strongest_bot_without_compiled_ones(name, options, expected, monkeypatch):
    monkeypatch.setitem(sys.modules, "tabletop_rules.fast.offers", None)
    assert name_of(strongest(load(name, **options))) == expected


def test_an_experts_hint_prices_the_worse_options():
    game = load("qwixx")
    lines = hint(QwixxExpert(), game, after(game, "W1 W1 R2 Y6 G3 B3"), 0, random.Random(0))
    assert (lines[0], "skips nothing" in lines[1]) == ("Hint from QwixxExpert:", True)
    assert [line.endswith("% of a win)") for line in lines[1:]] == [False, True, True]


def test_a_hint_never_shows_the_marker():
    game = load("qwixx", layout={"penalties": 1})
    state = after(game, "W1 W1 R2 Y6 G3 B3", "pass", "R2")
    lines = hint(QwixxBot(), game, state, 0, random.Random(0))
    assert lines[-1].endswith(". pass: leads to a penalty; ends the game with a loss")


def test_a_quixo_hint_says_why():
    game = load("quixo", size=3)
    state = after(game, "a1-c1", "a3-c3", "a1-c1", "a3-c3")
    heading, advice = hint(QuixoBot(), game, state, 0, random.Random(0))
    assert (heading, advice.endswith(": wins in 1.")) == ("Hint from QuixoBot:", True)


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ([], "a1-c1", "gains a cube"),
        (["a1-c1", "a3-c3"], "a1-c1", "makes 2 of 3 on rank 1; gains a cube"),
        (["a1-c1", "a3-c3"], "c1-a1", "moves a cube without gaining one"),
        (["a1-c1", "a2-a3", "a1-c1"], "c3-a3", "loses in 2"),
        (["a1-c1", "a2-a3", "a1-c1"], "c3-c1", "stops a line on rank 1;"),
    ],
)
def test_what_a_quixo_move_does(moves, move, reason):
    game = load("quixo", size=3)
    state = after(game, *moves)
    assert reason_for(game, state, game.parse_action(state, move)).startswith(reason)


def test_rounding_makes_nothing_certain():
    written = [percentage(each) for each in (0, 1e-5, 0.1234, 1 - 1e-5, 1)]
    assert written == ["0%", "<0.1%", "12.3%", ">99.9%", "100%"]
