"""The rolls of the dice."""

import functools
import itertools
import operator
import random
from collections.abc import Iterator, Sequence
from typing import Any, overload

import attrs

from tabletop_rules._support.validation import require_rng, whole_number
from tabletop_rules._support.wording import brief, listing
from tabletop_rules.qwixx.model.actions import COLORS, Roll

MAX_PLAYERS = 5


@attrs.frozen
class Rolls(Sequence[Roll]):
    """Every roll of the dice in play, made on demand. The first white die changes slowest."""

    sides: int
    colors: str
    # A table for each two dice stays small, where one for all six would not.
    _faces: tuple[Sequence[int | None], ...] = attrs.field(init=False, eq=False, repr=False)
    _pairs: tuple[tuple[Any, ...], ...] = attrs.field(init=False, eq=False, repr=False)
    _count: int = attrs.field(init=False, eq=False, repr=False)

    @_faces.default
    def _list_faces(self) -> tuple[Sequence[int | None], ...]:
        faces = tuple(range(1, self.sides + 1))
        return faces, *(faces if color in self.colors else (None,) for color in COLORS)

    @_pairs.default
    def _list_pairs(self) -> tuple[tuple[Any, ...], ...]:
        white, red, yellow, green, blue = self._faces
        pairs = ((white, white), (red, yellow), (green, blue))
        return tuple(tuple(itertools.product(*pair)) for pair in pairs)

    @_count.default
    def _multiply(self) -> int:
        return int(self.sides ** (2 + len(self.colors)))

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, index: int) -> Roll: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Roll]: ...
    def __getitem__(self, index: int | slice) -> Roll | Sequence[Roll]:
        if isinstance(index, slice):
            return [self[each] for each in range(self._count)[index]]
        whites, red_yellow, green_blue = self._pairs
        # Floor division keeps a negative index negative, and one out of range out of range.
        rest, last = divmod(operator.index(index), len(green_blue))
        first, middle = divmod(rest, len(red_yellow))
        (red, yellow), (green, blue) = red_yellow[middle], green_blue[last]
        return Roll(whites[first], red, yellow, green, blue)

    def __iter__(self) -> Iterator[Roll]:
        for white, red_yellow, green_blue in itertools.product(*self._pairs):
            yield Roll(white, *red_yellow, *green_blue)

    def __contains__(self, roll: object) -> bool:
        if type(roll) is not Roll or type(roll.white) is not tuple or len(roll.white) != 2:
            return False
        first, second = roll.white
        red, yellow, green, blue = roll.red, roll.yellow, roll.green, roll.blue
        for face in (first, second, red, yellow, green, blue):
            if type(face) is not int and face is not None:
                return False
        whites, reds, yellows, greens, blues = self._faces
        return (
            first in whites
            and second in whites
            and red in reds
            and yellow in yellows
            and green in greens
            and blue in blues
        )

    def why_not(self, roll: Roll) -> str:
        """Say what is wrong with a well-typed roll that is not among these."""
        if len(roll.white) != 2:
            return f"A roll has 2 white dice, not {len(roll.white)}."
        if missing := [COLORS[color] for color in self.colors if color not in roll.colored]:
            return f"The roll lacks {listing(missing, 'and')}; roll every die in play."
        if removed := [COLORS[color] for color in roll.colored if color not in self.colors]:
            return f"The {removed[0]} die is out of play; leave it out of the roll."
        face = next(f for f in (*roll.white, *roll.colored.values()) if f not in self._faces[0])
        return f"No die shows {brief(face)}; the faces run from 1 to {self.sides}."


rolls_of = functools.cache(Rolls)


def roll_for_first(players: int, rng: random.Random) -> int:
    """Return the seat that starts: the players roll a die in turn, and the first 6 wins.

    As at a real table, this favors the earlier seats.

    Raises:
        OptionError: `players` is not from 1 to 5, or `rng` is not a `random.Random`.

    Examples:
        >>> import random
        >>> from tabletop_rules.qwixx import Qwixx, roll_for_first
        >>> game = Qwixx(players=3, first_player=roll_for_first(3, random.Random()))
    """
    seats = itertools.cycle(range(whole_number("players", players, 1, MAX_PLAYERS)))
    require_rng(rng)
    return next(seat for seat in seats if rng.randint(1, 6) == 6)
