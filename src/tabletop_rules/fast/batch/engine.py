"""What a batch asks of the engine that holds its games."""

from typing import Any, NamedTuple, Protocol

import numpy as np

from tabletop_rules.fast.runtime.compiled import Array, first_counter, kernel
from tabletop_rules.fast.runtime.supported import Lineup
from tabletop_rules.fast.runtime.work import shares

# How a step left a game.
GOES_ON, TERMINATED, TRUNCATED = range(3)
NO_ACTION = -1  # An id that leaves its game as it is.
OWN_SEAT = -1  # As an observer: the seat that is to act, or at the end the one that just acted.
GAMES_IN_A_CALL = 50_000  # Few enough for Ctrl-C to be noticed at once.


class Decisions(NamedTuple):
    """What each game is waiting for. An engine fills every row that it is asked for."""

    seats: Array  # The seat to act.
    observations: Array
    masks: Array  # Of the seat to act, whoever observes.


class Results(NamedTuple):
    """How a step left each game. They start as zeros, and an engine fills only games that end."""

    ended: Array  # GOES_ON, TERMINATED or TRUNCATED.
    winners: Array
    scores: Array
    observations: Array


class Engine(Protocol):
    """Many games, each at a decision, and each with its own stream of random numbers.

    Arrays have a row for each game. A call touches only the games and rows from `first` up to
    `stop`, so threads can share the work.

    Attributes:
        game_bytes: The least memory that each game fills.
    """

    game_bytes: int

    def begin(self, size: int, key: Any, /) -> None:
        """Make the games. This comes before any other call."""

    def observe(self, first: int, stop: int, decisions: Decisions, observer: int, /) -> None:
        """Fill in each game's decision."""

    def step(self, first: int, stop: int, ids: Array, results: Results, observer: int, /) -> None:
        """Play ids that are legal or NO_ACTION, roll any dice, and restart the games that end."""

    def restart(self, first: int, stop: int, chosen: Array, /) -> None:
        """Begin anew each game for which `chosen` is true. Its random stream carries on."""

    def state(self, index: int, /) -> Any:
        """Return one game as a checked state."""

    def final_state(self, index: int, /) -> Any:
        """Return the checked state in which a step last ended one game."""


class CompiledEngine(Engine, Protocol):
    """An engine whose calls release the GIL, and which has bots of its own."""

    def choose(self, first: int, stop: int, lineup: Lineup, ids: Array, /) -> None:
        """Fill in an id for each game whose seat to act has a bot."""


@kernel
def _seed(counters: Array, first: int, stop: int, key: Any) -> None:
    for index in range(first, stop):
        counters[index] = first_counter(key, index)


def first_counters(size: int, key: Any) -> Array:
    """Return the counter at which each game's random stream begins."""
    counters = np.empty(size, np.uint64)
    for first, stop in shares(0, size, GAMES_IN_A_CALL):
        _seed(counters, first, stop, key)
    return counters
