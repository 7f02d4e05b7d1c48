"""`Rolls`, the sequence of all possible rolls, and the roll that picks the first player."""

import functools
import itertools
import math
import operator
import random
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias, overload

import attrs

from tabletop_rules._support.frozen import quick_constructor
from tabletop_rules._support.validation import require_rng, whole_number
from tabletop_rules._support.wording import brief, listing
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.qwixx.model.actions import COLORS, DICE, Roll

MAX_PLAYERS = 8
_make_roll = quick_constructor(Roll)

_Faces: TypeAlias = tuple[int | None, ...]


@functools.cache
def _faces_in_play(sides: int, colors: str) -> tuple[tuple[str, _Faces], ...]:
    """Return each die with the faces that it can show. One that is out of play shows None."""
    in_play = [*DICE[:2], *(COLORS[color] for color in colors)]
    return tuple((die, tuple(range(1, sides + 1)) if die in in_play else (None,)) for die in DICE)


@functools.lru_cache(maxsize=256)
def _pairs_of(one_die: _Faces, another: _Faces) -> tuple[Any, ...]:
    return tuple(itertools.product(one_die, another))


@attrs.frozen
class Rolls(Sequence[Roll]):
    """Every roll of the dice in play, made on demand. Get one from `rolls_for`.

    The first white die changes slowest. `len`, indexing and `in` take constant time.

    Attributes:
        sides: The number of sides of each die.
        colors: The letters of the colored dice in play.
        kept: In a re-roll, the name and face of each die that stays as it is.
    """

    sides: int
    colors: str
    kept: tuple[tuple[str, int], ...] = ()
    # `_pairs` lists the faces of two dice at a time, as one table for all six would be too large.
    _faces: tuple[_Faces, ...] = attrs.field(init=False, eq=False, repr=False)
    _pairs: tuple[tuple[Any, ...], ...] = attrs.field(init=False, eq=False, repr=False)
    _count: int = attrs.field(init=False, eq=False, repr=False)
    # The roll that `__getitem__` last returned. It is a fast path for the `in` test that follows.
    _latest: list[object] = attrs.field(
        init=False, eq=False, repr=False, factory=lambda: [object()]
    )

    @_faces.default
    def _list_faces(self) -> tuple[_Faces, ...]:
        kept = dict(self.kept)
        every_roll = _faces_in_play(self.sides, self.colors)
        return tuple([(kept[die],) if die in kept else faces for die, faces in every_roll])

    @_pairs.default
    def _list_pairs(self) -> tuple[tuple[Any, ...], ...]:
        first, second, red, yellow, green, blue = self._faces
        return _pairs_of(first, second), _pairs_of(red, yellow), _pairs_of(green, blue)

    @_count.default
    def _count_rolls(self) -> int:
        return math.prod(map(len, self._faces))

    def __reduce__(self) -> tuple[Any, ...]:
        return Rolls, (self.sides, self.colors, self.kept)

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, index: int) -> Roll: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Roll]: ...
    def __getitem__(self, index: int | slice) -> Roll | Sequence[Roll]:
        if type(index) is not int:
            if isinstance(index, slice):
                return [self[each] for each in range(self._count)[index]]
            index = operator.index(index)
        whites, red_yellow, green_blue = self._pairs
        # divmod floors, so negative indexes work, and `whites[first]` raises any IndexError.
        rest, last = divmod(index, len(green_blue))
        first, middle = divmod(rest, len(red_yellow))
        (red, yellow), (green, blue) = red_yellow[middle], green_blue[last]
        roll = self._latest[0] = _make_roll(whites[first], red, yellow, green, blue)
        return roll

    def __iter__(self) -> Iterator[Roll]:
        for white, red_yellow, green_blue in itertools.product(*self._pairs):
            yield Roll(white, *red_yellow, *green_blue)

    def __contains__(self, roll: object) -> bool:
        if roll is self._latest[0]:
            return True
        if type(roll) is not Roll or type(roll.white) is not tuple or len(roll.white) != 2:
            return False
        first, second = roll.white
        red, yellow, green, blue = roll.red, roll.yellow, roll.green, roll.blue
        for face in (first, second, red, yellow, green, blue):
            if type(face) is not int and face is not None:
                return False
        firsts, seconds, reds, yellows, greens, blues = self._faces
        return (
            first in firsts
            and second in seconds
            and red in reds
            and yellow in yellows
            and green in greens
            and blue in blues
        )

    def refusal(self, roll: Roll) -> IllegalActionError:
        """Return the `bad-roll` error for a roll that is not among these."""

        def bad(problem: str, message: str, **facts: Any) -> IllegalActionError:
            return IllegalActionError("bad-roll", message, {"problem": problem, **facts})

        if (have := len(roll.white)) != 2:
            return bad("white-dice", f"A roll has 2 white dice, not {have}.", needed=2, have=have)
        if missing := [COLORS[color] for color in self.colors if color not in roll.colored]:
            message = f"The roll lacks {listing(missing, 'and')}; roll every die in play."
            return bad("missing", message, dice=missing)
        if removed := [COLORS[color] for color in roll.colored if color not in self.colors]:
            message = f"The {removed[0]} die is out of play; leave it out of the roll."
            return bad("out-of-play", message, die=removed[0])
        for die, face in roll.faces.items():
            if type(face) is not int or not 1 <= face <= self.sides:
                message = f"No die shows {brief(face)}; the faces run from 1 to {self.sides}."
                return bad("face", message, die=die, face=face, sides=self.sides)
        die, face = next((die, face) for die, face in self.kept if roll.faces[die] != face)
        return bad("kept", f"The {die} die was kept, so it still shows {face}.", die=die, face=face)


rolls_of = functools.cache(Rolls)


def rerolls_of(rolls: Rolls, dice: Roll, again: Sequence[str]) -> Rolls:
    """Return the rolls in which only the named dice are rolled again."""
    kept = tuple([(die, face) for die, face in dice.faces.items() if die not in again])
    return Rolls(rolls.sides, rolls.colors, kept)


def roll_for_first(players: int, rng: random.Random) -> int:
    """Return the seat that starts: the players roll a die in turn, and the first 6 wins.

    As at a real table, this favors the earlier seats.

    Raises:
        OptionError: `players` is not from 1 to 8, or `rng` is not a `random.Random`.

    Examples:
        >>> import random
        >>> from tabletop_rules.qwixx import Qwixx, roll_for_first
        >>> game = Qwixx(players=3, first_player=roll_for_first(3, random.Random()))
    """
    seats = itertools.cycle(range(whole_number("players", players, 1, MAX_PLAYERS)))
    require_rng(rng)
    return next(seat for seat in seats if rng.randint(1, 6) == 6)
