"""Whole games play exactly as they did in each release."""

import json

import pytest

from tabletop_rules import CHANCE, Table
from tests.released.digests import digest
from tests.released.pins import GAMES, opened

PINS = [pytest.param(pin, id=label) for label, pin in GAMES.items()]


@pytest.mark.parametrize("pin", PINS)
def test_every_position_is_as_it_was(pin):
    record, game = opened(pin)
    encoding = [game.action_count, game.observation_shape, game.score_range]
    assert json.loads(json.dumps(encoding)) == pin["encoding"]
    states = list(record.states())
    assert [digest(game, state) for state in states] == pin["digests"].split()
    for number, stored in pin["stored"].items():
        assert game.load_state(stored) == states[int(number)]


@pytest.mark.parametrize("pin", [pin for pin in PINS if pin.values[0]["seed"] is not None])
def test_a_seed_rolls_as_it_did(pin):
    record, _ = opened(pin)
    table = Table(record.game, record.options, seed=pin["seed"])
    for actor, text in record.moves:
        if actor is not CHANCE:
            table.play(actor, text)
    assert json.loads(table.record.to_json()) == pin["record"]
