"""Laws on applying an action."""

import functools
import pickle
from typing import Any

from tabletop_rules.errors import IllegalActionError
from tabletop_rules.testing.laws.base import BrokenLawError, Subject, require, require_raises


def apply_changes_nothing(subject: Subject, game: Any, state: Any) -> None:
    """The state given to `apply` stays as it was."""

    def looks() -> tuple[Any, ...]:
        return pickle.dumps(state), game.to_act(state), subject.tried(state), game.outcome(state)

    before = looks()
    for action in subject.tried(state, 8):
        game.apply(state, action)
    after = looks()
    same = before[0] == after[0] or pickle.loads(before[0]) == state
    require(
        same and before[1:] == after[1:],
        "apply changed the state that it was given, or the game or a rule",
    )


def apply_is_deterministic(subject: Subject, game: Any, state: Any) -> None:
    """One action on one state always gives the same state."""
    require(game.initial_state() == game.initial_state(), "initial_state gave two states")
    for action in subject.tried(state, 8):
        require(
            game.apply(state, action) == game.apply(state, action), "{} gave two states", action
        )


def listed_actions_apply(subject: Subject, game: Any, state: Any) -> None:
    """`apply` takes whatever `actions` lists."""
    actions = game.actions(state)
    for action in subject.tried(state):
        require(action in actions, "{} is listed, but not `in` the list", action)
        try:
            game.apply(state, action)
        except Exception as error:
            raise BrokenLawError(f"{action} is listed, but apply raised {error!r}") from error


def unlisted_actions_are_refused(subject: Subject, game: Any, state: Any) -> None:
    """Actions from other states raise `IllegalActionError`."""
    known, actions = subject.known_actions, game.actions(state)
    # Common actions, such as a pass, are found first, and those are always tried.
    for action in known[:40] + subject.rng.sample(known[40:], min(len(known[40:]), 20)):
        if action not in actions:
            play = functools.partial(game.apply, state, action)
            require_raises(IllegalActionError, play, "{} is not listed, but was accepted", action)


def answer_order_is_free(subject: Subject, game: Any, state: Any) -> None:
    """The same answers in another order give the same state."""
    waiting = game.waiting_for(state)
    if len(waiting) < 2:
        return
    answers = [(seat, subject.rng.choice(game.actions_for(state, seat))) for seat in waiting]
    forward, backward = (
        functools.reduce(lambda now, answer: game.apply_for(now, *answer), order, state)
        for order in (answers, answers[::-1])
    )
    require(forward == backward, "the answers {} give another state in reverse", answers)
