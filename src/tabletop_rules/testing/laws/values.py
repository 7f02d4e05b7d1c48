"""Laws about how states and actions are hashed, copied, serialized, drawn and encoded."""

import contextlib
import copy
import functools
import json
import math
import pickle
from collections.abc import Callable, Iterable, Iterator
from typing import Any
from xml.etree import ElementTree

from tabletop_rules._support.validation import as_int
from tabletop_rules._support.wording import described
from tabletop_rules.core.generic import actions_for, apply_for, waiting_for
from tabletop_rules.core.protocols import CHANCE, Storable
from tabletop_rules.errors import InvalidStateError, NotationError
from tabletop_rules.testing.laws.base import (
    BrokenLawError,
    Subject,
    all_or_sample,
    require,
    require_raises,
)


def values_are_hashable(subject: Subject, game: Any, state: Any) -> None:
    """States and actions can be hashed."""
    for value in (state, *subject.actions_to_try(state, 8)):
        hash(value)


def pickles_round_trip(subject: Subject, game: Any, state: Any) -> None:
    """An unpickled state or action equals the original."""
    for value in (state, *subject.actions_to_try(state, 2)):
        copy = pickle.loads(pickle.dumps(value))
        require(copy == value, "{} does not equal its unpickled copy", value)
        require(hash(copy) == hash(value), "{} and its equal copy hash differently", value)


def actions_are_distinct(subject: Subject, game: Any, state: Any) -> None:
    """`actions` has a stable order, only chance's may repeat, and no two have the same `str`."""
    tried = subject.actions_to_try(state, 1000)
    require(
        tried == subject.actions_to_try(state, 1000),
        "the actions came in another order a second time",
    )
    require(len(set(tried)) == len(tried), "an action is listed twice in {}", tried)
    require(len(set(map(str, tried))) == len(tried), "two of {} are written alike", tried)


def _names(game: Any) -> list[str]:
    return [f"<b>&'{seat}\"" for seat in range(game.players)]


def notation_round_trips(subject: Subject, game: Any, state: Any) -> None:
    """`parse_action` inverts `str(action)`, and raises `NotationError` for invalid text."""
    for action in subject.actions_to_try(state):
        read = game.parse_action(state, str(action))
        require(read == action, "{} was read as {}", str(action), read)
    read = functools.partial(game.parse_action, state, "?! not an action")
    require_raises(NotationError, read, "nonsense was read as an action")


def stored_states_round_trip(subject: Subject, game: Any, state: Any) -> None:
    """A state round-trips through JSON, and loading invalid data raises `InvalidStateError`."""
    data = json.loads(json.dumps(game.dump_state(state), allow_nan=False))
    loaded = game.load_state(data)
    require(loaded == state, "{} was loaded as another state", data)
    require(game.outcome(loaded) == game.outcome(state), "{} lost its outcome", data)
    require(
        subject.actions_to_try(loaded) == subject.actions_to_try(state), "{} lost its actions", data
    )
    load = functools.partial(game.load_state, {"not": "a state"})
    require_raises(InvalidStateError, load, "nonsense was loaded as a state")


def text_is_drawn(subject: Subject, game: Any, state: Any) -> None:
    """`render_text` returns a non-empty string, with or without player names."""
    text = game.render_text(state, names=subject.rng.choice([None, _names(game)]))
    require(isinstance(text, str) and text, "render_text gave {}", text)


def svg_is_well_formed(subject: Subject, game: Any, state: Any) -> None:
    """`render_svg` returns well-formed SVG, even if player names contain XML markup."""
    # Rendering is slow, so skip most mid-game states.
    if game.outcome(state) is None and state != game.initial_state() and subject.rng.randrange(8):
        return
    for names in (None, _names(game)):
        root = ElementTree.fromstring(game.render_svg(state, names=names))
        require(root.tag == "{http://www.w3.org/2000/svg}svg", "the root is {}", root.tag)


Fact = tuple[str, object]
Copiers = dict[str, Callable[[Any], Any]]


def equal_states_play_alike(subject: Subject, game: Any, state: Any) -> None:
    """An equal copy of the state, or of the game, gives equal actions, successors and outcome."""
    expected = list(_facts_about(game, state))
    for what, other_game, other_state in _equal_pairs(subject, state):
        try:
            difference = _first_difference(expected, _facts_about(other_game, other_state))
        except Exception as error:
            raise BrokenLawError(f"with {what}, {described(error)}") from error
        if difference:
            raise BrokenLawError(f"with {what}, {difference}")


def _first_difference(expected: Iterable[Fact], found: Iterable[Fact]) -> str | None:
    for (fact, ours), (_, theirs) in zip(expected, found, strict=True):
        if ours != theirs:
            return f"{fact} differs: {theirs!r} in place of {ours!r}"
    return None


def _facts_about(game: Any, state: Any) -> Iterator[Fact]:
    """Yield `(label, value)` pairs for a state's actors, outcome, actions and next states."""
    waiting = waiting_for(game, state)
    yield "who is waited for", waiting
    yield "who is to act", game.to_act(state)
    yield "the outcome", game.outcome(state)
    for actor in waiting:
        who = "chance" if actor is CHANCE else f"seat {actor}"
        first = actor == waiting[0]
        actions = game.actions(state) if first else actions_for(game, state, actor)
        yield f"the number of actions of {who}", len(actions)
        tried = all_or_sample(actions)
        yield f"the list of actions of {who}", tried
        for action in tried:
            after = game.apply(state, action) if first else apply_for(game, state, actor, action)
            yield f"the result of {action} by {who}", after
            # Compare outcomes too, since a state may store its outcome in a field `==` ignores.
            yield f"the outcome after {action} by {who}", game.outcome(after)


def _equal_pairs(subject: Subject, state: Any) -> Iterator[tuple[str, Any, Any]]:
    """Yield `(label, game, state)` tuples in which either the game or the state is a copy."""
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
    for what, other_game in subject.cached(_equal_games):
        yield what, other_game, state


def _equal_games(game: Any) -> list[tuple[str, Any]]:
    copiers: Copiers = {"an unpickled game": _unpickled, "a deep-copied game": copy.deepcopy}
    return _equal_copies(game, copiers)


def _equal_copies(value: Any, copiers: Copiers) -> list[tuple[str, Any]]:
    """Return `(label, copy)` for each copier that gives a new object equal to `value`.

    Other copiers are skipped, because a game is not required to support copying.
    """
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


def action_ids_round_trip(subject: Subject, game: Any, state: Any) -> None:
    """`encode_action` returns an id in `range(action_count)`, and `decode_action` inverts it."""
    for action in () if game.to_act(state) is CHANCE else subject.actions_to_try(state, 1000):
        action_id = game.encode_action(action)
        require(
            as_int(action_id) in range(game.action_count), "{} has the id {}", action, action_id
        )
        decoded = game.decode_action(action_id)
        require(decoded == action, "{} has the id {}, which means {}", action, action_id, decoded)


def observations_fit(subject: Subject, game: Any, state: Any) -> None:
    """An observation's length matches `observation_shape`, and its values are from 0 to 1."""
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
