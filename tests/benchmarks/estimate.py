"""Checks the chances that a review gets from QwixxBot against games between QwixxBots."""

import collections
import math
import random

from tabletop_rules import CHANCE, load
from tabletop_rules.bots import QwixxBot
from tabletop_rules.studies.reviews.estimate import SPREAD, HeuristicAdvisor

SHEETS = """big-points bonus-a bonus-b challenge characters connected-chain connected-steps double-a
double-b longo mixx-colors mixx-numbers x-change""".split()  # noqa: SIM905
GAMES_BY_PLAYERS = {2: 30, 3: 10, 4: 10}


def forecasts(game, rng):
    """Play a game. Return the chances before each roll, and each seat's share of the win."""
    bot, state, said = QwixxBot(), game.initial_state(), []
    estimate = HeuristicAdvisor(game, bot.weights)
    while (actor := game.to_act(state)) is not None:
        if actor is CHANCE:
            said.append(estimate.prospects(state))
            state = game.apply(state, rng.choice(game.actions(state)))
        else:
            state = game.apply(state, bot.choose(game, state, actor, rng))
    winners = game.outcome(state).winners
    return said, [(seat in winners) / len(winners) for seat in range(game.players)]


def surprise(games, spread):
    """Return the log loss that the forecasts would have had with another spread."""
    total = 0.0
    for said, shares in games:
        for chances in said:
            odds = [chance ** (SPREAD / spread) for chance in chances]
            pairs = zip(shares, odds, strict=True)
            total -= sum(share * math.log(each / sum(odds)) for share, each in pairs if share)
    return total


def main():
    rng = random.Random(3)
    games = [
        forecasts(load(f"qwixx-{sheet}", players=players), rng)
        for sheet in SHEETS
        for players, count in GAMES_BY_PLAYERS.items()
        for _ in range(count)
    ]
    by_fifth = collections.defaultdict(list)
    for said, shares in games:
        for chances in said:
            for chance, share in zip(chances, shares, strict=True):
                by_fifth[min(int(5 * chance), 4)].append((chance, share))
    best = min(range(10, 41), key=lambda spread: surprise(games, spread))
    print(f"{len(games)} games. The spread is {SPREAD:g}, and {best} would fit them best.")
    print("| Estimate | Its mean | Won |\n|---|---|---|")
    for fifth, pairs in sorted(by_fifth.items()):
        said, won = (sum(column) / len(pairs) for column in zip(*pairs, strict=True))
        print(f"| {20 * fifth}% to {20 * fifth + 20}% | {said:.0%} | {won:.0%} |")


if __name__ == "__main__":
    main()
