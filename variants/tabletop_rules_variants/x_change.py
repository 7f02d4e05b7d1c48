"""Qwixx X-Change: players may swap the white sum for another number, using a track of swaps."""

from collections.abc import Iterator
from typing import Any

import attrs

from tabletop_rules import IllegalActionError
from tabletop_rules.authoring import listing
from tabletop_rules.qwixx import (
    COLORS,
    Counter,
    Cross,
    Crossing,
    Offer,
    Qwixx,
    Refusal,
    Rule,
    Setup,
    Turn,
)

SWAPS = ((8, 5), (9, 7), (11, 3), (7, 4), (10, 3), (8, 6), (10, 5), (11, 9), (6, 4))
_SWAPS_BY_SUM = {
    rolled: {sum(swap) - rolled: place for place, swap in enumerate(SWAPS) if rolled in swap}
    for rolled in range(2, 13)
}
_CELLS = {number: [Cross(color, number) for color in COLORS] for number in range(2, 13)}


def swaps_for(turn: Turn) -> dict[int, int]:
    """Return `{new number: index in SWAPS}` for each swap that includes the white sum."""
    return _SWAPS_BY_SUM.get(turn.white_sum or 0, {})


@attrs.frozen
class XChange(Rule):
    """Adds a track of swaps, each a pair of numbers such as 8/5 that can be used once.

    If the white sum is one number of a pair, a player may cross the other number instead. That
    uses up the swap and all earlier swaps. The counter `swaps` is the number used up so far.
    """

    def counters(self, setup: Setup, /) -> Iterator[Counter]:
        yield Counter("swaps", len(SWAPS), labels=[f"{high}/{low}" for high, low in SWAPS])

    def offers(self, turn: Turn, /) -> Iterator[Cross]:
        for number, place in swaps_for(turn).items():
            if place >= turn.sheet.counters["swaps"]:
                yield from _CELLS[number]

    def updates(self, crossing: Crossing, /) -> dict[str, int]:
        if crossing.offered_by is not self:
            return {}
        return {"swaps": swaps_for(crossing)[crossing.cell.number] + 1}

    def prompts(self, offer: Offer, /) -> Iterator[str]:
        for number, place in swaps_for(offer).items():
            if cells := [cell for cell in offer.offered if cell.number == number]:
                high, low = SWAPS[place]
                lost = place - offer.sheet.counters["swaps"]
                earlier = f", and loses the {lost} before it" if lost else ""
                cost = f"that uses the swap {high}/{low}{earlier}"
                yield f"You may cross {listing(cells)} instead: {cost}."

    def legend(self, setup: Setup, /) -> Iterator[str]:
        yield (
            "If the white sum is one number of a swap, you may cross the other instead. Then "
            "strike that swap and all to its left."
        )

    def explains(self, refusal: Refusal, /) -> IllegalActionError | None:
        place = swaps_for(refusal).get(refusal.cell.number)
        if refusal.code != "not-rolled" or place is None or refusal.cell.color not in COLORS:
            return None
        high, low = SWAPS[place]
        hint = f"Your swap {high}/{low} is spent or was skipped."
        return IllegalActionError(refusal.code, f"{refusal.message} {hint}", {"swap": [high, low]})


def x_change(**options: Any) -> Qwixx:
    """Qwixx with a track of swaps that change the white sum."""
    return Qwixx(rules=[XChange()], **options)
