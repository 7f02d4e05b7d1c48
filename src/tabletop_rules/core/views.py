"""Events, views and rendering for any game, with fallbacks for games that define none."""

import json
from collections.abc import Sequence
from typing import Any, Generic, TypeVar, final

import attrs

from tabletop_rules._support.json import plain_data
from tabletop_rules._support.text import printable
from tabletop_rules._support.validation import whole_number
from tabletop_rules._support.wording import listing
from tabletop_rules.core.events import Event, fill_names, literal
from tabletop_rules.core.generic import actions_for, apply_for, examples, has_secrets, waiting_for
from tabletop_rules.core.protocols import CHANCE, Encodable, Eventful, Game, Outcome, Viewable
from tabletop_rules.core.turns import Actor, written_actor

# An `Outcome` does not name its game, so each sentence must suit every game that uses the reason.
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
    """A mixin that adds `render_text` and `render_svg` to a game that is `ViewDrawable`."""

    __slots__ = ()

    @final
    def render_text(self: Any, state: S, /, *, names: Sequence[str] | None = None) -> str:
        """Draw a spectator's view of a state as plain text. `names` lists a name per seat."""
        return str(self.view_as_text(self.view(state), names=names))

    @final
    def render_svg(self: Any, state: S, /, *, names: Sequence[str] | None = None) -> str:
        """Draw a spectator's view of a state as SVG. `names` lists a name per seat."""
        return str(self.view_as_svg(self.view(state), names=names))


def outcome_sentence(outcome: Outcome, names: Sequence[str]) -> str:
    """Say why a game ended, and who won."""
    return f"{why_it_ended(outcome, names)} {who_won(outcome, names)}"


def why_it_ended(outcome: Outcome, names: Sequence[str]) -> str:
    """Return a sentence that says why the game ended."""
    if outcome.sentence:
        return printable(fill_names(outcome.sentence, names))
    spaced = printable(outcome.reason.replace("-", " ")).rstrip(".")
    return _REASONS.get(outcome.reason) or (f"Game over: {spaced}." if spaced else "Game over.")


def who_won(outcome: Outcome, names: Sequence[str]) -> str:
    """Return a sentence that names the winners. It includes the scores if they decided the game."""
    winners, scores = outcome.winners, outcome.scores or ()
    if len(scores) == 1 and winners:
        return f"{names[0]} scores {scores[0]}."
    if not winners:
        return "It is a draw."
    won = f"{listing((names[seat] for seat in winners), 'and')} {'win' if winners[1:] else 'wins'}"
    winning_scores = {score for seat, score in enumerate(scores) if seat in winners}
    others = sorted((n for seat, n in enumerate(scores) if seat not in winners), reverse=True)
    if not scores or winning_scores != {max(scores)} or outcome.reason == "resigned":
        return f"{won}."
    if not others:
        return f"{won}, with {max(scores)} each."
    if others[0] == max(scores):
        won += " on a tie-break"
    return f"{won}, {max(scores)} to {listing(others, 'and')}."


def checked_viewer(game: Game[Any, Any], viewer: object) -> int | None:
    """Return `viewer` if it is a seat of `game` or `None`. Otherwise raise `OptionError`."""
    return None if viewer is None else whole_number("viewer", viewer, 0, game.players - 1)


def outcome_data(outcome: Outcome) -> dict[str, Any]:
    """Return an outcome's fields as JSON data."""
    fields = ["winners", "scores", "reason", "truncated"]
    if outcome.sentence:
        fields.append("sentence")
    return dict(plain_data("The outcome", {name: getattr(outcome, name) for name in fields}))


def basic_view(game: Game[Any, Any], state: Any, viewer: int | None = None) -> dict[str, Any]:
    """Return a dict with the keys that every view has, for a game's `view` method to extend.

    The keys are `viewer`, `waiting_for`, `actions`, `prompt`, `outcome` and `scores`. `scores`
    holds the final scores, and is `None` until the game ends. `prompt` only names a few of the
    viewer's actions, so replace it with a sentence that explains them.

    Raises:
        OptionError: The viewer is neither a seat nor `None`.
    """
    viewer, outcome = checked_viewer(game, viewer), game.outcome(state)
    ended = None if outcome is None else outcome_data(outcome)
    actions = [] if viewer is None else list(map(str, actions_for(game, state, viewer)))
    return {
        "viewer": viewer,
        "waiting_for": list(map(written_actor, waiting_for(game, state))),
        "actions": actions,
        "prompt": plain_prompt(actions),
        "scores": ended and ended["scores"],
        "outcome": ended,
    }


def plain_prompt(actions: Sequence[str]) -> str:
    """Return the prompt of a game that writes none itself, or "" if there are no `actions`."""
    return f"Your turn. Choose {literal(examples(actions, 4))}." if actions else ""


def game_over_event(outcome: Outcome, **more: Any) -> Event:
    """Return the `game-over` event. Its `data` holds the outcome's fields and the `more` items."""
    seats = [f"{{{seat}}}" for seat in range(max(outcome.winners, default=0) + 1)]
    shown = attrs.evolve(outcome, reason=literal(outcome.reason))
    return Event(
        "game-over", None, outcome_data(outcome) | more, sentence=outcome_sentence(shown, seats)
    )


def view_of(game: Any, state: Any, viewer: int | None = None) -> dict[str, Any]:
    """Return `game.view(...)` if the game is `Viewable`, and otherwise `basic_view(...)`."""
    if not isinstance(game, Viewable):
        return basic_view(game, state, viewer)
    view = dict(game.view(state, viewer=viewer))
    if view.get("prompt") is None:
        view["prompt"] = plain_prompt(view.get("actions", ()))
    return view


def events_of(
    game: Any, state: Any, actor: Actor, action: Any, viewer: int | None = None
) -> Sequence[Event]:
    """Return the events of a legal action.

    If the game is not `Eventful`, they are a generic `played` event and any `game-over` event.
    """
    if isinstance(game, Eventful):
        return tuple(game.events(state, actor, action, viewer=viewer))
    events = []
    if not has_secrets(game) or actor == viewer:
        who, seat = ("Chance", None) if actor is CHANCE else ("{seat}", actor)
        sentence = f"{who} plays {literal(str(action))}."
        events.append(Event("played", seat, {"action": str(action)}, sentence=sentence))
    elif actor is not CHANCE:
        # The action may be secret, and the game has no `events` method to say, so leave it out.
        events.append(Event("played", actor, {"action": None}, sentence="{seat} has played."))
    if (outcome := game.outcome(apply_for(game, state, actor, action))) is not None:
        events.append(game_over_event(outcome))
    return tuple(events)


def visible_to(game: Any, state: Any, viewer: int | None) -> dict[str, Any]:
    """Return everything that `viewer` (a seat, or `None` for a spectator) can see of `state`."""
    view = view_of(game, state, viewer)
    # `basic_view` lacks a seat's private data, such as its cards. The observation has that data.
    if viewer is not None and not isinstance(game, Viewable) and isinstance(game, Encodable):
        view["observation"] = [float(value) for value in game.observe(state, viewer)]
    return view


def event_lines(game: Any, state: Any, actor: Actor, action: Any, viewer: int | None) -> list[str]:
    """Return an action's events as `viewer` sees them, each as one line of JSON."""
    return [json_line(event.as_dict()) for event in events_of(game, state, actor, action, viewer)]


def json_line(data: Any) -> str:
    """Return `data` as one line of JSON. Keys are sorted, so equal data gives equal strings."""
    return json.dumps(data, sort_keys=True, separators=(",", ":"))
