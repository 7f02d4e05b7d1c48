"""Making batches, stepping them, and what their arrays should hold."""

import numpy as np

from tabletop_rules.core.learning import LearningProblem
from tabletop_rules.fast.batch.seat import SeatBatch


def random_ids(masks, rng):
    return (masks * (1 + rng.random(masks.shape))).argmax(axis=1)


def observed(game, state, seat):
    return np.array(game.observe(state, seat), np.float32)


def legal_ids(game, state):
    return sorted(map(game.encode_action, game.actions(state)))


def states_of(batch):
    return [batch.state(index) for index in range(batch.size)]


def played(batch, steps=60):
    rng, arrays = np.random.default_rng(1), []
    for _ in range(steps):
        arrays += batch.step(random_ids(batch.masks, rng))
        arrays += [batch.seats, batch.observations, batch.masks, batch.final_observations]
    return b"".join(array.tobytes() for array in arrays)


class PythonRandom:
    broken = False

    def choose(self, game, state, seat, rng):
        return None if self.broken else rng.choice(game.actions(state))


def seated(name, options, seat, bot, size=6, max_moves=1000, **arguments):
    problem = LearningProblem.from_arguments(name, options, max_moves, None)
    bots = {other: bot for other in range(problem.game.players) if other != seat}
    return problem.game, SeatBatch(problem, size, seat, bots, seed=1, **arguments)
