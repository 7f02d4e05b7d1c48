"""Builds the JSON Schema of a game's options from annotations, defaults and docstrings."""

import enum
import functools
import inspect
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from types import NoneType, SimpleNamespace, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import attrs

from tabletop_rules.core import registry
from tabletop_rules.core.options import Option, default_as_data, options_of
from tabletop_rules.errors import TabletopError

Schema = dict[str, Any]

_TYPES = {
    NoneType: "null",
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    Mapping: "object",
    Sequence: "array",
}
# Any game's options of these names are described like this, unless they have their own `Option`.
_USUAL = {
    "players": Option("Players", "How many people and bots take part."),
    "first_player": Option("Who starts", "Who has the first turn.", minimum=0, kind="seat"),
}
_MOST_PLAYERS_TO_TRY = 12


def schema_of(name: str) -> Schema:
    """Return the JSON Schema of the options of the game called `name`."""
    properties = _properties(name)
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": name,
        "type": "object",
        "properties": properties,
    }
    conditions = list(_options_of_named_games(name, properties))
    return schema | {"allOf": conditions} if conditions else schema


def _properties(name: str, leave_out: Collection[str] = ()) -> dict[str, Schema]:
    factory, game = registry.factory_of(name), registry.load(name)
    # A factory may pass an option on to its game's class, or to the class of a wrapped game.
    makers = [factory, *(type(each) for each in (game, getattr(game, "game", None)) if each)]
    properties = {}
    for option, default in options_of(factory).items():
        if option in leave_out:
            continue
        schema = properties[option] = _property(makers, option, default)
        if option == "players" and schema.get("type") == "integer":
            schema |= _range_of_players(name)
        is_list = "items" in schema
        if (innermost := schema["items"] if is_list else schema).get("format") == "game":
            innermost["anyOf"] = [
                {"const": other, "title": other}
                for other in registry.available()
                if other != name and _accepts(name, {option: [other] if is_list else other})
            ]
    return properties


def _options_of_named_games(name: str, properties: Mapping[str, Schema]) -> Iterator[Schema]:
    """Yield a condition for each game that an option can name, if it adds or rules out options."""
    for option, schema in properties.items():
        for choice in schema["anyOf"] if schema.get("format") == "game" else ():
            other = choice["const"]
            further: Schema = _properties(other, leave_out=properties)
            for lacking in properties.keys() - {option, *options_of(registry.factory_of(other))}:
                if not _accepts(name, {option: other, lacking: properties[lacking]["default"]}):
                    further[lacking] = False
            if further:
                chosen = {"properties": {option: {"const": other}}, "required": [option]}
                yield {"if": chosen, "then": {"properties": further}}


def _range_of_players(name: str) -> Schema:
    """Find the range by loading the game, since any of its rules may narrow it."""
    counts = [n for n in range(1, _MOST_PLAYERS_TO_TRY + 1) if _accepts(name, {"players": n})]
    if not counts:
        return {}
    if counts[-1] == _MOST_PLAYERS_TO_TRY:
        return {"minimum": counts[0]}
    limits: Schema = {"minimum": counts[0], "maximum": counts[-1]}
    if counts != list(range(counts[0], counts[-1] + 1)):
        limits["anyOf"] = [{"const": n, "title": str(n)} for n in counts]
    return limits


def _accepts(name: str, options: Mapping[str, object]) -> bool:
    try:
        registry.load(name, **options)
    except TabletopError:
        return False
    return True


def _property(makers: Sequence[Callable[..., object]], name: str, default: Any) -> Schema:
    """Return one option's schema. The first of `makers` that gives it an `Option` decides."""
    annotations = [each for maker in makers if (each := _annotation(maker, name)) is not None]
    described = (each for each in annotations if _split(each)[1])
    annotation, option = _split(next(described, annotations[0] if annotations else Any))
    option = option or _USUAL.get(name, Option())
    documented = (_documentation(maker, name) for maker in makers)
    labels = {
        "title": option.title or _label(name),
        "description": option.description or next(filter(None, documented), ""),
        "default": default_as_data(name, default),
    }
    if attrs.has(kind := type(default)):
        fields = [field.name for field in attrs.fields(kind) if field.init]
        parts = {field: _property([kind], field, getattr(default, field)) for field in fields}
        return labels | {"type": "object", "properties": parts}
    like_default = {} if default is None else _type_schema(type(default), option)
    schema = labels | (_type_schema(annotation, option) or like_default)
    return schema | {"x-on-paper": True} if option.on_paper else schema


