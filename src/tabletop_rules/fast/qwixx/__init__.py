"""Qwixx, compiled."""
