"""The actions `Cross` and `Roll`, and the names of the colors and dice."""

import operator
import re
from collections.abc import Callable
from types import MappingProxyType
from typing import Any, Final, TypeAlias, final

import attrs

from tabletop_rules._support.text import normalized_text
from tabletop_rules._support.validation import as_int
from tabletop_rules._support.wording import brief
from tabletop_rules.core.passing import Pass
from tabletop_rules.errors import IllegalActionError, NotationError
from tabletop_rules.rule_parts.values import Choice

COLORS: Final = MappingProxyType({"R": "red", "Y": "yellow", "G": "green", "B": "blue"})
"""The name of each color, by its letter."""
LETTERS: Final = {name: letter for letter, name in COLORS.items()}
DICE: Final = ("white1", "white2", *COLORS.values())

_CELL = re.compile(r"([a-z]+) ?([0-9]{1,2})|([0-9]{1,2}) ?([a-z]+)")
_LABEL = re.compile(r"(?!W$)[A-Z]{1,3}")


def _letters(color: str) -> str:
    if type(color) is str and color in COLORS:
        return color
    if isinstance(color, str) and _LABEL.fullmatch(label := LETTERS.get(color, color)):
        return label
    message = f"A cell's color is 'R', 'Y', 'G', 'B' or an extra row's letters, not {brief(color)}."
    raise IllegalActionError("not-an-action", message)


def _number(value: int) -> int:
    # Negatives are allowed, as a rule's arithmetic may produce them. The engine drops such cells.
    number = as_int(value)
    if number is None or abs(number) > 99:
        message = f"A cell's number is a whole number from -99 to 99, not {brief(value)}."
        raise IllegalActionError("not-an-action", message)
    return number


@final
@attrs.frozen
class Cross:
    """A cell of the sheet, and the action of crossing it.

    Attributes:
        color: `"R"`, `"Y"`, `"G"` or `"B"`, or up to three capitals in an extra row. A color's
            name, such as `"red"`, is turned into its letter.
        number: The number printed in the cell.

    Raises:
        IllegalActionError: No sheet could have this cell (`not-an-action`).

    Examples:
        >>> from tabletop_rules.qwixx import Cross
        >>> str(Cross("red", 7)), Cross.parse("7 Red")
        ('R7', Cross(color='R', number=7))
    """

    color: str = attrs.field(converter=_letters)
    number: int = attrs.field(converter=_number)
    # Used as the key in lookup tables, because a str caches its hash.
    _text: str = attrs.field(init=False, eq=False, repr=False)

    @_text.default
    def _make_text(self) -> str:
        return f"{self.color}{self.number}"

    def __str__(self) -> str:
        return self._text

    @staticmethod
    def parse(text: str) -> "Cross":
        """Read a cell, written as `R7`, `red 7` or `7 Red`, without regard to any sheet.

        Raises:
            NotationError: The text is not a color and a number.
        """
        if match := _CELL.fullmatch(normalized_text(text)):
            word, number = match[1] or match[4], match[2] or match[3]
            label = LETTERS.get(word, word.upper())
            if _LABEL.fullmatch(label):
                return Cross(label, int(number))
        raise NotationError(
            f"{brief(text)} is not a cell; write a color and a number, as in R7.",
            details={"text": text, "examples": ["R7"]},
        )


text_of: Callable[[Cross], str] = operator.attrgetter("_text")
"""Returns `str(cross)`, about three times as fast."""


def spoken(cell: Cross) -> str:
    """Name a cell at the start of a sentence: "Red 7"."""
    return f"{COLORS[cell.color].title()} {cell.number}" if cell.color in COLORS else str(cell)


@final
@attrs.frozen
class Roll:
    """The faces of the dice. A die that is out of play is `None`.

    Attributes:
        white: The two white dice. Their order matters: `(3, 4)` and `(4, 3)` are different rolls.
        red: The red die.
        yellow: The yellow die.
        green: The green die.
        blue: The blue die.

    Examples:
        >>> from tabletop_rules.qwixx import Roll
        >>> roll = Roll((3, 4), red=2, green=1, blue=6)
        >>> str(roll), roll.white_sum, roll.sums("R"), roll.sums("Y")
        ('W3 W4 R2 G1 B6', 7, (5, 6), ())
    """

    white: tuple[int, ...]
    red: int | None = None
    yellow: int | None = None
    green: int | None = None
    blue: int | None = None

    @property
    def colored(self) -> dict[str, int]:
        """The faces of the colored dice in play, by letter."""
        return _in_play({"R": self.red, "Y": self.yellow, "G": self.green, "B": self.blue})

    @property
    def faces(self) -> dict[str, int]:
        """The faces of all dice in play, by name: `white1`, `white2`, `red` and so on."""
        # This also runs on invalid rolls, which may have too few or too many white dice.
        first, second = self.white if len(self.white) == 2 else (*self.white, None, None)[:2]
        red, yellow, green, blue = self.red, self.yellow, self.green, self.blue
        return _in_play(
            {
                "white1": first,
                "white2": second,
                "red": red,
                "yellow": yellow,
                "green": green,
                "blue": blue,
            }
        )

    @property
    def white_sum(self) -> int:
        """The sum of the white dice."""
        return sum(self.white)

    def sums(self, color: str) -> tuple[int, ...]:
        """Return the distinct sums of a white die and the die of a color, such as `"R"`."""
        face = getattr(self, COLORS.get(_letters(color), ""), None)
        return () if face is None else tuple(sorted({white + face for white in self.white}))

    def __str__(self) -> str:
        dice = [*(("W", face) for face in self.white), *self.colored.items()]
        return " ".join(f"{letter}{face}" for letter, face in dice)


def _in_play(faces: dict[str, Any]) -> dict[str, int]:
    """Return `faces` without the dice that are out of play. For most of a game there are none."""
    if None not in faces.values():
        return faces
    return {die: face for die, face in faces.items() if face is not None}


def with_face(roll: Roll, die: str, face: int) -> Roll:
    """Return a roll in which one die shows another face."""
    faces = roll.faces | {die: face}
    return Roll((faces.pop("white1"), faces.pop("white2")), **faces)


QwixxAction: TypeAlias = Roll | Cross | Choice | Pass
"""Any action of Qwixx."""


def cell_facts(cell: Cross) -> dict[str, object]:
    """Return a cell's text, color and number as JSON data, so that clients need not parse it."""
    return {"cell": str(cell), "color": cell.color, "number": cell.number}
