"""Making frozen values quickly, where one is made at every step of a game."""

import dataclasses
from collections.abc import Callable
from typing import Any, TypeVar

import attrs

T = TypeVar("T")


def quick_constructor(frozen: type[T]) -> Callable[..., T]:
    """Return a constructor that takes every field by position, and checks and converts none.

    A frozen class's own constructor has to go round its `__setattr__` for each field. This one
    fills in an instance of a subclass that is not frozen, and then changes its class. The result is
    an ordinary, frozen instance.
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
