"""`Dice` and `Throw`: chance actions for any number of dice with any number of sides."""

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from typing import Any, final, overload

import attrs

from tabletop_rules._support.text import normalized_text
from tabletop_rules._support.validation import items_of, plain_int, whole_number
from tabletop_rules._support.wording import brief, counted
from tabletop_rules.errors import IllegalActionError, NotationError, OptionError


def _faces(faces: Sequence[int]) -> tuple[int, ...]:
    return faces if type(faces) is tuple else items_of("faces", faces)


@final
@attrs.frozen
class Throw:
    """The result of rolling dice. Its text lists the faces, as in `3 1 6`.

    Attributes:
        faces: The number on each die, including dice that were kept in a re-roll.
    """

    faces: tuple[int, ...] = attrs.field(converter=_faces)

    def __str__(self) -> str:
        return " ".join(map(str, self.faces))


def _kept(faces: Sequence[int | None]) -> tuple[int | None, ...]:
    return tuple(map(plain_int, items_of("kept", faces)))


@final
@attrs.frozen
class Dice(Sequence[Throw]):
    """A lazy sequence of every possible `Throw`. `len`, indexing and `in` do not iterate over it.

    Attributes:
        number: How many dice there are.
        sides: The number of sides of each die. Faces run from 1 to `sides`.
        kept: In a re-roll, the face of each die that stays, and `None` for each that is rolled.

    Raises:
        OptionError: An argument is of the wrong type or out of range.

    Examples:
        >>> from tabletop_rules.authoring import Dice
        >>> dice = Dice(3, kept=[6, None, 6])
        >>> len(dice), str(dice[0])
        (6, '6 1 6')
    """

    number: int = attrs.field(converter=plain_int)
    sides: int = attrs.field(default=6, converter=plain_int)
    kept: tuple[int | None, ...] = attrs.field(default=(), converter=_kept, kw_only=True)
    _options: tuple[range, ...] = attrs.field(init=False, eq=False, repr=False)

    @_options.default
    def _possible_faces(self) -> tuple[range, ...]:
        number, sides = whole_number("number", self.number, 1), whole_number("sides", self.sides, 1)
        if len(self.kept) not in (0, number):
            raise OptionError(f"kept must have {number} entries, not {len(self.kept)}.")
        return tuple(
            range(1, sides + 1)
            if face is None
            else range(whole_number("A kept face", face, 1, sides), face + 1)
            for face in self.kept or [None] * number
        )

    def __len__(self) -> int:
        return math.prod(map(len, self._options))

    @overload
    def __getitem__(self, index: int) -> Throw: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Throw]: ...
    def __getitem__(self, index: int | slice) -> Throw | Sequence[Throw]:
        rest = range(len(self))[index]
        if isinstance(rest, range):
            return [self[each] for each in rest]
        faces = []
        for options in reversed(self._options):  # The first die changes slowest.
            rest, place = divmod(rest, len(options))
            faces.append(options[place])
        return Throw(tuple(reversed(faces)))

    def __iter__(self) -> Iterator[Throw]:
        return map(Throw, itertools.product(*self._options))

    def __contains__(self, throw: object) -> bool:
        return isinstance(throw, Throw) and bad_roll_error(self, throw) is None


def bad_roll_error(dice: Dice, throw: Throw) -> IllegalActionError | None:
    """Return a `bad-roll` error if `dice` cannot produce `throw`, and otherwise `None`."""

    def bad(problem: str, message: str, **facts: Any) -> IllegalActionError:
        return IllegalActionError("bad-roll", message, {"problem": problem, **facts})

    if (have := len(throw.faces)) != dice.number:
        message = f"A roll has {counted(dice.number, 'die', 'dice')}, not {have}."
        return bad("count", message, needed=dice.number, have=have)
    for die, face in enumerate(throw.faces):
        if type(face) is not int or not 1 <= face <= dice.sides:
            message = f"No die shows {brief(face)}; the faces run from 1 to {dice.sides}."
            return bad("face", message, die=die, face=face, sides=dice.sides)
        if dice.kept and (kept := dice.kept[die]) not in (None, face):
            message = f"Die {die + 1} was kept, so it still shows {kept}."
            return bad("kept", message, die=die, face=kept)
    return None


def is_a_throw(action: object) -> bool:
    """Return whether `action` is a `Throw` whose faces are all integers."""
    return isinstance(action, Throw) and all(type(face) is int for face in action.faces)


def read_throw(dice: Dice, text: str) -> Throw:
    """Parse faces such as `3 1 6`, `3,1,6` or `316`. The faces of kept dice may be omitted."""
    words = normalized_text(text)
    if not re.fullmatch(r"[0-9]+([ ,]+[0-9]+)*", words):
        raise NotationError(
            f"{brief(text)} is not a roll; write the faces, as in {dice[0]}.",
            details={"text": text, "examples": [str(dice[0])]},
        )
    faces = [int(face) for face in re.findall("[0-9]" if dice.sides < 10 else "[0-9]+", words)]
    if len(faces) == dice.kept.count(None):
        faces = [kept or faces.pop(0) for kept in dice.kept]
    return Throw(faces)
