"""Laws on values: that states and actions are plain ones, and how they are written and drawn."""

import functools
import json
import pickle
from typing import Any
from xml.etree import ElementTree

from tabletop_rules.errors import InvalidStateError, NotationError
from tabletop_rules.testing.laws.base import Subject, require, require_raises


def values_are_hashable(subject: Subject, game: Any, state: Any) -> None:
    """States and actions can be hashed."""
    for value in (state, *subject.tried(state, 8)):
        hash(value)


def pickles_round_trip(subject: Subject, game: Any, state: Any) -> None:
    """An unpickled state or action equals the original."""
    for value in (state, *subject.tried(state, 2)):
        copy = pickle.loads(pickle.dumps(value))
        require(copy == value, "{} does not equal its unpickled copy", value)
        require(hash(copy) == hash(value), "{} and its equal copy hash differently", value)


def actions_are_distinct(subject: Subject, game: Any, state: Any) -> None:
    """Actions come in a fixed order, and no two are equal or written alike."""
    tried = subject.tried(state, 1000)
    require(tried == subject.tried(state, 1000), "the actions came in another order a second time")
    require(len(set(tried)) == len(tried), "an action is listed twice in {}", tried)
    require(len(set(map(str, tried))) == len(tried), "two of {} are written alike", tried)


def _names(game: Any) -> list[str]:
    return [f"<b>&'{seat}\"" for seat in range(game.players)]


def notation_round_trips(subject: Subject, game: Any, state: Any) -> None:
    """`parse_action` reads `str(action)`, and nonsense raises `NotationError`."""
    for action in subject.tried(state):
        read = game.parse_action(state, str(action))
        require(read == action, "{} was read as {}", str(action), read)
    read = functools.partial(game.parse_action, state, "?! not an action")
    require_raises(NotationError, read, "nonsense was read as an action")


def stored_states_round_trip(subject: Subject, game: Any, state: Any) -> None:
    """A state survives JSON, and nonsense raises `InvalidStateError`."""
    data = json.loads(json.dumps(game.dump_state(state), allow_nan=False))
    loaded = game.load_state(data)
    require(loaded == state, "{} was loaded as another state", data)
    require(game.outcome(loaded) == game.outcome(state), "{} lost its outcome", data)
    require(subject.tried(loaded) == subject.tried(state), "{} lost its actions", data)
    load = functools.partial(game.load_state, {"not": "a state"})
    require_raises(InvalidStateError, load, "nonsense was loaded as a state")


def text_is_drawn(subject: Subject, game: Any, state: Any) -> None:
    """`render_text` gives text, with or without names."""
    text = game.render_text(state, names=subject.rng.choice([None, _names(game)]))
    require(isinstance(text, str) and text, "render_text gave {}", text)


def svg_is_well_formed(subject: Subject, game: Any, state: Any) -> None:
    """`render_svg` gives an SVG document, whatever the names hold."""
    # Pictures are slow to make, so most states in mid-game are passed over.
    if game.outcome(state) is None and state != game.initial_state() and subject.rng.randrange(8):
        return
    for names in (None, _names(game)):
        root = ElementTree.fromstring(game.render_svg(state, names=names))
        require(root.tag == "{http://www.w3.org/2000/svg}svg", "the root is {}", root.tag)
