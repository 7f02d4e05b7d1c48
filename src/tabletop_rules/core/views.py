"""Events, views and pictures of any game: its own if it has them, and plain ones otherwise."""

import json
from collections.abc import Sequence
from typing import Any, Generic, TypeVar, final

import attrs

from tabletop_rules._support.json import plain_data
from tabletop_rules._support.text import printable
from tabletop_rules._support.validation import whole_number
from tabletop_rules._support.wording import listing
from tabletop_rules.core.events import Event, literal
from tabletop_rules.core.generic import actions_for, apply_for, has_secrets, waiting_for
from tabletop_rules.core.protocols import CHANCE, Encodable, Eventful, Game, Outcome, Viewable
from tabletop_rules.core.turns import Actor, written_actor

# An outcome does not know its game, so these are worded to fit any game that has such a reason.
_REASONS = {
    "rows-locked": "Two rows are locked.",
    "penalties": "The last penalty is taken.",
    "tokens-out": "The last token is placed.",
    "series-complete": "The last game is played.",
    "line": "A line is complete.",
    "opponent-line": "The move completed a line for the other side.",
    "repetition": "A position came up too often.",
    "move-limit": "The limit of moves is reached.",
    "resigned": "The game is given up.",
}


S = TypeVar("S")


class RendersViews(Generic[S]):
    """Gives `render_text` and `render_svg` to a game that is `Viewable` and `ViewDrawable`."""

    __slots__ = ()

    @final
    def render_text(self: Any, state: S, /, *, names: Sequence[str] | None = None) -> str:
        """Draw a spectator's view of a state as plain text. `names` has one for each seat."""
        return str(self.view_as_text(self.view(state), names=names))

    @final
    def render_svg(self: Any, state: S, /, *, names: Sequence[str] | None = None) -> str:
        """Draw a spectator's view of a state as SVG. `names` has one for each seat."""
        return str(self.view_as_svg(self.view(state), names=names))


def outcome_sentence(outcome: Outcome, names: Sequence[str]) -> str:
    """Say why a game ended, and who won."""
    return f"{why_it_ended(outcome)} {who_won(outcome, names)}"


def why_it_ended(outcome: Outcome) -> str:
    """Put an outcome's reason as a sentence."""
    if outcome.sentence:
        return printable(outcome.sentence)
    spaced = printable(outcome.reason.replace("-", " ")).rstrip(".")
    return _REASONS.get(outcome.reason) or (f"Game over: {spaced}." if spaced else "Game over.")


def who_won(outcome: Outcome, names: Sequence[str]) -> str:
    """Name the winners, with the scores if those are what won it."""
    winners, scores = outcome.winners, outcome.scores or ()
    if len(scores) == 1 and winners:
        return f"{names[0]} scores {scores[0]}."
    if not winners:
        return "It is a draw."
    won = f"{listing((names[seat] for seat in winners), 'and')} {'win' if winners[1:] else 'wins'}"
    ours = {score for seat, score in enumerate(scores) if seat in winners}
    others = sorted((n for seat, n in enumerate(scores) if seat not in winners), reverse=True)
    if not scores or ours != {max(scores)} or outcome.reason == "resigned":
        return f"{won}."
    if not others:
        return f"{won}, with {max(scores)} each."
    return f"{won}, {max(scores)} to {listing(others, 'and')}."


def checked_viewer(game: Game[Any, Any], viewer: object) -> int | None:
    """Return a viewer, which is a seat or None."""
    return None if viewer is None else whole_number("viewer", viewer, 0, game.players - 1)


def outcome_data(outcome: Outcome) -> dict[str, Any]:
    """Write an outcome's fields as JSON data."""
    fields = ["winners", "scores", "reason", "truncated"]
    if outcome.sentence:
        fields.append("sentence")
    return dict(plain_data("The outcome", {name: getattr(outcome, name) for name in fields}))


def basic_view(game: Game[Any, Any], state: Any, viewer: int | None = None) -> dict[str, Any]:
    """Return the keys that every view has, for a game's `view` to add to.

    They are `viewer`, `waiting_for`, `actions`, `outcome`, and `scores`, which here are the final
    ones or `None`.

    Raises:
        OptionError: The viewer is neither a seat nor `None`.
    """
    viewer, outcome = checked_viewer(game, viewer), game.outcome(state)
    ended = None if outcome is None else outcome_data(outcome)
    return {
        "viewer": viewer,
        "waiting_for": list(map(written_actor, waiting_for(game, state))),
        "actions": [] if viewer is None else list(map(str, actions_for(game, state, viewer))),
        "scores": ended and ended["scores"],
        "outcome": ended,
    }


def game_over_event(outcome: Outcome, **more: Any) -> Event:
    """Return the last event of a game. Its data are the outcome's fields, and any that you add."""
    seats = [f"{{{seat}}}" for seat in range(max(outcome.winners, default=0) + 1)]
    shown = attrs.evolve(
        outcome, reason=literal(outcome.reason), sentence=literal(outcome.sentence)
    )
    return Event(
        "game-over", None, outcome_data(outcome) | more, sentence=outcome_sentence(shown, seats)
    )


def view_of(game: Any, state: Any, viewer: int | None = None) -> dict[str, Any]:
    """Return a game's own view, or else the keys that every view has."""
    if isinstance(game, Viewable):
        return dict(game.view(state, viewer=viewer))
    return basic_view(game, state, viewer)


def events_of(
    game: Any, state: Any, actor: Actor, action: Any, viewer: int | None = None
) -> Sequence[Event]:
    """Return a game's own events for a legal action, or else one for the move and any ending."""
    if isinstance(game, Eventful):
        return tuple(game.events(state, actor, action, viewer=viewer))
    events = []
    if not has_secrets(game) or actor == viewer:
        who, seat = ("Chance", None) if actor is CHANCE else ("{seat}", actor)
        sentence = f"{who} plays {literal(str(action))}."
        events.append(Event("played", seat, {"action": str(action)}, sentence=sentence))
    elif actor is not CHANCE:
        # The action may be a sealed choice. Only the game could tell, through its own events.
        events.append(Event("played", actor, {"action": None}, sentence="{seat} has played."))
    if (outcome := game.outcome(apply_for(game, state, actor, action))) is not None:
        events.append(game_over_event(outcome))
    return tuple(events)


def visible_to(game: Any, state: Any, viewer: int | None) -> dict[str, Any]:
    """Return all that a seat, or with `None` a spectator, sees of a state."""
    view = view_of(game, state, viewer)
    # The plain view has no hand in it, so there the observation is all that shows one.
    if viewer is not None and not isinstance(game, Viewable) and isinstance(game, Encodable):
        view["observation"] = [float(value) for value in game.observe(state, viewer)]
    return view


def event_lines(game: Any, state: Any, actor: Actor, action: Any, viewer: int | None) -> list[str]:
    """Return the events that a viewer is told of an action, each as text."""
    return [json_line(event.as_dict()) for event in events_of(game, state, actor, action, viewer)]


def json_line(data: Any) -> str:
    """Write JSON data on one line, so that equal data give equal texts."""
    return json.dumps(data, sort_keys=True, separators=(",", ":"))
