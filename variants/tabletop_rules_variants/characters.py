"""Qwixx Characters: each player has a power, which works on their own turn."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import attrs

from tabletop_rules import Option
from tabletop_rules.authoring import listing, true_or_false
from tabletop_rules.qwixx import (
    COLORS,
    PASS,
    Ask,
    ColorPhase,
    Cross,
    Decision,
    Effect,
    ForSeats,
    Note,
    Offer,
    Pass,
    Question,
    Qwixx,
    Reroll,
    Setup,
    Turn,
    TurnDie,
    TurnRule,
)
from tabletop_rules_variants._fit import one_for_each_seat

DICE = ("white1", "white2", *COLORS.values())


@functools.cache
def keep_or_reroll(dice: tuple[str, ...]) -> tuple[str, ...]:
    """Return the answer `"keep"`, and a `"reroll ..."` answer for each subset of `dice`."""
    ways = (some for n in range(1, len(dice) + 1) for some in itertools.combinations(dice, n))
    return ("keep", *(f"reroll {' '.join(some)}" for some in ways))


def faces_in(decision: Decision) -> dict[str, int]:
    """Return the face that each die shows, by the die's name. Empty if there are no dice."""
    return decision.dice.faces if decision.dice else {}


def gaps_on_own_turn(turn: Turn) -> Iterator[tuple[Cross, ...]]:
    """Yield the cells between each two consecutive crosses in a row, as one tuple per gap.

    Nothing is yielded during another player's turn.
    """
    on_a_score_pad = turn.phase is None
    if turn.is_active or on_a_score_pad:
        for row, cells in enumerate(turn.sheet.layout.cells):
            for left, right in itertools.pairwise(map(cells.index, turn.sheet.crossed_cells(row))):
                yield cells[left + 1 : right]


def mikes_prompts(offer: Offer) -> Iterator[str]:
    """Yield the sentence that explains the skipped cells which Magic Mike may cross."""
    if offer.offered:
        yield (
            f"As Magic Mike you may cross {listing(offer.offered)} instead, although you skipped "
            "it. That loses no cell."
        )


@attrs.frozen
class DoubleDutch(TurnRule):
    """After rolling, the player may reroll any of the dice once. Everyone uses the new roll."""

    def questions(self, setup: Setup, /) -> Iterator[Question]:
        yield Question("reroll", "Keep the dice, or roll some again?", keep_or_reroll(DICE))

    def after_roll(self, turn: Turn, /) -> Iterator[Effect]:
        if turn.is_active:
            yield Ask("reroll")

    def answers(self, decision: Decision, /) -> tuple[str, ...]:
        return keep_or_reroll(tuple(faces_in(decision)))

    def after_answer(self, decision: Decision, /) -> Iterator[Effect]:
        if decision.answer != "keep":
            yield Reroll(str(decision.answer).split()[1:])

    def notes(self, turn: Turn, /) -> Iterator[str]:
        yield Note("Double Dutch: may roll any dice again, once", "double-dutch")


@attrs.frozen
class TinaTurner(TurnRule):
    """After rolling, the player may turn one die from 3 to 4 or 4 to 3, for all players."""

    def questions(self, setup: Setup, /) -> Iterator[Question]:
        turns = [f"turn {die}" for die in DICE]
        yield Question("turn", "Keep the dice, or turn a 3 or a 4?", ["keep", *turns])

    def after_roll(self, turn: Turn, /) -> Iterator[Effect]:
        if turn.is_active and turn.sheet.layout.sides >= 4:
            yield Ask("turn")

    def answers(self, decision: Decision, /) -> list[str]:
        turnable = [die for die, face in faces_in(decision).items() if face in (3, 4)]
        return ["keep", *(f"turn {die}" for die in turnable)]

    def after_answer(self, decision: Decision, /) -> Iterator[Effect]:
        if decision.answer != "keep":
            die = str(decision.answer).removeprefix("turn ")
            yield TurnDie(die, 4 if faces_in(decision)[die] == 3 else 3)

    def notes(self, turn: Turn, /) -> Iterator[str]:
        yield Note("Tina Turner: may turn one die from 3 to 4 or from 4 to 3", "tina-turner")


