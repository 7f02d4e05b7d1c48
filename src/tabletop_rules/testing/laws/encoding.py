"""Laws on the numbers that a game gives for learning."""

import math
from typing import Any

from tabletop_rules._support.validation import as_int
from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.testing.laws.base import Subject, require


def action_ids_round_trip(subject: Subject, game: Any, state: Any) -> None:
    """Each action's id is in range and decodes to it."""
    for action in () if game.to_act(state) is CHANCE else subject.tried(state, 1000):
        action_id = game.encode_action(action)
        require(
            as_int(action_id) in range(game.action_count), "{} has the id {}", action, action_id
        )
        decoded = game.decode_action(action_id)
        require(decoded == action, "{} has the id {}, which means {}", action, action_id, decoded)


def observations_fit(subject: Subject, game: Any, state: Any) -> None:
    """Observations fill their shape, with values from 0 to 1."""
    shape = game.observation_shape
    for seat in range(game.players):
        values = game.observe(state, seat)
        require(len(values) == math.prod(shape), "{} values do not fill {}", len(values), shape)
        require(
            all(0 <= value <= 1 for value in values), "seat {} sees a value beyond 0 to 1", seat
        )


def scores_are_in_range(subject: Subject, game: Any, state: Any) -> None:
    """Final scores lie within `score_range`, unless that is `None`."""
    if (outcome := game.outcome(state)) is not None and outcome.scores is not None:
        bounds = game.score_range
        inside = bounds is None or all(bounds[0] <= score <= bounds[1] for score in outcome.scores)
        require(inside, "the scores {} lie outside the score_range {}", outcome.scores, bounds)
