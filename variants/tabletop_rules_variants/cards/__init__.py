"""Qwixx the card game, in which a card's back shows its number but not its color."""

from tabletop_rules_variants.cards.game import QwixxCards

__all__ = ["QwixxCards"]
