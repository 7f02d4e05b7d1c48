"""Playtests: many games between bots, summed up for a game's author."""
