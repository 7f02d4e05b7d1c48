"""Quixo's rules, expert bot and solver, compiled with Numba."""
