"""Lookup tables that are precomputed for each board size and seating.

A bitboard is an integer with one bit per cell. The whole board is one integer, `cubes`, made of
several bitboards (called planes) concatenated. Each plane holds the cubes of a group of seats.
Each team has a plane, used to find lines. Each seat has a plane of the cubes that it may not take.
A move shifts all planes at once. With two players these groups coincide, leaving just X and O.
"""

import dataclasses
import functools
from collections.abc import Iterable
from typing import Any

import attrs

from tabletop_rules._support.wording import brief
from tabletop_rules.core.passing import PASS, Pass
from tabletop_rules.errors import NotationError
from tabletop_rules.quixo.actions import Move
from tabletop_rules.quixo.seating import Seating


def bitboard(cells: Iterable[int]) -> int:
    """Return an integer with a bit set for each index in `cells`."""
    return sum(1 << cell for cell in cells)


@attrs.frozen
class Slide:
    """The geometry of a move, which is the same for every seat.

    `take` and `put` are cell indexes. Each cube in the bitboard `slid` has `step` added to its
    index, which fills `take` and frees `put`.
    """

    take: int
    put: int
    slid: int
    step: int


class Grid:
    """The cells, lines and slides of one board size."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.area = size * size
        self.all_cells = bitboard(range(self.area))
        self.names = tuple(
            f"{file}{rank + 1}" for rank in range(size) for file in "abcdefgh"[:size]
        )
        self.cells = {name: cell for cell, name in enumerate(self.names)}
        self.name_set = functools.lru_cache(maxsize=1024)(self._name_set)
        self.rows = tuple(range(start, start + size) for start in range(0, self.area, size))
        self.reading_order = tuple(cell for row in reversed(self.rows) for cell in row)
        columns = [range(start, self.area, size) for start in range(size)]
        diagonals = [range(0, self.area, size + 1), range(size - 1, self.area - 1, size - 1)]
        self.lines = tuple(map(bitboard, (*self.rows, *columns, *diagonals)))
        self.ring = tuple(sorted({*self.rows[0], *self.rows[-1], *columns[0], *columns[-1]}))
        self.slides = tuple(self._slide(take, put) for take in self.ring for put in self.ends(take))

    def ends(self, take: int) -> list[int]:
        """Return the cells at which a cube from the edge cell `take` may be pushed back in."""
        row, column = divmod(take, self.size)
        ends = {self.rows[row][0], self.rows[row][-1], column, self.rows[-1][column]}
        return sorted(ends - {take})

    def _slide(self, take: int, put: int) -> Slide:
        stride = 1 if take // self.size == put // self.size else self.size
        step = stride if take > put else -stride
        return Slide(take, put, bitboard(range(put, take, step)), step)

    def _name_set(self, cells: int) -> frozenset[str]:
        return frozenset(self.named(cells))

    def cell(self, name: object) -> int:
        """Return the index of the cell called `name`. Raise `NotationError` if there is none."""
        if not isinstance(name, str) or name not in self.cells:
            last = self.names[-1]
            raise NotationError(
                f"{brief(name)} is not a cell; they run from a1 to {last}.",
                code="unknown-cell",
                details={"cell": str(name), "last": last},
            )
        return self.cells[name]

    def named(self, cells: int) -> tuple[str, ...]:
        """Return the names of a bitboard's cells."""
        return tuple(name for cell, name in enumerate(self.names) if cells >> cell & 1)


grid_of = functools.cache(Grid)


BLANK = "."
_ARC_CELLS = 8  # Edge cells per move table (see `Tables._arcs`), so each has at most 256 entries.


@attrs.frozen
class Push:
    """One seat's move, precomputed as bit masks and shifts that apply to all planes of `cubes`."""

    barred: int  # The move is illegal if `cubes` has this bit.
    kept: int
    slid: int
    up: int
    down: int
    put: int
    lines: tuple[int, ...]  # The only lines that the move can complete.
    lines_not_crossing: tuple[int, ...]  # `lines` without those perpendicular to the move.
    starts: int  # The first cell of each perpendicular line.
    to_middle: int  # The shift from such a line's first cell to its middle cell.
    to_end: int  # The shift from its first cell to its last.

    def applied_to(self, cubes: int) -> int:
        """Return the cubes after the move."""
        return cubes & self.kept | self.put | (cubes & self.slid) << self.up >> self.down

    def makes_a_line(self, cubes_after: int) -> bool:
        """Return whether the move has completed a line of any symbol."""
        return not all(map((~cubes_after).__and__, self.lines))


