"""Matches between bots. `run` is the entry point, `play` plays games, and `count` totals them."""
