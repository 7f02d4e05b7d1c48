"""Views and events have the keys and the facts that they had in each release."""

import json

import pytest

from tests.released.pins import FOLDER, GAMES, opened
from tests.released.views import add_keys, digest, told

# The other names are Qwixx with another sheet, more rules or more games.
QUICK = {"quixo", "quixo-teams", "qwixx", "qwixx-cards", "qwixx-duel"}


def marks_for(label, is_first_of_its_name):
    if not is_first_of_its_name:
        return [pytest.mark.slow]
    if GAMES[label]["record"]["game"] in QUICK:
        return []
    return [pytest.mark.slow, pytest.mark.every_python]


PINS = [
    pytest.param(
        label,
        pin["keys"],
        digests,
        id=f"{path.stem}-{label}",
        marks=marks_for(label, number == 0),
    )
    for path in sorted(FOLDER.glob("views-*.jsonl"))
    for pin in map(json.loads, path.read_text(encoding="utf-8").splitlines())
    for number, (label, digests) in enumerate(pin["digests"].items())
]


@pytest.mark.parametrize(("label", "keys", "digests"), PINS)
def test_every_move_is_told_as_it_was(label, keys, digests):
    record, game = opened(GAMES[label])
    assert [digest(move, keys) for move in told(game, record)] == digests.split()


@pytest.mark.parametrize(
    ("today", "is_kept"),
    [
        ({"dice": [{"face": 3, "pips": 3}], "notes": ["a"], "new": 1}, True),
        ({"dice": [{"face": 3}], "notes": ["other words", "and more"]}, True),
        ({"dice": [{"face": 4}], "notes": ["a"]}, False),
        ({"dice": [{"pips": 3}], "notes": ["a"]}, False),
        ({"dice": [{"face": 3}], "notes": "a"}, False),
        ({"dice": [{"face": 3}]}, False),
    ],
)
def test_what_counts_as_a_change(today, is_kept):
    released, keys = {"dice": [{"face": 3}], "notes": ["a"]}, {}
    add_keys(keys, released)
    assert (digest(today, keys) == digest(released, keys)) == is_kept
