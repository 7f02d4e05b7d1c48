"""The compiled QwixxBot against the same bot in `run_match`, with two players."""

from tabletop_rules import fast, load
from tabletop_rules.bots import QwixxBot, run_match
from tests.benchmarks.timing import compare, rate

GAME, BOTS = load("qwixx"), [QwixxBot(), QwixxBot()]


def compiled():
    return len(fast.playouts(GAME, 10_000, bots=BOTS).lengths)


def in_python():
    return run_match(GAME, BOTS, games=10).games


if __name__ == "__main__":
    compare("QwixxBot", lambda: rate(compiled), lambda: rate(in_python), "games a second")
