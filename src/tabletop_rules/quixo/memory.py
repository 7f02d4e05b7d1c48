"""Where the counters and remembered boards lie, in the one tuple that a state holds."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import attrs

from tabletop_rules.errors import OptionError
from tabletop_rules.quixo.effects import EndGame, Memory
from tabletop_rules.rule_parts.counter import Counter, is_scored

Values: TypeAlias = tuple[Any, ...]
"""A number for each counter, and a `Board` or `None` for each memory."""


class Slots:
    """The places of what the rules keep. One that is shared has the same place for every seat."""

    def __init__(self, declared: Iterable[Counter | Memory], players: int) -> None:
        self.declared: dict[str, Counter | Memory] = {}
        self.places: list[dict[str, int]] = [{} for _ in range(players)]
        start: list[int | None] = []
        for kept in declared:
            if kept.name in self.declared:
                raise OptionError(f"The rules keep a second counter or memory named {kept.name}.")
            if isinstance(kept, Counter) and (is_scored(kept) or kept.pawn or kept.breaks_ties):
                raise OptionError(f"In Quixo, {kept.name} cannot score, break ties or be a pawn.")
            self.declared[kept.name] = kept
            for seat, places in enumerate(self.places):
                if seat == 0 or not kept.shared:
                    start.append(kept.start if isinstance(kept, Counter) else None)
                places[kept.name] = len(start) - 1
        self.start: Values = tuple(start)
        every = self.declared.values()
        self.own_counters = [c for c in every if isinstance(c, Counter) and not c.shared]
        self.shared_counters = [c for c in every if isinstance(c, Counter) and c.shared]
        self.memories = [memory for memory in every if isinstance(memory, Memory)]

    def read(self, values: Values, seat: int, some: Iterable[Counter | Memory]) -> dict[str, Any]:
        """Return some of a seat's values by name."""
        places = self.places[seat]
        return {kept.name: values[places[kept.name]] for kept in some}

    def kept(self, values: Values, ending: EndGame | None) -> "Kept | None":
        """Return what a state holds for the rules, or None if that is nothing."""
        return Kept(values, ending, self) if values or ending else None


@attrs.define(unsafe_hash=True)
class Kept:
    """The part of a state that belongs to the rules. It is not frozen, as that is slow to build.

    Attributes:
        values: The counters and memories.
        ending: The effect with which a rule has ended the game, if one has.
        slots: Says which value is which.
    """

    values: Values
    ending: EndGame | None
    slots: Slots = attrs.field(eq=False)
