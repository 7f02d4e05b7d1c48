"""Options that are lists of pairs."""

from typing import Any, TypeVar

from tabletop_rules import OptionError
from tabletop_rules.authoring import brief

T = TypeVar("T")


def pairs_of(kind: type[T], name: str, value: Any, example: str) -> tuple[tuple[T, T], ...]:
    """Return an option's pairs as tuples, after checking their shape."""
    if not isinstance(value, list | tuple) or not all(
        isinstance(pair, list | tuple) and [type(item) for item in pair] == [kind, kind]
        for pair in value
    ):
        raise OptionError(f"{name} must be a list of pairs, as in {example}, not {brief(value)}.")
    return tuple((first, second) for first, second in value)
