"""A small network that gives a seat's chance of winning Qwixx, in plain Python."""

import itertools
import math
import struct
from collections.abc import Sequence
from operator import mul

import attrs

from tabletop_rules.players.qwixx.expert.inputs import Inputs
from tabletop_rules.qwixx import Layout, Qwixx, QwixxState

WIDE, NARROW = 192, 16  # The units of the two hidden layers.
ROUNDING = 0.25  # Smooths each unit's bend at 0. Sharp bends add noise that sways close choices.


@attrs.frozen(repr=False)
class Network:
    """The weights for one layout and some numbers of players, under both endings.

    Attributes:
        layout: The sheet that it knows.
        players: The sizes of table that it knows.
        weights: Little-endian 16-bit floats, in the order of `shapes`.
    """

    layout: Layout
    players: tuple[int, ...]
    weights: bytes


def shapes(layout: Layout, players: Sequence[int]) -> dict[str, tuple[int, int]]:
    """Return the rows and columns of each part of a network's weights."""
    return {
        "first": (Inputs(layout).count(players), WIDE),
        "lead": (1, WIDE),
        "second": (NARROW, WIDE),
        "second_bias": (1, NARROW),
        "last": (1, NARROW),
        "last_bias": (1, 1),
    }


class Estimator:
    """A network, unpacked for use."""

    def __init__(self, network: Network) -> None:
        numbers = iter(struct.unpack(f"<{len(network.weights) // 2}e", network.weights))
        parts = {
            name: [tuple(itertools.islice(numbers, columns)) for _ in range(rows)]
            for name, (rows, columns) in shapes(network.layout, network.players).items()
        }
        self._inputs = Inputs(network.layout)
        self._first, self._second = parts["first"], parts["second"]
        self._lead, self._second_bias = parts["lead"][0], parts["second_bias"][0]
        self._last, self._last_bias = parts["last"][0], parts["last_bias"][0][0]

    def chance(self, game: Qwixx, state: QwixxState, seat: int) -> float:
        """Return a seat's chance of winning as a turn starts. A tie is a share of a win."""
        inputs, lead = self._inputs.of(game, state, seat)
        rows = [self._first[each] for each in inputs]
        rows.append(tuple(lead * weight for weight in self._lead))
        wide = [_output(total) for total in map(sum, zip(*rows, strict=True))]
        narrow = [
            _output(bias + sum(map(mul, weights, wide)))
            for weights, bias in zip(self._second, self._second_bias, strict=True)
        ]
        log_odds = self._last_bias + sum(map(mul, self._last, narrow))
        return 1 / (1 + math.exp(min(-log_odds, 700)))  # More would overflow.


def _output(total: float) -> float:
    """Return what a unit gives: about its total if that is above 0, and otherwise about 0."""
    return (total + math.sqrt(total * total + ROUNDING)) / 2
