"""Qwixx Challenge: a series of games, won by the highest total score."""

from typing import Any

from tabletop_rules import OptionError, UnknownGameError, load
from tabletop_rules.authoring import brief
from tabletop_rules.qwixx import Qwixx, Series


def challenge(*, games: int = 3, base: str = "qwixx", **options: Any) -> Series:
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
