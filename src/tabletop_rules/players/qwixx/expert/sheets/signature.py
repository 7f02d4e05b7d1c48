"""A text that names each seat's rules by their classes and fields.

A model of file format 2 is matched to a game by these texts.
"""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any

import attrs

from tabletop_rules.qwixx import ForSeats, Qwixx, Rule


def signatures(game: Qwixx) -> tuple[str, ...]:
    """Return a text for each seat, which is the same in every process if its rules are."""
    return tuple(
        " ".join(map(_written, rules_of(game.rules, seat))) for seat in range(game.players)
    )


def rules_of(rules: Iterable[Rule], seat: int) -> Iterator[Rule]:
    """Yield the rules that apply to a seat, taken out of any `ForSeats`."""
    for rule in rules:
        if not isinstance(rule, ForSeats):
            yield rule
        elif seat in rule.seats:
            yield from rules_of([rule.rule], seat)


def _written(value: Any) -> str:
    """Do what `repr` does, with no address in it and with sets in order."""
    if isinstance(value, Mapping):
        return _written({(key, _written(item)) for key, item in value.items()})
    if isinstance(value, Set):
        return f"{{{', '.join(sorted(map(_written, value)))}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_written, value))}]"
    if hasattr(value, "__qualname__"):
        return _path(value)
    if attrs.has(type(value)) or isinstance(value, Rule) or repr(value) == object.__repr__(value):
        return f"{_path(type(value))}({written_fields(value)})"
    return repr(value)


def written_fields(value: Any) -> str:
    """Write the names and the values of an object's fields."""
    if attrs.has(type(value)):
        fields = {f.name: getattr(value, f.name) for f in attrs.fields(type(value)) if f.eq}
    else:
        fields = getattr(value, "__dict__", {})
    return ", ".join(f"{name}={_written(fields[name])}" for name in sorted(fields))


def _path(named: object) -> str:
    # A worker process knows the main script by another name.
    module = str(getattr(named, "__module__", "")).replace("__mp_main__", "__main__")
    return f"{module}.{getattr(named, '__qualname__', '')}"
