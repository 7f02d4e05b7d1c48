import functools
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tabletop_rules import (
    IllegalActionError,
    InvalidStateError,
    OptionError,
    Table,
    UnsupportedError,
    fast,
    load,
)
from tabletop_rules.advice.hints import hint, hint_lines
from tabletop_rules.bots import QuixoBot, RandomBot, run_match
from tabletop_rules.fast.quixo.expert.network import HIGHEST_SCORE, score_of, shipped_network
from tabletop_rules.fast.quixo.expert.search import (
    INFINITY,
    UNFINISHED,
    WIN,
    begin,
    go_on,
    new_search,
)
from tabletop_rules.fast.quixo.kernel import board_of
from tabletop_rules.fast.runtime.compiled import U64, kernel
from tabletop_rules.players import basic
from tabletop_rules.quixo import PASS, Move, Quixo, Seating

QUICK = fast.QuixoExpert(nodes=20_000)
SIZES = range(3, 9)


def at(game, board, turn=0, **rest):
    return game.load_state({"board": board.split(), "turn": turn, **rest})


def reasons(game, state, expert=QUICK):
    return {str(each.action): each.reason for each in expert.rank(game, state, state.turn)}


def random_games(game, seed):
    """Yield the unfinished states of one random game after another."""
    rng = random.Random(seed)
    while True:
        states, state = [], game.initial_state()
        while game.outcome(state) is None:
            states.append(state)
            state = game.apply(state, rng.choice(game.actions(state)))
        yield states


def some_states(game, count, last=None):
    rng, games = random.Random(2), random_games(game, 1)
    return [rng.choice(next(games)[-last:] if last else next(games)) for _ in range(count)]


@kernel
def compiled_score(network, mine, theirs):
    return score_of(network, mine, theirs)


def plain_score(game, state):
    """The network in NumPy, with its patterns read from the checked engine's board."""
    weights = shipped_network(game.size)["weights"][0].astype(int)
    units = 0
    for number, line in enumerate(game.line_bitboards):
        owners = [state.owner(cell) for bit, cell in enumerate(game.cells) if line >> bit & 1]
        cubes = [0 if owner is None else 1 + (owner - state.turn) % 2 for owner in owners]
        exact = sum(cube * 3**place for place, cube in enumerate(cubes))
        counted = cubes.count(1) + (game.size + 1) * cubes.count(2)
        units = units + weights[number, exact if game.size <= 5 else counted]
    gains, losses = np.split(units.clip(min=0), 2)
    return int(np.clip(gains.sum() - losses.sum(), -HIGHEST_SCORE, HIGHEST_SCORE))


@pytest.mark.parametrize("size", SIZES)
def test_the_compiled_network_is_the_plain_one(size):
    game, network = Quixo(size=size), shipped_network(size)[0]
    for state in some_states(game, 10):
        board = board_of(state)
        assert compiled_score(network, U64(board.mine), board.theirs) == plain_score(game, state)


def minimax(game, state, depth, ply=0):
    if (outcome := game.outcome(state)) is not None:
        sign = 1 if state.turn in outcome.winners else -1 if outcome.winners else 0
        return sign * (WIN - ply)
    if depth == 0:
        board = board_of(state)
        network = shipped_network(game.size)[0]
        return compiled_score(network, board.mine, board.theirs)
    following = {game.apply(state, action) for action in game.actions(state)}
    return max(-minimax(game, after, depth - 1, ply + 1) for after in following)


