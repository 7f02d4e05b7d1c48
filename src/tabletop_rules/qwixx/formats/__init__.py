"""Qwixx as text, JSON, numbers and pictures."""
