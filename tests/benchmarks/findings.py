"""The line of findings on each variant's page. Give names to playtest only those."""

import sys

from tabletop_rules import bots
from tests.helpers import SHIPPED

GAMES, GAMES_OF_SLOW_ONES = 400, 100
SLOW = ["qwixx-characters", "qwixx-challenge", "qwixx-combined"]


def span(figure, form):
    return f"{figure.value:{form}} ({figure.low:{form}} to {figure.high:{form}})"


def findings(name):
    base, games = name.partition("-")[0], GAMES_OF_SLOW_ONES if name in SLOW else GAMES
    # A game with a bot of its own has only a weak one in common with the base game.
    baseline = None if name in ("qwixx-duel", "qwixx-cards") else base
    found = bots.playtest(name, baseline=baseline, games=games, seed=1)
    if "score" in found.differences:
        change = f"scores change by {span(found.differences['score'], '+.0f')}"
    elif "score" in found.figures:
        change = f"the mean score is {span(found.figures['score'], '.0f')}"
    else:
        change = f"a game takes {span(found.figures['moves'], '.0f')} moves"
    first = f"seat 0 wins {span(found.figures['seat 0 wins'], '.0%')}"
    method = f"In {games} [playtested](../how-to/playtest.md) games by `{found.bot}`"
    return f"{method}, {change}, and {first}."


if __name__ == "__main__":
    for name in sys.argv[1:] or [name for name in SHIPPED if "-" in name]:
        print(name, findings(name), flush=True)
