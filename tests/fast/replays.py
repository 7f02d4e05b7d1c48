"""Playing the games in a kernel's log again, through the checked engine."""

import numpy as np

from tabletop_rules import CHANCE
from tabletop_rules.bots import QwixxBot, QwixxExpert, RandomBot
from tabletop_rules.fast.qwixx.kernel import decoded
from tabletop_rules.fast.simulation import run

# The most that a compiled choice may cost in Python. The compiled network adds 32-bit floats.
ROUNDING = {QwixxBot: 1e-8, QwixxExpert: 1e-5}


def replay(game, bots, games, start=None):
    """Check each compiled choice against the Python bot's ranking, and each game's result."""
    start = start or game.initial_state()
    log = np.zeros((games, 2000), np.int64)
    result = run(game, games, 1, start, 1, log, bots)
    for number in range(games):
        state = start
        for code in log[number, : result.lengths[number]]:
            seat, action = game.to_act(state), decoded(game, state, code)
            if seat is not CHANCE and not isinstance(bots[seat], RandomBot):
                costs = {each.action: each.cost for each in bots[seat].rank(game, state, seat)}
                most = ROUNDING[type(bots[seat])]
                assert costs[action] < most, (game.dump_state(state), action, costs)
            state = game.apply(state, action)
        assert tuple(result.scores[number]) == game.outcome(state).scores
