"""The data inside a `QuixoState`: the cubes, the earlier positions, and the rules' own state.

A move never turns a cube blank again, so no position from before a blank was taken can recur. The
history is therefore cleared whenever the number of cubes of any symbol changes. The order of the
earlier positions does not affect the game, so `History` equality ignores it.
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

PositionKey: TypeAlias = tuple[int, int]
"""A position, as its `cubes` and the seat that was to move."""

_BRANCHES, _LEVELS = 16, 4


@attrs.frozen
class History:
    """An immutable multiset of earlier positions, stored as a hash trie of tuples.

    A `Table` holds every state of its game. Adding a position copies one path through the trie and
    shares the rest, so a long game takes linear time and memory.
    """

    tree: tuple[Any, ...] = attrs.field(default=(), hash=False)
    size: int = 0
    sum_of_hashes: int = 0

    def __iter__(self) -> Iterator[PositionKey]:
        nodes = self.tree
        for _ in range(_LEVELS):
            nodes = tuple(child for node in nodes for child in node)
        return iter(sorted(nodes))

    def __reduce__(self) -> tuple[Any, ...]:
        # Rebuild the trie when unpickling, since another Python version may hash differently.
        return history_of, (list(self),)

    def count(self, position: PositionKey) -> int:
        """Return how many times `position` has occurred."""
        node, path = self.tree, hash(position)
        for _ in range(_LEVELS):
            path, branch = divmod(path, _BRANCHES)
            node = node and node[branch]
        return node.count(position)


def history_with(history: History | None, position: PositionKey) -> History:
    """Return a history with one more position."""
    history, path = history or History(), hash(position)
    tree = _inserted(history.tree, position, path, _LEVELS)
    return History(tree, history.size + 1, history.sum_of_hashes + path)


def _inserted(
    node: tuple[Any, ...], position: PositionKey, path: int, levels: int
) -> tuple[Any, ...]:
    if not levels:
        return tuple(sorted((*node, position)))
    path, branch = divmod(path, _BRANCHES)
    children = list(node) or [()] * _BRANCHES
    children[branch] = _inserted(children[branch], position, path, levels - 1)
    return tuple(children)


def history_of(positions: Iterable[PositionKey]) -> History | None:
    """Return a `History` of `positions`, or `None` if there are none."""
    return functools.reduce(history_with, positions, None)


def require_possible_history(history: History | None, repetitions: int | None) -> None:
    """Raise `InvalidStateError` if `history` is impossible under the `repetitions` option."""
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
"""A number for each counter, and a `Board`, a cell's name or `None` for each memory."""


class Slots:
    """Assigns each counter and memory an index in the `Values` tuple.

    `places[seat][name]` is that index. A shared counter or memory has the same index for all seats.
    """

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
        """Return the values that `seat` has for the counters or memories in `some`, by name."""
        places = self.places[seat]
        return {kept.name: values[places[kept.name]] for kept in some}

    def kept(self, values: Values, ending: EndGame | None) -> "Kept | None":
        """Return a `Kept` for a snapshot, or `None` if there are no values and no ending."""
        return Kept(values, ending, self) if values or ending else None


@attrs.define(unsafe_hash=True)
class Kept:
    """The rules' part of a state. The class is not frozen, because frozen ones are slow to create.

    Attributes:
        values: The counters and memories.
        ending: The effect with which a rule has ended the game, if one has.
        slots: Maps each counter's or memory's name to its index in `values`.
    """

    values: Values
    ending: EndGame | None
    slots: Slots = attrs.field(eq=False)


@attrs.define(unsafe_hash=True, weakref_slot=False)
class Snapshot:
    """The internal data of a `QuixoState`.

    Never mutate a snapshot once a state holds it. The class is not frozen only because frozen
    instances are slower to create.
    """

    cubes: int  # The docstring of the `tables` module describes the bit layout.
    turn: SeatToMove
    moves: int = 0  # Counted only under a move limit, so that equal positions are equal states.
    history: History | None = None  # Recorded only if the game has `repetitions` set.
    kept: Kept | None = None  # The rules' counters, memories and ending.
    outcome: Outcome | None = attrs.field(default=None, eq=False)
    # The `Arbiter.stamp` of the game that computed `outcome`.
    judged_by: object = attrs.field(default=None, eq=False)

    def earlier_occurrences(self) -> int:
        """Return how many times this board has occurred before, with the same seat to move."""
        return self.history.count((self.cubes, self.turn.seat)) if self.history else 0

    def history_after(self, cubes: int) -> History | None:
        """Return the history of the next snapshot, whose board is `cubes`."""
        tables = self.turn.tables
        took_a_blank = tables.symbol_counts(cubes) != tables.symbol_counts(self.cubes)
        if took_a_blank or self.turn.blank_turns:
            return None
        return history_with(self.history, (self.cubes, self.turn.seat))
