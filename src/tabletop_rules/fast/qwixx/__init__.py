"""Qwixx's rules, bots and solitaire solver, compiled with Numba."""
