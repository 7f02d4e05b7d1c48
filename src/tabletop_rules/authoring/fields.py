"""Converts an annotated state class to and from JSON data with cattrs.

The custom hooks here make loading strict. By default, cattrs would coerce `"3"` to 3.
"""

import contextlib
import dataclasses
import enum
import inspect
import json
import math
from collections import abc
from collections.abc import Callable, Mapping
from typing import Any, Literal, get_args, get_origin, get_type_hints

import attrs
import cattrs
from cattrs.cols import is_namedtuple
from cattrs.errors import (
    AttributeValidationNote,
    IterableValidationNote,
    StructureHandlerNotFoundError,
)
from cattrs.gen import make_dict_structure_fn
from cattrs.strategies import configure_union_passthrough

from tabletop_rules._support.json import plain_data
from tabletop_rules._support.validation import fields_of
from tabletop_rules._support.wording import brief, listing
from tabletop_rules.errors import InvalidStateError, PluginError

Reader = Callable[[Any, Any], Any]

_PLAIN = {int: "a whole number", bool: "true or false", str: "text", float: "a number"}
_ANNOTATION_ERRORS = (PluginError, StructureHandlerNotFoundError)
# Maps a collection annotation to the concrete class that loading creates.
_COLLECTIONS: dict[Any, type] = {
    tuple: tuple,
    abc.Sequence: tuple,
    frozenset: frozenset,
    abc.Set: frozenset,
    list: list,
    abc.MutableSequence: list,
    set: set,
}


def dump(state: object) -> Any:
    """Convert a state to JSON data, or raise `PluginError` naming a field that cannot be stored."""

    def write(value: object, kind: Any = None) -> Any:
        return plain_data("It", _converter.unstructure(value, kind))

    try:
        return write(state)
    except Exception as error:
        place = _first_bad_field(type(state), lambda name, kind: write(getattr(state, name), kind))
        raise PluginError(f"{place} cannot be stored. {error}") from error


def load(kind: type, data: object) -> Any:
    """Convert JSON data to a state of class `kind`. An error names the first bad field.

    Raises:
        InvalidStateError: The data does not fit the annotations.
        PluginError: An annotation is missing, unsupported or too vague, such as a bare `tuple`.
    """
    try:
        read = _converter.get_structure_hook(kind)
    except Exception as error:
        place = _first_bad_field(kind, lambda _, each: _converter.get_structure_hook(each))
        raise PluginError(f"{place}: {_error_message(error)}") from error
    try:
        return read(data, kind)
    except Exception as error:
        first, *_ = cattrs.transform_error(error, "state", _error_message)
        problem, _, place = first.rpartition(" @ ")
        is_bad_annotation = ExceptionGroup("", [error]).subgroup(_ANNOTATION_ERRORS) is not None
        raise (PluginError if is_bad_annotation else InvalidStateError)(
            f"{place}: {problem}"
        ) from None


def _first_bad_field(kind: type, attempt: Callable[[str, Any], object]) -> str:
    """Call `attempt(name, annotation)` on each field. Return the path of the first that raises."""
    for field in attrs.fields(kind) if attrs.has(kind) else ():
        try:
            attempt(field.name, field.type)
        except Exception:
            return f"state.{field.name}"
    return "state"


def _error_message(error: BaseException, kind: object = None) -> str:
    if isinstance(error, StructureHandlerNotFoundError):
        error = _cannot_store(error.type_)
    # Use only the first argument, since attrs validators pass others after the message.
    return str(error.args[0] if error.args else error)


def _cannot_store(kind: object) -> PluginError:
    return PluginError(
        f"a stored state cannot hold {brief(kind)}. Annotate each field in full, as in "
        "tuple[int, ...], or write stored_form and state_from."
    )


def _is_vague(kind: Any) -> bool:
    """Return whether an annotation is `Any`, `object` or a collection without an item type."""
    plain = get_origin(kind) or kind
    return kind in (Any, object) or (plain in _COLLECTIONS and not hasattr(kind, "__args__"))


def _raise_cannot_store(value: object, kind: object) -> None:
    raise _cannot_store(kind)


def _wrong_value_error(expected: str, value: object) -> ValueError:
    return ValueError(f"it must be {expected}, not {brief(value)}.")


