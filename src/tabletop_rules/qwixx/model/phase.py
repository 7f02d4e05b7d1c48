"""The parts of a turn."""

import enum
from typing import Final


class Phase(enum.StrEnum):
    """The part of a turn that a game is in. Each member equals its lower-case name."""

    ROLL = "roll"
    """The dice have yet to be rolled, or the effects of `after_roll` hooks are being resolved."""
    WHITE = "white"
    """Every player may cross the sum of the white dice."""
    COLOR = "color"
    """The active player may cross the sum of a white die and a colored die.

    Any questions and re-rolls between the white phase and the end of the turn also have this phase.
    """
    OVER = "over"
    """The game has ended."""


class Stage(enum.StrEnum):
    """The steps of a turn, in order. They are internal, and finer than `Phase`."""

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
    SCORE_PAD = "score-pad"  # A sheet outside a game has no turn.


PHASE_OF: Final[dict[Stage, Phase | None]] = dict.fromkeys(Stage, Phase.COLOR) | {
    Stage.ROLL: Phase.ROLL,
    Stage.AFTER_ROLL: Phase.ROLL,
    Stage.WHITE: Phase.WHITE,
    Stage.OVER: Phase.OVER,
    Stage.SCORE_PAD: None,
}
