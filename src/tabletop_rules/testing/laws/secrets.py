"""The laws of hidden information: what a seat is given tells nothing that it may not know."""

import itertools
import random
from collections.abc import Callable, Iterator
from typing import Any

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
from tabletop_rules.testing.laws.base import Subject, require, some

_REDEALS_TO_SEE_A_CHANGE = 30
_REDEALS_OF_THE_FIRST_CLAIM = 600


def _shown_to(game: Any, state: Any, seat: int) -> tuple[Any, ...]:
    """Return what a seat is told about a state."""
    observation = list(game.observe(state, seat)) if isinstance(game, Encodable) else None
    return view_of(game, state, seat), observation


def _refusal(game: Any, state: Any, seat: int, action: Any) -> tuple[Any, ...] | None:
    try:
        apply_for(game, state, seat, action)
    except IllegalActionError as error:
        return error.code, str(error), error.details
    return None


def redeals_show_nothing(subject: Subject, game: Any, state: Any) -> None:
    """Nothing that a seat is given changes when all that it cannot know is drawn anew."""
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
    # A picture of a whole table is slow to make, so most states are passed over.
    is_due = not isinstance(game, ViewDrawable) or not subject.rng.randrange(8)
    if isinstance(game, SvgDrawable) and is_due:
        require_same("picture", game.render_svg)
    known = subject.known_actions
    tried = subject.rng.sample(known, min(len(known), 12))
    require_same("refusals", lambda each: [_refusal(game, each, seat, action) for action in tried])


def _first_difference(one: Any, other: Any) -> tuple[Any, Any]:
    """Narrow two unequal values down to where they first differ."""
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        one, other = list(one.values()), list(other.values())
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        for mine, theirs in zip(one, other, strict=True):
            if mine != theirs:
                return _first_difference(mine, theirs)
    return one, other


def _twin_moves(
    subject: Subject, game: Any, state: Any, seat: int
) -> Iterator[tuple[Any, tuple[Any, Any], tuple[Any, Any]]]:
    """Yield an actor and two moves, each a state and an action, that may look alike to a seat."""
    for actor in waiting_for(game, state)[:1]:
        actions = actions_for(game, state, actor)
        action = subject.rng.choice(actions)
        if actor is CHANCE:
            for _ in range(min(len(actions) - 1, 8)):
                yield actor, (state, action), (state, subject.rng.choice(actions))
        other = game.redeal(state, seat, random.Random(subject.rng.getrandbits(32)))
        there = actions_for(game, other, actor)
        if action in there:
            yield actor, (state, action), (other, action)
        elif actor is not CHANCE and there:
            # The action names something hidden, as when a card is discarded face down.
            yield actor, (state, action), (other, subject.rng.choice(there))


def _sealed_twins(
    game: Any, state: Any, seat: int
) -> Iterator[tuple[Any, tuple[Any, Any], tuple[Any, Any]]]:
    """Yield pairs of another seat's choices, as `_twin_moves` does, if nothing is hidden yet.

    Where something is hidden already, two open choices may lead to states that look alike, as
    when either of two cards with the same back is taken. Their events may rightly differ.
    """
    actor = game.to_act(state)
    if actor in (None, CHANCE, seat):
        return
    redeals = (game.redeal(state, seat, random.Random(n)) for n in range(_REDEALS_TO_SEE_A_CHANGE))
    if all(redeal == state for redeal in redeals):
        for one, other in itertools.pairwise(some(actions_for(game, state, actor), 4)):
            yield actor, (state, one), (state, other)


def events_show_nothing(subject: Subject, game: Any, state: Any) -> None:
    """Two moves whose results a seat cannot tell apart give it the same events."""
    seat = subject.rng.randrange(game.players)
    for twins in _twin_moves(subject, game, state, seat):
        _require_same_events(game, seat, *twins)
    for seat in range(game.players):
        for twins in _sealed_twins(game, state, seat):
            _require_same_events(game, seat, *twins)


def _require_same_events(game: Any, seat: int, actor: Any, *twins: tuple[Any, Any]) -> None:
    one, other = (apply_for(game, before, actor, action) for before, action in twins)
    if one == other or _shown_to(game, one, seat) != _shown_to(game, other, seat):
        return
    redeals = [game.redeal(each, seat, random.Random(0)) for each in (one, other)]
    if redeals[0] != redeals[1]:
        return  # The seat can tell them apart by what it remembers, though not by its view.
    for viewer in (seat, None):
        told = [_told(game, before, actor, action, viewer) for before, action in twins]
        problem = "the events for the viewer {} give away a secret: {} against {}"
        require(told[0] == told[1], problem, viewer, *_first_difference(*told))


def _told(game: Any, state: Any, actor: Any, action: Any, viewer: int | None) -> list[Any]:
    return [(event, event.text()) for event in events_of(game, state, actor, action, viewer)]


def harmless_plays_show_nothing(subject: Subject, game: Any, state: Any) -> None:
    """A play of which `shows_nothing` is true looks the same to the viewer in every redeal."""
    waiting = waiting_for(game, state)
    plays = [
        (seat, action, viewer)
        for seat in waiting
        if seat is not CHANCE
        for action in some(actions_for(game, state, seat), 8)
        for viewer in {seat, (seat + 1) % game.players}
    ]
    # A rare secret needs many redeals, so each new kind of claim gets a share of a large budget.
    tested = subject.once(_tested_claims)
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
        return [*_shown_to(game, after, viewer), _told(game, before, seat, action, viewer)]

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
    """What chance has just hidden from a seat is not the same in every redeal."""
    if game.to_act(state) is not CHANCE or not isinstance(subject.game, Viewable):
        return
    seat = subject.rng.randrange(game.players)
    for actor, *twins in _twin_moves(subject, game, state, seat):
        one, other = (apply_for(game, before, actor, action) for before, action in twins)
        told = [events_of(game, before, actor, action, seat) for before, action in twins]
        looks_alike = _shown_to(game, one, seat) == _shown_to(game, other, seat)
        if one != other and looks_alike and told[0] == told[1]:
            redeals = (
                game.redeal(one, seat, random.Random(n)) for n in range(_REDEALS_TO_SEE_A_CHANGE)
            )
            problem = "redeal gives seat {} the real state, though some of it is hidden: {}"
            require(any(redeal != one for redeal in redeals), problem, seat, one)
            return
