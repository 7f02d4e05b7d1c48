"""A game's summary and options, for an application to show before the game starts."""

import inspect
from typing import Any, final

import attrs

from tabletop_rules.core import registry
from tabletop_rules.core.option_schema import schema_of
from tabletop_rules.core.options import default_as_data, options_of


@final
@attrs.frozen(kw_only=True)
class Description:
    """Information about a game, as returned by [`describe`][tabletop_rules.describe].

    Attributes:
        name: The game's name, as `available` spells it.
        summary: The first paragraph of the game factory's docstring, on one line.
        options: Each option's name with its default, as JSON data.
        distribution: The name of the installed package that provides the game.
    """

    name: str = attrs.field(default="", eq=False)
    summary: str
    options: dict[str, Any] = attrs.field(hash=False)
    distribution: str

    @property
    def schema(self) -> dict[str, Any]:
        """A JSON Schema of the options, from which an application can build a form.

        Each property has a `title`, a `description` and a `default`. Numbers have their `minimum`
        and `maximum`. Choices are an `anyOf` in which each item has a `const` and a `title`.

        A seat's number has `"format": "seat"`, and a list with an item for each seat has
        `"x-per-seat": true`. If an option names another game, `allOf` has an `if` and a `then` for
        each such game that brings options of its own, or rules one out with `false`.

        The schema shows one way to write each value, and `load` may accept others too. Only `load`
        knows whether the values fit together. An author refines the schema with `Option`.
        """
        return schema_of(self.name) | {"description": self.summary}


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
        name=registry.canonical_name(name),
        summary=" ".join((inspect.getdoc(factory) or "").partition("\n\n")[0].split()),
        options={
            option: default_as_data(option, default)
            for option, default in options_of(factory).items()
        },
        distribution=registry.source_of(name).distribution,
    )
