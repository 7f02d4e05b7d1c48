import functools
import itertools
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

from tabletop_rules import CHANCE, BotError, OptionError, Record, Table, load
from tabletop_rules.bots import QwixxBot, RandomBot, run_match
from tabletop_rules.quixo import Quixo, Seating
from tests.helpers import Race, message
from tests.studies.doubles import Circle, Faulty, NotesSeats, Pick, Says, at_random

BOTS = [QwixxBot(), RandomBot(), RandomBot()]
GAME = load("qwixx-x-change", players=3)


def test_seats_rotate_and_the_figures_are_right():
    result = run_match(Pick(), [Says((9, 1)), Says((0, 4))], games=10, seed=1)
    first, second = result.standings
    assert (result.games, result.draws, result.cut_off, result.seed) == (10, 5, 0, 1)
    assert attrs.astuple(first)[:5] == ("says 1", 5, 5, 0, 0.5)
    assert attrs.astuple(second)[:5] == ("says 2", 0, 5, 5, 0.0)
    assert (first.mean_score, second.mean_score) == (5, 2)


def first_move(game, state, seat, rng):
    return game.actions(state)[0]


def last_move(game, state, seat, rng):
    return game.actions(state)[-1]


def test_copies_of_a_game_add_no_evidence_and_openings_do():
    def interval(**arguments):
        bots = [first_move, last_move]
        result = run_match(Quixo(size=3), bots, seed=1, max_moves=40, **arguments)
        return result.standings[0].win_interval

    assert interval(games=100) == interval(games=2)
    low, high = interval(games=100, opening_moves=3)
    assert high - low < 0.3


def test_each_opening_is_played_from_every_side():
    games = run_match(
        "quixo", BOTS[1:], games=6, opening_moves=4, seed=1, keep_records=True
    ).by_game
    for one, other in zip(games[::2], games[1::2], strict=True):
        assert (one.seating, other.seating) == ((0, 1), (1, 0))
        assert one.played[:4] == other.played[:4]
        assert one.played[4:] != other.played[4:]
    assert len({game.played[:4] for game in games}) == 3


@pytest.mark.parametrize(("bots", "size"), [(2, 2), (3, 6), (4, 4)])
def test_the_games_of_a_round_share_their_dice(bots, size):
    lineup = [RandomBot()] * bots
    result = run_match(load("qwixx", players=bots), lineup, games=2 * size, keep_records=True)
    whites = [
        tuple(roll.white for actor, roll in game.played if actor is CHANCE)[:4]
        for game in result.by_game
    ]
    assert whites == [whites[0]] * size + [whites[-1]] * size
    assert result.by_game[0].played[::5] != result.by_game[-1].played[::5]


@pytest.mark.parametrize("bots", range(2, 9))
def test_each_bot_sits_everywhere_and_follows_each_other_equally_often(bots):
    games = {2: 2, 3: 6}.get(bots, 2 * bots * (bots - 1))
    result = run_match(Pick(bots), [Says((1,) * bots)] * bots, games=games, keep_games=True)
    seatings = [game.seating for game in result.by_game]
    sits = Counter(pair for seating in seatings for pair in enumerate(seating))
    follows = Counter(pair for seating in seatings for pair in itertools.pairwise(seating))
    assert (len(sits), len(set(sits.values()))) == (bots**2, 1)
    assert (len(follows), len(set(follows.values()))) == (bots * (bots - 1), 1)
    assert seatings[0] == tuple(range(bots))


def test_games_that_are_cut_off_count_in_the_win_rate():
    result = run_match("qwixx", [QwixxBot(), RandomBot()], games=40, seed=1, max_moves=66)
    ours = result.standings[0]
    assert min(result.cut_off, ours.wins) > 4
    assert (ours.win_rate, ours.wins + ours.losses) == (ours.wins / 40, 40 - result.cut_off)
    assert (ours.win_interval[1] < 0.99, ours.mean_score) == (True, None)


def test_by_default_only_an_endless_game_is_cut_off():
    assert run_match(load("qwixx-challenge", games=60), BOTS[1:], games=1, seed=1).cut_off == 0
    [endless] = run_match(Circle(length=10**9), BOTS[1:], games=1, keep_games=True).by_game
    assert (endless.outcome, endless.moves) == (None, 1001)
    assert run_match(Circle(length=1500), BOTS[1:], games=1, max_moves=2000).cut_off == 0


def test_a_bot_in_several_seats_has_their_mean_score():
    result = run_match(Pick(4), [Says((1, 0, 3, 0)), Says((0, 5, 0, 9))], games=1, seed=1)
    assert [(s.wins, s.mean_score, s.score_interval) for s in result.standings] == [
        (1, 2, None),
        (0, 7, None),
    ]


@pytest.mark.parametrize(("game", "cap"), [(load("quixo"), 4), (load("quixo", move_limit=4), 99)])
def test_games_that_are_cut_off_are_counted_apart(game, cap):
    result = run_match(game, [RandomBot()] * 2, games=3, max_moves=cap)
    assert (result.cut_off, result.draws) == (3, 0)
    assert attrs.astuple(result.standings[0])[1:] == (
        0,
        0,
        0,
        0,
        (0, pytest.approx(0.975, abs=0.02)),
        None,
        None,
    )


def test_a_drawn_seed_repeats_the_result():
    result = run_match(GAME, BOTS, games=3)
    assert {result} == {run_match(GAME, BOTS, games=3, seed=result.seed)}
    assert result.standings != run_match(GAME, BOTS, games=3, seed=result.seed + 1).standings


