"""Qwixx Challenge: a series of games, won by the highest total score."""

from typing import Annotated, Any

from tabletop_rules import Option, OptionError, UnknownGameError, load
from tabletop_rules.authoring import brief
from tabletop_rules.qwixx import Qwixx, Series

_GAMES = Option("Games", "How many games are added up.", minimum=1, maximum=100)
_BASE = Option("Variant", "The game that is played each time.", kind="game")


def challenge(
    *, games: Annotated[int, _GAMES] = 3, base: Annotated[str, _BASE] = "qwixx", **options: Any
) -> Series:
    """Several games of Qwixx on fresh sheets, won on the total score."""
    if not isinstance(base, str):
        raise OptionError(f"base must be the name of a Qwixx game, not {brief(base)}.")
    try:
        game = load(base, **options)
    except UnknownGameError as error:
        raise OptionError(f"base must be the name of a Qwixx game. {error}") from None
    if not isinstance(game, Qwixx):
        raise OptionError(f"base must be a single game of Qwixx, and {base!r} is not.")
    return Series(game, games=games)
