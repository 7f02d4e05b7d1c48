"""What the author of plugin_0_1_0.py tests. It is never edited either."""

import pytest

from tabletop_rules import CHANCE, IllegalActionError, Record, Table, register, unregister
from tabletop_rules.bots import MctsBot, QwixxBot, RandomBot, run_match
from tabletop_rules.qwixx import Sheet
from tabletop_rules.testing import check_game
from tests.released.plugin_0_1_0 import Jokers, Nim, OneReroll, jokers

FACTORIES = {"old-jokers": jokers, "old-reroll": OneReroll, "old-nim": Nim}


@pytest.fixture(params=FACTORIES)
def name(request):
    register(request.param, FACTORIES[request.param])
    yield request.param
    unregister(request.param)


def test_it_keeps_the_laws(name):
    check_game(name, max_examples=4)


def test_it_is_hosted_saved_and_drawn(name):
    table = Table(name, seed=1)
    while table.waiting_for:
        seat = table.waiting_for[0]
        table.play(seat, str(table.actions(seat)[0]))
    resumed = Table.resume(Record.from_json(table.record.to_json()))
    assert (resumed.outcome, str(resumed)) == (table.outcome, str(table))


def test_bots_play_it(name):
    bot = QwixxBot() if name == "old-jokers" else MctsBot(simulations=3)
    assert run_match(name, [bot, RandomBot()], games=2, seed=1).cut_off == 0


def test_the_rule():
    table = Table(jokers(players=1, count=1), manual_dice=True)
    table.play(CHANCE, "2 2 1 1 1 1")
    assert " ".join(map(str, table.actions(0))) == "R4 R5 Y4 Y5 G4 G5 B4 B5 pass"
    for actor, text in [(0, "Y5"), (0, "pass"), (CHANCE, "3 3 1 1 1 1")]:
        table.play(actor, text)
    stored = {"crossed": ["Y5", "S1"], "penalties": 0, "counters": {"jokers": 0}}
    assert table.game.dump_state(table.state)["sheets"] == [stored]
    assert table.state.sheets[0].row_scores == (1, 1, 0, 0)
    assert "seat 0 plays with jokers" in str(table)
    with pytest.raises(IllegalActionError, match="jokers are spent"):
        table.play(0, "R7")
    assert Sheet(rules=[Jokers()]).cross("R5").score == 3 + 4
