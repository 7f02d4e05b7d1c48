"""Quixo with rules: what an author writes, and the game that plays it."""