def _read_plain(value: Any, kind: type) -> Any:
    if issubclass(kind, enum.Enum):  # An enum that subclasses int or str is dispatched here.
        return _read_enum_or_literal(value, kind)
    if kind is float and type(value) in (int, float) and math.isfinite(value):
        return float(value)  # JavaScript writes 1.0 as 1.
    if kind is float or type(value) is not kind:
        raise _wrong_value_error(_PLAIN[kind], value)
    return value


def _is_a_literal(kind: Any) -> bool:
    return get_origin(kind) is Literal


def _read_enum_or_literal(value: Any, kind: Any) -> Any:
    if isinstance(kind, type) and issubclass(kind, enum.Flag):
        return kind(_read_plain(value, int))  # Any combination of the members is a value.
    choices = {json.dumps(dump(choice)): choice for choice in get_args(kind) or kind}
    if (written := json.dumps(value)) not in choices:
        raise _wrong_value_error(listing(choices), value)
    return choices[written]


def _is_a_collection(kind: Any) -> bool:
    return get_origin(kind) in _COLLECTIONS or is_namedtuple(kind)


def _read_collection(value: Any, kind: Any) -> Any:
    if not isinstance(value, list | tuple):
        raise _wrong_value_error("a list", value)
    origin = get_origin(kind)
    kinds = get_args(kind) if origin else tuple(get_type_hints(kind).values())
    if origin not in (None, tuple) or ... in kinds:
        kinds = kinds[:1] * len(value)
    if len(value) != len(kinds):
        raise _wrong_value_error(f"a list of {len(kinds)}", value)
    items = []
    for place, (item, its_kind) in enumerate(zip(value, kinds, strict=True)):
        try:
            items.append(_converter.structure(item, its_kind))
        except Exception as error:
            error.add_note(IterableValidationNote("", place, its_kind))
            raise cattrs.IterableValidationError("", [error], kind) from None
    return _COLLECTIONS[origin](items) if origin else kind(*items)


def _has_fields(kind: Any) -> bool:
    plain = get_origin(kind) or kind  # Strip type arguments: `Pile[int]` becomes `Pile`.
    return isinstance(plain, type) and (attrs.has(plain) or dataclasses.is_dataclass(plain))


def _class_reader(kind: Any) -> Reader:
    plain = get_origin(kind) or kind
    keys = list(inspect.signature(plain).parameters)
    fields = attrs.fields(plain) if attrs.has(plain) else ()
    if untyped := [field.name for field in fields if field.init and not field.type]:
        raise PluginError(f"To be stored, {plain.__name__}.{untyped[0]} needs an annotation.")
    read: Reader = make_dict_structure_fn(kind, _converter)

    def read_and_validate(value: Any, _: object) -> Any:
        # A missing field is an error even if it has a default, which would hide lost data.
        data = fields_of("it", value, keys)
        try:
            return read(data, kind)
        except cattrs.ClassValidationError as error:
            # cattrs notes the field of an error in reading, but not of one from a validator.
            [first, *_] = error.exceptions
            if not hasattr(first, "__notes__") and (field := _rejected_field(plain, data)):
                first.add_note(AttributeValidationNote("", field.alias or field.name, field.type))
            raise

    return read_and_validate


def _rejected_field(kind: Any, data: Mapping[str, Any]) -> Any:
    """Return the first attrs field whose validator rejects its value in `data`, or `None`."""
    fields = [field for field in attrs.fields(kind) if field.init] if attrs.has(kind) else []
    unchecked = object.__new__(kind)
    with contextlib.suppress(Exception):  # The fields of a generic class cannot be read this way.
        for field in fields:
            value = _converter.structure(data[field.alias], field.type)
            object.__setattr__(unchecked, field.name, value)
        for field in (field for field in fields if field.validator):
            try:
                field.validator(unchecked, field, getattr(unchecked, field.name))
            except Exception:
                return field
    return None


_converter = cattrs.Converter(
    use_alias=True,
    forbid_extra_keys=True,
    unstruct_collection_overrides={abc.Set: lambda items: sorted(items, key=repr)},
)
configure_union_passthrough(int | bool | str | float | None, _converter)
for _kind in _PLAIN:
    _converter.register_structure_hook(_kind, _read_plain)
_converter.register_structure_hook(enum.Enum, _read_enum_or_literal)
_converter.register_structure_hook_func(_is_a_literal, _read_enum_or_literal)
_converter.register_structure_hook_func(_is_a_collection, _read_collection)
_converter.register_structure_hook_func(_is_vague, _raise_cannot_store)
_converter.register_structure_hook_factory(_has_fields, _class_reader)
