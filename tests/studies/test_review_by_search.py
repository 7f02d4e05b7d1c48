"""A review of games that have no advisor."""

import random
import sys

import pytest

from tabletop_rules import Outcome, Record, Table
from tabletop_rules.bots import review
from tabletop_rules.quixo import Quixo
from tabletop_rules.studies.reviews import forced, search
from tests.authoring.games import FiveDice, FourInARow
from tests.effort import slow_except
from tests.helpers import registered, wrapper_of
from tests.studies.planted import Planted


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setitem(sys.modules, "tabletop_rules.advice.compiled", None)
    for budget, count in (("_PLAYOUTS", 8), ("_MIN_OPTION_PLAYOUTS", 2), ("_PROSPECT_PLAYOUTS", 4)):
        monkeypatch.setattr(search, budget, count)
    monkeypatch.setattr(search, "_RECHECK_PLAYOUTS", 4)
    monkeypatch.setattr(forced, "_FIRST_LOOK", 200)
    monkeypatch.setattr(forced, "_SECOND_LOOK", 1000)


def misere(position):
    return (
        Outcome(winners=position.opponents, reason="own")
        if position.has_line(position.mover)
        else None
    )


class FewMoves(wrapper_of(Quixo)):
    def actions(self, state):
        return super().actions(state)[:5]


GAMES = {
    "duel": ("qwixx-duel", {}),
    "cards": ("qwixx-cards", {}),
    "three sides": ("quixo", {"size": 3, "seating": "XOZ"}),
    "pie": ("quixo-pie", {"size": 3}),
    "judge": (lambda: Quixo(size=3, judge=misere), {}),
    "wrapper": (lambda: FewMoves(size=3, move_limit=20), {}),
}


@pytest.mark.parametrize("case", slow_except(list(GAMES), "duel", "cards", "three sides", "judge"))
def test_any_game_is_reviewed(case):
    game, options = GAMES[case]
    with registered("mine", game if callable(game) else Quixo):
        table, rng = Table("mine" if callable(game) else game, options, seed=1), random.Random(1)
        for _ in range(4):
            table.play(table.waiting_for[0], rng.choice(table.actions(table.waiting_for[0])))
        found = review(table.record)
    if isinstance(table.game, Quixo):
        assert (found.advisor, found.unit, found.margin) == ("QuixoBot", "chance", None)
    else:
        assert (found.advisor, found.unit, 0 < found.margin < 1) == ("a search", "chance", True)
    assert [sum(each) for each in found.prospects] == pytest.approx([1] * len(found.prospects))
    assert found.choices


def test_a_missed_win_and_a_missed_block_are_found(monkeypatch):
    monkeypatch.setattr(search, "_MIN_OPTION_PLAYOUTS", 20)
    with registered("four", FourInARow):
        moves = [(number % 2, column) for number, column in enumerate("1212175")]
        found = review(Record(game="four", moves=moves))
    block, win = found.choices[-2:]
    assert (block.turn, block.phase, block.best, block.cost > 0.2) == (6, None, 1, True)
    assert (win.best, found.prospects[6]) == (1, (1, 0))
    assert win.reason == "wins by force; won 20 of 20 random games"


def test_solitaire_is_searched_in_points():
    with registered("dice", FiveDice):
        found = review(
            Record(
                game="dice", options={"players": 1}, moves=[("chance", "1 2 3 4 5"), (0, "sixes")]
            )
        )
    assert (found.unit, found.prospects[0][0] > 10) == ("points", True)


def test_the_search_ranks_alike_whatever_the_hidden_cards_are():
    table = Table("qwixx-cards", seed=1)
    game, seat = table.game, table.waiting_for[0]
    other, advisor = game.redeal(table.state, seat, random.Random(5)), search.SearchAdvisor(game)
    assert other != table.state
    assert advisor.rank(other, seat) == advisor.rank(table.state, seat)


def test_a_small_cost_of_the_chosen_option_gets_a_second_look(monkeypatch):
    class Tilted(Planted):
        def final_outcome(self, picks):
            tilted = len(picks) == 3 and picks[0] == "right" and picks[2] > 3
            return Outcome(winners=[1], reason="die") if tilted else super().final_outcome(picks)

        def legal_actions(self, picks, actor):
            return super().legal_actions(picks, actor) if len(picks) == 2 else ("left", "right")

    monkeypatch.setattr(search, "_MIN_OPTION_PLAYOUTS", 12)
    monkeypatch.setattr(search, "_RECHECK_PLAYOUTS", 150)
    advisor = search.SearchAdvisor(Tilted())
    assert advisor.rank((), 0)[1].cost == 0
    assert advisor.rank((), 0, "right")[1].cost == pytest.approx(0.2, abs=0.07)
