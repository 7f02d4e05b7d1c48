"""The parts of a turn."""

import enum
from typing import Final


class Phase(enum.StrEnum):
    """The part of a turn that a game is in. Each member equals its lower-case name."""

    ROLL = "roll"
    """The dice are to be rolled, or a rule may yet change them."""
    WHITE = "white"
    """Every player may cross the sum of the white dice."""
    COLOR = "color"
    """The active player may cross the sum of a white die and a colored die.

    All that rules add after the white phase counts as this phase too.
    """
    OVER = "over"
    """The game has ended."""


class Stage(enum.StrEnum):
    """The engine's own, finer steps of a turn, in order."""

    ROLL = "roll"
    AFTER_ROLL = "after-roll"
    WHITE = "white"
    AFTER_WHITE = "after-white"
    COLOR = "color"
    AFTER_COLOR = "after-color"
    BEFORE_PENALTY = "before-penalty"
    PENALTY = "penalty"
    END_OF_TURN = "end-of-turn"
    OVER = "over"
    SCORE_PAD = "score-pad"  # A sheet that is used alone has no turn.


PHASE_OF: Final[dict[Stage, Phase | None]] = dict.fromkeys(Stage, Phase.COLOR) | {
    Stage.ROLL: Phase.ROLL,
    Stage.AFTER_ROLL: Phase.ROLL,
    Stage.WHITE: Phase.WHITE,
    Stage.OVER: Phase.OVER,
    Stage.SCORE_PAD: None,
}
