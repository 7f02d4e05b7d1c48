"""Compiled simulation, batches and exact solvers. Requires the `fast` extra."""

from tabletop_rules._support.extras import require

require("fast", "numpy", "numba", "platformdirs", "rich")

from tabletop_rules.fast.batch.batch import Batch
from tabletop_rules.fast.quixo.expert.bot import QuixoExpert
from tabletop_rules.fast.quixo.solver import QuixoSolution, solve_quixo
from tabletop_rules.fast.qwixx.expert.training import train_qwixx_expert
from tabletop_rules.fast.qwixx.solver import QwixxSolution, solve_qwixx
from tabletop_rules.fast.simulation import Playouts, playouts

__all__ = [
    "Batch",
    "Playouts",
    "QuixoExpert",
    "QuixoSolution",
    "QwixxSolution",
    "playouts",
    "solve_quixo",
    "solve_qwixx",
    "train_qwixx_expert",
]
