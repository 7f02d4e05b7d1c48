"""What the author of plugin_0_2_0.py tests. It is never edited either."""

import json
import pickle

import attrs
import pytest

from tabletop_rules import CHANCE, IllegalActionError, Record, Table, register, unregister
from tabletop_rules.bots import MctsBot, RandomBot, run_match
from tabletop_rules.qwixx import Sheet
from tabletop_rules.testing import check_game
from tests.released import plugin_0_2_0 as plugin

FACTORIES = {
    "their-jackpot": plugin.jackpot,
    "their-high-card": plugin.HighCard,
    "their-qwixx": plugin.NoSevens,
    "their-series": plugin.ShortSeries,
    "their-quixo": plugin.no_corners,
    "their-duel": plugin.QuietDuel,
    "their-cards": plugin.NoTwelves,
}


@pytest.fixture(params=FACTORIES)
def name(request):
    register(request.param, FACTORIES[request.param])
    yield request.param
    unregister(request.param)


@pytest.mark.slow
def test_it_keeps_the_laws(name):
    check_game(name, max_examples=2)


def test_it_is_hosted_saved_and_drawn(name):
    table = Table(name, seed=1, meta={"names": ["Zoë", "Kai"]})
    while table.waiting_for:
        seat = table.waiting_for[-1]
        view = table.view(seat)
        table.play(seat, view["actions"][0], ticket=view["ticket"])
        assert table.view(seat)["cursor"] is not None
    resumed = Table.resume(Record.from_json(table.record.to_json()))
    assert json.dumps(resumed.view(0)) == json.dumps(table.view(0))
    assert resumed.events(1) == table.events(1)
    assert table.events()[-1].kind == "game-over"
    assert "<svg" in table.render_svg(0)
    assert resumed.render_text(1) == table.render_text(1)


def test_bots_play_it(name):
    special = {
        "their-jackpot": plugin.Tidy(weights={"avoid_gaps": 2}),
        "their-qwixx": plugin.Tidy(),
        "their-high-card": MctsBot(simulations=5),
    }
    bots = [special.get(name, RandomBot()), RandomBot()]
    assert len(run_match(name, bots, games=2, seed=1, keep_games=True).by_game) == 2


def test_the_rule():
    table = Table(plugin.jackpot(), manual_dice=True)
    for actor, text in [(CHANCE, "3 4 1 1 1 1"), (0, "R7"), (1, "pass"), (0, "pass")]:
        table.play(actor, text)
    table.play(CHANCE, "2 2 1 1 1 1")
    view = table.view(1)
    assert view["actions"] == ["take pot", "roll again", "pass"]
    assert [(track["name"], track["value"]) for track in view["tracks"]] == [("pot", 2)]
    table.play(1, "Take  Pot")
    told = [(event.kind, event.data) for event in table.events(0, since=view["cursor"])]
    assert told[1] == ("jackpot", {"pot": 2})
    assert table.view()["scores"] == [2, 2]


def test_a_stored_score_pad():
    stored = {"crossed": ["R7", "G12"], "penalties": 1, "counters": {"coins": 0}}
    stored |= {"twice": ["R7"], "closed_rows": [3]}
    blank = Sheet(rules=[plugin.Jackpot()])
    sheet = blank.cross("R7").cross("R7").take_penalty().close_row("blue")
    assert Sheet.load(stored, like=blank) == sheet
    assert sheet.score == 3 + 1 - 5 + 2


def test_the_hidden_card():
    table = Table(plugin.HighCard(), manual_dice=True)
    for actor, text in [(CHANCE, "4"), (CHANCE, "2"), (0, "stay")]:
        table.play(actor, text)
    assert [table.view(seat)["cards"] for seat in (0, 1)] == [[4, None], [None, 2]]
    assert [event.data for event in table.events(1)][:2] == [{"card": None}, {"card": 2}]
    assert table.undo(0, trusted=True) == (0, "stay")


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        (plugin.NoSevens(), [(CHANCE, "3 4 1 1 1 1"), (1, "R7")]),
        (plugin.no_corners(), [(0, "a1-d1")]),
    ],
)
def test_a_ban(game, moves):
    table = Table(game, manual_dice=True)
    for actor, text in moves[:-1]:
        table.play(actor, text)
    with pytest.raises(IllegalActionError, match="banned here"):
        table.play(*moves[-1])


def test_options_of_subclasses():
    game = attrs.evolve(plugin.no_corners(repetitions=2), first_player=1)
    table = Table(pickle.loads(pickle.dumps(game)))
    assert (table.game, table.game.repetitions) == (game, 2)
    assert table.game != plugin.no_corners(first_player=1)
    assert table.view(1)["banned"] == ["a1", "a4", "d1", "d4"]
    bot = plugin.Tidy(weights={"avoid_gaps": 2})
    assert bot.name == "Tidy(avoid_gaps=2)"
    assert plugin.Tidy(**attrs.asdict(bot, recurse=False)) == bot
