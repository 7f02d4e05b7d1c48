"""One seat's rules, grouped by hook, so that a hook is called only on rules that override it."""

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import attrs

from tabletop_rules.core.passing import PASS, Pass
from tabletop_rules.errors import TabletopError
from tabletop_rules.qwixx.model.actions import Cross
from tabletop_rules.qwixx.model.additions import ExtraRow, Question
from tabletop_rules.qwixx.model.effects import CrossAgain, Effect, Force, StrikeOut
from tabletop_rules.qwixx.model.printed import CellSet, PrintedSheet
from tabletop_rules.qwixx.rules import checks
from tabletop_rules.qwixx.rules.checks import EffectChecker
from tabletop_rules.qwixx.rules.contexts import Crossing, Setup
from tabletop_rules.qwixx.rules.rule import Rule
from tabletop_rules.qwixx.rules.turn_rule import TurnRule
from tabletop_rules.rule_parts import hooks
from tabletop_rules.rule_parts.counter import Counter
from tabletop_rules.rule_parts.hooks import require_unique
from tabletop_rules.rule_parts.values import Choice

# One rule's hook, wrapped so that it takes a context and returns validated effects.
Reaction: TypeAlias = Callable[[Any], Iterable[Effect]]
# The answers to a question: the cells, and the choices and PASS keyed by their text.
Answers: TypeAlias = tuple[CellSet, Mapping[str, Choice | Pass]]


@attrs.frozen(kw_only=True)
class Asker:
    """A question, with the rule that declared it and that rule's `after_answer` hook."""

    question: Question
    rule: TurnRule
    choices: dict[str, Choice]
    after_answer: tuple[Reaction, ...]


class SeatRules:
    """A seat's blank sheet and its rules, with a tuple for each hook of those that override it."""

    def __init__(
        self, rules: tuple[Rule, ...], game_setup: Setup, checkers: Sequence[EffectChecker]
    ) -> None:
        self.rules = rules
        self.setup = setup = checks.setup_with_own_layout(rules, game_setup)
        for rule in rules:
            hooks.run_check_hook(rule, setup)
        self._build_printed_sheet(setup)
        self._collect_questions(setup)
        self.effect_checker = EffectChecker(self.printed, self.counters, self.askers, checkers)
        # Rules return the same few effects and answer lists repeatedly, so cache their validation.
        self._checked_cached = functools.lru_cache(maxsize=256)(self._checked)
        self._split_cached = functools.lru_cache(maxsize=256)(self._split_answers)

        self.offers = checks.overriding(rules, "offers")
        self.reopens = checks.overriding(rules, "reopens")
        self.forbids = checks.overriding(rules, "forbids")
        self.forbids_pass = checks.overriding(rules, "forbids_pass")
        self.lock_count = checks.overriding(rules, "lock_count")
        self.score_count = checks.overriding(rules, "score_count")
        self.score_lines = checks.overriding(rules, "score_lines")
        self.explains = checks.overriding(rules, "explains")
        self.notes = checks.overriding(rules, "notes")
        self.changes_legal_crosses = bool(self.offers or self.reopens or self.forbids)

        self.after_roll = self._reactions(rules, "after_roll")
        self.after_pass = self._reactions(rules, "after_pass")
        self.after_close = self._reactions(rules, "after_close")
        self.after_color = self._reactions(rules, "after_color")
        self.before_penalty = self._reactions(rules, "before_penalty")
        self.after_penalty = self._reactions(rules, "after_penalty")
        self.after_turn = self._reactions(rules, "after_turn")
        # `updates` and `forces` run as `after_cross` hooks that yield SetCounter and Force effects.
        self.after_cross: tuple[Reaction, ...] = (
            *(functools.partial(self._updates, r) for r in checks.overriding(rules, "updates")),
            *(functools.partial(self._forces, r) for r in checks.overriding(rules, "forces")),
            *self._reactions(rules, "after_cross"),
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SeatRules):
            return False
        # Compare the sheets too: equal rules may build different ones for different player counts.
        return other is self or (self.rules, self.printed) == (other.rules, other.printed)

    def __hash__(self) -> int:
        return hash(self.printed)

    def split_answers(self, asker: Asker, given: object) -> Answers:
        """Split the result of an `answers` hook into cells and other actions (choices and PASS)."""
        answers = tuple(hooks.as_iterable(given))
        try:
            return self._split_cached(asker.question.name, answers)
        except TypeError:  # An answer is unhashable. The uncached call reports it properly.
            return self._split_answers(asker.question.name, answers)

    def _split_answers(self, question: str, answers: tuple[object, ...]) -> Answers:
        asker, texts = self.askers[question], set(map(str, answers))
        possible: dict[str, Choice | Pass] = {**asker.choices, str(PASS): PASS}
        others = {text: action for text, action in possible.items() if text in texts}
        rest = [answer for answer in answers if str(answer) not in others]
        cells = {cell.bit for cell in checks.checked_cells(asker.rule, self.printed, rest)}
        return sum(cells), others

    def _build_printed_sheet(self, setup: Setup) -> None:
        def declared(hook: str, kind: type) -> tuple[Any, ...]:
            return hooks.collect_from_rules(checks.overriding(self.rules, hook), hook, setup, kind)

        self.extra_rows = declared("extra_rows", ExtraRow)
        self.counters = declared("counters", Counter)
        require_unique("counter", (counter.name for counter in self.counters))
        self.printed = PrintedSheet(
            setup.layout,
            extra_rows=self.extra_rows,
            counters=[counter for counter in self.counters if not counter.shared],
            marks=declared("marks", tuple),
            double_cells=declared("double_cells", object),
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
            for question in hooks.collect_from_rules([rule], "questions", setup, Question)
        ]
        require_unique("question", (asker.question.name for asker in askers))
        self.askers = {asker.question.name: asker for asker in askers}

    def _reactions(self, rules: Iterable[Rule], hook: str) -> tuple[Reaction, ...]:
        overriding = checks.overriding(rules, hook)
        return tuple(functools.partial(self._effects, rule, hook) for rule in overriding)

    def _effects(self, rule: Rule, hook: str, context: object) -> list[Effect]:
        effects: list[Effect] = []
        for effect in hooks.as_iterable(getattr(rule, hook)(context)):
            try:
                effects += self._checked_quickly(effect)
            except TabletopError as error:
                raise hooks.rule_error(rule, f"gave a bad effect in {hook}. {error}") from None
        return effects

    def _checked_quickly(self, effect: Any) -> tuple[Effect, ...]:
        try:
            return self._checked_cached(effect)
        except TypeError:  # The effect is unhashable, so it cannot be cached.
            return self._checked(effect)

    def _checked(self, effect: object) -> tuple[Effect, ...]:
        """Return the validated effect in a tuple, or () if its `Cross` is not on the sheet."""
        cell = effect.cell if isinstance(effect, Force | CrossAgain | StrikeOut) else None
        if isinstance(cell, Cross) and str(cell) not in self.printed.by_text:
            return ()
        return (self.effect_checker.checked(effect),)

    def _updates(self, rule: Rule, crossing: Crossing) -> Iterable[Effect]:
        given = rule.updates(crossing)
        return checks.checked_updates(rule, self.counters, given) if given else ()

    def _forces(self, rule: Rule, crossing: Crossing) -> Iterator[Effect]:
        for cell in checks.checked_cells(rule, self.printed, rule.forces(crossing)):
            yield Force(str(cell.cross))
