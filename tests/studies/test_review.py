import random
import subprocess
import sys

import attrs
import pytest

from tabletop_rules import CHANCE, Outcome, Record, Table, load
from tabletop_rules.bots import Advice, QwixxBot, QwixxExpert, RandomBot, review
from tabletop_rules.errors import OptionError, RecordError, UnsupportedError
from tabletop_rules.studies.reviews import estimate

BLUNDER = [(CHANCE, "W1 W1 R2 Y6 G3 B3"), (1, "pass"), (0, "R2"), (0, "B4")]


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setitem(sys.modules, "tabletop_rules.advice.compiled", None)
    monkeypatch.setattr(estimate, "_SAMPLE_GAMES", 3)


class Idler:
    """Mostly passes, so that a game is short."""

    def choose(self, game, state, seat, rng):
        actions = game.actions_for(state, seat)
        return rng.choice(actions) if rng.random() < 0.3 else actions[-1]


def played(name, bot=None, **options):
    table, rng = Table(name, options, seed=1), random.Random(1)
    while table.waiting_for:
        seat = table.waiting_for[-1]
        table.play(seat, (bot or Idler()).choose(table.game, table.state, seat, rng))
    return table.record


@pytest.mark.parametrize("advisor", [None, QwixxBot()])
def test_a_blunder_is_found_with_the_better_choice(advisor):
    found = review(Record(game="qwixx", moves=BLUNDER), advisor)
    assert (found.advisor, found.unit) == ("QwixxBot" if advisor else "QwixxExpert", "chance")
    assert [(choice.move, choice.seat) for choice in found.choices] == [(2, 1), (3, 0), (4, 0)]
    [worst] = found.costliest(0, 1)
    assert (worst.move, str(worst.action), 0.05 < worst.cost < 0.5) == (4, "B4", True)
    if advisor:  # What the expert likes best may change when it is trained again.
        assert (str(worst.best), worst.reason) == ("R3", "skips nothing")
    assert (found.outcome, len(found.prospects)) == (None, 5)
    assert found.prospects[4][0] < found.prospects[3][0]


@pytest.mark.parametrize(
    ("name", "options", "advisor"),
    [
        ("qwixx", {"players": 3}, "QwixxExpert"),
        ("qwixx-longo", {"players": 4}, "QwixxExpert"),
        ("qwixx-combined", {"variants": ["qwixx-longo", "qwixx-x-change"]}, "QwixxBot"),
        pytest.param("qwixx-characters", {"players": 5}, "QwixxExpert", marks=pytest.mark.slow),
        ("qwixx-challenge", {"games": 2}, "QwixxBot"),
    ],
)
def test_chances_are_chances_and_end_in_the_result(name, options, advisor):
    record = played(name, **options)
    found, winners = review(record), record.outcome.winners
    assert (found.advisor, found.outcome) == (advisor, record.outcome)
    assert 0 < max(choice.cost for choice in found.choices) <= 1
    assert all((choice.cost == 0) == (choice.action == choice.best) for choice in found.choices)
    assert [sum(each) for each in found.prospects] == pytest.approx([1] * (len(record.moves) + 1))
    last = found.prospects[-1]
    assert last == tuple((seat in winners) / len(winners) for seat in range(len(last)))


def test_throwing_a_game_away_costs_a_chance_and_not_the_marker():
    table = Table("qwixx", {"layout": {"penalties": 1}}, manual_dice=True)
    for actor, text in [(CHANCE, "W1 W1 R2 Y6 G3 B3"), (0, "pass"), (1, "R2")]:
        table.play(actor, text)
    assert QwixxBot().rank(table.game, table.state, 0)[-1].cost > 900
    table.play(0, "pass")
    worst = review(table.record).costliest(0)[0]
    assert (worst.move, 0.3 < worst.cost < 0.7) == (4, True)


def test_a_lead_in_a_series_counts_for_less_while_games_are_to_come():
    moves = [*BLUNDER[:3], (0, "R3")]
    single, series = (
        review(Record(game="qwixx-challenge", options={"games": games}, moves=moves)).prospects[-1]
        for games in (1, 3)
    )
    assert 0.5 < series[0] < single[0]


