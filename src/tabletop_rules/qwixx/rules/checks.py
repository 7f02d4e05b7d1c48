"""Checks on a rule and on what its hooks return. Each failure names the rule."""

import difflib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from tabletop_rules._support.validation import as_int, items_of, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import IllegalActionError, NotationError, OptionError, PluginError
from tabletop_rules.qwixx.model.actions import Cross, text_of
from tabletop_rules.qwixx.model.additions import Counter
from tabletop_rules.qwixx.model.effects import SetCounter
from tabletop_rules.qwixx.model.layout import Layout
from tabletop_rules.qwixx.model.printed import Cell, PrintedSheet
from tabletop_rules.qwixx.rules.contexts import Setup
from tabletop_rules.qwixx.rules.rule import Rule
from tabletop_rules.qwixx.rules.turn_rule import ForSeats, TurnRule

_HOOKS = [name for name in vars(Rule) if not name.startswith("_")]
_TURN_HOOKS = [name for name in vars(TurnRule) if not name.startswith("_")]


def as_rules(rules: Sequence[Rule]) -> tuple[Rule, ...]:
    """Check a `rules` argument."""
    for rule in items_of("rules", rules):
        if not isinstance(rule, Rule):
            raise OptionError(f"Each rule must be an instance of Rule, not {brief(rule)}.")
        _check_spelling(rule)
        if isinstance(rule, ForSeats):
            as_rules([rule.rule])
    return tuple(rules)


def _check_spelling(rule: Rule) -> None:
    """Refuse what would leave a hook silently unused, or hidden by a field."""
    kind = type(rule)
    methods = [name for name in dir(kind) if name[0] != "_" and callable(getattr(kind, name))]
    hooks = _HOOKS + _TURN_HOOKS if isinstance(rule, TurnRule) else _HOOKS
    for hook in hooks:
        if not callable(getattr(rule, hook)):
            raise OptionError(f"{kind.__name__} has a field named {hook}, which hides that hook.")
        near = set(difflib.get_close_matches(hook, methods, cutoff=0.88)).difference(hooks)
        if near and not overriding([rule], hook):
            raise OptionError(f"{kind.__name__}.{min(near)} is not a hook. Did you mean {hook}?")


def overriding(rules: Iterable[Rule], hook: str) -> tuple[Any, ...]:
    """Return the rules that have their own version of a hook."""
    # A plain Rule may use a TurnRule's hook names for anything.
    base = Rule if hook in _HOOKS else TurnRule
    having = (rule for rule in rules if isinstance(rule, base))
    return tuple(rule for rule in having if getattr(type(rule), hook) is not getattr(base, hook))


def fault(rule: object, problem: str) -> PluginError:
    """Return the error for a rule that misbehaves in play."""
    return PluginError(f"The rule {type(rule).__name__} {problem}")


def check_fit(rule: Any, setup: Setup) -> None:
    """Let a rule refuse a game."""
    if (result := rule.check(setup)) is not None:
        name = type(rule).__name__
        raise OptionError(
            f"{name}.check must raise OptionError to refuse, not return {brief(result)}."
        )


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


def declared(rules: Iterable[Rule], hook: str, setup: Setup, kind: type) -> tuple[Any, ...]:
    """Gather what the rules add to a game."""
    items = []
    for rule in overriding(rules, hook):
        for item in one_or_many(getattr(rule, hook)(setup)):
            if not isinstance(item, kind):
                name = f"{type(rule).__name__}.{hook}"
                raise OptionError(f"{name} must give {kind.__name__}s, not {brief(item)}.")
            items.append(item)
    return tuple(items)


def one_or_many(given: Any) -> Iterable[Any]:
    """Return the items that a hook gave: one, several, or none."""
    if hasattr(given, "__iter__") and not isinstance(given, str):
        items: Iterable[Any] = given
        return items
    return [given] if given else ()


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


def checked_count(rule: Rule, count: object) -> int:
    """Return what `lock_count` or `score_count` gave."""
    if (number := as_int(count)) is None:
        raise fault(rule, f"must count in whole numbers, not {brief(count)}.")
    return number


def checked_error(rule: Rule, error: object) -> IllegalActionError:
    """Return what `forbids` or `explains` gave."""
    if not isinstance(error, IllegalActionError):
        problem = f"must refuse with an IllegalActionError or return None, not {brief(error)}."
        raise fault(rule, problem)
    return error


def checked_notes(rule: Rule, notes: object) -> list[str]:
    """Return what `notes` gave."""
    if notes and not isinstance(notes, Iterable):
        raise fault(rule, f"must give texts as notes, not {brief(notes)}.")
    return [str(note) for note in one_or_many(notes)]


def checked_lines(rule: Rule, lines: object) -> Iterator[tuple[str, int]]:
    """Return what `score_lines` gave."""
    for line in one_or_many(lines):
        match line:
            case (str(name), points) if (number := as_int(points)) is not None:
                yield name, number
            case _:
                raise fault(rule, f"must score a name and a whole number, not {brief(line)}.")
