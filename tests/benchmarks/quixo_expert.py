"""How well QuixoExpert plays, and how well its chance of winning foretells results.

python -m tests.benchmarks.quixo_expert match
python -m tests.benchmarks.quixo_expert perfect
python -m tests.benchmarks.quixo_expert chances
"""

import argparse
import collections
import random
import statistics

from tabletop_rules import fast
from tabletop_rules.bots import QuixoBot
from tabletop_rules.quixo import Quixo

MOVE_LIMIT = 120
OPENING_MOVES = 4


def opening(game, rng):
    state = game.initial_state()
    for _ in range(OPENING_MOVES):
        state = game.apply(state, rng.choice(game.actions(state)))
    return state


def played(game, state, sides, rng):
    """Return the states of a game between a bot for each side."""
    states = [state]
    while (seat := game.to_act(state)) is not None:
        state = game.apply(state, sides[seat % 2].choose(game, state, seat, rng))
        states.append(state)
    return states


def result_for(seat, game, state):
    winners = game.outcome(state).winners
    return "drawn" if not winners else "won" if seat in winners else "lost"


def report(results, end):
    print(f"{results.total()} games: {dict(results)}; the last took {end.moves} moves", flush=True)


def match(expert, options):
    """Play each random opening from both sides against QuixoBot."""
    game = Quixo(size=options.size, seating=options.seating, move_limit=MOVE_LIMIT)
    rival = QuixoBot(seconds=options.seconds)
    if options.rival_nodes:
        rival = QuixoBot(nodes=options.rival_nodes)
    results = collections.Counter()
    for number in range(options.games):
        pair, seat = divmod(number, 2)
        rng = random.Random(f"{options.seed} {pair}")
        sides = [rival, expert] if seat else [expert, rival]
        end = played(game, opening(game, rng), sides, rng)[-1]
        results[result_for(seat, game, end)] += 1
        report(results, end)


def perfect(expert, options):
    """Start on the blank 4x4 board, which is a forced win, against the perfect solution."""
    game = Quixo(size=4, move_limit=MOVE_LIMIT)
    solution = fast.solve_quixo(game)

    def is_won(state):
        return solution.value(state) == (-1 if state.turn else 1)

    results = collections.Counter()
    for number in range(options.games):
        rng, state = random.Random(f"{options.seed} {number}"), game.initial_state()
        # Perfect play never gives a win back, so a game can stop where the expert lets it slip.
        while game.outcome(state) is None and is_won(state):
            bot = solution if state.turn else expert
            state = game.apply(state, bot.choose(game, state, state.turn, rng))
        results["won" if is_won(state) else "let slip"] += 1
        report(results, state)


def chances(expert, options):
    """Compare the chance of winning with the results of games against itself."""
    game = Quixo(size=options.size, seating=options.seating, move_limit=MOVE_LIMIT)
    fifths = collections.defaultdict(list)
    for number in range(options.games):
        rng = random.Random(f"{options.seed} {number}")
        *states, end = played(game, opening(game, rng), [expert, expert], rng)
        for state in states[::5]:
            chance = expert.win_chance(game, state, state.turn)
            result = expert.win_chance(game, end, state.turn)
            fifths[min(int(chance * 5), 4)].append((chance, result))
    for _, pairs in sorted(fifths.items()):
        foretold, real = map(statistics.mean, zip(*pairs, strict=True))
        print(f"{len(pairs)} positions: foretold {foretold:.2f}, real {real:.2f}")


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (match, perfect, chances)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=0.1, help="for each move of either bot")
    parser.add_argument("--nodes", type=int, help="for the expert, in place of seconds")
    parser.add_argument("--rival-nodes", type=int, help="for QuixoBot, in place of seconds")
    parser.add_argument("--size", type=int, default=5)
    parser.add_argument("--seating", default="XO")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    measures[options.measure](fast.QuixoExpert(options.seconds, nodes=options.nodes), options)
