"""A Qwixx house rule: no long leaps along a row."""

from typing import Any

import attrs

from tabletop_rules import IllegalActionError, OptionError
from tabletop_rules.qwixx import Crossing, Qwixx, Rule, Setup


@attrs.frozen
class NoLeaps(Rule):
    """Forbids a cross that skips more than `most` cells."""

    most: int

    def check(self, setup: Setup, /) -> None:
        if type(self.most) is not int or self.most < 0:
            raise OptionError(f"most_skipped must be a whole number from 0, not {self.most!r}.")

    def forbids(self, crossing: Crossing, /) -> IllegalActionError | None:
        sheet, cell = crossing.sheet, crossing.cell
        skipped = len(sheet.skipped_by(cell))
        if skipped <= self.most:
            return None
        return IllegalActionError("leap", f"{cell} skips {skipped} cells; the most is {self.most}.")


def no_leaps(*, most_skipped: int = 3, **options: Any) -> Qwixx:
    """Qwixx in which a cross may skip only a few cells."""
    return Qwixx(rules=[NoLeaps(most_skipped)], **options)
