"""Checks on a rule and on what its hooks return. Each failure names the rule."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from tabletop_rules._support.validation import items_of, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import IllegalActionError, NotationError, OptionError, PluginError
from tabletop_rules.qwixx.model.actions import Cross, text_of
from tabletop_rules.qwixx.model.effects import SetCounter
from tabletop_rules.qwixx.model.layout import Layout
from tabletop_rules.qwixx.model.printed import Cell, PrintedSheet
from tabletop_rules.qwixx.rules.contexts import Setup
from tabletop_rules.qwixx.rules.rule import Rule
from tabletop_rules.qwixx.rules.turn_rule import ForSeats, TurnRule
from tabletop_rules.rule_parts.counter import Counter
from tabletop_rules.rule_parts.hooks import check_spelling, fault, one_or_many, overrides

_HOOKS = [name for name in vars(Rule) if not name.startswith("_")]


def as_rules(rules: Sequence[Rule]) -> tuple[Rule, ...]:
    """Check a `rules` argument."""
    for rule in items_of("rules", rules):
        if not isinstance(rule, Rule):
            raise OptionError(f"Each rule must be an instance of Rule, not {brief(rule)}.")
        check_spelling(rule, [Rule, TurnRule] if isinstance(rule, TurnRule) else [Rule])
        if isinstance(rule, ForSeats):
            as_rules([rule.rule])
    return tuple(rules)


def overriding(rules: Iterable[Rule], hook: str) -> tuple[Any, ...]:
    """Return the rules that have their own version of a hook."""
    # A plain Rule may use a TurnRule's hook names for anything.
    base = Rule if hook in _HOOKS else TurnRule
    having = (rule for rule in rules if isinstance(rule, base))
    return tuple(rule for rule in having if overrides(rule, base, hook))


def setup_with_own_layout(rules: Iterable[Rule], setup: Setup) -> Setup:
    """Return a seat's layout as its rules change it. Refuse a change that others must share."""

    def in_common(layout: Layout) -> tuple[object, ...]:
        cells = {cell for row in layout.cells for cell in row}
        return cells, layout.sides, layout.row_names, layout.penalties

    for rule in overriding(rules, "layout_for"):
        layout = rule.layout_for(setup)
        if not isinstance(layout, Layout) or in_common(layout) != in_common(setup.layout):
            raise OptionError(
                f"{type(rule).__name__}.layout_for must give a Layout with the game's cells, "
                f"sides, row names and penalty boxes, not {brief(layout)}."
            )
        setup = Setup(layout, setup.players)
    return setup


def checked_cells(rule: Rule, printed: PrintedSheet, given: object) -> list[Cell]:
    """Find the cells that a hook gave. A `Cross` off the sheet is dropped; bad text raises."""
    cells = []
    for cell in one_or_many(given):
        if type(cell) is Cross:
            if found := printed.by_text.get(text_of(cell)):
                cells.append(found)
            continue
        try:
            cells.append(printed.cell(cell))
        except (NotationError, IllegalActionError) as error:
            raise fault(rule, f"gave a bad cell. {error}") from None
    return cells


def checked_updates(rule: Rule, counters: Sequence[Counter], given: object) -> Iterator[SetCounter]:
    """Return what `updates` gave."""
    names = [counter.name for counter in counters]
    if not isinstance(given, Mapping) or not all(name in names for name in given):
        raise fault(rule, f"set {brief(given)}, but the counters are {names}.")
    for counter in counters:
        if counter.name in given:
            blamed = f"The rule {type(rule).__name__} is at fault: {counter.name}"
            value = whole_number(blamed, given[counter.name], 0, counter.maximum, PluginError)
            yield SetCounter(counter.name, value)