def _annotation(maker: Callable[..., object], name: str) -> Any:
    """Return the type of a class's field or a function's parameter, or `None` if it is unknown."""
    # A field comes first, since attrs gives the parameter the type that its converter takes.
    for owner in maker.__mro__ if isinstance(maker, type) else ():
        if name in (fields := inspect.get_annotations(owner)):
            return _evaluated(fields[name], owner)
    parameter = inspect.signature(maker).parameters.get(name)
    if parameter is None or parameter.annotation is parameter.empty:
        return None
    return _evaluated(parameter.annotation, maker)


def _evaluated(annotation: Any, owner: object) -> Any:
    """Resolve an annotation that is a string, as after `from __future__ import annotations`."""
    holder = SimpleNamespace(__annotations__={"value": annotation})
    while isinstance(owner, functools.partial):
        owner = owner.func
    names = getattr(owner, "__globals__", None) or getattr(inspect.getmodule(owner), "__dict__", {})
    try:
        return get_type_hints(holder, names, include_extras=True)["value"]
    except Exception:  # It may be imported only for type checkers, or be no type at all.
        return None


def _split(annotation: Any) -> tuple[Any, Option | None]:
    """Return the type inside an `Annotated`, and the `Option` that is attached to it, if any."""
    if get_origin(annotation) is not Annotated:
        return annotation, None
    inner, *attached = get_args(annotation)
    return inner, next((each for each in attached if isinstance(each, Option)), None)


def _documentation(maker: Callable[..., object], name: str) -> str:
    """Return the entry for `name` under a docstring's "Args:" or "Attributes:", or else ""."""
    entry = rf"^( +){name}(?: \(.*\))?: (.+(?:\n\1 +.+)*)"
    found = re.search(entry, inspect.getdoc(maker) or "", re.MULTILINE)
    return " ".join(found[2].replace("`", "").split()) if found else ""


def _type_schema(annotation: Any, option: Option) -> Schema:
    """Return the keywords for a type, or `{}` if the type says nothing about JSON data."""
    annotation, own = _split(annotation)
    if own:
        given = attrs.asdict(own, recurse=False, filter=lambda _, value: value is not None)
        option = attrs.evolve(option, **given)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return _either([_type_schema(each, option) for each in arguments])
    if origin is Literal or isinstance(annotation, enum.EnumType):
        values = arguments or [member.value for member in annotation]
        choices = option.choices or {each: _label(str(each)) for each in values}
        listed = attrs.evolve(option, choices=choices)
        return _either([_type_schema(type(each), listed) for each in values])
    base = origin or annotation
    names = (
        name for kind, name in _TYPES.items() if isinstance(base, type) and issubclass(base, kind)
    )
    if (type_name := next(names, None)) is None:
        return {}
    if type_name == "array":
        return _array_schema(arguments, origin is tuple, option)
    keywords = {
        "type": type_name,
        "minimum": option.minimum,
        "maximum": option.maximum,
        "format": option.kind,
        "anyOf": option.choices and [{"const": v, "title": t} for v, t in option.choices.items()],
    }
    return {keyword: value for keyword, value in keywords.items() if value is not None}


def _either(schemas: Sequence[Schema]) -> Schema:
    """Return the keywords of the first schema that is not for `None`, with the types of all."""
    if not all(schemas):
        return {}
    names: list[str] = []
    for each in schemas:
        names += each["type"] if isinstance(each["type"], list) else [each["type"]]
    types = list(dict.fromkeys(names))
    first = next((each for each in schemas if each["type"] != "null"), schemas[0])
    return first | {"type": types if types[1:] else types[0]}


def _array_schema(arguments: Sequence[Any], is_tuple: bool, option: Option) -> Schema:
    length = option.length
    if is_tuple and arguments and ... not in arguments:
        length = len(arguments)
    # A tuple of mixed types has no single type of item.
    item = arguments[0] if len({*arguments} - {...}) == 1 else Any
    schema = {"type": "array", "items": _type_schema(item, attrs.evolve(option, length=None))}
    if length == "per-seat":
        return schema | {"x-per-seat": True}
    return schema if length is None else schema | {"minItems": length, "maxItems": length}


def _label(name: str) -> str:
    return re.sub("[-_]", " ", name[:1].upper() + name[1:])
