"""Keeps `tabletop_rules.protocol` importable. New code imports from `tabletop_rules`."""

from tabletop_rules.core.protocols import (
    CHANCE,
    Chance,
    Encodable,
    Game,
    Notation,
    Outcome,
    Simultaneous,
    Storable,
    SvgDrawable,
    TextDrawable,
)

__all__ = [
    "CHANCE",
    "Chance",
    "Encodable",
    "Game",
    "Notation",
    "Outcome",
    "Simultaneous",
    "Storable",
    "SvgDrawable",
    "TextDrawable",
]
