"""Selects the strongest bot for a game, and formats a bot's advice as hints."""
