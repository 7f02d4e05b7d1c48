"""The strongest bot for a game, and the hints and reviews that come from it."""
