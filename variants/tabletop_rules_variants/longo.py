"""Qwixx Longo: longer rows, eight-sided dice, and lucky numbers."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Final

import attrs

from tabletop_rules import IllegalActionError, Option, OptionError
from tabletop_rules.authoring import listing
from tabletop_rules.qwixx import (
    COLORS,
    Cross,
    Layout,
    Note,
    Offer,
    Qwixx,
    Refusal,
    Rule,
    Setup,
    Turn,
)
from tabletop_rules_variants._fit import pairs_of

Pairs = Sequence[Annotated[Sequence[int], Option(length=2)]]

LONGO: Final = Layout(
    [
        "R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 R12 R13 R14 R15 R16",
        "Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9 Y10 Y11 Y12 Y13 Y14 Y15 Y16",
        "G16 G15 G14 G13 G12 G11 G10 G9 G8 G7 G6 G5 G4 G3 G2",
        "B16 B15 B14 B13 B12 B11 B10 B9 B8 B7 B6 B5 B4 B3 B2",
    ],
    sides=8,
    lock_cells=2,
    crosses_to_lock=6,
)
"""The sheet of `qwixx-longo`."""

LUCKY_RULE = (
    "If the white sum is one of your two lucky numbers, you may instead cross the next cell of an "
    "open row in which you have the fewest crosses."
)


def _pairs(pairs: Pairs) -> tuple[tuple[int, int], ...]:
    return pairs_of(int, "lucky_numbers", pairs, "[[5, 8], [6, 11]]")


@attrs.frozen
class LuckyNumbers(Rule):
    """Gives each player two lucky numbers.

    When the white sum is one of a player's lucky numbers, that player may instead cross the next
    cell of an open row in which they have the fewest crosses.

    Attributes:
        pairs: Two different numbers for each seat.
    """

    pairs: tuple[tuple[int, int], ...] = attrs.field(converter=_pairs)

    def check(self, setup: Setup, /) -> None:
        if len(self.pairs) != setup.players:
            raise OptionError(
                f"lucky_numbers needs a pair for each of {setup.players} seats, "
                f"not {len(self.pairs)}."
            )
        top = 2 * setup.layout.sides
        for seat, pair in enumerate(self.pairs):
            if not 2 <= min(pair) < max(pair) <= top:
                raise OptionError(
                    f"Seat {seat}'s lucky_numbers must be two different numbers from 2 to {top}."
                )

    def offers(self, turn: Turn, /) -> Iterator[Cross]:
        if turn.white_sum in self.pairs[turn.seat]:
            sheet = turn.sheet
            rows = [row for row in range(len(sheet.layout.rows)) if row not in sheet.closed_rows]
            fewest = min(map(sheet.crosses, rows))
            for row in rows:
                if sheet.crosses(row) == fewest:
                    yield from sheet.open_cells(row)[:1]

    def explains(self, refusal: Refusal, /) -> IllegalActionError | None:
        if refusal.code != "not-rolled" or refusal.white_sum not in self.pairs[refusal.seat]:
            return None
        if refusal.cell.color not in COLORS:
            return None
        hint = "A lucky number gives only the next cell of an open row with the fewest crosses."
        return IllegalActionError(refusal.code, f"{refusal.message} {hint}", {"lucky": True})

    def prompts(self, offer: Offer, /) -> Iterator[str]:
        if offer.offered:
            yield (
                f"{offer.white_sum} is your lucky number: in its place you may cross "
                f"{listing(offer.offered)}, the next cell of a row with your fewest crosses."
            )

    def legend(self, setup: Setup, /) -> Iterator[str]:
        yield LUCKY_RULE

    def notes(self, turn: Turn, /) -> Iterator[str]:
        first, second = self.pairs[turn.seat]
        text = f"lucky numbers: {first} and {second}"
        yield Note(text, "lucky-numbers", {"numbers": [first, second]})


_LUCKY = Option(
    "Lucky numbers", LUCKY_RULE, minimum=2, maximum=16, length="per-seat", on_paper=True
)


def longo(*, lucky_numbers: Annotated[Pairs | None, _LUCKY] = None, **options: Any) -> Qwixx:
    """Qwixx with eight-sided dice and rows to 16."""
    rules = [] if lucky_numbers is None else [LuckyNumbers(lucky_numbers)]
    return Qwixx(layout=LONGO, rules=rules, **options)
