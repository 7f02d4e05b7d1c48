"""Solitaire Qwixx, solved exactly."""
