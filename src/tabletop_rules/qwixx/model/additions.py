"""`ExtraRow` and `Question`, which a rule declares when a game is created."""

import re
from collections.abc import Sequence
from typing import final

import attrs

from tabletop_rules._support.validation import items_of
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import OptionError
from tabletop_rules.rule_parts.values import checked_choice_text

# Text that would be parsed as a pass, a cell or a roll, and so cannot be a choice.
_RESERVED = re.compile(r"p|pass|(([a-z]{1,3}|white|yellow|green|blue) ?[0-9]+ ?)+")


@final
@attrs.frozen
class ExtraRow:
    """A row that a rule adds to the sheet.

    It is crossed from left to right. The dice never match its cells, so a rule must offer or force
    them. They score nothing unless a rule counts them, as in `score_count` or with a `Counter`.

    Attributes:
        cells: Its cells, as in `"RY2 RY3 RY4"`. Each has a prefix of up to three letters, which
            cannot be just W, R, Y, G or B. The first cell's prefix is the row's name.
        below: The layout's row under which it is drawn. By default, the last.
        after: To insert the cells into a row of the layout, the cell that each one follows, as in
            `"R3 R6 R10"`. They then obey that row's left-to-right order, and close with it.
    """

    cells: str
    below: int | None = attrs.field(default=None, kw_only=True)
    after: str | None = attrs.field(default=None, kw_only=True)


def _choices(choices: Sequence[str]) -> tuple[str, ...]:
    for choice in items_of("choices", choices):
        if _RESERVED.fullmatch(checked_choice_text(choice)):
            raise OptionError(f"The choice {choice!r} would be read as a cell, a roll or a pass.")
    return tuple(dict.fromkeys(choices))


@final
@attrs.frozen
class Question:
    """Something that a rule may `Ask` a player.

    Attributes:
        name: Its identifier in `Ask` and in stored states. Unique among a seat's rules.
        prompt: A sentence for the player.
        choices: The rule's own actions that may answer it, as lower-case words such as `"keep"`
            or `"row red"`. Cells and `PASS` may answer it too: see `TurnRule.answers`.

    Raises:
        OptionError: An argument is not text, or a choice looks like a cell, a roll or a pass.
    """

    name: str
    prompt: str
    choices: tuple[str, ...] = attrs.field(default=(), converter=_choices)

    def __attrs_post_init__(self) -> None:
        for text in (self.name, self.prompt):
            if not isinstance(text, str) or not text:
                raise OptionError(f"A question's name and prompt are text, not {brief(text)}.")
