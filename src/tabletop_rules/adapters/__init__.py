"""Any `Encodable` game as a PettingZoo, Gymnasium or OpenSpiel environment.

The first two need the `rl` extra, and the last the `openspiel` extra. `vector_env` needs both
`rl` and `fast`.
"""

from tabletop_rules.adapters.factories import (
    gymnasium_env,
    openspiel_game,
    pettingzoo_env,
    vector_env,
)

__all__ = ["gymnasium_env", "openspiel_game", "pettingzoo_env", "vector_env"]
