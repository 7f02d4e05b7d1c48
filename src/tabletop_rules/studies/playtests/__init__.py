"""A playtest. `play` plays the games, `count` sums them up, and `report` shows the figures."""
