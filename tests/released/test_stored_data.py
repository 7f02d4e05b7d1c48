"""What each release stored of authors' games, and its score pads, open whole."""

import contextlib
import json

import pytest

from tabletop_rules import Record, Table, load
from tabletop_rules.qwixx import Sheet
from tests.helpers import ROOT, crossed, registered
from tests.released.authors_games import GAMES

FIXTURES = ROOT / "tests" / "fixtures"
PADS = [
    pytest.param(pad, id=f"{path.stem}-{pad['game']}")
    for path in sorted(FIXTURES.glob("score-pads-*.jsonl"))
    for pad in map(json.loads, path.read_text(encoding="utf-8").splitlines())
]


@pytest.fixture(autouse=True)
def _authors_games():
    with contextlib.ExitStack() as stack:
        for name, factory in GAMES.items():
            stack.enter_context(registered(name, factory))
        yield


@pytest.mark.parametrize("name", GAMES)
def test_a_record_and_the_states_of_an_authors_game(name):
    if name == "bank-or-leave":
        pytest.importorskip("cattrs")
    stored = json.loads((FIXTURES / "authors" / f"{name}.json").read_bytes())
    record = Record.from_json(json.dumps(stored["record"]))
    table, states = Table.resume(record), list(record.states())
    assert json.loads(table.record.to_json()) == stored["record"]
    for number, data in stored["states"].items():
        assert table.game.load_state(data) == states[int(number)]
        assert table.game.dump_state(states[int(number)]) == data


@pytest.mark.parametrize("stored", PADS)
def test_a_score_pad(stored):
    sheet = Sheet.load(stored["pad"], like=load(stored["game"]).initial_state().sheets[0])
    assert (sheet.score, crossed(sheet)) == (stored["score"], stored["crossed"])
    assert sheet.dump() == stored["pad"]
