"""What all adapters share: the learning problem, and how they render and name a game."""

import json
from collections.abc import Mapping
from typing import Any

# The problem lives in the core, since `fast`, which the adapters may import, needs it too.
from tabletop_rules.core.learning import EncodableGame as EncodableGame
from tabletop_rules.core.learning import LearningProblem as LearningProblem

RENDER_MODES = ["ansi", "human", "rgb_array"]
RENDER_FPS = 1
GYMNASIUM_METADATA = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}


def is_plain_data(game: object, options: Mapping[str, Any] | None) -> bool:
    """Return whether a game is given by a name and options that JSON can hold."""
    try:
        json.dumps(dict(options or {}), sort_keys=True)
    except (TypeError, ValueError):
        return False
    return isinstance(game, str)
