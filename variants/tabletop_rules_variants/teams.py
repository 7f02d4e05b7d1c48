"""Quixo for two teams of two."""

from typing import Annotated, Any

from tabletop_rules import Option
from tabletop_rules.quixo import Quixo, Seating

_BLANKS = Option("Blanks first", "In the first round, everyone must take a blank cube.")


def teams(*, blank_first_round: Annotated[bool, _BLANKS] = True, **options: Any) -> Quixo:
    """Quixo for two teams of two, in which each cube points at one partner."""
    return Quixo(seating=Seating("XOXO", blank_first_round=blank_first_round), **options)
