"""Turns an expert's network into arrays for compiled code, and back."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tabletop_rules.fast.qwixx.expert.network import HEAD
from tabletop_rules.fast.qwixx.tables import Struct
from tabletop_rules.fast.runtime.compiled import Array, aligned_zeros
from tabletop_rules.players.qwixx.expert.inputs import Inputs
from tabletop_rules.players.qwixx.expert.network import Network, shapes
from tabletop_rules.qwixx import Layout, Qwixx

_STORED = np.dtype("<f2")


class Experts(NamedTuple):
    """The networks at one table, by seat. Those of other bots' seats are blank."""

    firsts: Array
    heads: Array  # Of HEAD.


def _blank_head(layout: Layout) -> Struct:
    """Return a record of `HEAD` in which all weights are 0."""
    head, row_starts = aligned_zeros((1,), HEAD)[0], Inputs(layout).row_starts
    head["row_starts"][: len(row_starts)] = row_starts
    return head


def experts_of(game: Qwixx, networks: Mapping[int, Network]) -> Experts:
    """Return the networks of some seats as arrays."""
    inputs, units = shapes(game.layout, [game.players])["first"]
    firsts = aligned_zeros((game.players, inputs, units), np.float32)
    heads = np.array([_blank_head(game.layout)] * game.players)
    for seat, network in networks.items():
        weights = np.frombuffer(network.weights, _STORED)
        for name, shape in shapes(network.layout, network.players).items():
            part, weights = np.split(weights, [math.prod(shape)])
            if name == "first":
                firsts[seat] = part.reshape(shape)[:inputs]
            else:
                heads[name][seat] = part.reshape(HEAD[name].shape)
    return Experts(firsts, heads)


def network_of(layout: Layout, players: Sequence[int], first: Array, head: Struct) -> Network:
    """Return a network from its arrays."""
    parts = [first if name == "first" else head[name] for name in shapes(layout, players)]
    weights = b"".join(np.asarray(part, _STORED).tobytes() for part in parts)
    return Network(layout, tuple(players), weights)
