"""Finds a game's options by inspecting the signature of its factory."""

import inspect
import json
from collections.abc import Callable
from types import UnionType
from typing import Any, Union, get_args, get_origin

import attrs


def options_of(factory: Callable[..., object]) -> dict[str, Any]:
    """Return the default value of each option that `factory` accepts, by name.

    A factory with `**options` is assumed to forward them to its game's class. The class's options
    are then included too, except those that `factory()` sets to a non-default value. If the
    game wraps another in an attribute `game`, as a `Series` does, that game's options count too.
    """
    options = _defaults(factory)
    parameters = inspect.signature(factory).parameters.values()
    if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
        return options
    game = factory()
    forwarded: dict[str, Any] = {}
    for each in filter(None, [getattr(game, "game", None), game]):
        defaults = _defaults(type(each)).items()
        forwarded |= {
            name: usual for name, usual in defaults if getattr(each, name, usual) == usual
        }
    return forwarded | options


def _defaults(function: Callable[..., object]) -> dict[str, Any]:
    return {
        name: parameter.default
        for name, parameter in inspect.signature(function).parameters.items()
        if _is_option(parameter) or _is_converted_from_json(function, parameter)
    }


def _is_converted_from_json(factory: Callable[..., object], parameter: inspect.Parameter) -> bool:
    """Return whether `parameter` is an attrs field that converts JSON data to an attrs object."""
    if not (isinstance(factory, type) and attrs.has(factory)):
        return False
    field = attrs.fields_dict(factory).get(parameter.name)
    if field is None or field.converter is None or not attrs.has(type(field.default)):
        return False
    # attrs copies this annotation from the converter's own parameter.
    taken = parameter.annotation
    if taken is parameter.empty:
        return True
    alternatives = get_args(taken) if get_origin(taken) in (Union, UnionType) else [taken]
    return any(map(_may_be_json, alternatives))


def _is_option(parameter: inspect.Parameter) -> bool:
    """Return whether `parameter` is a game option, which means that it takes JSON data."""
    try:
        json.dumps(parameter.default)
    except (TypeError, ValueError):
        return False
    # A default of `()` hides the item type, so check the annotation: `rules: Sequence[Rule] = ()`.
    is_empty_tuple = isinstance(parameter.default, tuple) and not parameter.default
    return not is_empty_tuple or all(map(_may_be_json, get_args(parameter.annotation)))


def _may_be_json(annotation: object) -> bool:
    if get_origin(annotation) is not None:
        return all(map(_may_be_json, get_args(annotation)))
    if annotation in (Any, object) or not isinstance(annotation, type):
        return True
    return issubclass(annotation, str | int | float | list | tuple | dict | None)
