"""A network in training, which learns from batches of positions by the Adam method."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from tabletop_rules.fast.qwixx.expert.network import F32, HEAD, INPUTS, UNITS, add_gradient, chance
from tabletop_rules.fast.qwixx.tables import Struct
from tabletop_rules.fast.runtime.compiled import Array, aligned_zeros, kernel, vectorized
from tabletop_rules.players.qwixx.expert.network import NARROW, WIDE, Inputs, shapes
from tabletop_rules.qwixx import Layout

_BATCH = 512
_PASSES = 3  # How often a position is learned, each time in a random one of its symmetries.
_WARM_UP = 200  # The steps that Adam needs to learn the size of each weight's gradient.


class Learner:
    """Holds a network, which starts at random.

    Attributes:
        first: The weights of the inputs.
        head: The other weights, as a record of `HEAD`.
    """

    def __init__(
        self, layout: Layout, players: Sequence[int], symmetries: Array, rng: np.random.Generator
    ) -> None:
        self._symmetries, self._rng, self._steps = symmetries, rng, 0
        parts = shapes(layout, players)
        count = sum(map(math.prod, parts.values()))
        self._weights, self.first, self.head = _blank_network(parts["first"], count)
        self._sums, self._first_sums, self._head_sums = _blank_network(parts["first"], count)
        self._means, self._squares = np.zeros((2, count), F32)
        row_starts = Inputs(layout).row_starts
        self.head["row_starts"][: len(row_starts)] = row_starts
        self.first[:] = rng.normal(0, 0.03, self.first.shape)
        self.head["lead"] = rng.normal(0, 0.3, WIDE)
        self.head["second"] = rng.normal(0, (2 / WIDE) ** 0.5, (NARROW, WIDE))
        self.head["last"] = rng.normal(0, (1 / NARROW) ** 0.5, NARROW)

    def learn(self, positions: Array, targets: Array, rate: float) -> None:
        """Bring the chances of some records of `INPUTS` closer to their targets."""
        for _ in range(_PASSES):
            # Positions of one game are much alike, so a batch must mix many games.
            order = self._rng.permutation(len(targets))
            symmetries = self._rng.integers(len(self._symmetries), size=len(targets))
            for start in range(0, len(order), _BATCH):
                batch = order[start : start + _BATCH]
                _add_gradients(
                    (self.first, self.head),
                    (self._first_sums, self._head_sums),
                    positions,
                    targets,
                    batch,
                    self._symmetries,
                    symmetries,
                )
                self._steps += 1
                step = F32(rate * min(self._steps / _WARM_UP, 1))
                _adam(self._weights, self._sums, self._means, self._squares, step)


def _blank_network(first_shape: tuple[int, int], count: int) -> tuple[Array, Array, Struct]:
    """Return a network's `count` weights in one row, and the same memory as `first` and `head`."""
    in_first = math.prod(first_shape)
    memory = aligned_zeros((in_first + HEAD.itemsize // 4,), F32)
    return memory[:count], memory[:in_first].reshape(first_shape), memory[in_first:].view(HEAD)[0]


@kernel
def _add_gradients(
    network: tuple[Array, Struct],
    sums: tuple[Array, Struct],
    positions: Array,
    targets: Array,
    batch: Array,
    symmetries: Array,
    symmetry_of: Array,
) -> None:
    """Sum the gradients of a batch. Each row of `symmetries` renumbers the inputs."""
    (first, head), (first_sums, head_sums) = network, sums
    spare_inputs, spare_units = np.empty(1, INPUTS), np.empty(1, UNITS)
    for number in batch:
        spare_inputs[0] = positions[number]
        inputs, units, symmetry = spare_inputs[0], spare_units[0], symmetry_of[number]
        for index in range(inputs.count):
            inputs.on[index] = symmetries[symmetry, inputs.on[index]]
        error = F32(targets[number] - chance(first, head, inputs, units))
        add_gradient(head, inputs, units, error, first_sums, head_sums)


@vectorized
def _adam(weights: Array, sums: Array, means: Array, squares: Array, step: Any) -> None:
    """Move each weight by its recent gradients over their usual size, and clear the sums."""
    # The tiny terms keep unused weights' entries from fading into subnormal floats, which are slow.
    for index in range(len(weights)):
        gradient = sums[index]
        mean = F32(0.9) * means[index] + F32(0.1) * gradient + F32(1e-20)
        square = F32(0.999) * squares[index] + F32(0.001) * gradient * gradient + F32(1e-12)
        weights[index] += step * mean / (math.sqrt(square) + F32(1e-3))
        means[index], squares[index], sums[index] = mean, square, 0
