"""QuixoBot with rules, against itself in plain Quixo, on the same boards."""

import random

from tabletop_rules import load, playout
from tabletop_rules.bots import QuixoBot
from tabletop_rules.quixo import Quixo
from tests.benchmarks.timing import compare, rate
from tests.quixo import tutorial


def choices(game):
    plain, bot = Quixo(), QuixoBot()
    boards = [plain.dump_state(playout(plain, random.Random(n), max_moves=6)) for n in range(4)]
    states = list(map(game.load_state, boards))

    def choose():
        for state in states:
            bot.choose(game, state, state.turn, random.Random(1))
        return len(states)

    return lambda: rate(choose, 0.2)


if __name__ == "__main__":
    rules = [tutorial.FreePass, tutorial.NoCornerFirst, tutorial.NoTakingBack, tutorial.SquareWins]
    games = {rule.__name__: Quixo(rules=[rule()]) for rule in rules}
    for name, game in ({"quixo-pie": load("quixo-pie")} | games).items():
        compare(f"{name} / quixo", choices(game), choices(Quixo()), "choices a second")
