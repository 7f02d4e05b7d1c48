"""Protocols that a game nearly has, which is more likely a slip than a choice."""

import inspect
from collections.abc import Iterator
from typing import Any

from tabletop_rules._compat.lookalikes import takes
from tabletop_rules._support.wording import listing
from tabletop_rules.core import protocols
from tabletop_rules.core.generic import implements

_OPTIONAL: tuple[type, ...] = (
    protocols.Notation,
    protocols.Storable,
    protocols.Simultaneous,
    protocols.TextDrawable,
    protocols.SvgDrawable,
    protocols.Encodable,
    protocols.Eventful,
    protocols.Viewable,
    protocols.ViewDrawable,
    protocols.Concealed,
    protocols.Retractable,
)
_NOT_BY_NAME_ALONE: dict[type, list[str]] = {
    protocols.Viewable: ["its view lacks the keys of authoring.basic_view"],
    protocols.ViewDrawable: ["it is not Viewable"],
}


def near_misses(game: object) -> list[str]:
    """Return a sentence for each optional protocol that a game nearly has."""
    return [found.strip() for protocol in _OPTIONAL if (found := near_miss(game, protocol))]


def near_miss(game: object, protocol: type) -> str:
    """Return a space and a sentence if a game has a method of a protocol, but not all is right."""
    members = {name: it for name, it in vars(protocol).items() if not name.startswith("_")}
    # A value that cannot be called has the name for a purpose of its own.
    methods = {
        name: member
        for name, member in members.items()
        if inspect.isfunction(member) and callable(getattr(game, name, None))
    }
    if not methods:
        return ""
    missing = [name for name in members if not hasattr(game, name)]
    flaws = [f"it lacks {listing(missing, 'and')}"] if missing else []
    flaws += _wrong_signatures(game, methods)
    if not flaws and not implements(game, protocol):
        flaws += _NOT_BY_NAME_ALONE.get(protocol, ())
    if not flaws:
        return ""
    return f" {type(game).__name__} is nearly {protocol.__name__}, but {'; '.join(flaws)}."


def _wrong_signatures(game: object, methods: dict[str, Any]) -> Iterator[str]:
    for name, method in methods.items():
        _, *parameters = inspect.signature(method).parameters.values()
        keywords = [each.name for each in parameters if each.kind is each.KEYWORD_ONLY]
        if not takes(getattr(game, name), len(parameters) - len(keywords), keywords):
            call = (f"{p.name}=..." if p.name in keywords else p.name for p in parameters)
            yield f"its {name} cannot be called as {name}({', '.join(call)})"
