import attrs

from tabletop_rules import Event, IllegalActionError, InvalidStateError, Outcome, Traits
from tabletop_rules.authoring import Grid, Item, WithEncoding, WithEvents, WithPictures, WithStorage

WIDTH, HEIGHT = 7, 6


@attrs.frozen
class Rack:
    columns: tuple[tuple[int, ...], ...] = ((),) * WIDTH  # Each disc's seat, from the bottom.
    last: int = 0  # The column of the latest disc.

    def at(self, x, y):
        return self.columns[x][y] if 0 <= x < WIDTH and 0 <= y < len(self.columns[x]) else None


class FourInARow(WithStorage, WithEvents, WithPictures, WithEncoding):
    """Drop discs into columns. Four of yours in a line win."""

    players = 2
    all_actions = range(1, WIDTH + 1)
    traits = Traits(chance=False, zero_sum=True)

    def initial_state(self):
        return Rack()

    def whose_turn(self, rack):
        return sum(map(len, rack.columns)) % 2

    def legal_actions(self, rack, seat):
        return [x + 1 for x, discs in enumerate(rack.columns) if len(discs) < HEIGHT]

    def why_not(self, rack, seat, column):
        return IllegalActionError("column-full", f"Column {column} is full.", {"column": column})

    def next_state(self, rack, seat, column):
        columns = list(rack.columns)
        columns[column - 1] += (seat,)
        return Rack(tuple(columns), last=column - 1)

    def final_outcome(self, rack):
        x, y, mover = rack.last, len(rack.columns[rack.last]) - 1, 1 - self.whose_turn(rack)
        for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
            line = [rack.at(x + n * dx, y + n * dy) for n in range(-3, 4)]
            if any(line[start : start + 4] == [mover] * 4 for start in range(4)):
                return Outcome(winners=[mover], reason="line")
        return None if self.legal_actions(rack, mover) else Outcome(winners=[], reason="full")

    def check_state(self, rack):
        fits = all(len(discs) <= HEIGHT and {*discs} <= {0, 1} for discs in rack.columns)
        if not fits or len(rack.columns) != WIDTH or rack.last not in range(WIDTH):
            raise InvalidStateError(f"A rack has {WIDTH} columns of up to {HEIGHT} discs, 0 or 1.")

    def events_between(self, before, seat, column, after, viewer):
        yield Event("dropped", seat, {"column": column}, sentence=f"{{seat}} drops into {column}.")

    def pieces(self, rack, viewer):
        rows = [[Item(seat=rack.at(x, y)) for x in range(WIDTH)] for y in range(HEIGHT)]
        yield Grid(reversed(rows), columns=[Item(n, action=n) for n in self.all_actions])

    def observation(self, rack, seat):
        cells = [rack.at(x, y) for x in range(WIDTH) for y in range(HEIGHT)]
        return [cell == owner for owner in (seat, 1 - seat) for cell in cells]
