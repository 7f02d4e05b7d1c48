"""Our PettingZoo environments against PettingZoo's own connect_four, which needs pygame-ce."""

import random

import pettingzoo

from tabletop_rules.adapters import pettingzoo_env
from tests.benchmarks.timing import compare, rate


def stepping(env):
    choice = random.Random(1).choice
    env.reset(seed=1)

    def play():
        steps = 0
        env.reset()
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(choice(observation["action_mask"].nonzero()[0]))
                steps += 1
        return steps

    return lambda: rate(play)


if __name__ == "__main__":
    peer = stepping(pettingzoo.make("aec", "classic/connect_four-v3"))
    for name in ("quixo", "qwixx"):
        ours = stepping(pettingzoo_env(name))
        compare(f"{name} / connect_four", ours, peer, "steps per CPU second")
