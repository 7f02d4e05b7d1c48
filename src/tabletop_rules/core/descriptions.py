"""A game's summary and options, for an application to show before the game starts."""

import inspect
from typing import Any, final

import attrs

from tabletop_rules._support.json import plain_data
from tabletop_rules.core import registry
from tabletop_rules.core.options import options_of


@final
@attrs.frozen(kw_only=True)
class Description:
    """Information about a game, as returned by [`describe`][tabletop_rules.describe].

    Attributes:
        summary: The first paragraph of the game factory's docstring, on one line.
        options: Each option's name with its default, as JSON data.
        distribution: The name of the installed package that provides the game.
    """

    summary: str
    options: dict[str, Any] = attrs.field(hash=False)
    distribution: str


def describe(name: str) -> Description:
    """Return a game's summary and options, and the package that provides it.

    Raises:
        UnknownGameError: No game has that name.
        PluginError: The game's plugin is broken.

    Examples:
        >>> from tabletop_rules import describe
        >>> describe("qwixx").options["players"]
        2
    """
    factory = registry.factory_of(name)
    registry.load(name)  # Called only to raise a `PluginError` if the plugin is broken.
    return Description(
        summary=" ".join((inspect.getdoc(factory) or "").partition("\n\n")[0].split()),
        options={
            option: _as_data(option, default) for option, default in options_of(factory).items()
        },
        distribution=registry.source_of(name).distribution,
    )


def _as_data(option: str, default: Any) -> Any:
    """Return a default as JSON data. An attrs object becomes a dict of its init arguments."""
    if attrs.has(type(default)):
        default = attrs.asdict(default, filter=lambda field, _: field.init)
    return plain_data(f"The default of {option}", default)
