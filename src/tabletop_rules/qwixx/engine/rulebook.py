"""Everything about a game that can be worked out before play."""

import functools
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from tabletop_rules._support.validation import seats_from
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import OptionError
from tabletop_rules.qwixx.model.actions import COLORS
from tabletop_rules.qwixx.model.additions import Counter, ExtraRow
from tabletop_rules.qwixx.model.dice import Rolls, rolls_of
from tabletop_rules.qwixx.model.effects import Effect, Force
from tabletop_rules.qwixx.model.layout import Layout
from tabletop_rules.qwixx.model.printed import PrintedSheet, RowSet, rows_in
from tabletop_rules.qwixx.rules import checks
from tabletop_rules.qwixx.rules.contexts import Crossing, Setup
from tabletop_rules.qwixx.rules.rule import Rule

# A hook of one rule: it takes a context, and gives effects that have been checked.
Reaction: TypeAlias = Callable[[Any], Iterator[Effect]]


class SeatRules:
    """The sheet and the rules of a seat. Each hook has the list of rules that override it."""

    def __init__(self, rules: tuple[Rule, ...], setup: Setup) -> None:
        self.rules = rules
        self.printed = PrintedSheet(
            setup.layout,
            extra_rows=checks.declared(rules, "extra_rows", setup, ExtraRow),
            counters=checks.declared(rules, "counters", setup, Counter),
            marks=checks.declared(rules, "marks", setup, tuple),
        )
        self.offers = checks.overriding(rules, "offers")
        self.forbids = checks.overriding(rules, "forbids")
        self.lock_count = checks.overriding(rules, "lock_count")
        self.score_count = checks.overriding(rules, "score_count")
        self.explains = checks.overriding(rules, "explains")
        self.notes = checks.overriding(rules, "notes")
        self.after_cross: tuple[Reaction, ...] = (
            *(functools.partial(self._updates, r) for r in checks.overriding(rules, "updates")),
            *(functools.partial(self._forces, r) for r in checks.overriding(rules, "forces")),
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SeatRules):
            return False
        # Equal rules may print other things for another number of players.
        return other is self or (self.rules, self.printed) == (other.rules, other.printed)

    def __hash__(self) -> int:
        return hash(self.printed)

    def _updates(self, rule: Rule, crossing: Crossing) -> Iterator[Effect]:
        return checks.checked_updates(rule, self.printed, rule.updates(crossing))

    def _forces(self, rule: Rule, crossing: Crossing) -> Iterator[Effect]:
        for cell in checks.checked_cells(rule, self.printed, rule.forces(crossing)):
            yield Force(cell.cross)


class Rulebook:
    """One game's options and tables."""

    def __init__(
        self, layout: Layout, rules: tuple[Rule, ...], players: int, ends_at_once: bool
    ) -> None:
        self.layout, self.rules, self.players = layout, rules, players
        self.ends_at_once = ends_at_once
        setup = Setup(layout, players)
        for rule in rules:
            checks.check_fit(rule, setup)
        self.seats = (SeatRules(rules, setup),) * players
        # Indexed by the active seat.
        self.answering_order = [tuple(seats_from(active, players)) for active in range(players)]
        # Indexed by the set of closed rows.
        self.rolls = tuple(map(self._rolls, range(1 << len(layout.rows))))
        # In the order of their action ids.
        self.cells = tuple(cell.cross for cell in self.seats[0].printed.cells)
        self.counter_names = self.seats[0].printed.counter_names

    def __reduce__(self) -> tuple[Any, ...]:
        return rulebook_of, (self.layout, self.rules, self.players, self.ends_at_once)

    def __deepcopy__(self, memo: object) -> "Rulebook":
        return self

    def _rolls(self, closed: RowSet) -> Rolls:
        rows = self.layout.cells
        printed = {cross.color for row in rows for cross in row}
        removed = {rows[row][-1].color for row in rows_in(closed)}
        return rolls_of(self.layout.sides, "".join(c for c in COLORS if c in printed - removed))


_shared_rulebook = functools.lru_cache(maxsize=32)(Rulebook)


def rulebook_of(
    layout: Layout, rules: tuple[Rule, ...], players: int, ends_at_once: bool
) -> Rulebook:
    """Return a rulebook. Games without rules share theirs; a rule need not be hashable."""
    if not isinstance(layout, Layout):
        raise OptionError(f"layout must be a Layout, not {brief(layout)}.")
    return (Rulebook if rules else _shared_rulebook)(layout, rules, players, ends_at_once)
