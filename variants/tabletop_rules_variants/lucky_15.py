"""Qwixx 15, the Lucky sheet: a player who rolls 15 may spend the turn advancing a points track."""

from collections.abc import Iterator
from typing import Any

import attrs

from tabletop_rules import IllegalActionError
from tabletop_rules.authoring import listing
from tabletop_rules.qwixx import (
    COLORS,
    Cross,
    Crossing,
    Effect,
    ExtraRow,
    Offer,
    Qwixx,
    ReadOnlySheet,
    Refusal,
    Setup,
    SkipColorPhase,
    Turn,
    TurnRule,
)

TRACK = "L"


@attrs.frozen
class Lucky15(TurnRule):
    """Adds a points track that the active player may advance instead of using the white sum.

    The player may cross the track's next field if both white dice and one colored die total 15.
    The color phase is then skipped. Only the highest crossed field scores.
    """

    def extra_rows(self, setup: Setup, /) -> Iterator[ExtraRow]:
        yield ExtraRow("L5 L11 L18 L25")

    def offers(self, turn: Turn, /) -> tuple[Cross, ...]:
        if not (turn.is_active and turn.dice and turn.white_sum):
            return ()
        is_15 = 15 - turn.white_sum in turn.dice.colored.values()
        return turn.sheet.open_cells(TRACK) if is_15 else ()

    def forbids(self, crossing: Crossing, /) -> IllegalActionError | None:
        if crossing.cell.color != TRACK or not (
            skipped := crossing.sheet.skipped_by(crossing.cell)
        ):
            return None
        message = f"The track is crossed in order, and {skipped[0]} is next."
        return IllegalActionError("not-next", message, {"next": str(skipped[0])})

    def prompts(self, offer: Offer, /) -> Iterator[str]:
        if offer.offered and offer.dice:
            needed = 15 - offer.dice.white_sum
            dice = [COLORS[color] for color, face in offer.dice.colored.items() if face == needed]
            yield (
                f"The white dice and {listing(dice)} make 15: you may cross the next field of the "
                f"track in place of both actions. It is {offer.offered[0]}, which raises the "
                f"track's score to {offer.offered[0].number}."
            )

    def legend(self, setup: Setup, /) -> Iterator[str]:
        yield (
            "On your turn, if both white dice and one colored die make 15, you may cross the next "
            "field of the track in place of both actions. The highest crossed field scores."
        )

    def explains(self, refusal: Refusal, /) -> IllegalActionError | None:
        if refusal.cell.color != TRACK or refusal.code != "not-rolled":
            return None
        why = (
            "is for the active player, in the white phase, if the white dice and one more total 15"
        )
        return IllegalActionError(refusal.code, f"{refusal.cell} {why}.")

    def after_cross(self, crossing: Crossing, /) -> Iterator[Effect]:
        if crossing.offered_by is self:
            yield SkipColorPhase()

    def score_lines(self, sheet: ReadOnlySheet, /) -> Iterator[tuple[str, int]]:
        yield "lucky 15", max((field.number for field in sheet.crossed_cells(TRACK)), default=0)


def lucky_15(**options: Any) -> Qwixx:
    """Qwixx with a track of points for rolling 15."""
    return Qwixx(rules=[Lucky15()], **options)
