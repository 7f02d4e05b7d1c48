"""Quixo, the sliding-cube game by Thierry Chapeau."""

from tabletop_rules.core.passing import PASS, Pass
from tabletop_rules.quixo.actions import Move, QuixoAction
from tabletop_rules.quixo.effects import Effect, EndGame, Memory, NextSeat, SetCube
from tabletop_rules.quixo.ending import Position, judge_lines
from tabletop_rules.quixo.game import Quixo
from tabletop_rules.quixo.rules.contexts import Board, Play, Setup, Turn
from tabletop_rules.quixo.rules.rule import Rule
from tabletop_rules.quixo.seating import Seating
from tabletop_rules.quixo.state import QuixoState
from tabletop_rules.rule_parts.counter import Counter
from tabletop_rules.rule_parts.values import Announce, Choice, Note

__all__ = [
    "PASS",
    "Announce",
    "Board",
    "Choice",
    "Counter",
    "Effect",
    "EndGame",
    "Memory",
    "Move",
    "NextSeat",
    "Note",
    "Pass",
    "Play",
    "Position",
    "Quixo",
    "QuixoAction",
    "QuixoState",
    "Rule",
    "Seating",
    "SetCube",
    "Setup",
    "Turn",
    "judge_lines",
]
