"""Converts between a game's options and their text, as it is in the address and in a saved game."""

import ast
import contextlib
import json
from typing import Any

from tabletop_rules import OptionError

Schema = dict[str, Any]
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201a\u201c\u201d\u201e", "'''\"\"\"")


def options_in(schema: Schema, typed: dict[str, str]) -> dict[str, Schema]:
    """Return each option's schema by name, with those of any game that an option names."""
    options = dict(schema["properties"])
    for condition in schema.get("allOf", ()):
        [(name, wanted)] = condition["if"]["properties"].items()
        if typed.get(name, "").strip() == wanted["const"]:
            options |= condition["then"]["properties"]
    return {name: option for name, option in options.items() if option is not False}


def options_from(schema: Schema, typed: dict[str, str]) -> dict[str, Any]:
    """Return the options that were filled in. An empty text leaves the game's default."""
    return {
        name: _value_of(name, option, text)
        for name, option in options_in(schema, typed).items()
        if (text := typed.get(name, "").strip())
    }


def _value_of(name: str, option: Schema, text: str) -> Any:
    """Read JSON, or Python's way to write the same, or else a bare word."""
    if option.get("type") in ("string", ["string", "null"]):
        return text
    text = text.translate(_STRAIGHT_QUOTES)
    for read in (json.loads, ast.literal_eval):
        with contextlib.suppress(ValueError, SyntaxError, TypeError):
            return read(text)
    if set(text) & set("[]{}\"'="):
        raise OptionError(
            f"{name} cannot be read. Give only its value, with texts in quotes, "
            "and close every bracket."
        )
    return text


def as_typed(options: dict[str, Any]) -> dict[str, str]:
    """Return what would be typed for some options."""
    return {
        name: value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
        for name, value in options.items()
    }
