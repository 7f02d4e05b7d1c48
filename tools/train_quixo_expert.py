"""Train the networks of `fast.QuixoExpert` in self-play, and fit its chance of winning.

    python tools/train_quixo_expert.py

It rewrites the library's own file. With `--sizes`, the other sizes stay as they are.
"""

import argparse
import random
import time
from pathlib import Path

import numba
import numpy as np

from tabletop_rules.fast.quixo.expert import network
from tabletop_rules.fast.quixo.expert.bot import Analysis
from tabletop_rules.fast.quixo.expert.network import LOGIT, PATTERNS, UNITS
from tabletop_rules.fast.quixo.expert.search import DECIDED, INFINITY, begin, go_on, new_search
from tabletop_rules.fast.quixo.kernel import has_line, may_take, pushed
from tabletop_rules.fast.runtime.compiled import U64
from tabletop_rules.quixo import Quixo

# For each size: the rounds of play and learning, and how deep the players look in each.
ROUNDS = {
    3: [2] * 20,
    4: [1] * 60 + [2] * 140 + [3] * 40,
    5: [1] * 200 + [2] * 400 + [3] * 400,
    6: [1] * 100 + [2] * 50,
    7: [1] * 100 + [2] * 30,
    8: [1] * 100 + [2] * 20,
}
POSITIONS_PER_ROUND = 20_000
REMEMBERED_ROUNDS = 20
LESSONS_PER_ROUND = 100_000
FIRST_RATE, LAST_RATE = 0.004, 0.0002
EXPLORATION = 0.06  # The share of moves that are made at random.
TRACE = 0.6  # The lambda of TD(lambda).
DISCOUNT = 0.99  # A late win is worth less, so that the expert makes headway.
LONGEST_GAME = 160

FITTING_GAMES = {(5, 2): 100, (5, 4): 40, (4, 2): 60, (4, 4): 40}  # By size and players.
FEWEST_FITTING_GAMES = 16
FITTING_NODES = 20_000
FITTING_MOVE_LIMIT = 120

# `lead` is the search's score as a number from -1 for a loss to 1 for a win.
POSITION = np.dtype(
    [("mine", "u8"), ("theirs", "u8"), ("score", "i8"), ("lead", "f8"), ("explored", "?")],
    align=True,
)


@numba.njit
def random_move(search, theirs, rng):
    """Return the id of any legal move."""
    while True:
        move = int(rng.random() * search.pass_id)
        if may_take(search.moves[move].taken, theirs):
            return move


@numba.njit
def play_game(search, depth, opening, rng, positions):
    """Fill `positions` with a game of two players, and return its length."""
    mine = theirs = no_dots = U64(0)
    infinity = np.int64(INFINITY)
    for length in range(len(positions)):
        search.seat = length % 2
        begin(search, np.int64(0), mine, theirs, no_dots, depth, -infinity, infinity)
        position = positions[length]
        position.mine, position.theirs = mine, theirs
        position.score = go_on(search, np.int64(1 << 40))
        position.lead = np.tanh(position.score / LOGIT / 2)
        position.explored = length < opening or rng.random() < EXPLORATION
        move = random_move(search, theirs, rng) if position.explored else search.frames[0].best_move
        theirs, mine, _ = pushed(search.moves[move], mine, theirs, no_dots, search.seat, False)
        if has_line(mine, search.lines) or has_line(theirs, search.lines):
            return length + 1
    return len(positions)


@numba.njit
def play_round(search, depth, longest_opening, rng, positions):
    """Fill `positions` with games, and turn each `lead` into what the network is to learn."""
    start = 0
    while start < len(positions):
        opening = int(rng.random() * longest_opening)
        game = positions[start : start + LONGEST_GAME]
        length = play_game(search, depth, opening, rng, game)
        for index in range(length - 2, -1, -1):
            position = game[index]
            if not position.explored and abs(position.score) < DECIDED:
                position.lead += TRACE * (-game[index + 1].lead - position.lead)
                position.lead *= DISCOUNT
        start += length


