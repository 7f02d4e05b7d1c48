"""Quixo, compiled."""
