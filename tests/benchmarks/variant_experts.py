"""The experts of the variants against QwixxBot: wins, speed, and how well their chances come true.

Give names to measure only those.
"""

import collections
import random
import sys
import time

from tabletop_rules import CHANCE, load
from tabletop_rules.bots import QwixxBot, QwixxExpert
from tabletop_rules.players.qwixx.expert.sheets.lookahead import shares_of_the_win
from tests.helpers import ROOT

# The experts of the other variants compile, and `qwixx_expert` measures them.
NAMES = sorted(
    path.stem for path in ROOT.glob("variants/*/experts/*.json") if load(path.stem).rules
)
EXPERT, BOT = QwixxExpert(), QwixxBot()


def play(game, bots, seed):
    """Return the state before each roll, and the shares of the win. Seats do not move the dice."""
    dice, rng, state, turns = (
        random.Random(seed),
        random.Random(f"{seed}"),
        game.initial_state(),
        [],
    )
    while (actor := game.to_act(state)) is not None:
        if actor is CHANCE:
            turns.append(state)
            # A re-roll has dice of its own, so that the next turn's stay the same.
            state = game.apply(state, (rng if state.dice else dice).choice(game.actions(state)))
        else:
            state = game.apply(state, bots[actor].choose(game, state, actor, rng))
    return turns, shares_of_the_win(game, state)


def share_of_wins(game, games):
    runs = []
    for seed in range(games // game.players):
        seats = range(game.players)
        lineups = [[EXPERT if seat == own else BOT for seat in seats] for own in seats]
        runs.append(sum(play(game, lineups[own], seed)[1][own] for own in seats) / game.players)
    mean = sum(runs) / len(runs)
    margin = 1.96 * (sum((run - mean) ** 2 for run in runs) / len(runs) ** 2) ** 0.5
    return f"{mean:.1%} ± {100 * margin:.1f}"


def speed_and_forecasts(game, games, bands):
    seconds = {EXPERT: 0, BOT: 0}
    for seed in range(10**6, 10**6 + games):
        for bot in seconds:
            start = time.process_time()
            turns, shares = play(game, [bot, bot], seed)
            seconds[bot] += time.process_time() - start
            for state in turns if bot is EXPERT else ():
                chance = EXPERT.win_chance(game, state, seed % 2)
                bands[min(int(5 * chance), 4)].append((chance, shares[seed % 2]))
    return f"{games / seconds[EXPERT]:.0f} | {seconds[BOT] / seconds[EXPERT]:.2f}x"


if __name__ == "__main__":
    bands = collections.defaultdict(list)
    for name in sys.argv[1:] or NAMES:
        two, four = share_of_wins(load(name), 3000), share_of_wins(load(name, players=4), 200)
        print(
            f"| `{name}` | {two} | {four} | {speed_and_forecasts(load(name), 100, bands)} |",
            flush=True,
        )
    for _, pairs in sorted(bands.items()):
        said, won = (sum(column) / len(pairs) for column in zip(*pairs, strict=True))
        print(f"{len(pairs)} positions: said {said:.1%}, won {won:.1%}")
