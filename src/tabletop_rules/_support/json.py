"""Strict JSON for game records: data that would be lost or altered raises an error instead."""

import json
import math
from collections.abc import Mapping
from typing import Any

from tabletop_rules._support.validation import as_int
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import OptionError, RecordError

MAX_BYTES = 16 * 2**20
MAX_DEPTH = 64
_MAX_INT_BITS = 14_000  # Python refuses to read or write an integer of more than 4,300 digits.


def check_size(size: int) -> None:
    """Raise `RecordError` if `size` exceeds `MAX_BYTES`."""
    if size > MAX_BYTES:
        raise RecordError("The record is larger than the limit of 16 MB.")


def plain_copy(name: str, value: object, depth: int = 1) -> Any:
    """Return a deep copy of JSON data, with tuples converted to lists.

    Raise `RecordError` if JSON cannot represent a value exactly. `name` labels the data in the
    error message.
    """
    if isinstance(value, (list, tuple)):
        if depth > MAX_DEPTH:
            raise _too_deep(name)
        return [plain_copy(name, item, depth + 1) for item in value]
    if value is None or isinstance(value, (str, bool)):
        return value
    if type(value) is int or isinstance(value, float):
        _check_number(name, value)
        return value
    if isinstance(value, (dict, Mapping)):  # `dict` comes first to skip the slow ABC check.
        if depth > MAX_DEPTH:
            raise _too_deep(name)
        for key in value:
            if not isinstance(key, str):
                raise RecordError(f"{name} has the key {brief(key)}, but JSON keys are text.")
        return {key: plain_copy(name, item, depth + 1) for key, item in value.items()}
    if (number := as_int(value)) is not None:
        return plain_copy(name, number)
    raise _not_json(name, value)


def plain_data(name: str, value: object) -> Any:
    """Like `plain_copy`, but raise `OptionError`. For data that is not part of a record."""
    try:
        return plain_copy(name, value)
    except RecordError as error:
        raise OptionError(str(error)) from None


def int_if_whole(value: object) -> object:
    """Convert a whole float such as 1.0 to `int`, since JSON Schema counts it as an integer."""
    return int(value) if type(value) is float and value.is_integer() else value


def _check_number(name: str, number: int | float) -> None:
    fits = number.bit_length() < _MAX_INT_BITS if isinstance(number, int) else math.isfinite(number)
    if not fits:
        raise _not_json(name, number)


def _too_deep(name: str) -> RecordError:
    return RecordError(f"{name} is nested deeper than the limit of {MAX_DEPTH} levels.")


def _not_json(name: str, value: object) -> RecordError:
    return RecordError(f"{name} holds {brief(value)}, which is not JSON data.")


def read(source: object) -> Any:
    """Parse JSON text, or bytes in UTF-8 or UTF-16, with or without a byte order mark."""
    if not isinstance(source, str | bytes | bytearray):
        raise RecordError(f"A record is JSON text or bytes, not {brief(source)}.")
    check_size(len(source))
    if isinstance(source, str):
        check_size(len(source.encode(errors="surrogatepass")))
        source = source.removeprefix("\ufeff")
    try:
        return json.loads(source, object_pairs_hook=_dict_without_duplicate_keys)
    except RecordError:
        raise
    except RecursionError:
        message = f"The record is nested deeper than the limit of {MAX_DEPTH} levels."
    except UnicodeDecodeError as error:
        message = f"The record is not UTF-8 or UTF-16 text (byte {error.start}); save it as UTF-8."
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        message = f"The record is not JSON: {error.msg.removesuffix(' at')} at {place}."
        message = message if error.doc.strip() else "The record is empty."
    except ValueError:
        message = "The record holds a number that is too long to read."
    raise RecordError(message)


def _dict_without_duplicate_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise RecordError(f"The record has the key {brief(key)} twice; keep one.")
        found[key] = value
    return found


def write(value: object) -> str:
    """Return `value` as one line of JSON. Non-ASCII is not escaped, except for lone surrogates."""
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()
