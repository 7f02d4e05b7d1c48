"""Checks on an effect, whether a rule gave it or it was stored."""

from collections.abc import Collection, Sequence

import attrs

from tabletop_rules._support.validation import items_of, one_of, true_or_false, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import OptionError
from tabletop_rules.qwixx.model import effects
from tabletop_rules.qwixx.model.actions import DICE
from tabletop_rules.qwixx.model.effects import AddToCounter, Effect, SetCounter
from tabletop_rules.qwixx.model.printed import PrintedSheet
from tabletop_rules.rule_parts.counter import Counter
from tabletop_rules.rule_parts.values import Announce, checked_announcement, checked_reason

_KINDS_OF_THE_GAME = (
    *("rolled", "turned", "crossed", "passed", "locked", "closed", "penalty", "chose", "counted"),
    *("game-finished", "game-over", "played"),
)


@attrs.frozen
class EffectChecker:
    """Knows what a seat's effects may name."""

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
                return checked_announcement(effect, _KINDS_OF_THE_GAME)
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
