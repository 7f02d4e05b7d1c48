"""Qwixx, the dice game by Steffen Benndorf, and the parts that its variants are made of."""

from tabletop_rules._pass import PASS, Pass
from tabletop_rules.qwixx.actions import Cross, QwixxAction, Roll
from tabletop_rules.qwixx.dice import Phase, roll_for_first
from tabletop_rules.qwixx.game import Qwixx
from tabletop_rules.qwixx.layout import CLASSIC, Layout
from tabletop_rules.qwixx.rules import (
    Counter,
    Crossing,
    ExtraRow,
    Refusal,
    Rule,
    Setup,
    Tally,
    Turn,
)
from tabletop_rules.qwixx.series import Series, SeriesState
from tabletop_rules.qwixx.sheet import Sheet
from tabletop_rules.qwixx.state import QwixxState

__all__ = [
    "CLASSIC",
    "PASS",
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
]
