"""The checked loop against OpenSpiel's C++ games, and each variant against its base game."""

import random
import sys

import pyspiel

from tabletop_rules import load
from tests.benchmarks.timing import compare, rate
from tests.helpers import SHIPPED


def ours(name, seconds=0.5):
    game, choice = load(name), random.Random(1).choice

    def play():
        steps, state = 0, game.initial_state()
        while game.outcome(state) is None:
            state = game.apply(state, choice(game.actions(state)))
            steps += 1
        return steps

    return lambda: rate(play, seconds)


def theirs(name):
    game, choice = pyspiel.load_game(name), random.Random(1).choice

    def play():
        # legal_actions lists the rolls too, and is OpenSpiel's quickest way to get them.
        steps, state = 0, game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
            steps += 1
        return steps

    return lambda: rate(play)


if __name__ == "__main__":
    for name, peer in (("quixo", "pentago"), ("qwixx", "backgammon")):
        compare(f"{name} / {peer}", ours(name), theirs(peer), "steps per CPU second")
    for name in sys.argv[1:] or [name for name in SHIPPED if "-" in name]:
        base = name.partition("-")[0]
        compare(f"{name} / {base}", ours(name, 0.1), ours(base, 0.1), "steps per CPU second")
