"""Validation of rules, of their hooks' results, and of effects loaded from a stored state."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

import attrs

from tabletop_rules._support.validation import items_of, one_of, true_or_false, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import IllegalActionError, NotationError, OptionError, PluginError
from tabletop_rules.qwixx.model import effects
from tabletop_rules.qwixx.model.actions import DICE, Cross, text_of
from tabletop_rules.qwixx.model.effects import AddToCounter, Effect, SetCounter
from tabletop_rules.qwixx.model.layout import Layout
from tabletop_rules.qwixx.model.printed import Cell, PrintedSheet
from tabletop_rules.qwixx.rules.contexts import Setup
from tabletop_rules.qwixx.rules.rule import Rule
from tabletop_rules.qwixx.rules.turn_rule import ForSeats, TurnRule
from tabletop_rules.rule_parts.counter import Counter
from tabletop_rules.rule_parts.hooks import as_iterable, check_spelling, overrides, rule_error
from tabletop_rules.rule_parts.values import Announce, checked_announcement, checked_reason

_HOOKS = [name for name in vars(Rule) if not name.startswith("_")]
_RESERVED_EVENT_KINDS = (
    *("rolled", "turned", "crossed", "passed", "locked", "closed", "penalty", "chose", "counted"),
    *("struck", "skipped", "game-finished", "game-over", "played"),
)


def as_rules(rules: Sequence[Rule]) -> tuple[Rule, ...]:
    """Return a `rules` argument as a tuple. Raise `OptionError` if an item is not a valid rule."""
    for rule in items_of("rules", rules):
        if not isinstance(rule, Rule):
            raise OptionError(f"Each rule must be an instance of Rule, not {brief(rule)}.")
        check_spelling(rule, [Rule, TurnRule] if isinstance(rule, TurnRule) else [Rule])
        if not isinstance(rule, TurnRule):
            _require_no_turn_hooks(rule)
        if isinstance(rule, ForSeats):
            as_rules([rule.rule])
    return tuple(rules)


def _require_no_turn_hooks(rule: Rule) -> None:
    for hook in vars(TurnRule):
        if (
            not hook.startswith("_")
            and hook not in _HOOKS
            and callable(getattr(type(rule), hook, None))
        ):
            name = type(rule).__name__
            raise OptionError(
                f"{name}.{hook} is a hook of TurnRule, so it would never be called. "
                f"Make {name} a subclass of TurnRule, or rename the method."
            )


def overriding(rules: Iterable[Rule], hook: str) -> tuple[Any, ...]:
    """Return the rules that override the method named `hook`."""
    base = Rule if hook in _HOOKS else TurnRule
    having = (rule for rule in rules if isinstance(rule, base))
    return tuple(rule for rule in having if overrides(rule, base, hook))


def setup_with_own_layout(rules: Iterable[Rule], setup: Setup) -> Setup:
    """Apply each rule's `layout_for`. Raise `OptionError` if one changes what seats must share."""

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
    """Convert a hook's result to `Cell`s, dropping any `Cross` that is not on the sheet.

    Any other item that is not a cell of the sheet raises `PluginError`.
    """
    cells = []
    for cell in as_iterable(given):
        if type(cell) is Cross:
            if found := printed.by_text.get(text_of(cell)):
                cells.append(found)
            continue
        try:
            cells.append(printed.cell(cell))
        except (NotationError, IllegalActionError) as error:
            raise rule_error(rule, f"gave a bad cell. {error}") from None
    return cells


def checked_updates(rule: Rule, counters: Sequence[Counter], given: object) -> Iterator[SetCounter]:
    """Convert the result of an `updates` hook to `SetCounter` effects, or raise `PluginError`."""
    names = [counter.name for counter in counters]
    if not isinstance(given, Mapping) or not all(name in names for name in given):
        raise rule_error(rule, f"set {brief(given)}, but the counters are {names}.")
    for counter in counters:
        if counter.name in given:
            blamed = f"The rule {type(rule).__name__} is at fault: {counter.name}"
            value = whole_number(blamed, given[counter.name], 0, counter.maximum, PluginError)
            yield SetCounter(counter.name, value)


@attrs.frozen
class EffectChecker:
    """Validates effects against the cells, counters and questions that one seat has."""

    printed: PrintedSheet
    counters: Sequence[Counter]
    questions: Collection[str]
    of_each_seat: Sequence["EffectChecker"]

    def checked(self, effect: object) -> Effect:
        """Return an effect with its fields in their standard form, or raise a `TabletopError`."""
        printed = self.printed
        match effect:
            case effects.Force(cell, own=own):
                return effects.Force(str(printed.cell(cell).cross), own=true_or_false("own", own))
            case effects.StrikeOut(cell):
                return effects.StrikeOut(str(printed.cell(cell).cross))
            case effects.CrossAgain(cell):
                if not printed.cell(cell).bit & printed.double_cells:
                    raise OptionError(f"{cell} is not among the double_cells.")
                return effects.CrossAgain(str(printed.cell(cell).cross))
            case effects.CrossNext(row, own=own):
                return effects.CrossNext(printed.row(row).name, own=true_or_false("own", own))
            case SetCounter(name, value):
                return SetCounter(name, whole_number(name, value, 0, self._counter(name).maximum))
            case AddToCounter(name, amount):
                self._counter(name)
                return AddToCounter(name, whole_number("amount", amount, -(10**9), 10**9))
            case effects.Ask(question):
                return effects.Ask(one_of("The question", question, self.questions))
            case effects.TurnDie(die, face):
                face = whole_number("face", face, 1, printed.layout.sides)
                return effects.TurnDie(one_of("A die", die, DICE), face)
            case effects.Reroll(dice):
                named = {one_of("A die", die, DICE) for die in items_of("dice", dice)}
                return effects.Reroll(tuple(die for die in DICE if die in named))
            case effects.EndGame(reason):
                return effects.EndGame(checked_reason(reason))
            case Announce():
                return checked_announcement(effect, _RESERVED_EVENT_KINDS)
            case effects.ToSeat(seat, given):
                if isinstance(given, effects.ToSeat | Announce):
                    raise OptionError(f"ToSeat cannot give {brief(given)}; yield that itself.")
                seat = self._seat(seat)
                return effects.ToSeat(seat, self.of_each_seat[seat].checked(given))
            case effects.NameWinners(seats):
                return effects.NameWinners(sorted(set(map(self._seat, items_of("seats", seats)))))
            case effects.ColorPhase() | effects.SkipColorPhase() | effects.TakePenalty():
                return effect
        raise OptionError(f"{brief(effect)} is not an effect, such as Force or Ask.")

    def _seat(self, seat: object) -> int:
        return whole_number("A seat", seat, 0, len(self.of_each_seat) - 1)

    def _counter(self, name: object) -> Counter:
        by_name = {counter.name: counter for counter in self.counters}
        return by_name[one_of("The counter", name, by_name)]
