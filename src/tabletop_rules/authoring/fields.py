"""An annotated state as JSON data, through cattrs. By itself that would take `"3"` for 3."""

import enum
import inspect
import json
import math
from collections.abc import Callable
from typing import Any, Literal, get_args, get_origin, get_type_hints

import attrs
import cattrs
from cattrs.cols import is_namedtuple
from cattrs.errors import IterableValidationNote, StructureHandlerNotFoundError
from cattrs.gen import make_dict_structure_fn
from cattrs.strategies import configure_union_passthrough

from tabletop_rules._support.json import plain_data
from tabletop_rules._support.validation import fields_of
from tabletop_rules._support.wording import brief, listing
from tabletop_rules.errors import InvalidStateError, PluginError

Reader = Callable[[Any, Any], Any]

_PLAIN = {int: "a whole number", bool: "true or false", str: "text", float: "a number"}
_VAGUE = (Any, object, tuple, frozenset)


def dump(state: object) -> Any:
    """Write a state."""
    return plain_data("The state", _converter.unstructure(state))


def load(kind: type, data: object) -> Any:
    """Read a state of some class, or name the first field that is wrong."""
    try:
        return _converter.structure(data, kind)
    except Exception as error:
        first, *_ = cattrs.transform_error(error, "state", _problem)
        problem, _, place = first.rpartition(" @ ")
        raise InvalidStateError(f"{place}: {problem}") from None


def _problem(error: BaseException, kind: object) -> str:
    if isinstance(error, StructureHandlerNotFoundError):
        raise _cannot_store(error.type_)
    if isinstance(error, PluginError):
        raise error
    # The validators of attrs add more arguments after their sentence.
    return str(error.args[0] if error.args else error)


def _cannot_store(kind: object) -> PluginError:
    return PluginError(
        f"A stored state cannot hold {brief(kind)}. Annotate each field in full, as in "
        "tuple[int, ...], or write stored_form and state_from."
    )


def _refuse(value: object, kind: object) -> None:
    raise _cannot_store(kind)


def _wrong(expected: str, value: object) -> ValueError:
    return ValueError(f"it must be {expected}, not {brief(value)}.")


def _read_plain(value: Any, kind: type) -> Any:
    if issubclass(kind, enum.Enum):  # One that is also an int or a str.
        return _read_choice(value, kind)
    if kind is float and type(value) in (int, float) and math.isfinite(value):
        return float(value)  # JavaScript writes 1.0 as 1.
    if kind is float or type(value) is not kind:
        raise _wrong(_PLAIN[kind], value)
    return value


def _is_a_literal(kind: Any) -> bool:
    return get_origin(kind) is Literal


def _read_choice(value: Any, kind: Any) -> Any:
    choices = {json.dumps(dump(choice)): choice for choice in get_args(kind) or kind}
    if (written := json.dumps(value)) not in choices:
        raise _wrong(listing(choices), value)
    return choices[written]


def _is_a_collection(kind: Any) -> bool:
    return get_origin(kind) in (tuple, frozenset) or is_namedtuple(kind)


def _read_collection(value: Any, kind: Any) -> Any:
    if not isinstance(value, list | tuple):
        raise _wrong("a list", value)
    kinds = get_args(kind) or tuple(get_type_hints(kind).values())
    if get_origin(kind) is frozenset or ... in kinds:
        kinds = kinds[:1] * len(value)
    if len(value) != len(kinds):
        raise _wrong(f"a list of {len(kinds)}", value)
    items = []
    for place, (item, its_kind) in enumerate(zip(value, kinds, strict=True)):
        try:
            items.append(_converter.structure(item, its_kind))
        except Exception as error:
            error.add_note(IterableValidationNote("", place, its_kind))
            raise cattrs.IterableValidationError("", [error], kind) from None
    return kind(*items) if is_namedtuple(kind) else kind(items)


def _class_reader(kind: type) -> Reader:
    keys = list(inspect.signature(kind).parameters)
    if untyped := [field.name for field in attrs.fields(kind) if field.init and not field.type]:
        raise PluginError(f"To be stored, {kind.__name__}.{untyped[0]} needs an annotation.")
    read: Reader = make_dict_structure_fn(kind, _converter)
    # A missing field is refused even if it has a default, which would hide the loss.
    return lambda value, _: read(fields_of("it", value, keys), kind)


_converter = cattrs.Converter(
    use_alias=True,
    unstruct_collection_overrides={frozenset: lambda items: sorted(items, key=repr)},
)
configure_union_passthrough(int | bool | str | float | None, _converter)
for _kind in _PLAIN:
    _converter.register_structure_hook(_kind, _read_plain)
_converter.register_structure_hook(enum.Enum, _read_choice)
_converter.register_structure_hook_func(_is_a_literal, _read_choice)
_converter.register_structure_hook_func(_is_a_collection, _read_collection)
_converter.register_structure_hook_func(lambda kind: kind in _VAGUE, _refuse)
_converter.register_structure_hook_factory(attrs.has, _class_reader)
