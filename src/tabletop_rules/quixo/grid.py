"""The geometry of a square board, as bitboards. Bit 0 is a1 and bit 1 is b1."""

import functools
from collections.abc import Iterable

import attrs

from tabletop_rules._support.wording import brief
from tabletop_rules.errors import NotationError


def bitboard(cells: Iterable[int]) -> int:
    """Return the bitboard of some cells."""
    return sum(1 << cell for cell in cells)


@attrs.frozen
class Slide:
    """What a move does to the board, whoever makes it.

    The cubes on `slid` each move by `step` cells, which fills `take` and frees `put`.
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
        self.everything = bitboard(range(self.area))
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
        """Return the cells at which a cube taken from the ring may go back in."""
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
        """Return the bit of a cell that a user names."""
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
