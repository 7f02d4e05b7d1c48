"""A match between bots. `play` plays each game, and `count` sums the results."""
