"""Pins the views and events of all pinned games: python -m tests.released.view_recorder FILE

Run it once for a release, on that release's code, into a new file.
"""

import json
import sys

from tests.released.pins import GAMES, opened
from tests.released.views import add_keys, digest, told


def pins():
    """Yield, for each game's name, the keys that it uses and the digests of its pinned games."""
    for name in sorted({pin["record"]["game"] for pin in GAMES.values()}):
        moves = {}
        for label, pin in GAMES.items():
            if pin["record"]["game"] == name:
                record, game = opened(pin)
                moves[label] = list(told(game, record))
        keys = {}
        add_keys(keys, list(moves.values()))
        digests = {label: " ".join(digest(move, keys) for move in moves[label]) for label in moves}
        yield {"game": name, "keys": keys, "digests": digests}


if __name__ == "__main__":
    with open(sys.argv[1], "x", encoding="utf-8") as file:
        file.writelines(json.dumps(pin, separators=(",", ":")) + "\n" for pin in pins())
