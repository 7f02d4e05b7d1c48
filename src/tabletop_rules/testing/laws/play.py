"""Laws about whose turn it is, legal and illegal actions, and how a game ends."""

import functools
import pickle
from typing import Any

from tabletop_rules._support.validation import as_int
from tabletop_rules.authoring import BaseGame
from tabletop_rules.core.generic import apply_for, count_of, waiting_for
from tabletop_rules.core.protocols import CHANCE, Outcome
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Qwixx, Series
from tabletop_rules.testing.laws.base import (
    BrokenLawError,
    Subject,
    evenly_spaced,
    require,
    require_raises,
)


def _is_seat(game: Any, seat: object) -> bool:
    return as_int(seat) in range(game.players)


def actions_are_a_sequence(subject: Subject, game: Any, state: Any) -> None:
    """`actions` returns an object that supports `len` and indexing."""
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
    """`to_act` is the first actor in `waiting_for`, and only actors in `waiting_for` can act."""
    waiting, actor = game.waiting_for(state), game.to_act(state)
    seats = all(_is_seat(game, seat) for seat in waiting) and len(set(waiting)) == len(waiting)
    require(type(waiting) is tuple and (seats or waiting == (CHANCE,)), "waiting is {}", waiting)
    require(next(iter(waiting), None) == actor, "to_act is {}, but waiting is {}", actor, waiting)
    actions = subject.actions_to_try(state)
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
        require(
            evenly_spaced(own, 100) == evenly_spaced(game.actions(state), 100),
            "actions_for is not actions",
        )
        same = game.apply_for(state, actor, actions[0]) == game.apply(state, actions[0])
        require(same, "apply_for and apply disagree on {}", actions[0])


def winners_exist(subject: Subject, game: Any, state: Any) -> None:
    """The winners are distinct, valid seats, and `scores` is `None` or has one entry per seat."""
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


def apply_changes_nothing(subject: Subject, game: Any, state: Any) -> None:
    """`apply` does not mutate the state that it is given."""

    def snapshot() -> tuple[Any, ...]:
        return (
            pickle.dumps(state),
            game.to_act(state),
            subject.actions_to_try(state),
            game.outcome(state),
        )

    before = snapshot()
    for action in subject.actions_to_try(state, 8):
        game.apply(state, action)
    after = snapshot()
    same = before[0] == after[0] or pickle.loads(before[0]) == state
    require(
        same and before[1:] == after[1:],
        "apply changed the state that it was given, or the game or a rule",
    )


def apply_is_deterministic(subject: Subject, game: Any, state: Any) -> None:
    """Applying the same action to the same state always gives an equal result."""
    require(game.initial_state() == game.initial_state(), "initial_state gave two states")
    for action in subject.actions_to_try(state, 8):
        require(
            game.apply(state, action) == game.apply(state, action), "{} gave two states", action
        )


def listed_actions_apply(subject: Subject, game: Any, state: Any) -> None:
    """`apply` accepts every action that `actions` returns."""
    actions = game.actions(state)
    for action in subject.actions_to_try(state):
        require(action in actions, "{} is listed, but not `in` the list", action)
        try:
            game.apply(state, action)
        except Exception as error:
            raise BrokenLawError(f"{action} is listed, but apply raised {error!r}") from error


def unlisted_actions_are_refused(subject: Subject, game: Any, state: Any) -> None:
    """`apply` raises `IllegalActionError` for an action that is legal only in other states."""
    known, actions = subject.known_actions, game.actions(state)
    # Common actions, such as a pass, come first in `known`, so always try the first 40.
    for action in known[:40] + subject.rng.sample(known[40:], min(len(known[40:]), 20)):
        if action not in actions:
            play = functools.partial(game.apply, state, action)
            require_raises(IllegalActionError, play, "{} is not listed, but was accepted", action)


def answer_order_is_free(subject: Subject, game: Any, state: Any) -> None:
    """Simultaneous actions lead to the same state when they are applied in reverse order."""
    waiting = game.waiting_for(state)
    if len(waiting) < 2:
        return
    answers = [(seat, subject.rng.choice(game.actions_for(state, seat))) for seat in waiting]
    forward, backward = (
        functools.reduce(lambda now, answer: game.apply_for(now, *answer), order, state)
        for order in (answers, answers[::-1])
    )
    require(forward == backward, "the answers {} give another state in reverse", answers)


_JUNK = ("?! not an action", 0.5, ["junk"])


def is_base_game(game: Any) -> bool:
    """Return whether a game is a `BaseGame`."""
    return isinstance(game, BaseGame)


def has_standard_error_order(game: Any) -> bool:
    """Return whether a game must give the documented error codes, in the documented order."""
    return isinstance(game, Qwixx | Series | Quixo | BaseGame)


def actions_are_declared(subject: Subject, game: Any, state: Any) -> None:
    """Every legal action is among `all_actions` or `chance_actions`."""
    declaration = "chance_actions" if game.to_act(state) is CHANCE else "all_actions"
    for action in subject.actions_to_try(state):
        problem = f"{{}} is legal, but is not in {declaration}"
        require(game.why_not_an_action(action) is None, problem, action)


def refusals_come_in_order(subject: Subject, game: Any, state: Any) -> None:
    """Error codes take priority in this order: `not-an-action`, `game-over`, `not-your-turn`.

    The codes of the game's own rules come after all three.
    """
    waiting = waiting_for(game, state)
    action = subject.rng.choice(subject.known_actions or [None])
    for actor in (*range(game.players), CHANCE):
        for junk in _JUNK:
            _require_code("not-an-action", game, state, actor, junk)
        if actor not in waiting and subject.known_actions:
            _require_code("not-your-turn" if waiting else "game-over", game, state, actor, action)


def _require_code(expected: str, game: Any, state: Any, actor: Any, action: object) -> None:
    code = None
    try:
        apply_for(game, state, actor, action)
    except IllegalActionError as error:
        code = error.code
    require(code == expected, "{} from {} is refused as {}, not {}", action, actor, code, expected)
