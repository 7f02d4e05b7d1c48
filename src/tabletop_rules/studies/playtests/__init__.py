"""Playtests. `play` plays the games, `count` computes the statistics, and `report` shows them."""
