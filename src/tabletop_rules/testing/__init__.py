"""Checks and Hypothesis strategies for the authors of variants and games.

This package requires the `testing` extra.
"""

from tabletop_rules._support.extras import require

require("testing", "hypothesis", "jsonschema")

from tabletop_rules.testing.checks import Check, check_game, parametrize_with_checks
from tabletop_rules.testing.strategies import Playthrough, playthroughs, reachable_states

__all__ = [
    "Check",
    "Playthrough",
    "check_game",
    "parametrize_with_checks",
    "playthroughs",
    "reachable_states",
]
