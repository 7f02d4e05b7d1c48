"""Checks on input, and the wording that their messages share."""

import difflib
import operator
import os
import reprlib
import secrets
import traceback
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from tabletop_rules.errors import IllegalActionError, InvalidStateError, OptionError, TabletopError


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to print an integer of thousands of digits.
        return "a huge number" if x.bit_length() > 128 else repr(x)


_BRIEF = _Brief()
_BRIEF.maxstring = _BRIEF.maxother = 60
_BRIEF.maxlevel = 2


def brief(value: object) -> str:
    """Quote a user's value on one short line, however large or strange it is."""
    return " ".join(_BRIEF.repr(value).splitlines())


def listing(items: Iterable[object], last: str = "or") -> str:
    """Join items as in a sentence: "a, b or c"."""
    *most, final = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """Write a number with its noun: "1 cross", "2 crosses"."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return a sentence that proposes the nearest known word, if one is near."""
    nearest = difflib.get_close_matches(word[:100], list(known), n=1, cutoff=0.7)
    return f" Did you mean {nearest[0]!r}?" if nearest else ""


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


def flag(name: str, value: object, error: type[TabletopError] = OptionError) -> bool:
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


def items_of(name: str, value: object, error: type[TabletopError] = OptionError) -> tuple[Any, ...]:
    """Return the items of a list or tuple. A text is not a list of its letters."""
    if not isinstance(value, Sequence) or isinstance(value, str | bytes):
        raise error(f"{name} must be a list, not {brief(value)}.")
    return tuple(value)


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
        raise IllegalActionError("not-an-action", message)
    return number


def seats_from(seat: object, players: int) -> list[int]:
    """Return all seats in playing order, starting from one that exists."""
    first = whole_number("seat", seat, 0, players - 1)
    return [*range(first, players), *range(first)]


def foreign_state(state: object) -> InvalidStateError:
    """Return the error for something that is not a state of the game it was given to."""
    return InvalidStateError(
        f"{brief(state)} is not a state of this game; start from its initial_state() or "
        "load_state()."
    )


def described(error: BaseException) -> str:
    """Describe an exception, with the last place outside this library that it passed."""
    ours = os.path.dirname(os.path.dirname(__file__)) + os.sep
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(ours)][-1:]
    place = "".join(f" in {f.name} ({os.path.basename(f.filename)}:{f.lineno})" for f in theirs)
    return f"{type(error).__name__}{place}: {error}"


def game_over() -> IllegalActionError:
    """Return the refusal of any action in a finished game."""
    return IllegalActionError("game-over", "The game is over, so nothing more can be played.")
