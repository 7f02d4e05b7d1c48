"""Laws that make states and actions plain values."""

import pickle
from typing import Any

from tabletop_rules.testing.laws.base import Subject, require


def values_are_hashable(subject: Subject, game: Any, state: Any) -> None:
    """States and actions can be hashed."""
    for value in (state, *subject.tried(state, 8)):
        hash(value)


def pickles_round_trip(subject: Subject, game: Any, state: Any) -> None:
    """An unpickled state or action equals the original."""
    for value in (state, *subject.tried(state, 2)):
        copy = pickle.loads(pickle.dumps(value))
        require(copy == value, "{} does not equal its unpickled copy", value)
        require(hash(copy) == hash(value), "{} and its equal copy hash differently", value)


def actions_are_distinct(subject: Subject, game: Any, state: Any) -> None:
    """Actions come in a fixed order, and no two are equal or written alike."""
    tried = subject.tried(state, 1000)
    require(tried == subject.tried(state, 1000), "the actions came in another order a second time")
    require(len(set(tried)) == len(tried), "an action is listed twice in {}", tried)
    require(len(set(map(str, tried))) == len(tried), "two of {} are written alike", tried)
