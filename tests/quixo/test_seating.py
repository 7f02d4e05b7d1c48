"""A seating given as JSON data."""

import pytest

from tabletop_rules import OptionError, Record, Table, load
from tabletop_rules.quixo import Quixo, Seating
from tests.helpers import message


@pytest.mark.parametrize(
    ("data", "seating"),
    [
        ("XOZ", Seating("XOZ")),
        ({"symbols": "XOXO", "blank_first_round": True}, Seating("XOXO", blank_first_round=True)),
        ({"blank_first_round": True}, Seating(blank_first_round=True)),
    ],
)
def test_a_seating_is_read_and_saved(data, seating):
    assert load("quixo", seating=data) == Quixo(seating=seating)
    table = Table("quixo", {"seating": data})
    table.play(0, "a1-e1")
    resumed = Table.resume(Record.from_json(table.record.to_json()))
    assert (resumed.game.seating, resumed.state) == (seating, table.state)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (["X", "O"], "seating must be a Seating, text such as 'XOZ', or an object with"),
        ("xo", "a capital letter for each of 2 to 8 seats"),
        ({"symbol": "XO"}, "seating has the unknown key 'symbol'"),
        ({"blank_first_round": "yes"}, "blank_first_round must be"),
    ],
)
def test_a_bad_seating_is_refused(data, why):
    assert why in message(OptionError, load, "quixo", seating=data)