GAMES = [
    Quixo(size=3, seating="XOXO"),
    Quixo(size=3, seating=Seating("XOXO", blank_first_round=True), first_player=3),
    Quixo(size=4, seating=Seating(blank_first_round=True), move_limit=3),
    Quixo(size=4, seating="XOXO", move_limit=20),
    Quixo(size=5, first_player=1),
    Quixo(size=8),
]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_search_that_keeps_stopping_agrees_with_minimax_on_the_checked_engine(game):
    network = shipped_network(game.size)
    for state in some_states(game, 60 // game.size):
        search, board = new_search(game, state, network), board_of(state)
        begin(search, 0, *board[:3], 2, -INFINITY, INFINITY)
        while (score := go_on(search, 1)) == UNFINISHED:
            pass
        assert score == minimax(game, state, 2)


SHORT_VERDICTS = {
    f"{verdict} in {moves}": value
    for verdict, value in (("wins", 1), ("loses", -1))
    for moves in range(1, 5)
}


@functools.cache
def forced(game, state, depth):
    """Return 1 or -1 if the side to move or the other can force a win within so many moves."""
    if (outcome := game.outcome(state)) is not None:
        return 1 if state.turn in outcome.winners else -1 if outcome.winners else 0
    best = -1 if depth else 0
    for action in game.actions(state) if depth else ():
        if (best := max(best, -forced(game, game.apply(state, action), depth - 1))) == 1:
            break
    return best


@pytest.mark.parametrize(
    "game",
    [
        pytest.param(Quixo(size=3, seating="XOXO"), marks=pytest.mark.slow),
        pytest.param(
            Quixo(size=3, seating=Seating("XOXO", blank_first_round=True), move_limit=8),
            marks=pytest.mark.slow,
        ),
        Quixo(size=3, repetitions=2),
    ],
    ids=repr,
)
def test_it_finds_just_the_short_wins_and_losses_that_the_checked_engine_has(game):
    expert, seen = fast.QuixoExpert(nodes=300_000), set()
    for state in some_states(game, 7):
        for advice in expert.rank(game, state, state.turn):
            truth = -forced(game, game.apply(state, advice.action), 3)
            assert SHORT_VERDICTS.get(advice.reason, 0) == truth, (state, advice)
            seen.add(truth)
    assert seen == {-1, 0, 1}
    forced.cache_clear()


def check_against_the_solution(game, expert, states):
    """Return how many verdicts were exact, and how many there were to find. None may be wrong."""
    solution, exact, decided = fast.solve_quixo(game), 0, 0
    for state in states:
        for advice in expert.rank(game, state, state.turn):
            after = game.apply(state, advice.action)
            value, depth = -solution.value(after), solution.depth(after)
            decided += value != 0
            if advice.reason.startswith(("wins", "loses")):
                verdict, _, moves = advice.reason.split()
                assert value == (1 if verdict == "wins" else -1)
                assert int(moves) >= depth + 1
                exact += int(moves) == depth + 1
    return exact, decided


@pytest.mark.parametrize("move_limit", [None, 6, 9])
def test_its_verdicts_on_3x3_are_the_perfect_ones(move_limit):
    game = Quixo(size=3, move_limit=move_limit)
    expert = fast.QuixoExpert(nodes=400_000)
    exact, decided = check_against_the_solution(game, expert, some_states(game, 25))
    assert exact == decided > 50


@pytest.mark.slow
def test_its_verdicts_on_4x4_are_never_wrong():
    game = Quixo(size=4)
    expert = fast.QuixoExpert(nodes=500_000)
    exact, decided = check_against_the_solution(game, expert, some_states(game, 100))
    assert exact > decided / 2


def test_it_wins_3x3_against_perfect_play():
    game = Quixo(size=3)
    bots = [QUICK, fast.solve_quixo(game)]
    result = run_match(game, bots, games=5, seed=1, fixed_seats=True)
    assert result.standings[0].wins == 5


@pytest.mark.parametrize("seating", ["XO", "XOXO"])
@pytest.mark.parametrize("size", SIZES)
def test_it_beats_random_play_in_every_game(size, seating):
    game = Quixo(size=size, seating=seating)
    result = run_match(game, [QUICK, RandomBot()], games=2, seed=1, max_moves=300)
    assert result.standings[0].wins == 2


def test_it_beats_quixo_bot():
    result = run_match(Quixo(move_limit=120), [QUICK, QuixoBot(nodes=500)], games=4, seed=1)
    assert result.standings[0].wins >= 3
    assert result.standings[1].wins == 0


@pytest.mark.parametrize("game", [Quixo(), Quixo(size=4, seating="XOXO")], ids=repr)
def test_the_least_budget_sees_two_moves_ahead(game):
    expert = fast.QuixoExpert(nodes=1)
    for state in some_states(game, 10, last=4):
        action = expert.choose(game, state, state.turn, random.Random(1))
        assert -forced(game, game.apply(state, action), 1) == forced(game, state, 2)
    forced.cache_clear()


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_rank_lists_every_action_from_best_to_worst(game):
    for state in some_states(game, 4):
        ranked = QUICK.rank(game, state, state.turn)
        assert sorted(str(each.action) for each in ranked) == sorted(map(str, game.actions(state)))
        costs = [each.cost for each in ranked]
        assert costs == sorted(costs)
        assert costs[0] == 0
        assert costs[-1] <= 1


def test_hints_name_wins_and_losses():
    game = Quixo()
    state = at(game, "XXXX. ..... ..... ..... OOOO.")
    ranked = QUICK.rank(game, state, 0)
    assert (ranked[0].reason, ranked[-1].cost) == ("wins in 1", 1)
    assert reasons(game, state)["a3-e3"] == "loses in 2"
    assert reasons(game, at(game, "..... ..... ..... ....O OOOO."))["e1-e5"] == "loses in 1"


@pytest.mark.parametrize(
    ("board", "line"),
    [
        ("OOOO. ..... .XX.. ..XX. .....", "rank 5"),
        ("..... O.X.. O.XX. O..X. O....", "file a"),
        ("..... .X.O. .XOX. .O.X. O....", "the diagonal from a1 to e5"),
        ("..... .O.X. .XOX. .X.O. ....O", "the diagonal from e1 to a5"),
    ],
)
def test_hints_name_the_line_that_a_move_stops(board, line):
    game = Quixo()
    ranked = fast.QuixoExpert(nodes=1).rank(game, at(game, board), 0)
    assert ranked[0].reason == f"stops a line on {line}"
    assert ranked[-1].reason == "loses in 2"


def test_a_line_is_also_stopped_by_moving_the_cube_that_would_fill_it():
    game = Quixo()
    said = reasons(game, at(game, "..... ..O.. OO.OO ..X.. X...."), fast.QuixoExpert(nodes=1))
    assert said["c5-c1"] == "stops a line on rank 3"
    assert said["a1-e1"] == "loses in 2"


def test_hints_for_quiet_moves_say_what_the_board_shows():
    game = Quixo()
    said = reasons(game, game.initial_state())
    assert said["a3-e3"] == "starts a line on rank 3"
    expert = fast.QuixoExpert(nodes=20_000)
    _, *lines = hint_lines(expert, hint(Table(game), 0, expert))
    assert len({line.partition(": ")[2] for line in lines}) == 3


def test_a_seat_whose_cubes_all_point_at_its_partner_passes():
    game = Quixo(size=3, seating="XOXO")
    state = at(game, "212 2.1 121")
    assert QUICK.choose(game, state, 0, random.Random(1)) is PASS
    assert [each.action for each in QUICK.rank(game, state, 0)] == [PASS]


def test_a_threat_beyond_the_move_limit_is_none():
    game = Quixo(move_limit=30)
    state = at(game, "OOOO. ..... .XX.. ..XX. .....", moves=29)
    assert set(reasons(game, state).values()) == {"ends the game in a draw"}
    assert QUICK.win_chance(game, state, 0) == 0.5


def about_to_repeat(game, board, times):
    """Return a state in which the expert's favorite move leads to a board that has stood before."""
    fresh = at(game, board)
    favorite = QUICK.rank(game, fresh, 0)[0].action
    earlier = {"board": game.apply(fresh, favorite).board, "turn": 1}
    return at(game, board, history=[earlier] * times), favorite


AHEAD = "OXOXX X...X X..OO X.OXO OXOXO"
BEHIND = AHEAD.translate(str.maketrans("XO", "OX"))


@pytest.mark.parametrize(
    ("times", "reason"), [(1, "repeats a position"), (2, "ends the game in a draw")]
)
def test_it_steers_away_from_a_repetition_when_ahead(times, reason):
    game = Quixo(repetitions=3)
    state, favorite = about_to_repeat(game, AHEAD, times)
    assert QUICK.win_chance(game, state, 0) > 0.5
    after = game.apply(state, QUICK.choose(game, state, 0, random.Random(1)))
    assert after.board != game.apply(state, favorite).board
    assert reasons(game, state)[str(favorite)].startswith(reason)


def test_it_does_not_stand_still_when_ahead_in_a_game_that_keeps_no_history():
    game, rng = Quixo(), random.Random(1)
    # Each side has a move that leaves the board as it is: b5-a5, and b1-a1.
    state = at(game, "XXOXO X...X X..OO X.OXX OOXXO")
    assert QUICK.win_chance(game, state, 0) > 0.5
    assert reasons(game, state)["b5-a5"].startswith("repeats a position")
    for _ in range(10):
        assert game.apply(state, QUICK.choose(game, state, 0, rng)).board != state.board


def test_it_takes_a_repetition_when_behind():
    game = Quixo(repetitions=3)
    state, _ = about_to_repeat(game, BEHIND, 2)
    after = game.apply(state, QUICK.choose(game, state, 0, random.Random(1)))
    assert game.outcome(after).reason == "repetition"


def test_win_chance_is_for_any_seat_and_any_state():
    game = Quixo(seating="XOXO", move_limit=90)
    state = at(game, "0.2.. .020. .21.. ..0.. 3....", turn=1)
    chances = [QUICK.win_chance(game, state, seat) for seat in range(4)]
    assert 0.5 < chances[0] == chances[2] == pytest.approx(1 - chances[1]) == 1 - chances[3]
    won = game.apply(at(game, "0202. ..... ..... ..... 11..."), Move("e1", "e5"))
    assert [QUICK.win_chance(game, won, seat) for seat in range(4)] == [1, 0, 1, 0]
    assert QUICK.win_chance(game, at(game, "..... " * 5, moves=90), 3) == 0.5


def test_fixed_work_is_repeatable_in_threads_and_after_pickling():
    game = Quixo(size=4, move_limit=30)
    bots = [QUICK, fast.QuixoExpert(nodes=2000)]
    alone = run_match(game, bots, games=6, seed=1)
    with ThreadPoolExecutor(3) as pool:
        shared = run_match(game, pickle.loads(pickle.dumps(bots)), games=6, seed=1, executor=pool)
    assert shared == alone


def test_the_clock_stops_the_search(monkeypatch):
    ticks = iter(range(10_000))
    monkeypatch.setattr(basic.time, "thread_time", lambda: next(ticks))
    game = Quixo()
    fast.QuixoExpert(seconds=200).choose(game, game.initial_state(), 0, random.Random(1))
    assert next(ticks) == 201


@pytest.mark.parametrize(
    ("game", "why"),
    [
        (load("qwixx"), "not a single game of Quixo"),
        (Quixo(judge=lambda position: None, repetitions=3), "only the standard judge"),
        (Quixo(seating="XOZ"), "only the seatings XO and XOXO"),
        (Quixo(seating="XXOO"), "only the seatings XO and XOXO"),
        (load("quixo-pie", repetitions=3), "the rule Pie"),
    ],
)
def test_other_games_are_refused(game, why):
    state = game.initial_state()
    choose = functools.partial(QUICK.choose, rng=random.Random(1))
    for method in (choose, QUICK.rank, QUICK.win_chance):
        with pytest.raises(UnsupportedError, match=f"QuixoExpert cannot handle .*{why}"):
            method(game, state, 0)


@pytest.mark.parametrize(
    "options", [{"seconds": 0}, {"seconds": "1"}, {"nodes": 0}, {"nodes": 1.5}]
)
def test_bad_budgets_are_refused(options):
    with pytest.raises(OptionError, match=next(iter(options))):
        fast.QuixoExpert(**options)


def test_bad_arguments_are_refused():
    game = Quixo()
    state = game.initial_state()
    with pytest.raises(IllegalActionError):
        QUICK.rank(game, state, 1)
    with pytest.raises(OptionError, match="rng"):
        QUICK.choose(game, state, 0, None)
    with pytest.raises(OptionError, match="seat"):
        QUICK.win_chance(game, state, 2)
    with pytest.raises(InvalidStateError):
        QUICK.win_chance(game, Quixo(size=4).initial_state(), 0)
