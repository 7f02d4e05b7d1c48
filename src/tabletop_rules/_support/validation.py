"""Validators for user input. A `name` parameter labels the value in the error message."""

import operator
import secrets
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from tabletop_rules._support.wording import brief, listing
from tabletop_rules.errors import IllegalActionError, InvalidStateError, OptionError, TabletopError


def as_int(value: Any) -> int | None:
    """Return a Python or NumPy integer as an `int`, and `None` for anything else, even a bool."""
    try:
        return None if type(value) is bool else operator.index(value)
    except TypeError:
        return None


def plain_int(value: Any) -> Any:
    """Convert a NumPy integer to `int`, since NumPy's bit shifts can overflow.

    Any other value is returned unchanged, for the caller to validate.
    """
    number = as_int(value)
    return value if number is None else number


def whole_number(
    name: str,
    value: object,
    low: int,
    high: int | None = None,
    error: type[TabletopError] = OptionError,
) -> int:
    """Return `value` as an `int` from `low` to `high` inclusive, or raise `error`."""
    number = as_int(value)
    if number is None or number < low or (high is not None and number > high):
        bounds = f"of at least {low}" if high is None else f"from {low} to {high}"
        raise error(f"{name} must be a whole number {bounds}, not {brief(value)}.")
    return number


def seed_from(value: object) -> int:
    """Return `value` as an integer seed, or a random seed for `None`. Else raise `OptionError`."""
    # 63 bits fit the integer column of any database.
    seed = secrets.randbits(63) if value is None else as_int(value)
    if seed is None:
        raise OptionError(f"seed must be a whole number or None, not {brief(value)}.")
    return seed


def require_rng(rng: object) -> None:
    """Raise `OptionError` unless `rng` looks like a `random.Random`."""
    if not hasattr(rng, "getrandbits"):
        raise OptionError(f"rng must be a random.Random, not {brief(rng)}.")


def true_or_false(name: str, value: object, error: type[TabletopError] = OptionError) -> bool:
    """Return `value` if it is a `bool`, or raise `error`."""
    if not isinstance(value, bool):
        raise error(f"{name} must be true or false, not {brief(value)}.")
    return value


def one_of(
    name: str, value: object, choices: Collection[str], error: type[TabletopError] = OptionError
) -> str:
    """Return `value` if it is one of the strings in `choices`, or raise `error`."""
    if not isinstance(value, str) or value not in choices:
        raise error(f"{name} must be {listing(map(repr, choices))}, not {brief(value)}.")
    return value


def items_of(
    name: str, value: object, error: type[TabletopError] = OptionError, *, count: int | None = None
) -> tuple[Any, ...]:
    """Return a non-string sequence as a tuple, of length `count` if given, or raise `error`."""
    if not isinstance(value, Sequence) or isinstance(value, str | bytes):
        raise error(f"{name} must be a list, not {brief(value)}.")
    try:
        # `list()` allocates up front, so a huge sequence fails at once. From Python 3.14, `tuple()`
        # would use up all memory before failing.
        items = tuple(value if isinstance(value, tuple | list) else list(value))
    except (MemoryError, OverflowError):  # For example, `range(10**30)`.
        raise error(f"{name} is too long: {brief(value)}.") from None
    if count is not None and len(items) != count:
        raise error(f"{name} must have {count} items, not {len(items)}.")
    return items


def fields_of(
    name: str,
    value: object,
    required: Collection[str],
    optional: Collection[str] = (),
    error: type[TabletopError] = InvalidStateError,
) -> Mapping[str, Any]:
    """Return `value` if it is a mapping with all required and no unknown keys, or raise `error`."""
    if not isinstance(value, Mapping):
        raise error(f"{name} must be a JSON object, not {brief(value)}.")
    known = [*required, *optional]
    for key in value:
        if key not in known:
            keys = listing(map(repr, known), "and") if known else "none"
            raise error(f"{name} has the unknown key {brief(key)}; its keys are {keys}.")
    for key in required:
        if key not in value:
            raise error(f"{name} lacks the key {key!r}.")
    return value


def action_id(value: object, count: int) -> int:
    """Return `value` as an `int` in `range(count)`, or raise `IllegalActionError`."""
    number = as_int(value)
    if number is None or not 0 <= number < count:
        message = f"{brief(value)} is not an action id; they run from 0 to {count - 1}."
        raise IllegalActionError("not-an-action", message, {"action_count": count})
    return number


def seats_starting_at(seat: object, players: int) -> list[int]:
    """Return all seats in playing order, starting at `seat`, which is validated."""
    first = whole_number("seat", seat, 0, players - 1)
    return [*range(first, players), *range(first)]
