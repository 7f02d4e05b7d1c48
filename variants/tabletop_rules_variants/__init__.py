"""The published variants. `load` finds each by name; their parts are here to be combined."""

from tabletop_rules_variants.big_points import BigPoints
from tabletop_rules_variants.connected_chain import Chains
from tabletop_rules_variants.longo import LONGO, LuckyNumbers
from tabletop_rules_variants.mixx import MIXX_COLORS, MIXX_NUMBERS
from tabletop_rules_variants.x_change import XChange

__all__ = [
    "LONGO",
    "MIXX_COLORS",
    "MIXX_NUMBERS",
    "BigPoints",
    "Chains",
    "LuckyNumbers",
    "XChange",
]
