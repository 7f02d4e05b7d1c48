"""The law that equal states play alike, and the ways in which equal copies come about."""

import contextlib
import copy
import json
import pickle
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tabletop_rules._support.wording import described
from tabletop_rules.core.generic import actions_for, apply_for, waiting_for
from tabletop_rules.core.protocols import CHANCE, Storable
from tabletop_rules.testing.laws.base import BrokenLawError, Subject, few

Fact = tuple[str, object]
Copiers = dict[str, Callable[[Any], Any]]


def equal_states_play_alike(subject: Subject, game: Any, state: Any) -> None:
    """An equal copy of the state, or of the game, gives equal actions, successors and outcome."""
    expected = list(_play_from(game, state))
    for what, other_game, other_state in _equal_pairs(subject, state):
        try:
            difference = _first_difference(expected, _play_from(other_game, other_state))
        except Exception as error:
            raise BrokenLawError(f"with {what}, {described(error)}") from error
        if difference:
            raise BrokenLawError(f"with {what}, {difference}")


def _first_difference(expected: Iterable[Fact], found: Iterable[Fact]) -> str | None:
    for (fact, ours), (_, theirs) in zip(expected, found, strict=True):
        if ours != theirs:
            return f"{fact} differs: {theirs!r} in place of {ours!r}"
    return None


def _play_from(game: Any, state: Any) -> Iterator[Fact]:
    """Yield each fact about play from a state, with the words that name it."""
    waiting = waiting_for(game, state)
    yield "who is waited for", waiting
    yield "who is to act", game.to_act(state)
    yield "the outcome", game.outcome(state)
    for actor in waiting:
        who = "chance" if actor is CHANCE else f"seat {actor}"
        first = actor == waiting[0]
        actions = game.actions(state) if first else actions_for(game, state, actor)
        yield f"the number of actions of {who}", len(actions)
        tried = few(actions)
        yield f"the list of actions of {who}", tried
        for action in tried:
            after = game.apply(state, action) if first else apply_for(game, state, actor, action)
            yield f"the result of {action} by {who}", after
            # A state may keep its outcome in a field that equality leaves out.
            yield f"the outcome after {action} by {who}", game.outcome(after)


def _equal_pairs(subject: Subject, state: Any) -> Iterator[tuple[str, Any, Any]]:
    """Yield a name, a game and a state, of which either the game or the state is a copy."""
    game = subject.game
    copiers: Copiers = {
        "an unpickled state": _unpickled,
        "a copied state": copy.copy,
        "a deep-copied state": copy.deepcopy,
    }
    if isinstance(game, Storable):
        copiers["a stored state"] = lambda state: _stored(game, state)
    for what, other_state in _equal_copies(state, copiers):
        yield what, game, other_state
    for what, other_game in subject.once(_equal_games):
        yield what, other_game, state


def _equal_games(game: Any) -> list[tuple[str, Any]]:
    copiers: Copiers = {"an unpickled game": _unpickled, "a deep-copied game": copy.deepcopy}
    return _equal_copies(game, copiers)


def _equal_copies(value: Any, copiers: Copiers) -> list[tuple[str, Any]]:
    """Return the copies that can be made and equal the value. A game need allow none."""
    copies = []
    for what, copier in copiers.items():
        with contextlib.suppress(Exception):
            other = copier(value)
            if other is not value and other == value:
                copies.append((what, other))
    return copies


def _unpickled(value: Any) -> Any:
    return pickle.loads(pickle.dumps(value))


def _stored(game: Any, state: Any) -> Any:
    return game.load_state(json.loads(json.dumps(game.dump_state(state))))
