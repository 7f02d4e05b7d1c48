"""Train the networks of `QwixxExpert()` again, and write them into the packages.

    python tools/train_qwixx_expert.py qwixx qwixx-bonus-a    # Without names, it trains them all.

The seed gives the same weights again with the same Numba, NumPy and kind of processor. Elsewhere
floats may be added in another order.
"""

import sys
from pathlib import Path

from tabletop_rules import fast, load
from tabletop_rules.fast.qwixx.expert.sheet_training import train_sheet_model
from tabletop_rules.players.qwixx.expert.bot import expert_of, networks_of
from tabletop_rules.players.qwixx.expert.saved import SHIPPED_FILE

ROOT = Path(__file__).parent.parent
SEED = 1
CLASSIC_GAMES = {(2,): 800_000, (3, 4, 5, 6, 7, 8): 150_000}
# Mixx and Longo get models of sheets too: the compiled kind would take about 2 MB for the three.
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
    "qwixx-longo": 4_000,
    "qwixx-mixx-colors": 5_000,
    "qwixx-mixx-numbers": 5_000,
}


def train_classic() -> None:
    """Train a network for each entry of `CLASSIC_GAMES`, and save them as one expert."""
    networks = []
    for players, games in CLASSIC_GAMES.items():
        networks += networks_of(fast.train_qwixx_expert("qwixx", games, players=players, seed=SEED))
    expert_of(networks).save(ROOT / "src/tabletop_rules/players/qwixx/expert" / SHIPPED_FILE)


def train_variant(name: str) -> None:
    """Train one model for two to eight players."""
    tables = [load(name, players=players) for players in range(2, 9)]
    model = train_sheet_model(tables, VARIANT_GAMES[name], SEED, None, progress=True)
    expert_of([model]).save(ROOT / f"variants/tabletop_rules_variants/experts/{name}.json")


if __name__ == "__main__":
    for name in sys.argv[1:] or ["qwixx", *VARIANT_GAMES]:
        if name == "qwixx":
            train_classic()
        else:
            train_variant(name)
