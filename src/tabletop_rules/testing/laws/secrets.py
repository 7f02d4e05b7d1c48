"""Laws that check that no hidden information leaks to a seat.

They rely on redeals. A redeal, from `game.redeal`, is a copy of a state in which everything that
one seat cannot know is randomized again.
"""

import dataclasses
import itertools
import random
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import attrs

from tabletop_rules.core.generic import actions_for, apply_for, waiting_for
from tabletop_rules.core.protocols import (
    CHANCE,
    Encodable,
    SvgDrawable,
    TextDrawable,
    Viewable,
    ViewDrawable,
)
from tabletop_rules.core.views import events_of, view_of
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.testing.laws.base import BrokenLawError, Subject, evenly_spaced, require

_REDEALS_TO_SEE_A_CHANGE = 30
_REDEALS_OF_THE_FIRST_CLAIM = 600
# With this many redeals, a fair game fails a comparison less than once in a billion times.
_SAMPLE = 60
_MOST_REDEAL_TESTS = 100


def _shown_to(game: Any, state: Any, seat: int) -> tuple[Any, ...]:
    """Return a seat's view of `state`, and its observation if the game is `Encodable`."""
    observation = list(game.observe(state, seat)) if isinstance(game, Encodable) else None
    return view_of(game, state, seat), observation


def _error_for(game: Any, state: Any, seat: int, action: Any) -> tuple[Any, ...] | None:
    try:
        apply_for(game, state, seat, action)
    except IllegalActionError as error:
        return error.code, str(error), error.details
    return None


def redeals_show_nothing(subject: Subject, game: Any, state: Any) -> None:
    """A redeal for a seat does not change its actions, view, observation, pictures or errors."""
    seat = subject.rng.randrange(game.players)
    other = game.redeal(state, seat, random.Random(subject.rng.getrandbits(32)))

    def require_same(what: str, get: Callable[[Any], object]) -> None:
        real, redealt = get(state), get(other)
        problem = f"a redeal for seat {seat} changes the {what} from {{}} to {{}}"
        require(real == redealt, problem, *_first_difference(real, redealt))

    require_same("legal actions", lambda each: list(actions_for(game, each, seat)))
    require_same("view", lambda each: view_of(game, each, seat))
    require_same("spectator's view", lambda each: view_of(game, each))
    if isinstance(game, Encodable):
        require_same("observation", lambda each: list(game.observe(each, seat)))
    if isinstance(game, TextDrawable):
        require_same("text", game.render_text)
    # Rendering a whole table as SVG is slow, so skip most states.
    is_due = not isinstance(game, ViewDrawable) or not subject.rng.randrange(8)
    if isinstance(game, SvgDrawable) and is_due:
        require_same("picture", game.render_svg)
    known = subject.known_actions
    tried = subject.rng.sample(known, min(len(known), 12))
    require_same(
        "refusals", lambda each: [_error_for(game, each, seat, action) for action in tried]
    )


def _first_difference(one: Any, other: Any) -> tuple[Any, Any]:
    """Return the first pair of items that differ, searching nested lists and dicts."""
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        one, other = list(one.values()), list(other.values())
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        for mine, theirs in zip(one, other, strict=True):
            if mine != theirs:
                return _first_difference(mine, theirs)
    return one, other


def _lookalike_moves(
    subject: Subject, game: Any, state: Any, seat: int
) -> Iterator[tuple[Any, tuple[Any, Any], tuple[Any, Any]]]:
    """Yield `(actor, move, move)` for pairs of moves that may look the same to `seat`.

    Each move is a `(state, action)` tuple. The two differ in chance's action or by a redeal.
    """
    for actor in waiting_for(game, state)[:1]:
        actions = actions_for(game, state, actor)
        action = subject.rng.choice(actions)
        if actor is CHANCE:
            for _ in range(min(len(actions) - 1, 8)):
                yield actor, (state, action), (state, subject.rng.choice(actions))
        other = game.redeal(state, seat, random.Random(subject.rng.getrandbits(32)))
        redealt_actions = actions_for(game, other, actor)
        if action in redealt_actions:
            yield actor, (state, action), (other, action)
        elif actor is not CHANCE and redealt_actions:
            # The action names something hidden, as when a card is discarded face down.
            yield actor, (state, action), (other, subject.rng.choice(redealt_actions))


