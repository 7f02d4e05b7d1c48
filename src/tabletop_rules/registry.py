"""Keeps `tabletop_rules.registry` importable. New code imports from `tabletop_rules`."""

from tabletop_rules.core.options import options_of
from tabletop_rules.core.registry import (
    Factory,
    Source,
    available,
    canonical_name,
    factory_of,
    game_from,
    load,
    register,
    source_of,
    unregister,
)

__all__ = [
    "Factory",
    "Source",
    "available",
    "canonical_name",
    "factory_of",
    "game_from",
    "load",
    "options_of",
    "register",
    "source_of",
    "unregister",
]
