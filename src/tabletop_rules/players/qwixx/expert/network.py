"""A small neural network that estimates a seat's chance of winning Qwixx, in pure Python.

The inputs are one-hot. The first few encode the number of players and the `ending` option. The rest
form three equal blocks: one for the evaluated seat, one for its highest-scoring opponent, and one
shared by all other opponents. Within its block, each sheet activates one input per row, one for its
penalties, one for the turns until it rolls, and one for the evaluated seat's lead over it.
"""

import itertools
import math
import struct
from collections.abc import Sequence
from operator import mul

import attrs

from tabletop_rules.qwixx import Layout, Qwixx, QwixxState

MOST_SEATS = 8
LARGEST_LEAD = 24  # One-hot leads are clamped to this. A separate input has the unclamped lead.
LEAD_SCALE = 1 / 20

FIRST_ENDING = MOST_SEATS + 1  # Lower indices encode the number of players.
FIRST_BLOCK = FIRST_ENDING + 2
OWN, LEADER, OTHERS = range(3)

# Offsets within a block: of the turns until the sheet rolls, of a lead of 0, and of the penalties.
FIRST_WAIT = 0
LEVEL_LEAD = FIRST_WAIT + MOST_SEATS + LARGEST_LEAD
FIRST_PENALTIES = LEVEL_LEAD + LARGEST_LEAD + 1


class Inputs:
    """Assigns an index to each network input, for one layout.

    Attributes:
        row_starts: The offset of each row's inputs within a block, followed by the block's size.
    """

    def __init__(self, layout: Layout) -> None:
        self._lengths = [len(cells) for cells in layout.cells]
        sizes = [_row_input(length, 0) + 1 for length in self._lengths]
        first_row = FIRST_PENALTIES + layout.penalties
        self.row_starts = list(itertools.accumulate(sizes, initial=first_row))

    def count(self, players: Sequence[int]) -> int:
        """Return the number of inputs that a network needs to support these player counts."""
        return self.start_of(min(max(players), OTHERS + 1))

    def start_of(self, block: int) -> int:
        """Return the index of a block's first input."""
        return FIRST_BLOCK + block * self.row_starts[-1]

    def of(self, game: Qwixx, state: QwixxState, seat: int) -> tuple[list[int], float]:
        """Return the active inputs' indices, and `seat`'s scaled lead over its best opponent.

        `state` must be at the start of a turn, before the roll.
        """
        sheets, players = state.sheets, game.players
        scores = [sheet.score for sheet in sheets]
        from_seat = [(seat + step) % players for step in range(players)]
        leader = max(from_seat[1:], key=scores.__getitem__)
        inputs = [players, FIRST_ENDING + (game.ending == "immediate")]
        for each in from_seat:
            start = self.start_of(OWN if each == seat else LEADER if each == leader else OTHERS)
            sheet = sheets[each]
            lead = max(-LARGEST_LEAD, min(scores[seat] - scores[each], LARGEST_LEAD))
            inputs.append(start + FIRST_WAIT + (each - state.active) % players)
            inputs.append(start + LEVEL_LEAD + lead)
            inputs.append(start + FIRST_PENALTIES + sheet.penalties)
            for row, length in enumerate(self._lengths):
                open_cells = len(sheet.open_cells(row))
                # A closed row matters only through the score.
                crosses = sheet.crosses(row) if open_cells else 0
                within_row = _row_input(length - open_cells, crosses)
                inputs.append(start + self.row_starts[row] + within_row)
        return inputs, (scores[seat] - scores[leader]) * LEAD_SCALE


def _row_input(next_column: int, crosses: int) -> int:
    """Return a unique index for a row's state. `crosses` is at most `next_column`."""
    return next_column * (next_column + 1) // 2 + crosses


WIDE, NARROW = 192, 16  # The sizes of the two hidden layers.
ROUNDING = 0.25  # Smooths the ReLU at 0. A sharp corner adds noise that flips close decisions.


@attrs.frozen(repr=False)
class Network:
    """The trained weights of a network. They cover both values of the game's `ending` option.

    Attributes:
        layout: The layout that the network was trained for.
        players: The player counts that the network was trained for.
        weights: Little-endian 16-bit floats, in the order of `shapes`.
    """

    layout: Layout
    players: tuple[int, ...]
    weights: bytes


def shapes(layout: Layout, players: Sequence[int]) -> dict[str, tuple[int, int]]:
    """Return the `(rows, columns)` of each weight matrix, in storage order."""
    return {
        "first": (Inputs(layout).count(players), WIDE),
        "lead": (1, WIDE),
        "second": (NARROW, WIDE),
        "second_bias": (1, NARROW),
        "last": (1, NARROW),
        "last_bias": (1, 1),
    }


class Estimator:
    """Runs a `Network`, whose weights it unpacks once into Python floats."""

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
        """Return `seat`'s win probability at the start of a turn. Tied winners split the win."""
        inputs, lead = self._inputs.of(game, state, seat)
        rows = [self._first[each] for each in inputs]
        rows.append(tuple(lead * weight for weight in self._lead))
        wide = [_smooth_relu(total) for total in map(sum, zip(*rows, strict=True))]
        narrow = [
            _smooth_relu(bias + sum(map(mul, weights, wide)))
            for weights, bias in zip(self._second, self._second_bias, strict=True)
        ]
        log_odds = self._last_bias + sum(map(mul, self._last, narrow))
        return 1 / (1 + math.exp(min(-log_odds, 700)))  # Clamped to avoid overflow.


def _smooth_relu(total: float) -> float:
    """The activation function: a smooth approximation of `max(total, 0)`."""
    return (total + math.sqrt(total * total + ROUNDING)) / 2
