"""Qwixx Bonus, sheet B: crossing both cells of a pair earns its bonus."""

from collections.abc import Iterator
from typing import Any

import attrs

from tabletop_rules.qwixx import (
    COLORS,
    Announce,
    Ask,
    Crossing,
    CrossNext,
    Decision,
    Effect,
    Note,
    Offer,
    Question,
    Qwixx,
    ReadOnlySheet,
    Setup,
    Turn,
    TurnRule,
)
from tabletop_rules_variants._fit import require_four_rows

TWO_CROSSES = ("Y11", "G9")
EVERY_ROW = ("Y7", "B7")
DOUBLE = ("R8", "B10")
THIRTEEN = ("R6", "B4")
NO_PENALTIES = ("Y3", "G5")
MARKS = {TWO_CROSSES: "+2", EVERY_ROW: "+4", DOUBLE: "x2", THIRTEEN: "13", NO_PENALTIES: "-0"}
BONUSES = {
    TWO_CROSSES: ("two-crosses", "two crosses in the emptiest row"),
    EVERY_ROW: ("every-row", "a cross in every row"),
    DOUBLE: ("double", "double points for the emptiest row"),
    THIRTEEN: ("thirteen", "13 points"),
    NO_PENALTIES: ("no-penalties", "free penalties"),
}
PAIR_OF = {cell: pair for pair in BONUSES for cell in pair}


def has_pair(sheet: ReadOnlySheet, pair: tuple[str, str]) -> bool:
    """Return whether both cells of a pair are crossed."""
    return sheet.is_crossed(pair[0]) and sheet.is_crossed(pair[1])


def completed_by(crossing: Crossing) -> tuple[str, str] | None:
    """Return the bonus pair that this cross completes, or `None`."""
    sheet, pair = crossing.sheet, PAIR_OF.get(str(crossing.cell))
    return (
        pair if pair and has_pair(sheet, pair) and sheet.times_crossed(crossing.cell) == 1 else None
    )


def with_fewest_crosses(sheet: ReadOnlySheet, rows: tuple[int, ...]) -> list[int]:
    """Return the indexes in `rows` that are tied for the fewest crosses."""
    fewest = min(map(sheet.crosses, rows), default=0)
    return [row for row in rows if sheet.crosses(row) == fewest]


def doubled_row(sheet: ReadOnlySheet) -> int:
    """Return the row with the fewest crosses. Ties go to the higher score, then the upper row."""
    rows = with_fewest_crosses(sheet, tuple(range(len(COLORS))))
    return max(rows, key=lambda row: sheet.row_scores[row])


@attrs.frozen
class BonusPairs(TurnRule):
    """Marks five pairs of cells. Crossing both cells of a pair earns extra crosses or points."""

    def check(self, setup: Setup, /) -> None:
        require_four_rows("Bonus B", setup)

    def marks(self, setup: Setup, /) -> list[tuple[str, str]]:
        return [(cell, mark) for pair, mark in MARKS.items() for cell in pair]

    def questions(self, setup: Setup, /) -> Iterator[Question]:
        rows = [f"row {name}" for name in COLORS.values()]
        yield Question("two-crosses", "Which row gets the two crosses?", rows)

    def after_cross(self, crossing: Crossing, /) -> Iterator[Effect]:
        if pair := completed_by(crossing):
            name, bonus = BONUSES[pair]
            yield Announce("bonus", f"{{seat}} earns {bonus}.", {"bonus": name, "pair": pair})
        if pair == TWO_CROSSES:
            yield Ask("two-crosses")
        if pair == EVERY_ROW:
            yield from map(CrossNext, COLORS.values())

    def prompts(self, offer: Offer, /) -> Iterator[str]:
        for cell in offer.cells:
            pair = PAIR_OF.get(str(cell))
            if pair and [end for end in pair if not offer.sheet.is_crossed(end)] == [str(cell)]:
                yield f"{cell} completes the pair {MARKS[pair]}, which earns {BONUSES[pair][1]}."

    def legend(self, setup: Setup, /) -> Iterator[str]:
        bonuses = [f"{MARKS[pair]}, {bonus}" for pair, (_, bonus) in BONUSES.items()]
        yield f"Cross both cells with the same mark to earn: {'; '.join(bonuses)}."

    def answers(self, decision: Decision, /) -> list[str]:
        sheet = decision.sheet
        return [
            f"row {sheet.row_names[row]}" for row in with_fewest_crosses(sheet, sheet.open_rows)
        ]

    def after_answer(self, decision: Decision, /) -> list[Effect]:
        row = str(decision.answer).removeprefix("row ")
        return [CrossNext(row), CrossNext(row)]

    def score_lines(self, sheet: ReadOnlySheet, /) -> Iterator[tuple[str, int]]:
        if has_pair(sheet, DOUBLE):
            yield "doubled row", sheet.row_scores[doubled_row(sheet)]
        if has_pair(sheet, THIRTEEN):
            yield "bonus", 13
        if has_pair(sheet, NO_PENALTIES):
            yield "penalties forgiven", sheet.penalties * sheet.layout.penalty_points

    def notes(self, turn: Turn, /) -> Iterator[str]:
        if has_pair(turn.sheet, DOUBLE):
            row = doubled_row(turn.sheet)
            text = f"The {turn.sheet.row_names[row]} row scores double"
            yield Note(text, "doubled-row", {"row": row})


def bonus_b(**options: Any) -> Qwixx:
    """Qwixx with five pairs of cells that each earn a bonus."""
    return Qwixx(rules=[BonusPairs()], **options)
