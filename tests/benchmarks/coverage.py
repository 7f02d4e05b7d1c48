"""How often the intervals hold the truth, and how many games shared dice save."""

import collections
import statistics

from tabletop_rules import bots
from tabletop_rules.bots import QwixxBot
from tests.studies import known

SIZES, RUNS = (2, 4, 10, 30, 100), 1000
PAIRED = ["x-change", "bonus-a", "lucky-15", "connected-chain", "mixx-colors", "double-b"]
RIVALS = [{"avoid_gaps": 0.7}, {"race_to_lock": 0}, {"likely_sums": 0}]


def coverage():
    worst = collections.defaultdict(dict)
    for games in SIZES:
        for study in (known.matches, known.playtests):
            for name, share in known.coverage(study, games, RUNS).items():
                row = worst[name.partition(" | ")[0]]
                row[games] = min(share, row.get(games, 1))
    for kind, row in sorted(worst.items()):
        cells = (f"{row[games]:.1%}" if games in row else "Not given" for games in SIZES)
        print(f"| {kind} | {' | '.join(cells)} |", flush=True)


def width(figure):
    return figure.high - figure.low


def savings(games=1000):
    """Print the factor of games that independent dice would need for as narrow an interval."""
    for name in PAIRED:
        found = bots.playtest(
            f"qwixx-{name}", baseline="qwixx", bot=QwixxBot(), games=games, seed=1
        )
        apart = sum(width(each.figures["score"]) ** 2 for each in (found, found.baseline))
        print(f"playtest {name}: {apart / width(found.differences['score']) ** 2:.2f}x", flush=True)
    for weights in RIVALS:
        lineup = [QwixxBot(), QwixxBot(weights=weights)]
        result = bots.run_match("qwixx", lineup, games=games, seed=1, keep_games=True)
        wins = [game.seating.index(0) in game.outcome.winners for game in result.by_game]
        low, high = result.standings[0].win_interval
        apart = (2 * 1.96) ** 2 * statistics.variance(wins) / games
        print(f"match against {weights}: {apart / (high - low) ** 2:.2f}x", flush=True)


if __name__ == "__main__":
    coverage()
    savings()