@pytest.mark.parametrize(
    ("raises", "cause"), [(True, "raised ZeroDivisionError"), (False, "illegal")]
)
def test_a_faulty_bot_is_named_with_the_moves_so_far(raises, cause):
    with pytest.raises(BotError, match=f"Faulty, in seat 1 after .* {cause}") as caught:
        run_match("qwixx", [QwixxBot(), Faulty(raises)], seed=1)
    last = list(Record(game="qwixx", moves=caught.value.moves).states())[-1]
    assert (last.sheets[1].penalties, load("qwixx").to_act(last)) == (1, 1)


@pytest.mark.parametrize(
    ("bots", "options", "cause"),
    [
        ([], {}, "0 bots cannot share"),
        (BOTS, {}, "3 bots cannot share"),
        (RandomBot(), {}, "bots must be a list"),
        ([RandomBot], {}, "give an instance"),
        (BOTS[:1], {"games": 0}, "games must be"),
        (BOTS[:1], {"opening_moves": -1}, "opening_moves must be"),
        (BOTS[:1], {"executor": 2}, "executor must be"),
        (BOTS[:1], {"executor": ThreadPoolExecutor}, "executor must be"),
        (BOTS[:1], {"on_game": True}, "on_game must be"),
        ([lambda state: 0], {}, "a function of those four arguments"),
        (BOTS[:1], {"fixed_seats": 1}, "fixed_seats must be"),
        (BOTS[:1], {"keep_games": 1}, "keep_games must be"),
        (BOTS[:1], {"cut_off_repetition": "no"}, "cut_off_repetition must be"),
    ],
)
def test_bad_arguments(bots, options, cause):
    assert cause in message(OptionError, run_match, "qwixx", bots, **options)


@pytest.mark.parametrize(
    ("symbols", "seats"),
    [
        ("XXOO", [{0, 1}, {2, 3}]),
        ("XOOX", [{0, 3}, {1, 2}]),
        ("XXO", [{0, 1}, {2}]),
        ("XXOOZZ", [{0, 1}, {2, 3}, {4, 5}]),
        ("XXOOZZWW", [{0, 1, 4, 5}, {2, 3, 6, 7}]),
    ],
)
def test_bots_are_seated_by_team_and_move_on_by_team(symbols, seats):
    bots, seen = [NotesSeats() for _ in seats], []

    def note_seats():
        seen.append([set(bot.seats) for bot in bots])
        for bot in bots:
            bot.seats.clear()

    game = Quixo(seating=Seating(symbols))
    result = run_match(game, bots, games=2, seed=1, on_game=note_seats)
    assert seen == [seats, [seats[-1], *seats[:-1]]]
    assert sum(standing.wins for standing in result.standings) == 2


@pytest.mark.parametrize("symbols", ["XXOOZZ", "XOZXOZ"])
def test_bots_that_would_split_a_team_are_refused(symbols):
    game = Quixo(seating=Seating(symbols))
    assert "3 teams, which 2 bots cannot" in message(OptionError, run_match, game, BOTS[1:])


def test_repetition_cuts_a_game_off_only_on_request():
    game = Circle()
    assert run_match(game, BOTS[1:], games=1).cut_off == 0
    assert run_match(game, BOTS[1:], games=1, cut_off_repetition=True).cut_off == 1
    assert game.moves == 10


def test_standings_by_seat():
    alone = run_match(Pick(3), [Says((9, 1, 2))], games=4)
    assert [(s.name, s.wins, s.mean_score) for s in alone.standings] == [("says", 4, 4)]
    assert [(s.name, s.wins, s.mean_score) for s in alone.by_seat] == [
        ("says in seat 0", 4, 9),
        ("says in seat 1", 0, 1),
        ("says in seat 2", 0, 2),
    ]
    mixed = run_match(Pick(), [Says((9, 1)), Says((0, 4))], games=4)
    assert [(s.name, s.mean_score) for s in mixed.by_seat] == [("Seat 0", 4.5), ("Seat 1", 2.5)]


def test_fixed_seats():
    bots = [Says((9, 1), "a"), Says((0, 4), "b")]
    result = run_match(Pick(), bots, games=4, fixed_seats=True)
    assert [(s.wins, s.mean_score) for s in result.standings] == [(4, 9), (0, 4)]
    assert [(s.name, s.wins) for s in result.by_seat] == [("a in seat 0", 4), ("b in seat 1", 0)]


def test_games_are_kept_on_request():
    bots = [Says((9, 1)), Says((0, 4))]
    assert run_match(Pick(), bots, games=2).by_game == ()
    games = run_match(Pick(), bots, games=2, keep_games=True).by_game
    assert [(game.seating, game.outcome.scores, game.moves) for game in games] == [
        ((0, 1), (9, 4), 2),
        ((1, 0), (0, 1), 2),
    ]
    (cut_off,) = run_match("qwixx", BOTS[1:], games=1, max_moves=5, keep_games=True).by_game
    assert (cut_off.outcome, cut_off.moves) == (None, 5)


def test_a_function_is_a_bot_under_its_own_name():
    for function in (at_random, functools.partial(at_random)):
        result = run_match("quixo", [function, RandomBot()], games=3, seed=1, keep_games=True)
        assert [standing.name for standing in result.standings] == ["at_random", "RandomBot"]
        usual = run_match("quixo", BOTS[1:], games=3, seed=1, keep_games=True)
        assert result.by_game == usual.by_game


def test_a_match_can_keep_its_games_records():
    named = run_match("quixo", [RandomBot()], options={"size": 3}, games=2, keep_records=True)
    for played in named.by_game:
        assert Table.resume(played.record).outcome == played.outcome
    [nameless] = run_match(Race(), [RandomBot()], games=1, keep_records=True).by_game
    assert (len(nameless.played), nameless.record) == (nameless.moves, None)
