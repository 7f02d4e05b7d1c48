"""Combines several Qwixx variants. They are given by name, so the combined game can be saved."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

from tabletop_rules import Option, OptionError, UnknownGameError, load
from tabletop_rules.authoring import brief, true_or_false
from tabletop_rules.qwixx import CLASSIC, Qwixx

# A game's name, or its name and its options.
Variant = str | Sequence[Any]
_NAME = "qwixx-combined"
_VARIANTS = Option("Variants", "The variants whose rules all apply at once.", kind="game")
_REPEATS = Option("Allow repeats", "A rule that two of the variants share then counts twice.")


def combined(
    *,
    variants: Annotated[Sequence[Variant] | None, _VARIANTS] = None,
    players: int = 2,
    first_player: int = 0,
    ending: Literal["finish-turn", "immediate"] = "finish-turn",
    allow_repeats: Annotated[bool, _REPEATS] = False,
) -> Qwixx:
    """Qwixx with the sheet and the rules of several variants."""
    if not isinstance(variants, list | tuple | None):
        raise OptionError(f"variants must be a list of games, not {brief(variants)}.")
    players = Qwixx(players=players, first_player=first_player, ending=ending).players
    true_or_false("allow_repeats", allow_repeats)
    games: dict[str, Qwixx] = {}
    for variant in variants or ():
        name, game = _load(variant, players, allow_repeats)
        if name in games or (game.rules and game in games.values()):
            raise OptionError(f"variants has {name} twice.")
        games[name] = game
    if not allow_repeats:
        _check_no_repeats(variants or (), games)

    sheets = {game.layout: name for name, game in games.items() if game.layout != CLASSIC}
    if len(sheets) > 1:
        raise OptionError(f"{' and '.join(sheets.values())} each bring a sheet; choose one.")
    try:
        return Qwixx(
            players=players,
            first_player=first_player,
            ending=ending,
            layout=next(iter(sheets), CLASSIC),
            rules=[rule for game in games.values() for rule in game.rules],
        )
    except OptionError as error:
        raise OptionError(f"{' and '.join(games)} do not fit together. {error}") from None


def _check_no_repeats(variants: Sequence[Variant], games: Mapping[str, Qwixx]) -> None:
    """Raise `OptionError` if two variants share a rule or a variant is listed twice.

    This also finds repeats that are spelled differently or nested in another combination.
    """
    names = list(_names_in(variants))
    problems = [f"variants has {name} twice" for name in names if names.count(name) > 1]
    problems += [
        f"{one} and {other} have a rule in common"
        for one, other in itertools.combinations(games, 2)
        if any(rule in games[other].rules for rule in games[one].rules)
    ]
    if problems:
        # Releases 0.2.0 and 0.3.0 allowed repeats, and their records must still load.
        problem = f"{problems[0]}, so its crosses or points would count twice."
        raise OptionError(problem, options_for_records={"allow_repeats": True})


def _names_in(variants: Sequence[Any]) -> Iterator[str]:
    """Yield each variant's normalized name, expanding nested combinations."""
    for variant in variants:
        name = _normalized_name(variant if isinstance(variant, str) else variant[0])
        if name != _NAME:
            yield name
        elif not isinstance(variant, str):
            yield from _names_in(variant[1].get("variants") or ())


def _normalized_name(name: str) -> str:
    return "-".join(re.findall(r"[^\s_-]+", name.casefold()))


def _load(variant: Variant, players: int, allow_repeats: bool) -> tuple[str, Qwixx]:
    match variant:
        case str(name):
            options: Mapping[str, Any] = {}
        case [str(name), Mapping() as options] if all(isinstance(key, str) for key in options):
            pass
        case _:
            problem = f"Each of variants is a name or [name, options], not {brief(variant)}."
            raise OptionError(problem)
    for shared in ("players", "first_player", "ending"):
        if shared in options:
            raise OptionError(f"{shared} is an option of the combined game, not of its {name}.")
    if allow_repeats and _normalized_name(name) == _NAME:
        options = {**options, "allow_repeats": True}
    try:
        game = load(name, players=players, **options)
    except UnknownGameError as error:
        raise OptionError(f"variants must name Qwixx games. {error}") from None
    except OptionError as error:
        problem = f"{name} cannot be combined as a Qwixx variant. {error}"
        raise OptionError(problem, options_for_records=error.options_for_records) from None
    # Only `layout` and `rules` are copied, so a series or a wrapper would lose its own behavior.
    if not isinstance(game, Qwixx):
        raise OptionError(f"{name} cannot be combined: it is not just a Qwixx layout and rules.")
    return name, game
