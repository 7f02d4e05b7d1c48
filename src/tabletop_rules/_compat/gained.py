"""For subclasses from 0.1.0, which may use a name that their base class has gained since.

The subclass keeps its member, be it a constant, a method, a property, a field or an attribute. The
library, for its part, reads a gained member with `ours`.
"""

import contextlib
import functools
import inspect
from typing import Any, TypeVar

import attrs

from tabletop_rules._compat.lookalikes import takes

C = TypeVar("C", bound=type)

_FOR_CLIENTS = ("events", "view", "view_as_text", "view_as_svg")
# What each class gained in 0.2.0.
GAINED: dict[str, tuple[str, ...]] = {
    "Quixo": ("repetitions", "cells", "line_bitboards", "traits", *_FOR_CLIENTS),
    "Qwixx": ("is_last_turn", *_FOR_CLIENTS),
    "Series": _FOR_CLIENTS,
    "QwixxBot": ("weights", "name"),
}
_AS_WRITTEN = "_members_as_written"


def keeps_old_subclasses(base: C) -> C:
    """Decorate an attrs class that has gained a field or a property. A method needs no help."""
    names = GAINED[base.__name__]
    for name in names:
        if isinstance(member := vars(base)[name], property):
            setattr(base, name, _OurProperty(member))
    _share_fields(base, [field for field in attrs.fields(base) if field.name in names])
    return base


def ours(base: type, instance: object, name: str) -> Any:
    """Return a gained member as `base` means it, whatever a subclass has put under its name."""
    kind: Any = type(instance)
    if kind is base:
        return getattr(instance, name)
    if field := attrs.fields_dict(base).get(name):
        is_member = isinstance(vars(kind).get(name), _TheirMember)
        value = (
            getattr(instance, "__dict__", {}).get(name) if is_member else getattr(instance, name)
        )
        # A value of one of the library's own classes is ours, whoever has set it.
        if isinstance(field.type, type) and attrs.has(field.type):
            return value if type(value) is field.type else _unset(field)
        return _unset(field) if is_member or _has_own_field(kind, base, name) else value
    if name not in getattr(instance, "__dict__", ()) and _is_an_override(kind, base, name):
        return getattr(instance, name)
    return vars(base)[name].__get__(instance, kind)


@functools.lru_cache(maxsize=256)
def _is_an_override(kind: type, base: type, name: str) -> bool:
    """Return whether a subclass's member is a method that takes what its base's method does."""
    theirs, method = inspect.getattr_static(kind, name), vars(base)[name]
    are_methods = inspect.isfunction(theirs) and inspect.isfunction(method)
    return are_methods and takes(theirs, len(inspect.signature(method).parameters))


class _OurProperty:
    """A property that an attribute of the same name may hide."""

    def __init__(self, member: property) -> None:
        self._member, self._name = member, getattr(member.fget, "__name__", "")
        self.__doc__ = member.__doc__

    def __get__(self, instance: object, owner: type) -> Any:
        if instance is None and self._name in inspect.get_annotations(owner):
            raise AttributeError(self._name)  # A dataclass would take it for its field's default.
        return self._member.__get__(instance, owner)


class _TheirMember:
    """A subclass's member under a gained field's name, kept safe from the base's constructor."""

    def __init__(self, member: Any, field: "attrs.Attribute[Any]") -> None:
        self._member, self._name, self._unset = member, field.name, _unset(field)

    def __get__(self, instance: object, owner: type) -> Any:
        if self._name in getattr(instance, "__dict__", ()):
            return vars(instance)[self._name]
        is_descriptor = hasattr(self._member, "__get__")
        return self._member.__get__(instance, owner) if is_descriptor else self._member

    def __set__(self, instance: object, value: object) -> None:
        if value is self._unset:
            return
        # attrs also sets every field of a copy, which a member that is read-only must survive.
        with contextlib.suppress(AttributeError):
            if hasattr(self._member, "__set__"):
                self._member.__set__(instance, value)
            else:
                instance.__dict__[self._name] = value


def _share_fields(base: Any, fields: list["attrs.Attribute[Any]"]) -> None:
    def remember_members(kind: Any, /, **keywords: Any) -> None:
        super(base, kind).__init_subclass__(**keywords)
        # attrs makes a class anew to give it slots, and drops the members named like a field.
        if _AS_WRITTEN not in vars(kind):
            members = {f.name: vars(kind)[f.name] for f in fields if f.name in vars(kind)}
            setattr(kind, _AS_WRITTEN, members)

    @functools.wraps(base.__init__)  # For the class's signature.
    def new(kind: Any, /, *_arguments: Any, **_keywords: Any) -> Any:
        instance = super(base, kind).__new__(kind)
        for field in fields:
            _keep_their_member(kind, base, field)
            # A subclass's constructor may never call its base's.
            object.__setattr__(instance, field.name, _unset(field))
        return instance

    base.__init_subclass__, base.__new__ = classmethod(remember_members), staticmethod(new)


def _keep_their_member(kind: Any, base: type, field: "attrs.Attribute[Any]") -> None:
    """Protect a subclass's member. This waits for an instance, when its decorators have run."""
    name = field.name
    if isinstance(vars(kind).get(name), _TheirMember):
        return
    if _has_own_field(kind, base, name):
        if kind.__dictoffset__:  # attrs puts the value in `__dict__`, which the base's slot hides.
            setattr(kind, name, _TheirMember(_unset(field), field))
        return
    slot = vars(base)[name]
    for each in kind.__mro__:
        member = vars(each).get(name, slot)
        if member is slot:
            member = vars(each).get(_AS_WRITTEN, {}).get(name, slot)
        if member is not slot:
            setattr(kind, name, _TheirMember(member, field))
            # So that `attrs.evolve` does not hand their member to the constructor.
            kind.__attrs_attrs__ = _without_argument(attrs.fields(kind), name)
            return


def _without_argument(fields: Any, name: str) -> Any:
    return type(fields)(f.evolve(init=False) if f.name == name else f for f in fields)


def _has_own_field(kind: type, base: type, name: str) -> bool:
    """Return whether a subclass has declared an attrs field in the place of the base's."""
    own = (vars(each).get("__attrs_attrs__", ()) for each in kind.__mro__ if each is not base)
    return any(f.name == name and f.init and not f.inherited for fields in own for f in fields)


def _unset(field: "attrs.Attribute[Any]") -> Any:
    """Return what the base's constructor sets a field to if it is not given."""
    convert: Any = field.converter
    return convert(field.default)
