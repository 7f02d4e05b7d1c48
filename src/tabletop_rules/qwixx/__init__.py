"""Qwixx, the dice game by Steffen Benndorf, and the parts that its variants are made of."""

from tabletop_rules.core.passing import PASS, Pass
from tabletop_rules.qwixx.game import Qwixx
from tabletop_rules.qwixx.model.actions import Cross, QwixxAction, Roll
from tabletop_rules.qwixx.model.dice import Phase, roll_for_first
from tabletop_rules.qwixx.model.layout import CLASSIC, Layout
from tabletop_rules.qwixx.model.sheet import Sheet
from tabletop_rules.qwixx.model.state import QwixxState
from tabletop_rules.qwixx.rules.rule import (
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
