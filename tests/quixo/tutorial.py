"""The rules of the tutorial."""

import sys

from tests.helpers import ROOT

sys.path.insert(0, str(ROOT / "docs" / "examples"))

from quixo_rules import (
    FreePass,
    FreshCubeStays,
    NoCornerFirst,
    NoTakingBack,
    SquareWins,
    house_quixo,
)

__all__ = [
    "FreePass",
    "FreshCubeStays",
    "NoCornerFirst",
    "NoTakingBack",
    "SquareWins",
    "house_quixo",
]
