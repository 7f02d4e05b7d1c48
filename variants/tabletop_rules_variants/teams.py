"""Quixo for two teams of two."""

from typing import Any

from tabletop_rules.quixo import Quixo, Seating


def teams(*, blank_first_round: bool = True, **options: Any) -> Quixo:
    """Quixo for two teams of two, in which each cube points at one partner."""
    return Quixo(seating=Seating("XOXO", blank_first_round=blank_first_round), **options)
