"""Looks games up by name: built-in games, entry-point plugins, and those added by `register`."""

import functools
import pkgutil
import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, cast

import attrs

from tabletop_rules._support.wording import brief, described, listing, suggestion
from tabletop_rules.core.generic import require_game, why_not_a_game
from tabletop_rules.core.options import options_of
from tabletop_rules.core.protocols import Game
from tabletop_rules.errors import OptionError, PluginError, TabletopError, UnknownGameError

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

Factory = Callable[..., Game[Any, Any]]

_GROUP = "tabletop_rules.games"
_THIS_PROJECT = "tabletop-rules"


@attrs.frozen
class Source:
    """The package that provides a game, and a function that imports the game's factory."""

    distribution: str
    factory: Callable[[], Any]


def _built_in(path: str) -> Source:
    return Source(_THIS_PROJECT, functools.partial(pkgutil.resolve_name, path))


_BUILT_IN = {
    "qwixx": _built_in("tabletop_rules.qwixx:Qwixx"),
    "quixo": _built_in("tabletop_rules.quixo:Quixo"),
}
_registered: dict[str, Source] = {}


@functools.cache
def _plugins() -> Mapping[str, list[Source]]:
    plugins: dict[str, list[Source]] = {}
    for distribution, entry in entry_points_in(_GROUP):
        if key := _normalize_name(entry.name):
            plugins.setdefault(key, []).append(Source(distribution, entry.load))
    return plugins


def entry_points_in(group: str) -> list[tuple[str, "EntryPoint"]]:
    """Return a `(distribution name, entry point)` pair for each installed entry point in `group`.

    Raises:
        PluginError: The metadata of some installed package cannot be read.
    """
    from importlib import metadata  # Imported lazily: it is slower to import than all of `core`.

    try:
        found = metadata.entry_points(group=group)
        return [(str(entry.dist and entry.dist.name), entry) for entry in found]
    except Exception as error:  # The type of error differs between versions of Python.
        raise PluginError(
            f"Plugins cannot be listed, since an installed package has damaged metadata "
            f"({described(error)}). Reinstall that package. 'qwixx' and 'quixo' still load."
        ) from error


def _normalize_name(name: str) -> str:
    return "-".join(re.findall(r"[^\s_-]+", name.casefold()))


def canonical_name(name: object) -> str:
    """Return a game's name in the spelling that `available` uses."""
    if not isinstance(name, str) or not _normalize_name(name):
        raise OptionError(f"A game's name is text such as 'qwixx', not {brief(name)}.")
    return _normalize_name(name)


def available() -> list[str]:
    """Return the names of all games, sorted. No plugin is imported.

    Examples:
        >>> from tabletop_rules import available
        >>> "qwixx-longo" in available()
        True
    """
    return sorted({*_BUILT_IN, *_plugins(), *_registered})


def source_of(name: str) -> Source:
    """Return the game's `Source`. Raise `UnknownGameError` for none, `PluginError` for several."""
    key = canonical_name(name)
    sources = _priority_sources(key) or _plugins().get(key)
    if not sources:
        hint = suggestion(key, available()) or f" The games are {listing(available(), 'and')}."
        raise UnknownGameError(f"There is no game named {brief(name)}.{hint}")
    if len(sources) > 1:
        claimants = listing(sorted(source.distribution for source in sources), "and")
        raise PluginError(f"The name {key!r} is claimed by {claimants}; uninstall all but one.")
    return sources[0]


def _priority_sources(key: str) -> list[Source]:
    """Return the sources of the game named `key`, leaving out this library's own variants.

    A variant has the lowest priority, so that a plugin or `register` can reuse its name.
    """
    if source := _registered.get(key) or _BUILT_IN.get(key):
        return [source]
    return [source for source in _plugins().get(key, ()) if not _is_shipped(source)]


def _is_shipped(source: Source) -> bool:
    return source.distribution == _THIS_PROJECT


def takeover_notice(name: str) -> str:
    """Return a notice if another game hides this library's variant called `name`, or else ""."""
    key = _normalize_name(name)
    claims = [] if key in _BUILT_IN else _priority_sources(key)
    if not claims or not any(map(_is_shipped, _plugins().get(key, ()))):
        return ""
    owners = listing(sorted(source.distribution for source in claims), "and")
    return f"Here {key!r} comes from {owners}, and hides the game of that name in {_THIS_PROJECT}."


def factory_of(name: str) -> Factory:
    """Import and return the function or class that creates the game called `name`."""
    source = source_of(name)
    try:
        factory: Factory = source.factory()
    except (Exception, SystemExit) as error:
        raise _plugin_error(name, f"failed to import: {type(error).__name__}: {error}") from error
    if not callable(factory):
        raise _plugin_error(
            name, f"names {brief(factory)}, not a function or class that makes a game."
        )
    return factory


