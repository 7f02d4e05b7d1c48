"""Any `Encodable` game as a PettingZoo, Gymnasium or OpenSpiel environment.

PettingZoo and Gymnasium need the `rl` extra, and OpenSpiel needs the `openspiel` extra.
`vector_env` needs both `rl` and `fast`.
"""

from tabletop_rules.adapters.factories import (
    gymnasium_env,
    openspiel_game,
    pettingzoo_env,
    vector_env,
)

__all__ = ["gymnasium_env", "openspiel_game", "pettingzoo_env", "vector_env"]