# Not an attrs class, because `attrs.asdict` on a state would follow the `following` cycle forever.
@dataclasses.dataclass(eq=False, slots=True)
class SeatToMove:
    """The seat to move, with its precomputed moves and a link to the following turn."""

    tables: "Tables"
    seat: int
    blank_turns: int  # Turns remaining in a first round in which only blanks may be taken.
    pushes: dict[str, Push]
    arcs: tuple[tuple[int, dict[int, tuple[Move, ...]]], ...]
    following: "SeatToMove" = dataclasses.field(init=False, repr=False)  # Set by `Tables`.

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, SeatToMove) and self.key() == other.key())

    def __hash__(self) -> int:
        return self.seat

    def __reduce__(self) -> tuple[Any, ...]:
        return _turn, self.key()

    def key(self) -> tuple[int, Seating, int, int]:
        """Return the values that identify this turn, for equality and pickling."""
        return self.tables.grid.size, self.tables.seating, self.seat, self.blank_turns


def _turn(size: int, seating: Seating, seat: int, blank_turns: int) -> SeatToMove:
    return tables_of(size, seating).turns[blank_turns][seat]


class Tables:
    """The precomputed bit layout, moves and turn order for one board size and seating."""

    def __init__(self, size: int, seating: Seating) -> None:
        self.grid = grid_of(size)
        self.seating = seating
        self.players = len(seating.symbols)
        self.has_partners = len(set(seating.symbols)) < self.players
        seats = range(self.players)
        # The character for each seat's cubes in a board's text.
        self.marks = "".join(map(str, seats)) if self.has_partners else seating.symbols

        everyone = frozenset(seats)
        self.teams = tuple(map(seating.team, seats))
        self.opponents = tuple(tuple(sorted(everyone.difference(team))) for team in self.teams)
        teams = list(map(frozenset, self.teams))
        others = [everyone - {seat} for seat in seats]
        groups = dict.fromkeys([*teams, *others, *[everyone] * seating.blank_first_round])
        shifts = {group: plane * self.grid.area for plane, group in enumerate(groups)}
        self.team_shifts = tuple(shifts[team] for team in teams)
        self._seat_shifts = [(shifts[teams[seat]], shifts[others[seat]]) for seat in seats]
        self._every_plane = bitboard(shifts.values())
        self._cube_on_a1 = [bitboard(shifts[g] for g in groups if seat in g) for seat in seats]

        directions = (False, True) if self.has_partners else (False,)
        names = self.grid.names
        self.slides = {
            Move(names[slide.take], names[slide.put], partner): slide
            for partner in directions
            for slide in self.grid.slides
        }
        self.actions: tuple[Move | Pass, ...] = (*self.slides, PASS)
        self.action_ids = {str(action): index for index, action in enumerate(self.actions)}

        arcs = functools.cache(self._arcs)
        pushes = functools.cache(self._pushes)

        def turn(seat: int, blank_turns: int) -> SeatToMove:
            shift = shifts[everyone if blank_turns else others[seat]]
            alone = seating.partner(seat) is None
            return SeatToMove(self, seat, blank_turns, pushes(seat, shift), arcs(alone, shift))

        self.first_round = self.players if seating.blank_first_round else 0
        self.turns = [[turn(seat, left) for seat in seats] for left in range(self.first_round + 1)]
        for left, turns in enumerate(self.turns):
            for seat in seats:
                turns[seat].following = self.turns[max(left - 1, 0)][(seat + 1) % self.players]

    def __reduce__(self) -> tuple[Any, ...]:
        return tables_of, (self.grid.size, self.seating)

    def _pushes(self, seat: int, barred_shift: int) -> dict[str, Push]:
        partner = self.seating.partner(seat)
        return {
            str(move): self._push(slide, owner, barred_shift)
            for move, slide in self.slides.items()
            if (owner := partner if move.partner else seat) is not None
        }

    def _push(self, slide: Slide, owner: int, barred_shift: int) -> Push:
        changed, size = slide.slid | 1 << slide.take, self.grid.size
        lines = tuple(
            line << shift
            for shift in set(self.team_shifts)
            for line in self.grid.lines
            if line & changed and (shift == self.team_shifts[owner] or not line >> slide.put & 1)
        )
        # `stride` is the index step within a line perpendicular to the move: `size` for a column.
        stride = size if abs(slide.step) == 1 else 1
        shape = bitboard(range(0, size * stride, stride))
        crossing = [line for line in lines if line // (line & -line) == shape]
        return Push(
            barred=1 << slide.take << barred_shift,
            kept=(self.grid.all_cells & ~changed) * self._every_plane,
            slid=slide.slid * self._every_plane,
            up=max(slide.step, 0),
            down=max(-slide.step, 0),
            put=self._cube_on_a1[owner] << slide.put,
            lines=lines,
            lines_not_crossing=tuple(line for line in lines if line not in crossing),
            starts=sum(line & -line for line in crossing),
            to_middle=size // 2 * stride,
            to_end=(size - 1) * stride,
        )

    def _arcs(
        self, alone: bool, barred_shift: int
    ) -> tuple[tuple[int, dict[int, tuple[Move, ...]]], ...]:
        """Split the edge cells into groups (arcs), and return a `(mask, table)` pair for each.

        `table[cubes & mask]` holds the legal moves that take a cube from that arc.
        """
        arcs = []
        for start in range(0, len(self.grid.ring), _ARC_CELLS):
            cells = self.grid.ring[start : start + _ARC_CELLS]
            table: dict[int, tuple[Move, ...]] = {0: ()}
            for cell in cells:
                moves = tuple(
                    move
                    for move, slide in self.slides.items()
                    if slide.take == cell and not (alone and move.partner)
                )
                table = {barred: earlier + moves for barred, earlier in table.items()} | {
                    barred | 1 << cell << barred_shift: earlier for barred, earlier in table.items()
                }
            arcs.append((bitboard(cells) << barred_shift, table))
        return tuple(arcs)

    def pack(self, owned: Iterable[int]) -> int:
        """Combine one bitboard per seat into the integer `cubes`. The inverse of `unpack`."""
        return sum(cells * cube for cells, cube in zip(owned, self._cube_on_a1, strict=True))

    def team_cubes(self, cubes: int, seat: int) -> int:
        """Return the bitboard of the cubes that show a seat's symbol."""
        return cubes >> self.team_shifts[seat] & self.grid.all_cells

    def symbol_counts(self, cubes: int) -> list[int]:
        """Return, for each seat, how many cubes show its symbol."""
        return [self.team_cubes(cubes, seat).bit_count() for seat in range(self.players)]

    def unpack(self, cubes: int) -> tuple[int, ...]:
        """Return a bitboard of each seat's own cubes."""
        board = self.grid.all_cells
        owned: tuple[int, ...] = ()
        for team, others in self._seat_shifts:
            owned += (cubes >> team & ~(cubes >> others) & board,)
        return owned

    def owner(self, cubes: int, cell: str) -> int | None:
        """Return the seat whose cube is on a cell, or `None` for a blank."""
        bit = 1 << self.grid.cell(cell)
        return next((seat for seat, own in enumerate(self.unpack(cubes)) if own & bit), None)

    def with_cube(self, cubes: int, cell: int, seat: int | None) -> int:
        """Return `cubes` with a seat's cube on a cell, or with a blank there."""
        blanked = cubes & ~(self._every_plane << cell)
        return blanked if seat is None else blanked | self._cube_on_a1[seat] << cell

    def owners(self, cubes: int) -> list[int | None]:
        """Return, for each cell, the seat whose cube is there or `None`."""
        owners: list[int | None] = [None] * self.grid.area
        for seat, cells in enumerate(self.unpack(cubes)):
            for cell in range(cells.bit_length()):
                if cells >> cell & 1:
                    owners[cell] = seat
        return owners

    def board(self, cubes: int) -> tuple[str, ...]:
        """Return the rows as text, top first."""
        marks = [BLANK if seat is None else self.marks[seat] for seat in self.owners(cubes)]
        return tuple("".join(marks[cell] for cell in row) for row in reversed(self.grid.rows))

    def has_line(self, cubes: int, seat: int) -> bool:
        """Return whether a seat's symbol fills any line."""
        gaps = ~(cubes >> self.team_shifts[seat]) & self.grid.all_cells
        return not all(map(gaps.__and__, self.grid.lines))

    def lines(self, cubes: int, seat: int) -> list[int]:
        """Return the full lines of a seat's symbol."""
        shown = self.team_cubes(cubes, seat)
        return [line for line in self.grid.lines if shown & line == line]


@functools.lru_cache(maxsize=32)
def tables_of(size: int, seating: Seating) -> Tables:
    """Return the cached `Tables` for a size and seating. All such games share them."""
    return Tables(size, seating)
