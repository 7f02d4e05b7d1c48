"""Bots that play Qwixx."""