@attrs.frozen
class MagicMike(TurnRule):
    """On their turn, the player may cross a rolled cell if both adjacent cells are crossed."""

    def reopens(self, turn: Turn, /) -> Iterator[Cross]:
        return (gap[0] for gap in gaps_on_own_turn(turn) if len(gap) == 1)

    def prompts(self, offer: Offer, /) -> Iterator[str]:
        return mikes_prompts(offer)

    def notes(self, turn: Turn, /) -> Iterator[str]:
        yield Note("Magic Mike: may cross a skipped cell between two crosses", "magic-mike")


@attrs.frozen
class WideMagicMike(TurnRule):
    """On their turn, the player may cross a rolled cell anywhere between two crosses in a row."""

    def reopens(self, turn: Turn, /) -> Iterator[Cross]:
        return (cell for gap in gaps_on_own_turn(turn) for cell in gap)

    def prompts(self, offer: Offer, /) -> Iterator[str]:
        return mikes_prompts(offer)

    def notes(self, turn: Turn, /) -> Iterator[str]:
        yield Note("Magic Mike: may cross any skipped cell with a cross on each side", "wide-mike")


@attrs.frozen
class ChrisCross(TurnRule):
    """The player gets a second color phase on each of their turns."""

    def after_color(self, turn: Turn, /) -> Iterator[Effect]:
        yield ColorPhase()

    def notes(self, turn: Turn, /) -> Iterator[str]:
        yield Note("Chris Cross: has a second color phase", "chris-cross")


@attrs.frozen
class MissTake(TurnRule):
    """Instead of taking a penalty, the player may cross any open cell except a lock cell."""

    def questions(self, setup: Setup, /) -> Iterator[Question]:
        yield Question("free-cross", "Cross any open cell but a lock, or pass for the penalty.")

    def before_penalty(self, turn: Turn, /) -> Iterator[Effect]:
        yield Ask("free-cross")

    def answers(self, decision: Decision, /) -> Iterator[Cross | Pass]:
        sheet = decision.sheet
        for row in sheet.open_rows:
            yield from (cell for cell in sheet.open_cells(row) if not sheet.layout.is_lock(cell))
        yield PASS

    def notes(self, turn: Turn, /) -> Iterator[str]:
        yield Note("Miss Take: may cross any open cell in place of a penalty", "miss-take")


CHARACTERS = {
    "double-dutch": DoubleDutch(),
    "tina-turner": TinaTurner(),
    "magic-mike": MagicMike(),
    "chris-cross": ChrisCross(),
    "miss-take": MissTake(),
}
_CHARACTERS = Option(
    "Characters",
    "Each player's power. Otherwise the five are dealt in turn.",
    choices={
        "double-dutch": "Double Dutch: may roll again",
        "tina-turner": "Tina Turner: may turn a 3 or a 4",
        "magic-mike": "Magic Mike: may fill a gap",
        "chris-cross": "Chris Cross: two color phases",
        "miss-take": "Miss Take: a cross for a penalty",
        None: "No character",
    },
    length="per-seat",
)
_WIDE_MIKE = Option("Wider gaps for Magic Mike", "He may also fill gaps of more than one cell.")


def characters(
    *,
    characters: Annotated[Sequence[str | None] | None, _CHARACTERS] = None,
    wide_mike: Annotated[bool, _WIDE_MIKE] = False,
    **options: Any,
) -> Qwixx:
    """Qwixx in which each player has a power of their own."""
    players = Qwixx(**options).players
    names = one_for_each_seat("characters", characters, [*CHARACTERS, None], players)
    powers = CHARACTERS
    if true_or_false("wide_mike", wide_mike):
        powers = CHARACTERS | {"magic-mike": WideMagicMike()}
    rules = [ForSeats([seat], powers[name]) for seat, name in enumerate(names) if name]
    return Qwixx(rules=rules, **options)