def _secret_choice_pairs(
    game: Any, state: Any, seat: int
) -> Iterator[tuple[Any, tuple[Any, Any], tuple[Any, Any]]]:
    """Yield pairs of another seat's moves, to test choices that are made in secret.

    The format is that of `_lookalike_moves`. Nothing is yielded if `state` already hides something
    from `seat`. In that case two public choices can lead to states that look the same, such as
    taking either of two cards with the same back, and their events are allowed to differ.
    """
    actor = game.to_act(state)
    if actor in (None, CHANCE, seat):
        return
    redeals = (game.redeal(state, seat, random.Random(n)) for n in range(_REDEALS_TO_SEE_A_CHANGE))
    if all(redeal == state for redeal in redeals):
        for one, other in itertools.pairwise(evenly_spaced(actions_for(game, state, actor), 4)):
            yield actor, (state, one), (state, other)


def events_show_nothing(subject: Subject, game: Any, state: Any) -> None:
    """If a seat cannot tell the results of two moves apart, it gets the same events for both."""
    seat = subject.rng.randrange(game.players)
    for pair in _lookalike_moves(subject, game, state, seat):
        _require_same_events(game, seat, *pair)
    for seat in range(game.players):
        for pair in _secret_choice_pairs(game, state, seat):
            _require_same_events(game, seat, *pair)


def _require_same_events(game: Any, seat: int, actor: Any, *pair: tuple[Any, Any]) -> None:
    one, other = (apply_for(game, before, actor, action) for before, action in pair)
    if one == other or _shown_to(game, one, seat) != _shown_to(game, other, seat):
        return
    redeals = [game.redeal(each, seat, random.Random(0)) for each in (one, other)]
    if redeals[0] != redeals[1]:
        return  # The views match, but the seat can tell the states apart from earlier moves.
    for viewer in (seat, None):
        told = [_events_with_text(game, before, actor, action, viewer) for before, action in pair]
        problem = "the events for the viewer {} give away a secret: {} against {}"
        require(told[0] == told[1], problem, viewer, *_first_difference(*told))


def _events_with_text(
    game: Any, state: Any, actor: Any, action: Any, viewer: int | None
) -> list[Any]:
    return [(event, event.text()) for event in events_of(game, state, actor, action, viewer)]


def harmless_plays_show_nothing(subject: Subject, game: Any, state: Any) -> None:
    """If `shows_nothing` is true for a move, the viewer sees the same result in every redeal."""
    waiting = waiting_for(game, state)
    plays = [
        (seat, action, viewer)
        for seat in waiting
        if seat is not CHANCE
        for action in evenly_spaced(actions_for(game, state, seat), 8)
        for viewer in {seat, (seat + 1) % game.players}
    ]
    # Finding a rare leak takes many redeals. So test each kind of move thoroughly the first time
    # `shows_nothing` is true for it, with fewer redeals for each later kind.
    tested = subject.cached(_tested_claims)
    for seat, action, viewer in plays:
        kind = (str(action), viewer == seat, len(waiting) == 1)
        if kind not in tested and game.shows_nothing(state, seat, action, viewer):
            redeals = 2 + _REDEALS_OF_THE_FIRST_CLAIM // (1 + len(tested))
            _check_claim(subject, game, state, (seat, action, viewer), redeals)
            tested.add(kind)
    if plays:
        _check_claim(subject, game, state, subject.rng.choice(plays), redeals=2)


def _tested_claims(game: Any) -> set[tuple[str, bool, bool]]:
    return set()


