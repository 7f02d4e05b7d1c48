"""Train the networks of `QwixxExpert()` again, and write them into the package.

    python tools/train_qwixx_expert.py

The seed gives the same weights again with the same Numba and the same kind of processor. Elsewhere
floats may be added in another order.
"""

from pathlib import Path

from tabletop_rules import fast
from tabletop_rules.players.qwixx.expert.bot import SHIPPED_FILE, expert_of, networks_of

TARGET = Path(__file__).parent.parent / "src/tabletop_rules/players/qwixx/expert" / SHIPPED_FILE
SEED = 1
GAMES = {(2,): 800_000, (3, 4, 5, 6, 7, 8): 150_000}


def main() -> None:
    """Train a network for each entry of `GAMES`, and save them as one expert."""
    networks = []
    for players, games in GAMES.items():
        expert = fast.train_qwixx_expert("qwixx", games, players=players, seed=SEED)
        networks.extend(networks_of(expert))
    expert_of(networks).save(TARGET)


if __name__ == "__main__":
    main()
