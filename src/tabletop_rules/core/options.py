"""Which options a game's factory takes, as far as its signature tells."""

import inspect
import json
from collections.abc import Callable
from types import UnionType
from typing import Any, Union, get_args, get_origin

import attrs


def options_of(factory: Callable[..., object]) -> dict[str, Any]:
    """Return a factory's options with their defaults, and those that it passes on to its game.

    With `**options` it is taken to pass on each one that its game has at the class's default.
    """
    options = _defaults(factory)
    parameters = inspect.signature(factory).parameters.values()
    if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
        return options
    game = factory()
    defaults = _defaults(type(game)).items()
    return {
        name: usual for name, usual in defaults if getattr(game, name, usual) == usual
    } | options


def _defaults(function: Callable[..., object]) -> dict[str, Any]:
    return {
        name: parameter.default
        for name, parameter in inspect.signature(function).parameters.items()
        if _is_option(parameter) or _is_converted_from_json(function, parameter)
    }


def _is_converted_from_json(factory: Callable[..., object], parameter: inspect.Parameter) -> bool:
    """Return whether a class turns JSON data into an object like this argument's default."""
    if not (isinstance(factory, type) and attrs.has(factory)):
        return False
    field = attrs.fields_dict(factory).get(parameter.name)
    if field is None or field.converter is None or not attrs.has(type(field.default)):
        return False
    # attrs annotates the argument with what its converter takes.
    taken = parameter.annotation
    if taken is parameter.empty:
        return True
    alternatives = get_args(taken) if get_origin(taken) in (Union, UnionType) else [taken]
    return any(map(_may_be_json, alternatives))


def _is_option(parameter: inspect.Parameter) -> bool:
    """Return whether an argument takes JSON data. The others, such as rules, are for authors."""
    try:
        json.dumps(parameter.default)
    except (TypeError, ValueError):
        return False
    # An empty tuple does not show what it would hold: `rules: Sequence[Rule] = ()`.
    is_empty_tuple = isinstance(parameter.default, tuple) and not parameter.default
    return not is_empty_tuple or all(map(_may_be_json, get_args(parameter.annotation)))


def _may_be_json(annotation: object) -> bool:
    if get_origin(annotation) is not None:
        return all(map(_may_be_json, get_args(annotation)))
    if annotation in (Any, object) or not isinstance(annotation, type):
        return True
    return issubclass(annotation, str | int | float | list | tuple | dict | None)
