"""Whole games play exactly as they did in each release."""

import json

import pytest

from tabletop_rules import CHANCE, Table
from tests.released.digests import digest
from tests.released.pins import GAMES, opened

SEEDED = [label for label, pin in GAMES.items() if pin["seed"] is not None]


def first_of_each_name_is_quick():
    seen = set()
    for label, pin in GAMES.items():
        name = pin["record"]["game"]
        marks = [pytest.mark.slow, pytest.mark.every_python] if name in seen else []
        yield pytest.param(label, marks=marks)
        seen.add(name)


@pytest.mark.parametrize("label", list(first_of_each_name_is_quick()))
def test_every_position_is_as_it_was(label):
    pin = GAMES[label]
    record, game = opened(pin)
    encoding = [game.action_count, game.observation_shape, game.score_range]
    assert json.loads(json.dumps(encoding)) == pin["encoding"]
    states = list(record.states())
    assert [digest(game, state) for state in states] == pin["digests"].split()
    for number, stored in pin["stored"].items():
        assert game.load_state(stored) == states[int(number)]


@pytest.mark.parametrize("label", SEEDED)
def test_a_seed_rolls_as_it_did(label):
    pin = GAMES[label]
    record, _ = opened(pin)
    table = Table(record.game, record.options, seed=pin["seed"])
    for actor, text in record.moves:
        if actor is not CHANCE:
            table.play(actor, text)
    assert json.loads(table.record.to_json()) == pin["record"]
