"""Quixo's actions."""

import operator
import re
from collections.abc import Callable
from typing import Final, TypeAlias, final

import attrs

from tabletop_rules._support.wording import brief
from tabletop_rules.core.passing import Pass
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.rule_parts.values import Choice

_CELL = re.compile(r"[a-z][1-9]")


@final
@attrs.frozen
class Move:
    """Take the cube at one cell and push it back in at another.

    Attributes:
        take: The cell to take from, named as in chess: `"a1"` is bottom left.
        put: The end of that cell's row or column at which the cube goes back in.
        partner: In a team game, whether the mover's partner gets the cube, and alone may take it.

    Raises:
        IllegalActionError: `take` or `put` is not a cell name, or `partner` is not a bool. The
            code is `not-an-action`.

    Examples:
        >>> from tabletop_rules.quixo import Move
        >>> str(Move("a1", "e1", partner=True))
        'a1-e1:partner'
    """

    take: str
    put: str
    partner: bool = False
    # Lookup tables use this text as their key, because a string caches its hash.
    _text: str = attrs.field(init=False, eq=False, repr=False)

    @_text.default
    def _validated_text(self) -> str:
        for cell in (self.take, self.put):
            if not isinstance(cell, str) or not _CELL.fullmatch(cell):
                message = f"A move names cells such as 'a1', not {brief(cell)}."
                raise IllegalActionError("not-an-action", message, {"value": brief(cell)})
        if not isinstance(self.partner, bool):
            message = f"A move's partner is True or False, not {brief(self.partner)}."
            raise IllegalActionError("not-an-action", message, {"value": brief(self.partner)})
        return f"{self.take}-{self.put}{':partner' if self.partner else ''}"

    def __str__(self) -> str:
        return self._text


text_of: Final[Callable[[Move], str]] = operator.attrgetter("_text")
"""A faster equivalent of `str(move)`."""

QuixoAction: TypeAlias = Move | Pass | Choice
"""Any action of Quixo. Only a game with rules has choices."""