@numba.njit(fastmath=True)
def learn(weights, parts, positions, rate, rng):
    """Take steps down the cross-entropy, each on a random position under a random symmetry."""
    lines = len(weights)
    units, patterns = np.empty(weights.shape[2], np.float32), np.empty(parts.shape[-1], np.uint8)
    signs = np.where(np.arange(UNITS) < UNITS // 2, 1, -1).astype(np.float32)
    for _ in range(LESSONS_PER_ROUND):
        position = positions[int(rng.random() * len(positions))]
        symmetry = int(rng.random() * len(parts))
        patterns[:] = 0
        for side in range(2):
            cubes = position.theirs if side else position.mine
            for place in range(8):
                byte = cubes >> U64(8 * place) & U64(255)
                if byte:
                    for line in range(lines):
                        patterns[line] += parts[symmetry, side, place, byte, line]
        units[:] = 0
        for line in range(lines):
            pattern = patterns[line]
            for unit in range(len(units)):
                units[unit] += weights[line, pattern, unit]
        logit = np.float32(0)
        for unit in range(len(units)):
            logit += signs[unit] * max(units[unit], np.float32(0))
        step = np.float32(rate * (position.lead - np.tanh(logit / 2)))
        for unit in range(len(units)):
            units[unit] = step * signs[unit] if units[unit] > 0 else 0
        for line in range(lines):
            pattern = patterns[line]
            for unit in range(len(units)):
                weights[line, pattern, unit] += units[unit]


def symmetric_parts(game):
    """Return the network's `pattern_parts` for each of the board's eight symmetries."""
    digits, area = network.cell_digits(game), len(game.cells)
    cells = np.arange(area).reshape(game.size, game.size)
    parts = []
    for grid in (cells, cells.T):
        for turns in range(4):
            turned = digits.copy()
            turned[:, :area] = digits[:, np.rot90(grid, turns).ravel()]
            parts.append(network.pattern_parts(turned))
    return np.array(parts)


def rounded(weights):
    """Return weights as the whole numbers that the search adds up in 16 bits."""
    largest = np.iinfo(np.int16).max // len(weights)
    return np.clip(np.rint(weights * LOGIT), -largest, largest).astype(np.int16)


def first_weights(game, rng):
    """Start each unit as a random sum over the cubes, so that like patterns start alike."""
    size, lines = game.size, len(game.line_bitboards)
    weights = np.zeros((lines, PATTERNS, UNITS), np.float32)
    weights += rng.normal(0, 0.02, (lines, 1, UNITS)).astype(np.float32)
    fillings = np.indices((3,) * size).reshape(size, -1).T
    cubes = np.concatenate([fillings == 1, fillings == 2], axis=1)
    patterns = cubes @ network.cell_digits(game)[:, :size, 0].ravel()
    for line in weights:
        line[patterns] += cubes @ rng.normal(0, 0.03, (2 * size, UNITS))
    weights[:, np.setdiff1d(np.arange(PATTERNS), patterns)] = 0  # Zeros keep the file small.
    return weights


def train(size, rng):
    """Return the weights for one size of board."""
    game, depths = Quixo(size=size), ROUNDS[size]
    parts, weights = symmetric_parts(game), first_weights(game, rng)
    memory = np.zeros((REMEMBERED_ROUNDS, POSITIONS_PER_ROUND), POSITION)
    rates = np.geomspace(FIRST_RATE, LAST_RATE, len(depths))
    for number, (depth, rate) in enumerate(zip(depths, rates, strict=True)):
        so_far = network.network_of(game, rounded(weights))
        search = new_search(game, game.initial_state(), so_far)
        play_round(search, depth, len(game.cells), rng, memory[number % REMEMBERED_ROUNDS])
        learn(weights, parts, memory[: number + 1].ravel(), rate, rng)
    return rounded(weights)


def scores_and_results(game, rng):
    """Yield the expert's score and the mover's result, for each undecided state of one game."""
    state, scores = game.initial_state(), []
    opening = rng.randrange(4, len(game.cells))
    while game.outcome(state) is None:
        if state.moves < opening:
            state = game.apply(state, rng.choice(game.actions(state)))
            continue
        option = Analysis(game, state, FITTING_NODES, None).best(rng)
        if not option.moves_to_end and not option.is_final:
            scores.append((state.turn, option.score))
        state = option.after
    winners = game.outcome(state).winners
    for seat, score in scores:
        yield score, float(seat in winners) if winners else 0.5


def fit_slope(game, rng):
    """Return the log-odds for each point of score that best foretell the results of self-play."""
    games = FITTING_GAMES.get((game.size, game.players), FEWEST_FITTING_GAMES)
    pairs = [pair for _ in range(games) for pair in scores_and_results(game, rng)]
    # Where the search sees nearly every game to its end, the network's own scale stands.
    pairs += [(LOGIT, 1 / (1 + np.exp(-1)))] * 50
    scores, results = np.array(pairs).T
    slopes = np.geomspace(0.05, 5, 200) / LOGIT
    logits = np.outer(slopes, scores)
    losses = (np.logaddexp(0, logits) - logits * results).sum(axis=1)
    return slopes[losses.argmin()]


def store(name, array):
    """Replace one array in the library's file."""
    path = Path(network.__file__).with_name(network.FILE_NAME)
    with np.load(path) as stored:
        arrays = dict(stored) | {name: array}
    np.savez_compressed(path, **arrays)
    network.shipped_network.cache_clear()


def main():
    """Train the sizes that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs="+", choices=ROUNDS, default=list(ROUNDS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only-fit", action="store_true", help="keep the networks as they are")
    options = parser.parse_args()

    for size in options.sizes:
        started = time.process_time()
        if not options.only_fit:
            store(f"weights_{size}", train(size, np.random.default_rng([options.seed, size])))
        for seating in ("XO", "XOXO"):
            game = Quixo(size=size, seating=seating, move_limit=FITTING_MOVE_LIMIT)
            slope = fit_slope(game, random.Random(options.seed))
            store(f"slope_{size}_{game.players}", slope)
            print(f"{size}x{size} {seating}: slope {slope * LOGIT:.2f}", flush=True)
        print(f"{size}x{size} took {time.process_time() - started:.0f} s", flush=True)


if __name__ == "__main__":
    main()
