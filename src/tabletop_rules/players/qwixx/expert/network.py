"""A small network that gives a seat's chance of winning Qwixx, and its inputs, in plain Python.

There is an input for each number of players and each ending. The rest come in three equal blocks:
for the seat that is judged, for its leading rival, and for all other rivals together. In its
block, a sheet turns on one input for each row, one for its penalties, one for how soon it rolls,
and one for how far the judged seat leads it.
"""

import itertools
import math
import struct
from collections.abc import Sequence
from operator import mul

import attrs

from tabletop_rules.qwixx import Layout, Qwixx, QwixxState

MOST_SEATS = 8
LARGEST_LEAD = 24  # Larger leads share an input. The network also gets the lead as a number.
LEAD_SCALE = 1 / 20

FIRST_ENDING = MOST_SEATS + 1  # The inputs before it are the numbers of players.
FIRST_BLOCK = FIRST_ENDING + 2
OWN, LEADER, OTHERS = range(3)

# Where things begin within a block.
FIRST_WAIT = 0
LEVEL_LEAD = FIRST_WAIT + MOST_SEATS + LARGEST_LEAD
FIRST_PENALTIES = LEVEL_LEAD + LARGEST_LEAD + 1


class Inputs:
    """Numbers the inputs for one layout.

    Attributes:
        row_starts: Where each row's inputs begin within a block, and then the block's size.
    """

    def __init__(self, layout: Layout) -> None:
        self._lengths = [len(cells) for cells in layout.cells]
        sizes = [_row_input(length, 0) + 1 for length in self._lengths]
        first_row = FIRST_PENALTIES + layout.penalties
        self.row_starts = list(itertools.accumulate(sizes, initial=first_row))

    def count(self, players: Sequence[int]) -> int:
        """Return how many inputs a network needs for tables of these sizes."""
        return self.start_of(min(max(players), OTHERS + 1))

    def start_of(self, block: int) -> int:
        """Return a block's first input."""
        return FIRST_BLOCK + block * self.row_starts[-1]

    def of(self, game: Qwixx, state: QwixxState, seat: int) -> tuple[list[int], float]:
        """Return the inputs that are on before a roll, and the scaled lead over the leader."""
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
    """Give each state of a row a number. A row has at most `next_column` crosses."""
    return next_column * (next_column + 1) // 2 + crosses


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
