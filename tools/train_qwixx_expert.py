"""Train the networks of `QwixxExpert()` again, and write them into the packages.

    python tools/train_qwixx_expert.py qwixx qwixx-bonus-a    # Without names, it trains them all.

The seed gives the same weights again with the same Numba, NumPy and kind of processor. Elsewhere
floats may be added in another order.
"""

import sys
from pathlib import Path

import attrs
import numpy as np

from tabletop_rules import fast, load
from tabletop_rules.fast.qwixx.expert.sheet_training import train_sheet_model
from tabletop_rules.players.qwixx.expert.bot import expert_of, networks_of
from tabletop_rules.players.qwixx.expert.saved import SHIPPED_FILE, Model

ROOT = Path(__file__).parent.parent
SEED = 1
TWO, MORE = (2,), (3, 4, 5, 6, 7, 8)
# A game that is only a layout gets networks, which compile. These are their training games.
LAYOUT_GAMES = {
    "qwixx": {TWO: 800_000, MORE: 150_000},
    "qwixx-mixx-colors": {TWO: 150_000, MORE: 100_000},
    "qwixx-mixx-numbers": {TWO: 150_000, MORE: 100_000},
    "qwixx-longo": {TWO: 150_000, MORE: 100_000},
}
VARIANT_GAMES = {
    "qwixx-bonus-a": 7_000,
    "qwixx-x-change": 7_000,
    "qwixx-connected-chain": 7_000,
    "qwixx-double-a": 4_000,
    "qwixx-bonus-b": 4_000,
    "qwixx-big-points": 3_000,
    "qwixx-characters": 2_000,
    "qwixx-connected-steps": 4_000,
    "qwixx-double-b": 4_000,
    "qwixx-lucky-15": 4_000,
    "qwixx-connect-15": 3_000,
}


def file_of(name: str) -> Path:
    """Return the path of a game's shipped expert."""
    if name == "qwixx":
        return ROOT / "src/tabletop_rules/players/qwixx/expert" / SHIPPED_FILE
    return ROOT / f"variants/tabletop_rules_variants/experts/{name}.json"


def rounded(network: Model) -> Model:
    """Zero the last five bits of each 16-bit weight. The wheel shrinks, and play is no weaker."""
    bits = np.frombuffer(network.weights, "<u2")
    return attrs.evolve(network, weights=((bits + 16) >> 5 << 5).astype("<u2").tobytes())


def train_layout(name: str) -> None:
    """Train a network for two players and another for more, and save them as one expert."""
    networks = []
    for players, games in LAYOUT_GAMES[name].items():
        networks += networks_of(fast.train_qwixx_expert(name, games, players=players, seed=SEED))
    expert_of(networks if name == "qwixx" else list(map(rounded, networks))).save(file_of(name))


def train_variant(name: str) -> None:
    """Train one model for two to eight players."""
    tables = [load(name, players=players) for players in range(2, 9)]
    model = train_sheet_model(tables, VARIANT_GAMES[name], SEED, None, progress=True)
    expert_of([model]).save(file_of(name))


if __name__ == "__main__":
    for name in sys.argv[1:] or [*LAYOUT_GAMES, *VARIANT_GAMES]:
        if name in LAYOUT_GAMES:
            train_layout(name)
        else:
            train_variant(name)
