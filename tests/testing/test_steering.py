"""The kit's players reach what rules do, with no help from their authors."""

import collections
import random
import types

import pytest

from tabletop_rules import CHANCE, load
from tabletop_rules.qwixx import Choice, Cross, Sheet
from tabletop_rules.testing.steering import player_for, walk


def count(game, games):
    """Count the games in which each thing happens."""
    counts = collections.Counter()
    for seed in range(games):
        moves = []
        states = list(walk(game, random.Random(seed).randrange, moves, 2000))
        seen = {game.outcome(states[-1]).reason}
        for state, (actor, action) in zip(states, moves, strict=False):
            if actor is CHANCE:
                seen.add("re-roll" if state.dice else "roll")
                continue
            sheet = state.sheets[actor]
            if sheet.question:
                seen.add(sheet.question.name)
            if isinstance(action, Choice):
                seen.add(str(action))
            if isinstance(action, Cross) and action not in sheet.open_cells():
                seen.add("second cross" if sheet.is_crossed(action) else "skipped cell")
        for sheet in states[-1].sheets:
            seen.update(name for name, _ in sheet.score_lines if name != "penalties")
        counts.update(seen)
    return counts


@pytest.mark.parametrize(
    ("name", "options", "wanted"),
    [
        ("qwixx-double-a", {}, ["second cross"]),
        ("qwixx-bonus-b", {}, ["two-crosses", "doubled row", "bonus", "penalties forgiven"]),
        (
            "qwixx-characters",
            {"characters": ["double-dutch", "tina-turner"]},
            ["re-roll", "keep", "turn white1", "turn blue"],
        ),
        (
            "qwixx-characters",
            {"characters": ["magic-mike", "miss-take"]},
            ["skipped cell", "free-cross"],
        ),
    ],
)
def test_several_games_in_sixty_reach_each_thing_that_a_rule_does(name, options, wanted):
    counts = count(load(name, **options), 60)
    assert not {t: counts[t] for t in [*wanted, "rows-locked", "penalties"] if counts[t] < 4}


def test_a_wrapper_is_steered():
    class Wrapper:
        def __getattr__(self, name):
            return getattr(game, name)

    game = load("qwixx")
    assert count(Wrapper(), 20)["rows-locked"] >= 4


@pytest.mark.parametrize("sheets", [(Sheet(),), ("a board",), 3])
def test_other_games_with_sheets_get_legal_actions(sheets):
    state = types.SimpleNamespace(sheets=sheets)
    game = types.SimpleNamespace(initial_state=lambda: state)
    actions = ["draw", Cross("R", 40)]
    for seed in range(10):
        player = player_for(game, random.Random(seed).randrange)
        assert all(player(state, actor, actions) in actions for actor in (CHANCE, 0, 1))
