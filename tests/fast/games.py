"""Games that several tests of the compiled code play."""

from tabletop_rules import load
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Layout, Qwixx

# Locks are so easy here that they often meet in one turn.
SHORT_SHEET = Layout(["R2 R3 R4 R5", "Y2 Y3 Y4 Y5", "B6 B5 B4 B3"], sides=3, crosses_to_lock=1)
OWN_SHEET = Layout(
    ["R2 B30 R20 R21 R22", "G19 G20 R19 G21", "B20 B21 B22 G22 B23 B24"],
    sides=15,
    lock_cells=2,
    crosses_to_lock=1,
    penalties=9,
    penalty_points=2,
)
QWIXX_GAMES = [
    Qwixx(),
    Qwixx(players=1, ending="immediate"),
    Qwixx(players=5, first_player=3, ending="immediate"),
    load("qwixx-mixx-colors", players=3),
    load("qwixx-mixx-numbers"),
    load("qwixx-longo"),
    Qwixx(layout=OWN_SHEET),
]
QUIXO_GAMES = [
    *(Quixo(size=size) for size in range(3, 9)),
    Quixo(first_player=1, move_limit=40),
    *(load("quixo-teams", size=size, first_player=size % 4) for size in (3, 5, 6, 8)),
    load("quixo-teams", blank_first_round=False, move_limit=50),
]