def _check_claim(
    subject: Subject, game: Any, state: Any, play: tuple[int, Any, int], redeals: int
) -> None:
    seat, action, viewer = play
    is_claimed = game.shows_nothing(state, *play)

    def seen_from(before: Any) -> list[Any]:
        after = apply_for(game, before, seat, action)
        return [
            *_shown_to(game, after, viewer),
            _events_with_text(game, before, seat, action, viewer),
        ]

    real = seen_from(state) if is_claimed else None
    claim = f"that seat {viewer} learns nothing when seat {seat} plays {{}}"
    for _ in range(redeals):
        other = game.redeal(state, viewer, random.Random(subject.rng.getrandbits(32)))
        if action not in actions_for(game, other, seat):
            require(not is_claimed, f"it says {claim}, but a redeal makes that illegal", action)
            continue
        is_claimed_there = game.shows_nothing(other, *play)
        require(is_claimed_there == is_claimed, f"a secret decides whether it says {claim}", action)
        if is_claimed and real != (redealt := seen_from(other)):
            problem = f"it says {claim}, but a redeal changes what is seen from {{}} to {{}}"
            require(False, problem, action, *_first_difference(real, redealt))


def redeals_draw_anew(subject: Subject, game: Any, state: Any) -> None:
    """After a chance action that is hidden from a seat, `redeal` can return a different state."""
    if game.to_act(state) is not CHANCE or not isinstance(subject.game, Viewable):
        return
    seat = subject.rng.randrange(game.players)
    for actor, *pair in _lookalike_moves(subject, game, state, seat):
        one, other = (apply_for(game, before, actor, action) for before, action in pair)
        told = [events_of(game, before, actor, action, seat) for before, action in pair]
        looks_alike = _shown_to(game, one, seat) == _shown_to(game, other, seat)
        if one != other and looks_alike and told[0] == told[1]:
            redeals = (
                game.redeal(one, seat, random.Random(n)) for n in range(_REDEALS_TO_SEE_A_CHANGE)
            )
            problem = "redeal gives seat {} the real state, though some of it is hidden: {}"
            require(any(redeal != one for redeal in redeals), problem, seat, one)
            return


def redeals_keep_no_secret(subject: Subject, game: Any, state: Any) -> None:
    """If a seat cannot tell two moves apart, no part of either shows through in its redeals."""
    actor, tests = game.to_act(state), subject.cached(_tests_of_redeals)
    if (
        actor is None
        or not isinstance(subject.game, Viewable)
        or tests.total() > _MOST_REDEAL_TESTS
    ):
        return
    actions = actions_for(game, state, actor)
    pair = subject.rng.choice(actions), subject.rng.choice(actions)
    one, other = (apply_for(game, state, actor, action) for action in pair)
    for seat in range(game.players) if one != other and game.to_act(one) is not None else ():
        told = [events_of(game, state, actor, action, seat) for action in pair]
        is_hidden = seat != actor and told[0] == told[1]
        if not is_hidden or _shown_to(game, one, seat) != _shown_to(game, other, seat):
            continue
        if all(_redealt(game, one, seat, n) == _redealt(game, other, seat, n) for n in range(3)):
            continue
        # A fair redeal may still shuffle the real cards, so compare many redeals and not each one.
        ours, theirs = (
            Counter(
                part for n in range(_SAMPLE) for part in set(_parts(_redealt(game, s, seat, n)))
            )
            for s in (one, other)
        )
        for part, times in ours.items():
            if times == _SAMPLE and theirs[part] <= 0.6 * _SAMPLE:
                raise BrokenLawError(
                    f"seat {seat} cannot tell '{pair[0]}' from '{pair[1]}', but after the first, "
                    f"every redeal for that seat has {part}"
                )
        tests[seat] += 1


def _tests_of_redeals(game: Any) -> Counter[int]:
    return Counter()


def _redealt(game: Any, state: Any, seat: int, seed: int) -> Any:
    return game.redeal(state, seat, random.Random(seed))


def _parts(value: Any, path: str = "state") -> Iterator[str]:
    """Describe each value inside a state, both by its exact place and as its container's item."""
    if attrs.has(type(value)) or dataclasses.is_dataclass(value):
        fields = attrs.fields(type(value)) if attrs.has(type(value)) else dataclasses.fields(value)
        for field in fields:
            yield from _parts(getattr(value, field.name), f"{path}.{field.name}")
    elif isinstance(value, tuple | list | frozenset) or (isinstance(value, str) and value[1:]):
        for index, item in enumerate(
            sorted(value, key=repr) if isinstance(value, frozenset) else value
        ):
            yield from _parts(item, f"{path}[{index}]")
            yield f"{item!r} in {path}"
    else:
        yield f"{path} == {value!r}"
