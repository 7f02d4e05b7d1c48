"""Keeps `tabletop_rules.play` importable. New code imports from `tabletop_rules`."""

from tabletop_rules.core.play import perft, playout

__all__ = ["perft", "playout"]
