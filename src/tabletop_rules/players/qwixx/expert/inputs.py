"""A position of Qwixx as the expert's network sees it: a list of the inputs that are on.

There is an input for each number of players and each ending. The rest come in three equal blocks:
for the seat that is judged, for its leading rival, and for all other rivals together. In its
block, a sheet turns on one input for each row, one for its penalties, one for how soon it rolls,
and one for how far the judged seat leads it.
"""

import itertools
from collections.abc import Sequence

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
