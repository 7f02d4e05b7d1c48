"""The earlier positions that a game with the house rule `repetitions` remembers.

A marked cube never turns blank again, so no position from before the last blank was taken can come
back, and a history starts afresh there. The order in which positions came makes no difference to
the game, so it makes none to a history's equality.
"""

import functools
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import attrs

from tabletop_rules.errors import InvalidStateError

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


def require_possible(history: History | None, repetitions: int | None) -> None:
    """Refuse a history that a game with this option could not have."""
    if history is None:
        return
    if repetitions is None:
        raise InvalidStateError(
            "The state has a history of positions, but this game does not count repetitions."
        )
    most = max(Counter(history).values())
    if most >= repetitions:
        raise InvalidStateError(
            f"The state's history holds one position {most} times, but with repetitions="
            f"{repetitions} the game would have ended there."
        )
