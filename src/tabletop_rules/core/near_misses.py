"""Finds optional protocols that a game implements only partly, which is usually a mistake."""

import inspect
from collections.abc import Iterator

from tabletop_rules._support.wording import listing
from tabletop_rules.core import protocols

OPTIONAL_PROTOCOLS: tuple[type, ...] = (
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
_ABSENT = object()


def near_misses(game: object) -> list[str]:
    """Return a warning sentence for each optional protocol that `game` only partly implements."""
    sentences = (near_miss(game, protocol).strip() for protocol in OPTIONAL_PROTOCOLS)
    return [sentence for sentence in sentences if sentence]


def near_miss(game: object, protocol: type) -> str:
    """Return a hint if `game` only partly implements `protocol`, and otherwise `""`.

    The hint starts with a space, so that it can be appended to an error message.
    """
    members = _members(protocol)
    if not any(callable(getattr(game, name, None)) for name in members):
        return ""
    start = f" {type(game).__name__} is nearly {protocol.__name__}, but"
    if missing := [name for name in members if not hasattr(game, name)]:
        return f"{start} it lacks {listing(missing, 'and')}."
    if forwarded := [
        name for name in members if inspect.getattr_static(game, name, _ABSENT) is _ABSENT
    ]:
        return (
            f"{start} it has {listing(forwarded, 'and')} only through __getattr__, which "
            "isinstance ignores from Python 3.12 on."
        )
    return ""


def calls_that_fail(game: object, protocol: type) -> Iterator[str]:
    """Yield each method of `protocol` whose arguments the game's own method does not accept.

    Each is formatted as a call, such as `"view(state, viewer=...)"`.
    """
    for name, method in _members(protocol).items():
        if not inspect.isfunction(method):
            continue
        _, *parameters = inspect.signature(method).parameters.values()
        keywords = [each.name for each in parameters if each.kind is each.KEYWORD_ONLY]
        positional = [each.name for each in parameters if each.name not in keywords]
        try:
            inspect.signature(getattr(game, name)).bind(*positional, **dict.fromkeys(keywords))
        except TypeError:
            yield f"{name}({', '.join([*positional, *(f'{key}=...' for key in keywords)])})"


def _members(protocol: type) -> dict[str, object]:
    return {name: member for name, member in vars(protocol).items() if not name.startswith("_")}
