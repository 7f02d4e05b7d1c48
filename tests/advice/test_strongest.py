import sys

import pytest

from tabletop_rules import load
from tabletop_rules.advice.strongest import strongest
from tabletop_rules.players.basic import name_of


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("qwixx", {"players": 5, "ending": "immediate"}, "QwixxExpert"),
        ("qwixx", {"players": 1}, "QwixxBot"),
        ("qwixx-longo", {}, "QwixxExpert"),
        ("qwixx-longo", {"lucky_numbers": [[5, 8], [6, 11]]}, "QwixxBot"),
        ("quixo-pie", {}, "QuixoBot"),
        ("qwixx-challenge", {}, "QwixxBot"),
        ("qwixx-duel", {}, "DuelBot"),
        ("quixo", {}, "QuixoBot"),
    ],
)
def test_the_strongest_bot_without_compiled_ones(name, options, expected, monkeypatch):
    monkeypatch.setitem(sys.modules, "tabletop_rules.advice.compiled", None)
    assert name_of(strongest(load(name, **options))) == expected
