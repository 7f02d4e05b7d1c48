"""Qwixx, the dice game by Steffen Benndorf, and the parts that its variants are made of."""

from tabletop_rules.core.passing import PASS, Pass
from tabletop_rules.qwixx.engine.ending import ROWS_TO_END
from tabletop_rules.qwixx.game import Qwixx
from tabletop_rules.qwixx.model.actions import COLORS, Cross, QwixxAction, Roll
from tabletop_rules.qwixx.model.additions import Counter, ExtraRow
from tabletop_rules.qwixx.model.dice import roll_for_first
from tabletop_rules.qwixx.model.layout import CLASSIC, Layout
from tabletop_rules.qwixx.model.phase import Phase
from tabletop_rules.qwixx.model.sheet import Sheet, row_points
from tabletop_rules.qwixx.model.state import QwixxState
from tabletop_rules.qwixx.rules.contexts import Crossing, Refusal, Setup, Tally, Turn
from tabletop_rules.qwixx.rules.rule import Rule
from tabletop_rules.qwixx.series import Series, SeriesState

__all__ = [
    "CLASSIC",
    "COLORS",
    "PASS",
    "ROWS_TO_END",
    "Counter",
    "Cross",
    "Crossing",
    "ExtraRow",
    "Layout",
    "Pass",
    "Phase",
    "Qwixx",
    "QwixxAction",
    "QwixxState",
    "Refusal",
    "Roll",
    "Rule",
    "Series",
    "SeriesState",
    "Setup",
    "Sheet",
    "Tally",
    "Turn",
    "roll_for_first",
    "row_points",
]