@pytest.mark.parametrize(("name", "games"), [("qwixx-double-a", 1), ("qwixx-challenge", 3)])
def test_solitaire_is_judged_in_points(name, games):
    record = played(name, QwixxBot(), players=1)
    found = review(record)
    assert (found.advisor, found.unit, found.costliest(0)) == ("QwixxBot", "points", [])
    assert found.prospects[-1] == record.outcome.scores
    assert found.prospects[0][0] == pytest.approx(record.outcome.scores[0], rel=0.35)
    assert 1 < review(played(name, players=1)).costliest(0)[0].cost < 100 * games


def test_a_hosts_ending_is_the_outcome_but_changes_no_chance():
    unfinished = Record(game="qwixx", moves=BLUNDER)
    ending = Outcome(winners=[1], reason="resigned")
    found = review(attrs.evolve(unfinished, ending=ending))
    assert found == attrs.evolve(review(unfinished), outcome=ending)


class Own:
    name = "mine"

    def __init__(self):
        self.states = []

    def rank(self, game, state, seat):
        self.states.append(state)
        actions = game.actions(state)
        return [Advice(each, place / len(actions), "first") for place, each in enumerate(actions)]

    def win_chance(self, game, state, seat):
        return 0.75


def test_partners_share_their_teams_chance():
    found = review(Record(game="quixo-teams", moves=[(0, "e5-a5")]), Own())
    assert (found.advisor, found.prospects[-1]) == ("mine", (0.75, 0.25, 0.75, 0.25))
    assert found.costliest(0)[0].reason == "first"


def test_an_advisor_does_not_see_hidden_cards():
    table, advisor = Table("qwixx-cards", seed=1), Own()
    state, seat = table.state, table.waiting_for[0]
    table.play(seat, table.actions(seat)[0])
    review(table.record, advisor)
    [shown] = advisor.states
    assert shown != state
    assert load("qwixx-cards").view(shown, viewer=seat) == table.game.view(state, viewer=seat)


@pytest.mark.parametrize(
    ("record", "advisor", "error", "message"),
    [
        ("game.json", None, OptionError, "takes a Record"),
        (Record(game="qwixx", moves=[(0, "R2")]), None, RecordError, "Move 1"),
        (Record(game="qwixx"), RandomBot(), OptionError, "cannot say what a choice costs"),
        (Record(game="qwixx"), QwixxExpert, OptionError, "cannot say what a choice costs"),
        (Record(game="qwixx-challenge"), QwixxExpert(), UnsupportedError, "QwixxExpert cannot"),
        (Record(game="quixo"), QwixxBot(), UnsupportedError, "only Qwixx"),
    ],
)
def test_refusals(record, advisor, error, message):
    with pytest.raises(error, match=message):
        review(record, advisor)


def test_costliest_checks_its_arguments():
    found = review(Record(game="qwixx"))
    for arguments in [(2,), (-1,), (0, -1)]:
        with pytest.raises(OptionError):
            found.costliest(*arguments)


def test_without_numba_solitaire_falls_back_and_quixo_is_searched():
    program = """
import sys
from tabletop_rules import Record, bots, load
from tabletop_rules.advice.strongest import strongest
assert "numpy" not in sys.modules
sys.modules["numba"] = None
print(strongest(load("qwixx", players=1)))
print(bots.review(Record(game="quixo")).advisor)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "QwixxBot()\nQuixoBot\n"


@pytest.mark.parametrize("players", [1, 2])
def test_a_choice_is_named_by_its_turn_and_phase(players):
    answers = [(seat, "pass") for seat in range(1, players)]
    moves = [BLUNDER[0], *answers, (0, "R2"), (0, "R3"), (CHANCE, "3 4 1 1 1 1"), (0, "R7")]
    found = review(Record(game="qwixx", options={"players": players}, moves=moves), QwixxBot())
    assert [(c.turn, c.phase) for c in found.choices[-3:]] == [
        (1, "white"),
        (1, "color"),
        (2, "white"),
    ]
