"""Qwixx Duel: two players put tokens on one board."""

from tabletop_rules_variants.duel.game import Duel

__all__ = ["Duel"]
