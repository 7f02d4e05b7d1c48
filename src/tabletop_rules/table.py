"""Keeps `tabletop_rules.table` importable. New code imports from `tabletop_rules`."""

from tabletop_rules.hosting.table import Table, names_in

__all__ = ["Table", "names_in"]
