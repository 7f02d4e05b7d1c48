"""Asks a bot for its choice, always with the same seed."""

import random


def choice(bot, game, state, seat=0):
    return bot.choose(game, state, seat, random.Random(1))
