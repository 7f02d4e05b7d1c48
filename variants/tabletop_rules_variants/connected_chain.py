"""Qwixx Connected, with chains: crossing one end of a chain crosses the other."""

import string
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import attrs

from tabletop_rules import NotationError, Option, OptionError
from tabletop_rules.qwixx import Cross, Crossing, ForSeats, Offer, Qwixx, Rule, Setup
from tabletop_rules_variants._fit import CELLS, one_for_each_seat, pairs_of

Pairs = Sequence[Annotated[Sequence[str], Option(length=2)]]

SHEETS = {
    "A": "R6-Y6 R11-Y11  Y3-G11 Y8-G6   G9-B9   G4-B4",
    "B": "R4-Y4 R9-Y9    Y6-G8  Y11-G3  G11-B11 G6-B6",
    "C": "R3-Y3 R8-Y8    Y6-G8  Y11-G3  G10-B10 G5-B5",
    "D": "R5-Y5 R10-Y10  Y3-G11 Y8-G6   G8-B8   G3-B3",
    "E": "R6-Y6 R9-Y9    Y3-G11 Y11-G3  G9-B9   G6-B6",
}


def chains_of(letter: str) -> tuple[tuple[str, ...], ...]:
    """Return the pairs of chained cells on the published sheet `letter`, from A to E."""
    return tuple(tuple(chain.split("-")) for chain in SHEETS[letter].split())


SHEET_A = chains_of("A")


def _pairs(pairs: Pairs) -> tuple[tuple[str, str], ...]:
    written = pairs_of(str, "chains", pairs, '[["R4", "Y4"]]')
    try:
        return tuple((str(Cross.parse(one)), str(Cross.parse(other))) for one, other in written)
    except NotationError as error:
        raise OptionError(f"In chains, {error}") from None


@attrs.frozen
class Chains(Rule):
    """Links pairs of cells. Crossing either cell crosses the other, even if it was skipped.

    Attributes:
        pairs: The chained cells, such as `[("R4", "Y4")]`. A cell cannot be a lock cell or be in
            two pairs.
    """

    pairs: tuple[tuple[str, str], ...] = attrs.field(default=SHEET_A, converter=_pairs)

    def check(self, setup: Setup, /) -> None:
        ends = [end for pair in self.pairs for end in pair]
        for end in ends:
            if setup.layout.is_lock(end):
                raise OptionError(f"{end} locks its row, so it cannot be in chains.")
            if ends.count(end) > 1:
                raise OptionError(f"{end} is in chains twice; a cell can be chained once.")

    def marks(self, setup: Setup, /) -> Iterator[tuple[str, str]]:
        for place, pair in enumerate(self.pairs):
            yield from ((end, string.ascii_letters[place % 52]) for end in pair)

    def prompts(self, offer: Offer, /) -> Iterator[str]:
        legal = set(map(str, offer.cells))
        for pair in self.pairs:
            for end, other in (pair, pair[::-1]):
                if end in legal and not offer.sheet.is_crossed(other):
                    yield f"{end} is chained to {other}, which is then crossed too."

    def legend(self, setup: Setup, /) -> Iterator[str]:
        yield from (f"Sheet {letter}." for letter in SHEETS if chains_of(letter) == self.pairs)
        yield (
            "When you cross a cell with a letter, also "
            "cross the other cell with that letter, even if you skipped it or its row is closed."
        )

    def forces(self, crossing: Crossing, /) -> Sequence[str]:
        # Returning both ends is safe, because the engine ignores a cell that is already crossed.
        return next((pair for pair in self.pairs if str(crossing.cell) in pair), ())


_CHAINS = Option("Chains", "Pairs of cells to chain, in place of a printed sheet.", choices=CELLS)
_SHEETS = Option(
    "Sheets",
    "Each player's sheet. The sheets chain different cells. Otherwise everyone has sheet A.",
    choices={letter: f"Sheet {letter}" for letter in SHEETS},
    length="per-seat",
)


def connected_chain(
    *,
    chains: Annotated[Pairs | None, _CHAINS] = None,
    sheets: Annotated[Sequence[str] | None, _SHEETS] = None,
    **options: Any,
) -> Qwixx:
    """Qwixx with chained cells that are crossed together."""
    if sheets is None:
        return Qwixx(rules=[Chains() if chains is None else Chains(chains)], **options)
    if chains is not None:
        raise OptionError("Give chains for everyone, or sheets for each seat, but not both.")
    letters = one_for_each_seat("sheets", sheets, SHEETS, Qwixx(**options).players)
    rules = [ForSeats([seat], Chains(chains_of(letter))) for seat, letter in enumerate(letters)]
    return Qwixx(rules=rules, **options)
