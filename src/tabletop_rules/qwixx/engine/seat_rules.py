"""One seat's rules, sorted by hook. Play calls a hook only on the rules that override it."""

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

import attrs

from tabletop_rules.errors import TabletopError
from tabletop_rules.qwixx.model.actions import Choice, Cross
from tabletop_rules.qwixx.model.additions import Counter, ExtraRow, Question
from tabletop_rules.qwixx.model.effects import CrossAgain, Effect, Force
from tabletop_rules.qwixx.model.printed import PrintedSheet, refuse_repeats
from tabletop_rules.qwixx.rules import checks
from tabletop_rules.qwixx.rules.contexts import Crossing, Setup
from tabletop_rules.qwixx.rules.effect_checks import EffectChecker
from tabletop_rules.qwixx.rules.rule import Rule
from tabletop_rules.qwixx.rules.turn_rule import TurnRule

# A hook of one rule: it takes a context, and gives effects that have been checked.
Reaction: TypeAlias = Callable[[Any], Iterable[Effect]]


@attrs.frozen(kw_only=True)
class Asker:
    """A question, and the rule that is behind it."""

    question: Question
    rule: TurnRule
    choices: dict[str, Choice]
    after_answer: tuple[Reaction, ...]


class SeatRules:
    """The sheet and the rules of a seat. Each hook has the list of rules that override it."""

    def __init__(self, rules: tuple[Rule, ...], game_setup: Setup) -> None:
        self.rules = rules
        setup = checks.setup_with_own_layout(rules, game_setup)
        for rule in rules:
            checks.check_fit(rule, setup)
        self._print(setup)
        self._collect_questions(setup)
        self.effect_checker = EffectChecker(self.printed, self.counters, self.askers)

        self.offers = checks.overriding(rules, "offers")
        self.reopens = checks.overriding(rules, "reopens")
        self.forbids = checks.overriding(rules, "forbids")
        self.lock_count = checks.overriding(rules, "lock_count")
        self.score_count = checks.overriding(rules, "score_count")
        self.score_lines = checks.overriding(rules, "score_lines")
        self.explains = checks.overriding(rules, "explains")
        self.notes = checks.overriding(rules, "notes")
        self.changes_the_offer = bool(self.offers or self.reopens or self.askers)

        self.after_roll = self._reactions(rules, "after_roll")
        self.after_pass = self._reactions(rules, "after_pass")
        self.after_close = self._reactions(rules, "after_close")
        self.after_color = self._reactions(rules, "after_color")
        self.before_penalty = self._reactions(rules, "before_penalty")
        self.after_penalty = self._reactions(rules, "after_penalty")
        self.after_turn = self._reactions(rules, "after_turn")
        # `updates` and `forces` are `after_cross`, each for one kind of effect.
        self.after_cross: tuple[Reaction, ...] = (
            *(functools.partial(self._updates, r) for r in checks.overriding(rules, "updates")),
            *(functools.partial(self._forces, r) for r in checks.overriding(rules, "forces")),
            *self._reactions(rules, "after_cross"),
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SeatRules):
            return False
        # Equal rules may print other things for another number of players.
        return other is self or (self.rules, self.printed) == (other.rules, other.printed)

    def __hash__(self) -> int:
        return hash(self.printed)

    def _print(self, setup: Setup) -> None:
        rules = self.rules
        self.extra_rows = checks.declared(rules, "extra_rows", setup, ExtraRow)
        self.counters = checks.declared(rules, "counters", setup, Counter)
        refuse_repeats("counter", (counter.name for counter in self.counters))
        self.printed = PrintedSheet(
            setup.layout,
            extra_rows=self.extra_rows,
            counters=[counter for counter in self.counters if not counter.shared],
            marks=checks.declared(rules, "marks", setup, tuple),
            double_cells=checks.declared(rules, "double_cells", setup, object),
        )

    def _collect_questions(self, setup: Setup) -> None:
        askers = [
            Asker(
                question=question,
                rule=rule,
                choices={text: Choice(text) for text in question.choices},
                after_answer=self._reactions([rule], "after_answer"),
            )
            for rule in checks.overriding(self.rules, "questions")
            for question in checks.declared([rule], "questions", setup, Question)
        ]
        refuse_repeats("question", (asker.question.name for asker in askers))
        self.askers = {asker.question.name: asker for asker in askers}

    def _reactions(self, rules: Iterable[Rule], hook: str) -> tuple[Reaction, ...]:
        overriding = checks.overriding(rules, hook)
        return tuple(functools.partial(self._effects, rule, hook) for rule in overriding)

    def _effects(self, rule: Rule, hook: str, context: object) -> Iterator[Effect]:
        for effect in checks.one_or_many(getattr(rule, hook)(context)):
            if self._is_off_the_sheet(effect):
                continue
            try:
                yield self.effect_checker.checked(effect)
            except TabletopError as error:
                raise checks.fault(rule, f"gave a bad effect in {hook}. {error}") from None

    def _is_off_the_sheet(self, effect: object) -> bool:
        """Return whether an effect names a `Cross` that a rule's sum ran off the sheet."""
        if not isinstance(effect, Force | CrossAgain):
            return False
        return isinstance(effect.cell, Cross) and str(effect.cell) not in self.printed.by_text

    def _updates(self, rule: Rule, crossing: Crossing) -> Iterator[Effect]:
        return checks.checked_updates(rule, self.counters, rule.updates(crossing))

    def _forces(self, rule: Rule, crossing: Crossing) -> Iterator[Effect]:
        for cell in checks.checked_cells(rule, self.printed, rule.forces(crossing)):
            yield Force(str(cell.cross))
