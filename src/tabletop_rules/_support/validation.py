"""Checks on input."""

import operator
import secrets
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from tabletop_rules._support.wording import brief, listing
from tabletop_rules.errors import IllegalActionError, InvalidStateError, OptionError, TabletopError


def as_int(value: Any) -> int | None:
    """Return a Python or NumPy integer as an int. A bool is not a number here."""
    try:
        return None if type(value) is bool else operator.index(value)
    except TypeError:
        return None


def plain_int(value: Any) -> Any:
    """Turn a NumPy integer, whose shifts overflow, into an int. The rest is left to a check."""
    number = as_int(value)
    return value if number is None else number


def whole_number(
    name: str,
    value: object,
    low: int,
    high: int | None = None,
    error: type[TabletopError] = OptionError,
) -> int:
    """Return a whole number that lies within inclusive bounds."""
    number = as_int(value)
    if number is None or number < low or (high is not None and number > high):
        bounds = f"of at least {low}" if high is None else f"from {low} to {high}"
        raise error(f"{name} must be a whole number {bounds}, not {brief(value)}.")
    return number


def seed_from(value: object) -> int:
    """Return a seed, which is any whole number. For None, draw an unpredictable one."""
    # 63 bits fit the integer column of any database.
    seed = secrets.randbits(63) if value is None else as_int(value)
    if seed is None:
        raise OptionError(f"seed must be a whole number or None, not {brief(value)}.")
    return seed


def require_rng(rng: object) -> None:
    """Refuse an argument that cannot stand in for a random.Random."""
    if not hasattr(rng, "getrandbits"):
        raise OptionError(f"rng must be a random.Random, not {brief(rng)}.")


def true_or_false(name: str, value: object, error: type[TabletopError] = OptionError) -> bool:
    """Return a value that is a real bool."""
    if not isinstance(value, bool):
        raise error(f"{name} must be true or false, not {brief(value)}.")
    return value


def one_of(
    name: str, value: object, choices: Collection[str], error: type[TabletopError] = OptionError
) -> str:
    """Return a text that is one of the choices."""
    if not isinstance(value, str) or value not in choices:
        raise error(f"{name} must be {listing(map(repr, choices))}, not {brief(value)}.")
    return value


def items_of(
    name: str, value: object, error: type[TabletopError] = OptionError, *, count: int | None = None
) -> tuple[Any, ...]:
    """Return the items of a list or tuple, `count` of them if given. A text is not a list."""
    if not isinstance(value, Sequence) or isinstance(value, str | bytes):
        raise error(f"{name} must be a list, not {brief(value)}.")
    try:
        # A list asks for all its room at once. From Python 3.14 a tuple fills the memory first.
        items = tuple(value if isinstance(value, tuple | list) else list(value))
    except (MemoryError, OverflowError):  # A range may be of any length.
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
    """Return a JSON object that has every required key and no unknown one."""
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
    """Return an action id that a game with `count` ids has."""
    number = as_int(value)
    if number is None or not 0 <= number < count:
        message = f"{brief(value)} is not an action id; they run from 0 to {count - 1}."
        raise IllegalActionError("not-an-action", message, {"action_count": count})
    return number


def seats_starting_at(seat: object, players: int) -> list[int]:
    """Return all seats in playing order, starting from one that exists."""
    first = whole_number("seat", seat, 0, players - 1)
    return [*range(first, players), *range(first)]
