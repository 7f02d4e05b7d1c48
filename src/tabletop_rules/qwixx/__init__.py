"""Qwixx, the dice game by Steffen Benndorf, and the parts that its variants are made of."""

from tabletop_rules.core.passing import PASS, Pass
from tabletop_rules.qwixx.engine.ending import ROWS_TO_END, top_score_wins
from tabletop_rules.qwixx.engine.events import (
    close_event,
    cross_event,
    lock_event,
    pass_event,
    penalty_event,
    roll_event,
)
from tabletop_rules.qwixx.game import Qwixx
from tabletop_rules.qwixx.model.actions import COLORS, Cross, QwixxAction, Roll
from tabletop_rules.qwixx.model.additions import ExtraRow, Question
from tabletop_rules.qwixx.model.dice import Rolls, roll_for_first
from tabletop_rules.qwixx.model.effects import (
    AddToCounter,
    Ask,
    ColorPhase,
    CrossAgain,
    CrossNext,
    Effect,
    EndGame,
    Force,
    NameWinners,
    Reroll,
    SetCounter,
    SkipColorPhase,
    StrikeOut,
    TakePenalty,
    ToSeat,
    TurnDie,
)
from tabletop_rules.qwixx.model.layout import CLASSIC, Layout
from tabletop_rules.qwixx.model.phase import Phase
from tabletop_rules.qwixx.model.sheet import ReadOnlySheet, Tally, row_points
from tabletop_rules.qwixx.parts import (
    WithSheetPictures,
    draw_blank_svg,
    draw_svg,
    draw_text,
    load_roll,
    read_action,
    rolls_for,
    why_not_an_action,
)
from tabletop_rules.qwixx.rules.contexts import (
    Closing,
    Crossing,
    Decision,
    Offer,
    Refusal,
    Setup,
    Turn,
)
from tabletop_rules.qwixx.rules.rule import Rule
from tabletop_rules.qwixx.rules.turn_rule import ForSeats, TurnRule
from tabletop_rules.qwixx.score_pad import Sheet
from tabletop_rules.qwixx.series import Series, SeriesState
from tabletop_rules.qwixx.state import QwixxState
from tabletop_rules.qwixx.storage import dump_roll
from tabletop_rules.qwixx.views import dice_view
from tabletop_rules.rule_parts.counter import Counter
from tabletop_rules.rule_parts.values import Announce, Choice, Note

__all__ = [
    "CLASSIC",
    "COLORS",
    "PASS",
    "ROWS_TO_END",
    "AddToCounter",
    "Announce",
    "Ask",
    "Choice",
    "Closing",
    "ColorPhase",
    "Counter",
    "Cross",
    "CrossAgain",
    "CrossNext",
    "Crossing",
    "Decision",
    "Effect",
    "EndGame",
    "ExtraRow",
    "ForSeats",
    "Force",
    "Layout",
    "NameWinners",
    "Note",
    "Offer",
    "Pass",
    "Phase",
    "Question",
    "Qwixx",
    "QwixxAction",
    "QwixxState",
    "ReadOnlySheet",
    "Refusal",
    "Reroll",
    "Roll",
    "Rolls",
    "Rule",
    "Series",
    "SeriesState",
    "SetCounter",
    "Setup",
    "Sheet",
    "SkipColorPhase",
    "StrikeOut",
    "TakePenalty",
    "Tally",
    "ToSeat",
    "Turn",
    "TurnDie",
    "TurnRule",
    "WithSheetPictures",
    "close_event",
    "cross_event",
    "dice_view",
    "draw_blank_svg",
    "draw_svg",
    "draw_text",
    "dump_roll",
    "load_roll",
    "lock_event",
    "pass_event",
    "penalty_event",
    "read_action",
    "roll_event",
    "roll_for_first",
    "rolls_for",
    "row_points",
    "top_score_wins",
    "why_not_an_action",
]
