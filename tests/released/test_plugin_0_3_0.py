"""What the author of plugin_0_3_0.py tests. It is never edited either."""

import pytest

from tabletop_rules import Table, bots
from tabletop_rules.testing import check_game
from tests.released import plugin_0_3_0 as plugin

BOARD = ["....", "....", "....", "...X"]
# For each game, some moves and the state that 0.3.0 stored after them.
GAMES = {
    plugin.BankOrLeave: (["5", "bank", "2"], {"banked": [5, 0], "seat": 1, "die": 2}),
    plugin.spite: (
        ["341111", "R7", "pass"],
        {
            "active": 0,
            "phase": "color",
            "dice": {"white": [3, 4], "red": 1, "yellow": 1, "green": 1, "blue": 1},
            "waiting": [0],
            "active_crossed": True,
            "closed_rows": [],
            "sheets": [
                {"crossed": ["R7"], "penalties": 0, "counters": {"mercy": 3}},
                {"crossed": [], "penalties": 0, "counters": {"mercy": 4}, "struck": ["R7"]},
            ],
        },
    ),
    plugin.concede: (
        ["a1-d1", "concede"],
        {
            "board": BOARD,
            "turn": 0,
            "moves": 2,
            "kept": {"last": [BOARD, BOARD]},
            "ending": {"reason": "conceded", "winners": [0], "cells": []},
        },
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("factory", GAMES)
def test_it_keeps_the_laws(factory):
    check_game(factory(), max_examples=2)


@pytest.mark.parametrize("factory", GAMES)
def test_its_stored_state_opens(factory):
    table, (moves, stored) = Table(factory(), manual_dice=True), GAMES[factory]
    for move in moves:
        table.play(table.waiting_for[0], move)
    assert table.game.load_state(stored) == table.state


@pytest.mark.parametrize("factory", GAMES)
def test_a_host_seats_bots_at_it(factory):
    table = Table(factory(), seed=1)
    bots.play_bots(table, {0: bots.RandomBot(), 1: bots.RandomBot()})
    assert table.events()[-1].kind == "game-over"
    assert "<svg" in table.render_svg(0)
