"""Keeps `tabletop_rules.record` importable. New code imports from `tabletop_rules`."""

from tabletop_rules.hosting.record import Record, opening, replay, rules_version

__all__ = ["Record", "opening", "replay", "rules_version"]
