"""The published variants. Use `load` to get one by name, or import their rules to combine them."""

from tabletop_rules_variants.big_points import BigPoints
from tabletop_rules_variants.bonus_a import BonusBar
from tabletop_rules_variants.bonus_b import BonusPairs
from tabletop_rules_variants.characters import (
    ChrisCross,
    DoubleDutch,
    MagicMike,
    MissTake,
    TinaTurner,
    WideMagicMike,
)
from tabletop_rules_variants.connect_15 import Connect15
from tabletop_rules_variants.connected_chain import Chains
from tabletop_rules_variants.connected_steps import Steps
from tabletop_rules_variants.double import DoubleCells, SecondCrosses
from tabletop_rules_variants.longo import LONGO, LuckyNumbers
from tabletop_rules_variants.lucky_15 import Lucky15
from tabletop_rules_variants.mixx import MIXX_COLORS, MIXX_NUMBERS
from tabletop_rules_variants.pie import Pie
from tabletop_rules_variants.x_change import XChange

__all__ = [
    "LONGO",
    "MIXX_COLORS",
    "MIXX_NUMBERS",
    "BigPoints",
    "BonusBar",
    "BonusPairs",
    "Chains",
    "ChrisCross",
    "Connect15",
    "DoubleCells",
    "DoubleDutch",
    "Lucky15",
    "LuckyNumbers",
    "MagicMike",
    "MissTake",
    "Pie",
    "SecondCrosses",
    "Steps",
    "TinaTurner",
    "WideMagicMike",
    "XChange",
]