def load(name: str, /, **options: Any) -> Game[Any, Any]:
    """Return the game of that name.

    Args:
        name: One of `available()`. Case is ignored, and `_`, `-` and spaces are interchangeable.
        **options: The game's options, such as `players=3`.

    Raises:
        UnknownGameError: No game has that name.
        OptionError: An option is unknown, of the wrong type or out of range.
        PluginError: The game's plugin is broken, or two distributions claim the name.

    Examples:
        >>> from tabletop_rules import load
        >>> load("Qwixx Longo", players=3).players
        3
    """
    factory = factory_of(name)
    try:
        game = factory(**options)
    except TabletopError:
        raise
    except Exception as error:
        raise _factory_error(name, factory, options, error) from error
    if why := why_not_a_game(game):
        raise _plugin_error(name, f"made {brief(game)}, which is not a game: {why}.")
    return game


def game_from(game: object, options: Mapping[str, Any] | None = None) -> Game[Any, Any]:
    """Load `game` with `options` if it is a name. Otherwise validate and return the game object."""
    if options is not None and not (
        isinstance(options, Mapping) and all(isinstance(key, str) for key in options)
    ):
        raise OptionError(f"options must be a dict such as {{'players': 3}}, not {brief(options)}.")
    if isinstance(game, str):
        return load(game, **(options or {}))
    require_game(game)
    if options:
        raise OptionError("options go with a game's name; a game object already has its own.")
    return cast("Game[Any, Any]", game)


def _factory_error(
    name: str, factory: Factory, options: Mapping[str, Any], error: Exception
) -> Exception:
    text = str(error) if isinstance(error, TypeError) else ""
    refused = next((key for key in options if _is_rejected_keyword(key, text)), None)
    if refused is not None:
        try:
            known = [option for option in options_of(factory) if option != refused]
        except Exception:  # A failure to build the hint must not hide the original error.
            known = []
        hint = suggestion(refused, known)
        if known and not hint:
            hint = f" Its options include {listing(known, 'and')}."
        return OptionError(f"{canonical_name(name)} has no option {brief(refused)}.{hint}")
    if options and isinstance(error, ValueError):
        return OptionError(f"{canonical_name(name)} refused the options {brief(options)}: {error}")
    return _plugin_error(name, f"failed to make its game: {type(error).__name__}: {error}")


def _is_rejected_keyword(keyword: str, message: str) -> bool:
    """Return whether `message`, from a `TypeError`, says that a call does not accept `keyword`."""
    phrases = ("unexpected keyword", "multiple values for", "multiple values for keyword")
    return any(f"{phrase} argument '{keyword}'" in message for phrase in phrases)


def _plugin_error(name: str, problem: str) -> PluginError:
    return PluginError(f"{canonical_name(name)!r} from {source_of(name).distribution} {problem}")


def register(name: str, factory: Callable[..., Game[Any, Any]], *, replace: bool = False) -> None:
    """Register a game under `name` for this process only. Useful in notebooks and tests.

    Args:
        name: The new name.
        factory: A function or class that takes keyword options and returns a game.
        replace: Whether to hide a game that already has the name. It is not needed for the
            name of a variant that this library ships.

    Raises:
        OptionError: The name is not text or has a slash or a control character, or the factory
            cannot be called.
        PluginError: The name is taken and `replace` is false.

    Examples:
        >>> from tabletop_rules import load, register, unregister
        >>> from tabletop_rules.quixo import Quixo
        >>> register("mini-quixo", lambda: Quixo(size=3))
        >>> load("mini-quixo").size
        3
        >>> unregister("mini-quixo")
    """
    key = canonical_name(name)
    # The command line uses a game's name in file names and page titles.
    if not name.isprintable() or "/" in name or "\\" in name:
        raise OptionError(f"A game's name has no slash or control character, unlike {brief(name)}.")
    if not callable(factory):
        raise OptionError(f"factory must be a function or class, not {brief(factory)}.")
    if not replace and _priority_sources(key):
        raise PluginError(f"The name {key!r} is taken; choose another, or pass replace=True.")
    _registered[key] = Source("this process", lambda: factory)


def unregister(name: str) -> None:
    """Remove a name added by `register`. Any game that the name replaced is available again.

    Raises:
        UnknownGameError: The name was not added by `register`.
    """
    if _registered.pop(canonical_name(name), None) is None:
        hint = suggestion(canonical_name(name), _registered)
        raise UnknownGameError(f"{brief(name)} is not a name given by register().{hint}")
