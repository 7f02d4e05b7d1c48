"""The laws of the protocol and of each optional one. Each is checked on one state at a time."""

import functools
import json
import math
import pickle
import random
from collections.abc import Callable, Sequence
from typing import Any
from xml.etree import ElementTree

import attrs

from tabletop_rules._checks import as_int, brief
from tabletop_rules.errors import IllegalActionError, InvalidStateError, NotationError
from tabletop_rules.protocol import (
    CHANCE,
    Encodable,
    Game,
    Notation,
    Outcome,
    Simultaneous,
    Storable,
    SvgDrawable,
    TextDrawable,
)


class BrokenLawError(AssertionError):
    """What a law raises, as against an exception from the game."""


def require(holds: object, problem: str, *values: object) -> None:
    """Like assert, but not switched off by -O, and the message is built only on failure."""
    if not holds:
        raise BrokenLawError(problem.format(*map(brief, values)))


def require_raises(error: type[Exception], call: Callable[[], object], *problem: Any) -> None:
    """Require a call to raise one kind of error. Any other passes through."""
    try:
        call()
    except error:
        return
    require(False, *problem)


def some(actions: Sequence[Any], most: int) -> list[Any]:
    """Return at most so many actions, spread from the first to the last."""
    count = len(actions)
    if count <= most:
        return list(actions)
    return [actions[step * (count - 1) // (most - 1)] for step in range(most)]


class Subject:
    """A game under test, and what is learned about it along the way."""

    def __init__(self, game: Any) -> None:
        self.game = game
        self.rng = random.Random(0)

    def tried(self, state: Any, most: int = 100) -> list[Any]:
        """Return the actions to try: all of a short list, and a few of a long one."""
        actions = self.game.actions(state)
        return some(actions, most if len(actions) <= most else min(most, 8))

    @functools.cached_property
    def known_actions(self) -> list[Any]:
        """Actions from other states, gathered in some random play."""
        found: dict[str, Any] = {}
        state = self.game.initial_state()
        for _ in range(300):
            if actions := self.game.actions(state):
                found |= {repr(action): action for action in self.tried(state)}
                state = self.game.apply(state, self.rng.choice(actions))
            else:
                state = self.game.initial_state()
        return list(found.values())


@attrs.frozen
class Law:
    """A named law, which holds for the games that have a protocol."""

    name: str
    protocol: type
    verify: Callable[[Subject, Any, Any], None]


LAWS: list[Law] = []


def _law(protocol: Any = Game) -> Callable[[Callable[[Subject, Any, Any], None]], None]:
    """Add a law. They run in this order, so that a fault is met first by the law it breaks."""
    return lambda verify: LAWS.append(Law(verify.__name__[1:].replace("_", "-"), protocol, verify))


def _is_seat(game: Any, seat: object) -> bool:
    return as_int(seat) in range(game.players)


@_law()
def _actions_are_a_sequence(subject: Subject, game: Any, state: Any) -> None:
    actions = game.actions(state)
    is_sequence = hasattr(actions, "__getitem__") and hasattr(actions, "__len__")
    require(is_sequence, "actions gave {}, not a sequence such as a tuple", actions)


@_law()
def _seats_exist(subject: Subject, game: Any, state: Any) -> None:
    require(as_int(game.players) and game.players > 0, "players is {}, not a count", game.players)
    actor = game.to_act(state)
    require(
        actor is None or actor is CHANCE or _is_seat(game, actor),
        "to_act gave {}, not a seat, CHANCE or None",
        actor,
    )


@_law()
def _game_over_agrees(subject: Subject, game: Any, state: Any) -> None:
    actor, count, outcome = game.to_act(state), len(game.actions(state)), game.outcome(state)
    agree = (actor is None) == (count == 0) == (outcome is not None)
    require(agree, "to_act is {} with {} actions, and the outcome is {}", actor, count, outcome)


@_law(Simultaneous)
def _waiting_agrees(subject: Subject, game: Any, state: Any) -> None:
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
            require_raises(IllegalActionError, play, "{} was let play out of turn", seat)
    if actions:
        own = game.actions_for(state, actor)
        require(some(own, 100) == some(game.actions(state), 100), "actions_for is not actions")
        same = game.apply_for(state, actor, actions[0]) == game.apply(state, actions[0])
        require(same, "apply_for and apply disagree on {}", actions[0])


@_law()
def _winners_exist(subject: Subject, game: Any, state: Any) -> None:
    if (outcome := game.outcome(state)) is None:
        return
    require(isinstance(outcome, Outcome), "outcome gave {}, not an Outcome", outcome)
    winners, scores = outcome.winners, outcome.scores
    exist = all(_is_seat(game, seat) for seat in winners) and len(set(winners)) == len(winners)
    require(exist, "the winners {} are not distinct seats", winners)
    require(scores is None or len(scores) == game.players, "{} is not a score a seat", scores)
    require(isinstance(outcome.reason, str) and outcome.reason, "the reason is {}", outcome.reason)


@_law()
def _values_are_hashable(subject: Subject, game: Any, state: Any) -> None:
    for value in (state, *subject.tried(state, 8)):
        hash(value)


@_law()
def _pickles_round_trip(subject: Subject, game: Any, state: Any) -> None:
    for value in (state, *subject.tried(state, 2)):
        copy = pickle.loads(pickle.dumps(value))
        require(copy == value, "{} does not equal its unpickled copy", value)
        require(hash(copy) == hash(value), "{} and its equal copy hash differently", value)


@_law()
def _actions_are_distinct(subject: Subject, game: Any, state: Any) -> None:
    tried = subject.tried(state, 1000)
    require(tried == subject.tried(state, 1000), "the actions came in another order a second time")
    require(len(set(tried)) == len(tried), "an action is listed twice in {}", tried)
    require(len(set(map(str, tried))) == len(tried), "two of {} are written alike", tried)


@_law()
def _apply_changes_nothing(subject: Subject, game: Any, state: Any) -> None:
    def snapshot() -> tuple[Any, ...]:
        return pickle.dumps(state), game.to_act(state), subject.tried(state), game.outcome(state)

    before = snapshot()
    for action in subject.tried(state, 8):
        game.apply(state, action)
    after = snapshot()
    same = before[0] == after[0] or pickle.loads(before[0]) == state
    require(
        same and before[1:] == after[1:],
        "apply changed the state that it was given, or the game or a rule",
    )


@_law()
def _apply_is_deterministic(subject: Subject, game: Any, state: Any) -> None:
    require(game.initial_state() == game.initial_state(), "initial_state gave two states")
    for action in subject.tried(state, 8):
        require(
            game.apply(state, action) == game.apply(state, action), "{} gave two states", action
        )


@_law()
def _listed_actions_apply(subject: Subject, game: Any, state: Any) -> None:
    actions = game.actions(state)
    for action in subject.tried(state):
        require(action in actions, "{} is listed, but not `in` the list", action)
        try:
            game.apply(state, action)
        except Exception as error:
            raise BrokenLawError(f"{action} is listed, but apply raised {error!r}") from error


@_law()
def _unlisted_actions_are_refused(subject: Subject, game: Any, state: Any) -> None:
    known, actions = subject.known_actions, game.actions(state)
    # The actions that games share most, such as a pass, are met first, so always try those.
    for action in known[:40] + subject.rng.sample(known[40:], min(len(known[40:]), 20)):
        if action not in actions:
            play = functools.partial(game.apply, state, action)
            require_raises(IllegalActionError, play, "{} is not listed, but was accepted", action)


@_law(Simultaneous)
def _answer_order_is_free(subject: Subject, game: Any, state: Any) -> None:
    waiting = game.waiting_for(state)
    if len(waiting) < 2:
        return
    answers = [(seat, subject.rng.choice(game.actions_for(state, seat))) for seat in waiting]
    forward, backward = (
        functools.reduce(lambda now, answer: game.apply_for(now, *answer), order, state)
        for order in (answers, answers[::-1])
    )
    require(forward == backward, "the answers {} give another state in reverse", answers)


@_law(Notation)
def _notation_round_trips(subject: Subject, game: Any, state: Any) -> None:
    for action in subject.tried(state):
        read = game.parse_action(state, str(action))
        require(read == action, "{} was read as {}", str(action), read)
    read = functools.partial(game.parse_action, state, "?! not an action")
    require_raises(NotationError, read, "nonsense was read as an action")


@_law(Storable)
def _stored_states_round_trip(subject: Subject, game: Any, state: Any) -> None:
    data = json.loads(json.dumps(game.dump_state(state), allow_nan=False))
    loaded = game.load_state(data)
    require(loaded == state, "{} was loaded as another state", data)
    require(game.outcome(loaded) == game.outcome(state), "{} lost its outcome", data)
    require(subject.tried(loaded) == subject.tried(state), "{} lost its actions", data)
    load = functools.partial(game.load_state, {"not": "a state"})
    require_raises(InvalidStateError, load, "nonsense was loaded as a state")


def _names(game: Any) -> list[str]:
    return [f"<b>&'{seat}\"" for seat in range(game.players)]


@_law(TextDrawable)
def _text_is_drawn(subject: Subject, game: Any, state: Any) -> None:
    text = game.render_text(state, names=subject.rng.choice([None, _names(game)]))
    require(isinstance(text, str) and text, "render_text gave {}", text)


@_law(SvgDrawable)
def _svg_is_well_formed(subject: Subject, game: Any, state: Any) -> None:
    # Pictures are slow to make, so most states in mid-game are passed over.
    if game.outcome(state) is None and state != game.initial_state() and subject.rng.randrange(8):
        return
    for names in (None, _names(game)):
        root = ElementTree.fromstring(game.render_svg(state, names=names))
        require(root.tag == "{http://www.w3.org/2000/svg}svg", "the root is {}", root.tag)


@_law(Encodable)
def _action_ids_round_trip(subject: Subject, game: Any, state: Any) -> None:
    for action in () if game.to_act(state) is CHANCE else subject.tried(state, 1000):
        action_id = game.encode_action(action)
        require(
            as_int(action_id) in range(game.action_count), "{} has the id {}", action, action_id
        )
        decoded = game.decode_action(action_id)
        require(decoded == action, "{} has the id {}, which means {}", action, action_id, decoded)


@_law(Encodable)
def _observations_fit(subject: Subject, game: Any, state: Any) -> None:
    shape = game.observation_shape
    for seat in range(game.players):
        values = game.observe(state, seat)
        require(len(values) == math.prod(shape), "{} values do not fill {}", len(values), shape)
        require(
            all(0 <= value <= 1 for value in values), "seat {} sees a value beyond 0 to 1", seat
        )


@_law(Encodable)
def _scores_are_in_range(subject: Subject, game: Any, state: Any) -> None:
    if (outcome := game.outcome(state)) is not None and outcome.scores is not None:
        bounds = game.score_range
        inside = bounds is None or all(bounds[0] <= score <= bounds[1] for score in outcome.scores)
        require(inside, "the scores {} lie outside the score_range {}", outcome.scores, bounds)
