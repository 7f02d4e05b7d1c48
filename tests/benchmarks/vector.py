"""`vector_env` against Gymnasium's SyncVectorEnv of 64 `gymnasium_env`s, with random opponents."""

import functools
import time

import numpy as np
from gymnasium.vector import SyncVectorEnv

from tabletop_rules.adapters import gymnasium_env, vector_env
from tests.benchmarks.timing import compare

SECONDS = 0.25


def stepping(env):
    """Return a function that measures `step` alone, with the actions chosen off the clock."""
    rng = np.random.default_rng(1)
    _, info = env.reset(seed=1)

    def steps_a_second():
        nonlocal info
        steps, spent = 0, 0
        while spent < SECONDS:
            masks = info["action_mask"]
            actions = (rng.random(masks.shape, np.float32) + masks).argmax(axis=1)
            start = time.process_time()
            *_, info = env.step(actions)
            spent += time.process_time() - start
            steps += env.num_envs
        return steps / spent

    return steps_a_second


if __name__ == "__main__":
    for name in ("quixo", "qwixx"):
        peer = stepping(SyncVectorEnv([functools.partial(gymnasium_env, name)] * 64))
        for size in (64, 4096):
            ours = stepping(vector_env(name, num_envs=size))
            compare(f"{name}, {size} games / SyncVectorEnv", ours, peer, "steps per CPU second")
