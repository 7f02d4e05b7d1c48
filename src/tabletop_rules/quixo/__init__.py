"""Quixo, the sliding-cube game by Thierry Chapeau."""

from tabletop_rules.core.passing import PASS, Pass
from tabletop_rules.quixo.actions import Move, QuixoAction
from tabletop_rules.quixo.ending import Position, judge_lines
from tabletop_rules.quixo.game import Quixo
from tabletop_rules.quixo.seating import Seating
from tabletop_rules.quixo.state import QuixoState

__all__ = [
    "PASS",
    "Move",
    "Pass",
    "Position",
    "Quixo",
    "QuixoAction",
    "QuixoState",
    "Seating",
    "judge_lines",
]
