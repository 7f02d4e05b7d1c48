import random

import pytest
from numba.core import event

from tabletop_rules import CHANCE, Record, Table, fast, load
from tabletop_rules.advice.hints import hint, hint_lines
from tabletop_rules.advice.strongest import expert_for, strongest
from tabletop_rules.bots import RandomBot, review
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.players.basic import name_of

SMALL = {"rows": ["R2 R3 R4 R5 R6", "B6 B5 B4 B3 B2"], "sides": 3, "crosses_to_lock": 2}
SOLITAIRE = {"players": 1, "layout": SMALL}
MISSED_WIN = [(0, "a1-c1"), (1, "a3-c3"), (0, "a1-c1"), (1, "a3-c3"), (0, "b1-a1")]


def played(name, options):
    table, rng = Table(name, options, seed=3), random.Random(3)
    while table.waiting_for:
        seat = table.waiting_for[0]
        table.play(seat, RandomBot().choose(table.game, table.state, seat, rng))
    return table.record


@pytest.mark.parametrize(
    ("name", "options", "bot"),
    [("qwixx", SOLITAIRE, "QwixxBot"), ("quixo", {"size": 3}, "perfect")],
)
def test_auto_is_the_same_whatever_is_cached(name, options, bot, tmp_path, monkeypatch):
    monkeypatch.setenv("TABLETOP_RULES_CACHE", str(tmp_path))
    game = load(name, **options)
    assert name_of(strongest(game)) == bot
    assert review(Record(game=name, options=options)).advisor == "perfect"
    assert name_of(strongest(game)) == bot
    [table] = tmp_path.iterdir()
    table.write_bytes(b"damaged")
    assert name_of(strongest(game)) == bot


def test_the_expert_does_not_go_by_the_clock_unless_asked():
    game = load("quixo", size=4)
    assert strongest(game) == fast.QuixoExpert()
    usual, counted = fast.QuixoExpert(), fast.QuixoExpert(nodes=1_000_000)
    assert usual.rank(game, game.initial_state(), 0) == counted.rank(game, game.initial_state(), 0)


def test_the_expert_that_auto_takes_has_nothing_left_to_compile():
    game = load("quixo-teams", repetitions=3)
    expert_for(game)
    expert, state = fast.QuixoExpert(nodes=1), game.initial_state()
    with event.install_recorder("numba:compile") as compilations:
        expert.choose(game, state, 0, random.Random(0))
        expert.rank(game, state, 0)
        expert.win_chance(game, state, 0)
    assert compilations.buffer == []


def test_auto_passes_over_the_expert_in_a_game_that_it_does_not_cover():
    assert name_of(strongest(load("quixo", seating="XOZ"))) == "QuixoBot"


def test_the_costs_of_solitaire_are_the_falls_in_the_expected_score():
    record = played("qwixx", SOLITAIRE)
    found = review(record)
    assert (found.unit, found.prospects[-1]) == ("points", record.outcome.scores)
    falls = [found.prospects[c.move - 1][0] - found.prospects[c.move][0] for c in found.choices]
    assert [choice.cost for choice in found.choices] == pytest.approx(falls)
    assert max(falls) > 0


@pytest.mark.parametrize("limit", [None, 6])
def test_the_costs_of_small_quixo_are_the_falls_in_the_chances(limit):
    record = Record(game="quixo", options={"size": 3, "move_limit": limit}, moves=MISSED_WIN)
    found = review(record, fast.solve_quixo(load("quixo", size=3)))
    assert found.prospects[0] == ((1, 0) if limit is None else (0.5, 0.5))
    for choice in found.choices:
        before, after = found.prospects[choice.move - 1 : choice.move + 1]
        assert choice.cost == before[choice.seat] - after[choice.seat]
    assert (found.choices[-1].cost, found.choices[-1].reason) == (1, "wins in 1")


def test_a_solution_refuses_another_game():
    solitaire = fast.solve_qwixx(load("qwixx", **SOLITAIRE))
    for solution in (solitaire, fast.solve_quixo(load("quixo", size=3))):
        for record in (Record(game="quixo"), Record(game="qwixx", moves=[(CHANCE, "111111")])):
            with pytest.raises(UnsupportedError):
                review(record, solution)


def test_the_expert_reviews_and_hints_where_there_is_no_solution(monkeypatch):
    monkeypatch.setattr("tabletop_rules.fast.quixo.expert.bot._DEFAULT_NODES", 5000)
    moves = [(turn % 2, ("a1-e1", "a5-e5")[turn % 2]) for turn in range(8)]
    record = Record(game="quixo", moves=[*moves, (0, "a3-e3")])
    found, game = review(record), load("quixo")
    worst = found.costliest(0)[0]
    assert (found.advisor, worst.move, worst.cost) == ("QuixoExpert", 9, 1)
    lines = hint_lines(strongest(game), hint(Table(game, start=list(record.states())[8]), 0))
    assert (lines[0], len(lines), ": wins " in lines[1]) == ("Hint from QuixoExpert:", 4, True)
