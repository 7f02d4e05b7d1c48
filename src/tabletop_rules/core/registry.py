"""Games by name: the two built in, those of entry points, and those registered in this process."""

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
    """Where a game comes from."""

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
        if key := _fold(entry.name):
            plugins.setdefault(key, []).append(Source(distribution, entry.load))
    return plugins


def entry_points_in(group: str) -> list[tuple[str, "EntryPoint"]]:
    """Return the installed entry points of a group, each after the name of its distribution.

    Raises:
        PluginError: The metadata of some installed package cannot be read.
    """
    from importlib import metadata  # Imported late, since it takes longer than all of the core.

    try:
        found = metadata.entry_points(group=group)
        return [(str(entry.dist and entry.dist.name), entry) for entry in found]
    except Exception as error:  # The type of error differs between versions of Python.
        raise PluginError(
            f"Plugins cannot be listed, since an installed package has damaged metadata "
            f"({described(error)}). Reinstall that package. 'qwixx' and 'quixo' still load."
        ) from error


def _fold(name: str) -> str:
    return "-".join(re.findall(r"[^\s_-]+", name.casefold()))


def canonical_name(name: object) -> str:
    """Return a game's name in the spelling that `available` uses."""
    if not isinstance(name, str) or not _fold(name):
        raise OptionError(f"A game's name is text such as 'qwixx', not {brief(name)}.")
    return _fold(name)


def available() -> list[str]:
    """Return the names of all games, sorted. No plugin is imported.

    Examples:
        >>> from tabletop_rules import available
        >>> "qwixx-longo" in available()
        True
    """
    return sorted({*_BUILT_IN, *_plugins(), *_registered})


def source_of(name: str) -> Source:
    """Return the one source of a name."""
    key = canonical_name(name)
    sources = _firm_claims(key) or _plugins().get(key)
    if not sources:
        hint = suggestion(key, available()) or f" The games are {listing(available(), 'and')}."
        raise UnknownGameError(f"There is no game named {brief(name)}.{hint}")
    if len(sources) > 1:
        claimants = listing(sorted(source.distribution for source in sources), "and")
        raise PluginError(f"The name {key!r} is claimed by {claimants}; uninstall all but one.")
    return sources[0]


def _firm_claims(key: str) -> list[Source]:
    """Return the sources of a name, except a shipped variant, which yields to any other."""
    if source := _registered.get(key) or _BUILT_IN.get(key):
        return [source]
    return [source for source in _plugins().get(key, ()) if not _is_shipped(source)]


def _is_shipped(source: Source) -> bool:
    return source.distribution == _THIS_PROJECT


def takeover_notice(name: str) -> str:
    """Return a sentence that says who has taken over one of this project's names, or else ""."""
    key = _fold(name)
    claims = [] if key in _BUILT_IN else _firm_claims(key)
    if not claims or not any(map(_is_shipped, _plugins().get(key, ()))):
        return ""
    owners = listing(sorted(source.distribution for source in claims), "and")
    return f"Here {key!r} comes from {owners}, and hides the game of that name in {_THIS_PROJECT}."


def factory_of(name: str) -> Factory:
    """Import and return the factory of a name."""
    source = source_of(name)
    try:
        factory: Factory = source.factory()
    except (Exception, SystemExit) as error:
        raise _broken(name, f"failed to import: {type(error).__name__}: {error}") from error
    if not callable(factory):
        raise _broken(name, f"names {brief(factory)}, not a function or class that makes a game.")
    return factory


def load(name: str, /, **options: Any) -> Game[Any, Any]:
    """Return the game of that name.

    Args:
        name: One of `available()`. Letter case, `_`, `-` and spaces are alike.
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
        raise _failure(name, factory, options, error) from error
    if why := why_not_a_game(game):
        raise _broken(name, f"made {brief(game)}, which is not a game: {why}.")
    return game


def game_from(game: object, options: Mapping[str, Any] | None = None) -> Game[Any, Any]:
    """Return the game that an argument gives: a name with its options, or a game object."""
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


def _failure(
    name: str, factory: Factory, options: Mapping[str, Any], error: Exception
) -> Exception:
    text = str(error) if isinstance(error, TypeError) else ""
    refused = next((key for key in options if _is_refused(key, text)), None)
    if refused is not None:
        try:
            known = [option for option in options_of(factory) if option != refused]
        except Exception:  # The hint is a courtesy, and must not hide the cause.
            known = []
        hint = suggestion(refused, known)
        if known and not hint:
            hint = f" Its options include {listing(known, 'and')}."
        return OptionError(f"{canonical_name(name)} has no option {brief(refused)}.{hint}")
    if options and isinstance(error, ValueError):
        return OptionError(f"{canonical_name(name)} refused the options {brief(options)}: {error}")
    return _broken(name, f"failed to make its game: {type(error).__name__}: {error}")


def _is_refused(keyword: str, message: str) -> bool:
    """Return whether Python's own TypeError says that a call does not take a keyword."""
    phrases = ("unexpected keyword", "multiple values for", "multiple values for keyword")
    return any(f"{phrase} argument '{keyword}'" in message for phrase in phrases)


def _broken(name: str, problem: str) -> PluginError:
    return PluginError(f"{canonical_name(name)!r} from {source_of(name).distribution} {problem}")


def register(name: str, factory: Callable[..., Game[Any, Any]], *, replace: bool = False) -> None:
    """Give a game a name in this process, for notebooks and tests.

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
    # Commands make file names and page titles from a game's name.
    if not name.isprintable() or "/" in name or "\\" in name:
        raise OptionError(f"A game's name has no slash or control character, unlike {brief(name)}.")
    if not callable(factory):
        raise OptionError(f"factory must be a function or class, not {brief(factory)}.")
    if not replace and _firm_claims(key):
        raise PluginError(f"The name {key!r} is taken; choose another, or pass replace=True.")
    _registered[key] = Source("this process", lambda: factory)


def unregister(name: str) -> None:
    """Take back a name given by `register`. A game that it hid comes back.

    Raises:
        UnknownGameError: `register` did not give that name.
    """
    if _registered.pop(canonical_name(name), None) is None:
        hint = suggestion(canonical_name(name), _registered)
        raise UnknownGameError(f"{brief(name)} is not a name given by register().{hint}")
