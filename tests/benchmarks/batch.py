"""Batch.step, with observations and masks, against Connect Four in pgx. It needs `pgx`."""

import time
from functools import partial

import jax
import numpy as np
import pgx
from pgx.experimental import auto_reset

from tabletop_rules import fast
from tests.benchmarks.timing import compare

GAMES = 4096
STEPS = 60


class Ours:
    def __init__(self, name):
        self.batch = fast.Batch(name, GAMES, seed=1)
        assert self.batch.compiled

    def prepare(self, rng):
        return partial(self.step, random_ids(self.batch.masks, rng))

    def step(self, ids):
        self.batch.step(ids)
        return self.batch.observations, self.batch.masks


class ConnectFour:
    def __init__(self):
        env = pgx.make("connect_four")
        self.key = jax.random.PRNGKey(1)
        self.state = jax.jit(jax.vmap(env.init))(jax.random.split(self.key, GAMES))
        self.step_all = jax.jit(jax.vmap(auto_reset(env.step, env.init)))

    def prepare(self, rng):
        ids = random_ids(np.asarray(self.state.legal_action_mask), rng).astype(np.int32)
        self.key, key = jax.random.split(self.key)
        ready = jax.block_until_ready((jax.device_put(ids), jax.random.split(key, GAMES)))
        return partial(self.step, *ready)

    def step(self, ids, keys):
        self.state = jax.block_until_ready(self.step_all(self.state, ids, keys))


def random_ids(masks, rng):
    return (masks * (1 + rng.random(masks.shape, np.float32))).argmax(axis=1)


def rate(games, rng):
    """Return steps per CPU second. Actions, and pgx's keys, are made off the clock."""
    seconds = 0.0
    for _ in range(STEPS):
        step = games.prepare(rng)
        start = time.process_time()
        step()
        seconds += time.process_time() - start
    return GAMES * STEPS / seconds


if __name__ == "__main__":
    rng = np.random.default_rng(1)
    theirs = partial(rate, ConnectFour(), rng)
    for name in ("quixo", "qwixx"):
        ours = partial(rate, Ours(name), rng)
        compare(f"{name} / connect_four", ours, theirs, "steps per CPU second")
