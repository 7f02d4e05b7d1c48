"""`Dice` and `Throw`, the chance actions of any dice, and `Reroll`, a choice of dice to roll."""

import functools
import itertools
import math
import re
from collections.abc import Iterator, Sequence
from typing import Any, final, overload

import attrs

from tabletop_rules._support.text import normalized_text
from tabletop_rules._support.validation import as_int, items_of, plain_int, whole_number
from tabletop_rules._support.wording import brief, counted, listing
from tabletop_rules.drawing.pieces import die_letter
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


def _printed_faces(faces: Sequence[int]) -> tuple[int, ...]:
    numbers = tuple(map(plain_int, items_of("faces", faces)))
    if any(as_int(number) is None for number in numbers):
        raise OptionError(f"faces must be whole numbers, not {brief(faces)}; see Weighted.")
    return numbers


@final
@attrs.frozen
class Dice(Sequence[Throw]):
    """A lazy sequence of every possible `Throw`. `len`, indexing and `in` do not iterate over it.

    Attributes:
        number: How many dice there are.
        sides: The number of sides of each die. Faces run from 1 to `sides`.
        kept: In a re-roll, the face of each die that stays, and `None` for each that is rolled.
        faces: The whole number on each side, in place of `sides`. A number may be on several
            sides, and the throws that show it are then listed more than once.

    Raises:
        OptionError: An argument is of the wrong type or out of range.

    Examples:
        >>> from tabletop_rules.authoring import Dice
        >>> dice = Dice(3, kept=[6, None, 6])
        >>> len(dice), str(dice[0])
        (6, '6 1 6')
        >>> [str(throw) for throw in Dice(1, faces=(0, 0, 1))]
        ['0', '0', '1']
    """

    number: int = attrs.field(converter=plain_int)
    sides: int = attrs.field(default=6, converter=plain_int)
    kept: tuple[int | None, ...] = attrs.field(default=(), converter=_kept, kw_only=True)
    faces: tuple[int, ...] = attrs.field(default=(), converter=_printed_faces, kw_only=True)
    _options: tuple[Sequence[int], ...] = attrs.field(init=False, eq=False, repr=False)

    @_options.default
    def _possible_faces(self) -> tuple[Sequence[int], ...]:
        number, sides = whole_number("number", self.number, 1), whole_number("sides", self.sides, 1)
        if self.faces and sides not in (6, len(self.faces)):
            raise OptionError(f"A die with {len(self.faces)} faces cannot have {sides} sides.")
        object.__setattr__(self, "sides", len(self.faces) or sides)
        if len(self.kept) not in (0, number):
            raise OptionError(f"kept must have {number} entries, not {len(self.kept)}.")
        every = _sides_of(self)
        for face in self.kept:
            if face is not None and (type(face) is not int or face not in every):
                raise OptionError(f"A kept face must be on the dice, and {brief(face)} is not.")
        return tuple(every if face is None else (face,) for face in self.kept or [None] * number)

    @property
    def distinct(self) -> "Dice":
        """The same dice with each number on one side only, so that each throw is listed once."""
        faces = tuple(dict.fromkeys(self.faces))
        return self if faces == self.faces else Dice(self.number, kept=self.kept, faces=faces)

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


def _sides_of(dice: Dice) -> Sequence[int]:
    return dice.faces or range(1, dice.sides + 1)


@final
@attrs.frozen
class Reroll:
    """A player's choice of dice to roll again. Its text names them as a `DiceTray` does.

    Pass this class as a tray's `action_for`, and get every such action from `rerolls`.

    Attributes:
        dice: The indices of the dice, in ascending order.

    Examples:
        >>> from tabletop_rules.authoring import Reroll
        >>> str(Reroll((0, 2))), Reroll((0, 2)).kept((4, 6, 1))
        ('reroll a c', (None, 6, None))
    """

    dice: tuple[int, ...]

    def __str__(self) -> str:
        return " ".join(["reroll", *map(die_letter, self.dice)])

    def kept(self, faces: Sequence[int | None]) -> tuple[int | None, ...]:
        """Return `faces` with `None` for each die to roll again, as `Dice(kept=...)` takes them."""
        return tuple(None if die in self.dice else face for die, face in enumerate(faces))


@functools.cache
def rerolls(number: int) -> tuple[Reroll, ...]:
    """Return a `Reroll` for each choice of one or more of `number` dice, fewest dice first.

    Raises:
        OptionError: `number` is not from 1 to 12.
    """
    dice = range(whole_number("number", number, 1, 12))
    return tuple(Reroll(some) for size in dice for some in itertools.combinations(dice, size + 1))


def bad_roll_error(dice: Dice, throw: Throw) -> IllegalActionError | None:
    """Return a `bad-roll` error if `dice` cannot produce `throw`, and otherwise `None`."""

    def bad(problem: str, message: str, **facts: Any) -> IllegalActionError:
        return IllegalActionError("bad-roll", message, {"problem": problem, **facts})

    if (have := len(throw.faces)) != dice.number:
        message = f"A roll has {counted(dice.number, 'die', 'dice')}, not {have}."
        return bad("count", message, needed=dice.number, have=have)
    for die, face in enumerate(throw.faces):
        if type(face) is not int or face not in _sides_of(dice):
            known = f"are {listing(sorted({*dice.faces}), 'and')}" if dice.faces else ""
            message = (
                f"No die shows {brief(face)}; the faces {known or f'run from 1 to {dice.sides}'}."
            )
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
    if not re.fullmatch(r"-?[0-9]+([ ,]+-?[0-9]+)*", words):
        raise NotationError(
            f"{brief(text)} is not a roll; write the faces, as in {dice[0]}.",
            details={"text": text, "examples": [str(dice[0])]},
        )
    widest = max(map(abs, dice.faces), default=dice.sides)
    faces = [int(face) for face in re.findall("-?[0-9]" if widest < 10 else "-?[0-9]+", words)]
    if len(faces) == dice.kept.count(None):
        faces = [faces.pop(0) if kept is None else kept for kept in dice.kept]
    return Throw(faces)
