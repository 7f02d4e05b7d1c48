"""Finds a game's options in its factory's signature, where an `Option` may describe each."""

import inspect
import json
from collections.abc import Callable, Mapping
from types import UnionType
from typing import Any, Literal, Union, final, get_args, get_origin

import attrs

from tabletop_rules._support.json import plain_data


@final
@attrs.frozen(eq=False)
class Option:
    """Describes an option of a game to players, for `describe(name).schema`.

    Attach it with `typing.Annotated` to a parameter of the game's factory, or to a field of its
    class. It checks nothing: the factory must still raise `OptionError` for a bad value.

    For a list, `minimum`, `maximum`, `choices` and `kind` apply to the innermost items.

    Attributes:
        title: A label for a form. By default it is the option's name.
        description: A sentence or two for a player.
        minimum: The lowest number that is allowed.
        maximum: The highest number that is allowed.
        choices: Maps each value to offer to its label.
        kind: `"seat"` for a seat's number, or `"game"` for the name of another game.
        length: The number of items in a list, or `"per-seat"` for one item for each seat.
        on_paper: Whether a printed sheet gets a line on which to write the value, if it is unset.

    Examples:
        >>> from typing import Annotated
        >>> from tabletop_rules import Option, describe, register, unregister
        >>> from tabletop_rules.quixo import Quixo
        >>> def blitz(moves: Annotated[int, Option("Moves", "Then it is a draw.", minimum=1)] = 20):
        ...     return Quixo(move_limit=moves)
        >>> register("quixo-blitz", blitz)
        >>> describe("quixo-blitz").schema["properties"]["moves"]["minimum"]
        1
        >>> unregister("quixo-blitz")
    """

    title: str = ""
    description: str = ""
    minimum: float | None = attrs.field(default=None, kw_only=True)
    maximum: float | None = attrs.field(default=None, kw_only=True)
    choices: Mapping[Any, str] | None = attrs.field(default=None, kw_only=True)
    kind: Literal["seat", "game"] | None = attrs.field(default=None, kw_only=True)
    length: int | Literal["per-seat"] | None = attrs.field(default=None, kw_only=True)
    on_paper: bool = attrs.field(default=False, kw_only=True)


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


def default_as_data(option: str, default: Any) -> Any:
    """Return a default as JSON data. An attrs object becomes a dict of its init arguments."""
    if attrs.has(type(default)):
        default = attrs.asdict(default, filter=lambda field, _: field.init)
    return plain_data(f"The default of {option}", default)
