"""Laws on whose turn it is, and on how a game ends."""

import functools
from typing import Any

from tabletop_rules._support.validation import as_int
from tabletop_rules.core.generic import count_of
from tabletop_rules.core.protocols import CHANCE, Outcome
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.testing.laws.base import Subject, require, require_raises, some


def _is_seat(game: Any, seat: object) -> bool:
    return as_int(seat) in range(game.players)


def actions_are_a_sequence(subject: Subject, game: Any, state: Any) -> None:
    """`actions` returns something with a length and indexes."""
    actions = game.actions(state)
    is_sequence = hasattr(actions, "__getitem__") and hasattr(actions, "__len__")
    require(is_sequence, "actions gave {}, not a sequence such as a tuple", actions)


def seats_exist(subject: Subject, game: Any, state: Any) -> None:
    """`players` is positive, and `to_act` gives a seat, `CHANCE` or `None`."""
    require(as_int(game.players) and game.players > 0, "players is {}, not a count", game.players)
    actor = game.to_act(state)
    require(
        actor is None or actor is CHANCE or _is_seat(game, actor),
        "to_act gave {}, not a seat, CHANCE or None",
        actor,
    )


def game_over_agrees(subject: Subject, game: Any, state: Any) -> None:
    """`to_act`, `actions` and `outcome` agree on when the game is over."""
    actor, count, outcome = game.to_act(state), count_of(game.actions(state)), game.outcome(state)
    agree = (actor is None) == (count == 0) == (outcome is not None)
    require(agree, "to_act is {} with {} actions, and the outcome is {}", actor, count, outcome)


def waiting_agrees(subject: Subject, game: Any, state: Any) -> None:
    """`to_act` is the first waited for, and only those waited for can act."""
    waiting, actor = game.waiting_for(state), game.to_act(state)
    seats = all(_is_seat(game, seat) for seat in waiting) and len(set(waiting)) == len(waiting)
    require(type(waiting) is tuple and (seats or waiting == (CHANCE,)), "waiting is {}", waiting)
    require(next(iter(waiting), None) == actor, "to_act is {}, but waiting is {}", actor, waiting)
    actions = subject.tried(state)
    for seat in (*range(game.players), CHANCE):
        own = game.actions_for(state, seat)
        require(
            bool(own) == (seat in waiting), "{} has {} actions; {} wait", seat, len(own), waiting
        )
        for action in actions[:1] if seat not in waiting else ():
            play = functools.partial(game.apply_for, state, seat, action)
            require_raises(IllegalActionError, play, "{} was allowed to play out of turn", seat)
    if actions:
        own = game.actions_for(state, actor)
        require(some(own, 100) == some(game.actions(state), 100), "actions_for is not actions")
        same = game.apply_for(state, actor, actions[0]) == game.apply(state, actions[0])
        require(same, "apply_for and apply disagree on {}", actions[0])


def winners_exist(subject: Subject, game: Any, state: Any) -> None:
    """The winners are seats, and any scores are one for each seat."""
    if (outcome := game.outcome(state)) is None:
        return
    require(isinstance(outcome, Outcome), "outcome gave {}, not an Outcome", outcome)
    winners, scores = outcome.winners, outcome.scores
    exist = all(_is_seat(game, seat) for seat in winners) and len(set(winners)) == len(winners)
    require(exist, "the winners {} are not distinct seats", winners)
    require(
        scores is None or len(scores) == game.players, "{} is not one score for each seat", scores
    )
    require(isinstance(outcome.reason, str) and outcome.reason, "the reason is {}", outcome.reason)
