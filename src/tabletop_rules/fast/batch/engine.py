"""What a batch asks of the engine that holds its games."""

from typing import Any, Protocol

from tabletop_rules.fast.runtime.compiled import Array

# How a step left a game.
GOES_ON, TERMINATED, TRUNCATED = range(3)
NO_ACTION = -1  # An id that leaves its game as it is.
OWN_SEAT = -1  # As an observer: the seat that is to act, or at the end the one that just acted.
GAMES_IN_A_CALL = 50_000  # Few enough for Ctrl-C to be noticed at once.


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

    def observe(
        self,
        first: int,
        stop: int,
        seats: Array,
        observations: Array,
        masks: Array,
        observer: int = OWN_SEAT,
        /,
    ) -> None:
        """Fill arrays that arrive uninitialized. Seats and masks are those of the seat to act."""

    def step(
        self,
        first: int,
        stop: int,
        action_ids: Array,
        ended: Array,
        winners: Array,
        scores: Array,
        final_observations: Array,
        observer: int = OWN_SEAT,
        /,
    ) -> None:
        """Play ids that are legal or NO_ACTION, roll any dice, and restart the games that end.

        The other arrays arrive zeroed, and only the rows of games that ended are filled.
        """

    def restart(self, first: int, stop: int, chosen: Array, /) -> None:
        """Begin anew each game for which `chosen` is true. Its random stream carries on."""

    def state(self, index: int, /) -> Any:
        """Return one game as a checked state."""

    def final_state(self, index: int, /) -> Any:
        """Return the checked state in which a step last ended one game."""


class CompiledEngine(Engine, Protocol):
    """An engine whose calls release the GIL, and which has bots of its own."""

    def choose(
        self, first: int, stop: int, bot_kinds: Array, bot_weights: Array, action_ids: Array, /
    ) -> None:
        """Fill in an id for each game whose seat to act has a bot. `lineup_of` gives the bots."""
