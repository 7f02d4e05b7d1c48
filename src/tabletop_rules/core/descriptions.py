"""What a host can tell its users about a game before they start one."""

import inspect
from typing import Any, final

import attrs

from tabletop_rules._support.json import plain_data
from tabletop_rules.core import registry
from tabletop_rules.core.options import options_of


@final
@attrs.frozen(kw_only=True)
class Description:
    """What [`describe`][tabletop_rules.describe] tells of a game.

    Attributes:
        summary: The first paragraph of its factory's docstring, on one line.
        options: Each option's name with its default, as JSON data.
        distribution: The name of the distribution that it comes from.
    """

    summary: str
    options: dict[str, Any] = attrs.field(hash=False)
    distribution: str


def describe(name: str) -> Description:
    """Return a game's summary and options, and where it comes from.

    Raises:
        UnknownGameError: No game has that name.
        PluginError: The game's plugin is broken.

    Examples:
        >>> from tabletop_rules import describe
        >>> describe("qwixx").options["players"]
        2
    """
    factory = registry.factory_of(name)
    registry.load(name)  # Names the plugin if it is broken.
    return Description(
        summary=" ".join((inspect.getdoc(factory) or "").partition("\n\n")[0].split()),
        options={option: _as_data(option, usual) for option, usual in options_of(factory).items()},
        distribution=registry.source_of(name).distribution,
    )


def _as_data(option: str, default: Any) -> Any:
    """Write a default. An object such as a layout is given as the arguments that make it."""
    if attrs.has(type(default)):
        default = attrs.asdict(default, filter=lambda field, _: field.init)
    return plain_data(f"The default of {option}", default)
