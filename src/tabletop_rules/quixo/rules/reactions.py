"""Carrying out the effects with which rules react to one action."""

from collections.abc import Mapping

import attrs

from tabletop_rules._support.validation import items_of, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.core.events import Event
from tabletop_rules.errors import OptionError, PluginError, TabletopError
from tabletop_rules.quixo.effects import EndGame, NextSeat, SetCube
from tabletop_rules.quixo.memory import Values
from tabletop_rules.quixo.rules.board import Board
from tabletop_rules.quixo.rules.contexts import Play, Surroundings
from tabletop_rules.quixo.rules.rule import Rule
from tabletop_rules.quixo.tables import Tables
from tabletop_rules.rule_parts import values
from tabletop_rules.rule_parts.counter import Counter, count_event
from tabletop_rules.rule_parts.hooks import fault, one_or_many

_KINDS_OF_THE_GAME = ("moved", "passed", "chose", "turned", "counted", "next", "game-over")


@attrs.define
class Aftermath:
    """What one action has led to so far. Events go in any log."""

    around: Surroundings
    seat: int
    cubes: int
    values: Values
    action: object
    cubes_before: int
    offered_by: Rule | None
    log: list[Event] | None
    next_seat: int | None = None
    ending: EndGame | None = None

    def play(self) -> Play:
        """Return what a hook is told now."""
        return Play(
            self.around,
            self.seat,
            self.cubes,
            self.values,
            self.action,
            self.cubes_before,
            self.offered_by,
        )

    def update(self, rule: Rule) -> None:
        """Keep the values that a rule's `updates` gives."""
        if not (given := rule.updates(self.play())):
            return
        slots, values = self.around.slots, list(self.values)
        if not isinstance(given, dict | Mapping) or not given.keys() <= slots.declared.keys():
            raise fault(rule, f"set {brief(given)}, but the rules keep {list(slots.declared)}.")
        for name, value in given.items():
            kept, place = slots.declared[name], slots.places[self.seat][name]
            if isinstance(kept, Counter):
                blamed = f"The rule {type(rule).__name__} is at fault: {name}"
                value = whole_number(blamed, value, 0, kept.maximum, PluginError)
                if self.log is not None and kept.shown and value != values[place]:
                    self.log.append(count_event(self.seat, kept, value))
            elif value is not None and type(value) is not Board:
                raise fault(rule, f"must remember a Board or None as {name}, not {brief(value)}.")
            values[place] = value
        self.values = tuple(values)

    def react(self, rule: Rule, given: object) -> None:
        """Carry out the effects that a rule gave."""
        for effect in one_or_many(given):
            try:
                self._carry_out(effect)
            except TabletopError as error:
                raise fault(rule, f"gave a bad effect. {error}") from None

    def _carry_out(self, effect: object) -> None:
        tables = self.around.tables
        match effect:
            case SetCube(cell, seat):
                self._set_cube(cell, None if seat is None else _seat(tables, seat))
            case NextSeat(seat):
                self.next_seat = _seat(tables, seat)
            case EndGame():
                self.ending = self.ending or checked_ending(tables, effect)
            case values.Announce(kind, sentence, data):
                values.checked_announcement(effect, _KINDS_OF_THE_GAME)
                if self.log is not None:
                    self.log.append(Event(kind, self.seat, data, sentence=sentence))
            case _:
                raise OptionError(f"{brief(effect)} is not an effect of Quixo, such as SetCube.")

    def _set_cube(self, cell: str, seat: int | None) -> None:
        tables = self.around.tables
        cubes = tables.with_cube(self.cubes, tables.grid.cell(cell), seat)
        if self.log is not None and cubes != self.cubes:
            symbol = None if seat is None else tables.seating.symbols[seat]
            now = "blank" if seat is None else f"{{{seat}}}'s"
            data = {"cell": cell, "seat": seat, "symbol": symbol}
            self.log.append(Event("turned", self.seat, data, sentence=f"{cell} is now {now}."))
        self.cubes = cubes


def _seat(tables: Tables, seat: object) -> int:
    return whole_number("A seat", seat, 0, tables.players - 1)


def checked_ending(tables: Tables, ending: EndGame) -> EndGame:
    """Return an ending with whole teams as winners, so that the game's traits stay true."""
    named = (_seat(tables, seat) for seat in items_of("winners", ending.winners))
    winners = {partner for seat in named for partner in tables.teams[seat]}
    cells = {tables.grid.cell(cell) for cell in items_of("cells", ending.cells)}
    return EndGame(
        values.checked_reason(ending.reason),
        sorted(winners) if len(winners) < tables.players else (),
        [tables.grid.names[cell] for cell in sorted(cells)],
    )
