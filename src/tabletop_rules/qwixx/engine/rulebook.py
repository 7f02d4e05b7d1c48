"""`Rulebook`, the tables that are computed once per game, and `Seat`, a sheet's link to them."""

import functools
from collections.abc import Hashable, Iterable
from typing import Any, TypeVar, cast

import attrs

from tabletop_rules._support.validation import seats_starting_at
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import OptionError
from tabletop_rules.qwixx.engine.seat_rules import SeatRules
from tabletop_rules.qwixx.model.actions import COLORS
from tabletop_rules.qwixx.model.dice import Rolls, rolls_of
from tabletop_rules.qwixx.model.layout import Layout
from tabletop_rules.qwixx.model.printed import PrintedSheet, RowSet, rows_in
from tabletop_rules.qwixx.model.sheet import SheetData, SheetOwner
from tabletop_rules.qwixx.rules.checks import EffectChecker
from tabletop_rules.qwixx.rules.contexts import Setup
from tabletop_rules.qwixx.rules.rule import Rule
from tabletop_rules.qwixx.rules.turn_rule import TurnRule, rules_of_seat
from tabletop_rules.rule_parts.hooks import require_unique

H = TypeVar("H", bound=Hashable)


class Rulebook:
    """One game's options and tables."""

    def __init__(
        self, layout: Layout, rules: tuple[Rule, ...], players: int, ends_at_once: bool
    ) -> None:
        self.layout, self.rules, self.players = layout, rules, players
        self.ends_at_once = ends_at_once
        self.seats = _seats(rules, Setup(layout, players))
        self.has_turn_rules = any(isinstance(r, TurnRule) for s in self.seats for r in s.rules)
        self.has_effects = self.has_turn_rules or any(seat.after_cross for seat in self.seats)
        self.reacts_to_rolls = any(seat.after_roll for seat in self.seats)
        self.reacts_to_passes = any(seat.after_pass or seat.forbids_pass for seat in self.seats)
        self.acts_after_color = any(
            seat.after_color or seat.before_penalty or seat.after_penalty or seat.after_turn
            for seat in self.seats
        )
        # Indexed by the active seat.
        self.answering_order = [
            tuple(seats_starting_at(active, players)) for active in range(players)
        ]
        # Indexed by the set of closed rows.
        self.rolls = tuple(map(self._rolls, range(1 << len(layout.rows))))

        counters = _unique(seat.counters for seat in self.seats)
        require_unique("counter", (counter.name for counter in counters))
        self.shared_counters = tuple(counter for counter in counters if counter.shared)
        self.shared_at_start = tuple(counter.start for counter in self.shared_counters)
        # The union of all seats' sheets. Notation, action ids and observations are based on it.
        self.printed = PrintedSheet(
            layout,
            extra_rows=_unique(
                [attrs.evolve(row, after=None) for row in seat.extra_rows] for seat in self.seats
            ),
            counters=[counter for counter in counters if not counter.shared],
        )
        self.question_names = _unique(seat.askers for seat in self.seats)
        askers = [asker for seat in self.seats for asker in seat.askers.values()]
        self.choices = _unique(asker.choices.values() for asker in askers)

    def __reduce__(self) -> tuple[Any, ...]:
        return rulebook_of, (self.layout, self.rules, self.players, self.ends_at_once)

    def __deepcopy__(self, memo: object) -> "Rulebook":
        return self

    def _rolls(self, closed: RowSet) -> Rolls:
        rows = self.layout.cells
        printed = {cross.color for row in rows for cross in row}
        removed = {rows[row][-1].color for row in rows_in(closed)}
        return rolls_of(self.layout.sides, "".join(c for c in COLORS if c in printed - removed))


class Seat(SheetOwner):
    """One seat of one game. Each sheet refers to its seat, and through that to the rules."""

    def __init__(self, book: Rulebook, seat: int) -> None:
        self.book, self.seat, self.rules = book, seat, book.seats[seat]
        self.printed = self.rules.printed
        self.questions = {name: asker.question for name, asker in self.rules.askers.items()}
        self.lock_count = self.rules.lock_count
        self.score_count = self.rules.score_count
        self.score_lines = self.rules.score_lines

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Seat) or self.rules != other.rules:
            return False
        # Without added rules, the seat number affects nothing, so all seats are equal.
        return self.seat == other.seat or not self.rules.rules

    def __hash__(self) -> int:
        return len(self.printed.cells)

    def __reduce__(self) -> tuple[Any, ...]:
        return Seat, (self.book, self.seat)

    def blank_sheet(self) -> SheetData:
        """Return the seat's sheet with nothing written on it."""
        counters = tuple(counter.start for counter in self.printed.counters)
        return SheetData(self, counters, open=self.printed.all_cells)


def seat_of(sheet: SheetData) -> Seat:
    """Return the seat that a sheet belongs to."""
    return cast("Seat", sheet.owner)


def _seats(rules: tuple[Rule, ...], setup: Setup) -> tuple[SeatRules, ...]:
    """Build each seat's `SeatRules`. Seats with the same rule objects share one instance."""
    made: dict[tuple[int, ...], SeatRules] = {}
    seats = []
    checkers: list[EffectChecker] = []  # Shared by all checkers, to validate ToSeat effects.
    for seat in range(setup.players):
        own_rules = tuple(rules_of_seat(rules, seat, setup))
        key = tuple(map(id, own_rules))
        if key not in made:
            made[key] = SeatRules(own_rules, setup, checkers)
        seats.append(made[key])
        checkers.append(made[key].effect_checker)
    return tuple(seats)


def _unique(groups: Iterable[Iterable[H]]) -> tuple[H, ...]:
    return tuple(dict.fromkeys(item for group in groups for item in group))


_shared_rulebook = functools.lru_cache(maxsize=32)(Rulebook)


def rulebook_of(
    layout: Layout, rules: tuple[Rule, ...], players: int, ends_at_once: bool
) -> Rulebook:
    """Return a rulebook. It is cached only if there are no rules, which may be unhashable."""
    if not isinstance(layout, Layout):
        raise OptionError(f"layout must be a Layout, not {brief(layout)}.")
    return (Rulebook if rules else _shared_rulebook)(layout, rules, players, ends_at_once)
