"""A game's options as the fields of a form, and what is typed into them as options."""

import ast
import contextlib
import inspect
import json
from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from tabletop_rules import OptionError, TabletopError, available, describe, load
from tabletop_rules.core.registry import factory_of

Field = dict[str, Any]
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201a\u201c\u201d\u201e", "'''\"\"\"")


def fields_of(game: str, typed: dict[str, str]) -> list[Field]:
    """Return a field for each option. One that names another game brings that game's too."""
    fields, further = {}, []
    for name, default in describe(game).options.items():
        fields[name] = {"name": name, "default": default} | _kind_of(game, name, default)
        if default != game and default in available():
            fields[name] |= {"kind": "choice", "choices": list(_games_that_fit(game, name))}
            chosen = typed.get(name, default)
            further += fields_of(chosen, {}) if chosen in fields[name]["choices"] else []
    return [*fields.values(), *(field for field in further if field["name"] not in fields)]


def _kind_of(game: str, name: str, default: object) -> Field:
    annotations = list(_annotations(game, name))
    if choices := next((get_args(a) for a in annotations if get_origin(a) is Literal), None):
        return {"kind": "choice", "choices": choices}
    if isinstance(default, bool):
        return {"kind": "flag"}
    if isinstance(default, int | float) or int | None in annotations:
        return {"kind": "number"}
    return {"kind": "text" if isinstance(default, str) else "json"}


def _annotations(game: str, name: str) -> Iterator[object]:
    """Yield what the factory says of an option, then the class that it is passed on to."""
    game_class = type(load(game))
    for maker in (factory_of(game), game_class):
        if parameter := inspect.signature(maker).parameters.get(name):
            yield parameter.annotation
    yield from (inspect.get_annotations(each).get(name) for each in game_class.__mro__)


def _games_that_fit(game: str, option: str) -> Iterator[str]:
    for other in available():
        with contextlib.suppress(TabletopError):
            load(game, **{option: other})
            yield other


def options_from(fields: list[Field], typed: dict[str, str]) -> dict[str, Any]:
    """Return the options that were filled in. An empty field leaves the game's default."""
    texts = ((field, typed.get(field["name"], "").strip()) for field in fields)
    return {field["name"]: _value_of(field, text) for field, text in texts if text}


def _value_of(field: Field, text: str) -> Any:
    """Read JSON, or Python's way to write the same, or else a bare word."""
    if field["kind"] == "text":
        return text
    text = text.translate(_STRAIGHT_QUOTES)
    for read in (json.loads, ast.literal_eval):
        with contextlib.suppress(ValueError, SyntaxError, TypeError):
            return read(text)
    if set(text) & set("[]{}\"'="):
        raise OptionError(
            f"{field['name']} cannot be read. Give only its value, with texts in quotes, "
            "and close every bracket."
        )
    return text


def as_typed(options: dict[str, Any]) -> dict[str, str]:
    """Return what would be typed for some options."""
    return {
        name: value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
        for name, value in options.items()
    }
