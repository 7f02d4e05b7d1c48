"""The data inside a `QuixoState`: the cubes, the earlier positions, and what rules remember.

A marked cube never turns blank again, so no position from before the last blank was taken can come
back, and a history starts afresh there. The order in which positions came makes no difference to
the game, so it makes none to a history's equality.
"""

import collections
import functools
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import attrs

from tabletop_rules.core.protocols import Outcome
from tabletop_rules.errors import InvalidStateError, OptionError
from tabletop_rules.quixo.effects import EndGame, Memory
from tabletop_rules.quixo.tables import SeatToMove
from tabletop_rules.rule_parts.counter import Counter, is_scored

Seen: TypeAlias = tuple[int, int]
"""A position, as its `cubes` and the seat that was to move."""

_BRANCHES, _LEVELS = 16, 4


@attrs.frozen
class History:
    """Positions, in a tree of tuples that branches by their hash.

    A table keeps every state of its game. Adding a position copies one path through the tree and
    shares the rest, so a long game takes linear time and memory.
    """

    tree: tuple[Any, ...] = attrs.field(default=(), hash=False)
    size: int = 0
    sum_of_hashes: int = 0

    def __iter__(self) -> Iterator[Seen]:
        nodes = self.tree
        for _ in range(_LEVELS):
            nodes = tuple(child for node in nodes for child in node)
        return iter(sorted(nodes))

    def __reduce__(self) -> tuple[Any, ...]:
        # Another Python may hash in another way.
        return history_of, (list(self),)

    def count(self, position: Seen) -> int:
        """Return how often a position has stood."""
        node, path = self.tree, hash(position)
        for _ in range(_LEVELS):
            path, branch = divmod(path, _BRANCHES)
            node = node and node[branch]
        return node.count(position)


def extended(history: History | None, position: Seen) -> History:
    """Return a history with one more position."""
    history, path = history or History(), hash(position)
    tree = _with(history.tree, position, path, _LEVELS)
    return History(tree, history.size + 1, history.sum_of_hashes + path)


def _with(node: tuple[Any, ...], position: Seen, path: int, levels: int) -> tuple[Any, ...]:
    if not levels:
        return tuple(sorted((*node, position)))
    path, branch = divmod(path, _BRANCHES)
    children = list(node) or [()] * _BRANCHES
    children[branch] = _with(children[branch], position, path, levels - 1)
    return tuple(children)


def history_of(positions: Iterable[Seen]) -> History | None:
    """Return the history of some positions, or None if there are none."""
    return functools.reduce(extended, positions, None)


def require_possible_history(history: History | None, repetitions: int | None) -> None:
    """Refuse a history that a game with this option could not have."""
    if history is None:
        return
    if repetitions is None:
        raise InvalidStateError(
            "The state has a history of positions, but this game does not count repetitions."
        )
    most = max(collections.Counter(history).values())
    if most >= repetitions:
        raise InvalidStateError(
            f"The state's history holds one position {most} times, but with repetitions="
            f"{repetitions} the game would have ended there."
        )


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


@attrs.define(unsafe_hash=True, weakref_slot=False)
class Snapshot:
    """What a `QuixoState` holds, for this package alone.

    Nothing changes one once a state holds it. It is not frozen, as that is slow to build.
    """

    cubes: int  # Laid out as `tables` describes.
    turn: SeatToMove
    moves: int = 0  # Counted only under a move limit, so that equal positions are equal states.
    history: History | None = None  # Kept only where repetitions are counted.
    kept: Kept | None = None  # What rules add.
    outcome: Outcome | None = attrs.field(default=None, eq=False)
    judged_by: object = attrs.field(default=None, eq=False)  # The stamp of the outcome's game.

    def earlier_occurrences(self) -> int:
        """Return how often this board has stood before, with the same seat to move."""
        return self.history.count((self.cubes, self.turn.seat)) if self.history else 0

    def history_after(self, cubes: int) -> History | None:
        """Return the history after a move or a pass that leaves these cubes."""
        tables = self.turn.tables
        took_a_blank = tables.symbol_counts(cubes) != tables.symbol_counts(self.cubes)
        if took_a_blank or self.turn.blank_turns:
            return None
        return extended(self.history, (self.cubes, self.turn.seat))
