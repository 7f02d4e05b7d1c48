"""A fast constructor for frozen attrs classes that are instantiated on every move."""

import dataclasses
from collections.abc import Callable
from typing import Any, TypeVar

import attrs

T = TypeVar("T")


def quick_constructor(frozen: type[T]) -> Callable[..., T]:
    """Return a constructor for `frozen` that takes all fields by position, without validation.

    It skips converters too. The normal constructor is slow because it must bypass the frozen
    `__setattr__` for each field. This constructor fills in an instance of a mutable subclass, and
    then sets its `__class__` to `frozen`. The result is an ordinary frozen instance.
    """

    def freeze(instance: Any) -> None:
        instance.__class__ = frozen

    return dataclasses.make_dataclass(
        f"Unfinished{frozen.__name__}",
        [field.name for field in attrs.fields(frozen)],  # type: ignore[arg-type]
        bases=(frozen,),
        eq=False,
        repr=False,
        namespace={
            "__slots__": (),
            "__setattr__": object.__setattr__,
            "__delattr__": object.__delattr__,
            "__post_init__": freeze,
        },
    )
